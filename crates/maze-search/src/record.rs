//! What every method of search writes as it goes.

use alloc::vec::Vec;

use crate::Route;
use crate::cells::ones;
use crate::memory::{OutOfMemory, reserve};
use crate::space::tiling::{Local, SIDE, Window};

#[derive(Clone, Debug, Default)]
pub(crate) struct Record {
    /// The legs found so far.
    pub(crate) route: Route,
    /// The cells that were expanded, in order. A number with [`SWEPT`] set is a place in `swept`.
    pub(crate) explored: Vec<u32>,
    /// The tiles that were swept, with a bit for each cell that stands for them.
    pub(crate) swept: Vec<(Window, [u16; SIDE])>,
    /// The expansions left before the search must pause.
    pub(crate) budget: u64,
    /// The expansions made so far.
    pub(crate) work: u64,
}

const SWEPT: u32 = 1 << 31;

impl Record {
    /// Adds the `cells` of a tile to those explored. They are listed only if they are asked for.
    pub(crate) fn explore_tile(
        &mut self,
        window: Window,
        cells: [u16; SIDE],
    ) -> Result<(), OutOfMemory> {
        explore(&mut self.explored, [SWEPT | self.swept.len() as u32])?;
        reserve(&mut self.swept, 1).map(|()| self.swept.push((window, cells)))
    }

    pub(crate) fn explored_count(&self) -> usize {
        let swept =
            self.swept.iter().flat_map(|(_, rows)| rows).map(|row| row.count_ones() as usize);
        self.explored.len() - self.swept.len() + swept.sum::<usize>()
    }

    pub(crate) fn explored_cells(&self) -> impl ExactSizeIterator<Item = u32> + Clone {
        let cells = self.explored.iter().flat_map(|&entry| {
            let tile = entry.checked_sub(SWEPT).map(|at| &self.swept[at as usize]);
            let in_tile = tile.into_iter().flat_map(|(window, rows)| {
                let locals = (0..SIDE).flat_map(|y| ones(rows[y]).map(move |x| y * SIDE + x));
                locals.map(|local| window.cell(local as Local))
            });
            in_tile.chain(tile.is_none().then_some(entry))
        });
        Counted(cells, self.explored_count())
    }
}

/// An iterator, and how many items it has left.
#[derive(Clone)]
struct Counted<I>(I, usize);

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.0.next().inspect(|_| self.1 -= 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.1, Some(self.1))
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}

/// Adds `cells` to a list of those explored, which may be as long as the maze is large.
#[inline(always)]
pub(crate) fn explore(
    explored: &mut Vec<u32>,
    cells: impl IntoIterator<Item = u32>,
) -> Result<(), OutOfMemory> {
    let cells = cells.into_iter();
    reserve(explored, cells.size_hint().0).map(|()| explored.extend(cells))
}

/// Where a leg stands when its method returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Arrived,
    NoRoute,
    Paused,
    /// Another method must serve this leg.
    GaveUp,
    /// An edit may have changed the answer.
    Stale,
}
