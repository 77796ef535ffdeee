//! Checks the units' paths against the cells that have changed, a few units on each tick.
//!
//! It only makes a unit turn back sooner. Each move is checked again when its turn comes.

use alloc::vec::Vec;

use super::pathfinder::crosses;
use crate::crowd::budget::{self, Work};
use crate::crowd::flags::Flag;
use crate::crowd::member::PathState;
use crate::crowd::world::World;
use crate::pibt::Cell;

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Validation {
    /// The cells that are [`Flag::IN_VALIDATION`]. Empty unless a validation is under way.
    pub(crate) cells: Vec<Cell>,
    /// Whether, since the last tick, something may have opened a new way.
    pub(crate) has_opening: bool,
}

impl Validation {
    /// Goes on for about `allowed` work, and returns the work done.
    pub(crate) fn run(&mut self, world: &mut World, allowed: Work) -> Work {
        if core::mem::take(&mut self.has_opening) {
            for member in &mut world.members {
                let is_cut_off = member.path.is_empty();
                member.request_path(if is_cut_off { PathState::Suspect } else { PathState::Stale });
            }
        }
        if self.cells.is_empty() && !self.begin(world) {
            return 0;
        }
        let mut work = 0;
        for index in 0..world.members.len() {
            let member = &world.members[index];
            if !member.is_unvalidated {
                continue;
            }
            if work > allowed {
                return work;
            }
            work += budget::of_steps(member.path.len() * usize::from(member.size.pow(2)));
            if crosses(world, index, &member.path, Flag::IN_VALIDATION) {
                world.members[index].request_path(PathState::Suspect);
            }
            world.members[index].is_unvalidated = false;
        }
        self.cells.drain(..).for_each(|cell| world.flags.set(cell, Flag::IN_VALIDATION, false));
        work
    }

    /// Takes up the changes since the last validation, and says whether there were any.
    fn begin(&mut self, world: &mut World) -> bool {
        if world.flags.changed.is_empty() {
            return false;
        }
        core::mem::swap(&mut self.cells, &mut world.flags.changed);
        for &cell in &self.cells {
            world.flags.set(cell, Flag::CHANGED, false);
            world.flags.set(cell, Flag::IN_VALIDATION, true);
        }
        world.members.iter_mut().for_each(|it| it.is_unvalidated = it.path.moves_left() > 0);
        true
    }
}
