//! Lowering a landmark's labels across one tile, which is one step of its wave.

use super::{COUNT, Landmarks, SHRINK_BITS, flow_of};
use crate::cells::ones;
use crate::kernel::ROUNDING;
use crate::space::tiling::Local;
use crate::space::{Flow, MazeGraph};
use crate::tiles::lanes::{Line, NUDGE, Number, Square};
use crate::tiles::ports::{LINKS, Port, Ports};
use crate::tiles::scale::Scale;
use crate::tiles::sweep::{Axis, Sweeper};

impl<N: Number> Landmarks<N> {
    /// Lowers the labels of these `landmarks` by the ways through one cell of a tile. Two sweeps serve
    /// them all, since a way through a cell is a way to it and a way from it.
    pub(super) fn take_in(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        landmarks: u32,
        (tile, cell): (u32, Local),
        sweeper: &mut Sweeper<N>,
    ) {
        let (ports, mut distances) = (Ports::of(graph.space, tile), [Square::INFINITE; 2]);
        for flow in [Flow::Forward, Flow::Backward] {
            distances[flow as usize][cell] = N::ORIGIN;
            sweeper.load(graph, tile, flow, scale);
            sweeper.solve(&mut distances[flow as usize], Axis::Vertical, NUDGE);
        }
        let mut at_cell = [N::INFINITE; COUNT];
        for port in ports.iter() {
            let lines = distances.each_ref().map(|distances| ports.read(port, distances));
            for landmark in ones(landmarks) {
                let ways = &lines[flow_of(landmark).reversed() as usize].0;
                let totals = self.labels[port.number as usize][landmark].0.iter().zip(ways);
                let totals = totals.map(|(&label, &way)| label.after(way));
                at_cell[landmark] = totals.fold(at_cell[landmark], N::lesser);
            }
        }
        for port in ports.iter() {
            let lines = distances.each_ref().map(|distances| ports.read(port, distances));
            for landmark in ones(landmarks) {
                let offers =
                    lines[flow_of(landmark) as usize].0.map(|way| at_cell[landmark].after(way));
                self.offer((graph, scale), landmark, (&ports, port), &Line(offers));
            }
        }
    }

    /// Carries a landmark's labels across `tile`.
    pub(super) fn sweep(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        landmark: usize,
        tile: u32,
        sweeper: &mut Sweeper<N>,
    ) {
        let (ports, mut labels) = (Ports::of(graph.space, tile), Square::INFINITE);
        for port in ports.iter() {
            ports.merge(port, &self.labels[port.number as usize][landmark], &mut labels);
        }
        let scale = stretch(scale, self.stretched >> landmark & 1 == 1);
        sweeper.load(graph, tile, flow_of(landmark), scale);
        sweeper.solve(&mut labels, Axis::Vertical, NUDGE);
        for port in ports.iter() {
            self.offer((graph, scale), landmark, (&ports, port), &ports.read(port, &labels));
        }
    }

    /// Lowers a port's labels to `offers`, and queues the tiles beyond those that fall.
    #[inline(never)]
    fn offer(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        landmark: usize,
        (ports, port): (&Ports<'_>, Port),
        offers: &Line<N>,
    ) {
        if let (Some(least), Some(beyond)) =
            (self.lower(port.number, landmark, offers), port.beyond)
        {
            self.queue(landmark, beyond, least.rank());
        }
        let lanes =
            if port.face == LINKS { ports.lanes(port).map(|lane| 1 << lane).sum() } else { 0 };
        for (lane, cost, far) in ports.links(*graph, (port, lanes), flow_of(landmark)) {
            let mut onward = Line::INFINITE;
            onward.0[far.lane] = offers.0[lane].after(N::weight(cost * scale.units));
            if let Some(label) = self.lower(far.port, landmark, &onward) {
                self.queue(landmark, far.tile, label.rank());
            }
        }
    }

    /// Takes the `offers` that are lower than a port's labels, and gives the least of those.
    fn lower(&mut self, port: u32, landmark: usize, offers: &Line<N>) -> Option<N> {
        let (mut least, labels) = (N::INFINITE, &mut self.labels[port as usize][landmark].0);
        labels
            .iter()
            .zip(&offers.0)
            .fold(false, |any, (label, offer)| any | (offer < label))
            .then_some(())?;
        for (label, &offer) in labels.iter_mut().zip(&offers.0) {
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

/// The units in which a landmark's ways are measured.
pub(super) fn stretch(scale: Scale, is_stretched: bool) -> Scale {
    let kept = if is_stretched { 1.0 - 1.0 / f64::from(1 << SHRINK_BITS) } else { 1.0 };
    Scale { units: scale.units / kept, ..scale }
}
