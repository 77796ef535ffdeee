//! Which cells are goals, and which are slots: the places that units have claimed to rest on.
//!
//! The invariant: no two slots overlap, and [`Flag::SLOT`] is on exactly their cells.

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::flags::{CellFlags, Flag};
use crate::pibt::Cell;

#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    /// How many units have each goal.
    goals: HashMap<Cell, usize, FxBuildHasher>,
    /// For each cell of a slot, the goal that it is taken for.
    taken: HashMap<Cell, Cell, FxBuildHasher>,
    /// Whether a settled unit may now have a better slot, or none.
    pub(super) is_unsettled: bool,
}

impl Slots {
    pub(super) fn sharers(&self, goal: Cell) -> usize {
        self.goals.get(&goal).copied().unwrap_or(0)
    }

    pub(super) fn replace_goal(&mut self, old: Option<Cell>, new: Option<Cell>) {
        if let Some(old) = old {
            match self.goals.get_mut(&old) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(self.goals.remove(&old)),
            }
        }
        if let Some(new) = new {
            *self.goals.entry(new).or_default() += 1;
        }
    }

    /// The goal for which `cell` is taken.
    #[inline]
    pub(super) fn taken_for(&self, flags: &CellFlags, cell: Cell) -> Option<Cell> {
        flags.has(cell, Flag::SLOT).then(|| self.taken.get(&cell).copied())?
    }

    /// Takes `cells` for a goal, or frees them.
    pub(super) fn set(
        &mut self,
        flags: &mut CellFlags,
        cells: impl Iterator<Item = Cell>,
        goal: Option<Cell>,
    ) {
        for cell in cells {
            flags.set(cell, Flag::SLOT, goal.is_some());
            match goal {
                Some(goal) => self.taken.insert(cell, goal),
                None => self.taken.remove(&cell),
            };
        }
    }
}
