//! Spreads distances over a surface from its sources, the nearest tile first.

use alloc::boxed::Box;
use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{SOURCE, Surface, UNROUTED};
use crate::SearchError;
use crate::cells::Spot;
use crate::kernel::ROUNDING;
use crate::memory::{OutOfMemory, refill};
use crate::space::{Edge, FarEnd, Flow, Graph, MazeGraph};
use crate::tiles::sweep::Sweeper;
use crate::watch::Watch;

/// The visits between two reports of progress, which take about a millisecond.
const VISITS_PER_REPORT: u32 = 128;

/// A searcher's memory for building and repairing surfaces.
#[derive(Clone, Debug, Default)]
pub(crate) struct SurfaceSweeper {
    pub(super) flow: Flow,
    /// The greatest distance that is kept.
    pub(super) range: f64,
    /// For each tile, its key in the queue, or infinity.
    keys: Vec<f64>,
    pub(super) queue: BinaryHeap<Reverse<(u64, u32)>>,
    pub(super) cells: VecDeque<u32>,
    pub(super) has_unrouted: bool,
    /// The tiles that have had a visit, kept only while progress is told.
    is_seen: Vec<bool>,
    sweeper: Option<Box<Sweeper<f64>>>,
}

impl SurfaceSweeper {
    /// Comes first, whether the surface is then cleared or mended.
    pub(crate) fn begin(
        &mut self,
        graph: &MazeGraph<'_>,
        flow: Flow,
        range: f64,
    ) -> Result<(), OutOfMemory> {
        if self.keys.len() != graph.space.tiling.len() || !self.queue.is_empty() {
            refill(&mut self.keys, graph.space.tiling.len(), f64::INFINITY)?;
        }
        self.queue.clear();
        (self.flow, self.range, self.has_unrouted) = (flow, range, false);
        Ok(())
    }

    /// Gives a source its `distance`, unless it has a lower one.
    pub(crate) fn seed(
        &mut self,
        surface: &mut Surface,
        graph: &MazeGraph<'_>,
        source: Spot,
        distance: f64,
    ) {
        let cell = graph.numbering().cell(source);
        if distance < surface.distances[cell as usize] && distance <= self.range {
            (surface.distances[cell as usize], surface.steps[cell as usize]) = (distance, SOURCE);
            self.wake(graph, source, distance);
        }
        // The sweeps know of no move into a blocked cell.
        if self.flow == Flow::Backward && !graph.fits(source) {
            self.relax(surface, graph, source, |_| true);
        }
    }

    /// Carries the distance of `from` over those of its edges that are `wanted`.
    pub(super) fn relax(
        &mut self,
        surface: &mut Surface,
        graph: &MazeGraph<'_>,
        from: Spot,
        wanted: impl Fn(&Edge) -> bool,
    ) {
        let cell = graph.numbering().cell(from);
        let (before, is_source) =
            (surface.distances[cell as usize], surface.steps[cell as usize] == SOURCE);
        for edge in graph.edges_at(from, self.flow, FarEnd::Open).filter(wanted) {
            let distance = before + edge.cost;
            if distance * ROUNDING < surface.distances[edge.cell as usize] && distance <= self.range
            {
                surface.distances[edge.cell as usize] = distance;
                surface.set_step((edge.cell, edge.spot), Edge { cell, spot: from, ..edge });
                if distance == before && !is_source {
                    (surface.steps[edge.cell as usize], self.has_unrouted) = (UNROUTED, true);
                }
                self.wake(graph, edge.spot, distance);
            }
        }
    }

    pub(super) fn wake(&mut self, graph: &MazeGraph<'_>, spot: Spot, key: f64) {
        graph.space.tiling.covering(spot).for_each(|(tile, _)| self.push(tile, key));
    }

    #[inline]
    pub(super) fn push(&mut self, tile: u32, key: f64) {
        if key < self.keys[tile as usize] {
            self.keys[tile as usize] = key;
            self.queue.push(Reverse((key.to_bits(), tile)));
        }
    }

    /// Sweeps the queued tiles, nearest first, until no distance falls or the targets of `watch` are settled.
    pub(crate) fn spread(
        &mut self,
        surface: &mut Surface,
        graph: &MazeGraph<'_>,
        watch: &mut Watch<'_>,
    ) -> Result<(), SearchError> {
        refill(&mut self.is_seen, if watch.is_heard() { self.keys.len() } else { 0 }, false)?;
        let mut sweeper = self.sweeper.take().unwrap_or_default();
        let (mut unsettled, mut visits, mut seen) = (watch.targets, 0_u32, 0_u32);
        while let Some(&Reverse((key, tile))) = self.queue.peek() {
            while let [target, rest @ ..] = unsettled
                && surface.distances[*target as usize] <= f64::from_bits(key)
            {
                unsettled = rest;
            }
            if unsettled.is_empty() && !watch.targets.is_empty() {
                break;
            } else if let Some(is_seen) = self.is_seen.get_mut(tile as usize) {
                (seen, visits) = (seen + u32::from(!core::mem::replace(is_seen, true)), visits + 1);
                if visits % VISITS_PER_REPORT == 0 {
                    watch.report(f64::from(seen) / self.keys.len() as f64)?;
                }
            }
            self.queue.pop();
            if key == self.keys[tile as usize].to_bits() {
                self.keys[tile as usize] = f64::INFINITY;
                self.visit(surface, graph, tile, &mut sweeper);
            }
        }
        self.sweeper = Some(sweeper);
        if self.has_unrouted && watch.targets.is_empty() {
            self.route_free_cells(surface, graph);
        }
        Ok(())
    }

    /// Gives a step to each cell that is no farther than the neighbour that it was reached from: by
    /// breadth-first search, so that a way across free cells takes few moves.
    fn route_free_cells(&mut self, surface: &mut Surface, graph: &MazeGraph<'_>) {
        let numbering = graph.numbering();
        let is_unrouted = |surface: &Surface, cell: u32| {
            surface.steps[cell as usize] == UNROUTED
                && surface.distances[cell as usize] < f64::INFINITY
        };
        self.cells.clear();
        for cell in (0..surface.steps.len() as u32).filter(|&cell| is_unrouted(surface, cell)) {
            let edges = graph.edges_at(numbering.spot(cell), self.flow.reversed(), FarEnd::Any);
            self.cells
                .extend(edges.map(|edge| edge.cell).filter(|&next| !is_unrouted(surface, next)));
        }
        while let Some(cell) = self.cells.pop_front() {
            let (spot, distance) = (numbering.spot(cell), surface.distances[cell as usize]);
            for edge in graph.edges_at(spot, self.flow, FarEnd::Open) {
                let own = surface.distances[edge.cell as usize];
                if is_unrouted(surface, edge.cell)
                    && distance <= own
                    && distance + edge.cost <= own * ROUNDING
                {
                    surface.set_step((edge.cell, edge.spot), Edge { cell, spot, ..edge });
                    self.cells.push_back(edge.cell);
                }
            }
        }
    }
}
