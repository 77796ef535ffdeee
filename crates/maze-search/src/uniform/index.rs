//! What a maze keeps for the searches of flat square ground.

use alloc::vec::Vec;

use super::bitboards::{Bitboards, StopAt};
use super::dead_ends::DeadEnds;
use crate::cells::Spot;
use crate::memory::OutOfMemory;
use crate::space::ConfigSpace;

#[derive(Clone, Debug)]
pub(crate) struct Index {
    pub(crate) dead_ends: DeadEnds,
    /// They hold the core alone: dead ends read as blocked.
    pub(super) boards: Bitboards,
    /// The maze's count of edits when it was made, and a count of those since whose effect on the core
    /// went beyond their own cell.
    pub(crate) revision: [u64; 2],
    changed: Vec<u32>,
}

impl Index {
    pub(crate) fn new(space: &ConfigSpace, edits: u64) -> Result<Self, OutOfMemory> {
        let dead_ends = DeadEnds::new(space)?;
        let stop_at = if space.profile.diagonals.cuts_corners() {
            StopAt::CutCorners
        } else {
            StopAt::JumpPoints
        };
        let boards = Bitboards::new(&dead_ends.core(space.numbering.size), stop_at);
        Ok(Self { dead_ends, boards, revision: [edits, 0], changed: Vec::new() })
    }

    /// Takes in that `spot` was opened or blocked.
    pub(crate) fn update(&mut self, space: &ConfigSpace, spot: Spot) {
        self.dead_ends.update(space, spot, &mut self.changed);
        self.revision[1] += u64::from(!self.changed.is_empty());
        for cell in self.changed.drain(..).chain([space.numbering.cell(spot)]) {
            self.boards.set_open(space.numbering.spot(cell), self.dead_ends.is_core(cell));
        }
    }
}
