//! What the general search needs to know of the grid beneath it.

use grid_core::BitGrid;
use grid_geometry::{Direction8, Offset, Point};

use crate::cells::{Numbering, Spot, Ways};
use crate::{Maze, Movement, Place, SearchError};

/// A maze or a caller's rule, as one agent meets it.
pub(crate) trait Ground {
    fn numbering(&self) -> &Numbering;
    /// Differs between two grounds that are known to differ.
    fn stamp(&self) -> u64;
    /// No [`price`](Self::price) is lower.
    fn least_cost(&self) -> f64;
    /// A guess at the highest price, which only tunes the queue.
    fn most_cost(&self) -> f64;
    /// Whether the agent can stand at `spot`, which may be outside.
    fn fits(&self, spot: Spot) -> bool;
    /// The straight moves from `spot`.
    fn open_sides(&self, spot: Spot) -> Ways;
    /// The moves from `spot`, whose number is `cell`.
    fn exits(&self, cell: u32, spot: Spot) -> Ways;
    /// The directions of the neighbours that can move to `spot`.
    fn entrances(&self, cell: u32, spot: Spot) -> Ways;
    /// The cost of a move to the cell numbered `entered`, before any diagonal or turn cost.
    fn price(&self, from: Spot, to: Spot, entered: u32) -> Result<f64, SearchError>;

    /// Runs `price` on each of `ways`, and on others too if that is quicker.
    #[inline(always)]
    fn for_each_to_price(
        &self,
        mut ways: Ways,
        price: impl FnMut(Direction8) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        ways.try_for_each(price)
    }

    /// Checks that there are `points`, that all are inside, and that the agent fits at one of them.
    fn check(
        &self,
        place: Place,
        points: &[Point],
        movement: &Movement,
        may_be_blocked: bool,
    ) -> Result<(), SearchError> {
        let (size, agent_size) = (self.numbering().size, movement.agent_size);
        if let Some(&point) = points.iter().find(|&&point| !size.contains(point)) {
            return Err(SearchError::Outside { place, point, size });
        }
        match points.first() {
            None => Err(SearchError::Missing { place }),
            _ if may_be_blocked || points.iter().any(|&point| self.fits(Spot::of(point))) => Ok(()),
            Some(&point) if agent_size == 1 => Err(SearchError::Blocked { place, point }),
            Some(&point) => Err(SearchError::DoesNotFit { place, point, agent_size }),
        }
    }
}

pub(crate) struct MazeGround<'a> {
    maze: &'a Maze,
    costs: &'a [f64],
    /// The moves that the diagonal rule allows, for each set of open sides.
    allowed: &'static [Ways; 16],
    side: i64,
}

impl<'a> MazeGround<'a> {
    pub(crate) fn new(maze: &'a Maze, movement: &Movement) -> Self {
        let costs = maze.map().costs().map_or(&[][..], |costs| costs.as_slice());
        Self { maze, costs, allowed: movement.diagonals.table(), side: movement.agent_size.into() }
    }

    #[inline]
    fn open_around(&self, cell: u32, spot: Spot) -> Ways {
        match (self.side, self.maze.exits.of(cell)) {
            (1, open) => open,
            (_, open) => open.keep(|way| self.fits(spot.step(way, 1))),
        }
    }
}

impl Ground for MazeGround<'_> {
    #[inline]
    fn numbering(&self) -> &Numbering {
        &self.maze.numbering
    }

    fn stamp(&self) -> u64 {
        self.maze.stamp
    }

    fn least_cost(&self) -> f64 {
        // With no open cell, the bound is infinite.
        self.maze.prices.least.min(grid_core::Map::MAX_COST)
    }

    fn most_cost(&self) -> f64 {
        self.maze.prices.most
    }

    #[inline]
    fn fits(&self, spot: Spot) -> bool {
        match self.side {
            1 => self.maze.map().is_open(spot.point()),
            side => is_clear(self.maze.map().walls(), spot.point(), side),
        }
    }

    fn open_sides(&self, spot: Spot) -> Ways {
        self.open_around(self.numbering().cell(spot), spot).and(Ways::STRAIGHT)
    }

    #[inline]
    fn exits(&self, cell: u32, spot: Spot) -> Ways {
        let open = self.open_around(cell, spot);
        open.and(self.allowed[usize::from(open.and(Ways::STRAIGHT).0)])
    }

    #[inline]
    fn entrances(&self, cell: u32, spot: Spot) -> Ways {
        self.exits(cell, spot)
    }

    #[inline]
    fn price(&self, _from: Spot, _to: Spot, entered: u32) -> Result<f64, SearchError> {
        Ok(self.costs.get(entered as usize).copied().unwrap_or(1.0))
    }

    /// Any cell number has a price here. Asking for all lets the reads overlap, and needs no guess.
    #[inline(always)]
    fn for_each_to_price(
        &self,
        _ways: Ways,
        mut price: impl FnMut(Direction8) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        use Direction8::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        price(Up).and(price(Down)).and(price(Left)).and(price(Right))?;
        if self.allowed[usize::from(Ways::STRAIGHT.0)] == Ways::STRAIGHT {
            return Ok(());
        }
        price(UpLeft).and(price(DownRight)).and(price(UpRight)).and(price(DownLeft))
    }
}

/// Whether the square with this top-left `corner` is inside the grid and holds no wall.
fn is_clear(walls: &BitGrid, corner: Point, side: i64) -> bool {
    let is_strip_clear = |dx: i64| {
        let unwanted = 64 - (side - dx).min(64);
        (0..side).all(|dy| walls.word(corner + Offset::new(dx, dy)) << unwanted == 0)
    };
    let size = walls.size();
    size.contains(corner)
        && size.contains(corner + Offset::new(side - 1, side - 1))
        && (0..side).step_by(64).all(is_strip_clear)
}
