//! The size of a cell on the ground.

use super::{Map, MapError};

/// How wide and how high a cell is, in the unit of the heights. A move is then as long as the
/// distance between the two centres.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct CellSize {
    /// The length of a move along `x`.
    pub width: f64,
    /// The length of a move along `y`.
    pub height: f64,
}

impl Map {
    /// The size of a cell, if one has been set.
    #[inline]
    pub fn cell_size(&self) -> Option<CellSize> {
        self.cell_size
    }

    /// Sets the size of a cell or, with `None`, counts lengths in cells.
    ///
    /// ```
    /// use grid_core::{CellSize, Map};
    ///
    /// let mut map: Map = "S.E".parse()?;
    /// map.set_cell_size(Some(CellSize { width: 74.0, height: 92.0 }))?;
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a side is not above 0 and at most [`Map::MAX_COST`], or the cells are hexagons.
    pub fn set_cell_size(&mut self, cell_size: Option<CellSize>) -> Result<(), MapError> {
        if let Some(CellSize { width, height }) = cell_size {
            let limit = Self::MAX_COST;
            if ![width, height].iter().all(|&side| side > 0.0 && side <= limit) {
                return Err(MapError::CellSize { width, height, limit });
            }
            if self.hex().is_some() {
                return Err(MapError::CellSizeOnHexagons);
            }
        }
        self.cell_size = cell_size;
        Ok(())
    }
}
