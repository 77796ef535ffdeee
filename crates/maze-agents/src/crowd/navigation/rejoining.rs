//! How a unit gets back on to its path from each of the cells round it.
//!
//! A packed crowd asks this for half its units on every tick, so all eight cells are judged at
//! once, from a table, and by the lengths of the moves and not their costs.

use super::directions::{OFFSETS, STRAIGHT};
use super::nav_grid::NavGrid;
use crate::pibt::Cell;

/// The cells of a path that can be rejoined, counting the unit's own.
pub(crate) const MERGE_POINTS: usize = 4;

/// The side of the square of cells that those can be on.
const SIDE: i32 = 2 * MERGE_POINTS as i32 - 1;
const CENTER: i32 = SIDE * SIDE / 2;

/// Set in every cell's exits, for the move from a merge point to itself.
const STAY: u16 = 1 << 15;

/// The moves to one cell from each of the unit's eight neighbours.
#[derive(Clone, Copy)]
struct Approaches {
    /// The bit that the neighbour's exits must have, or 0 if it is too far.
    exits: [u16; 8],
    /// 1 where there is a move to make, and 1 where it is diagonal.
    moves: [i16; 8],
    diagonals: [i16; 8],
}

static APPROACHES: [Approaches; (SIDE * SIDE) as usize] = {
    let mut all =
        [Approaches { exits: [0; 8], moves: [0; 8], diagonals: [0; 8] }; (SIDE * SIDE) as usize];
    let mut pair = 0;
    while pair < 8 * 9 {
        let (direction, exit) = (pair / 9, pair % 9);
        let (dx, dy) = if exit < 8 { OFFSETS[exit] } else { (0, 0) };
        let place = CENTER + (OFFSETS[direction].1 + dy) * SIDE + OFFSETS[direction].0 + dx;
        let to = &mut all[place as usize];
        to.exits[direction] = if exit < 8 { 1 << exit } else { STAY };
        (to.moves[direction], to.diagonals[direction]) = ((exit < 8) as i16, (dx * dy != 0) as i16);
        pair += 1;
    }
    all
};

/// For each neighbour, the best way on to a path.
pub(crate) struct Rejoins([i16; 8]);

impl Rejoins {
    /// `head` is the path's first cells, from the unit's own.
    #[inline]
    pub(crate) fn new(grid: NavGrid<'_>, head: &[Cell; MERGE_POINTS]) -> Self {
        let (directions, extra) = (grid.directions(), grid.diagonal_length() - STRAIGHT);
        let exits: [u16; 8] = core::array::from_fn(|direction| {
            u16::from(grid.exits(directions.after(head[0], direction))) | STAY
        });
        let (mut best, mut place, mut walked) = ([i16::MAX; 8], CENTER, 0);
        for merge_point in 0..MERGE_POINTS {
            let to = &APPROACHES[place as usize];
            for direction in 0..8 {
                let change =
                    to.moves[direction] * STRAIGHT + to.diagonals[direction] * extra - walked;
                // Of equal ways, the one that joins farthest on is least.
                let way = change * MERGE_POINTS as i16 + (MERGE_POINTS - 1 - merge_point) as i16;
                best[direction] = best[direction]
                    .min(if exits[direction] & to.exits[direction] == 0 { i16::MAX } else { way });
            }
            let next = head
                .get(merge_point + 1)
                .and_then(|&next| directions.between(head[merge_point], next));
            let Some((dx, dy)) = next.map(|direction| OFFSETS[direction]) else { break };
            place += dy * SIDE + dx;
            walked += STRAIGHT + (dx * dy).abs() as i16 * extra;
        }
        Self(best)
    }

    /// How much longer the way is from a neighbour than from the unit's own cell, if there is one.
    #[inline]
    pub(crate) fn change(&self, direction: usize) -> Option<i16> {
        (self.0[direction] != i16::MAX).then_some(self.0[direction].div_euclid(MERGE_POINTS as i16))
    }

    /// How many moves on the way from a neighbour joins the path.
    #[inline]
    pub(crate) fn merge_point(&self, direction: usize) -> Option<usize> {
        let from_last = self.0[direction].rem_euclid(MERGE_POINTS as i16) as usize;
        (self.0[direction] != i16::MAX).then_some(MERGE_POINTS - 1 - from_last)
    }
}
