//! The cells of the core that touch a wall's outside corner (subgoals: Uras and Koenig, 2013).
//!
//! Invariant: some shortest route between any two cells goes from corner to corner by *direct* hops,
//! which are those where every route across open ground is open and passes no other corner.

use alloc::vec::Vec;

use grid_geometry::Direction8;

use super::graph::{Edge, LONGEST};
use crate::Maze;
use crate::cells::{Spot, flanks};
use crate::uniform::{Lanes, Metric, StopAt};

/// For 64 positions of the lane to the right, which are corners, and how many corners come before.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    corners: u64,
    before: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Corners {
    pub(super) metric: Metric,
    /// Row by row.
    pub(super) spots: Vec<Spot>,
    lanes: Lanes,
    blocks: Vec<Block>,
}

impl Corners {
    pub(super) fn new(maze: &Maze, metric: Metric) -> Self {
        let core = maze.index.dead_ends.core(maze.size());
        let lanes = Lanes::new(&core, StopAt::Corners);
        let lane = lanes.lane(Direction8::Right);
        let spots: Vec<Spot> =
            core.points().map(Spot::of).filter(|&spot| lane.is_stop(lane.position(spot))).collect();
        let mut blocks = Vec::new();
        for (before, &spot) in (0..).zip(&spots) {
            let position = lane.position(spot) as usize;
            blocks.resize(position / 64 + 1, Block { corners: 0, before });
            blocks[position / 64].corners |= 1 << (position % 64);
        }
        Self { metric, spots, lanes, blocks }
    }

    pub(super) fn count(&self) -> usize {
        self.spots.len()
    }

    #[inline]
    pub(super) fn is_plain_sailing(&self, ends: [Spot; 2]) -> bool {
        self.lanes.is_plain_sailing(self.metric, ends)
    }

    /// Lists the corners that a route from `spot` may pass first. `None` if one is too far to store.
    #[inline]
    pub(super) fn link(&self, spot: Spot, links: &mut Vec<Edge>) -> Option<()> {
        let lane = self.lanes.lane(Direction8::Right);
        links.clear();
        if lane.is_stop(lane.position(spot)) {
            links.push(Edge { to: self.number(spot), length: 0 });
            return Some(());
        }
        self.hops(spot, |corner, way| self.leads_on(corner, way), links).map(drop)
    }

    /// Whether a shortest route that enters `corner` going `way` can go any farther. With diagonals it
    /// cannot if it meets a wall head on and no side has just opened, as along a slanting wall.
    #[inline]
    fn leads_on(&self, corner: Spot, way: Direction8) -> bool {
        if self.metric == Metric::Manhattan || way.is_diagonal() {
            return true;
        }
        let lane = self.lanes.lane(way);
        let position = lane.position(corner);
        !lane.is_blocked(position + 1) | (lane.openings(position) != [false; 2])
    }

    /// Adds an edge for each direct hop from `from` whose corner and last move are wanted, and gives the number of steps that it took.
    pub(super) fn hops(
        &self,
        from: Spot,
        is_wanted: impl Fn(Spot, Direction8) -> bool,
        edges: &mut Vec<Edge>,
    ) -> Option<usize> {
        let (mut farthest, mut steps) = (0, 0);
        let mut add = |to: Spot, way: Direction8| {
            if !is_wanted(to, way) {
                return;
            }
            let length = self.metric.distance(from, to);
            farthest = farthest.max(length);
            edges.push(Edge { to: self.number(to), length: length as u32 });
        };
        let clear = [0, 1, 2, 3].map(|way| {
            let way = Direction8::ALL[way];
            self.scan(way, self.lanes.lane(way).position(from), from, u32::MAX, &mut add)
        });
        for &spine in self.metric.spines() {
            let (step, sides) = (Spot::default().step(spine, 1), flanks(spine));
            let [mut one, mut other] = [
                self.lanes.lane(sides[0]).cursor(from, step),
                self.lanes.lane(sides[1]).cursor(from, step),
            ];
            // A hop is direct only if it is no longer than the clear stretch of every row before.
            let (mut spot, mut clear) =
                (from, [clear[sides[0] as usize % 4], clear[sides[1] as usize % 4]]);
            let mut glances = [one.glance(), other.glance()];
            while if spine.is_diagonal() {
                !(glances[0].faces_wall() | glances[1].faces_wall())
            } else {
                clear != [0; 2]
            } {
                glances = [one.advance(), other.advance()];
                spot = Spot { x: spot.x + step.x, y: spot.y + step.y };
                steps += 1;
                if glances[0].is_stop() {
                    if spine.is_diagonal() && !glances[0].is_blocked() {
                        add(spot, spine);
                    }
                    break;
                }
                if !glances[0].is_clear_for(clear[0]) {
                    clear[0] = self.scan(sides[0], one.position, spot, clear[0], &mut add);
                }
                if !glances[1].is_clear_for(clear[1]) {
                    clear[1] = self.scan(sides[1], other.position, spot, clear[1], &mut add);
                }
            }
        }
        (farthest <= LONGEST.into()).then_some(steps)
    }

    /// Looks up to `limit` cells along `way` for a corner, and gives how many cells were clear.
    #[inline(always)]
    fn scan(
        &self,
        way: Direction8,
        position: u32,
        from: Spot,
        limit: u32,
        add: &mut impl FnMut(Spot, Direction8),
    ) -> u32 {
        let lane = self.lanes.lane(way);
        let moves = lane.scan(position, limit);
        if (moves <= limit) & !lane.is_blocked(position + moves) {
            add(from.step(way, moves as i32), way);
        }
        limit.min(moves - 1)
    }

    #[inline]
    fn number(&self, corner: Spot) -> u32 {
        let position = self.lanes.lane(Direction8::Right).position(corner);
        let Block { corners, before } = self.blocks[position as usize / 64];
        before + (corners & ((1 << (position % 64)) - 1)).count_ones()
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.spots[..]) + size_of_val(&self.blocks[..]) + self.lanes.memory()
    }
}
