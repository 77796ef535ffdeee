//! What each cell costs, and which costs stand for walls.

use alloc::vec::Vec;

use grid_geometry::Point;

use super::{Map, MapError, Zero, layer};
use crate::{BitGrid, Grid};

impl Map {
    /// The highest cost of a cell.
    pub const MAX_COST: f64 = 1e15;

    /// A map from what each cell costs to enter. Zero, a negative cost or infinity is a wall.
    ///
    /// ```
    /// use grid_core::{Grid, Map, Point, Size};
    ///
    /// let costs = Grid::from_fn(Size::new(3, 1)?, |point| point.x as f64);
    /// let map = Map::from_costs(costs)?;
    /// assert!(map.is_wall(Point::new(0, 0)));
    /// assert_eq!(map.cost(Point::new(2, 0)), Some(2.0));
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cost is NaN, or finite and above [`Map::MAX_COST`].
    pub fn from_costs(costs: Grid<f64>) -> Result<Self, MapError> {
        Self::from_raster(costs, Zero::Wall, None)
    }

    /// As [`Map::from_costs`], where 0 may be free and a value may stand for missing data.
    ///
    /// Given any `nodata`, which may be NaN, both that value and NaN are walls.
    ///
    /// ```
    /// use grid_core::{Grid, Map, Size, Zero};
    ///
    /// let costs = Grid::from_vec(Size::new(4, 1)?, vec![0.0, 255.0, f64::NAN, 7.0]).unwrap();
    /// assert_eq!(Map::from_raster(costs, Zero::Free, Some(255.0))?.to_string(), ".##.\n");
    /// # Ok::<(), grid_core::MapError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cost that is no wall is NaN or above [`Map::MAX_COST`].
    pub fn from_raster(
        mut costs: Grid<f64>,
        zero: Zero,
        nodata: Option<f64>,
    ) -> Result<Self, MapError> {
        let mut walls = BitGrid::new(costs.size());
        let sieve = Sieve::new(zero, nodata);
        let mut found = Found::default();
        for (word, run) in walls.words_mut().iter_mut().zip(costs.as_mut_slice().chunks_mut(64)) {
            *word = sieve.sift(run, &mut found);
        }
        let mut map = Self { zero, ..Self::from_walls(walls) };
        if found.refused != 0 {
            let mut cells = costs.size().points().zip(costs.as_slice());
            cells.try_for_each(|(point, &cost)| map.check_cost(point, cost))?;
        }
        map.costs = (found.weighted != 0).then_some(costs);
        Ok(map)
    }

    /// What it costs to enter `point`, wall or not: 1 unless set. `None` outside the map.
    #[inline]
    pub fn cost(&self, point: Point) -> Option<f64> {
        match &self.costs {
            Some(costs) => costs.get(point).copied(),
            None => self.size().contains(point).then_some(1.0),
        }
    }

    /// Every cell's cost, once any has been set to something other than 1.
    #[inline]
    pub fn costs(&self) -> Option<&Grid<f64>> {
        self.costs.as_ref()
    }

    /// Sets what it costs to enter a cell. A wall stays a wall.
    ///
    /// # Errors
    ///
    /// If `point` is outside the map; `cost` is not above 0 (or 0, with [`Zero::Free`]) and at most
    /// [`Map::MAX_COST`]; or there is no memory for the first cost.
    #[inline]
    pub fn set_cost(&mut self, point: Point, cost: f64) -> Result<(), MapError> {
        let (index, size) = (self.index_of(point)?, self.size());
        self.check_cost(point, cost)?;
        if cost != 1.0 || self.costs.is_some() {
            layer::cells_mut(&mut self.costs, size, 1.0)?[index] = cost.abs();
        }
        Ok(())
    }

    /// Replaces every cell's cost. Walls stay, and keep the cost given under them. A negative cost
    /// or infinity makes one more wall, and so does 0 unless it is [free](Map::set_zero).
    ///
    /// # Errors
    ///
    /// If `costs` is not the size of the map, or as [`Map::from_costs`].
    pub fn set_costs(&mut self, costs: Grid<f64>) -> Result<(), MapError> {
        self.check_size("costs", costs.size())?;
        let Self { walls, costs, .. } = Self::from_raster(costs, self.zero, None)?;
        self.costs = costs;
        self.add_walls(&walls)
    }

    /// Makes every cell cost 1, and gives back any [costs](Map::costs) that there were, row by row.
    #[doc(hidden)]
    pub fn take_costs(&mut self) -> Option<Vec<f64>> {
        self.costs.take().map(Grid::into_vec)
    }

    /// What a cost of 0 means.
    #[inline]
    pub fn zero(&self) -> Zero {
        self.zero
    }

    /// Says what a cost of 0 means. With [`Zero::Wall`], cells that were free become walls.
    pub fn set_zero(&mut self, zero: Zero) {
        if let (Zero::Free, Zero::Wall, Some(costs)) = (self.zero, zero, &mut self.costs) {
            let cells = costs.size().points().zip(costs.as_mut_slice());
            for (point, cost) in cells.filter(|(_, cost)| **cost == 0.0) {
                self.walls.set(point, true);
                *cost = 1.0;
            }
        }
        self.zero = zero;
    }

    /// Says whether [`Map::set_cost`] would take `cost`, so that a batch can be checked before any
    /// of it is made. `point` is only for the error.
    ///
    /// # Errors
    ///
    /// If `cost` is out of range.
    #[inline]
    #[doc(hidden)]
    pub fn check_cost(&self, point: Point, cost: f64) -> Result<(), MapError> {
        let limit = Self::MAX_COST;
        match self.zero {
            Zero::Wall => check_positive(point, cost),
            Zero::Free if (0.0..=limit).contains(&cost) => Ok(()),
            Zero::Free => Err(MapError::FreeCost { point, cost, limit }),
        }
    }
}

#[inline]
pub(super) fn check_positive(point: Point, cost: f64) -> Result<(), MapError> {
    let limit = Map::MAX_COST;
    if cost > 0.0 && cost <= limit { Ok(()) } else { Err(MapError::Cost { point, cost, limit }) }
}

/// Parts walls from costs with comparisons and masks alone, so that the compiler vectorises it.
pub(super) struct Sieve {
    /// The least cost that is no wall.
    least: f64,
    /// NaN, which equals nothing, if there is none.
    pub(super) nodata: f64,
    /// A mask.
    nan_is_wall: u64,
}

/// Masks that are not 0 once such a cost has been seen.
#[derive(Default)]
pub(super) struct Found {
    pub(super) weighted: u64,
    pub(super) refused: u64,
}

impl Sieve {
    /// Baseline x86-64 has no vector shift by a different count in each lane.
    const BITS: [u64; 64] = {
        let (mut bits, mut at) = ([0; 64], 0);
        while at < 64 {
            bits[at] = 1 << at;
            at += 1;
        }
        bits
    };

    #[inline]
    pub(super) fn new(zero: Zero, nodata: Option<f64>) -> Self {
        Self {
            least: if zero == Zero::Free { 0.0 } else { 0.0_f64.next_up() },
            nodata: nodata.unwrap_or(f64::NAN),
            nan_is_wall: mask(nodata.is_some()),
        }
    }

    /// A mask that is set if `cost` stands for a wall.
    #[inline]
    pub(super) fn wall(&self, cost: f64) -> u64 {
        mask(cost < self.least)
            | mask(cost == f64::INFINITY)
            | mask(cost == self.nodata)
            | mask(cost.is_nan()) & self.nan_is_wall
    }

    /// Returns a bit for each wall in `run`, of at most 64 cells, and leaves a cost of 1 under it.
    #[inline]
    pub(super) fn sift(&self, run: &mut [f64], found: &mut Found) -> u64 {
        let mut walls = 0;
        for (cost, bit) in run.iter_mut().zip(&Self::BITS) {
            let wall = self.wall(*cost);
            // `abs` makes -0 into 0, so that costs sort by their bits.
            let kept = cost.abs().to_bits() & !wall | 1.0_f64.to_bits() & wall;
            *cost = f64::from_bits(kept);
            walls |= wall & bit;
            found.weighted |= kept ^ 1.0_f64.to_bits();
            found.refused |= !mask(*cost <= Map::MAX_COST);
        }
        walls
    }
}

#[inline]
fn mask(is_set: bool) -> u64 {
    u64::from(is_set).wrapping_neg()
}
