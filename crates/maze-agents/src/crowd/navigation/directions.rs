//! The eight directions, numbered in reading order so that each is one bit of a byte.

use crate::pibt::Cell;

/// Each direction's column and row, from the cell in the middle.
pub(crate) const OFFSETS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The length of a straight move, and of a diagonal one among squares.
pub(crate) const STRAIGHT: i16 = 64;
pub(crate) const DIAGONAL: i16 = 90;

/// The directions on one maze, as differences between cell numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Directions {
    width: i32,
    differences: [i32; 8],
}

impl Directions {
    pub(crate) fn new(width: u32) -> Self {
        let width = width as i32;
        Self { width, differences: OFFSETS.map(|(column, row)| row * width + column) }
    }

    /// The neighbour of `from` in a direction. It may be off the map.
    #[inline]
    pub(crate) fn after(&self, from: Cell, direction: usize) -> Cell {
        from.wrapping_add_signed(self.differences[direction & 7])
    }

    /// The cell from which a direction leads to `to`. It may be off the map.
    #[inline]
    pub(crate) fn before(&self, to: Cell, direction: usize) -> Cell {
        to.wrapping_add_signed(-self.differences[direction & 7])
    }

    /// The direction from one cell to the other, if they are neighbours.
    #[inline]
    pub(crate) fn between(&self, from: Cell, to: Cell) -> Option<usize> {
        let difference = to.wrapping_sub(from) as i32;
        let row = i32::from(difference > 1) - i32::from(difference < -1);
        let column = difference - row * self.width;
        let place = column.wrapping_add(row * 3 + 4) as usize;
        ((column.unsigned_abs() <= 1) & (difference != 0))
            .then(|| (place - usize::from(place > 4)) & 7)
    }
}
