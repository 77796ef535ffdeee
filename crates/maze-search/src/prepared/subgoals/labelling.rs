//! Pruned landmark labelling.
//!
//! Subgoals become hubs one at a time, and a new hub is written into the label of each subgoal whose
//! distance from it the earlier hubs do not give. Invariant: the labels give the distance between any
//! two subgoals that have a hub on a shortest route.
//!
//! Takuya Akiba, Yoichi Iwata and Yuichi Yoshida, "Fast Exact Shortest-Path Distance Queries on Large
//! Networks by Pruned Landmark Labeling", SIGMOD 2013, <https://arxiv.org/abs/1304.4661>.

use alloc::vec;
use alloc::vec::Vec;

use super::budget::Budget;
use super::forest::Forest;
use super::graph::{Dijkstra, SubgoalGraph};
use super::grid::{LONGEST, SubgoalGrid};
use super::tree::{Slot, TreeNode, lay_out};

/// What settling a node costs beside its label and its edges, counted as so many reads.
const READS_PER_NODE: u64 = 95;
const UNKNOWN: u32 = 2 * LONGEST;

/// A hub, how far away it is, and the node of its tree from which to climb there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub(super) hub: u32,
    pub(super) distance: u32,
    pub(super) node: u32,
}

pub(super) struct Labelling<'a> {
    dijkstra: Dijkstra<'a>,
    /// For each subgoal, in the order that the hubs were made. None holds the subgoal itself.
    labels: Vec<Vec<Entry>>,
    forest: Forest,
    /// The label of the root of the search, by hub.
    from_root: Vec<u32>,
    is_hub: Vec<bool>,
    slots: Vec<Slot>,
    budget: Budget,
    reads: u64,
}

impl<'a> Labelling<'a> {
    pub(super) fn new(grid: &'a SubgoalGrid, graph: &'a SubgoalGraph, budget: Budget) -> Self {
        Self {
            dijkstra: Dijkstra::new(grid, graph),
            labels: vec![Vec::new(); grid.count()],
            forest: Forest::default(),
            from_root: vec![UNKNOWN; grid.count()],
            is_hub: vec![false; grid.count()],
            slots: Vec::new(),
            budget,
            reads: 0,
        }
    }

    pub(super) fn is_hub(&self, subgoal: u32) -> bool {
        self.is_hub[subgoal as usize]
    }

    /// Whether the budget looks like lasting, now that the uncovered trees have so many nodes. The work
    /// left goes about as the fourth root of that, so a hopeless graph is given up early.
    pub(super) fn is_on_course(&self, mean_tree: usize) -> bool {
        let percent_left =
            (95_u64.pow(4) * mean_tree as u64 / self.labels.len() as u64).isqrt().isqrt();
        let is_within = |spent: u64, budget: u64| 100 * spent <= budget * (100 - percent_left);
        is_within(self.reads, self.budget.reads)
            && is_within(self.forest.len() as u64, self.budget.entries)
    }

    /// The tree of the shortest routes from `root` that pass no hub.
    pub(super) fn uncovered(&mut self, root: u32) -> Option<&[TreeNode]> {
        let Self { dijkstra, labels, from_root, is_hub, reads, .. } = self;
        let own = &labels[root as usize];
        own.iter().for_each(|entry| from_root[entry.hub as usize] = entry.distance);
        let relaxed = dijkstra.run(root, |node| {
            let label = &labels[node.subgoal as usize];
            *reads += READS_PER_NODE + label.len() as u64;
            let is_longer =
                |entry: &Entry| from_root[entry.hub as usize] + entry.distance > node.distance;
            // The latest hubs are the nearest, and the likeliest to be in the way.
            !is_hub[node.subgoal as usize] && label.iter().rev().all(is_longer)
        })?;
        *reads += relaxed;
        own.iter().for_each(|entry| from_root[entry.hub as usize] = UNKNOWN);
        Some(dijkstra.tree())
    }

    pub(super) fn add_hub(&mut self, hub: u32) -> Option<()> {
        self.uncovered(hub)?;
        self.is_hub[hub as usize] = true;
        let (tree, first) = (self.dijkstra.tree(), self.forest.len() as u32);
        lay_out(tree, &mut self.slots);
        self.forest.push(tree, &self.slots);
        for (node, slot) in tree.iter().zip(&self.slots).skip(1) {
            let label = &mut self.labels[node.subgoal as usize];
            // Doubling would waste a third of the memory allowed.
            if label.len() == label.capacity() {
                label.reserve_exact(4 + label.len() / 4);
            }
            label.push(Entry { hub, distance: node.distance, node: first + slot.place });
        }
        Some(())
    }

    pub(super) fn finish(mut self) -> (Vec<Vec<Entry>>, Forest) {
        self.forest.shrink_to_fit();
        (self.labels, self.forest)
    }
}
