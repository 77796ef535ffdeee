//! Jump point search (Harabor and Grastien, 2011; without diagonals, Baier, 2022).
//!
//! Of all equal routes it looks only at those that take a *spine* as early as they can: a diagonal
//! or, with no diagonals, a vertical. A sweep runs along a spine and scans to both flanks at each
//! step, and only the stops that those scans find are queued.

use alloc::vec::Vec;

use grid_geometry::Direction8;

use super::Metric;
use super::lanes::Lanes;
use crate::Maze;
use crate::cells::{Numbering, Spot, flanks};
use crate::queue::Queue;
use crate::scratch::{Progress, Scratch, make_room, touch};

/// A sweep queues its place after this many steps, since the end may be found before it matters.
const LONGEST_SWEEP: u32 = 48;

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    cost: i64,
    spot: Spot,
    parent: u32,
    /// The last move, which the start has not made.
    way: Option<Direction8>,
    is_settled: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Jump {
    metric: Metric,
    end: Spot,
    /// The start comes first.
    nodes: Vec<Node>,
    /// For each cell, its place in `nodes`, which is believed only if that node agrees. So the table
    /// is never cleared.
    slots: Vec<u32>,
    turns: Vec<Spot>,
}

impl Jump {
    pub(super) fn warm_up(&mut self, cells: usize, listed: usize) {
        touch(&mut self.slots, cells);
        touch(&mut self.nodes, listed / 4);
        touch(&mut self.turns, listed / 16);
    }

    pub(super) fn begin(
        &mut self,
        maze: &Maze,
        scratch: &mut Scratch,
        metric: Metric,
        [start, end]: [Spot; 2],
    ) {
        (self.metric, self.end) = (metric, end);
        make_room(&mut self.slots, maze.size().area());
        self.slots[maze.numbering.cell(start) as usize] = 0;
        self.nodes.clear();
        self.nodes.push(Node { spot: start, ..Node::default() });
        scratch.queue.reset(Metric::STRAIGHT as f64 / 8.0);
        scratch.queue.push(metric.distance(start, end) as f64, 0);
    }

    pub(super) fn run(&mut self, maze: &Maze, scratch: &mut Scratch) -> Progress {
        match self.metric {
            Metric::Manhattan => self.search::<false>(maze, scratch),
            Metric::Octile => self.search::<true>(maze, scratch),
        }
    }

    fn search<const OCTILE: bool>(&mut self, maze: &Maze, scratch: &mut Scratch) -> Progress {
        let lanes = &maze.index.lanes;
        let mut search = Expansion::<OCTILE> {
            lanes,
            numbering: maze.numbering,
            end: self.end,
            end_positions: [0, 1, 2, 3]
                .map(|way| lanes.lane(Direction8::ALL[way]).position(self.end)),
            nodes: &mut self.nodes,
            slots: &mut self.slots,
            queue: &mut scratch.queue,
            parent: 0,
            horizon: 0,
        };
        while scratch.budget > 0 {
            let Some((key, at)) = search.queue.pop() else { return Progress::Exhausted };
            let node = search.nodes[at as usize];
            if node.is_settled {
                continue;
            }
            search.nodes[at as usize].is_settled = true;
            scratch.budget -= 1;
            scratch.explored.push(maze.numbering.cell(node.spot));
            if node.spot == search.end {
                self.trace(at, scratch);
                return Progress::Arrived;
            }
            // Looking no farther than the route may be long keeps a short query cheap on a vast map.
            (search.parent, search.horizon) = (at, (key * (1.0 / Metric::STRAIGHT as f64)) as u32);
            search.expand(node);
        }
        Progress::Paused
    }

    fn trace(&mut self, mut at: u32, scratch: &mut Scratch) {
        self.turns.clear();
        while at != 0 {
            let Node { spot, parent, .. } = self.nodes[at as usize];
            self.turns.push(spot);
            at = parent;
        }
        let turns = self.turns.iter().rev().copied();
        scratch.tracer.trace(&mut scratch.route, self.metric, self.nodes[0].spot, turns);
    }
}

/// Finds and queues the successors of one node at a time.
struct Expansion<'a, const OCTILE: bool> {
    lanes: &'a Lanes,
    numbering: Numbering,
    end: Spot,
    end_positions: [u32; 4],
    nodes: &'a mut Vec<Node>,
    slots: &'a mut [u32],
    queue: &'a mut Queue,
    parent: u32,
    horizon: u32,
}

impl<const OCTILE: bool> Expansion<'_, OCTILE> {
    const METRIC: Metric = if OCTILE { Metric::Octile } else { Metric::Manhattan };

    #[inline]
    fn expand(&mut self, Node { spot, cost, way, .. }: Node) {
        let position = |way| self.lanes.lane(way).position(spot);
        match way {
            None => {
                for &way in &Direction8::ALL[if OCTILE { 0 } else { 2 }..4] {
                    self.scan(way, position(way), spot, cost);
                }
                Self::METRIC.spines().iter().for_each(|&spine| self.sweep(spine, spot, cost));
            }
            Some(spine) if Self::METRIC.spines().contains(&spine) => self.sweep(spine, spot, cost),
            Some(way) => {
                self.scan(way, position(way), spot, cost);
                let openings = self.lanes.lane(way).openings(position(way));
                for (side, _) in
                    flanks(way).into_iter().zip(openings).filter(|&(_, is_open)| is_open)
                {
                    if OCTILE {
                        self.scan(side, position(side), spot, cost);
                    }
                    self.sweep(if OCTILE { between(way, side) } else { side }, spot, cost);
                }
            }
        }
    }

    /// Steps along `spine`. The flanks of the cell where it is cut short are scanned here too.
    #[inline]
    fn sweep(&mut self, spine: Direction8, mut spot: Spot, mut cost: i64) {
        let (step, sides) = (Spot::default().step(spine, 1), flanks(spine));
        let [mut one, mut other] = [
            self.lanes.lane(sides[0]).cursor(spot, step),
            self.lanes.lane(sides[1]).cursor(spot, step),
        ];
        let (mut glances, end) = ([one.glance(), other.glance()], self.end);
        for _ in 0..self.horizon.clamp(1, LONGEST_SWEEP) {
            let cuts_corner = OCTILE && glances[0].faces_wall() | glances[1].faces_wall();
            glances = [one.advance(), other.advance()];
            if cuts_corner | glances[0].is_blocked() {
                return;
            }
            spot = Spot { x: spot.x + step.x, y: spot.y + step.y };
            cost += if OCTILE { Metric::DIAGONAL } else { Metric::STRAIGHT };
            let may_see_end = (spot.y == end.y) | (OCTILE & (spot.x == end.x));
            if may_see_end && spot == end {
                break;
            }
            if may_see_end | !glances[0].sees_only_wall() {
                self.scan(sides[0], one.position, spot, cost);
            }
            if may_see_end | !glances[1].sees_only_wall() {
                self.scan(sides[1], other.position, spot, cost);
            }
        }
        self.reach(spot, cost, spine);
    }

    #[inline(always)]
    fn scan(&mut self, way: Direction8, position: u32, from: Spot, cost: i64) {
        let lane = self.lanes.lane(way);
        // A scan never leaves its row, so an end that it passes is in that row.
        let to_end = self.end_positions[way as usize % 4].wrapping_sub(position);
        let moves = lane.scan(position, self.horizon).min(to_end);
        if !lane.is_blocked(position + moves) {
            self.reach(
                from.step(way, moves as i32),
                cost + i64::from(moves) * Metric::STRAIGHT,
                way,
            );
        }
    }

    #[inline]
    fn reach(&mut self, spot: Spot, cost: i64, way: Direction8) {
        let node = Node { cost, spot, parent: self.parent, way: Some(way), is_settled: false };
        let slot = &mut self.slots[self.numbering.cell(spot) as usize];
        match self.nodes.get_mut(*slot as usize).filter(|known| known.spot == spot) {
            Some(known) if known.cost <= cost => return,
            Some(known) => *known = node,
            None => {
                *slot = self.nodes.len() as u32;
                self.nodes.push(node);
            }
        }
        self.queue.push((cost + Self::METRIC.distance(spot, self.end)) as f64, *slot);
    }
}

/// The diagonal between two straight directions at right angles.
#[inline]
fn between(one: Direction8, other: Direction8) -> Direction8 {
    use Direction8::{DownLeft, DownRight, UpLeft, UpRight};
    let (vertical, horizontal) =
        ((one as usize).min(other as usize), (one as usize).max(other as usize));
    [[UpLeft, UpRight], [DownLeft, DownRight]][vertical % 2][horizontal % 2]
}
