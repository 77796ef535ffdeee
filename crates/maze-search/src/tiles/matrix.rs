//! Distances between many points, by one backward search from each end over the tiles' tables.
//!
//! A table takes as long to build as sixteen fields take on its tile, and a search then crosses the tile
//! several times as fast. So tables are built as the searches first reach them, and shared by all.

use alloc::boxed::Box;
use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use fearless_simd::{Simd, dispatch};

use super::lanes::{Line, NUDGE, Number, Square, Vector};
use super::ports::{LINKS, Ports};
use super::scale::Scale;
use super::sweep::{Axis, Sweeper};
use super::table::{Nodes, Table};
use super::wide::Wide;
use crate::cells::{Spot, ones};
use crate::memory::{OutOfMemory, refill, reserve};
use crate::space::tiling::{Local, SIDE};
use crate::space::{Flow, MazeGraph};
use crate::vectors;

/// What building the tables takes, and one search over them, where a whole field takes 1.
const BUILDING: f64 = 16.0;
const SEARCHING: f64 = 0.25;
/// The most that one tile's table takes.
const TABLE_BYTES: u64 = 37 << 10;
/// The label of a route that is free is below this, and is not quite 0.
const FREE: f64 = 1e-270;

/// A start, with its distance to each cell on the sides of its tile.
struct Start {
    tile: u32,
    local: Local,
    exits: [Line<f64>; LINKS],
}

pub(crate) struct TileMatrix {
    starts: Vec<Start>,
    tables: Vec<Table<f64>>,
    /// For each port, the distance from its cells to the end.
    labels: Vec<Line<f64>>,
    /// For each tile, its key in the queue, and the lanes of each side that have fallen since its visit.
    waiting: Vec<(f64, [u16; LINKS])>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    sweeper: Box<Sweeper<f64>>,
}

impl TileMatrix {
    /// Whether it serves this maze, within `budget` bytes, and sooner than a field for each point.
    pub(crate) fn pays(graph: &MazeGraph<'_>, [starts, ends]: [usize; 2], budget: u64) -> bool {
        graph.space.links.groups.is_empty()
            && graph.space.tiling.len() as u64 * TABLE_BYTES <= budget
            && BUILDING + SEARCHING * (ends as f64) < starts.min(ends) as f64
    }

    /// The agent must fit at each of `starts`.
    pub(crate) fn new(graph: &MazeGraph<'_>, starts: &[Spot]) -> Result<Self, OutOfMemory> {
        let (list, tables, labels, waiting, queue, sweeper) = Default::default();
        let mut matrix = Self { starts: list, tables, labels, waiting, queue, sweeper };
        refill(&mut matrix.tables, graph.space.tiling.len(), Table::default())?;
        reserve(&mut matrix.starts, starts.len())?;
        for &start in starts {
            let (tile, local) = graph.space.tiling.owner(start);
            let (_, exits) = matrix.sweep_from(graph, (tile, local), Flow::Forward);
            matrix.starts.push(Start { tile, local, exits });
        }
        Ok(matrix)
    }

    /// The distance from each start to `end`, where the agent must fit.
    pub(crate) fn column(
        &mut self,
        graph: &MazeGraph<'_>,
        end: Spot,
        column: &mut [f64],
    ) -> Result<(), OutOfMemory> {
        refill(&mut self.labels, Ports::count(graph.space), Line::INFINITE)?;
        refill(&mut self.waiting, self.tables.len(), (f64::INFINITY, [0; LINKS]))?;
        self.queue.clear();
        let (tile, local) = graph.space.tiling.owner(end);
        let (inside, entries) = self.sweep_from(graph, (tile, local), Flow::Backward);
        dispatch!(vectors::level(), simd => {
            let offers = [0, 1, 2, 3].map(|face| Wide::load(simd, &entries[face].0));
            self.lower(simd, &Ports::of(graph.space, tile), offers);
            // No label falls below the least key, so a start that is no farther is settled.
            let mut key = 0.0;
            for (start, distance) in column.iter_mut().enumerate() {
                let Start { tile: own, local, .. } = self.starts[start];
                *distance = if own == tile { inside[local] } else { f64::INFINITY };
                loop {
                    *distance = distance.lesser(self.by_exits(simd, graph, start));
                    if *distance <= key {
                        break;
                    }
                    key = self.advance(simd, graph)?;
                }
                *distance = if *distance < FREE { 0.0 } else { *distance };
            }
            Ok(())
        })
    }

    /// The labels of a tile from one of its cells, and those of its sides.
    fn sweep_from(
        &mut self,
        graph: &MazeGraph<'_>,
        (tile, local): (u32, Local),
        flow: Flow,
    ) -> (Square<f64>, [Line<f64>; LINKS]) {
        let (mut labels, ports) = (Square::INFINITE, Ports::of(graph.space, tile));
        labels[local] = f64::ORIGIN;
        self.sweeper.load(graph, tile, flow, Scale::EXACT);
        self.sweeper.solve(&mut labels, Axis::Vertical, NUDGE);
        let side = |face| ports.get(face).map_or(Line::INFINITE, |port| ports.read(port, &labels));
        (labels, [0, 1, 2, 3].map(side))
    }

    /// The least distance so far from a start to the end, by way of a side of its tile.
    #[inline(always)]
    fn by_exits<S: Simd>(&self, simd: S, graph: &MazeGraph<'_>, start: usize) -> f64 {
        let (start, mut least) = (&self.starts[start], Wide::splat(simd, f64::INFINITY));
        for (border, exits) in graph.space.tiling.borders(start.tile).iter().zip(&start.exits) {
            if let Some(border) = border {
                let onward = Wide::load(simd, &self.labels[border.side as usize].0);
                least = least.lesser(onward.plus(Wide::load(simd, &exits.0)));
            }
        }
        least.least()
    }

    /// Crosses a few of the nearest tiles, and gives the least key that is left.
    #[inline(always)]
    fn advance<S: Simd>(&mut self, simd: S, graph: &MazeGraph<'_>) -> Result<f64, OutOfMemory> {
        for _ in 0..SIDE {
            let Some(Reverse((key, tile))) = self.queue.pop() else { break };
            if key == self.waiting[tile as usize].0.to_bits() {
                self.cross(simd, graph, tile)?;
            }
        }
        Ok(self.queue.peek().map_or(f64::INFINITY, |&Reverse((key, _))| f64::from_bits(key)))
    }

    #[inline(always)]
    fn cross<S: Simd>(
        &mut self,
        simd: S,
        graph: &MazeGraph<'_>,
        tile: u32,
    ) -> Result<(), OutOfMemory> {
        let (ports, table) = (Ports::of(graph.space, tile), &mut self.tables[tile as usize]);
        if !table.is_fresh {
            let nodes = Nodes::of(graph, &ports).unwrap_or_default();
            table.build((graph, Scale::EXACT), (tile, nodes), &mut self.sweeper)?;
        }
        let waiting = &mut self.waiting[tile as usize];
        let (_, fallen) = core::mem::replace(waiting, (f64::INFINITY, [0; LINKS]));
        let mut offers = [Wide::splat(simd, f64::INFINITY); LINKS];
        for (face, fallen) in fallen.into_iter().enumerate() {
            let lanes = fallen & table.nodes.open[face];
            let Some(port) = ports.get(face).filter(|_| lanes != 0) else { continue };
            let labels = &self.labels[port.number as usize].0;
            for lane in ones(lanes & table.undominated(simd, face, Wide::load(simd, labels))) {
                let label = Wide::splat(simd, labels[lane % SIDE]);
                for (offer, line) in offers.iter_mut().zip(table.row(face, lane)) {
                    *offer = offer.lesser(label.plus(Wide::load(simd, &line.0)));
                }
            }
        }
        self.lower(simd, &ports, offers);
        Ok(())
    }

    /// Takes the `offers` that are lower than the labels of a tile's sides, and queues the tiles beyond.
    #[inline(always)]
    fn lower<S: Simd>(&mut self, simd: S, ports: &Ports<'_>, offers: [Wide<S>; LINKS]) {
        for (face, offer) in offers.into_iter().enumerate() {
            let Some((port, beyond)) = ports.get(face).and_then(|at| Some((at, at.beyond?))) else {
                continue;
            };
            let labels = &mut self.labels[port.number as usize].0;
            let (before, offer) = (Wide::load(simd, labels), offer.nudged(NUDGE));
            let fallen = offer.improves(before);
            if fallen == 0 {
                continue;
            }
            before.lesser(offer).store(labels);
            let (least, (key, waiting)) =
                (offer.only(fallen).least(), &mut self.waiting[beyond as usize]);
            waiting[face ^ 2] |= fallen;
            if least < *key {
                *key = least;
                self.queue.push(Reverse((least.to_bits(), beyond)));
            }
        }
    }
}
