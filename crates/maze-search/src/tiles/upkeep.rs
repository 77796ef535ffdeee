//! What a prepared maze keeps for its tiles, and when searches mend it after edits.
//!
//! No search waits for a repair: it sweeps a tile whose table is spoilt, and does without a landmark
//! that is set aside. Each earns *credit* by the work that it does, and the next spends that on
//! repairs. So upkeep is a bounded share of the work at any rate of edits. All is counted in sweeps of
//! one tile, and never by a clock, so the same calls give the same routes.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::mem::take;

use super::landmarks::{self, Landmarks};
use super::lanes::Number;
use super::ports::Ports;
use super::scale::Scale;
use super::sweep::{SWEEP_WORK, Sweeper};
use super::table::{Nodes, Table};
use crate::cells::ones;
use crate::kernel::Progress;
use crate::memory::{OutOfMemory, refill};
use crate::space::tiling::Local;
use crate::space::{ConfigSpace, MazeGraph};

/// What building a table costs. A tile gets its table back once it has been swept as many times.
const TABLE_PRICE: u16 = 40;
/// A search earns one sweep of credit for so many of its sweeps. It earns more for what the upkeep has
/// made quicker: a sweep that landmarks guided, which spared it others, and a crossing by a table.
const SWEEPS_A_CREDIT: u32 = 8;
const CREDITS_A_GUIDED_SWEEP: u32 = 2;
const CROSSINGS_A_CREDIT: u32 = 4;
/// A search makes so many sweeps near its ends, whatever guides it.
const UNGUIDED_SWEEPS: u32 = 16;
/// Credit is capped at half the tiles, or this, so that no search stalls to spend it.
const LEAST_CAP: u32 = 128;
/// So many landmarks give most of what all do, so they are mended before any table.
const FIRST_LANDMARKS: usize = 8;
/// One landmark is measured afresh each time that one table in so many has been rebuilt.
const TILES_A_SURVEY: usize = 16;
/// Edits are steady if costs fall again within so many searches, and the landmarks may then be stretched.
const STEADY_WITHIN: u32 = 32;
/// After so many searches with no fall in any cost, spare credit measures stretched landmarks afresh.
const CALM_AFTER: u32 = 256;
/// A search mends nothing if, since the one before, a cell was eased for every so many tiles, and at
/// least so many in all. Credit could never keep up with that.
const TILES_AN_EASING: usize = 32;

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
    /// The cells that have been eased since the last search, and the searches since any was.
    easings: usize,
    calm: u32,
    rebuilt: usize,
    bytes: u64,
    sweeper: Sweeper<N>,
}

impl<N: Number> Tables<N> {
    /// With no table built and no landmark measured.
    pub(super) fn new(
        space: &ConfigSpace,
        scale: Scale,
        (budget, revision): (u64, u64),
    ) -> Result<Box<Self>, OutOfMemory> {
        let (bytes, tiles) = (Self::least_bytes(space), space.tiling.len());
        (bytes <= budget).then_some(()).ok_or(OutOfMemory)?;
        let (mut tables, mut rents, due, sweeper) = Default::default();
        refill(&mut tables, tiles, Table::default())?;
        refill(&mut rents, tiles, 0)?;
        let landmarks = Landmarks::new(space, revision)?;
        Ok(Box::new(Self {
            scale,
            tables,
            landmarks,
            rents,
            due,
            credit: 0,
            easings: 0,
            calm: CALM_AFTER,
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
    pub(super) fn full_bytes(graph: &MazeGraph<'_>) -> u64 {
        let nodes = |tile| Nodes::of(graph, &Ports::of(graph.space, tile));
        let tables = (0..graph.space.tiling.len() as u32).filter_map(nodes);
        Self::least_bytes(graph.space) + tables.map(|nodes| nodes.bytes::<N>()).sum::<u64>()
    }

    pub(super) fn memory(&self) -> u64 {
        self.bytes
    }

    /// Whether most tiles have been eased since the landmarks last took that in.
    pub(super) fn is_ruined(&self) -> bool {
        2 * self.landmarks.eased_tiles() > self.tables.len()
    }

    fn most_credit(&self) -> u32 {
        LEAST_CAP.max(self.tables.len() as u32 / 2)
    }

    pub(super) fn complete(&mut self, graph: &MazeGraph<'_>, budget: u64) {
        (0..self.tables.len() as u32).for_each(|tile| self.build(graph, tile, budget));
        while let Some(landmark) = self.landmarks.next_to_mend() {
            self.landmarks.mend((graph, self.scale), (landmark, false), &mut self.sweeper);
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
    pub(super) fn spoil(&mut self, tile: u32) {
        (self.tables[tile as usize].is_fresh, self.rents[tile as usize]) = (false, 0);
    }

    #[inline]
    pub(super) fn ease(&mut self, tile: u32, cell: Local) {
        self.landmarks.note_eased(tile, cell);
        self.easings += 1;
    }

    /// The links have changed, and the numbers of their ports with them.
    pub(super) fn relink(&mut self, space: &ConfigSpace) -> Result<(), OutOfMemory> {
        self.landmarks = Landmarks::new(space, self.landmarks.revision + 1)?;
        let tables = self.tables.iter().map(|table| table.nodes.bytes::<N>());
        self.bytes = Self::least_bytes(space) + tables.sum::<u64>();
        Ok(())
    }

    pub(super) fn has_work(&self) -> bool {
        let is_table_due = !self.due.is_empty() && self.credit >= TABLE_PRICE.into();
        let is_flooded = self.easings > (self.tables.len() / TILES_AN_EASING).max(TILES_AN_EASING);
        !is_flooded && (is_table_due || self.credit > 0 && self.landmarks.next_to_mend().is_some())
    }

    pub(super) fn spend(
        &mut self,
        graph: &MazeGraph<'_>,
        bytes: u64,
        budget: &mut u64,
    ) -> Progress {
        while self.credit > 0 {
            let landmark = self.landmarks.next_to_mend();
            let is_urgent = landmark.is_some_and(|landmark| landmark < FIRST_LANDMARKS);
            let price = match (self.due.last(), landmark) {
                (Some(_), _) if !is_urgent && self.credit < TABLE_PRICE.into() => break,
                (None, None) => break,
                _ if *budget == 0 => return Progress::Paused,
                (Some(&tile), _) if !is_urgent => self.rebuild(graph, tile, bytes),
                (_, landmark) => {
                    let task = (landmark.unwrap_or(0), self.calm < STEADY_WITHIN);
                    self.landmarks.mend((graph, self.scale), task, &mut self.sweeper)
                }
            };
            self.credit = self.credit.saturating_sub(price.into());
            *budget = budget.saturating_sub(u64::from(price) * SWEEP_WORK);
            // Another step could overrun what is left.
            if *budget < u64::from(landmarks::CELL_PRICE) * SWEEP_WORK {
                *budget = 0;
            }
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

    /// Whether a search that swept no spoilt tile leaves all this as it is.
    pub(super) fn is_at_rest(&self) -> bool {
        (self.credit, self.calm, self.easings) == (self.most_credit(), CALM_AFTER, 0)
            && self.landmarks.stretched == 0
    }

    pub(super) fn earn(&mut self, work: &Work) {
        let is_guided = self.landmarks.usable().count_ones() as usize >= FIRST_LANDMARKS;
        let guided = if is_guided { work.sweeps.saturating_sub(UNGUIDED_SWEEPS) } else { 0 };
        let earned = (work.sweeps - guided).div_ceil(SWEEPS_A_CREDIT)
            + guided * CREDITS_A_GUIDED_SWEEP
            + work.crossings / CROSSINGS_A_CREDIT;
        self.credit = (self.credit + earned).min(self.most_credit());
        self.calm = if take(&mut self.easings) > 0 { 0 } else { CALM_AFTER.min(self.calm + 1) };
        if let Some(landmark) = ones(self.landmarks.stretched).next()
            && (self.calm, self.credit) == (CALM_AFTER, self.most_credit())
        {
            self.landmarks.give_up(landmark);
        }
        for &tile in &work.lacked {
            let rent = &mut self.rents[tile as usize];
            *rent = rent.saturating_add(1);
            self.due.extend((*rent == TABLE_PRICE).then_some(tile));
        }
    }
}
