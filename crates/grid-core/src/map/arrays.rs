//! A map from a caller's array of numbers, read where it lies.

use alloc::vec::Vec;
use core::mem;

use super::costs::{Found, Sieve};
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
    pub fn from_array<T: Copy + PartialEq>(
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
        map.read_cells(cells, cost_of, &Sieve::new(zero, nodata), spare)?;
        if !spare.is_empty() {
            map.costs = Grid::from_vec(map.size(), mem::take(spare));
        }
        Ok(map)
    }

    /// Adds the walls among `cells`. It leaves `kept` empty if all the others cost 1.
    fn read_cells<T: Copy + PartialEq>(
        &mut self,
        cells: &[T],
        cost_of: impl Fn(T) -> f64,
        sieve: &Sieve,
        kept: &mut Vec<f64>,
    ) -> Result<(), MapError> {
        let (mut buffer, has_plain_nodata) = ([0.0; 64], is_plain(sieve.nodata));
        for (index, run) in cells.chunks(64).enumerate() {
            let walls = match kept.is_empty() {
                true if sieve.wall(1.0) == 0 => {
                    walls_among(run, &cost_of, sieve, |cost| cost == 1.0)
                }
                false if !has_plain_nodata => walls_among(run, &cost_of, sieve, is_plain),
                _ => None,
            };
            if let Some(walls) = walls {
                self.walls.words_mut()[index] |= walls;
                if !kept.is_empty() {
                    let costs = run.iter().map(|&cell| cost_of(cell));
                    kept.extend(costs.map(|cost| if is_plain(cost) { cost } else { 1.0 }));
                }
                continue;
            }
            let costs = &mut buffer[..run.len()];
            costs.iter_mut().zip(run).for_each(|(cost, &cell)| *cost = cost_of(cell));
            self.read_costs(index, costs, sieve, kept)?;
        }
        Ok(())
    }

    /// Takes in the `costs` of the cells whose walls are the word at `index`.
    fn read_costs(
        &mut self,
        index: usize,
        costs: &mut [f64],
        sieve: &Sieve,
        kept: &mut Vec<f64>,
    ) -> Result<(), MapError> {
        let (size, mut found) = (self.size(), Found::default());
        self.walls.words_mut()[index] |= sieve.sift(costs, &mut found);
        if found.refused != 0 {
            let points = (64 * index..).map_while(|cell| size.point_at(cell));
            for (point, cost) in points.zip(&mut *costs) {
                match self.check_cost(point, *cost) {
                    Err(_) if self.is_wall(point) => *cost = 1.0,
                    checked => checked?,
                }
            }
        }
        if kept.is_empty() {
            if found.weighted == 0 {
                return Ok(());
            }
            let lack = MapError::OutOfMemory { size, bytes: 8 * size.area() as u64 };
            kept.try_reserve_exact(size.area()).map_err(|_| lack)?;
            kept.resize(64 * index, 1.0);
        }
        kept.extend_from_slice(costs);
        Ok(())
    }
}

/// Whether a cost is kept as it is. The bound is exact in `f32`, so such cells are compared as they are.
#[inline]
fn is_plain(cost: f64) -> bool {
    const MOST: f64 = (1_u64 << 49) as f64;
    const { assert!(MOST <= Map::MAX_COST) };
    (cost > 0.0) & (cost <= MOST)
}

/// The walls of a whole run of 64 cells, if all but one value in it are open, and that is a wall.
///
/// That holds for most runs. Their cells are compared in their own type, so more at a time.
#[inline]
fn walls_among<T: Copy + PartialEq>(
    run: &[T],
    cost_of: impl Fn(T) -> f64,
    sieve: &Sieve,
    is_open: impl Fn(f64) -> bool,
) -> Option<u64> {
    let run = run.first_chunk::<64>()?;
    // `&` and `|` leave no branch, so the compiler takes many cells at once.
    if run.iter().fold(true, |all, &cell| all & is_open(cost_of(cell))) {
        return Some(0);
    }
    let mut flags = [0; 64];
    flags.iter_mut().zip(run).for_each(|(flag, &cell)| *flag = u8::from(!is_open(cost_of(cell))));
    let walls = pack(&flags);
    let first = run[walls.trailing_zeros() as usize];
    let are_alike =
        run.iter().fold(true, |all, &cell| all & ((cell == first) | is_open(cost_of(cell))));
    (are_alike && sieve.wall(cost_of(first)) != 0).then_some(walls)
}
