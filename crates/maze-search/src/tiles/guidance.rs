//! Changes the estimate of a search in progress: once it has left its goal, and after edits.

use fearless_simd::dispatch;

use super::frontier::{Frontier, PortState};
use super::lanes::{Number, Vector};
use super::ports::Ports;
use super::search::{Context, Search};
use crate::cells::ones;
use crate::space::MazeGraph;
use crate::space::tiling::SIDE;
use crate::vectors;

/// Goals that are no farther apart than this are served by the same few landmarks.
const ONE_PLACE: usize = 2 * SIDE;

impl<N: Number> Search<N> {
    /// Makes the estimate afresh, with the landmarks that are usable now, and gives every waiting tile
    /// its key by that.
    #[inline(never)]
    pub(super) fn refresh_estimate(&mut self, context: Context<'_, N>) {
        let (maze, space) = ((context.graph, self.scale), context.graph.space);
        let landmarks = context.landmarks().filter(|landmarks| landmarks.usable() != 0);
        self.revision = landmarks.map(|landmarks| landmarks.revision);
        self.least = context.graph.least;
        self.estimate.use_geometry(maze, self.start, landmarks.is_none().then_some(self.goals.low));
        if landmarks.is_some() {
            self.estimate.measure_exits(maze, self.start, &mut self.sweeper);
        }
        // Portals spread a search over many places, and each has its own best landmarks.
        let is_in_one_place = self.goals.sides().iter().all(|&side| side <= ONE_PLACE)
            && space.links.groups.is_empty();
        let focus = self.nearest_to_goals().filter(|_| is_in_one_place);
        let Frontier { ports: known, .. } = &mut self.frontier;
        dispatch!(vectors::level(), simd => {
            if let Some(landmarks) = landmarks {
                self.estimate.use_landmarks(simd, landmarks, focus);
            }
            for (&number, state) in known.numbers.iter().zip(&mut known.values) {
                let (ports, port) = Ports::numbered(space, number);
                self.estimate.at_port(simd, (&ports, port), landmarks).store(&mut state.estimates.0);
            }
        });
        self.frontier.clear_queue();
        for place in 0..self.frontier.tiles.numbers.len() {
            let key = self.key_of(context.graph, place);
            self.frontier.push(place, key);
        }
    }

    /// The port and the lane with the least label.
    fn nearest_to_goals(&self) -> Option<(u32, usize)> {
        let known = &self.frontier.ports;
        let (mut least, mut nearest) = (N::INFINITE, None);
        for (&number, state) in known.numbers.iter().zip(&known.values) {
            for (lane, &label) in state.labels.0.iter().enumerate() {
                if label < least {
                    (least, nearest) = (label, Some((number, lane)));
                }
            }
        }
        nearest
    }

    fn key_of(&self, graph: &MazeGraph<'_>, place: usize) -> N {
        let (tile, state) =
            (self.frontier.tiles.numbers[place], &self.frontier.tiles.values[place]);
        let (ports, mut key) = (Ports::of(graph.space, tile), f64::INFINITY);
        if state.is_unsettled {
            let labels = state.interior.map(|interior| &self.frontier.interiors[interior as usize]);
            let Some(labels) = labels else { return N::ORIGIN };
            let reached = ports.window.locals().filter(|&local| labels[local] < N::INFINITE);
            let total =
                |local| labels[local].into() + self.estimate.at_spot(ports.window.spot(local));
            key = reached.map(total).fold(key, f64::min);
        }
        for port in ports.iter() {
            if let Some(PortState { labels, estimates }) = self.frontier.ports.get(port.number) {
                let total = |lane: usize| labels.0[lane].into() + estimates.0[lane].into();
                key = ones(state.waiting[port.face]).map(total).fold(key, f64::min);
            }
        }
        N::at_most(key)
    }
}
