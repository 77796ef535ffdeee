//! A* over tiles, backward from the goals, so that any number of them are just sources.
//!
//! Invariant: where a port's label has fallen, the tile beyond it waits in the queue, with a key no
//! higher than that label plus its estimate. The estimate is admissible, and a tile may be visited
//! again. So when no key is below the start's label, that label is the least.

use alloc::vec::Vec;

use fearless_simd::{Simd, dispatch};

use super::estimate::Estimate;
use super::frontier::{Frontier, PortState};
use super::landmarks::Landmarks;
use super::lanes::{Line, NUDGE, Number, Vector};
use super::leg::TileLeg;
use super::ports::{LINKS, Port, Ports};
use super::scale::Scale;
use super::sweep::{Axis, SWEEP_WORK, Sweeper};
use super::table::FACES;
use super::trace::Hop;
use super::upkeep::{Tables, Work};
use crate::cells::{Rect, Spot};
use crate::heuristic::LeastCosts;
use crate::kernel::Progress;
use crate::memory::OutOfMemory;
use crate::record::Record;
use crate::space::tiling::{LEFT, Local, RIGHT, SIDE};
use crate::space::{Flow, Graph, MazeGraph};
use crate::vectors;

/// What crossing a tile by its table counts for in a query's budget.
pub(super) const TABLE_WORK: u64 = 4;
/// A goal so many cells away may be reached in the time that landmarks take to set up. So the
/// geometry guides that many more visits first.
const NEAR: i32 = SIDE as i32;
const NEAR_VISITS: u32 = 3;

/// Above the wide label of any route that is free, and lost in any other sum.
const ABOVE_ORIGIN: f64 = 1e-270;

#[derive(Clone, Debug, Default)]
pub(super) struct Search<N: Number> {
    pub(super) scale: Scale,
    pub(super) frontier: Frontier<N>,
    /// The start's label, or else the highest that is worth having.
    pub(super) best: N,
    pub(super) has_arrived: bool,
    pub(super) work: Work,
    pub(super) start: Spot,
    /// The tiles that hold the start, which are always swept.
    pub(super) start_tiles: Vec<(u32, Local)>,
    /// The rectangle round the goals.
    pub(super) goals: Rect,
    pub(super) estimate: Estimate<N>,
    /// The visits left before the estimate is made afresh, if it is to be.
    refresh_in: Option<u32>,
    /// What the estimate was made from: the landmarks' revision, and the maze's least costs.
    pub(super) revision: Option<u64>,
    pub(super) least: LeastCosts,
    pub(super) sweeper: Sweeper<N>,
    pub(super) hops: Vec<Hop>,
}

/// What a search reads.
#[derive(Clone, Copy)]
pub(super) struct Context<'a, N: Number> {
    pub(super) graph: &'a MazeGraph<'a>,
    pub(super) tables: Option<&'a Tables<N>>,
}

impl<'a, N: Number> Context<'a, N> {
    /// The moves by which an agent gets clear of walls are not among those that landmarks measured.
    pub(super) fn landmarks(&self) -> Option<&'a Landmarks<N>> {
        self.tables.filter(|_| !self.graph.escapes()).map(|tables| &tables.landmarks)
    }
}

impl<N: Number> Search<N> {
    /// Takes the memory for a search of so many `tiles`.
    pub(super) fn warm_up(&mut self, tiles: usize, has_tables: bool) {
        self.frontier.warm_up(tiles, has_tables);
        self.hops.reserve(tiles);
    }

    pub(super) fn begin(
        &mut self,
        context: Context<'_, N>,
        scale: Scale,
        leg: &TileLeg<'_>,
    ) -> Result<(), OutOfMemory> {
        let (graph, numbering) = (context.graph, context.graph.numbering());
        (self.scale, self.start, self.has_arrived) = (scale, leg.start, false);
        self.best =
            N::at_most(leg.cap * scale.units * scale.bias + ABOVE_ORIGIN).after(N::weight(0.0));
        self.work.clear();
        self.frontier.reset(graph.space)?;
        self.start_tiles.clear();
        self.start_tiles.extend(graph.space.tiling.covering(leg.start));
        let spots = leg.goals.iter().map(|goal| numbering.spot(goal.cell));
        self.goals = spots.clone().map(Rect::at).reduce(Rect::union).unwrap_or_default();

        let landmarks = context.landmarks().filter(|landmarks| landmarks.usable() != 0);
        let is_near = self.goals.grown(NEAR, NEAR).contains(leg.start);
        self.refresh_in = landmarks.map(|_| if is_near { 1 + NEAR_VISITS } else { 1 });
        (self.revision, self.least) = (None, graph.least);
        let goal = landmarks.is_none().then_some(self.goals.low);
        self.estimate.use_geometry((graph, scale), leg.start, goal);
        for (goal, spot) in leg.goals.iter().zip(spots) {
            let (tile, local) = graph.space.tiling.owner(spot);
            let (place, units) = (self.frontier.reach(tile)?, goal.cost * scale.units);
            let interior = self.frontier.interior(place)?;
            let label = &mut self.frontier.interiors[interior][local];
            *label = label.lesser(N::at_most(units));
            let state = &mut self.frontier.tiles.values[place];
            (state.has_goal, state.is_unsettled) = (true, true);
            self.frontier.push(place, N::at_most(units + self.estimate.at_spot(spot)));
        }
        Ok(())
    }

    /// Takes in that a move within `tile` may have become cheaper while the search was paused.
    pub(super) fn note_eased(&mut self, tile: u32) {
        if let Some(place) = self.frontier.tiles.place_of(tile) {
            self.frontier.tiles.values[place].is_unsettled = true;
            self.frontier.push(place, N::ORIGIN);
        }
    }

    #[inline(never)]
    pub(super) fn run(
        &mut self,
        context: Context<'_, N>,
        record: &mut Record,
    ) -> Result<Progress, OutOfMemory> {
        let revision = context.landmarks().map(|landmarks| landmarks.revision);
        if self.revision.is_some() && self.revision != revision
            || !context.graph.least.is_as_high_as(&self.least)
        {
            self.refresh_in = Some(0);
        }
        loop {
            if self.refresh_in.take_if(|left| *left == 0).is_some() {
                self.refresh_estimate(context);
            }
            let progress =
                dispatch!(vectors::level(), simd => self.visit_tiles(simd, context, record))?;
            if let Some(progress) = progress {
                return Ok(progress);
            }
        }
    }

    /// It gives `None` when it is time to make the estimate afresh.
    #[inline(always)]
    fn visit_tiles<S: Simd>(
        &mut self,
        simd: S,
        context: Context<'_, N>,
        record: &mut Record,
    ) -> Result<Option<Progress>, OutOfMemory> {
        while self.refresh_in != Some(0) {
            if record.budget == 0 {
                return Ok(Some(Progress::Paused));
            }
            let Some((place, key)) = self.frontier.pop(self.best) else {
                return Ok(Some(Progress::Done));
            };
            let tile = self.frontier.tiles.numbers[place];
            let ports = Ports::of(context.graph.space, tile);
            let mut offers = [Line::INFINITE; FACES];
            self.prefetch(context, &ports);
            let is_new = !self.frontier.tiles.values[place].is_swept;
            let (work, has_offers) = match self.table_of(context, place) {
                Some(table) => {
                    (TABLE_WORK, self.cross(simd, (place, key), &ports, table, &mut offers))
                }
                None => (SWEEP_WORK, self.sweep(context, place, &ports)?),
            };
            record.budget = record.budget.saturating_sub(work);
            self.refresh_in.iter_mut().for_each(|left| *left -= 1);
            if !has_offers {
                continue;
            }
            if is_new && work == SWEEP_WORK {
                record.explore_tile(ports.window, ports.owned(self.sweeper.weights.enterable()))?;
            }
            let interior = self.frontier.tiles.values[place].interior;
            for port in ports.iter() {
                if let Some(interior) = interior {
                    let labels = &self.frontier.interiors[interior as usize];
                    offers[port.face] = match port.face {
                        LEFT | RIGHT => self.sweeper.column(labels, ports.line(port)),
                        _ => ports.read(port, labels),
                    };
                }
                let offered = N::Vector::load(simd, &offers[port.face].0);
                self.lower(simd, context, (&ports, port), offered)?;
                if port.face == LINKS {
                    self.follow_links(context, &ports, port)?;
                }
            }
        }
        Ok(None)
    }

    /// Spreads the waiting labels over all of a tile's cells. It says whether there were any.
    #[inline(never)]
    pub(super) fn sweep(
        &mut self,
        context: Context<'_, N>,
        place: usize,
        ports: &Ports<'_>,
    ) -> Result<bool, OutOfMemory> {
        let upcoming = self.frontier.upcoming();
        let (tile, interior) = (self.frontier.tiles.numbers[place], self.frontier.interior(place)?);
        let Frontier { ports: known, tiles, interiors, .. } = &mut self.frontier;
        let (state, labels) = (&mut tiles.values[place], &mut interiors[interior]);
        let waiting = core::mem::take(&mut state.waiting);
        let mut has_changed = core::mem::take(&mut state.is_unsettled);
        // A tile that was crossed by its table, until an edit spoilt that, has yet to see those labels.
        let was_crossed = core::mem::take(&mut state.relaxed) != [0; FACES];
        for port in ports.iter().filter(|port| was_crossed || waiting[port.face] != 0) {
            has_changed |=
                known.get(port.number).is_some_and(|at| ports.merge(port, &at.labels, labels));
        }
        if !has_changed {
            return Ok(false);
        }
        state.is_swept = true;
        let [top, left, bottom, right, _] = waiting.map(u16::count_ones);
        let axis = if top + bottom >= left + right { Axis::Vertical } else { Axis::Horizontal };
        self.sweeper.load(context.graph, tile, Flow::Backward, self.scale);
        if let Some(next) = upcoming {
            context.graph.space.tiling.prefetch(next, context.graph.costs);
            context.graph.space.tiling.prefetch(next, &context.graph.space.moves);
        }
        self.sweeper.solve(labels, axis, NUDGE);
        self.work.sweeps += 1;
        for &(_, start) in self.start_tiles.iter().filter(|start| start.0 == tile) {
            self.has_arrived |= labels[start] < self.best;
            self.best = self.best.lesser(labels[start]);
        }
        Ok(true)
    }

    /// Takes the `offers` that are lower than a port's labels, and queues the tile that has yet to
    /// see them, if there is one.
    #[inline(always)]
    fn lower<S: Simd>(
        &mut self,
        simd: S,
        context: Context<'_, N>,
        (ports, port): (&Ports<'_>, Port),
        offers: N::Vector<S>,
    ) -> Result<(), OutOfMemory> {
        let known = &mut self.frontier.ports;
        let at = match known.place_of(port.number) {
            Some(at) => at,
            None if offers.below(N::Vector::splat(simd, N::INFINITE)) == 0 => return Ok(()),
            None => {
                let mut state = PortState { labels: Line::INFINITE, estimates: Line::INFINITE };
                self.estimate
                    .at_port(simd, (ports, port), context.landmarks())
                    .store(&mut state.estimates.0);
                known.insert(port.number, state)?
            }
        };
        let PortState { labels, estimates } = &mut known.values[at];
        let before = N::Vector::load(simd, &labels.0);
        let fallen = offers.improves(before);
        if fallen == 0 {
            return Ok(());
        }
        // Only the lanes that are queued may change. A table skips a lane whose neighbour is lower, so a
        // fall by rounding alone could have two neighbours each skipped for the other.
        let offers = offers.only(fallen);
        before.lesser(offers).store(&mut labels.0);
        let key = offers.plus(N::Vector::load(simd, &estimates.0)).least();
        if let Some(beyond) = port.beyond {
            let place = self.frontier.reach(beyond)?;
            self.frontier.tiles.values[place].waiting
                [if port.face == LINKS { LINKS } else { port.face ^ 2 }] |= fallen;
            if key < self.best {
                self.frontier.push(place, key);
                let tables = context.tables.into_iter();
                tables
                    .for_each(|tables| tables.tables[beyond as usize].prefetch_side(port.face ^ 2));
            }
        }
        Ok(())
    }

    /// Carries the labels of a group to the far ends of its links.
    #[inline(never)]
    fn follow_links(
        &mut self,
        context: Context<'_, N>,
        ports: &Ports<'_>,
        group: Port,
    ) -> Result<(), OutOfMemory> {
        let Some(&PortState { labels, .. }) = self.frontier.ports.get(group.number) else {
            return Ok(());
        };
        let reached = ports.lanes(group).filter(|&lane| labels.0[lane] < N::INFINITE);
        let reached = reached.map(|lane| 1 << lane).sum();
        for (lane, cost, far) in ports.links(*context.graph, (group, reached), Flow::Backward) {
            let label = labels.0[lane].after(N::weight(cost * self.scale.units));
            if self.frontier.ports.get(far.port).is_none_or(|at| label < at.labels.0[far.lane]) {
                let ports = Ports::of(context.graph.space, far.tile);
                let port = Port { number: far.port, face: LINKS, beyond: Some(far.tile) };
                dispatch!(vectors::level(), simd => {
                    let offers = N::Vector::splat(simd, label).only(1 << far.lane);
                    self.lower(simd, context, (&ports, port), offers)
                })?;
            }
        }
        Ok(())
    }
}
