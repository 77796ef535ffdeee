//! Subgoals: the cells of the core that touch a wall's outside corner.
//!
//! Two cells are *direct-h-reachable* if every shortest route that they would have on an empty grid
//! is open and passes no subgoal. Invariant: any two connected cells have a shortest route along
//! which the start, each subgoal and the end are direct-h-reachable in turn.
//!
//! Tansel Uras, Sven Koenig and Carlos Hernández, "Subgoal Graphs for Optimal Pathfinding in
//! Eight-Neighbor Grids", Proceedings of the International Conference on Automated Planning and
//! Scheduling (ICAPS) 23, 2013, <https://doi.org/10.1609/icaps.v23i1.13568>.

use alloc::vec::Vec;

use grid_core::BitGrid;
use grid_geometry::Direction8;

use super::bearing::Walls;
use super::blocks::Blocks;
use crate::cells::{Spot, flanks};
use crate::uniform::{Bitboards, Cursor, Metric, StopAt, Window};

/// The greatest distance that is stored, about 225,000 moves. Four of them sum within an `i32`.
pub(super) const LONGEST: u32 = (1 << 29) - 1;

/// Leads to a subgoal that is direct-h-reachable.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub(super) to: u32,
    pub(super) length: u32,
}

/// Which cells of a block are subgoals, and the number of the first.
#[derive(Clone, Copy, Debug)]
struct Rank {
    subgoals: u64,
    before: u32,
}

/// What a sweep finds to be direct-h-reachable.
#[derive(Clone, Copy)]
pub(super) enum Seen {
    Subgoal(Spot),
    /// A row or a column of other cells, all on one bearing. `first` is the nearest.
    Cells {
        first: Spot,
        last: Spot,
    },
}

#[derive(Clone, Debug)]
pub(super) struct SubgoalGrid {
    pub(super) metric: Metric,
    pub(super) blocks: Blocks,
    /// The subgoals, block by block.
    pub(super) spots: Vec<Spot>,
    boards: Bitboards,
    ranks: Vec<Rank>,
}

impl SubgoalGrid {
    pub(super) fn new(core: &BitGrid, metric: Metric) -> Self {
        let (boards, blocks) = (Bitboards::new(core, StopAt::Corners), Blocks::new(core.size()));
        let (board, mut spots) = (boards.board(Direction8::Right), Vec::new());
        let is_subgoal =
            |&spot: &Spot| core.get(spot.point()) && board.is_stop(board.position(spot));
        let rank = |block| {
            let before = spots.len();
            spots.extend((0..64).map(|index| blocks.spot(block, index)).filter(is_subgoal));
            let subgoals = spots[before..].iter().copied().map(Blocks::bit).sum();
            Rank { subgoals, before: before as u32 }
        };
        let ranks = (0..blocks.count()).map(rank).collect();
        Self { metric, blocks, spots, boards, ranks }
    }

    pub(super) fn count(&self) -> usize {
        self.spots.len()
    }

    #[inline]
    pub(super) fn is_line_open(&self, ends: [Spot; 2]) -> bool {
        self.boards.is_line_open(self.metric, ends)
    }

    /// Lists the subgoals that a route from `from` may pass first. `None` if one is too far to store.
    pub(super) fn connect(&self, from: Spot, edges: &mut Vec<Edge>) -> Option<()> {
        let Some(to) = self.subgoal_at(from) else { return self.edges(from, edges).map(drop) };
        edges.clear();
        edges.push(Edge { to, length: 0 });
        Some(())
    }

    /// Lists the edges out of `from`, and gives the number of steps that finding them took.
    pub(super) fn edges(&self, from: Spot, edges: &mut Vec<Edge>) -> Option<u64> {
        let mut farthest = 0;
        edges.clear();
        let steps = self.sweep(from, |seen| {
            if let Seen::Subgoal(to) = seen {
                let length = self.metric.distance(from, to);
                farthest = farthest.max(length);
                edges.extend(self.subgoal_at(to).map(|to| Edge { to, length: length as u32 }));
            }
        });
        (farthest <= LONGEST.into()).then_some(steps)
    }

    /// Shows `see` all that is direct-h-reachable from `from`, and gives the steps that it took.
    #[inline]
    pub(super) fn sweep(&self, from: Spot, mut see: impl FnMut(Seen)) -> u64 {
        let mut steps = 0;
        let mut clear = [0; 4];
        for (direction, clear) in Direction8::ALL.into_iter().zip(&mut clear) {
            let cursor = self.boards.board(direction).cursor(from, Spot::default());
            *clear = self.scan(direction, &cursor, cursor.window(), from, u32::MAX, &mut see);
        }
        for &spine in self.metric.spines() {
            let (step, [one_side, other_side]) = (Spot::default().step(spine, 1), flanks(spine));
            let mut one = self.boards.board(one_side).cursor(from, step);
            let mut other = self.boards.board(other_side).cursor(from, step);
            // A row reaches no farther than the clear stretch of every row before.
            let (mut spot, mut clear) =
                (from, [clear[one_side as usize % 4], clear[other_side as usize % 4]]);
            let mut windows = [one.window(), other.window()];
            while if spine.is_diagonal() {
                !(windows[0].faces_wall() | windows[1].faces_wall())
            } else {
                clear != [0; 2]
            } {
                windows = [one.advance(), other.advance()];
                spot = Spot { x: spot.x + step.x, y: spot.y + step.y };
                steps += 1;
                if windows[0].is_stop() {
                    if spine.is_diagonal() && !windows[0].is_blocked() {
                        see(Seen::Subgoal(spot));
                    }
                    break;
                }
                if spine.is_diagonal() {
                    see(Seen::Cells { first: spot, last: spot });
                }
                clear[0] = self.scan(one_side, &one, windows[0], spot, clear[0], &mut see);
                clear[1] = self.scan(other_side, &other, windows[1], spot, clear[1], &mut see);
            }
        }
        steps
    }

    /// Looks up to `limit` cells along `direction` for a subgoal, and gives how many cells were clear.
    #[inline(always)]
    fn scan(
        &self,
        direction: Direction8,
        cursor: &Cursor<'_>,
        window: Window,
        from: Spot,
        limit: u32,
        see: &mut impl FnMut(Seen),
    ) -> u32 {
        let (moves, is_wall) = window.next_stop(limit).unwrap_or_else(|| {
            let board = self.boards.board(direction);
            let moves = board.scan(cursor.position, limit);
            (moves, board.is_blocked(cursor.position + moves))
        });
        if (moves <= limit) & !is_wall {
            see(Seen::Subgoal(from.step(direction, moves as i32)));
        }
        let clear = limit.min(moves - 1);
        if clear > 0 {
            see(Seen::Cells {
                first: from.step(direction, 1),
                last: from.step(direction, clear as i32),
            });
        }
        clear
    }

    pub(super) fn walls(&self, subgoal: Spot) -> Walls {
        let board = self.boards.board(Direction8::Right);
        Walls::around(subgoal, |spot| board.is_blocked(board.position(spot)))
    }

    #[inline]
    fn subgoal_at(&self, spot: Spot) -> Option<u32> {
        let (Rank { subgoals, before }, bit) =
            (self.ranks[self.blocks.of(spot)], Blocks::bit(spot));
        (subgoals & bit != 0).then(|| before + (subgoals & (bit - 1)).count_ones())
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.spots[..]) + size_of_val(&self.ranks[..]) + self.boards.memory()
    }
}
