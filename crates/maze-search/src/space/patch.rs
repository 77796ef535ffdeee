//! The cells whose cost or moves differ, for one query, from those that the maze keeps for its agent.
//!
//! An overlay only raises costs and removes moves, so whatever bounds a route's cost from below on the
//! maze still does.

use alloc::vec::Vec;

use grid_core::Map;
use grid_geometry::Direction8;

use super::cell_costs::own_cost;
use super::configuration::{ConfigSpace, inside};
use super::tiling::{SIDE, Tiling};
use crate::cells::{DirectionSet, Rect, Spot, ones};
use crate::kernel::Pages;
use crate::memory::{OutOfMemory, reserve};
use crate::{Overlay, Place, SearchError};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Patched {
    pub(crate) cost: f64,
    pub(crate) moves: DirectionSet,
    pub(crate) fits: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Patch {
    cells: Pages<Option<Patched>>,
    /// For each tile, a bit for each column and for each row in which a move within it may have changed.
    tiles: Pages<[u16; 2]>,
    /// The points where the overlay leaves the agent no room.
    blocked: Vec<Spot>,
    /// The moves that the agent takes to get clear of walls, if it starts too near them.
    pub(crate) escape_moves: u32,
}

impl Patch {
    /// Becomes what `overlay` changes in `space`.
    pub(crate) fn lay(
        &mut self,
        map: &Map,
        space: &ConfigSpace,
        overlay: Option<&Overlay>,
    ) -> Result<(), SearchError> {
        self.cells.clear();
        self.tiles.clear();
        self.blocked.clear();
        self.escape_moves = 0;
        for (point, cost) in overlay.into_iter().flat_map(Overlay::iter) {
            if !map.size().contains(point) {
                return Err(SearchError::Outside {
                    place: Place::Overlay,
                    point,
                    size: map.size(),
                });
            } else if cost == f64::INFINITY {
                self.block(map, space, Spot::of(point))?;
            } else {
                self.raise(map, space, Spot::of(point), cost)?;
            }
        }
        (0..self.blocked.len())
            .try_for_each(|at| self.close_moves(map, space, self.blocked[at]))?;
        Ok(())
    }

    #[inline]
    pub(crate) fn get(&self, cell: u32) -> Option<Patched> {
        self.cells.get(cell)
    }

    #[inline]
    pub(crate) fn touches(&self, tile: u32) -> bool {
        self.tiles.get(tile) != [0; 2]
    }

    /// The cells of a tile that may have another cost, or other moves within it. Some may lie past its edge.
    #[inline]
    pub(crate) fn cells_in(&self, tile: u32) -> impl Iterator<Item = (usize, usize)> {
        let [columns, rows] = self.tiles.get(tile);
        ones(rows).flat_map(move |y| ones(columns).map(move |x| (x, y)))
    }

    pub(crate) fn has_walls(&self) -> bool {
        !self.blocked.is_empty()
    }

    /// Gives a blocked cell these moves in place of its own.
    pub(super) fn set_moves(
        &mut self,
        (map, space): (&Map, &ConfigSpace),
        spot: Spot,
        moves: DirectionSet,
    ) -> Result<(), OutOfMemory> {
        self.entry(map, space, spot)?.moves = moves;
        self.touch(&space.tiling, spot)
    }

    #[inline(always)]
    fn entry(
        &mut self,
        map: &Map,
        space: &ConfigSpace,
        spot: Spot,
    ) -> Result<&mut Patched, OutOfMemory> {
        let cell = space.numbering.cell(spot);
        Ok(self.cells.get_mut(cell)?.get_or_insert_with(|| Patched {
            cost: space.costs(map).get(cell as usize).copied().unwrap_or(1.0),
            moves: space.moves_of(cell),
            fits: space.fits(spot),
        }))
    }

    #[inline]
    fn touch(&mut self, tiling: &Tiling, spot: Spot) -> Result<(), OutOfMemory> {
        for (tile, local) in tiling.covering(spot) {
            let place = [usize::from(local) % SIDE, usize::from(local) / SIDE];
            for (lines, at) in self.tiles.get_mut(tile)?.iter_mut().zip(place) {
                // A wall changes its neighbours' moves too.
                *lines |= (0b111_u32 << at >> 1) as u16;
            }
        }
        Ok(())
    }

    fn raise(
        &mut self,
        map: &Map,
        space: &ConfigSpace,
        spot: Spot,
        added: f64,
    ) -> Result<(), OutOfMemory> {
        if space.profile.side == 1 {
            self.entry(map, space, spot)?.cost += added;
            return self.touch(&space.tiling, spot);
        }
        let cost = own_cost(map, space.profile.area_costs(), spot) + added;
        let corners = Rect::at(spot).grown(space.profile.side - 1, 0).spots();
        for corner in corners.filter_map(|corner| inside(map, corner)) {
            let entry = self.entry(map, space, corner)?;
            entry.cost = entry.cost.max(cost);
            self.touch(&space.tiling, corner)?;
        }
        Ok(())
    }

    fn block(&mut self, map: &Map, space: &ConfigSpace, wall: Spot) -> Result<(), OutOfMemory> {
        let spots = space.footprint.blocked_by(map, wall, 1).flat_map(Rect::spots);
        for spot in spots.filter_map(|spot| inside(map, spot)) {
            if core::mem::take(&mut self.entry(map, space, spot)?.fits) {
                reserve(&mut self.blocked, 1)?;
                self.blocked.push(spot);
                self.touch(&space.tiling, spot)?;
            }
        }
        Ok(())
    }

    /// Removes the moves into `spot`, and those that may no longer pass its corners.
    fn close_moves(
        &mut self,
        map: &Map,
        space: &ConfigSpace,
        spot: Spot,
    ) -> Result<(), OutOfMemory> {
        for inward in Direction8::ALL {
            let Some(from) = inside(map, spot.step(inward, -1)) else { continue };
            let mut moves = self.entry(map, space, from)?.moves.without(inward);
            let fits = |spot| {
                self.get(space.numbering.cell(spot)).map_or(space.fits(spot), |cell| cell.fits)
            };
            for diagonal in space.diagonals_past(inward).and(moves) {
                if space.passes(map, from, diagonal, fits).is_none() {
                    moves = moves.without(diagonal);
                }
            }
            self.entry(map, space, from)?.moves = moves;
        }
        Ok(())
    }
}
