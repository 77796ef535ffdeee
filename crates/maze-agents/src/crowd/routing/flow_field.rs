//! One search backward from a goal, which gives a path to every unit of a kind that is bound
//! for it. Unlike a `maze-search` field it is built a little on each tick, and can be saved halfway.
//!
//! It is a label-correcting search with a threshold. Each round expands the cheaper part of the
//! queue, and a node whose cost falls is queued again. The invariant: no cost can fall below the
//! least that was queued when a round began.

use alloc::vec::Vec;

use crate::crowd::budget::{PER_FIELD_CELL, Work};
use crate::crowd::navigation::nav_grid::NavGrid;
use crate::crowd::navigation::search_tree::{Node, SearchTree};
use crate::crowd::navigation::space::KindId;
use crate::pibt::{Cell, NONE};

/// The nodes that are sorted into a round in one unit of work.
const SORTED_PER_WORK: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct FlowField {
    pub(crate) kind: KindId,
    pub(crate) goal: Cell,
    pub(crate) tree: SearchTree,
    /// The nodes to expand in this round, last first, and in later ones.
    pub(crate) round: Vec<u32>,
    pub(crate) later: Vec<u32>,
    /// The costs up to this are final.
    pub(crate) bound: f64,
    /// Whether the maze or the held units have changed since it began.
    pub(crate) is_outdated: bool,
    is_queued: Vec<bool>,
}

impl FlowField {
    /// A field with these nodes, of which those in `round` and `later` have yet to be expanded.
    pub(crate) fn new(
        kind: KindId,
        goal: Cell,
        tree: SearchTree,
        [round, later]: [Vec<u32>; 2],
    ) -> Self {
        let mut is_queued = alloc::vec![false; tree.nodes.len()];
        round.iter().chain(&later).for_each(|&place| is_queued[place as usize] = true);
        Self { kind, goal, tree, round, later, bound: 0.0, is_outdated: false, is_queued }
    }

    /// A field that leads to `ends`. `tree` must be empty.
    pub(crate) fn toward(kind: KindId, goal: Cell, mut tree: SearchTree, ends: &[Cell]) -> Self {
        let root = |&cell| tree.offer(Node { cell, parent: NONE, cost: 0.0 });
        let roots = ends.iter().filter_map(root).collect();
        Self::new(kind, goal, tree, [Vec::new(), roots])
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.round.is_empty() && self.later.is_empty()
    }

    /// The node of `cell`, once its way to the goal is known to be a cheapest one.
    #[inline]
    pub(crate) fn settled(&self, cell: Cell) -> Option<usize> {
        let is_final = |&place: &usize| self.tree.nodes[place].cost <= self.bound;
        self.tree.find(cell).filter(|place| is_final(place) || self.is_complete())
    }

    /// Goes on for about `allowed` work, and returns the work done.
    pub(crate) fn spread(
        &mut self,
        grid: NavGrid<'_>,
        is_blocked: impl Fn(Cell) -> bool,
        allowed: Work,
    ) -> Work {
        let mut work = 0;
        while work < allowed && !self.is_complete() {
            let Some(parent) = self.round.pop() else {
                work += 1 + (self.later.len() / SORTED_PER_WORK) as Work;
                self.begin_round();
                continue;
            };
            work += PER_FIELD_CELL;
            self.is_queued[parent as usize] = false;
            let node = self.tree.nodes[parent as usize];
            grid.for_each_entrance(node.cell, |cell, cost| {
                let cost = node.cost + f64::from(cost);
                let known = self.tree.find(cell).map(|place| self.tree.nodes[place].cost);
                if known.map_or_else(|| !is_blocked(cell), |known| cost < known)
                    && let Some(place) = self.tree.offer(Node { cell, parent, cost })
                {
                    self.is_queued.resize(self.tree.nodes.len(), false);
                    if !core::mem::replace(&mut self.is_queued[place as usize], true) {
                        self.later.push(place);
                    }
                }
            });
        }
        work
    }

    /// Takes the nodes that cost at most the mean of those queued.
    fn begin_round(&mut self) {
        let cost = |place: &u32| self.tree.nodes[*place as usize].cost;
        let costs = self.later.iter().map(cost);
        let (least, sum) = costs.fold((f64::INFINITY, 0.0), |all, it| (it.min(all.0), all.1 + it));
        let threshold = least.max(sum / self.later.len() as f64);
        self.bound = least;
        self.round.extend(self.later.extract_if(.., |place| cost(place) <= threshold));
        self.round.reverse();
    }
}
