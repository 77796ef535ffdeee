//! For each block, the subgoals that its cells connect to, so that a query need not sweep.
//!
//! Invariant: being direct-h-reachable is symmetric, so one sweep from each subgoal finds all the
//! cells that would find it.

use alloc::vec;
use alloc::vec::Vec;

use super::bearing::Bearing;
use super::blocks::Blocks;
use super::budget::Budget;
use super::graph::SubgoalGraph;
use super::grid::{Edge, LONGEST, Seen, SubgoalGrid};
use crate::cells::{Rect, Spot};

/// The edges that connect one end of a route to the graph. The first list is of subgoals from which
/// some edge is taut. The second is of the others, which can only be a route's one subgoal: a cell
/// that faces a slanting wall has one for each step of it.
pub(super) type EndEdges = [Vec<Edge>; 2];

/// A subgoal, and the cells of one block that connect to it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(Rust, packed(4))]
struct Connection {
    cells: u64,
    subgoal: u32,
}

#[derive(Clone, Copy, Debug)]
struct Block {
    /// Where each of its two lists begins, and where the second ends.
    firsts: [u32; 3],
    /// The box that holds all their grid.
    bounds: Rect,
}

#[derive(Clone, Debug)]
pub(super) struct Connections {
    blocks: Vec<Block>,
    connections: Vec<Connection>,
}

impl Connections {
    /// `None` if the lists would pass the budget.
    pub(super) fn new(grid: &SubgoalGrid, graph: &SubgoalGraph, budget: Budget) -> Option<Self> {
        // An empty block takes about as much room as four connections.
        let mut room = budget.connections.checked_sub(4 * grid.blocks.count() as u64)?;
        let [low, high] = [i32::MAX, i32::MIN].map(|at| Spot { x: at, y: at });
        let empty = Block { firsts: [0; 3], bounds: Rect { low, high } };
        let mut blocks = vec![empty; grid.blocks.count()];
        survey(grid, graph, |block, list, connection| {
            let Block { firsts, bounds } = &mut blocks[block];
            firsts[list] += 1;
            *bounds = bounds.union(Rect::at(grid.spots[connection.subgoal as usize]));
            room.checked_sub(1).map(|left| room = left)
        })?;
        // Each list is filled from its end, which leaves `firsts` at its beginning.
        let mut total = 0;
        for first in blocks.iter_mut().flat_map(|block| &mut block.firsts) {
            total += *first;
            *first = total;
        }
        let mut connections = vec![Connection::default(); total as usize];
        survey(grid, graph, |block, list, connection| {
            let first = &mut blocks[block].firsts[list];
            *first -= 1;
            connections[*first as usize] = connection;
            Some(())
        })?;
        Some(Self { blocks, connections })
    }

    /// Lists the subgoals that a route between `ends` may pass first and last.
    #[inline]
    pub(super) fn connect(&self, grid: &SubgoalGrid, ends: [Spot; 2], edges: &mut [EndEdges; 2]) {
        let blocks = ends.map(|end| &self.blocks[grid.blocks.of(end)]);
        let shared = blocks[0].bounds.clipped(blocks[1].bounds);
        let may_share = shared.contains(shared.low);
        for ((block, end), edges) in blocks.into_iter().zip(ends).zip(edges) {
            let [first, middle, last] = block.firsts.map(|at| at as usize);
            let lists = [first..middle, middle..if may_share { last } else { middle }];
            for (list, edges) in lists.into_iter().zip(edges) {
                // Writing every subgoal and keeping some is quicker than a branch that cannot be guessed.
                edges.resize(list.len(), Edge::default());
                let mut kept = 0;
                for connection in &self.connections[list] {
                    edges[kept].to = connection.subgoal;
                    kept += usize::from(connection.cells & Blocks::bit(end) != 0);
                }
                edges.truncate(kept);
                for edge in edges {
                    edge.length = grid.metric.distance(end, grid.spots[edge.to as usize]) as u32;
                }
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.blocks[..]) + size_of_val(&self.connections[..])
    }
}

/// Gives `keep` every connection, with its block and its list. `None` if `keep` refuses one, or if an edge is
/// too long to store.
fn survey(
    grid: &SubgoalGrid,
    graph: &SubgoalGraph,
    mut keep: impl FnMut(usize, usize, Connection) -> Option<()>,
) -> Option<()> {
    let (mut words, mut touched) = (vec![[0_u64; 2]; grid.blocks.count()], Vec::new());
    for (subgoal, &spot) in (0..).zip(&grid.spots) {
        let mut farthest = 0;
        let mut mark = |first: Spot, last: Spot| {
            let onward = graph.taut(subgoal, Bearing::of(first, spot));
            let list = usize::from(onward.iter().all(|edges| edges.is_empty()));
            farthest = farthest.max(grid.metric.distance(spot, last));
            for (block, cells) in grid.blocks.cut(first, last) {
                if words[block][list] == 0 {
                    touched.push((block, list));
                }
                words[block][list] |= cells;
            }
        };
        mark(spot, spot);
        grid.sweep(spot, |seen| match seen {
            Seen::Cells { first, last } => mark(first, last),
            Seen::Subgoal(_) => {}
        });
        for (block, list) in touched.drain(..) {
            keep(
                block,
                list,
                Connection { cells: core::mem::take(&mut words[block][list]), subgoal },
            )?;
        }
        if farthest > LONGEST.into() {
            return None;
        }
    }
    Some(())
}
