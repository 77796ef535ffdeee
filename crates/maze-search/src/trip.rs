//! A query in progress: its legs, from stop to stop, and the search that serves each.

use core::slice;

use grid_geometry::Point;

use crate::algorithm::{loose_ends, uneven};
use crate::cells::Spot;
use crate::general::{Approach, General, Ground};
use crate::scratch::{Progress, Scratch};
use crate::uniform::Uniform;
use crate::walk::Walk;
use crate::{Algorithm, Maze, Outcome, Place, Query, SearchError};

#[derive(Clone, Copy, Debug)]
enum Method {
    Walk(Walk),
    Uniform,
    General,
}

/// Its functions take the ground, and also the maze unless the ground is a caller's rule.
#[derive(Clone, Debug)]
pub(crate) struct Trip {
    pub(crate) query: Query,
    /// How many waypoints are behind it.
    leg: usize,
    method: Method,
    /// The stamp of the ground that the trip is paused on, if it is.
    pub(crate) paused_on: Option<u64>,
    pub(crate) general: General,
    pub(crate) uniform: Uniform,
}

impl Default for Trip {
    fn default() -> Self {
        let (query, general, uniform) =
            (Query::any(Point::ZERO, []), General::default(), Uniform::default());
        Self { query, leg: 0, method: Method::General, paused_on: None, general, uniform }
    }
}

impl Trip {
    pub(crate) fn begin(
        &mut self,
        ground: &impl Ground,
        maze: Option<&Maze>,
        query: &Query,
        scratch: &mut Scratch,
    ) -> Result<Outcome, SearchError> {
        check(ground, query)?;
        query.algorithm.check(maze, query)?;
        self.general.set_out(ground.numbering(), &query.movement)?;
        self.query.copy_from(query);
        scratch.route.numbering = *ground.numbering();
        scratch.route.cells.push(ground.numbering().cell(Spot::of(query.start)));
        self.leg = 0;
        self.begin_leg(ground, maze, scratch);
        self.run(ground, maze, scratch)
    }

    pub(crate) fn run(
        &mut self,
        ground: &impl Ground,
        maze: Option<&Maze>,
        scratch: &mut Scratch,
    ) -> Result<Outcome, SearchError> {
        scratch.budget = self.query.budget;
        loop {
            let progress = match (&mut self.method, maze) {
                (Method::Walk(walk), Some(maze)) => walk.run(maze, scratch),
                (Method::Uniform, Some(maze)) => self.uniform.run(maze, scratch),
                _ => self.general.run(ground, scratch)?,
            };
            match progress {
                Progress::Paused => {
                    self.paused_on = Some(ground.stamp());
                    return Ok(Outcome::Paused);
                }
                Progress::Arrived if self.leg == self.query.via.len() => return Ok(Outcome::Found),
                Progress::Arrived => {
                    self.leg += 1;
                    self.begin_leg(ground, maze, scratch);
                }
                Progress::Exhausted if !self.query.closest => return Ok(Outcome::Unreachable),
                Progress::Exhausted if matches!(self.method, Method::General) => {
                    self.general.finish_closest(scratch, stops(&self.query, self.leg).1);
                    return Ok(Outcome::Closest);
                }
                // Only the general search sees every cell that can be reached.
                Progress::Exhausted => self.begin_general(ground, scratch),
            }
        }
    }

    fn begin_leg(&mut self, ground: &impl Ground, maze: Option<&Maze>, scratch: &mut Scratch) {
        let (query, (from, ends)) = (&self.query, stops(&self.query, self.leg));
        let ends = [from, Spot::of(ends[0])];
        let is_plain = uneven(maze, &query.movement).is_none()
            && (self.leg < query.via.len() || loose_ends(query).is_none())
            && ends.into_iter().all(|spot| ground.fits(spot));
        match (maze, query.algorithm) {
            (Some(maze), walk) if walk.is_walk() => {
                self.method = Method::Walk(Walk::begin(maze, scratch, walk, ends));
            }
            (Some(maze), Algorithm::Auto | Algorithm::JumpPoint) if is_plain => {
                let must_jump = query.algorithm == Algorithm::JumpPoint;
                self.uniform.begin(maze, ends, query.movement.diagonals, must_jump);
                self.method = Method::Uniform;
            }
            _ => self.begin_general(ground, scratch),
        }
    }

    fn begin_general(&mut self, ground: &impl Ground, scratch: &mut Scratch) {
        let (query, (from, ends)) = (&self.query, stops(&self.query, self.leg));
        let is_last = self.leg == query.via.len();
        let approach = match is_last {
            true if query.stop_beside_end => Approach::Beside,
            true if query.enter_blocked_end => Approach::OntoAny,
            _ => Approach::OntoOpen,
        };
        self.general.begin_leg(ground, scratch, from, (ends, approach), is_last);
        self.method = Method::General;
    }
}

/// Where a leg begins, and where it may end.
fn stops(query: &Query, leg: usize) -> (Spot, &[Point]) {
    let from = leg.checked_sub(1).map_or(query.start, |before| query.via[before]);
    (Spot::of(from), query.via.get(leg).map_or(query.ends(), slice::from_ref))
}

pub(crate) fn check(ground: &impl Ground, query: &Query) -> Result<(), SearchError> {
    let movement = &query.movement;
    movement.check()?;
    ground.check(Place::Start, &[query.start], movement, query.leave_blocked_start)?;
    for &waypoint in &query.via {
        ground.check(Place::Waypoint, &[waypoint], movement, query.closest)?;
    }
    let may_be_blocked = query.closest || query.enter_blocked_end || query.stop_beside_end;
    ground.check(Place::End, query.ends(), movement, may_be_blocked)
}
