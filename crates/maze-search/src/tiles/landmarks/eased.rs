//! The cells where a move may have become cheaper, which the landmarks have yet to take in.

use alloc::vec::Vec;

use crate::memory::{OutOfMemory, refill};
use crate::space::tiling::Local;

/// With more in one tile, it is quicker to sweep that tile for every landmark.
const MOST_LISTED: usize = 7;

/// Those of one tile.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct EasedCells {
    count: u8,
    listed: [Local; MOST_LISTED],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Eased {
    by_tile: Vec<EasedCells>,
    /// The tiles that have any.
    tiles: Vec<u32>,
}

impl Eased {
    pub(super) fn new(tiles: usize) -> Result<Self, OutOfMemory> {
        let mut eased = Self::default();
        refill(&mut eased.by_tile, tiles, EasedCells::default())?;
        Ok(eased)
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    #[inline]
    pub(super) fn add(&mut self, tile: u32, cell: Local) {
        let EasedCells { count, listed } = &mut self.by_tile[tile as usize];
        if *count == 0 {
            self.tiles.push(tile);
        }
        listed.get_mut(usize::from(*count)).into_iter().for_each(|free| *free = cell);
        *count = count.saturating_add(1);
    }

    /// Takes out one cell with its tile, or a whole tile if it has too many to list.
    pub(super) fn pop(&mut self) -> Option<(u32, Option<Local>)> {
        let tile = *self.tiles.last()?;
        let EasedCells { count, listed } = &mut self.by_tile[tile as usize];
        let cell = listed.get(usize::from(*count) - 1).copied();
        *count = cell.map_or(0, |_| *count - 1);
        self.tiles.pop_if(|_| *count == 0);
        Some((tile, cell))
    }
}
