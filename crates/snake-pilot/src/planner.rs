//! Plans a whole meal in the lanes: sketches a few paths, and keeps the one with the best outlook.

use alloc::vec::Vec;
use core::mem;

use grid_geometry::{Point, Size};
use snake_engine::Board;

use crate::circuit::Circuit;
use crate::lanes::{Lanes, Node};
use crate::outlook::Outlook;
use crate::sketch::Sketcher;

/// The moves that each round of sketches may take beyond the fewest, to tidy up on the way.
const SLACKS: [u32; 3] = [3, 7, 11];
/// Weighing a path takes a pass over the board. This is about how many cells a meal's passes may read.
const EFFORT: usize = 5400;
/// After this many missed deadlines, the tour is taken.
const MOST_MISSES: u32 = 12;

#[derive(Clone, Debug)]
pub(crate) struct Planner {
    lanes: Lanes,
    /// Tail first.
    body: Vec<Node>,
    /// For each node, the first move that may enter it.
    free_at: Vec<u32>,
    is_strict: bool,
    sketcher: Sketcher,
    circuit: Circuit,
    outlook: Outlook,
    path: Vec<Node>,
    /// The body as the path would leave it.
    trail: Vec<Node>,
    /// Hashes of the paths that have been weighed.
    weighed: Vec<u64>,
    best: Vec<Node>,
    best_cost: f64,
}

impl Planner {
    /// `None` if the board is too narrow for lanes.
    pub(crate) fn new(size: Size) -> Option<Self> {
        Some(Self {
            lanes: Lanes::new(size)?,
            body: Vec::new(),
            free_at: Vec::new(),
            is_strict: false,
            sketcher: Sketcher::default(),
            circuit: Circuit::default(),
            outlook: Outlook::default(),
            path: Vec::new(),
            trail: Vec::new(),
            weighed: Vec::new(),
            best: Vec::new(),
            best_cost: 0.0,
        })
    }

    /// The cells that lead to `food`. `None` if the board has walls, or the snake is not in the lanes.
    pub(crate) fn plan(
        &mut self,
        board: &Board,
        food: Point,
    ) -> Option<impl DoubleEndedIterator<Item = Point>> {
        let goal = self.lanes.node(food);
        self.read(board)?;
        self.best.clear();
        self.best_cost = f64::INFINITY;
        // Food that shares a node with the body is rare, and is left to the tour.
        if self.free_at[goal] == 0 {
            self.search(goal);
        }
        if self.best.is_empty() || self.is_strict {
            self.circuit.tour(&self.lanes, &self.body, goal, &mut self.path);
            self.weigh(true);
        }
        let (lanes, last) = (&self.lanes, self.best.len() - 1);
        Some(
            self.best.iter().enumerate().map(move |(at, &node)| lanes.seat(node, food, at == last)),
        )
    }

    fn read(&mut self, board: &Board) -> Option<()> {
        let lanes = &self.lanes;
        self.is_strict = board.rules().has_strict_tail();
        self.body.clear();
        self.body.extend(board.body().rev().map(|point| lanes.node(point)));
        self.free_at.clear();
        self.free_at.resize(lanes.none(), 0);
        self.free_at.push(u32::MAX);
        for (time, &node) in (1 + u32::from(self.is_strict)..).zip(&self.body) {
            (mem::replace(&mut self.free_at[node], time) == 0).then_some(())?;
        }
        let is_in_lanes = self.body.windows(2).all(|pair| lanes.next[pair[0]].contains(&pair[1]));
        (is_in_lanes && board.open_cells() == lanes.size.area()).then_some(())
    }

    fn search(&mut self, food: Node) {
        let head = self.body[self.body.len() - 1];
        let sketches = (EFFORT / SLACKS.len() / self.lanes.nodes()).clamp(1, 8);
        let (mut soonest, mut misses, mut round) =
            (self.outlook.soonest(&self.lanes, &self.body, food), 0, 0);
        self.weighed.clear();
        while round < SLACKS.len() && misses < MOST_MISSES {
            self.sketcher.aim(&self.lanes, &self.free_at, food, soonest + SLACKS[round]);
            for nth in 0..=sketches {
                if self.sketcher.sketch(&self.lanes, &self.free_at, head, nth > 0, &mut self.path) {
                    self.consider();
                }
            }
            if self.best.is_empty() {
                (soonest, misses) = (soonest + (4 << (misses / 2)), misses + 1);
            } else {
                round += 1;
            }
        }
    }

    /// Weighs the path as it is, and again with the pockets that it would leave filled.
    fn consider(&mut self) {
        let hash = self.path.iter().fold(0, |hash: u64, &node| {
            (hash ^ node as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(23)
        });
        if self.weighed.contains(&hash) {
            return;
        }
        self.weighed.push(hash);
        self.follow_path();
        let has_pockets = self.circuit.has_pockets(&self.lanes, &self.trail);
        self.weigh(!has_pockets);
        let moves = self.path.len();
        if has_pockets && moves < self.trail.len() {
            self.circuit.fill_pockets(
                &self.lanes,
                &self.trail,
                moves,
                &self.free_at,
                &mut self.path,
            );
            if self.path.len() > moves {
                self.follow_path();
                let is_whole =
                    self.is_strict && !self.circuit.has_pockets(&self.lanes, &self.trail);
                self.weigh(is_whole);
            }
        }
    }

    /// Under the strict rule a snake can starve of room, so only a path that leaves no pocket will do.
    fn weigh(&mut self, leaves_no_pocket: bool) {
        if self.is_strict && !leaves_no_pocket || self.path.len() as f64 >= self.best_cost {
            return;
        }
        self.follow_path();
        let cost = self.path.len() as f64 + self.outlook.burden(&self.lanes, &self.trail);
        if cost < self.best_cost {
            self.best_cost = cost;
            self.best.clone_from(&self.path);
        }
    }

    fn follow_path(&mut self) {
        let dropped = self.path.len() - 1;
        self.trail.clear();
        self.trail.extend_from_slice(&self.body[dropped.min(self.body.len())..]);
        self.trail.extend_from_slice(&self.path[dropped.saturating_sub(self.body.len())..]);
    }
}
