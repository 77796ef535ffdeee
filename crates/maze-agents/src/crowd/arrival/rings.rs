//! Breadth-first search outward from a goal, for the slots that are nearest to it.

use crate::crowd::budget::Work;
use crate::crowd::flags::Flag;
use crate::crowd::navigation::search_tree::SearchTree;
use crate::crowd::navigation::space::KindId;
use crate::crowd::world::World;
use crate::pibt::Cell;

/// For each unit that shares a goal, the places round it that are looked through for slots.
const PLACES_PER_SHARER: usize = 64;
/// The places that are looked through besides.
pub(super) const SPARE_PLACES: usize = 4096;

/// The places round a goal, by their moves to it, found as they are needed.
#[derive(Clone, Debug, Default)]
pub(super) struct Rings {
    pub(super) center: Option<(Cell, KindId)>,
    pub(super) tree: SearchTree,
    expanded: usize,
    limit: usize,
    /// No place before this one is free.
    first_free: usize,
    pub(super) work: Work,
}

impl Rings {
    pub(super) fn aim(&mut self, world: &World, index: usize, goal: Cell) {
        let center = Some((goal, world.members[index].kind));
        if core::mem::replace(&mut self.center, center) != center {
            self.tree.reset_to(world.space.area(), goal);
            (self.expanded, self.first_free) = (0, 0);
            self.limit = SPARE_PLACES + PLACES_PER_SHARER * world.slots.sharers(goal);
        }
    }

    /// Expands one more place, if there is one.
    fn widen(&mut self, world: &World) -> Option<()> {
        let (parent, grid) = (self.expanded, world.space.of(self.center?.1));
        let node = self.tree.nodes.get(parent).copied().filter(|_| parent < self.limit)?;
        if grid.fits(node.cell) {
            grid.for_each_entrance(node.cell, |from, _| self.tree.branch(parent, from));
        }
        (self.expanded, self.work) = (parent + 1, self.work + 1);
        Some(())
    }

    /// The moves from `cell` to the goal, if it is near enough.
    pub(super) fn depth(&mut self, world: &World, cell: Cell) -> Option<u32> {
        loop {
            match self.tree.find(cell) {
                Some(place) => return Some(self.tree.nodes[place].cost as u32),
                None => self.widen(world)?,
            }
        }
    }

    /// Of the free cells that are fewest moves from the goal, the nearest to a member.
    pub(super) fn nearest_free(&mut self, world: &World, index: usize, goal: Cell) -> Option<Cell> {
        self.aim(world, index, goal);
        let depth = loop {
            match self.tree.nodes.get(self.first_free) {
                Some(node) if is_free(world, index, goal, node.cell) => break node.cost,
                Some(_) => self.first_free += 1,
                None => self.widen(world)?,
            }
        };
        while self.tree.nodes.get(self.expanded).is_some_and(|node| node.cost < depth)
            && self.widen(world).is_some()
        {}
        let ring = self.tree.nodes[self.first_free..].iter().take_while(|node| node.cost == depth);
        self.work += ring.clone().count() as Work / 2;
        let free = ring.map(|node| node.cell).filter(|&cell| is_free(world, index, goal, cell));
        free.min_by_key(|&cell| world.space.gap(cell, world.cell(index)))
    }
}

/// Whether a member with this goal could have a slot on `cell`.
pub(super) fn is_free(world: &World, index: usize, goal: Cell, cell: Cell) -> bool {
    let is_other_goal = |cell| cell != goal && world.slots.sharers(cell) > 0;
    !world.touches(index, cell, Flag::HELD.or(Flag::SLOT))
        && (cell == goal || !world.footprint(index, cell).any(is_other_goal))
}
