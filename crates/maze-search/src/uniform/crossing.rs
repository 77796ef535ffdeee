//! Crosses the core from any of a few cells to any of a few others, by the quickest means.
//!
//! Costly cells are taken in lazily. The search leaves them out, which gives a lower bound. If its
//! route then enters none that it did not know of, that bound is met; if it does, it learns of them
//! and begins again.

use alloc::vec::Vec;
use core::iter;

use super::hadlock::Hadlock;
use super::index::Index;
use super::jump::{Ground, JumpPoints, parent_of};
use super::metric::Metric;
use super::stops::Stops;
use super::trace::Tracer;
use crate::SearchError;
use crate::cells::{Rect, Spot};
use crate::heuristic::{Distance, Estimate, LeastCosts, Plane};
use crate::kernel::{BestFirst, Progress, SEED, Space, Sparse, Store};
use crate::memory::touch;
use crate::record::{Record, Verdict};
use crate::space::{BIAS, ConfigSpace};

/// With more costly cells than this in the way, the tiles are quicker.
const MOST_COSTLY: usize = 24;

/// A maze of flat squares.
#[derive(Clone, Copy)]
pub(crate) struct Terrain<'a> {
    pub(crate) space: &'a ConfigSpace,
    pub(crate) index: &'a Index,
    /// Empty if all are 1.
    pub(crate) costs: &'a [f64],
    /// What a diagonal multiplies its cost by, if there are any.
    pub(crate) diagonal: Option<f64>,
    /// Whether the core can be crossed here, which needs nearly every cell to cost 1, and none less.
    pub(crate) may_cross: bool,
}

impl Terrain<'_> {
    #[inline]
    pub(super) fn diagonal_cost(&self) -> f64 {
        self.diagonal.unwrap_or(2.0)
    }

    /// The diagonal's cost for a search, which prefers the route with the fewest diagonals where they are as long
    /// as straight moves.
    #[inline]
    fn biased_diagonal_cost(&self) -> f64 {
        if self.diagonal == Some(1.0) { BIAS } else { self.diagonal_cost() }
    }

    #[inline]
    fn distance(&self) -> Distance {
        Distance::new(Plane::default(), LeastCosts::even(1.0, Some(self.biased_diagonal_cost())))
    }

    /// What a move between neighbours multiplies its cost by.
    #[inline]
    pub(super) fn length_of(&self, from: u32, to: u32) -> f64 {
        let [from, to] = [from, to].map(|cell| self.space.numbering.spot(cell));
        if from.x != to.x && from.y != to.y { self.diagonal_cost() } else { 1.0 }
    }
}

/// A cell of the core, and what it costs to begin or to finish there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Terminal {
    pub(super) spot: Spot,
    pub(super) cost: f64,
    /// Which goal an exit leads to.
    pub(super) tag: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Technique {
    #[default]
    Line,
    Jumps,
    Hadlock,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Crossing {
    pub(super) seeds: Vec<Terminal>,
    pub(super) exits: Vec<Terminal>,
    /// The seed and the exit of the best crossing so far.
    pub(super) best: Option<[Terminal; 2]>,
    /// No crossing that costs more, with its terminals, is of use.
    bound: f64,
    technique: Technique,
    stops: Stops,
    estimate: Estimate,
    search: BestFirst<Sparse>,
    hadlock: Hadlock,
    turns: Vec<Spot>,
    tracer: Tracer,
}

impl Crossing {
    pub(super) fn warm_up(&mut self, cells: usize, listed: usize) {
        self.search.store.warm_up(cells, listed / 4);
        self.search.warm_up(listed / 4);
        self.hadlock.warm_up(cells, listed);
        touch(&mut self.turns, listed / 16);
    }

    /// Begins between the seeds and the exits, of which there must be some.
    #[inline]
    pub(super) fn begin(
        &mut self,
        terrain: &Terrain<'_>,
        bound: f64,
        must_jump: bool,
    ) -> Result<(), SearchError> {
        let (boards, metric) = (&terrain.index.boards, Metric::of(terrain.space.profile.diagonals));
        self.bound = bound;
        self.stops.clear();
        let distance = terrain.distance();
        let mut least = f64::INFINITY;
        for (&seed, &exit) in self.seeds.iter().flat_map(|seed| iter::repeat(seed).zip(&self.exits))
        {
            let cost = seed.cost + distance.between(seed.spot, Rect::at(exit.spot)) + exit.cost;
            if cost < least {
                (least, self.best) = (cost, Some([seed, exit]));
            }
        }
        let ends = self.best.unwrap_or_default().map(|end| end.spot);
        let cells = terrain.space.numbering.size.area();
        let is_simple = self.seeds.len() == 1 && self.exits.len() == 1 && bound == f64::INFINITY;
        if least <= bound && boards.is_line_open(metric, ends) {
            self.technique = Technique::Line;
        } else if is_simple
            && metric == Metric::Manhattan
            && !must_jump
            && boards.is_cluttered(cells)
        {
            self.technique = Technique::Hadlock;
            self.hadlock.begin(cells, ends)?;
        } else {
            self.begin_jumps(terrain)?;
        }
        Ok(())
    }

    fn begin_jumps(&mut self, terrain: &Terrain<'_>) -> Result<(), SearchError> {
        let numbering = &terrain.space.numbering;
        let distance = terrain.distance();
        self.estimate.reset(distance, numbering.size.width());
        for exit in &self.exits {
            self.estimate.add(Rect::at(exit.spot), exit.cost);
            if !self.stops.contains(exit.spot) {
                self.stops.add(Rect::at(exit.spot));
            }
        }
        self.estimate.finish();
        (self.technique, self.best) = (Technique::Jumps, None);
        self.search.store.fit(numbering.size.area())?;
        self.search.reset(1.0 / 8.0, self.bound);
        for seed in &self.seeds {
            self.search.seed(numbering.cell(seed.spot), seed.spot, seed.cost, &mut self.estimate);
        }
        Ok(())
    }

    /// Goes on. On arriving, it calls `lead_in` to bring the route up to the seed, and then adds the
    /// crossing to it.
    #[inline]
    pub(super) fn run(
        &mut self,
        terrain: &Terrain<'_>,
        record: &mut Record,
        mut lead_in: impl FnMut(&mut Record, Terminal),
    ) -> Result<Verdict, SearchError> {
        loop {
            if self.technique == Technique::Jumps && self.jump(terrain, record)? == Progress::Paused
            {
                return Ok(Verdict::Paused);
            }
            let Some([seed, exit]) = self.best else { return Ok(Verdict::NoRoute) };
            let before = (record.route.cells.len(), record.route.cost);
            lead_in(record, seed);
            let first = record.route.cells.len() - 1;
            let metric = (Metric::of(terrain.space.profile.diagonals), terrain.diagonal_cost());
            let verdict = match self.technique {
                Technique::Hadlock => self.hadlock.run(&terrain.index.dead_ends, record),
                Technique::Line => {
                    record.explored.push(terrain.space.numbering.cell(seed.spot));
                    self.tracer.trace(&mut record.route, metric, seed.spot, [exit.spot]);
                    Verdict::Arrived
                }
                Technique::Jumps => {
                    self.tracer.trace(
                        &mut record.route,
                        metric,
                        seed.spot,
                        self.turns.iter().rev().copied(),
                    );
                    Verdict::Arrived
                }
            };
            if verdict == Verdict::Arrived
                && (terrain.costs.is_empty() || self.pay(terrain, record, first))
            {
                return Ok(verdict);
            }
            record.route.truncate(before.0, before.1);
            if verdict != Verdict::Arrived {
                return Ok(verdict);
            } else if self.stops.costly() > MOST_COSTLY {
                return Ok(Verdict::GaveUp);
            }
            self.begin_jumps(terrain)?;
        }
    }

    /// Adds the costly cells after the route's `first` to its cost. Says whether all were known.
    fn pay(&mut self, terrain: &Terrain<'_>, record: &mut Record, first: usize) -> bool {
        let known = self.stops.costly();
        for step in record.route.cells[first..].windows(2) {
            let cost = terrain.costs[step[1] as usize];
            if cost != 1.0 {
                record.route.cost += (cost - 1.0) * terrain.length_of(step[0], step[1]);
                let spot = terrain.space.numbering.spot(step[1]);
                if self.stops.costly() <= MOST_COSTLY && self.stops.surcharge(spot).is_none() {
                    self.stops.add_costly(spot, cost);
                }
            }
        }
        self.stops.costly() == known
    }

    fn jump(
        &mut self,
        terrain: &Terrain<'_>,
        record: &mut Record,
    ) -> Result<Progress, SearchError> {
        let Self { search, estimate, stops, exits, best, .. } = self;
        let (numbering, diagonals) = (terrain.space.numbering, terrain.space.profile.diagonals);
        let diagonal_cost = terrain.biased_diagonal_cost();
        let ground =
            Ground { boards: &terrain.index.boards, stops, numbering, diagonals, diagonal_cost };
        let mut run = Run { search, estimate, stops, exits, best, record };
        let progress = match Metric::of(diagonals) {
            Metric::Manhattan => run.over(JumpPoints::<false, false>(ground)),
            Metric::Octile if diagonals.cuts_corners() => {
                run.over(JumpPoints::<true, true>(ground))
            }
            Metric::Octile => run.over(JumpPoints::<true, false>(ground)),
        }?;
        if let (Progress::Done, Some([seed, exit])) = (progress, &mut self.best) {
            self.turns.clear();
            let mut cell = numbering.cell(exit.spot);
            while let link = self.search.store.label(cell).link
                && link != SEED
            {
                self.turns.push(numbering.spot(cell));
                cell = parent_of(link);
            }
            let first = numbering.spot(cell);
            *seed = self.seeds.iter().copied().find(|seed| seed.spot == first).unwrap_or(*seed);
        }
        Ok(progress)
    }
}

struct Run<'a> {
    search: &'a mut BestFirst<Sparse>,
    estimate: &'a mut Estimate,
    stops: &'a Stops,
    exits: &'a [Terminal],
    best: &'a mut Option<[Terminal; 2]>,
    record: &'a mut Record,
}

impl Run<'_> {
    #[inline(never)]
    fn over(&mut self, mut space: impl Space<Position = Spot>) -> Result<Progress, SearchError> {
        let Record { explored, budget, .. } = self.record;
        self.search.run(&mut space, self.estimate, budget, |search, _, node| {
            explored.push(node.state);
            if self.stops.lines_at(node.position) == [true; 2] {
                for &exit in self.exits.iter().filter(|exit| exit.spot == node.position) {
                    if node.cost + exit.cost <= search.bound {
                        *self.best = Some([Terminal::default(), exit]);
                        search.beat(node.cost + exit.cost);
                    }
                }
            }
            Ok(true)
        })
    }
}
