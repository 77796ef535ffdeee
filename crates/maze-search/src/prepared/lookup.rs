//! One query of a prepared maze.

use alloc::vec::Vec;

use grid_geometry::Point;

use super::branches::Descent;
use super::hubs::Meeting;
use super::landmarks::Frontier;
use super::{Core, Guide, PreparedMaze};
use crate::Outcome;
use crate::cells::Spot;
use crate::scratch::{Scratch, touch};

/// A searcher's memory for prepared mazes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
    descent: Descent,
    /// The corners of the route, from the start.
    turns: Vec<Spot>,
    meeting: Meeting,
    frontier: Frontier,
}

impl Lookup {
    pub(crate) fn warm_up(&mut self, prepared: &PreparedMaze) {
        touch(&mut self.turns, 1024);
        match &prepared.core {
            Some(Core { corners, guide: Guide::Hubs(_) }) => self.meeting.warm_up(corners.count()),
            Some(Core { corners, .. }) => self.frontier.warm_up(corners.count()),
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
            match guide {
                Guide::Hubs(hubs) => hubs.route(corners, ends, &mut self.meeting, &mut self.turns),
                Guide::Landmarks(landmarks) => {
                    landmarks.route(corners, ends, &mut self.frontier, scratch, &mut self.turns)
                }
            }?;
        }
        self.turns.push(ends[1]);
        scratch.tracer.trace(
            &mut scratch.route,
            corners.metric,
            ends[0],
            self.turns.iter().copied(),
        );
        Some(())
    }
}
