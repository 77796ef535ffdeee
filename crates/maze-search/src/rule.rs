use core::fmt;

use grid_core::Map;
use grid_geometry::{Direction8, Offset, Point, Size};

use crate::cells::{Numbering, Spot, Ways, flanks};
use crate::general::Ground;
use crate::maze::mix;
use crate::{Diagonals, Movement, SearchError};

/// A grid that the caller keeps, seen through a closure. Nothing is copied.
///
/// The closure takes a cell and a neighbour, both inside the grid, and gives the cost of that move,
/// or `None` if it is blocked. The cost of a diagonal is then multiplied by the
/// [diagonal cost](Movement::diagonal_cost), and a cell beside a diagonal counts as open if both
/// straight moves through it are allowed. A large agent needs the move allowed for each of its
/// cells, and pays for its top-left one.
///
/// ```
/// use maze_search::{Outcome, Point, Query, Rule, Searcher, Size};
///
/// let tiles = [b"..+.", b".##."];
/// let opens_doors = Rule::new(Size::new(4, 2)?, 1.0, |_from, to: Point| {
///     match tiles[to.y as usize][to.x as usize] {
///         b'.' => Some(1.0),
///         b'+' => Some(3.0),
///         _ => None,
///     }
/// })?;
/// let mut searcher = Searcher::new();
/// let query = Query::new(Point::new(0, 1), Point::new(3, 1));
/// assert_eq!(searcher.search_by(&opens_doors, &query)?, Outcome::Found);
/// assert_eq!(searcher.route().cost(), 7.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Rule<F> {
    numbering: Numbering,
    least_cost: f64,
    cost: F,
}

impl<F: Fn(Point, Point) -> Option<f64>> Rule<F> {
    /// A rule for a grid of `size`, whose `cost` is never below `least_cost`.
    ///
    /// The higher the least cost, the quicker the search. A search that meets a lower one stops with
    /// an error. Entering a [blocked end](crate::Query::enter_blocked_end) takes the least cost.
    ///
    /// # Errors
    ///
    /// If `least_cost` is not above 0 and at most [`Map::MAX_COST`].
    pub fn new(size: Size, least_cost: f64, cost: F) -> Result<Self, SearchError> {
        if least_cost > 0.0 && least_cost <= Map::MAX_COST {
            Ok(Self { numbering: Numbering::new(size), least_cost, cost })
        } else {
            Err(SearchError::LeastCost { cost: least_cost, limit: Map::MAX_COST })
        }
    }

    pub(crate) fn ground(&self, movement: &Movement) -> RuledGround<'_, F> {
        RuledGround { rule: self, diagonals: movement.diagonals, side: movement.agent_size.into() }
    }
}

impl<F> fmt::Debug for Rule<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rule")
            .field("size", &self.numbering.size)
            .field("least_cost", &self.least_cost)
            .finish_non_exhaustive()
    }
}

/// A rule as one agent meets it.
pub(crate) struct RuledGround<'a, F> {
    rule: &'a Rule<F>,
    diagonals: Diagonals,
    side: i64,
}

impl<F: Fn(Point, Point) -> Option<f64>> RuledGround<'_, F> {
    /// Whether the closure allows the move, corners aside.
    fn allows(&self, from: Spot, way: Direction8) -> bool {
        let mut body =
            (0..self.side).flat_map(|dy| (0..self.side).map(move |dx| Offset::new(dx, dy)));
        let is_allowed = |part| (self.rule.cost)(from.point() + part, from.point() + part + way);
        self.fits(from)
            && self.fits(from.step(way, 1))
            && body.all(|part| is_allowed(part).is_some())
    }

    fn is_legal(&self, from: Spot, way: Direction8) -> bool {
        if !way.is_diagonal() {
            return self.allows(from, way);
        }
        let [one, other] = flanks(way);
        let leads_round =
            |first, then| self.allows(from, first) && self.allows(from.step(first, 1), then);
        match self.diagonals {
            Diagonals::Never => false,
            _ if !self.allows(from, way) => false,
            Diagonals::NoCorners => leads_round(one, other) && leads_round(other, one),
            Diagonals::OneCorner => leads_round(one, other) || leads_round(other, one),
            Diagonals::Always => true,
        }
    }
}

impl<F: Fn(Point, Point) -> Option<f64>> Ground for RuledGround<'_, F> {
    fn numbering(&self) -> &Numbering {
        &self.rule.numbering
    }

    fn stamp(&self) -> u64 {
        let size = self.rule.numbering.size;
        [size.width().into(), size.height().into()]
            .into_iter()
            .fold(self.least_cost().to_bits(), mix)
    }

    fn least_cost(&self) -> f64 {
        self.rule.least_cost
    }

    fn most_cost(&self) -> f64 {
        self.rule.least_cost * 64.0
    }

    fn fits(&self, spot: Spot) -> bool {
        let (size, point) = (self.rule.numbering.size, spot.point());
        size.contains(point) && size.contains(point + Offset::new(self.side - 1, self.side - 1))
    }

    fn open_sides(&self, spot: Spot) -> Ways {
        Ways::STRAIGHT.keep(|way| self.allows(spot, way))
    }

    fn exits(&self, _cell: u32, spot: Spot) -> Ways {
        Ways::ALL.keep(|way| self.is_legal(spot, way))
    }

    fn entrances(&self, _cell: u32, spot: Spot) -> Ways {
        Ways::ALL.keep(|way| self.is_legal(spot.step(way, 1), way.opposite()))
    }

    fn price(&self, from: Spot, to: Spot, _entered: u32) -> Result<f64, SearchError> {
        let (from, to, least, limit) = (from.point(), to.point(), self.least_cost(), Map::MAX_COST);
        match (self.rule.cost)(from, to).unwrap_or(least) {
            cost if (least..=limit).contains(&cost) => Ok(cost),
            cost => Err(SearchError::RuleCost { from, to, cost, least, limit }),
        }
    }
}
