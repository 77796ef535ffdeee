//! What a prepared maze keeps for its tiles, and when searches mend it after edits.
//!
//! No search waits for a repair: it sweeps a tile whose table is spoilt, and does without a landmark
//! that is set aside. Each earns *credit* by the work that it does, and the next spends that on
//! repairs. So upkeep is a bounded share of the work at any rate of edits. All is counted in sweeps of
//! one tile, and never by a clock, so the same calls give the same routes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::landmarks::{self, Landmarks};
use super::lanes::Number;
use super::ports::Ports;
use super::scale::Scale;
use super::sweep::{SWEEP_WORK, Sweeper};
use super::table::{Nodes, Table};
use crate::cells::Spot;
use crate::kernel::Progress;
use crate::memory::{OutOfMemory, refill};
use crate::space::{ConfigSpace, MazeGraph};

/// What building a table costs. A tile gets its table back once it has been swept as many times.
const TABLE_PRICE: u16 = 40;
/// A search earns one sweep of credit for so many of its sweeps. It earns more for what the upkeep has
/// made quicker: a sweep that landmarks guided, which spared it others, and a crossing by a table.
const SWEEPS_A_CREDIT: u32 = 6;
const GUIDED_SWEEPS_A_CREDIT: u32 = 2;
const CROSSINGS_A_CREDIT: u32 = 4;
/// A search makes so many sweeps near its ends, whatever guides it.
const UNGUIDED_SWEEPS: u32 = 16;
/// Credit is capped at half the tiles, or this, so that no search stalls to spend it.
const LEAST_CAP: u32 = 128;
/// So many landmarks give most of what all do, so they are mended before any table.
const FIRST_LANDMARKS: usize = 8;
/// One landmark is measured afresh each time that one table in so many has been rebuilt.
const TILES_A_SURVEY: usize = 16;
/// Narrow tables are made wide once routes that they could not prove have cost so many sweeps a tile.
const MISSES_A_TILE: u64 = 16;
/// How many cells' costs choose the units of the tables.
const SAMPLES: usize = 1024;

/// What one search did.
#[derive(Clone, Debug, Default)]
pub(super) struct Work {
    pub(super) sweeps: u32,
    pub(super) crossings: u32,
    /// The tiles that it swept for lack of a table, once for each time.
    pub(super) lacked: Vec<u32>,
}

impl Work {
    pub(super) fn clear(&mut self) {
        (self.sweeps, self.crossings) = (0, 0);
        self.lacked.clear();
    }
}

/// Tables and landmarks in one kind of number.
#[derive(Clone, Debug)]
pub(super) struct Tables<N: Number> {
    pub(super) scale: Scale,
    pub(super) tables: Vec<Table<N>>,
    pub(super) landmarks: Landmarks<N>,
    /// For each tile, how often it has been swept for lack of a table since its last edit.
    rents: Vec<u16>,
    /// The tiles whose rent has reached the price of a table.
    due: Vec<u32>,
    credit: u32,
    rebuilt: usize,
    bytes: u64,
    sweeper: Sweeper<N>,
}

impl<N: Number> Tables<N> {
    /// With no table built and no landmark measured.
    fn new(space: &ConfigSpace, scale: Scale, budget: u64) -> Result<Box<Self>, OutOfMemory> {
        let (bytes, tiles) = (Self::least_bytes(space), space.tiling.len());
        (bytes <= budget).then_some(()).ok_or(OutOfMemory)?;
        let (mut tables, mut rents, due, sweeper) = Default::default();
        refill(&mut tables, tiles, Table::default())?;
        refill(&mut rents, tiles, 0)?;
        let landmarks = Landmarks::new(space)?;
        Ok(Box::new(Self {
            scale,
            tables,
            landmarks,
            rents,
            due,
            credit: 0,
            rebuilt: 0,
            bytes,
            sweeper,
        }))
    }

    fn least_bytes(space: &ConfigSpace) -> u64 {
        let tile = (size_of::<Table<N>>() + size_of::<u16>()) as u64;
        size_of::<Self>() as u64 + space.tiling.len() as u64 * tile + Landmarks::<N>::bytes(space)
    }

    /// What they take when every tile has its table.
    fn full_bytes(graph: &MazeGraph<'_>) -> u64 {
        let nodes = |tile| Nodes::of(graph, &Ports::of(graph.space, tile));
        let tables = (0..graph.space.tiling.len() as u32).filter_map(nodes);
        Self::least_bytes(graph.space) + tables.map(|nodes| nodes.bytes::<N>()).sum::<u64>()
    }

    fn most_credit(&self) -> u32 {
        LEAST_CAP.max(self.tables.len() as u32 / 2)
    }

    fn complete(&mut self, graph: &MazeGraph<'_>, budget: u64) {
        (0..self.tables.len() as u32).for_each(|tile| self.build(graph, tile, budget));
        while let Some(landmark) = self.landmarks.next_to_mend() {
            self.landmarks.mend((graph, self.scale), landmark, &mut self.sweeper);
        }
        self.credit = self.most_credit();
    }

    /// Builds a tile's table, if there is room for it.
    fn build(&mut self, graph: &MazeGraph<'_>, tile: u32, budget: u64) {
        let table = &mut self.tables[tile as usize];
        let Some(nodes) = Nodes::of(graph, &Ports::of(graph.space, tile)) else { return };
        let others = self.bytes - table.nodes.bytes::<N>();
        if others + nodes.bytes::<N>() <= budget {
            if table.build((graph, self.scale), (tile, nodes), &mut self.sweeper).is_err() {
                *table = Table::default();
            }
            self.bytes = others + table.nodes.bytes::<N>();
        }
    }

    #[inline]
    fn spoil(&mut self, tile: u32, eases: bool) {
        (self.tables[tile as usize].is_fresh, self.rents[tile as usize]) = (false, 0);
        if eases {
            self.landmarks.note_eased(tile);
        }
    }

    /// The links have changed, and the numbers of their ports with them.
    fn relink(&mut self, space: &ConfigSpace) -> Result<(), OutOfMemory> {
        let mut landmarks = Landmarks::new(space)?;
        landmarks.revision = self.landmarks.revision + 1;
        self.landmarks = landmarks;
        let tables = self.tables.iter().map(|table| table.nodes.bytes::<N>());
        self.bytes = Self::least_bytes(space) + tables.sum::<u64>();
        Ok(())
    }

    fn has_work(&self) -> bool {
        let is_table_due = !self.due.is_empty() && self.credit >= TABLE_PRICE.into();
        is_table_due || self.credit > 0 && self.landmarks.next_to_mend().is_some()
    }

    fn spend(&mut self, graph: &MazeGraph<'_>, bytes: u64, budget: &mut u64) -> Progress {
        while self.credit > 0 {
            let landmark = self.landmarks.next_to_mend();
            let is_urgent = landmark.is_some_and(|landmark| landmark < FIRST_LANDMARKS);
            let price = match (self.due.last(), landmark) {
                (Some(_), _) if !is_urgent && self.credit < TABLE_PRICE.into() => break,
                (None, None) => break,
                _ if *budget == 0 => return Progress::Paused,
                (Some(&tile), _) if !is_urgent => self.rebuild(graph, tile, bytes),
                (_, landmark) => {
                    self.landmarks.mend(
                        (graph, self.scale),
                        landmark.unwrap_or(0),
                        &mut self.sweeper,
                    );
                    1
                }
            };
            self.credit -= u32::from(price);
            *budget = budget.saturating_sub(u64::from(price) * SWEEP_WORK);
        }
        Progress::Done
    }

    /// Gives the last tile that is due its table, unless it has been edited again, and says what that cost.
    fn rebuild(&mut self, graph: &MazeGraph<'_>, tile: u32, bytes: u64) -> u16 {
        self.due.pop();
        if self.rents[tile as usize] < TABLE_PRICE || self.tables[tile as usize].is_fresh {
            return 0;
        }
        self.build(graph, tile, bytes);
        self.rebuilt += usize::from(self.tables[tile as usize].is_fresh);
        let period = self.tables.len().div_ceil(TILES_A_SURVEY);
        if self.tables[tile as usize].is_fresh && self.rebuilt.is_multiple_of(period) {
            self.landmarks.give_up(self.rebuilt / period % landmarks::COUNT);
        }
        TABLE_PRICE
    }

    fn earn(&mut self, work: &Work) {
        let is_guided = self.landmarks.usable().count_ones() as usize >= FIRST_LANDMARKS;
        let guided = if is_guided { work.sweeps.saturating_sub(UNGUIDED_SWEEPS) } else { 0 };
        let earned = (work.sweeps - guided).div_ceil(SWEEPS_A_CREDIT)
            + guided / GUIDED_SWEEPS_A_CREDIT
            + work.crossings / CROSSINGS_A_CREDIT;
        self.credit = (self.credit + earned).min(self.most_credit());
        for &tile in &work.lacked {
            let rent = &mut self.rents[tile as usize];
            *rent = rent.saturating_add(1);
            self.due.extend((*rent == TABLE_PRICE).then_some(tile));
        }
    }
}

#[derive(Clone, Debug)]
enum State {
    /// The first search over tiles begins them.
    Unmade,
    /// Not even the landmarks fit.
    Refused,
    Narrow(Box<Tables<u32>>),
    Wide(Box<Tables<f64>>),
}

/// Runs `$body` on the tables, whichever kind they are.
macro_rules! with_tables {
    ($state:expr, $tables:ident => $body:expr, else $otherwise:expr) => {
        match $state {
            State::Narrow($tables) => $body,
            State::Wide($tables) => $body,
            State::Unmade | State::Refused => $otherwise,
        }
    };
}

/// The tiles of a maze that is prepared for one movement.
#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    state: State,
    /// The bytes that they may take.
    budget: u64,
    /// The sweeps spent on routes that narrow tables could not prove, less those that they saved.
    misses: u64,
}

impl Tiles {
    pub(crate) fn new(budget: u64) -> Self {
        Self { state: State::Unmade, budget, misses: 0 }
    }

    /// Makes all that fits the budget. If that is not everything, it gives the bytes that would be.
    pub(crate) fn complete(&mut self, graph: &MazeGraph<'_>) -> Option<u64> {
        let narrow = Scale::narrow::<SAMPLES>(graph);
        self.begin(graph, narrow);
        with_tables!(&mut self.state, tables => tables.complete(graph, self.budget), else ());
        let needed = match narrow {
            Some(_) => Tables::<u32>::full_bytes(graph),
            None => Tables::<f64>::full_bytes(graph),
        };
        (needed > self.memory()).then_some(needed)
    }

    fn begin(&mut self, graph: &MazeGraph<'_>, narrow: Option<Scale>) {
        self.state = State::Refused;
        let state = match narrow {
            Some(scale) => Tables::new(graph.space, scale, self.budget).map(State::Narrow),
            None => Tables::new(graph.space, Scale::wide(graph), self.budget).map(State::Wide),
        };
        (self.state, self.misses) = (state.unwrap_or(State::Refused), 0);
    }

    pub(crate) fn memory(&self) -> u64 {
        with_tables!(&self.state, tables => tables.bytes, else 0)
    }

    pub(crate) fn is_made(&self) -> bool {
        with_tables!(&self.state, _tables => true, else false)
    }

    pub(super) fn narrow(&self) -> Option<&Tables<u32>> {
        if let State::Narrow(tables) = &self.state { Some(tables) } else { None }
    }

    pub(super) fn wide(&self) -> Option<&Tables<f64>> {
        if let State::Wide(tables) = &self.state { Some(tables) } else { None }
    }

    /// Takes in that the moves into `spot`, out of it or past its corners have changed, and whether
    /// any may have become cheaper.
    #[inline]
    pub(crate) fn note_edit(&mut self, space: &ConfigSpace, spot: Spot, eases: bool) {
        let tiles = space.tiling.covering(spot);
        with_tables!(&mut self.state, tables => tiles.for_each(|(tile, _)| tables.spoil(tile, eases)), else ());
    }

    /// Takes in that the maze has other portals. Their ends must be noted as edits too.
    pub(crate) fn note_links(&mut self, space: &ConfigSpace) {
        if with_tables!(&mut self.state, tables => tables.relink(space).is_err(), else false) {
            self.state = State::Unmade;
        }
    }

    /// Whether [`Tiles::mend`] has anything to do.
    pub(super) fn has_work(&self) -> bool {
        with_tables!(&self.state, tables => tables.has_work(), else matches!(self.state, State::Unmade))
    }

    /// Spends the credit that searches have earned, as far as a query's `budget` goes. `graph` must
    /// have no patch.
    pub(super) fn mend(&mut self, graph: &MazeGraph<'_>, budget: &mut u64) -> Progress {
        if let State::Unmade = self.state {
            self.begin(graph, Scale::narrow::<SAMPLES>(graph));
        }
        with_tables!(&mut self.state, tables => tables.spend(graph, self.budget, budget), else Progress::Done)
    }

    /// Whether [`Tiles::earn`] would change anything.
    pub(super) fn would_earn(&self, work: &Work, is_miss: bool) -> bool {
        let is_short = with_tables!(&self.state, tables => tables.credit < tables.most_credit(), else return false);
        is_short || is_miss || self.misses > 0 || !work.lacked.is_empty()
    }

    /// Credits a search's `work`. It `is_miss` if it needed wide labels, and the tables are narrow.
    pub(super) fn earn(&mut self, graph: &MazeGraph<'_>, work: &Work, is_miss: bool) {
        with_tables!(&mut self.state, tables => tables.earn(work), else ());
        self.misses = match is_miss {
            true => self.misses + u64::from(work.sweeps),
            false => self.misses.saturating_sub(work.crossings.into()),
        };
        if self.misses > MISSES_A_TILE * graph.space.tiling.len() as u64 {
            self.begin(graph, None);
        }
    }
}
