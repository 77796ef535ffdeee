//! The one A* loop that honours every option. With no goals it is Dijkstra's, and builds fields.
//!
//! A state is a cell or, when turns cost, a cell and a heading. Once a state is settled, its cost is
//! the least possible.

mod closest;
mod goals;
mod ground;
mod relay;

use alloc::vec::Vec;

use grid_geometry::{Direction8, Point};

pub(crate) use self::goals::Approach;
use self::goals::Goals;
pub(crate) use self::ground::{Ground, MazeGround};
use self::relay::Relay;
use crate::cells::{Numbering, Spot, Ways, way_at};
use crate::scratch::{Marks, Progress, Scratch, make_room, touch};
use crate::{Movement, SearchError};

// A state's mark. Its low bits are the move that reached it or, with headings, the heading before.
const SEEN: u8 = 0x80;
const SETTLED: u8 = 0x40;
const SEED: u8 = 0x20;

/// Eight states a cell take 72 bytes.
const MOST_CELLS_WITH_TURNS: u32 = 1 << 25;
/// Keys this near are one key but for rounding. Treating them so keeps a search on its plateau.
const ROUNDING: f64 = 1.0 + 16.0 * f64::EPSILON;

/// A way to finish a leg.
#[derive(Clone, Copy, Debug)]
struct Finish {
    state: u32,
    last_move: Option<Direction8>,
    cost: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct General {
    movement: Movement,
    numbering: Numbering,
    /// Bits of a state that hold its heading: 3 or 0.
    heading_bits: u32,
    /// The cost to each state, [`flipped`].
    costs: Vec<u64>,
    /// Every state that has a cost has a mark. No other search shares them.
    marks: Marks,
    /// The least that a move can cost.
    least_move: f64,
    /// Its reciprocal, since a division would hold up the loop.
    moves_per_cost: f64,
    goals: Goals,
    /// The best finish so far for each heading, or just one if the heading no longer matters.
    finishes: [Option<Finish>; 8],
    is_last_leg: bool,
    /// Nothing that costs more is worth reaching.
    bound: f64,
    relay: Relay,
    /// The ends in order, while the closest cell is sought.
    sorted_ends: Vec<Spot>,
}

/// What is known of a state that was reached.
pub(crate) struct Reached {
    pub(crate) cell: u32,
    pub(crate) cost: f64,
    /// The last move of the search, which a seed has not made.
    pub(crate) way: Option<Direction8>,
}

impl General {
    pub(crate) fn warm_up(&mut self, cells: usize) {
        self.marks.zero_touched(&mut self.costs);
        self.marks.warm_up(cells, cells.min(1 << 16));
        touch(&mut self.costs, cells);
    }

    /// Sets out on a trip or a field.
    pub(crate) fn set_out(
        &mut self,
        numbering: &Numbering,
        movement: &Movement,
    ) -> Result<(), SearchError> {
        let (size, limit) = (numbering.size, MOST_CELLS_WITH_TURNS);
        self.heading_bits = if movement.turn_cost > 0.0 { 3 } else { 0 };
        if self.heading_bits > 0 && size.area() > limit as usize {
            return Err(SearchError::TooLargeForTurns { size, limit });
        }
        (self.numbering, self.movement) = (*numbering, *movement);
        self.relay.clear();
        Ok(())
    }

    /// Begins a leg from where the route so far ends.
    pub(crate) fn begin_leg(
        &mut self,
        ground: &impl Ground,
        scratch: &mut Scratch,
        from: Spot,
        (ends, approach): (&[Point], Approach),
        is_last_leg: bool,
    ) {
        self.goals.set(ground, &self.movement, ends, approach);
        self.reset(ground, scratch, f64::INFINITY);
        self.is_last_leg = is_last_leg;
        if self.relay.is_empty() {
            let cost = scratch.route.cost;
            return self.seed(scratch, from, self.movement.facing, cost);
        }
        for heading in Direction8::ALL {
            if let Some(cost) = self.relay.cost_heading(heading) {
                self.seed(scratch, from, Some(heading), cost);
            }
        }
    }

    /// Finds the cost of every state within `range` of `sources`, along the moves or against them.
    pub(crate) fn flood(
        &mut self,
        ground: &impl Ground,
        scratch: &mut Scratch,
        sources: impl Iterator<Item = Spot>,
        range: f64,
        is_backward: bool,
    ) -> Result<(), SearchError> {
        self.goals.set(ground, &self.movement, &[], Approach::OntoOpen);
        self.reset(ground, scratch, range * ROUNDING);
        let facing = self.movement.facing.filter(|_| !is_backward);
        sources.for_each(|source| self.seed(scratch, source, facing, 0.0));
        scratch.budget = u64::MAX;
        match (self.heading_bits > 0, is_backward) {
            (false, false) => self.settle::<false, false, false>(ground, scratch),
            (false, true) => self.settle::<false, false, true>(ground, scratch),
            (true, false) => self.settle::<true, false, false>(ground, scratch),
            (true, true) => self.settle::<true, false, true>(ground, scratch),
        }
        .map(drop)
    }

    /// Goes on with a leg, and adds it to the route when it arrives.
    pub(crate) fn run(
        &mut self,
        ground: &impl Ground,
        scratch: &mut Scratch,
    ) -> Result<Progress, SearchError> {
        let progress = match self.heading_bits {
            0 => self.settle::<false, true, false>(ground, scratch)?,
            _ => self.settle::<true, true, false>(ground, scratch)?,
        };
        if progress == Progress::Paused || self.finishes.iter().all(Option::is_none) {
            return Ok(progress);
        }
        self.hand_over(scratch);
        Ok(Progress::Arrived)
    }

    /// The states of `cell` that were reached.
    #[inline]
    pub(crate) fn reached_in(&self, cell: u32) -> impl Iterator<Item = Reached> {
        let states = cell << self.heading_bits..(cell + 1) << self.heading_bits;
        states.filter(|&state| self.marks.get(state) != 0).map(|state| self.reached(state))
    }

    #[inline]
    fn cost(&self, state: u32) -> f64 {
        f64::from_bits(!self.costs[state as usize])
    }

    /// `cost` rounded down to a multiple of the cheapest move. States that round alike cannot improve
    /// one another, so a field may settle them in any order, and the queue need not sort them.
    #[inline]
    fn coarse(&self, cost: f64) -> f64 {
        match cost * self.moves_per_cost {
            moves @ ..1e15 => moves as i64 as f64 * self.least_move,
            _ => cost,
        }
    }

    #[inline]
    fn reached(&self, state: u32) -> Reached {
        let mark = self.marks.get(state);
        let way = way_at(if self.heading_bits > 0 { state as u8 } else { mark });
        let (cell, cost) = (state >> self.heading_bits, self.cost(state));
        Reached { cell, cost, way: (mark & SEED == 0).then_some(way) }
    }

    fn reset(&mut self, ground: &impl Ground, scratch: &mut Scratch, bound: f64) {
        let states = self.numbering.size.area() << self.heading_bits;
        let least = ground.least_cost();
        self.marks.zero_touched(&mut self.costs);
        self.marks.reset(states);
        self.least_move = least * self.movement.diagonal_cost.min(1.0);
        self.moves_per_cost = self.least_move.recip();
        scratch.queue.reset((ground.most_cost() / 256.0).max(least / 32.0).min(least));
        make_room(&mut self.costs, states);
        (self.finishes, self.bound) = ([None; 8], bound);
    }

    /// With no heading, every heading starts at the same cost, so the first move is no turn.
    fn seed(&mut self, scratch: &mut Scratch, spot: Spot, heading: Option<Direction8>, cost: f64) {
        let headings = match heading {
            Some(heading) if self.heading_bits > 0 => heading as u32..heading as u32 + 1,
            _ => 0..1 << self.heading_bits,
        };
        for state in
            headings.map(|heading| self.numbering.cell(spot) << self.heading_bits | heading)
        {
            self.marks.set(state, SEEN | SEED);
            self.costs[state as usize] = flipped(cost);
            scratch.queue.push(cost + self.goals.estimate(spot), state);
        }
    }

    /// The loop. It is compiled apart for each use, so that none pays for another's options.
    fn settle<const TURNS: bool, const AIMED: bool, const BACKWARD: bool>(
        &mut self,
        ground: &impl Ground,
        scratch: &mut Scratch,
    ) -> Result<Progress, SearchError> {
        let (numbering, movement) = (self.numbering, self.movement);
        let stretches = Direction8::ALL.map(|way| movement.stretch(way));
        while scratch.budget > 0 {
            let Some((key, state)) = scratch.queue.pop() else { return Ok(Progress::Exhausted) };
            if AIMED && key * ROUNDING >= self.bound {
                return Ok(Progress::Exhausted);
            }
            let mark = self.marks.get(state);
            if mark & SETTLED != 0 {
                continue;
            }
            self.marks.set(state, mark | SETTLED);
            if TURNS && self.is_outdone(state) {
                continue;
            }
            let (cell, heading) = (if TURNS { state >> 3 } else { state }, way_at(state as u8));
            let (spot, cost) = (numbering.spot(cell), self.cost(state));
            scratch.budget -= 1;
            scratch.explored.push(cell);
            if AIMED && self.goals.may_be_at(spot) {
                self.note_finishes(ground, state, spot)?;
            }
            let ways =
                if BACKWARD { ground.entrances(cell, spot) } else { ground.exits(cell, spot) };
            let state_at = |way: Direction8| match numbering.step(cell, way) {
                next if TURNS => next << 3 | way as u32,
                next => next,
            };
            // Which moves improve is too irregular to branch on, so all are priced first.
            let (mut improving, mut costs) = (0, [0.0; 8]);
            ground.for_each_to_price(
                ways,
                #[inline(always)]
                |way| {
                    let (here, there) =
                        ((cell, spot), (numbering.step(cell, way), spot.step(way, 1)));
                    let ((_, from), (entered, to)) =
                        if BACKWARD { (there, here) } else { (here, there) };
                    let mut next_cost =
                        cost + ground.price(from, to, entered)? * stretches[way as usize];
                    if TURNS {
                        next_cost += movement.turning(heading, way);
                    }
                    costs[way as usize] = next_cost;
                    let known = self.costs.get(state_at(way) as usize).copied().unwrap_or(0);
                    improving |= u8::from(flipped(next_cost) > known) << way as u8;
                    Ok(())
                },
            )?;
            for way in Ways(improving).and(ways) {
                let (next, next_cost) = (state_at(way), costs[way as usize]);
                if self.marks.get(next) & SETTLED == 0 && next_cost <= self.bound {
                    self.costs[next as usize] = flipped(next_cost);
                    self.marks.set(next, SEEN | if TURNS { heading } else { way } as u8);
                    let next_key = match AIMED {
                        true => next_cost + self.goals.estimate(spot.step(way, 1)),
                        false => self.coarse(next_cost),
                    };
                    scratch
                        .queue
                        .push(if next_key <= key * ROUNDING { key } else { next_key }, next);
                }
            }
        }
        Ok(Progress::Paused)
    }

    /// Whether another heading in the same cell is so much cheaper that it could turn for less.
    fn is_outdone(&self, state: u32) -> bool {
        let cost = self.cost(state);
        (state & !7..=state | 7).any(|other| {
            self.marks.get(other) & SETTLED != 0
                && self.cost(other) + self.movement.turn_cost < cost
        })
    }

    #[cold]
    fn note_finishes(
        &mut self,
        ground: &impl Ground,
        state: u32,
        spot: Spot,
    ) -> Result<(), SearchError> {
        // At a waypoint, a dearer arrival may yet win by facing the right way for the next leg.
        let keeps_headings = !self.is_last_leg && self.heading_bits > 0;
        let (slot, slack) =
            if keeps_headings { (state & 7, self.movement.turn_cost) } else { (0, 0.0) };
        for goal in self.goals.at(spot) {
            let mut cost = self.cost(state);
            if let Some(way) = goal.last_move {
                let to = spot.step(way, 1);
                cost +=
                    ground.price(spot, to, self.numbering.cell(to))? * self.movement.stretch(way);
                cost += self.movement.turning(way_at(state as u8), way);
            }
            let best = &mut self.finishes[slot as usize];
            if best.is_none_or(|best| cost < best.cost) {
                *best = Some(Finish { state, last_move: goal.last_move, cost });
                self.bound = self.bound.min(cost + slack);
            }
        }
        Ok(())
    }

    /// The state that `state` was reached from, unless it is a seed.
    fn before(&self, state: u32) -> Option<u32> {
        let Reached { cell, way, .. } = self.reached(state);
        let heading = u32::from(self.marks.get(state)) & ((1 << self.heading_bits) - 1);
        Some(self.numbering.step(cell, way?.opposite()) << self.heading_bits | heading)
    }
}

/// A cost's bits, inverted: higher is cheaper, and the zero of fresh memory is dearer than any.
#[inline]
fn flipped(cost: f64) -> u64 {
    !cost.to_bits()
}
