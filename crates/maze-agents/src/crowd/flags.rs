//! A few flags for each cell.

use alloc::vec;
use alloc::vec::Vec;

use crate::pibt::Cell;

/// One flag, or several.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flag(u8);

impl Flag {
    /// A held unit covers it.
    pub(super) const HELD: Self = Self(1);
    /// It is part of a slot.
    pub(super) const SLOT: Self = Self(2);
    /// It has changed, and the validation that is under way looks for it.
    pub(super) const IN_VALIDATION: Self = Self(4);
    /// It has changed since that validation began.
    pub(super) const CHANGED: Self = Self(8);
    /// On this tick a unit with the right of way is coming, so others step elsewhere if they can.
    pub(super) const LANE: Self = Self(16);
    /// The unit that is looking for a refuge must get clear of it.
    pub(super) const TO_CLEAR: Self = Self(32);
    /// A unit that cannot be pushed covers it: a large one, or a held one.
    pub(super) const UNPUSHABLE: Self = Self(64);

    pub(super) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

#[derive(Clone, Debug)]
pub(super) struct CellFlags {
    flags: Vec<u8>,
    /// The cells that are [`Flag::CHANGED`].
    pub(super) changed: Vec<Cell>,
    /// The cells that are [`Flag::LANE`].
    lanes: Vec<Cell>,
}

impl CellFlags {
    pub(super) fn new(cells: usize) -> Self {
        Self { flags: vec![0; cells], changed: Vec::new(), lanes: Vec::new() }
    }

    #[inline]
    pub(super) fn has(&self, cell: Cell, flag: Flag) -> bool {
        self.flags[cell as usize] & flag.0 != 0
    }

    #[inline]
    pub(super) fn any(&self, mut cells: impl Iterator<Item = Cell>, flag: Flag) -> bool {
        cells.any(|cell| self.has(cell, flag))
    }

    #[inline]
    pub(super) fn set(&mut self, cell: Cell, flag: Flag, is_set: bool) {
        let flags = &mut self.flags[cell as usize];
        *flags = if is_set { *flags | flag.0 } else { *flags & !flag.0 };
    }

    /// Notes that the paths over `cell` may no longer be the best, or possible.
    pub(super) fn note_change(&mut self, cell: Cell) {
        if !self.has(cell, Flag::CHANGED) {
            self.set(cell, Flag::CHANGED, true);
            self.changed.push(cell);
        }
    }

    pub(super) fn add_lane(&mut self, cell: Cell) {
        if !self.has(cell, Flag::LANE) {
            self.set(cell, Flag::LANE, true);
            self.lanes.push(cell);
        }
    }

    pub(super) fn clear_lanes(&mut self) {
        while let Some(cell) = self.lanes.pop() {
            self.set(cell, Flag::LANE, false);
        }
    }
}
