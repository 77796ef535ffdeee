//! The moves of one kind of unit, between cell numbers.

use grid_geometry::Direction8;

use super::directions::{DIAGONAL, Directions, STRAIGHT};
use super::kind::{FITS, HAS_LINKS, IS_UNEVEN, Kind, Link};
use super::space::{KindId, Space};
use crate::pibt::Cell;

/// The maze as one kind of unit sees it. A large unit is on its top-left cell.
#[derive(Clone, Copy)]
pub(crate) struct NavGrid<'a> {
    space: &'a Space,
    pub(crate) kind: &'a Kind,
}

impl Space {
    #[inline]
    pub(crate) fn of(&self, kind: KindId) -> NavGrid<'_> {
        NavGrid { space: self, kind: &self.kinds[usize::from(kind)] }
    }
}

impl<'a> NavGrid<'a> {
    #[inline]
    pub(crate) fn fits(self, cell: Cell) -> bool {
        self.summary(cell) & FITS != 0
    }

    #[inline(always)]
    fn summary(self, cell: Cell) -> u16 {
        self.kind.summary(&self.space.maze, cell)
    }

    #[inline]
    pub(crate) fn directions(self) -> &'a Directions {
        &self.space.directions
    }

    /// The length of a diagonal move.
    #[inline]
    pub(crate) fn diagonal_length(self) -> i16 {
        if self.space.is_hex { STRAIGHT } else { DIAGONAL }
    }

    /// A bit for each direction in which `cell` has a move. A cell off the map has none.
    #[inline(always)]
    pub(crate) fn exits(self, cell: Cell) -> u8 {
        self.summary(cell) as u8
    }

    #[inline]
    pub(crate) fn has_links(self, cell: Cell) -> bool {
        self.summary(cell) & HAS_LINKS != 0
    }

    #[inline]
    pub(crate) fn links(self, cell: Cell) -> &'a [Link] {
        if self.has_links(cell) { self.kind.page(&self.space.maze, cell).links(cell) } else { &[] }
    }

    /// The cost of the move in each direction, unless the cells nearby all have the same.
    #[inline]
    pub(crate) fn uneven_costs(self, cell: Cell) -> Option<&'a [f32; 8]> {
        (self.summary(cell) & IS_UNEVEN != 0)
            .then(|| self.kind.page(&self.space.maze, cell).costs(cell))
    }

    #[inline]
    pub(crate) fn footprint(self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        self.space.footprint(cell, self.kind.size)
    }

    /// Each cell that is one move from `from`, with the move's cost.
    #[inline]
    pub(crate) fn moves(self, from: Cell) -> Moves<'a> {
        let costs = self.kind.page(&self.space.maze, from).costs(from);
        Moves {
            from,
            directions: self.directions(),
            exits: self.exits(from),
            costs,
            links: self.links(from),
        }
    }

    /// The cells one move from `from` that have a move back.
    #[inline]
    pub(crate) fn two_way_moves(self, from: Cell) -> impl Iterator<Item = Cell> + use<'a> {
        self.moves(from).map(|(to, _)| to).filter(move |&to| self.has_move(to, from))
    }

    /// Calls `visit` with each cell that has a move to `to`, and that move's cost.
    #[inline]
    pub(crate) fn for_each_entrance(self, to: Cell, mut visit: impl FnMut(Cell, f32)) {
        let Space { maze, directions, size, portal_ends, .. } = self.space;
        for direction in 0..8 {
            let from = directions.before(to, direction);
            if self.exits(from) >> direction & 1 == 1 {
                visit(from, self.kind.page(maze, from).costs(from)[direction]);
            }
        }
        if maze.map().wraps() || !portal_ends.is_empty() {
            let point = self.space.point(to);
            let around = Direction8::ALL.map(|way| point + way).into_iter();
            let seam = around.filter(|&at| !size.contains(at)).map(|at| size.wrap(at));
            for from in seam.map(|at| self.space.number(at)).chain(self.space.far_ends(to)) {
                if let (None, Some(cost)) = (directions.between(from, to), self.cost(from, to)) {
                    visit(from, cost);
                }
            }
        }
    }

    /// What the move costs, if it is one.
    #[inline]
    pub(crate) fn cost(self, from: Cell, to: Cell) -> Option<f32> {
        self.moves(from).find(|&(cell, _)| cell == to).map(|(_, cost)| cost)
    }

    #[inline(always)]
    pub(crate) fn has_move(self, from: Cell, to: Cell) -> bool {
        match self.directions().between(from, to) {
            Some(direction) => self.exits(from) >> direction & 1 == 1,
            None => self.links(from).iter().any(|link| link.to == to),
        }
    }

    /// Whether there are at most two ways out of `cell`, so that two units cannot pass there.
    #[inline(always)]
    pub(crate) fn is_corridor(self, cell: Cell) -> bool {
        let exits = self.exits(cell);
        let but_one = exits & exits.wrapping_sub(1);
        but_one & but_one.wrapping_sub(1) == 0 && self.moves(cell).len() <= 2
    }
}

#[derive(Clone)]
pub(crate) struct Moves<'a> {
    from: Cell,
    directions: &'a Directions,
    exits: u8,
    costs: &'a [f32; 8],
    links: &'a [Link],
}

impl Iterator for Moves<'_> {
    type Item = (Cell, f32);

    #[inline]
    fn next(&mut self) -> Option<(Cell, f32)> {
        if self.exits == 0 {
            return self.links.split_off_first().map(|link| (link.to, link.cost));
        }
        let direction = self.exits.trailing_zeros() as usize;
        self.exits &= self.exits - 1;
        Some((self.directions.after(self.from, direction), self.costs[direction]))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.exits.count_ones() as usize + self.links.len();
        (count, Some(count))
    }
}

impl ExactSizeIterator for Moves<'_> {}
