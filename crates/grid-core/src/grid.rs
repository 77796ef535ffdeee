//! A dense grid of any value.

use alloc::vec;
use alloc::vec::Vec;

use grid_geometry::{Point, Size};

/// A value for every cell, stored row by row.
///
/// There is no indexing with `[]`: a point may lie outside, so every access returns an `Option`.
///
/// ```
/// use grid_core::{Grid, Point, Size};
///
/// let heights = Grid::from_fn(Size::new(3, 2)?, |cell| cell.x + cell.y);
/// assert_eq!(heights.get(Point::new(2, 1)), Some(&3));
/// assert_eq!(heights.get(Point::new(3, 0)), None);
/// # Ok::<(), grid_core::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell.
    pub fn new(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A grid of what `value` returns for each cell, asked row by row.
    pub fn from_fn(size: Size, value: impl FnMut(Point) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.area());
        cells.extend(size.points().map(value));
        Self { size, cells }
    }

    /// A grid of `cells`, listed row by row, if there are exactly enough.
    pub fn from_vec(size: Size, cells: Vec<T>) -> Option<Self> {
        (cells.len() == size.area()).then_some(Self { size, cells })
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at `point`, if it is inside.
    #[inline]
    pub fn get(&self, point: Point) -> Option<&T> {
        self.cells.get(self.size.index_of(point)?)
    }

    /// The value at `point`, to change, if it is inside.
    #[inline]
    pub fn get_mut(&mut self, point: Point) -> Option<&mut T> {
        self.cells.get_mut(self.size.index_of(point)?)
    }

    /// Every value, in the order of [`Size::index_of`].
    #[inline]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// Every value, to change, in the order of [`Size::index_of`].
    #[inline]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Gives up the values, in the order of [`Size::index_of`].
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator {
        self.cells.chunks_exact(self.size.width() as usize)
    }
}
