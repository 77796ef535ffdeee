//! Distances from and to landmarks, at the cells of every port, for the estimate of ALT.
//!
//! Invariant: a landmark that is usable is *feasible*: no way through a tile is shorter than the
//! difference between the labels of its two ends. Only that is needed for its bounds to be admissible.
//! So an edit that raises costs breaks nothing, though it loosens the bounds. After one that lowers
//! them, the landmark is set aside until a wave of sweeps has lowered its labels to match.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::lanes::{Line, NUDGE, Number, Square};
use super::ports::{LINKS, Ports};
use super::scale::Scale;
use super::sweep::{Axis, Sweeper};
use crate::cells::{Spot, ones};
use crate::kernel::ROUNDING;
use crate::memory::{OutOfMemory, refill};
use crate::sort::sort_stably;
use crate::space::tiling::SIDE;
use crate::space::{ConfigSpace, Flow, Graph, MazeGraph};

pub(super) const COUNT: usize = 24;
const ALL: u32 = (1 << COUNT) - 1;
/// Marks a tile that is in [`Landmarks::eased`].
const EASED: u32 = 1 << 31;

/// The flow of the search that measures a landmark. Distances from it are tight where those to it
/// are loose, so the two kinds take turns.
pub(super) const fn flow_of(landmark: usize) -> Flow {
    if landmark % 2 == 1 { Flow::Backward } else { Flow::Forward }
}

/// A landmark that is being measured afresh.
#[derive(Clone, Debug)]
struct Survey<N> {
    landmark: usize,
    /// The tiles that may hold an open cell which it has not reached, the nearest last.
    unseen: Vec<u32>,
    /// The label of its latest source, and the farthest that any source's wave has gone.
    source: N,
    farthest: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Landmarks<N> {
    /// For each port, its labels for every landmark.
    pub(super) labels: Vec<[Line<N>; COUNT]>,
    /// A bit for each landmark that has been measured since it was last given up.
    measured: u32,
    survey: Option<Survey<N>>,
    /// For each landmark, the tiles that its wave has yet to sweep, by the rank of their labels.
    waves: [BinaryHeap<Reverse<(u64, u32)>>; COUNT],
    /// For each tile, a bit for each wave that it is in.
    in_waves: Vec<u32>,
    /// The tiles where a move has become cheaper, which no wave knows of yet.
    eased: Vec<u32>,
    /// Counts the changes to all this, for a paused search.
    pub(super) revision: u64,
}

impl<N: Number> Landmarks<N> {
    /// None is measured.
    pub(super) fn new(space: &ConfigSpace) -> Result<Self, OutOfMemory> {
        let (mut labels, mut in_waves, waves, eased) = Default::default();
        refill(&mut labels, Ports::count(space), [Line::INFINITE; COUNT])?;
        refill(&mut in_waves, space.tiling.len(), 0)?;
        Ok(Self { labels, measured: 0, survey: None, waves, in_waves, eased, revision: 0 })
    }

    pub(super) fn bytes(space: &ConfigSpace) -> u64 {
        Ports::count(space) as u64 * size_of::<[Line<N>; COUNT]>() as u64
            + space.tiling.len() as u64 * size_of::<u32>() as u64
    }

    /// A bit for each landmark whose bounds hold.
    #[inline]
    pub(super) fn usable(&self) -> u32 {
        let at_rest = ones(self.measured).filter(|&landmark| self.waves[landmark].is_empty());
        if self.eased.is_empty() { at_rest.map(|landmark| 1 << landmark).sum() } else { 0 }
    }

    /// The first landmark that is not usable.
    pub(super) fn next_to_mend(&self) -> Option<usize> {
        ones(!self.usable() & ALL).next()
    }

    /// Notes that some move within `tile` may have become cheaper.
    #[inline]
    pub(super) fn note_eased(&mut self, tile: u32) {
        if self.in_waves[tile as usize] & EASED == 0 {
            self.in_waves[tile as usize] |= EASED;
            self.eased.push(tile);
        }
        self.revision += 1;
    }

    /// Has `landmark` measured afresh, since edits have loosened its bounds.
    pub(super) fn give_up(&mut self, landmark: usize) {
        self.measured &= !(1 << landmark);
        self.revision += 1;
    }

    /// Does about one tile's sweeps toward making `landmark` usable.
    pub(super) fn mend(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        landmark: usize,
        sweeper: &mut Sweeper<N>,
    ) {
        self.revision += 1;
        while let Some(tile) = self.eased.pop() {
            self.in_waves[tile as usize] &= !EASED;
            ones(!self.in_waves[tile as usize] & ALL).for_each(|wave| self.queue(wave, tile, 0));
        }
        let is_measured = self.measured >> landmark & 1 == 1;
        if !is_measured && self.survey.is_none() {
            self.begin_survey(graph, landmark);
        }
        let surveyed = self.survey.as_ref().map(|survey| survey.landmark);
        let landmark = surveyed.filter(|_| !is_measured).unwrap_or(landmark);
        match self.pop(landmark) {
            Some(tile) => self.sweep((graph, scale), landmark, tile, sweeper),
            None if surveyed == Some(landmark) => self.add_source(graph),
            None => {}
        }
    }

    fn queue(&mut self, landmark: usize, tile: u32, rank: u64) {
        self.in_waves[tile as usize] |= 1 << landmark;
        self.waves[landmark].push(Reverse((rank, tile)));
    }

    /// A tile may be in a wave's heap more than once, and only the first counts.
    fn pop(&mut self, landmark: usize) -> Option<u32> {
        while let Some(Reverse((_, tile))) = self.waves[landmark].pop() {
            if self.in_waves[tile as usize] >> landmark & 1 == 1 {
                self.in_waves[tile as usize] &= !(1 << landmark);
                return Some(tile);
            }
        }
        None
    }

    fn begin_survey(&mut self, graph: &MazeGraph<'_>, landmark: usize) {
        self.labels.iter_mut().for_each(|labels| labels[landmark] = Line::INFINITE);
        while self.pop(landmark).is_some() {}
        let (tiling, place) = (&graph.space.tiling, place_of(graph, landmark));
        let mut unseen = Vec::from_iter(0..tiling.len() as u32);
        sort_stably(&mut unseen, |&tile| {
            let middle = tiling.window(tile).spot(0).moved(SIDE as i32 / 2, SIDE as i32 / 2);
            Reverse(middle.point().squared_distance(place.point()))
        });
        self.survey = Some(Survey { landmark, unseen, source: N::ORIGIN, farthest: 0.0 });
    }

    /// Makes a source of the nearest open cell that the survey has not reached, so that each part of
    /// the map that is cut off gets a landmark of its own. If there is none, the survey is over.
    fn add_source(&mut self, graph: &MazeGraph<'_>) {
        let Some(mut survey) = self.survey.take() else { return };
        let landmark = survey.landmark;
        while let Some(&tile) = survey.unseen.last() {
            let ports = Ports::of(graph.space, tile);
            let mut cells =
                ports.iter().flat_map(|port| ports.lanes(port).map(move |at| (port, at)));
            if let Some((port, lane)) = cells.find(|&(port, lane)| {
                self.labels[port.number as usize][landmark].0[lane] == N::INFINITE
                    && graph.fits(ports.spot(port, lane))
            }) {
                // A later part starts high, so that an edit which joins it to the first lowers the
                // later one, which is nearly always the smaller.
                survey.source = N::at_most(survey.farthest.min(N::INFINITE.into() / 2.0));
                self.labels[port.number as usize][landmark].0[lane] = survey.source;
                [tile]
                    .into_iter()
                    .chain(port.beyond)
                    .for_each(|tile| self.queue(landmark, tile, 0));
                return self.survey = Some(survey);
            }
            survey.unseen.pop();
        }
        self.measured |= 1 << landmark;
    }

    /// Carries a landmark's labels across `tile`, and queues the tiles beyond those that fall.
    fn sweep(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        landmark: usize,
        tile: u32,
        sweeper: &mut Sweeper<N>,
    ) {
        let (ports, flow, mut labels) =
            (Ports::of(graph.space, tile), flow_of(landmark), Square::INFINITE);
        for port in ports.iter() {
            ports.merge(port, &self.labels[port.number as usize][landmark], &mut labels);
        }
        sweeper.load(graph, tile, flow, scale);
        sweeper.solve(&mut labels, Axis::Vertical, NUDGE);
        for port in ports.iter() {
            let offers = ports.read(port, &labels);
            if let (Some(least), Some(beyond)) =
                (self.lower(port.number, landmark, &offers), port.beyond)
            {
                self.queue(landmark, beyond, least.rank());
            }
            let lanes =
                if port.face == LINKS { ports.lanes(port).map(|lane| 1 << lane).sum() } else { 0 };
            for (lane, cost, far) in ports.links(*graph, (port, lanes), flow) {
                let mut onward = Line::INFINITE;
                onward.0[far.lane] = offers.0[lane].after(N::weight(cost * scale.units));
                if let Some(label) = self.lower(far.port, landmark, &onward) {
                    self.queue(landmark, far.tile, label.rank());
                }
            }
        }
    }

    /// Takes the `offers` that are lower than a port's labels, and gives the least of those.
    fn lower(&mut self, port: u32, landmark: usize, offers: &Line<N>) -> Option<N> {
        let mut least = N::INFINITE;
        for (label, &offer) in self.labels[port as usize][landmark].0.iter_mut().zip(&offers.0) {
            if offer.into() * ROUNDING < (*label).into() {
                (*label, least) = (offer, least.lesser(offer));
            }
        }
        (least < N::INFINITE).then_some(())?;
        if let Some(survey) = self.survey.as_mut().filter(|survey| survey.landmark == landmark) {
            survey.farthest = survey.farthest.max(least.into() - survey.source.into());
        }
        Some(least)
    }
}

/// Where a landmark stands: on the edge of a floor, where it is behind the most routes. A seam is no
/// edge, so on an axis that wraps they are spread out. The first few are far apart, in case the
/// others are set aside.
fn place_of(graph: &MazeGraph<'_>, landmark: usize) -> Spot {
    let (map, count) = (graph.map, COUNT as i64);
    let (floor, turn) = (map.floor_size(), landmark as i64 * 7 % count);
    let (width, height) = (i64::from(floor.width()), i64::from(floor.height()));
    let along = 2 * (width + height) * turn / count;
    let past_corner = along % (width + height);
    let (x, y) = (past_corner.min(width), (past_corner - width).max(0));
    let (x, y) = if along == past_corner { (x, y) } else { (width - x, height - y) };
    let (x, y) = match (map.wrap().x(), map.wrap().y()) {
        (false, false) => (x, y),
        (true, false) => (width * turn / count, height * (turn / 2 % 2)),
        (false, true) => (width * (turn / 2 % 2), height * turn / count),
        (true, true) => (width * turn / count, height * (turn * 5 % count) / count),
    };
    let left = (landmark * map.floor_count() / COUNT) as i64 * width;
    Spot { x: (left + x.min(width - 1)) as i32, y: y as i32 }
}
