//! Distances from and to landmarks, at the cells of every port, for the estimate of ALT.
//!
//! Invariant: a landmark that is usable is *feasible*: no way through a tile is shorter than the
//! difference between the labels of its two ends. Only that is needed for its bounds to be admissible.
//! So an edit that raises costs breaks nothing, though it loosens the bounds. After one that lowers
//! them, the landmark is set aside until a wave of sweeps has lowered its labels to match.
//!
//! Such a wave may cross the whole map. So under steady edits a landmark is *stretched*: it need be
//! feasible only for ways that are all a little longer than they are, and its bounds are shrunk by as
//! much. A wave then dies out within a tile or two.

mod eased;
mod survey;
mod waves;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use self::eased::{Eased, EasedCells};
use self::survey::Survey;
use self::waves::stretch;
use super::lanes::{Line, Number};
use super::ports::Ports;
use super::scale::Scale;
use super::sweep::Sweeper;
use crate::cells::ones;
use crate::memory::{OutOfMemory, refill};
use crate::space::tiling::Local;
use crate::space::{ConfigSpace, Flow, MazeGraph};

pub(super) const COUNT: usize = 24;
const ALL: u32 = (1 << COUNT) - 1;
/// A stretched landmark's bounds lose one part in two to this power.
pub(super) const SHRINK_BITS: u32 = 3;
/// The sweeps that take as long as taking in one eased cell for all landmarks.
pub(super) const CELL_PRICE: u16 = 3;

/// The flow of the search that measures a landmark. Distances from it are tight where those to it
/// are loose, so the two kinds take turns.
pub(super) const fn flow_of(landmark: usize) -> Flow {
    if landmark % 2 == 1 { Flow::Backward } else { Flow::Forward }
}

#[derive(Clone, Debug)]
pub(super) struct Landmarks<N> {
    /// For each port, its labels for every landmark.
    pub(super) labels: Vec<[Line<N>; COUNT]>,
    /// A bit for each landmark that has been measured since it was last given up.
    measured: u32,
    /// A bit for each landmark that is stretched.
    pub(super) stretched: u32,
    survey: Option<Survey<N>>,
    /// For each landmark, the tiles that its wave has yet to sweep, by the rank of their labels.
    waves: [BinaryHeap<Reverse<(u64, u32)>>; COUNT],
    /// For each tile, a bit for each wave that it is in.
    in_waves: Vec<u32>,
    eased: Eased,
    /// Counts the changes to all this, for a paused search.
    pub(super) revision: u64,
}

impl<N: Number> Landmarks<N> {
    /// None is measured.
    pub(super) fn new(space: &ConfigSpace, revision: u64) -> Result<Self, OutOfMemory> {
        let (mut labels, mut in_waves, waves, survey, measured, stretched) = Default::default();
        refill(&mut labels, Ports::count(space), [Line::INFINITE; COUNT])?;
        refill(&mut in_waves, space.tiling.len(), 0)?;
        let eased = Eased::new(space.tiling.len())?;
        Ok(Self { labels, measured, stretched, survey, waves, in_waves, eased, revision })
    }

    pub(super) fn bytes(space: &ConfigSpace) -> u64 {
        Ports::count(space) as u64 * size_of::<[Line<N>; COUNT]>() as u64
            + space.tiling.len() as u64 * size_of::<(u32, EasedCells)>() as u64
    }

    /// A bit for each landmark whose bounds hold.
    #[inline]
    pub(super) fn usable(&self) -> u32 {
        let at_rest = ones(self.measured).filter(|&landmark| self.waves[landmark].is_empty());
        if self.eased.tile_count() == 0 { at_rest.map(|landmark| 1 << landmark).sum() } else { 0 }
    }

    /// How many tiles have cells that were eased and are not yet taken in.
    pub(super) fn eased_tiles(&self) -> usize {
        self.eased.tile_count()
    }

    /// The first landmark that is not usable.
    pub(super) fn next_to_mend(&self) -> Option<usize> {
        ones(!self.usable() & ALL).next()
    }

    /// Notes that a move within `tile`, into `cell` or out of it, may have become cheaper.
    #[inline]
    pub(super) fn note_eased(&mut self, tile: u32, cell: Local) {
        self.eased.add(tile, cell);
        self.revision += 1;
    }

    /// Has `landmark` measured afresh, since edits have loosened its bounds.
    pub(super) fn give_up(&mut self, landmark: usize) {
        self.measured &= !(1 << landmark);
        self.revision += 1;
    }

    /// Does a little toward making `landmark` usable, and gives what that cost, in sweeps. Edits that
    /// it takes in stretch the landmarks if it `may_stretch` them.
    pub(super) fn mend(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        (landmark, may_stretch): (usize, bool),
        sweeper: &mut Sweeper<N>,
    ) -> u16 {
        self.revision += 1;
        if let Some((tile, cell)) = self.eased.pop() {
            let in_use = self.survey.iter().fold(self.measured, |all, it| all | 1 << it.landmark);
            let unaware = in_use & !self.in_waves[tile as usize];
            self.stretched |= if may_stretch { in_use } else { 0 };
            let Some(cell) = cell.filter(|_| unaware != 0) else {
                ones(unaware).for_each(|wave| self.queue(wave, tile, 0));
                return 0;
            };
            self.take_in((graph, stretch(scale, may_stretch)), unaware, (tile, cell), sweeper);
            return CELL_PRICE;
        }
        let is_measured = self.measured >> landmark & 1 == 1;
        if !is_measured && self.survey.is_none() {
            self.begin_survey(graph, landmark);
        }
        let surveyed = self.survey.as_ref().map(|survey| survey.landmark);
        let landmark = surveyed.filter(|_| !is_measured).unwrap_or(landmark);
        match self.pop(landmark) {
            Some(tile) => self.sweep((graph, scale), landmark, tile, sweeper),
            None if surveyed == Some(landmark) => self.add_source(graph),
            None => {}
        }
        1
    }

    fn queue(&mut self, landmark: usize, tile: u32, rank: u64) {
        self.in_waves[tile as usize] |= 1 << landmark;
        self.waves[landmark].push(Reverse((rank, tile)));
    }

    /// A tile may be in a wave's heap more than once, and only the first counts.
    fn pop(&mut self, landmark: usize) -> Option<u32> {
        while let Some(Reverse((_, tile))) = self.waves[landmark].pop() {
            if self.in_waves[tile as usize] >> landmark & 1 == 1 {
                self.in_waves[tile as usize] &= !(1 << landmark);
                return Some(tile);
            }
        }
        None
    }
}
