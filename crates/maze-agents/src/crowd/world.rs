//! What every part of a tick shares: the maze, the units, and what is on each cell.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::flags::{CellFlags, Flag};
use super::member::Member;
use super::navigation::nav_grid::NavGrid;
use super::navigation::one_way::ReturnCache;
use super::navigation::space::Space;
use super::slots::Slots;
use super::unit::Unit;
use crate::dice::Dice;
use crate::pibt::{Cell, Floor};

#[derive(Clone, Debug)]
pub(super) struct World {
    pub(super) space: Space,
    pub(super) members: Vec<Member>,
    /// Each unit's place in `members` and on the floor.
    pub(super) indices: BTreeMap<Unit, usize>,
    pub(super) floor: Floor,
    pub(super) flags: CellFlags,
    pub(super) slots: Slots,
    pub(super) returns: ReturnCache,
    pub(super) dice: Dice,
    /// The cells that are reserved for this tick, other than those that units move their own to.
    closed: Vec<Cell>,
}

impl World {
    pub(super) fn new(space: Space) -> Self {
        Self {
            members: Vec::new(),
            indices: BTreeMap::new(),
            floor: Floor::new(space.area()),
            flags: CellFlags::new(space.area()),
            slots: Slots::default(),
            returns: ReturnCache::default(),
            dice: Dice::new(0),
            closed: Vec::new(),
            space,
        }
    }

    #[inline]
    pub(super) fn grid(&self, index: usize) -> NavGrid<'_> {
        self.space.of(self.members[index].kind)
    }

    /// A member's top-left cell.
    #[inline]
    pub(super) fn cell(&self, index: usize) -> Cell {
        self.floor.now()[index]
    }

    /// The cells that a member would cover from `cell`.
    #[inline]
    pub(super) fn footprint(&self, index: usize, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.space.footprint(cell, self.members[index].size.into())
    }

    /// Whether a member on `cell` would cover a cell with this flag.
    #[inline]
    pub(super) fn touches(&self, index: usize, cell: Cell, flag: Flag) -> bool {
        match self.members[index].size {
            1 => self.flags.has(cell, flag),
            _ => self.flags.any(self.footprint(index, cell), flag),
        }
    }

    /// The others that a member would overlap on `cell`, once for each cell.
    #[inline]
    pub(super) fn others_at(&self, index: usize, cell: Cell) -> impl Iterator<Item = usize> {
        let occupants = self.footprint(index, cell).filter_map(|cell| self.floor.occupant(cell));
        occupants.filter(move |&other| other != index)
    }

    pub(super) fn insert(&mut self, member: Member, cell: Cell) {
        let index = self.members.len();
        self.space.kinds[usize::from(member.kind)].users += 1;
        self.indices.insert(member.unit, index);
        self.slots.replace_goal(None, member.goal);
        self.members.push(member);
        self.floor.push(cell);
        self.cover(index, true);
    }

    /// Removes a member that is not held. The last member takes its index.
    pub(super) fn remove(&mut self, index: usize) {
        self.set_goal(index, None);
        self.cover(index, false);
        let member = self.members.swap_remove(index);
        self.space.kinds[usize::from(member.kind)].users -= 1;
        self.indices.remove(&member.unit);
        self.floor.swap_remove(index);
        if let Some(moved) = self.members.get(index) {
            self.indices.insert(moved.unit, index);
            self.cover(index, true);
        }
    }

    /// Makes a member the occupant of the cells that it covers, or leaves them with none.
    pub(super) fn cover(&mut self, index: usize, is_there: bool) {
        for cell in self.footprint(index, self.cell(index)) {
            self.floor.set_occupant(cell, is_there.then_some(index));
            self.flags.set(cell, Flag::UNPUSHABLE, is_there && !self.members[index].is_pushable());
        }
    }

    pub(super) fn set_goal(&mut self, index: usize, goal: Option<Cell>) {
        self.slots.is_unsettled |= self.members[index].slot.is_some();
        self.set_slot(index, None);
        let member = &mut self.members[index];
        self.slots.replace_goal(core::mem::replace(&mut member.goal, goal), goal);
        member.start_afresh();
    }

    /// Gives a member that has a goal a slot that is free, or none. Its path is left as it is.
    pub(super) fn set_slot(&mut self, index: usize, slot: Option<Cell>) {
        let old = core::mem::replace(&mut self.members[index].slot, slot);
        for (cell, goal) in [(old, None), (slot, self.members[index].goal)] {
            if let Some(cell) = cell {
                let cells = self.footprint(index, cell);
                self.slots.set(&mut self.flags, cells, goal);
            }
        }
    }

    /// Keeps `cell` from every unit that has still to choose its move.
    pub(super) fn close(&mut self, cell: Cell) {
        if !self.floor.is_reserved(cell) {
            self.floor.set_closed(cell, true);
            self.closed.push(cell);
        }
    }

    pub(super) fn reopen(&mut self) {
        self.closed.drain(..).for_each(|cell| self.floor.set_closed(cell, false));
    }
}
