//! A set of cells as packed bits, which can be read 64 at a time.

use alloc::vec;
use alloc::vec::Vec;
use core::{array, iter};

use grid_geometry::{Point, Size};

/// A set of cells, at one bit a cell.
///
/// ```
/// use grid_core::{BitGrid, Point, Size};
///
/// let mut visited = BitGrid::new(Size::new(100, 50)?);
/// visited.set(Point::new(7, 3), true);
/// assert!(visited.points().eq([Point::new(7, 3)]));
/// # Ok::<(), grid_core::SizeError>(())
/// ```
// Rows are not padded to whole words, so a tall thin grid is as small as a square one.
// Bits past the last cell stay 0.
#[doc(alias = "bitboard", alias = "bitset")]
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitGrid {
    size: Size,
    words: Vec<u64>,
}

impl BitGrid {
    /// The empty set.
    pub fn new(size: Size) -> Self {
        Self { size, words: vec![0; size.area().div_ceil(64)] }
    }

    /// The set of every cell.
    pub(crate) fn full(size: Size) -> Self {
        let mut words = vec![u64::MAX; size.area() / 64];
        words.extend((!size.area().is_multiple_of(64)).then(|| (1 << (size.area() % 64)) - 1));
        Self { size, words }
    }

    /// The cells by [`Size::index_of`], 64 to a word.
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Adds the cells of `other`, which has the same size.
    pub(crate) fn insert_all(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, more)| *word |= more);
    }

    /// The cells for which `is_set` holds, asked row by row.
    pub fn from_fn(size: Size, mut is_set: impl FnMut(Point) -> bool) -> Self {
        let mut grid = Self::new(size);
        size.points().enumerate().for_each(|(index, point)| {
            grid.words[index / 64] |= u64::from(is_set(point)) << (index % 64);
        });
        grid
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether `point` is in the set. No point outside the grid is.
    #[inline]
    pub fn get(&self, point: Point) -> bool {
        self.size
            .index_of(point)
            .is_some_and(|index| self.words[index / 64] >> (index % 64) & 1 == 1)
    }

    /// Puts `point` in the set or takes it out. A point outside the grid is ignored.
    #[inline]
    pub fn set(&mut self, point: Point, value: bool) {
        if let Some(index) = self.size.index_of(point) {
            let word = &mut self.words[index / 64];
            *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
        }
    }

    /// The 64 cells from `first` rightward, with `first` in the lowest bit.
    ///
    /// Cells past the end of the row are 0, and so is everything if `first` is outside.
    #[inline]
    pub fn word(&self, first: Point) -> u64 {
        let Some(index) = self.size.index_of(first) else { return 0 };
        let next = self.words.get(index / 64 + 1).copied().unwrap_or(0);
        let pair = u128::from(next) << 64 | u128::from(self.words[index / 64]);
        (pair >> (index % 64)) as u64 & self.rest_of_row(first)
    }

    /// Replaces the cells that [`BitGrid::word`] reads. Bits past the end of the row are ignored.
    #[inline]
    pub fn set_word(&mut self, first: Point, bits: u64) {
        let Some(index) = self.size.index_of(first) else { return };
        let mask = u128::from(self.rest_of_row(first)) << (index % 64);
        let bits = u128::from(bits) << (index % 64) & mask;
        for (word, shift) in self.words[index / 64..].iter_mut().zip([0, 64]) {
            *word = *word & !((mask >> shift) as u64) | (bits >> shift) as u64;
        }
    }

    /// Replaces the set with those of `cells`, listed row by row, for which `is_set` holds. It is
    /// many times as fast as [`BitGrid::from_fn`]. Cells past the last are ignored.
    #[doc(hidden)]
    pub fn fill_from<T: Copy>(&mut self, cells: &[T], mut is_set: impl FnMut(T) -> bool) {
        self.clear();
        let cells = cells.get(..self.size.area()).unwrap_or(cells);
        for (word, run) in self.words.iter_mut().zip(cells.chunks(64)) {
            let mut flags = [0; 64];
            flags.iter_mut().zip(run).for_each(|(flag, &cell)| *flag = u8::from(is_set(cell)));
            *word = pack(&flags);
        }
    }

    /// A mask of the cells from `first`, which is inside, to the end of its row.
    #[inline]
    fn rest_of_row(&self, first: Point) -> u64 {
        u64::MAX >> (64 - (i64::from(self.size.width()) - first.x).min(64))
    }

    /// The same set with rows and columns swapped.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let mut swapped = Self::new(self.size.transposed());
        for top in (0..i64::from(self.size.height())).step_by(64) {
            for left in (0..i64::from(self.size.width())).step_by(64) {
                let mut tile = array::from_fn(|dy| self.word(Point::new(left, top + dy as i64)));
                transpose(&mut tile);
                (left..).zip(tile).for_each(|(y, bits)| swapped.set_word(Point::new(top, y), bits));
            }
        }
        swapped
    }

    /// Empties the set, keeping its memory.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// The number of cells in the set.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells in the set, row by row.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.words.iter().enumerate().flat_map(move |(at, &word)| {
            let mut rest = word;
            iter::from_fn(move || {
                let bit = (rest != 0).then_some(rest.trailing_zeros())?;
                rest &= rest - 1;
                self.size.point_at(at * 64 + bit as usize)
            })
        })
    }
}

/// Bytes of 0 or 1 as bits, with the first in the lowest.
#[inline]
pub(crate) fn pack(flags: &[u8; 64]) -> u64 {
    // The product's top byte gathers the lowest bit of each of the eight bytes.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    eights.rfold(0, |word, eight| word << 8 | eight.wrapping_mul(GATHER) >> 56)
}

/// Transposes a 64 × 64 bit matrix by block swaps.
///
/// Swaps the top-right and bottom-left quarters, then those of each quarter, and so on down.
fn transpose(tile: &mut [u64; 64]) {
    let mut left_halves = u64::MAX >> 32;
    for half in [32, 16, 8, 4, 2, 1] {
        for row in (0..64).filter(|row| row & half == 0) {
            let differing = (tile[row] >> half ^ tile[row + half]) & left_halves;
            tile[row] ^= differing << half;
            tile[row + half] ^= differing;
        }
        left_halves ^= left_halves << (half / 2);
    }
}
