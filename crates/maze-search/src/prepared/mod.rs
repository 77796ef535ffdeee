//! Tables that are made ahead of the searches that use them.

mod components;
mod subgoals;

use core::f64::consts::SQRT_2;

pub(crate) use self::components::Components;
pub(crate) use self::subgoals::{Lookup, Subgoals};
use crate::Diagonals;
use crate::cells::Spot;
use crate::space::{ConfigSpace, Formula, MazeGraph};
use crate::sync::Lock;
use crate::tiles::Tiles;
use crate::uniform::Index;

/// What a maze keeps for one movement that it was prepared for.
#[derive(Clone, Debug)]
pub(crate) struct Tables {
    pub(crate) formula: Formula,
    /// The bytes that they would take, if that is past the budget.
    pub(crate) needed: Option<u64>,
    /// Whether the maze had too many corners for subgoals. Jumps are short in such a maze.
    pub(crate) is_cluttered: bool,
    /// Until the first edit of a maze without costs.
    pub(crate) subgoals: Option<Subgoals>,
    /// For any maze. One that had subgoals gets them only when it comes to need them.
    pub(crate) tiles: Lock<Tiles>,
}

impl Tables {
    /// There is an `index` if the maze is flat, square and without costs. It has had so many `edits`.
    pub(crate) fn new(
        graph: &MazeGraph<'_>,
        index: Option<&Index>,
        budget: u64,
        edits: u64,
    ) -> Self {
        let is_octile = match graph.space.profile.diagonals {
            Diagonals::Never => true,
            rule => !rule.cuts_corners() && graph.formula.lengths[2] == SQRT_2,
        };
        let index = index.filter(|_| is_octile);
        let subgoals = index.and_then(|index| Subgoals::new(graph.space, &index.dead_ends));
        let is_cluttered = index.is_some() && subgoals.is_none();
        let refused =
            subgoals.as_ref().map(|made| made.memory() as u64).filter(|&bytes| bytes > budget);
        let (subgoals, mut tiles) =
            (subgoals.filter(|_| refused.is_none()), Tiles::new(budget, edits));
        let needed = if subgoals.is_none() { tiles.complete(graph) } else { None };
        let needed = needed.map(|bytes| bytes.min(refused.unwrap_or(bytes)));
        Self { formula: graph.formula, needed, is_cluttered, subgoals, tiles: tiles.into() }
    }

    /// As [`Tiles::emptied`].
    pub(crate) fn emptied(&self, edits: u64) -> Self {
        Self { subgoals: None, tiles: self.tiles.read().emptied(edits).into(), ..*self }
    }

    /// As [`Tiles::is_ruined`].
    pub(crate) fn is_ruined(&mut self) -> bool {
        self.subgoals.is_none() && self.tiles.get_mut().is_ruined()
    }

    /// As [`Tiles::note_edit`].
    #[inline]
    pub(crate) fn note_edit(&mut self, space: &ConfigSpace, spot: Spot, eases: bool) {
        self.subgoals = None;
        self.tiles.get_mut().note_edit(space, spot, eases);
    }

    /// Takes in that a move into `spot` or out of it may have become cheaper, by an edit beside it.
    #[inline]
    pub(crate) fn note_eased(&mut self, space: &ConfigSpace, spot: Spot) {
        self.tiles.get_mut().note_eased(space, spot);
    }

    /// Takes in that a portal between these `ends` has come or gone.
    pub(crate) fn note_links(&mut self, space: &ConfigSpace, ends: [Spot; 2]) {
        self.tiles.get_mut().note_links(space);
        ends.into_iter().for_each(|end| self.note_edit(space, end, false));
    }

    pub(crate) fn memory(&self) -> u64 {
        self.subgoals.as_ref().map_or(0, |made| made.memory() as u64) + self.tiles.read().memory()
    }
}
