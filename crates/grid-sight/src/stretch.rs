//! String pulling along one unbroken stretch of a route.
//!
//! From each waypoint, a galloping search finds a far cell of the route that one leg reaches. Each
//! new waypoint then drops those before it that it makes needless, so none that is left can go.

use alloc::vec::Vec;

use grid_core::Map;
use grid_geometry::Point;

use crate::leg::Leg;
use crate::price::Prices;
use crate::world::{World, thin_wall_map};

/// The share by which rounding may make a leg seem to cost more than moves of the same cost.
const ROUNDING: f64 = 1e-9;

/// Scratch space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stretch {
    /// The places in the stretch that are kept so far.
    kept: Vec<usize>,
    /// What the move from each place costs, if there are prices.
    moves: Vec<f64>,
}

impl Stretch {
    pub(crate) fn make_room(&mut self, count: usize) {
        self.kept.clear();
        self.kept.reserve(count);
        self.moves.clear();
        self.moves.reserve(count);
    }

    /// The places to keep in `cells`, which are one or more neighbours on one floor.
    pub(crate) fn pull(&mut self, world: &impl World, cells: &[Point]) -> &[usize] {
        let (Self { kept, moves }, prices) = (self, Prices::of(world));
        moves.clear();
        if let Some(prices) = &prices {
            moves.extend(cells.windows(2).map(|ends| prices.of_move(ends[0], ends[1])));
        }
        let mut legs = Legs {
            world,
            thin_wall_map: thin_wall_map(world),
            prices,
            cells,
            moves,
            wall: None,
            turn: 0,
        };
        kept.clear();
        kept.push(0);
        while let Some(&anchor) = kept.last().filter(|&&anchor| anchor + 1 < cells.len()) {
            let (next, wall) = match legs.taut_bend(anchor) {
                Some((bend, wall)) => (bend, Some(wall)),
                None => (legs.reach(anchor), None),
            };
            while matches!(kept[..], [.., before, _] if legs.can_join(before, next)) {
                kept.pop();
            }
            // The wall inside this bend is the likeliest to be in the way of a leg past it.
            legs.wall = wall.or(legs.wall);
            kept.push(next);
        }
        kept
    }
}

/// Says which places of a stretch one leg may join.
struct Legs<'a, W> {
    world: &'a W,
    thin_wall_map: Option<&'a Map>,
    prices: Option<Prices<'a>>,
    cells: &'a [Point],
    moves: &'a [f64],
    /// The last wall that was in a leg's way. It is likely to be in the next one's too.
    wall: Option<Point>,
    /// Where the last straight run that was tried ends, so that none is tried twice.
    turn: usize,
}

impl<W: World> Legs<'_, W> {
    #[inline]
    fn leg(&self, from: usize, to: usize) -> Leg {
        Leg { from: self.cells[from], to: self.cells[to] }
    }

    #[inline]
    fn meets_last_wall(&self, leg: Leg) -> bool {
        self.wall.is_some_and(|wall| leg.touches(wall))
    }

    #[inline(always)]
    fn can_join(&mut self, from: usize, to: usize) -> bool {
        !self.meets_last_wall(self.leg(from, to)) && self.is_clear(from, to)
    }

    fn is_clear(&mut self, from: usize, to: usize) -> bool {
        let leg = self.leg(from, to);
        if let wall @ Some(_) = leg.find_wall(self.world) {
            self.wall = wall;
            return false;
        }
        !self.thin_wall_map.is_some_and(|map| leg.meets_thin_wall(map))
            && self.prices.as_ref().is_none_or(|prices| {
                let cost = prices.of_leg(leg);
                cost.is_finite()
                    && cost <= self.moves[from..to].iter().sum::<f64>() * (1.0 + ROUNDING)
            })
    }

    /// The place where a straight run from `anchor` turns round a wall, and that wall. In corridors
    /// every bend is such, and this settles it in one pass.
    #[inline]
    fn taut_bend(&self, anchor: usize) -> Option<(usize, Point)> {
        let (cells, step) = (&self.cells[anchor..], self.leg(anchor, anchor + 1).gap());
        let is_plain = self.prices.is_none() && self.thin_wall_map.is_none();
        (is_plain && anchor >= self.turn && step.dx * step.dy == 0).then_some(())?;
        let (mut run, mut is_blocked) = (0, self.world.is_wall(cells[0]));
        let turn = loop {
            run += 1;
            is_blocked |= self.world.is_wall(cells[run]);
            let onward = Leg { from: cells[run], to: *cells.get(run + 1)? }.gap();
            if onward != step {
                break onward;
            }
        };
        let inner = Point::new(cells[run - 1].x + turn.dx, cells[run - 1].y + turn.dy);
        let is_square = turn.dx * step.dx + turn.dy * step.dy == 0;
        (!is_blocked && is_square && self.world.is_wall(inner)).then_some((anchor + run, inner))
    }

    /// A far place that one leg reaches from `anchor`, or the next, by doubling and halving.
    fn reach(&mut self, anchor: usize) -> usize {
        let last = self.cells.len() - 1;
        let (mut good, mut bad, mut stride) = (anchor + 1, last + 1, 1);
        // Most routes go straight on for a while, and one leg settles all of that.
        if anchor >= self.turn {
            let step = |at: usize| self.leg(at, at + 1).gap();
            self.turn = (good..last).find(|&at| step(at) != step(anchor)).unwrap_or(last);
            if self.turn > good && self.can_join(anchor, self.turn) {
                good = self.turn;
            }
        }
        while good + 1 < bad {
            let trial = if bad > last { (good + stride).min(last) } else { good.midpoint(bad) };
            if self.can_join(anchor, trial) {
                (good, stride) = (trial, trial - anchor);
            } else {
                bad = trial;
            }
        }
        good
    }
}
