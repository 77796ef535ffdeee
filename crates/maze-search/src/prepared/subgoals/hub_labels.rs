//! Hub labels over the subgoal graph, which give a route across the core with no search.
//!
//! Invariant: for any two connected subgoals, some hub on a shortest route between them is in the
//! labels of both. Each subgoal counts as being in its own.
//!
//! Edith Cohen, Eran Halperin, Haim Kaplan and Uri Zwick, "Reachability and Distance Queries via
//! 2-Hop Labels", SIAM Journal on Computing 32(5), 2003, pages 1338–1355.

use alloc::vec::Vec;
use core::f64::consts::SQRT_2;
use core::hint::black_box;
use core::ops::Range;

use super::bearing::{Bearing, ByBearing};
use super::budget::Budget;
use super::connections::{Connections, EndEdges};
use super::forest::Forest;
use super::graph::subgoal_graph;
use super::grid::{LONGEST, SubgoalGrid};
use super::hub_order::HubOrder;
use super::labelling::{Entry, Labelling};
use crate::Route;
use crate::cells::Spot;
use crate::memory::{make_room, touch};
use crate::uniform::Tracer;

/// Labels average more entries than this in any graph that is large enough to matter.
const SHORTEST_LABELS: u64 = 20;
/// Enough bits for the nodes that any budget allows.
const NODE_BITS: u32 = 24;
/// The node of a subgoal that is itself the hub.
const NO_NODE: u32 = (1 << NODE_BITS) - 1;
/// More than any route through a hub.
const EPOCH: u64 = 4 * (LONGEST as u64 + 1);

/// Entries of a label, and how far an end is from the subgoal whose label it is.
type Span = (Range<usize>, u32);

/// A searcher's memory for hub labels.
#[derive(Clone, Debug, Default)]
pub(super) struct Meeting {
    edges: [EndEdges; 2],
    spans: [Vec<Span>; 2],
    /// From each end up to the hub.
    turns: [Vec<Spot>; 2],
    /// For each hub, `epoch` less its distance from the start, above the node that gave it. The epoch
    /// rises with each query, so what earlier ones left looks too far away, and needs no clearing.
    nearness: Vec<u64>,
    epoch: u64,
}

impl Meeting {
    pub(super) fn warm_up(&mut self, subgoals: usize) {
        self.edges.as_flattened_mut().iter_mut().for_each(|edges| touch(edges, 256));
        self.spans.iter_mut().for_each(|spans| touch(spans, 256));
        self.turns.iter_mut().for_each(|turns| touch(turns, 1024));
        touch(&mut self.nearness, subgoals);
    }
}

#[derive(Clone, Debug)]
pub(super) struct HubLabels {
    labels: ByBearing<Entry>,
    forest: Forest,
    /// The subgoals that each cell connects to. If they did not fit, each query scans for its own.
    connections: Option<Connections>,
}

impl HubLabels {
    /// `None` if the labels, or the work of making them, would pass the budget.
    pub(super) fn new(grid: &SubgoalGrid, budget: Budget) -> Option<Self> {
        if grid.count() as u64 * SHORTEST_LABELS > budget.entries {
            return None;
        }
        let graph = &subgoal_graph(grid, budget)?;
        let (mut labelling, mut order) =
            (Labelling::new(grid, graph, budget), HubOrder::new(grid.count()));
        for _ in 0..grid.count() {
            let hub = order.next(&mut labelling)?;
            labelling.add_hub(hub)?;
        }
        drop(order);
        let (found, mut forest) = labelling.finish();
        let mut labels = ByBearing::with_capacity(grid.metric, grid.count(), forest.len());
        for (mut label, &spot) in found.into_iter().zip(&grid.spots) {
            let next = |entry: &Entry| grid.spots[forest.next_subgoal(entry.node) as usize];
            labels.push(grid.walls(spot), &mut label, |entry| Bearing::of(spot, next(entry)))?;
        }
        forest.add_shortcuts(grid);
        Some(Self { labels, forest, connections: Connections::new(grid, graph, budget) })
    }

    /// Extends `route`, which ends at the first of `ends`, to the second by way of a hub.
    #[inline]
    pub(super) fn route(
        &self,
        grid: &SubgoalGrid,
        ends: [Spot; 2],
        meeting: &mut Meeting,
        tracer: &mut Tracer,
        route: &mut Route,
    ) -> Option<()> {
        self.connect(grid, ends, meeting)?;
        make_room(&mut meeting.nearness, grid.count()).ok()?;
        let (hub, nodes) = self.meet(meeting)?;
        let (turns, metric) = (&mut meeting.turns, (grid.metric, SQRT_2));
        for (turns, node) in turns.iter_mut().zip(nodes) {
            let subgoals = self.forest.climb(node).chain([hub]);
            turns.clear();
            turns.extend(subgoals.map(|subgoal| grid.spots[subgoal as usize]));
        }
        tracer.trace(route, metric, ends[0], turns[0].iter().copied());
        // The rest is listed from the far end.
        let half = route.cells.len() - 1;
        route.cells[half] = route.numbering.cell(ends[1]);
        tracer.trace(route, metric, ends[1], turns[1].iter().copied());
        route.cells[half..].reverse();
        Some(())
    }

    /// Finds the edges from each end, and the parts of labels that are taut after them.
    #[inline]
    fn connect(
        &self,
        grid: &SubgoalGrid,
        ends: [Spot; 2],
        Meeting { edges, spans, .. }: &mut Meeting,
    ) -> Option<()> {
        match &self.connections {
            Some(connections) => connections.connect(grid, ends, edges),
            None => edges.iter_mut().zip(ends).try_for_each(|([edges, others], end)| {
                others.clear();
                grid.connect(end, edges)
            })?,
        }
        // No branch here waits for a label, so all their cache misses overlap.
        for ((spans, [edges, _]), end) in spans.iter_mut().zip(edges).zip(ends) {
            spans.resize(2 * edges.len(), Span::default());
            let mut kept = 0;
            for edge in edges {
                let arrival = Bearing::of(end, grid.spots[edge.to as usize]);
                for entries in self.labels.taut(edge.to, arrival) {
                    black_box(self.labels.items.get(entries.start).map(|entry| entry.hub));
                    spans[kept] = (entries.clone(), edge.length);
                    kept += usize::from(!entries.is_empty());
                }
            }
            spans.truncate(kept);
        }
        Some(())
    }

    /// The hub that both ends reach at the least distance in all, and the node by which each does.
    #[inline]
    fn meet(&self, meeting: &mut Meeting) -> Option<(u32, [u32; 2])> {
        let Meeting { edges, spans, nearness, epoch, .. } = meeting;
        *epoch += EPOCH;
        if *epoch > u64::MAX >> NODE_BITS {
            nearness.fill(0);
            *epoch = EPOCH;
        }
        let (nearness, epoch) = (&mut nearness[..], *epoch);
        self.for_each_hub(&edges[0], &spans[0], |Entry { hub, distance, node }| {
            let known = &mut nearness[hub as usize];
            *known = (*known).max((epoch - u64::from(distance)) << NODE_BITS | u64::from(node));
        });
        let (mut nearest, mut best) = ((epoch - EPOCH) as i64, None);
        self.for_each_hub(&edges[1], &spans[1], |Entry { hub, distance, node }| {
            let near = (nearness[hub as usize] >> NODE_BITS) as i64 - i64::from(distance);
            if near > nearest {
                (nearest, best) = (near, Some((hub, node)));
            }
        });
        best.map(|(hub, node)| (hub, [nearness[hub as usize] as u32 & NO_NODE, node]))
    }

    /// Shows `see` the hubs that an end reaches, with the whole distance to each.
    #[inline(always)]
    fn for_each_hub(&self, edges: &EndEdges, spans: &[Span], mut see: impl FnMut(Entry)) {
        for edges in edges {
            for edge in edges {
                see(Entry { hub: edge.to, distance: edge.length, node: NO_NODE });
            }
        }
        for (entries, length) in spans {
            for &entry in &self.labels.items[entries.clone()] {
                see(Entry { distance: length + entry.distance, ..entry });
            }
        }
    }

    pub(super) fn memory(&self) -> usize {
        let connections = self.connections.as_ref().map_or(0, Connections::memory);
        self.labels.memory() + self.forest.memory() + connections
    }
}
