//! The subgoal graph, and Dijkstra's algorithm on it.

use alloc::vec::Vec;

use super::bearing::{Bearing, ByBearing};
use super::budget::Budget;
use super::grid::{Edge, LONGEST, SubgoalGrid};
use super::tree::TreeNode;
use crate::SearchError;
use crate::cells::Spot;
use crate::kernel::{BestFirst, Frontier, Heuristic, Node, SEED, Space, Sparse, Store, Zero};
use crate::uniform::Metric;

/// Finding an edge may take this many steps of a sweep, on average.
const STEPS_PER_EDGE: u64 = 64;

/// Every edge has a twin that goes the other way.
pub(super) type SubgoalGraph = ByBearing<Edge>;

/// `None` if it would pass the budget.
pub(super) fn subgoal_graph(grid: &SubgoalGrid, budget: Budget) -> Option<SubgoalGraph> {
    let mut graph = SubgoalGraph::with_capacity(grid.metric, grid.count(), 0);
    let (mut edges, mut steps) = (Vec::new(), 0);
    for &spot in &grid.spots {
        steps += grid.edges(spot, &mut edges)?;
        if ((graph.items.len() + edges.len()) as u64).max(steps / STEPS_PER_EDGE) > budget.edges {
            return None;
        }
        let bearing = |edge: &Edge| Bearing::of(spot, grid.spots[edge.to as usize]);
        graph.push(grid.walls(spot), &mut edges, bearing)?;
    }
    graph.items.shrink_to_fit();
    Some(graph)
}

/// The graph as a search space. A link is the parent's place in the tree.
struct TautSpace<'a> {
    graph: &'a SubgoalGraph,
    spots: &'a [Spot],
    tree: Vec<TreeNode>,
    relaxed: u64,
}

impl Space for TautSpace<'_> {
    type Position = ();

    fn position(&self, _subgoal: u32) {}

    #[inline]
    fn expand<S: Store, H: Heuristic<()>>(
        &mut self,
        node: Node<()>,
        frontier: &mut Frontier<'_, S, H>,
    ) -> Result<(), SearchError> {
        let last = self.tree.len() - 1;
        let parent = self.tree[self.tree[last].parent as usize].subgoal;
        let arrival = Bearing::of(self.spots[parent as usize], self.spots[node.state as usize]);
        for edges in self.graph.taut(node.state, arrival) {
            self.relaxed += edges.len() as u64;
            for edge in &self.graph.items[edges] {
                frontier.relax(edge.to, (), node.cost + f64::from(edge.length), last as u32);
            }
        }
        Ok(())
    }
}

pub(super) struct Dijkstra<'a> {
    space: TautSpace<'a>,
    search: BestFirst<Sparse>,
}

impl<'a> Dijkstra<'a> {
    pub(super) fn new(grid: &'a SubgoalGrid, graph: &'a SubgoalGraph) -> Self {
        let space = TautSpace { graph, spots: &grid.spots, tree: Vec::new(), relaxed: 0 };
        Self { space, search: BestFirst::default() }
    }

    /// Makes the shortest-path tree from `root`, pruned at each node that `is_kept` refuses, and gives
    /// how many edges it relaxed. `None` if it would reach past [`LONGEST`].
    pub(super) fn run(
        &mut self,
        root: u32,
        mut is_kept: impl FnMut(TreeNode) -> bool,
    ) -> Option<u64> {
        let Self { space, search } = self;
        space.tree.clear();
        search.store.fit(space.spots.len()).ok()?;
        // No edge is shorter than a bucket is wide, so no subgoal is expanded twice.
        search.reset(Metric::STRAIGHT as f64 / 2.0, f64::INFINITY);
        search.seed(root, (), 0.0, &mut Zero);
        let run = search.run(space, &mut Zero, &mut { u64::MAX }, |_, space, node| {
            let parent = if node.link == SEED { 0 } else { node.link };
            let node = TreeNode { subgoal: node.state, distance: node.cost as u32, parent };
            if node.distance > LONGEST {
                return Err(SearchError::OutOfMemory);
            }
            Ok(is_kept(node).then(|| space.tree.push(node)).is_some())
        });
        run.ok().map(|_| core::mem::take(&mut space.relaxed))
    }

    pub(super) fn tree(&self) -> &[TreeNode] {
        &self.space.tree
    }
}
