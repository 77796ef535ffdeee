//! Measuring a landmark afresh: where it stands, and the sources that its wave begins from.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::{COUNT, Landmarks};
use crate::cells::Spot;
use crate::sort::sort_stably;
use crate::space::tiling::SIDE;
use crate::space::{Graph, MazeGraph};
use crate::tiles::lanes::{Line, Number};
use crate::tiles::ports::Ports;

/// A landmark that is being measured afresh.
#[derive(Clone, Debug)]
pub(super) struct Survey<N> {
    pub(super) landmark: usize,
    /// The tiles that may hold an open cell which it has not reached, the nearest last.
    unseen: Vec<u32>,
    /// The label of its latest source, and the farthest that any source's wave has gone.
    pub(super) source: N,
    pub(super) farthest: f64,
}

impl<N: Number> Landmarks<N> {
    pub(super) fn begin_survey(&mut self, graph: &MazeGraph<'_>, landmark: usize) {
        self.labels.iter_mut().for_each(|labels| labels[landmark] = Line::INFINITE);
        while self.pop(landmark).is_some() {}
        self.stretched &= !(1 << landmark);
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
    pub(super) fn add_source(&mut self, graph: &MazeGraph<'_>) {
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
    // Like their turns along the edge, their floors are dealt out in strides.
    let left = ((landmark * 11 % COUNT) * map.floor_count() / COUNT) as i64 * width;
    Spot { x: (left + x.min(width - 1)) as i32, y: y as i32 }
}
