//! Whether a prepared maze has tables for its tiles, and in which kind of number.

use alloc::boxed::Box;

use super::scale::Scale;
use super::upkeep::{Tables, Work};
use crate::cells::Spot;
use crate::kernel::Progress;
use crate::space::{ConfigSpace, MazeGraph};

/// Tables that have yet to be made are begun once searches have swept each tile so many times.
const SWEEPS_BEFORE_TABLES: u64 = 2;
/// Narrow tables are made wide once routes that they could not prove have cost so many sweeps a tile.
const SWEEPS_BEFORE_WIDENING: u64 = 16;
/// How many cells' costs choose the units of the tables.
const SAMPLES: usize = 1024;

#[derive(Clone, Debug)]
enum State {
    /// Searches over tiles begin them.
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
    /// The landmarks' first revision, which no earlier tables of the maze have had.
    revision: u64,
    /// The sweeps spent with no tables, or on routes that narrow ones could not prove, less those saved.
    excess_sweeps: u64,
}

impl Tiles {
    /// For a maze that has had so many `edits`.
    pub(crate) fn new(budget: u64, edits: u64) -> Self {
        Self { state: State::Unmade, budget, revision: edits << 32, excess_sweeps: 0 }
    }

    /// The same, with nothing made.
    pub(crate) fn emptied(&self, edits: u64) -> Self {
        Self::new(self.budget, edits)
    }

    /// Whether edits have left little that is worth mending.
    pub(crate) fn is_ruined(&self) -> bool {
        with_tables!(&self.state, tables => tables.is_ruined(), else true)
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
        let limits = (self.budget, self.revision);
        let state = match narrow {
            Some(scale) => Tables::new(graph.space, scale, limits).map(State::Narrow),
            None => Tables::new(graph.space, Scale::wide(graph), limits).map(State::Wide),
        };
        (self.state, self.excess_sweeps) = (state.unwrap_or(State::Refused), 0);
    }

    pub(crate) fn memory(&self) -> u64 {
        with_tables!(&self.state, tables => tables.memory(), else 0)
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

    /// Takes in that the moves into `spot`, out of it or past its corners have changed, and whether one
    /// into it or out of it may have become cheaper.
    #[inline]
    pub(crate) fn note_edit(&mut self, space: &ConfigSpace, spot: Spot, eases: bool) {
        with_tables!(&mut self.state, tables => for (tile, local) in space.tiling.covering(spot) {
            tables.spoil(tile);
            if eases {
                tables.ease(tile, local);
            }
        }, else ());
    }

    /// Tells the landmarks that a move into `spot` or out of it may have become cheaper. It spoils no table.
    #[inline]
    pub(crate) fn note_eased(&mut self, space: &ConfigSpace, spot: Spot) {
        let tiles = space.tiling.covering(spot);
        with_tables!(&mut self.state, tables => tiles.for_each(|(tile, local)| tables.ease(tile, local)), else ());
    }

    /// Takes in that the maze has other portals. Their ends must be noted as edits too.
    pub(crate) fn note_links(&mut self, space: &ConfigSpace) {
        if with_tables!(&mut self.state, tables => tables.relink(space).is_err(), else false) {
            self.state = State::Unmade;
        }
    }

    /// Whether [`Tiles::mend`] has anything to do.
    pub(super) fn has_work(&self, space: &ConfigSpace) -> bool {
        let is_due = self.excess_sweeps > SWEEPS_BEFORE_TABLES * space.tiling.len() as u64;
        with_tables!(&self.state, tables => tables.has_work(), else is_due && matches!(self.state, State::Unmade))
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
    pub(super) fn would_earn(&self, work: &Work, needed_wide: bool) -> bool {
        let is_unmade = matches!(self.state, State::Unmade);
        let is_at_rest =
            with_tables!(&self.state, tables => tables.is_at_rest(), else return is_unmade);
        !is_at_rest || needed_wide || self.excess_sweeps > 0 || !work.lacked.is_empty()
    }

    /// Credits a search's `work`. It `needed_wide` labels if narrow tables could not prove its route.
    pub(super) fn earn(&mut self, graph: &MazeGraph<'_>, work: &Work, needed_wide: bool) {
        with_tables!(&mut self.state, tables => tables.earn(work), else ());
        self.excess_sweeps = match needed_wide || !self.is_made() {
            true => self.excess_sweeps + u64::from(work.sweeps),
            false => self.excess_sweeps.saturating_sub(work.crossings.into()),
        };
        if self.is_made()
            && self.excess_sweeps > SWEEPS_BEFORE_WIDENING * graph.space.tiling.len() as u64
        {
            self.begin(graph, None);
        }
    }
}
