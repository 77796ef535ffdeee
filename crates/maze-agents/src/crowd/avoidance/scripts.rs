//! The moves that some units have agreed on, to clear a jam.
//!
//! The invariant: a cell that a script has still to use is closed to all units that have none, so
//! a script that is begun can be finished.

use alloc::vec::Vec;

use crate::crowd::unit::Unit;
use crate::crowd::world::World;
use crate::pibt::Cell;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Script {
    pub(crate) unit: Unit,
    /// Its cells on the coming ticks, last first.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scripts(pub(crate) Vec<Script>);

impl Scripts {
    /// Drops the scripts that are finished or cannot be, and closes the cells of the rest.
    pub(crate) fn prepare(&mut self, world: &mut World) {
        // A unit that is new, or has lost its script, may stand in the way of another's.
        let mut count = usize::MAX;
        while core::mem::replace(&mut count, self.0.len()) != self.0.len() {
            self.0.retain(|script| {
                let Some(&index) = world.indices.get(&script.unit) else { return false };
                let mut occupants = script.cells.iter().filter_map(|&it| world.floor.occupant(it));
                let is_kept = script.cells.last().is_some_and(|&next| can_go(world, index, next))
                    && occupants.all(|other| world.members[other].is_scripted);
                world.members[index].is_scripted = is_kept;
                is_kept
            });
        }
        self.0.iter().flat_map(|script| &script.cells).for_each(|&cell| world.close(cell));
    }

    /// Reserves each script's next move.
    pub(crate) fn play(&mut self, world: &mut World) {
        for script in &mut self.0 {
            if let (Some(&index), Some(cell)) =
                (world.indices.get(&script.unit), script.cells.pop())
            {
                world.floor.reserve(index, cell);
            }
        }
    }
}

fn can_go(world: &World, index: usize, next: Cell) -> bool {
    let (grid, here) = (world.grid(index), world.cell(index));
    next == here || grid.has_move(here, next) && grid.has_move(next, here)
}
