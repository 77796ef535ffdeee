//! Breadth-first search outward from a goal, for the nearest free *slot*: a cell where a unit that
//! shares the goal can rest. A *ring* is all the cells at one depth.

use crate::crowd::budget::Work;
use crate::crowd::flags::Flag;
use crate::crowd::navigation::search_tree::SearchTree;
use crate::crowd::navigation::space::KindId;
use crate::crowd::world::World;
use crate::pibt::Cell;

/// The search may expand this many cells for each unit that shares the goal.
const CELLS_PER_UNIT: usize = 64;
/// The cells that it may expand however few units share the goal.
pub(super) const BASE_CELLS: usize = 4096;

/// The cells round a goal in order of distance, expanded lazily.
#[derive(Clone, Debug, Default)]
pub(super) struct Rings {
    pub(super) center: Option<(Cell, KindId)>,
    pub(super) tree: SearchTree,
    expanded: usize,
    limit: usize,
    /// No node of `tree` before this index is free.
    first_free: usize,
    pub(super) work: Work,
}

impl Rings {
    /// Restarts the search, unless it is already for this goal and this member's kind of unit.
    pub(super) fn center_on(&mut self, world: &World, index: usize, goal: Cell) {
        let center = Some((goal, world.members[index].kind));
        if core::mem::replace(&mut self.center, center) != center {
            self.tree.reset_to(world.space.area(), goal);
            (self.expanded, self.first_free) = (0, 0);
            self.limit = BASE_CELLS + CELLS_PER_UNIT * world.slots.sharers(goal);
        }
    }

    /// Expands one more node, if there is one.
    fn expand(&mut self, world: &World) -> Option<()> {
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
                Some(node) => return Some(self.tree.nodes[node].cost as u32),
                None => self.expand(world)?,
            }
        }
    }

    /// Of the free cells that are fewest moves from the goal, the nearest to a member.
    pub(super) fn nearest_free(&mut self, world: &World, index: usize, goal: Cell) -> Option<Cell> {
        self.center_on(world, index, goal);
        let depth = loop {
            match self.tree.nodes.get(self.first_free) {
                Some(node) if is_free(world, index, goal, node.cell) => break node.cost,
                Some(_) => self.first_free += 1,
                None => self.expand(world)?,
            }
        };
        // Complete that ring.
        while self.tree.nodes.get(self.expanded).is_some_and(|node| node.cost < depth)
            && self.expand(world).is_some()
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
