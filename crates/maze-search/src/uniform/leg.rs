//! One leg over flat square ground on which nearly every cell costs 1, or that stays in a dead end.
//!
//! A route has three parts: a climb out of the start's dead end, a crossing of the *core* (the open
//! cells that are in no dead end), and a descent into the goal's dead end.

use alloc::vec::Vec;

use super::climb::{Climb, Descent};
use super::crossing::{Crossing, Terminal, Terrain};
use crate::cells::DirectionSet;
use crate::record::{Record, Verdict};
use crate::space::{ConfigSpace, Goal};
use crate::{Route, SearchError};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Fresh,
    Climbing,
    Crossing,
    /// Crossing, with no climb before or after.
    InCore,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Uniform {
    climb: Climb,
    /// For each goal that has been climbed from.
    descents: Vec<Descent>,
    /// The cost and the goal of the best route that stays in one dead end.
    direct: Option<(f64, usize)>,
    start: u32,
    is_start_open: bool,
    stage: Stage,
    crossing: Crossing,
    bound: f64,
    must_jump: bool,
    /// Where a way through a dead end is written, to be priced.
    draft: Route,
}

impl Uniform {
    /// The most goals that it is worth beginning with.
    pub(crate) const MOST_GOALS: usize = 128;

    pub(crate) fn warm_up(&mut self, cells: usize, listed: usize) {
        self.climb.warm_up(cells, listed);
        self.crossing.warm_up(cells, listed);
    }

    /// `start` must not be a goal if it is blocked.
    #[inline]
    pub(crate) fn begin(&mut self, (start, is_open): (u32, bool), bound: f64, must_jump: bool) {
        (self.direct, self.stage) = (None, Stage::Fresh);
        (self.start, self.is_start_open, self.bound, self.must_jump) =
            (start, is_open, bound, must_jump);
        self.descents.clear();
        self.crossing.seeds.clear();
        self.crossing.exits.clear();
    }

    /// Goes on with the leg, and adds it to the route when it arrives.
    #[inline]
    pub(crate) fn run(
        &mut self,
        terrain: &Terrain<'_>,
        goals: &[Goal],
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        let (space, start) = (terrain.space, self.start);
        if !self.is_start_open
            && !neighbors(space, start).all(|cell| terrain.index.dead_ends.is_core(cell))
        {
            return Ok(Verdict::GaveUp);
        }
        if self.stage == Stage::Fresh {
            self.set_out(terrain, goals)?;
        }
        if self.stage == Stage::InCore {
            return self.crossing.run(terrain, record, |_, _| {});
        }
        while let Some(goal) = goals.get(self.descents.len()) {
            let at = self.descents.len();
            if goals.len() > 1 && self.is_shut_in(terrain, goals, goal) {
                self.descents.push(Descent { cells: 0..0, meeting: None });
                continue;
            }
            let Some(descent) =
                self.climb.run(&terrain.index.dead_ends, goal.cell, at + 1 == goals.len(), record)
            else {
                return Ok(Verdict::Paused);
            };
            self.descents.push(descent);
            self.weigh(terrain, goals, at);
        }
        let mut verdict = Verdict::NoRoute;
        if self.stage == Stage::Climbing && !self.crossing.exits.is_empty() {
            self.list_entries(terrain, goals.len() > 1);
            if !self.crossing.seeds.is_empty() {
                if !terrain.may_cross {
                    return Ok(Verdict::GaveUp);
                }
                self.stage = Stage::Crossing;
                let bound = self.direct.map_or(self.bound, |(cost, _)| cost.min(self.bound));
                self.crossing.begin(terrain, bound, self.must_jump)?;
            }
        }
        if self.stage == Stage::Crossing {
            let ascent = &self.climb.ascent;
            verdict = self.crossing.run(terrain, record, |record, seed| {
                append_ascent(
                    terrain,
                    ascent,
                    terrain.space.numbering.cell(seed.spot),
                    &mut record.route,
                );
            })?;
        }
        let goal = match (verdict, self.crossing.best, self.direct) {
            (Verdict::Arrived, Some([_, exit]), _) => exit.tag,
            (Verdict::NoRoute, _, Some((_, goal))) => goal,
            _ => return Ok(verdict),
        };
        append_descent(terrain, &self.climb, &self.descents[goal], &mut record.route);
        record.route.cells.extend(goals[goal].last_move.map(|(end, _)| end));
        record.route.cost += goals[goal].cost;
        Ok(Verdict::Arrived)
    }

    /// A leg that begins and ends in the core needs no climb.
    #[inline]
    fn set_out(&mut self, terrain: &Terrain<'_>, goals: &[Goal]) -> Result<(), SearchError> {
        let (numbering, start) = (&terrain.space.numbering, self.start);
        let is_core = |cell| terrain.index.dead_ends.is_core(cell);
        let terminal = |cell| Terminal { spot: numbering.spot(cell), cost: 0.0, tag: 0 };
        match *goals {
            [Goal { cell, last_move: None, .. }]
                if terrain.may_cross && cell != start && is_core(start) & is_core(cell) =>
            {
                self.stage = Stage::InCore;
                self.crossing.seeds.push(terminal(start));
                self.crossing.exits.push(terminal(cell));
                self.crossing.begin(terrain, self.bound, self.must_jump)
            }
            _ => {
                self.stage = Stage::Climbing;
                Ok(self.climb.begin(numbering.size.area(), start)?)
            }
        }
    }

    /// Whether a goal in a dead end can be reached only by way of another that is no worse.
    fn is_shut_in(&self, terrain: &Terrain<'_>, goals: &[Goal], goal: &Goal) -> bool {
        let (space, start) = (terrain.space, self.climb.ascent[0]);
        let is_goal =
            |cell| goals.iter().any(|other| other.cell == cell && other.cost <= goal.cost);
        !terrain.index.dead_ends.is_core(goal.cell)
            && goal.cell != start
            && self.is_start_open
            && neighbors(space, goal.cell).all(is_goal)
    }

    /// Takes in the climb from a goal, as a whole route or as ways out of the core.
    #[inline]
    fn weigh(&mut self, terrain: &Terrain<'_>, goals: &[Goal], goal: usize) {
        let Self { climb, descents, draft, .. } = self;
        let (descent, is_choice) = (&descents[goal], goals.len() > 1);
        let trail = &climb.descents[descent.cells.clone()];
        let mut price = |from: u32, is_choice: bool| {
            let write = |draft: &mut Route| append_descent(terrain, climb, descent, draft);
            goals[goal].cost + if is_choice { draft_cost(draft, from, write) } else { 0.0 }
        };
        if descent.meeting.is_some() {
            let cost = price(climb.ascent[0], is_choice);
            if self.direct.is_none_or(|(least, _)| cost < least) {
                self.direct = Some((cost, goal));
            }
        } else {
            for cell in doors(terrain, trail) {
                let cost = price(cell, is_choice || terrain.space.profile.diagonals.cuts_corners());
                self.crossing.exits.push(Terminal {
                    spot: terrain.space.numbering.spot(cell),
                    cost,
                    tag: goal,
                });
            }
        }
    }

    /// Lists the ways into the core.
    #[inline]
    fn list_entries(&mut self, terrain: &Terrain<'_>, is_choice: bool) {
        let (space, ascent, seeds) = (terrain.space, &self.climb.ascent, &mut self.crossing.seeds);
        let is_choice = is_choice || !self.is_start_open || space.profile.diagonals.cuts_corners();
        let add_entry = |cell| {
            let write = |draft: &mut Route| append_ascent(terrain, ascent, cell, draft);
            let cost = if is_choice { draft_cost(&mut self.draft, ascent[0], write) } else { 0.0 };
            seeds.push(Terminal { spot: space.numbering.spot(cell), cost, tag: 0 });
        };
        match self.is_start_open {
            true => doors(terrain, ascent).for_each(add_entry),
            false => neighbors(space, ascent[0]).for_each(add_entry),
        }
    }
}

fn neighbors(space: &ConfigSpace, cell: u32) -> impl Iterator<Item = u32> {
    space.moves_of(cell).map(move |direction| space.numbering.step(cell, direction))
}

/// The cells of the core by which a trail may enter it: its top, and those to which the cell below
/// the top cuts a corner.
#[inline]
fn doors(terrain: &Terrain<'_>, trail: &[u32]) -> impl Iterator<Item = u32> {
    let (space, top) = (terrain.space, trail[trail.len() - 1]);
    let below = trail[trail.len().saturating_sub(2)];
    let diagonals =
        if below == top { 0 } else { space.moves_of(below).0 & !DirectionSet::STRAIGHT.0 };
    let cut = DirectionSet(diagonals).map(move |direction| space.numbering.step(below, direction));
    [top].into_iter().chain(cut).filter(|&cell| terrain.index.dead_ends.is_core(cell))
}

fn draft_cost(draft: &mut Route, from: u32, write: impl FnOnce(&mut Route)) -> f64 {
    draft.truncate(0, 0.0);
    draft.cells.push(from);
    write(draft);
    draft.cost
}

/// Adds the climb from the start, on which `route` ends, to `door`.
#[inline]
fn append_ascent(terrain: &Terrain<'_>, ascent: &[u32], door: u32, route: &mut Route) {
    let (first, top) = (route.cells.len() - 1, ascent[ascent.len() - 1]);
    route.cells.extend_from_slice(&ascent[1..]);
    route.cells.extend((door != top).then_some(door));
    match ascent {
        [start] if *start != door => {
            let cost = terrain.costs.get(door as usize).unwrap_or(&1.0);
            route.cost += cost * terrain.length_of(*start, door);
        }
        _ => settle(terrain, route, first),
    }
}

/// Adds the way to a goal, from the start if the two met, and otherwise from one of its doors.
#[inline]
fn append_descent(terrain: &Terrain<'_>, climb: &Climb, descent: &Descent, route: &mut Route) {
    let (first, trail) = (route.cells.len() - 1, &climb.descents[descent.cells.clone()]);
    route.cells.extend_from_slice(&climb.ascent[1..descent.meeting.unwrap_or(1)]);
    let is_at_top = route.cells.last() == trail.last();
    route.cells.extend(trail.iter().rev().skip(is_at_top.into()));
    settle(terrain, route, first);
}

/// Pays for the straight moves after the route's `first` cell, cutting their corners if it may.
/// Cutting each as soon as it comes cuts the most.
#[inline]
fn settle(terrain: &Terrain<'_>, route: &mut Route, first: usize) {
    let cells = &mut route.cells[first..];
    let moves = cells.len() - 1;
    if !terrain.costs.is_empty() {
        route.cost += cells[1..].iter().map(|&cell| terrain.costs[cell as usize]).sum::<f64>();
    } else if terrain.space.profile.diagonals.cuts_corners() {
        let (mut read, mut kept) = (0, 0);
        while read < moves {
            let [from, by, to] = [read, read + 1, moves.min(read + 2)].map(|at| cells[at]);
            read += 1 + usize::from((by != to) & (from + to != 2 * by));
            kept += 1;
            cells[kept] = cells[read];
        }
        let cut = moves - kept;
        route.cost += (kept - cut) as f64 + cut as f64 * terrain.diagonal_cost();
        route.cells.truncate(first + kept + 1);
    } else {
        route.cost += moves as f64;
    }
}
