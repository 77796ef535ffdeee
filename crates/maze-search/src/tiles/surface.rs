//! A field over a whole maze, by the sweeps of a search with no goal. GIS tools call it a cost surface.
//!
//! Invariant: a cell's step leads to a neighbour whose distance, plus the move, is no more than its own.
//! That distance is strictly lower, except among free cells, where steps are given last and form a tree.

use alloc::boxed::Box;
use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec::Vec;
use core::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x16, u8x16};
use grid_geometry::Direction8;
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::lanes::{Number, Square, Vector, Wide};
use super::scale::Scale;
use super::sweep::{Axis, Steps, Sweeper};
use crate::cells::{DirectionSet, Numbering, Spot, direction_at, direction_of, ones};
use crate::kernel::ROUNDING;
use crate::memory::{OutOfMemory, refill, reserve};
use crate::space::tiling::{BOTTOM, LEFT, Local, RIGHT, SIDE, TOP, Window};
use crate::space::{Edge, FarEnd, Flow, Graph, MazeGraph};
use crate::watch::Watch;
use crate::{SearchError, vectors};

/// The steps that are not a direction. A cell is *unrouted* until free cells are given their steps.
const UNROUTED: u8 = 8;
const BY_LINK: u8 = 9;
const SOURCE: u8 = 10;
/// Only once the distances have been taken away.
const UNREACHED: u8 = 11;
/// The visits between two reports of progress, which take about a millisecond.
const VISITS_PER_REPORT: u32 = 128;

/// Every cell's distance and step, row by row.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surface {
    /// Infinite where a cell is not reached.
    pub(crate) distances: Vec<f64>,
    steps: Vec<u8>,
    /// Where each step through a portal leads.
    links: HashMap<u32, u32, FxBuildHasher>,
    /// A copy of the maze's, since a field outlives its search.
    moves: Vec<u8>,
}

impl Surface {
    /// Leaves no cell reached.
    pub(crate) fn clear(&mut self, graph: &MazeGraph<'_>) -> Result<(), OutOfMemory> {
        let area = graph.map.size().area();
        // All three are asked for before any is written, so that too large a map is refused at once.
        self.distances.clear();
        self.steps.clear();
        self.moves.clear();
        self.links.clear();
        reserve(&mut self.distances, area)?;
        reserve(&mut self.steps, area)?;
        reserve(&mut self.moves, area)?;
        self.distances.resize(area, f64::INFINITY);
        self.steps.resize(area, SOURCE);
        match graph.patch {
            Some(_) => self.moves.extend((0..area as u32).map(|cell| graph.moves_of(cell).0)),
            None => self.moves.extend_from_slice(&graph.space.moves),
        }
        Ok(())
    }

    /// Where the step from a reached cell leads, and whether that is through a portal.
    #[inline]
    pub(crate) fn next(&self, numbering: &Numbering, cell: u32) -> Option<(Spot, bool)> {
        match self.steps[cell as usize] {
            BY_LINK => Some((numbering.spot(*self.links.get(&cell)?), true)),
            UNROUTED.. => None,
            step => {
                let next = numbering.spot(cell).step(direction_at(step), 1).point();
                let is_inside = numbering.size.contains(next);
                Some((Spot::of(if is_inside { next } else { numbering.size.wrap(next) }), false))
            }
        }
    }

    #[inline]
    pub(crate) fn moves(&self, cell: u32) -> DirectionSet {
        DirectionSet(self.moves[cell as usize])
    }

    /// How many cells it has.
    pub(crate) fn area(&self) -> usize {
        self.steps.len()
    }

    #[inline]
    pub(crate) fn is_reached(&self, cell: u32) -> bool {
        match self.distances.get(cell as usize) {
            Some(&distance) => distance < f64::INFINITY,
            None => self.steps[cell as usize] != UNREACHED,
        }
    }

    /// Gives up the distances, each with `offset` added, and keeps the steps.
    pub(crate) fn take_distances(&mut self, offset: f64) -> Vec<f64> {
        for (step, distance) in self.steps.iter_mut().zip(&mut self.distances) {
            *step = if *distance < f64::INFINITY { *step } else { UNREACHED };
            *distance += offset;
        }
        core::mem::take(&mut self.distances)
    }

    /// Makes `edge`, seen from `at`, the step of `at`.
    fn set_step(&mut self, (cell, at): (u32, Spot), edge: Edge) {
        let direction = edge.heading.and_then(|_| direction_of(at, edge.spot));
        self.steps[cell as usize] = direction.map_or(BY_LINK, |direction| direction as u8);
        self.links.extend(direction.is_none().then_some((cell, edge.cell)));
    }
}

/// A searcher's memory for building and repairing surfaces.
#[derive(Clone, Debug, Default)]
pub(crate) struct SurfaceSweeper {
    flow: Flow,
    /// The greatest distance that is kept.
    range: f64,
    /// For each tile, its key in the queue, or infinity.
    keys: Vec<f64>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    cells: VecDeque<u32>,
    has_unrouted: bool,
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

    /// Forgets the distances that edits to the `changed` cells have made too low, and has the tiles
    /// round all those swept again.
    pub(crate) fn mend(
        &mut self,
        surface: &mut Surface,
        graph: &MazeGraph<'_>,
        changed: &[u32],
        keeps_blocked_sources: bool,
    ) {
        let numbering = graph.numbering();
        self.cells.clear();
        for &cell in changed {
            let (at, distance) = (numbering.spot(cell), surface.distances[cell as usize]);
            surface.moves[cell as usize] = graph.moves_of(cell).0;
            self.wake_around(graph, cell, distance.min(self.range));
            let holds = match surface.next(numbering, cell) {
                _ if distance == f64::INFINITY => true,
                None => keeps_blocked_sources || graph.fits(at),
                Some((next, _)) => {
                    let mut edges = graph.edges_at(at, self.flow.reversed(), FarEnd::Any);
                    let onward = surface.distances[numbering.cell(next) as usize];
                    let edge = edges.find(|edge| {
                        edge.spot == next && onward + edge.cost <= distance * ROUNDING
                    });
                    edge.inspect(|&edge| surface.set_step((cell, at), edge)).is_some()
                        && graph.fits(at)
                }
            };
            self.cells.extend((!holds).then_some(cell));
        }
        while let Some(cell) = self.cells.pop_front() {
            let distance = core::mem::replace(&mut surface.distances[cell as usize], f64::INFINITY);
            if distance == f64::INFINITY {
                continue;
            }
            self.wake_around(graph, cell, distance);
            let spot = numbering.spot(cell);
            let around =
                Direction8::ALL.map(|way| Spot::of(numbering.size.wrap(spot.step(way, 1).point())));
            let linked = graph.space.links_at(cell, self.flow).iter().map(|link| link.far);
            self.cells.extend(
                around.map(|spot| numbering.cell(spot)).into_iter().chain(linked).filter(
                    |&child| {
                        surface.distances[child as usize] < f64::INFINITY
                            && surface.next(numbering, child).is_some_and(|(next, _)| next == spot)
                    },
                ),
            );
        }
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
    fn relax(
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

    /// Queues the tiles from which `cell` can get a distance.
    fn wake_around(&mut self, graph: &MazeGraph<'_>, cell: u32, key: f64) {
        let linked = graph.space.links_at(cell, self.flow.reversed()).iter().map(|link| link.far);
        for cell in linked.chain([cell]) {
            self.wake(graph, graph.numbering().spot(cell), key.min(f64::MAX));
        }
    }

    fn wake(&mut self, graph: &MazeGraph<'_>, spot: Spot, key: f64) {
        graph.space.tiling.covering(spot).for_each(|(tile, _)| self.push(tile, key));
    }

    #[inline]
    fn push(&mut self, tile: u32, key: f64) {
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

    fn visit(
        &mut self,
        surface: &mut Surface,
        graph: &MazeGraph<'_>,
        tile: u32,
        sweeper: &mut Sweeper<f64>,
    ) {
        let (window, mut before) = (graph.space.tiling.window(tile), Square::INFINITE);
        window.gather(&surface.distances, f64::INFINITY, &mut before.0);
        let mut labels = before;
        sweeper.load(graph, tile, self.flow, Scale::EXACT);
        sweeper.solve(&mut labels, Axis::Vertical, 1.0);
        let open = self.open_cells(graph, tile, &window);
        let [fallen, improved] =
            dispatch!(vectors::level(), simd => self.compare(simd, &before, &mut labels, open));
        if fallen != [0; SIDE] {
            let steps = sweeper.steps(&labels);
            self.has_unrouted |= (0..SIDE).any(|y| fallen[y] & !steps[y][3] != 0);
            dispatch!(vectors::level(), simd => write(simd, surface, &window, (&labels, &steps), fallen));
            self.wake_beyond(graph, (tile, &window), &labels, improved);
        }
        for group in graph.space.links.groups_of(tile) {
            for &end in &graph.space.links.groups[group].ends {
                self.relax(surface, graph, window.spot(end), |edge| edge.heading.is_none());
            }
        }
    }

    /// The cells of a tile that may have a distance. Backward sweeps label blocked cells too.
    fn open_cells(&self, graph: &MazeGraph<'_>, tile: u32, window: &Window) -> [u16; SIDE] {
        let mut open = [if self.flow == Flow::Forward { u16::MAX } else { 0 }; SIDE];
        if self.flow == Flow::Forward {
            return open;
        } else if window.has_whole_rows() && !graph.patch.is_some_and(|patch| patch.touches(tile)) {
            for (y, row) in open.iter_mut().enumerate().take(window.last[1] + 1) {
                *row = !graph.space.blocked.word(window.spot((y * SIDE) as Local).point()) as u16;
            }
            return open;
        }
        for local in window.locals().filter(|&local| graph.fits(window.spot(local))) {
            open[usize::from(local) / SIDE] |= 1 << (usize::from(local) % SIDE);
        }
        open
    }

    /// Puts back the `labels` that may not fall. It gives the cells that have fallen, and those that
    /// have by more than rounding.
    #[inline(always)]
    fn compare<S: Simd>(
        &self,
        simd: S,
        before: &Square<f64>,
        labels: &mut Square<f64>,
        open: [u16; SIDE],
    ) -> [[u16; SIDE]; 2] {
        let ([mut fallen, mut improved], range) = ([[0; SIDE]; 2], Wide::splat(simd, self.range));
        for y in 0..SIDE {
            let (old, new) = (Wide::load(simd, &before.0[y]), Wide::load(simd, &labels.0[y]));
            let new = new.only(open[y] & !range.below(new)).lesser(old);
            (fallen[y], improved[y]) = (new.below(old), new.improves(old));
            new.store(&mut labels.0[y]);
        }
        [fallen, improved]
    }

    /// Queues the tiles that share the `improved` cells.
    fn wake_beyond(
        &mut self,
        graph: &MazeGraph<'_>,
        (tile, window): (u32, &Window),
        labels: &Square<f64>,
        improved: [u16; SIDE],
    ) {
        let key = |local: Local| match improved[usize::from(local) / SIDE]
            >> (usize::from(local) % SIDE)
            & 1
        {
            1 => labels[local],
            _ => f64::INFINITY,
        };
        let borders = graph.space.tiling.borders(tile);
        for (face, border) in borders.into_iter().enumerate() {
            let Some(border) = border else { continue };
            let keys = (0..SIDE).map(|lane| key(window.on_side(face, lane)));
            self.push(border.beyond, keys.fold(f64::INFINITY, Number::lesser));
            if face == TOP || face == BOTTOM {
                let beyond = graph.space.tiling.borders(border.beyond);
                for (corner, lane) in [(beyond[LEFT], 0), (beyond[RIGHT], window.last[0])] {
                    corner.into_iter().for_each(|corner| {
                        self.push(corner.beyond, key(window.on_side(face, lane)))
                    });
                }
            }
        }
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

/// Copies the `fallen` cells of a tile into the surface.
#[inline(always)]
fn write<S: Simd>(
    simd: S,
    surface: &mut Surface,
    window: &Window,
    (labels, steps): (&Square<f64>, &[Steps; SIDE]),
    fallen: [u16; SIDE],
) {
    for y in (0..SIDE).filter(|&y| fallen[y] != 0) {
        let mut bytes = u8x16::splat(simd, 0);
        for (bit, &word) in steps[y][..3].iter().enumerate() {
            bytes = mask8x16::from_bitmask(simd, word.into()).select(bytes | 1 << bit, bytes);
        }
        let unrouted = u8x16::splat(simd, UNROUTED);
        bytes = mask8x16::from_bitmask(simd, steps[y][3].into()).select(bytes, unrouted);
        if window.has_whole_rows() && !window.meets_itself() {
            let row = window.row_start(y)..window.row_start(y) + SIDE;
            surface.distances[row.clone()].copy_from_slice(&labels.0[y]);
            let (kept, is_new) =
                (&mut surface.steps[row], mask8x16::from_bitmask(simd, fallen[y].into()));
            is_new.select(bytes, u8x16::from_slice(simd, kept)).store_slice(kept);
            continue;
        }
        for x in ones(fallen[y]) {
            let cell = window.cell((y * SIDE + x) as Local) as usize;
            if labels.0[y][x] < surface.distances[cell] {
                (surface.distances[cell], surface.steps[cell]) = (labels.0[y][x], bytes[x]);
            }
        }
    }
}
