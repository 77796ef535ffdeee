//! The shadows of what stands between cells: thin walls, and walls that touch at a corner.
//!
//! Both are line segments that start at a corner of the grid. Half of a thin wall runs from there
//! to the middle of its side. A solid corner is joined to each wall that it touches, by a segment
//! halfway to that wall's centre: far enough to meet its shadow, and short enough not to hide it.
//! Since they share that point, all the segments of one corner cast one unbroken shadow.

use core::ops::RangeInclusive;

use grid_geometry::Offset;

use crate::sector::{Sector, Slope};
use crate::viewpoint::Viewpoint;
use crate::wedge::Wedge;
use crate::world::World;

/// The cells round a corner, in order, each as a depth and a column from one of the far row.
type Ring<const N: usize> = [(i64, i64); N];

const SQUARES: Ring<4> = [(-1, 0), (0, 0), (0, 1), (-1, 1)];
const HEXAGONS: [Ring<3>; 2] = [[(-1, 0), (0, 0), (0, 1)], [(-1, 0), (0, 1), (-1, 1)]];

impl<W: World> Viewpoint<'_, W> {
    /// Calls `cast` with each shadow that starts between the row at `depth` and the one before, and
    /// may fall on a ray that reaches `columns` at `depth`. They come roughly in order.
    pub(crate) fn barrier_shadows(
        &self,
        wedge: Wedge,
        depth: i64,
        columns: RangeInclusive<i64>,
        mut cast: impl FnMut(Sector),
    ) {
        // A ray moves at most a column between the two rows, away from column 0.
        let (first, last) = columns.into_inner();
        for column in first - 1 - i64::from(first > 0)..=last + i64::from(last < 0) {
            let shadows = match wedge.is_sextant {
                true => HEXAGONS.map(|ring| self.corner_shadow(wedge, depth, column, ring)),
                false => [self.corner_shadow(wedge, depth, column, SQUARES), None],
            };
            shadows.into_iter().flatten().for_each(&mut cast);
        }
    }

    #[inline]
    fn corner_shadow<const N: usize>(
        &self,
        wedge: Wedge,
        depth: i64,
        column: i64,
        ring: Ring<N>,
    ) -> Option<Sector> {
        let ring = ring.map(|(ahead, aside)| (depth + ahead, column + aside));
        let offsets = ring.map(|(depth, column)| wedge.offset(depth, column));
        let cells = offsets.map(|offset| self.cell(offset));
        let (mut fences, mut walls) = (0_u8, 0_u8);
        for at in 0..N {
            let Some(cell) = cells[at] else { continue };
            if let (Some(map), Some(next)) = (self.thin_wall_map, cells[(at + 1) % N]) {
                // A one-way wall hides both ways, so that sight stays symmetric.
                let is_fence = map.has_thin_wall(cell, next) || map.has_thin_wall(next, cell);
                fences |= u8::from(is_fence) << at;
            }
            let is_solid = self.solid_corners && offsets[at] != Offset::ZERO;
            walls |= u8::from(is_solid && self.world.is_wall(cell)) << at;
        }
        // Walls that share a side leave no gap.
        let is_pinch = N == 4 && matches!(walls, 0b0101 | 0b1010);
        if fences == 0 && !is_pinch {
            return None;
        }
        // A sum of cells lies on the same ray as their mean.
        let sum = |a: (i64, i64), b: (i64, i64)| (a.0 + b.0, a.1 + b.1);
        let ray = |(depth, column)| Slope::toward(depth, column);
        let corner = ring.into_iter().fold((0, 0), sum);
        let toward = |at: usize| sum(corner, (N as i64 * ring[at].0, N as i64 * ring[at].1));
        let among = |set: u8| (0..N).filter(move |at| set >> at & 1 == 1);
        let tips = among(fences).map(|at| sum(ring[at], ring[(at + 1) % N]));
        let tips = tips.chain(among(walls).map(toward)).map(ray);
        Some(tips.fold(Sector { start: ray(corner), end: ray(corner) }, Sector::including))
    }
}
