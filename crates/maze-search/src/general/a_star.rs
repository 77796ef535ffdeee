//! One leg by A*.

use alloc::vec::Vec;

use grid_geometry::Direction8;

use super::relay::{Arrival, Relay};
use super::ties::Ties;
use crate::SearchError;
use crate::cells::{Rect, Spot};
use crate::heuristic::Estimate;
use crate::kernel::{BestFirst, Dense, Heuristic, Progress, SEED, Store, Wave};
use crate::record::{Record, Verdict, explore};
use crate::route::BY_PORTAL;
use crate::space::{Goal, Goals, Graph, Motion, Pace, TIE};

/// What a leg asks of the search, beside its goals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leg {
    pub(crate) from: Spot,
    /// The heading at the start of the whole route.
    pub(crate) facing: Option<Direction8>,
    pub(crate) pace: Pace,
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
        !self.is_last && self.pace.has_headings()
    }

    fn searching_pace(&self) -> Pace {
        if self.needs_ties() { self.pace } else { self.pace.biased() }
    }
}

/// A way to finish a leg.
#[derive(Clone, Copy, Debug)]
struct Finish {
    state: u32,
    goal: Goal,
    cost: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct AStar {
    leg: Leg,
    pub(crate) search: BestFirst<Dense>,
    wave: Wave,
    estimate: Estimate,
    finishes: Vec<Finish>,
    ties: Ties,
    pub(crate) relay: Relay,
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
        let (pace, cell) = (leg.searching_pace(), graph.numbering().cell(leg.from));
        let motion = Motion { graph, pace };
        if let Some(goals) = goals {
            goals.aim(motion.graph, leg.from, motion.distance(), &mut self.estimate);
        } else {
            self.estimate.reset(motion.distance(), 1);
            self.estimate.add(Rect::default().grown(0, 1 << 30), 0.0);
            self.estimate.finish();
        }
        self.leg = leg;
        self.finishes.clear();
        self.search.reset(motion.bucket_width(1.0 / 4.0), leg.cap);
        self.wave.wait(
            motion.lattice(),
            self.estimate.estimate(leg.from) / motion.graph.cost_range()[0],
        );
        let facing = self.relay.is_empty().then_some((leg.facing, cost));
        for (heading, cost) in self.relay.arrivals().chain(facing) {
            for state in pace.states(cell, heading) {
                self.search.seed(state, leg.from, cost, &mut self.estimate);
            }
        }
    }

    /// Goes on with the leg, and hands it to the relay when it arrives.
    pub(crate) fn run(
        &mut self,
        graph: &mut impl Graph,
        goals: Option<&Goals>,
        record: &mut Record,
    ) -> Result<Verdict, SearchError> {
        let Self { leg, search, wave, estimate, finishes, .. } = self;
        let (pace, Record { explored, budget, .. }) = (leg.searching_pace(), &mut *record);
        let (numbering, mut motion) = (*graph.numbering(), Motion { graph, pace });
        let mut arrive = |search: &mut _, cell, state, cost| {
            if let Some(goals) = goals.filter(|goals| goals.may_be_at(cell)) {
                note_finishes(
                    leg,
                    goals.at(cell, numbering.spot(cell)),
                    (state, cost),
                    search,
                    finishes,
                );
            }
        };
        let mut progress = wave.lead_in(budget, |budget| {
            search.run(&mut motion, estimate, budget, |search, _, node| {
                if pace.is_dominated(&search.store, node) {
                    return Ok(false);
                }
                explore(explored, [pace.cell(node.state)])?;
                arrive(search, pace.cell(node.state), node.state, node.cost);
                Ok(true)
            })
        })?;
        if let Some(lattice) =
            motion.lattice().filter(|_| progress == Progress::Paused && *budget > 0)
        {
            progress = search.run_in_waves(
                (&mut motion, lattice, estimate),
                (wave, budget),
                |search, cells| {
                    cells.iter().for_each(|reached| {
                        arrive(search, reached.cell, reached.cell, reached.cost)
                    });
                    Ok(explore(explored, cells.iter().map(|reached| reached.cell))?)
                },
            )?;
        }
        match progress {
            Progress::Paused => Ok(Verdict::Paused),
            Progress::Done if self.finishes.is_empty() => Ok(Verdict::NoRoute),
            Progress::Done => self.hand_over(&mut motion, record).map(|()| Verdict::Arrived),
        }
    }

    /// Has the search look again at the moves out of `spot`, if it has been there.
    pub(crate) fn reopen(&mut self, cell: u32, spot: Spot) {
        for state in self.leg.pace.states(cell, None) {
            self.search.reopen(state, spot, &mut self.estimate);
        }
    }

    pub(crate) fn has_reached(&self, cell: u32) -> bool {
        self.leg.pace.states(cell, None).any(|state| self.search.store.label(state).is_reached())
    }

    fn hand_over(
        &mut self,
        motion: &mut Motion<'_, impl Graph>,
        record: &mut Record,
    ) -> Result<(), SearchError> {
        let leg = self.leg;
        let mut arrivals = [None; 8];
        for (slot, arrival) in (0..).zip(&mut arrivals[..if leg.keeps_headings() { 8 } else { 1 }])
        {
            *arrival = self.arrive(motion, leg.keeps_headings().then_some(slot))?;
        }
        let (first, before) = (record.route.cells.len() - 1, record.route.cost);
        self.relay.pass(arrivals, leg.keeps_headings(), &mut record.route);
        if motion.pace != leg.pace {
            motion.pace = leg.pace;
            let unbiased = before + motion.price(&record.route, (first, None), true)?;
            record.route.cost = record.route.cost.min(unbiased);
        }
        Ok(())
    }

    /// Writes down the best way to finish with one heading, or with any.
    fn arrive(
        &mut self,
        motion: &mut Motion<'_, impl Graph>,
        heading: Option<u32>,
    ) -> Result<Option<usize>, SearchError> {
        let Self { leg, search, finishes, ties, relay, .. } = self;
        let finishes = finishes
            .iter()
            .filter(|finish| heading.is_none_or(|heading| finish.state & 7 == heading));
        let Some(&Finish { mut state, goal, cost }) =
            finishes.clone().min_by_key(|finish| finish.cost.to_bits())
        else {
            return Ok(None);
        };
        let (store, pace) = (&search.store, leg.pace);
        let mut arrival = Arrival::new(relay, cost);
        if leg.all_best {
            let tied = finishes.filter(|finish| finish.cost <= cost * TIE);
            relay.tied.extend(tied.clone().filter_map(|finish| Some(finish.goal.last_move?.0)));
            ties.for_each(motion, store, tied.map(|finish| finish.state), |state, is_seed| {
                relay.tied.push(pace.cell(state));
                arrival.tied_seeds |= u8::from(is_seed) << (state & 7);
            })?;
        }
        relay.cells.extend(goal.last_move.map(|(end, _)| end));
        if leg.straight {
            let last = goal.last_move.map_or(pace.cell(state), |(end, _)| end);
            let line = [leg.from, motion.graph.numbering().spot(last)];
            state = ties.straightest(motion, store, state, line, &mut relay.cells)?;
        }
        while let link = store.label(state).link
            && link != SEED
        {
            relay.cells.push(pace.cell(state) | link & BY_PORTAL);
            state = link & !BY_PORTAL;
        }
        Ok(Some(relay.add(arrival, state & 7)))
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
            cost + goal.cost + leg.pace.turn(state, goal.last_move.map(|(_, heading)| heading));
        if cost <= search.bound {
            finishes.push(Finish { state, goal, cost });
            let rival = cost + if leg.keeps_headings() { leg.pace.turn_cost } else { 0.0 };
            match leg.needs_ties() || leg.keeps_headings() {
                true => search.bound = search.bound.min(rival * TIE),
                false => search.beat(rival),
            }
        }
    }
}
