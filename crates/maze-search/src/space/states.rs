//! A cell with any state of the caller's own, as a number.
//!
//! Each distinct state gets a number. The first few thousand each have a whole layer of the grid,
//! so a move hashes only the state, in a table that stays small. Later ones, which
//! may each be met in only a few cells, are hashed with their cell.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use grid_geometry::{Point, Size};
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::memory::{OutOfMemory, reserve};

/// The numbers in all layers together. A layer rounds each side up to a power of two.
const LAYERED: u32 = 1 << 23;
/// The side of a square that fills one page of 64 labels.
const STRIP_HEIGHT: u32 = 8;
const MOST_STATES: usize = 1 << 31;

/// Numbers values in the order that they are first seen.
#[derive(Clone, Debug)]
struct Interner<T> {
    values: Vec<T>,
    numbers: HashTable<u32>,
}

impl<T: Eq + Hash> Interner<T> {
    fn new() -> Self {
        Self { values: Vec::new(), numbers: HashTable::new() }
    }

    #[inline(always)]
    fn number(&mut self, value: T) -> Result<u32, OutOfMemory> {
        let hash = FxBuildHasher.hash_one(&value);
        match self.numbers.find(hash, |&known| self.values[known as usize] == value) {
            Some(&number) => Ok(number),
            None => self.insert(hash, value),
        }
    }

    #[inline(never)]
    fn insert(&mut self, hash: u64, value: T) -> Result<u32, OutOfMemory> {
        let Self { values, numbers } = self;
        if values.len() == MOST_STATES {
            return Err(OutOfMemory);
        }
        reserve(values, 1)?;
        values.push(value);
        let rehash = |&known: &u32| FxBuildHasher.hash_one(&values[known as usize]);
        numbers.try_reserve(1, rehash).map_err(|_| OutOfMemory)?;
        Ok(*numbers.insert_unique(hash, values.len() as u32 - 1, rehash).get())
    }
}

/// Numbers the cells column by column in strips of a few rows. A page of labels then covers a
/// square, which the search fills while it is still in the cache; along one row it would not.
#[derive(Clone, Copy, Debug)]
struct Strips {
    /// The bits of a number, from the lowest, are the row in the strip, the column and the strip.
    row_bits: u32,
    column_bits: u32,
    bits: u32,
}

impl Strips {
    fn new(size: Size) -> Self {
        let [column_bits, y_bits] =
            [size.width(), size.height()].map(|side| side.next_power_of_two().ilog2());
        Self { row_bits: y_bits.min(STRIP_HEIGHT.ilog2()), column_bits, bits: column_bits + y_bits }
    }

    #[inline(always)]
    fn cell(self, point: Point) -> u32 {
        let (strip, row) = split(point.y as u32, self.row_bits);
        (strip << self.column_bits | point.x as u32) << self.row_bits | row
    }

    #[inline(always)]
    fn point(self, cell: u32) -> Point {
        let (rest, row) = split(cell, self.row_bits);
        let (strip, x) = split(rest, self.column_bits);
        Point::new(x.into(), (strip << self.row_bits | row).into())
    }
}

/// The high part of `number`, and its `low` bits.
#[inline(always)]
fn split(number: u32, low: u32) -> (u32, u32) {
    (number >> low, number & ((1 << low) - 1))
}

/// Numbers the pairs of a cell and a state.
#[derive(Clone, Debug)]
pub(crate) struct StateTable<S> {
    strips: Strips,
    layers: u32,
    states: Interner<S>,
    /// Numbers each pair of a cell and a state that has no layer.
    pairs: Interner<(u32, u32)>,
}

impl<S: Eq + Hash> StateTable<S> {
    pub(crate) fn new(size: Size) -> Self {
        let (strips, states, pairs) = (Strips::new(size), Interner::new(), Interner::new());
        Self { strips, layers: (LAYERED >> strips.bits).max(1), states, pairs }
    }

    #[inline(always)]
    pub(crate) fn number(&mut self, point: Point, state: S) -> Result<(u32, Pair), OutOfMemory> {
        let (cell, state) = (self.strips.cell(point), self.states.number(state)?);
        let number = match state < self.layers {
            true => state << self.strips.bits | cell,
            false => (self.layers << self.strips.bits) + self.pairs.number((state, cell))?,
        };
        Ok((number, Pair { point, state }))
    }

    #[inline(always)]
    pub(crate) fn pair(&self, number: u32) -> Pair {
        let (state, cell) = match number.checked_sub(self.layers << self.strips.bits) {
            None => split(number, self.strips.bits),
            Some(pair) => self.pairs.values[pair as usize],
        };
        Pair { point: self.strips.point(cell), state }
    }

    #[inline(always)]
    pub(crate) fn state(&self, pair: Pair) -> &S {
        &self.states.values[pair.state as usize]
    }
}

/// A cell, and the number of a state.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub(crate) point: Point,
    state: u32,
}
