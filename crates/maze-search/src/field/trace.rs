//! Following a field's steps back to its sources.
//!
//! With a turn cost the way on from a cell depends on the heading, so steps are followed by *state*. In a
//! swept field a state is a cell.

use alloc::vec::Vec;
use core::iter::successors;

use grid_geometry::Point;

use super::Labels;
use crate::kernel::{Pages, SEED, Store};
use crate::memory::{OutOfMemory, reserve};
use crate::route::BY_PORTAL;

impl Labels {
    /// The cells from `cell`, which must be reached, to its source.
    pub(crate) fn way_back(&self, cell: u32) -> impl Iterator<Item = u32> {
        [cell].into_iter().chain(self.states_after(cell).map(|state| self.cell_of(state)))
    }

    /// Each cell that is reached, with the place of its source among `sources`.
    pub(crate) fn nearest(
        &self,
        sources: &[(Point, f64)],
    ) -> Result<impl Iterator<Item = (u32, usize)> + use<'_>, OutOfMemory> {
        // Both hold 1 more than a place, so that 0 is none.
        let (mut by_cell, mut by_state) = (Pages::<u32>::default(), Pages::<u32>::default());
        for (place, &(source, value)) in (1..).zip(sources) {
            let Some(cell) = self.numbering.size.index_of(source) else { continue };
            let first = by_cell.get_mut(cell as u32)?;
            if *first == 0 || value < sources[*first as usize - 1].1 {
                *first = place;
            }
        }
        let (reached, mut way) = (self.cells().filter(|&cell| self.is_reached(cell)), Vec::new());
        for cell in reached.clone() {
            let mut known = 0;
            for state in self.states_after(cell) {
                known = by_state.get(state);
                if known != 0 {
                    break;
                }
                reserve(&mut way, 1)?;
                way.push(state);
            }
            if let Some(&last) = way.last().filter(|_| known == 0) {
                known = by_cell.get(self.cell_of(last));
            }
            way.drain(..).try_for_each(|state| by_state.get_mut(state).map(|at| *at = known))?;
        }
        Ok(reached.map(move |cell| {
            let place =
                self.first_state(cell).map_or(by_cell.get(cell), |state| by_state.get(state));
            (cell, place as usize - 1)
        }))
    }

    fn states_after(&self, cell: u32) -> impl Iterator<Item = u32> {
        successors(self.first_state(cell), |&state| match self.is_swept {
            true => self.first_state(state),
            false => linked(self.searched.search.store.label(state).link),
        })
    }

    #[inline]
    fn first_state(&self, cell: u32) -> Option<u32> {
        match self.is_swept {
            true => Some(self.numbering.cell(self.surface.next(&self.numbering, cell)?.0)),
            false => linked(self.searched.best(cell)?.1.link),
        }
    }

    fn cell_of(&self, state: u32) -> u32 {
        if self.is_swept { state } else { self.searched.turns.cell(state) }
    }
}

fn linked(link: u32) -> Option<u32> {
    (link != SEED).then_some(link & !BY_PORTAL)
}
