//! A map from a caller's array of numbers, read where it lies.

use alloc::vec::Vec;
use core::mem;

use super::costs::Sieve;
use super::{Map, MapError, Zero};
use crate::bit_grid::pack;
use crate::{BitGrid, Grid};

impl Map {
    /// As [`Map::from_raster`], for `cells` of any type, listed row by row, and with `walls` besides.
    ///
    /// A cell of `walls` keeps its cost for when it is opened, or costs 1 if that is out of range.
    /// If any cost is not 1, the map takes the memory of `spare`. To make many maps in the same
    /// memory, pass what [`Map::take_costs`] gave back.
    ///
    /// ```
    /// use grid_core::{BitGrid, Map, Point, Size, Zero};
    ///
    /// let walls = BitGrid::from_fn(Size::new(3, 1)?, |point| point.x == 2);
    /// let map = Map::from_array(walls, &[0_u8, 1, 9], f64::from, Zero::Wall, None, &mut Vec::new())?;
    /// assert_eq!((map.to_string(), map.cost(Point::new(2, 0))), ("#.#\n".into(), Some(9.0)));
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`Map::from_raster`]; if there is not one of `cells` for each cell of `walls`; or if there
    /// is no memory for the costs.
    #[doc(hidden)]
    pub fn from_array<T: Copy>(
        walls: BitGrid,
        cells: &[T],
        cost_of: impl Fn(T) -> f64,
        zero: Zero,
        nodata: Option<f64>,
        spare: &mut Vec<f64>,
    ) -> Result<Self, MapError> {
        let mut map = Self { zero, ..Self::from_walls(walls) };
        if cells.len() != map.size().area() {
            return Err(MapError::WrongCount { count: cells.len(), size: map.size() });
        }
        spare.clear();
        if zero == Zero::Wall && nodata.is_some_and(f64::is_nan) {
            // Against constants, the compiler compares cells in their own type, more at a time.
            let is_wall = |cost| Sieve::new(Zero::Wall, Some(f64::NAN)).wall(cost) != 0;
            map.read_cells(cells, cost_of, is_wall, spare)?;
        } else {
            let sieve = Sieve::new(zero, nodata);
            map.read_cells(cells, cost_of, |cost| sieve.wall(cost) != 0, spare)?;
        }
        if !spare.is_empty() {
            map.costs = Grid::from_vec(map.size(), mem::take(spare));
        }
        Ok(map)
    }

    /// Adds the walls among `cells`. It leaves `kept` empty if all the others cost 1.
    fn read_cells<T: Copy>(
        &mut self,
        cells: &[T],
        cost_of: impl Fn(T) -> f64,
        is_wall: impl Fn(f64) -> bool,
        kept: &mut Vec<f64>,
    ) -> Result<(), MapError> {
        let size = self.size();
        // `&` and `|` leave no branch, so the compiler takes many cells at once.
        let is_cost = |cost| !is_wall(cost) & (cost <= Self::MAX_COST);
        for (index, run) in cells.chunks(64).enumerate() {
            let costs = run.iter().map(|&cell| cost_of(cell));
            let mut walls = [0; 64];
            walls.iter_mut().zip(costs.clone()).for_each(|(to, cost)| *to = is_wall(cost).into());
            self.walls.words_mut()[index] |= pack(&walls);
            if kept.is_empty() {
                if costs.clone().fold(true, |all, cost| all & (is_wall(cost) | (cost == 1.0))) {
                    continue;
                }
                let lack = MapError::OutOfMemory { size, bytes: 8 * size.area() as u64 };
                kept.try_reserve_exact(size.area()).map_err(|_| lack)?;
                kept.resize(64 * index, 1.0);
            }
            if !costs.clone().fold(true, |all, cost| all & (is_wall(cost) | is_cost(cost))) {
                let points = (64 * index..).map_while(|cell| size.point_at(cell));
                let mut open = points.zip(costs.clone()).filter(|&(at, _)| !self.is_wall(at));
                open.try_for_each(|(point, cost)| self.check_cost(point, cost))?;
            }
            // `abs` makes -0 into 0, so that costs sort by their bits.
            kept.extend(costs.map(|cost| if is_cost(cost) { cost.abs() } else { 1.0 }));
        }
        Ok(())
    }
}
