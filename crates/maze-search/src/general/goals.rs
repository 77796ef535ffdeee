//! The cells where a leg may finish, and an estimate of the cost to the nearest.

use alloc::vec::Vec;

use grid_geometry::{Direction8, Point};

use super::Ground;
use crate::cells::Spot;
use crate::{Diagonals, Movement};

/// Up to this many goals are each measured to. More are measured to as one box around them all.
const MOST_MEASURED: usize = 12;

/// How near its end a leg must come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Approach {
    OntoOpen,
    OntoAny,
    Beside,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) spot: Spot,
    /// A further move, into an end that may be blocked.
    pub(super) last_move: Option<Direction8>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    /// In order of spot.
    goals: Vec<Goal>,
    /// The top-left and bottom-right corners of boxes that hold every goal.
    boxes: Vec<[Spot; 2]>,
    /// The least that it can cost to close a gap by one on one axis, and on both.
    straight: f64,
    diagonal: f64,
}

impl Goals {
    pub(super) fn set(
        &mut self,
        ground: &impl Ground,
        movement: &Movement,
        ends: &[Point],
        approach: Approach,
    ) {
        self.goals.clear();
        for end in ends.iter().copied().map(Spot::of) {
            if approach != Approach::OntoOpen || ground.fits(end) {
                self.goals.push(Goal { spot: end, last_move: None });
            }
            if approach != Approach::OntoOpen {
                self.add_neighbors(ground, movement, end, approach);
            }
        }
        self.goals.sort_unstable_by_key(|goal| (goal.spot, goal.last_move.map(|way| way as u8)));

        self.boxes.clear();
        let boxes = self.goals.iter().map(|goal| [goal.spot; 2]);
        if self.goals.len() <= MOST_MEASURED {
            self.boxes.extend(boxes);
        } else {
            self.boxes.extend(boxes.reduce(|[low, high], [spot, _]| {
                let low = Spot { x: low.x.min(spot.x), y: low.y.min(spot.y) };
                [low, Spot { x: high.x.max(spot.x), y: high.y.max(spot.y) }]
            }));
        }
        let diagonal = match movement.diagonals {
            Diagonals::Never => 2.0,
            _ => movement.diagonal_cost.min(2.0),
        };
        // Where diagonals are cheaper than straight moves, a zigzag of them beats a straight line.
        self.straight = diagonal.min(1.0) * ground.least_cost();
        self.diagonal = diagonal * ground.least_cost();
    }

    fn add_neighbors(
        &mut self,
        ground: &impl Ground,
        movement: &Movement,
        end: Spot,
        approach: Approach,
    ) {
        for way in Direction8::ALL {
            let spot = end.step(way.opposite(), 1);
            if ground.numbering().size.contains(spot.point())
                && movement.diagonals.table()[usize::from(ground.open_sides(spot).0)].has(way)
            {
                let last_move = (approach == Approach::OntoAny).then_some(way);
                self.goals.push(Goal { spot, last_move });
            }
        }
    }

    /// Never above the true cost, never falling by more than a move costs, and 0 on every goal.
    #[inline(always)]
    pub(super) fn estimate(&self, from: Spot) -> f64 {
        let to_box = |[low, high]: &[Spot; 2]| {
            let across = (low.x - from.x).max(from.x - high.x).max(0);
            let down = (low.y - from.y).max(from.y - high.y).max(0);
            let both = across.min(down);
            f64::from(across.max(down) - both) * self.straight + f64::from(both) * self.diagonal
        };
        match &self.boxes[..] {
            [only] => to_box(only),
            boxes => boxes.iter().map(to_box).reduce(f64::min).unwrap_or(0.0),
        }
    }

    /// A quick test that spares most cells the search of [`Goals::at`].
    #[inline]
    pub(super) fn may_be_at(&self, Spot { x, y }: Spot) -> bool {
        self.boxes
            .iter()
            .any(|[low, high]| (low.x <= x) & (x <= high.x) & (low.y <= y) & (y <= high.y))
    }

    pub(super) fn at(&self, spot: Spot) -> impl Iterator<Item = &Goal> {
        let first = self.goals.partition_point(|goal| goal.spot < spot);
        self.goals[first..].iter().take_while(move |goal| goal.spot == spot)
    }
}
