//! One query of a prepared maze.

use alloc::vec::Vec;

use grid_geometry::Point;

use super::branches::Descent;
use super::graph::Edge;
use super::landmarks::Visit;
use super::{Core, Guide, PreparedMaze};
use crate::Outcome;
use crate::cells::Spot;
use crate::scratch::{Scratch, touch};
use crate::uniform::Tracer;

/// A searcher's memory for prepared mazes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
    descent: Descent,
    /// The corners that the start and the end lead to directly.
    links: [Vec<Edge>; 2],
    /// The corners of the route, from the start.
    turns: Vec<Spot>,
    via_hub: Vec<u64>,
    visits: Vec<Visit>,
}

impl Lookup {
    pub(crate) fn warm_up(&mut self, prepared: &PreparedMaze) {
        self.links.iter_mut().for_each(|links| touch(links, 256));
        touch(&mut self.turns, 1024);
        match &prepared.core {
            Some(Core { corners, guide: Guide::Hubs(_) }) => {
                touch(&mut self.via_hub, corners.count())
            }
            Some(Core { corners, .. }) => touch(&mut self.visits, corners.count()),
            None => {}
        }
    }

    /// Searches between two open cells. `None` leaves the query to the ordinary search.
    pub(crate) fn search(
        &mut self,
        prepared: &PreparedMaze,
        scratch: &mut Scratch,
        start: Point,
        end: Point,
    ) -> Option<Outcome> {
        let (numbering, ends) = (prepared.maze.numbering, [start, end].map(Spot::of));
        if !prepared.regions.are_joined(ends) {
            return Some(Outcome::Unreachable);
        }
        scratch.route.numbering = numbering;
        let cells = ends.map(|spot| numbering.cell(spot));
        let tops = prepared.branches.append_ascent(
            &prepared.maze,
            cells,
            &mut self.descent,
            &mut scratch.route,
        );
        if tops[0] != tops[1] {
            self.cross(prepared.core.as_ref()?, tops.map(|top| numbering.spot(top)), scratch)?;
        }
        prepared.branches.append_descent(&self.descent, &mut scratch.route);
        Some(Outcome::Found)
    }

    fn cross(
        &mut self,
        Core { corners, guide }: &Core,
        ends: [Spot; 2],
        scratch: &mut Scratch,
    ) -> Option<()> {
        self.turns.clear();
        if !corners.is_plain_sailing(ends) {
            for (links, spot) in self.links.iter_mut().zip(ends) {
                corners.link(spot, links)?;
            }
            match guide {
                Guide::Hubs(hubs) => {
                    hubs.route(corners, ends, &self.links, &mut self.via_hub, &mut self.turns)?
                }
                Guide::Landmarks(landmarks) => {
                    landmarks.route(
                        corners,
                        ends,
                        &self.links,
                        &mut self.visits,
                        scratch,
                        &mut self.turns,
                    )?;
                }
            }
        }
        let mut tracer = Tracer::new(&mut scratch.route, corners.metric, ends[0]);
        self.turns.iter().for_each(|&turn| tracer.go_to(turn));
        tracer.go_to(ends[1]);
        Some(())
    }
}
