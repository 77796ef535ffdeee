//! The memory that every kind of search borrows from its searcher.

use alloc::vec;
use alloc::vec::Vec;

use crate::Route;
use crate::queue::Queue;
use crate::uniform::Tracer;

#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) marks: Marks,
    pub(crate) queue: Queue,
    /// The cells that were expanded, in order.
    pub(crate) explored: Vec<u32>,
    /// The legs found so far.
    pub(crate) route: Route,
    pub(crate) tracer: Tracer,
    /// The expansions left before the search must pause.
    pub(crate) budget: u64,
}

impl Scratch {
    /// Counts one expansion against the budget, unless it is spent.
    #[inline]
    pub(crate) fn spend(&mut self) -> bool {
        self.budget.checked_sub(1).map(|left| self.budget = left).is_some()
    }
}

/// Where a search stands when it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Arrived,
    Exhausted,
    Paused,
}

/// A byte for each state, 0 until it is set. Clearing takes as long as the setting did, so the cost
/// of a search never depends on the size of the map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    marks: Vec<u8>,
    touched: Vec<u32>,
}

impl Marks {
    pub(crate) fn reset(&mut self, states: usize) {
        zero(&mut self.marks, &self.touched);
        self.touched.clear();
        make_room(&mut self.marks, states);
    }

    /// Zeroes the entries of `table` for the states that are set.
    pub(crate) fn zero_touched(&self, table: &mut [u64]) {
        zero(table, &self.touched);
    }

    pub(crate) fn warm_up(&mut self, states: usize, touched: usize) {
        self.reset(states);
        touch(&mut self.marks, states);
        touch(&mut self.touched, touched);
        self.touched.clear();
    }

    #[inline]
    pub(crate) fn get(&self, state: u32) -> u8 {
        self.marks[state as usize]
    }

    /// `mark` must not be 0.
    #[inline]
    pub(crate) fn set(&mut self, state: u32, mark: u8) {
        if core::mem::replace(&mut self.marks[state as usize], mark) == 0 {
            self.touched.push(state);
        }
    }

    /// The states that are set, in the order that they first were.
    pub(crate) fn touched(&self) -> &[u32] {
        &self.touched
    }
}

/// Zeroes the entries listed, or all of them where one pass is quicker than so many jumps.
fn zero<T: Copy + Default>(table: &mut [T], listed: &[u32]) {
    if listed.len() > table.len() / 16 {
        table.fill(T::default());
    } else {
        listed.iter().for_each(|&at| table[at as usize] = T::default());
    }
}

/// Makes `table` at least `length` long, dropping its contents if it must grow. Fresh zeros come
/// from the system untouched, so the parts that no search reaches take no memory.
pub(crate) fn make_room<T: Clone + Default>(table: &mut Vec<T>, length: usize) {
    if table.len() < length {
        *table = Vec::new();
        *table = vec![T::default(); length];
    }
}

/// As [`make_room`], and zeroes the table, so that the system supplies its pages now.
pub(crate) fn touch<T: Clone + Default>(table: &mut Vec<T>, length: usize) {
    make_room(table, length);
    // The compiler would see that fresh zeros need no zeroing.
    core::hint::black_box(&mut *table).fill(T::default());
}
