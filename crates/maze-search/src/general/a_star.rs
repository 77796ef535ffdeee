//! One leg by A*.

use alloc::vec::Vec;

use grid_geometry::Direction8;

use super::ties::Ties;
use super::waypoints::{Arrival, Waypoints};
use crate::SearchError;
use crate::cells::Spot;
use crate::heuristic::{Anchor, Estimate};
use crate::kernel::{BestFirst, Dense, Progress, SEED, Store};
use crate::record::{Record, Verdict, explore};
use crate::route::BY_PORTAL;
use crate::space::{FREE, Goal, Goals, Graph, Motion, TIE, TurnModel};

/// What a leg asks of the search, beside its goals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leg {
    pub(crate) from: Spot,
    /// The heading at the start of the whole route.
    pub(crate) facing: Option<Direction8>,
    pub(crate) turns: TurnModel,
    /// The most that the whole route may cost.
    pub(crate) cap: f64,
    pub(crate) is_last: bool,
    pub(crate) straight: bool,
    pub(crate) all_best: bool,
}

impl Leg {
    /// Whether every cheapest route must be found, and not just one.
    fn needs_ties(&self) -> bool {
        self.straight || self.all_best
    }

    /// At a waypoint, a costlier arrival may yet win by facing the right way for the next leg.
    fn keeps_headings(&self) -> bool {
        !self.is_last && self.turns.has_headings()
    }

    fn searching_turns<G: Graph>(&self, _graph: &G) -> TurnModel {
        if self.needs_ties() || G::SEES_COST_SO_FAR { self.turns } else { self.turns.biased() }
    }
}

/// A way to finish a leg.
#[derive(Clone, Copy, Debug)]
struct Finish {
    state: u32,
    goal: Goal,
    cost: f64,
}

/// How far the writing down of a leg has got. Walking its ties takes from the budget, so it may pause.
#[derive(Clone, Debug, Default)]
struct Handover {
    /// The arrivals so far, one for each heading that matters.
    arrivals: [Option<usize>; 8],
    done: usize,
    /// The one in progress, with the walk that it is on.
    current: Option<(Arrival, Walk)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Walk {
    AllBest,
    Straightest,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct AStar {
    leg: Leg,
    pub(crate) search: BestFirst<Dense>,
    estimate: Estimate,
    finishes: Vec<Finish>,
    handover: Handover,
    ties: Ties,
    pub(crate) waypoints: Waypoints,
}

impl AStar {
    /// Begins where the route so far ends, at `cost`. With no goals it reaches all that it can.
    pub(crate) fn begin(
        &mut self,
        graph: &mut impl Graph,
        leg: Leg,
        goals: Option<&Goals>,
        cost: f64,
    ) {
        let (turns, cell) = (leg.searching_turns(graph), graph.numbering().cell(leg.from));
        let motion = Motion { graph, turns };
        if let Some(goals) = goals {
            goals.aim(motion.graph, leg.from, motion.distance(), &mut self.estimate);
        } else {
            self.estimate.reset(motion.distance(), 1);
            self.estimate.add(Anchor::EVERYWHERE.rect, 0.0);
            self.estimate.finish();
        }
        self.leg = leg;
        self.finishes.clear();
        self.search.reset(motion.bucket_width(1.0 / 4.0), leg.cap);
        self.handover = Handover::default();
        let facing = self.waypoints.is_empty().then_some((leg.facing, cost));
        for (heading, cost) in self.waypoints.arrivals().chain(facing) {
            for state in turns.states(cell, heading) {
                self.search.seed(state, leg.from, cost, &mut self.estimate);
            }
        }
    }

    /// Goes on with the leg, and writes it down when it arrives.
    pub(crate) fn run(
        &mut self,
        graph: &mut impl Graph,
        goals: Option<&Goals>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        let Self { leg, search, estimate, finishes, .. } = self;
        let (turns, Record { explored, budget, .. }) = (leg.searching_turns(graph), &mut *record);
        let mut motion = Motion { graph, turns };
        let progress = search.run(&mut motion, estimate, budget, |search, motion, node| {
            if turns.is_dominated(motion.graph, &search.store, node) {
                return Ok(false);
            }
            let cell = turns.cell(node.state);
            explore(explored, [cell])?;
            if let Some(goals) = goals.filter(|goals| goals.may_be_at(cell)) {
                note_finishes(
                    leg,
                    goals.at(cell, node.position),
                    (node.state, node.cost),
                    search,
                    finishes,
                );
            }
            Ok(true)
        })?;
        match progress {
            Progress::Paused => Ok(Verdict::Paused),
            Progress::Done if self.finishes.is_empty() => Ok(Verdict::NoRoute),
            Progress::Done => self.hand_over(&mut motion, record),
        }
    }

    /// Has the search look again at the moves out of `spot`, if it has been there.
    pub(crate) fn reopen(&mut self, cell: u32, spot: Spot) {
        for state in self.leg.turns.states(cell, None) {
            self.search.reopen(state, spot, &mut self.estimate);
        }
    }

    pub(crate) fn has_reached(&self, cell: u32) -> bool {
        self.leg.turns.states(cell, None).any(|state| self.search.store.label(state).is_reached())
    }

    fn hand_over(
        &mut self,
        motion: &mut Motion<'_, impl Graph>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        let leg = self.leg;
        while self.handover.done < if leg.keeps_headings() { 8 } else { 1 } {
            if self.arrive(motion, &mut record.budget)? == Progress::Paused {
                return Ok(Verdict::Paused);
            }
            self.handover.done += 1;
        }
        let (first, before) = (record.route.cells.len() - 1, record.route.cost);
        self.waypoints.pass(self.handover.arrivals, leg.keeps_headings(), &mut record.route);
        if motion.turns != leg.turns {
            motion.turns = leg.turns;
            let unbiased = before + motion.price(&record.route, (first, None), true)?;
            record.route.cost = record.route.cost.min(unbiased);
        }
        Ok(Verdict::Arrived)
    }

    /// Writes down the best way to finish with the next heading, or with any.
    fn arrive(
        &mut self,
        motion: &mut Motion<'_, impl Graph>,
        budget: &mut u64,
    ) -> Result<Progress, SearchError> {
        let Self { leg, search, finishes, ties, waypoints, handover, .. } = self;
        let heading = leg.keeps_headings().then_some(handover.done as u32);
        let finishes = finishes
            .iter()
            .filter(|finish| heading.is_none_or(|heading| finish.state & 7 == heading));
        let Some(&Finish { mut state, goal, cost }) =
            finishes.clone().min_by_key(|finish| finish.cost.to_bits())
        else {
            return Ok(Progress::Done);
        };
        let (store, turns) = (&search.store, leg.turns);
        let (arrival, walk) = handover.current.get_or_insert_with(|| {
            let (arrival, tied) = (
                Arrival::new(waypoints, cost),
                finishes.filter(|finish| finish.cost <= cost * TIE + FREE),
            );
            if leg.all_best {
                waypoints
                    .tied
                    .extend(tied.clone().filter_map(|finish| Some(finish.goal.last_move?.0)));
                ties.begin(tied.map(|finish| finish.state));
            }
            (arrival, Walk::AllBest)
        });
        if *walk == Walk::AllBest {
            let each = |state, is_seed| {
                waypoints.tied.push(turns.cell(state));
                arrival.tied_seeds |= u8::from(is_seed) << (state & 7);
            };
            if leg.all_best && ties.for_each(motion, store, budget, each)? == Progress::Paused {
                return Ok(Progress::Paused);
            }
            waypoints.cells.extend(goal.last_move.map(|(end, _)| end));
            leg.straight.then(|| ties.begin([state].into_iter()));
            *walk = Walk::Straightest;
        }
        if leg.straight {
            let last = goal.last_move.map_or(turns.cell(state), |(end, _)| end);
            let line = [leg.from, motion.graph.numbering().spot(last)];
            let Some(seed) =
                ties.straightest(motion, store, (line, budget), &mut waypoints.cells)?
            else {
                return Ok(Progress::Paused);
            };
            state = seed;
        }
        while let link = store.label(state).link
            && link != SEED
        {
            waypoints.cells.push(turns.cell(state) | link & BY_PORTAL);
            state = link & !BY_PORTAL;
        }
        let arrival = handover.current.take().map(|(arrival, _)| waypoints.add(arrival, state & 7));
        handover.arrivals[handover.done] = arrival;
        Ok(Progress::Done)
    }
}

#[cold]
fn note_finishes(
    leg: &Leg,
    goals: impl Iterator<Item = Goal>,
    (state, cost): (u32, f64),
    search: &mut BestFirst<Dense>,
    finishes: &mut Vec<Finish>,
) {
    for goal in goals {
        let cost =
            cost + goal.cost + leg.turns.turn(state, goal.last_move.map(|(_, heading)| heading));
        if cost <= search.bound {
            finishes.push(Finish { state, goal, cost });
            let rival = cost + if leg.keeps_headings() { leg.turns.turn_cost } else { 0.0 };
            match leg.needs_ties() || leg.keeps_headings() {
                true => search.bound = search.bound.min(rival * TIE + FREE),
                false => search.beat(rival),
            }
        }
    }
}
