//! One search's lower bounds on the distance from its start to each cell of a port.
//!
//! They come from the map's geometry and, on a prepared maze, from the triangle inequality with its
//! landmarks.

use alloc::vec::Vec;
use core::cmp::Reverse;

use fearless_simd::Simd;

use super::landmarks::{COUNT, Landmarks, SHRINK_BITS, flow_of};
use super::lanes::{Line, NUDGE, Number, Square, Vector};
use super::ports::{LINKS, Port, Ports};
use super::scale::Scale;
use super::sweep::{Axis, Sweeper};
use crate::cells::{Rect, Spot, ones};
use crate::heuristic::{
    Anchor, Anchors, Distance, LeastCosts, Plane, Portals, Target, greater, lesser,
};
use crate::sort::sort_by_key;
use crate::space::tiling::SIDE;
use crate::space::{Flow, Graph, MazeGraph};
use crate::vectors::prefetch;

/// The most portals whose exits guide a search. Each adds to the cost of every estimate.
const MOST_PORTALS: usize = 8;
/// How many landmarks of each kind a search toward one place keeps. More would save few tiles, and
/// each is a cache line to fetch for every side.
const KEPT: [usize; 2] = [3, 5];
/// With so many landmarks in use, the geometry adds nothing.
const ENOUGH: usize = 6;
/// Covers what a wide landmark's labels may have gained or lost to rounding.
const MARGIN: f64 = 1.0 / (1_u64 << 30) as f64;

#[derive(Clone, Debug, Default)]
pub(super) struct Estimate<N> {
    distance: Distance,
    /// The start, and the exits of portals with the least cost of getting there.
    anchors: Anchors,
    portals: Portals,
    targets: Vec<Target>,
    /// For each flow, the landmarks in use, each with the start's label.
    landmarks: [Vec<(usize, N)>; 2],
    /// Whether any of those is stretched.
    is_stretched: bool,
    /// The distances from the start to the ports of the tiles that hold it.
    exits: Vec<(u32, Line<N>)>,
}

impl<N: Number> Estimate<N> {
    /// Goes by the geometry alone, for a search that begins near `goal`. With no goal it takes no time
    /// over portals, and is 0 on a map that has any.
    pub(super) fn use_geometry(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        start: Spot,
        goal: Option<Spot>,
    ) {
        let from_above = goal.and_then(|_| plane_from_above(graph));
        let (plane, least) = (from_above.unwrap_or(graph.plane()), graph.least.biased(scale.bias));
        let moves = least.moves.map(|cost| N::at_most(cost * scale.units).into());
        self.distance = Distance::new(plane, LeastCosts { moves, ..least });
        self.anchors.leaves.clear();
        self.anchors.leaves.push(Anchor { rect: Rect::at(plane.project(start)), cost: 0.0 });
        let links = graph.links(Flow::Backward).iter().map(|link| link.ends(graph.numbering()));
        let links = links.map(|(ends, cost)| (ends, cost * scale.units));
        let from = goal.map_or((start, 0), |goal| (goal, MOST_PORTALS));
        if from_above.is_none() {
            self.portals.add_to(&mut self.anchors, &self.distance, from, links);
        }
        let discount = self.distance.discount;
        let target = |anchor: &Anchor| Target::new(plane, anchor.rect, anchor.cost - discount);
        self.targets.clear();
        self.targets.extend(self.anchors.leaves.iter().map(target));
        self.landmarks.iter_mut().for_each(Vec::clear);
    }

    /// Takes up the usable landmarks. If the search is all in one place, such as the `focus` lane of a
    /// port, it keeps the few that give the best bounds there.
    #[inline(always)]
    pub(super) fn use_landmarks<S: Simd>(
        &mut self,
        simd: S,
        landmarks: &Landmarks<N>,
        focus: Option<(u32, usize)>,
    ) {
        let mut bounds = [0; COUNT];
        self.landmarks.iter_mut().for_each(Vec::clear);
        for landmark in ones(landmarks.usable()) {
            let flow = flow_of(landmark);
            let (mut most, mut least) =
                (N::Vector::splat(simd, N::default()), N::Vector::splat(simd, N::INFINITE));
            for (port, exits) in &self.exits {
                let labels = N::Vector::load(simd, &landmarks.labels[*port as usize][landmark].0);
                match flow {
                    Flow::Forward => {
                        most = most.greater(labels.minus(N::Vector::load(simd, &exits.0)))
                    }
                    Flow::Backward => {
                        least = least.lesser(labels.plus(N::Vector::load(simd, &exits.0)))
                    }
                }
            }
            let start = match flow {
                Flow::Forward => most.nudged(1.0 + MARGIN).greatest(),
                Flow::Backward => least.nudged(1.0 - MARGIN).least(),
            };
            self.landmarks[flow as usize].push((landmark, start));
            if let Some((port, lane)) = focus {
                let there: f64 = landmarks.labels[port as usize][landmark].0[lane].into();
                let gap =
                    if flow == Flow::Forward { there - start.into() } else { start.into() - there };
                bounds[landmark] = greater(gap, 0.0).to_bits();
            }
        }
        for (in_use, kept) in self.landmarks.iter_mut().zip(KEPT).filter(|_| focus.is_some()) {
            sort_by_key(in_use, |&(landmark, _)| (Reverse(bounds[landmark]), landmark));
            in_use.truncate(kept);
        }
        let mut in_use = self.landmarks.iter().flatten();
        self.is_stretched = in_use.any(|&(landmark, _)| landmarks.stretched >> landmark & 1 == 1);
    }

    /// Must come before [`Estimate::use_landmarks`]. Every route that leaves the start's tiles does so
    /// by one of their ports, so these distances place the start among the landmarks' labels.
    pub(super) fn measure_exits(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        start: Spot,
        sweeper: &mut Sweeper<N>,
    ) {
        self.exits.clear();
        let is_open = graph.fits(start);
        // An open cell that several tiles hold is itself a cell of a port.
        for (tile, local) in graph.space.tiling.covering(start).take(if is_open { 1 } else { 4 }) {
            let (ports, mut labels) = (Ports::of(graph.space, tile), Square::INFINITE);
            labels[local] = N::ORIGIN;
            sweeper.load(graph, tile, Flow::Forward, scale);
            sweeper.solve(&mut labels, Axis::Vertical, NUDGE);
            if !is_open {
                labels[local] = N::INFINITE;
            }
            self.exits.extend(ports.iter().map(|port| (port.number, ports.read(port, &labels))));
        }
    }

    /// Asks memory for what [`Estimate::at_port`] reads.
    #[inline(always)]
    pub(super) fn prefetch(&self, landmarks: &Landmarks<N>, port: u32) {
        let labels = &landmarks.labels[port as usize];
        for in_use in &self.landmarks {
            in_use.iter().for_each(|&(landmark, _)| prefetch(&labels[landmark % COUNT]));
        }
    }

    /// By the geometry alone.
    pub(super) fn at_spot(&self, spot: Spot) -> f64 {
        let at = self.distance.plane.project(spot);
        let bounds = self.targets.iter().map(|target| target.from(&self.distance, at));
        greater(bounds.fold(f64::INFINITY, lesser), 0.0)
    }

    #[inline(always)]
    pub(super) fn at_port<S: Simd>(
        &self,
        simd: S,
        (ports, port): (&Ports<'_>, Port),
        landmarks: Option<&Landmarks<N>>,
    ) -> N::Vector<S> {
        let [from, to] = &self.landmarks;
        let mut most = N::Vector::splat(simd, N::default());
        if let Some(labels) = landmarks.map(|landmarks| &landmarks.labels[port.number as usize]) {
            for &(landmark, start) in from {
                let there = N::Vector::load(simd, &labels[landmark % COUNT].0);
                most = most.greater(there.minus(N::Vector::splat(simd, start)));
            }
            for &(landmark, start) in to {
                let there = N::Vector::load(simd, &labels[landmark % COUNT].0);
                most = most.greater(N::Vector::splat(simd, start).minus(there));
            }
            if self.is_stretched {
                most = most.shrunk(SHRINK_BITS);
            }
        }
        if from.len() + to.len() < ENOUGH {
            most =
                most.greater(N::Vector::convert(simd, &self.by_geometry(ports, port), 1.0, false));
        }
        most
    }

    #[inline(always)]
    fn by_geometry(&self, ports: &Ports<'_>, port: Port) -> [f64; SIDE] {
        let (plane, first) = (self.distance.plane, ports.spot(port, 0));
        let (mut xs, mut ys) = ([first.x; SIDE], [first.y; SIDE]);
        if plane.is_square() && port.face != LINKS {
            let along = if port.face.is_multiple_of(2) { &mut xs } else { &mut ys };
            (0..SIDE).for_each(|lane| along[lane] += lane as i32);
        } else {
            for lane in ports.lanes(port) {
                Spot { x: xs[lane], y: ys[lane] } = plane.project(ports.spot(port, lane));
            }
        }
        let mut least = [f64::INFINITY; SIDE];
        for target in &self.targets {
            for lane in 0..SIDE {
                let bound = target.from(&self.distance, Spot { x: xs[lane], y: ys[lane] });
                least[lane] = lesser(least[lane], greater(bound, 0.0));
            }
        }
        least
    }
}

/// The floors stacked, if the portals are too many to follow and all are stairs that go straight up or
/// down. As seen from above, none of those is a short cut. Stairs have a link each way.
fn plane_from_above(graph: &MazeGraph<'_>) -> Option<Plane> {
    let links = graph.links(Flow::Backward);
    let plane = graph.plane().stacked().filter(|_| links.len() / 2 > MOST_PORTALS)?;
    let mut ends = links.iter().map(|link| link.ends(graph.numbering()).0);
    ends.all(|[entrance, exit]| plane.project(entrance) == plane.project(exit)).then_some(plane)
}
