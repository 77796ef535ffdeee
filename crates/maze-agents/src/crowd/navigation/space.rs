//! A maze by cell numbers, and the kinds of unit that walk it.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use grid_geometry::{Offset, Point, Size};
use maze_search::{Maze, Movement};

use super::directions::Directions;
use super::kind::{Kind, MAX_SIZE};
use crate::crowd::error::CrowdError;
use crate::pibt::Cell;

/// The most kinds at once.
pub(crate) const MAX_KINDS: usize = 256;

/// A place in [`Space::kinds`]. The crowd's own movement is 0.
pub(crate) type KindId = u8;

#[derive(Clone, Debug)]
pub(crate) struct Space {
    pub(crate) maze: Maze,
    pub(crate) kinds: Vec<Kind>,
    pub(super) size: Size,
    pub(super) directions: Directions,
    pub(super) is_hex: bool,
    /// The two ends of every portal that there has been, in both orders.
    pub(super) portal_ends: BTreeSet<(Cell, Cell)>,
}

impl Space {
    pub(crate) fn new(maze: Maze, movement: Movement) -> Result<Self, CrowdError> {
        let mut kind = Kind::new(&maze, movement)?;
        // The crowd itself is a user of its own movement.
        kind.users = 1;
        let (size, portals) = (maze.size(), maze.map().portals().to_vec());
        let (directions, portal_ends) = (Directions::new(size.width()), BTreeSet::new());
        let is_hex = maze.map().hex().is_some();
        let mut space = Self { maze, kinds: [kind].into(), size, directions, is_hex, portal_ends };
        portals.iter().for_each(|portal| space.note_portal(portal.entrance(), portal.exit()));
        Ok(space)
    }

    /// The kind that has this movement, and whether it had to be made.
    pub(crate) fn intern(&mut self, movement: Movement) -> Result<(KindId, bool), CrowdError> {
        if let Some(known) = self.kinds.iter().position(|kind| kind.movement == movement) {
            return Ok((known as KindId, false));
        }
        let kind = Kind::new(&self.maze, movement)?;
        if let Some(unused) = self.kinds.iter().position(|kind| kind.users == 0) {
            self.kinds[unused] = kind;
            return Ok((unused as KindId, true));
        }
        let id = KindId::try_from(self.kinds.len());
        let id = id.map_err(|_| CrowdError::TooManyMovements { limit: MAX_KINDS })?;
        self.kinds.push(kind);
        Ok((id, true))
    }

    pub(crate) fn area(&self) -> usize {
        self.size.area()
    }

    pub(crate) fn cell(&self, point: Point) -> Result<Cell, CrowdError> {
        let size = self.size;
        size.index_of(point).map(|cell| cell as Cell).ok_or(CrowdError::Outside { point, size })
    }

    /// The number of a point that is known to be inside.
    #[inline]
    pub(crate) fn number(&self, point: Point) -> Cell {
        point.y as Cell * self.size.width() + point.x as Cell
    }

    #[inline]
    pub(crate) fn point(&self, cell: Cell) -> Point {
        let width = self.size.width();
        Point::new((cell % width).into(), (cell / width).into())
    }

    /// The square of the straight distance between two cells, seams and portals aside.
    pub(crate) fn gap(&self, a: Cell, b: Cell) -> i64 {
        let offset = self.point(a) - self.point(b);
        offset.dx * offset.dx + offset.dy * offset.dy
    }

    /// The cells that a unit of this size covers, with its top-left one on `cell`.
    #[inline]
    pub(crate) fn footprint(&self, cell: Cell, size: u32) -> impl Iterator<Item = Cell> + use<> {
        let (width, area) = (self.size.width(), self.size.area() as u32);
        let x = if size == 1 { 0 } else { cell % width };
        let wrap = |number: u32, end: u32| if number < end { number } else { number % end };
        let (mut dx, mut dy) = (0, 0);
        core::iter::from_fn(move || {
            let covered =
                (dy < size).then(|| wrap(cell - x + dy * width, area) + wrap(x + dx, width));
            (dx, dy) = if dx + 1 < size { (dx + 1, dy) } else { (0, dy + 1) };
            covered
        })
    }

    /// The ends of the diagonal that this move would cross.
    #[inline]
    pub(crate) fn flanks(&self, from: Cell, to: Cell) -> Option<[Cell; 2]> {
        let (width, apart) = (self.size.width(), from.abs_diff(to));
        if apart == width || apart == 1 && width > 2 || self.is_hex {
            return None;
        }
        let (a, b) = (from % width, to % width);
        (a != b && from - a != to - b).then(|| [to - b + a, from - a + b])
    }

    pub(crate) fn note_portal(&mut self, a: Point, b: Point) {
        let [a, b] = [a, b].map(|end| self.number(end));
        self.portal_ends.extend([(a, b), (b, a)]);
    }

    pub(super) fn far_ends(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.portal_ends.range((cell, 0)..=(cell, Cell::MAX)).map(|&(_, end)| end)
    }

    /// Drops the moves that an edit at `point` may have changed.
    pub(crate) fn forget_around(&mut self, point: Point) {
        let mut cells = Vec::new();
        // A unit covers the point from up to its size away, and a move begins one cell farther.
        let reach = i64::from(self.kinds.iter().map(|kind| kind.size).max().unwrap_or(MAX_SIZE));
        for offset in (-reach..=1).flat_map(|dy| (-reach..=1).map(move |dx| Offset::new(dx, dy))) {
            let cell = self.number(self.size.wrap(point + offset));
            cells.extend(self.far_ends(cell).chain([cell]));
        }
        self.kinds.iter_mut().for_each(|kind| cells.iter().for_each(|&cell| kind.forget(cell)));
    }
}
