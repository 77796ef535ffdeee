//! A set of the cells near an origin, which takes room and time by its radius and not by its map.

use alloc::vec::Vec;
use core::iter;

use grid_geometry::{Offset, Point, Size, Wrap};

use crate::viewpoint::Viewpoint;
use crate::world::World;

/// A bit for each cell of a rectangle of the map, which may lie across a seam.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    map: Size,
    size: Size,
    /// The top left cell, on the map.
    corner: Point,
    /// How far the cells go left and up from the origin, and how far right and down.
    before: Offset,
    after: Offset,
    words: Vec<u64>,
}

impl Default for Window {
    fn default() -> Self {
        let (before, after) = (Offset::ZERO, Offset::ZERO);
        Self {
            map: Size::ONE,
            size: Size::ONE,
            corner: Point::ZERO,
            before,
            after,
            words: Vec::new(),
        }
    }
}

impl Window {
    /// Empties the set, and puts it round `origin`. Its size is the same wherever that is.
    pub(crate) fn reset(&mut self, viewpoint: &Viewpoint<'_, impl World>, radius: i64) {
        let &Viewpoint { world, origin, floor, wrap, .. } = viewpoint;
        let (map, within) = (world.size(), origin - floor.top_left());
        let axis = |at: i64, side: u64, wraps: bool| {
            let side = side as i64;
            let reach = if wraps { [side / 2; 2] } else { [at, side - 1 - at] };
            (reach.map(|reach| reach.min(radius)), side.min(2 * radius + 1) as u32)
        };
        let ([left, right], width) = axis(within.dx, floor.width(), wrap.x());
        let ([up, down], height) = axis(within.dy, floor.height(), wrap.y());
        (self.before, self.after) = (Offset::new(left, up), Offset::new(right, down));
        (self.map, self.size) = (map, Size::new(width, height).unwrap_or(map));
        self.corner = map.wrap(origin + -self.before);
        self.words.clear();
        self.words.resize(self.size.area().div_ceil(64), 0);
    }

    /// How many cells lie from the origin in the straight direction `way`.
    pub(crate) fn reach(&self, way: Offset) -> i64 {
        let extent = if way.dx + way.dy < 0 { self.before } else { self.after };
        if way.dx == 0 { extent.dy } else { extent.dx }
    }

    pub(crate) fn shorter_side(&self) -> usize {
        self.size.width().min(self.size.height()) as usize
    }

    /// Adds the cell at `offset` from the origin, which must be within reach.
    #[inline]
    pub(crate) fn insert(&mut self, offset: Offset) {
        // Halfway round a wrapping map, the two ways meet in one cell.
        let fold = |at: i64, side: u32| if at == i64::from(side) { 0 } else { at as usize };
        let x = fold(offset.dx + self.before.dx, self.size.width());
        let y = fold(offset.dy + self.before.dy, self.size.height());
        let index = y * self.size.width() as usize + x;
        self.words[index / 64] |= 1 << (index % 64);
    }

    /// Adds a cell of the map, which must be within reach.
    #[inline]
    pub(crate) fn insert_cell(&mut self, cell: Point) {
        if let Some(index) = self.index_of(cell) {
            self.words[index / 64] |= 1 << (index % 64);
        }
    }

    #[inline]
    pub(crate) fn contains(&self, point: Point) -> bool {
        let has = |index: usize| {
            self.words.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
        };
        self.map.contains(point) && self.index_of(point).is_some_and(has)
    }

    #[inline]
    fn index_of(&self, cell: Point) -> Option<usize> {
        self.size.index_of(Wrap::Both.apply(self.map, Point::ZERO + (cell - self.corner)))
    }

    pub(crate) fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.words.iter().enumerate().flat_map(move |(at, &word)| {
            let rests = iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).filter_map(move |rest| {
                let within = self.size.point_at(at * 64 + rest.trailing_zeros() as usize)?;
                Some(self.map.wrap(self.corner + (within - Point::ZERO)))
            })
        })
    }
}
