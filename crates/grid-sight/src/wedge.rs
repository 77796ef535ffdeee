//! The wedges that shadowcasting scans one by one: quadrants on squares, and sextants on hexagons.
//!
//! Within a wedge a cell is a `depth` away from the origin and a `column` to its side.

use grid_geometry::{Bounds, HexLayout, Offset};

use crate::sector::{Sector, Slope};

/// A part of the plane between two rays, which it shares with the wedges beside it. Its offsets
/// are those of a [`Viewpoint`](crate::viewpoint::Viewpoint).
#[derive(Clone, Copy)]
pub(crate) struct Wedge {
    pub(crate) ahead: Offset,
    pub(crate) aside: Offset,
    /// A quadrant's columns run from `-depth` to `depth`, and a sextant's from 0.
    pub(crate) is_sextant: bool,
}

impl Wedge {
    pub(crate) const QUADRANTS: [Self; 4] =
        [Self::quadrant(0, -1), Self::quadrant(0, 1), Self::quadrant(-1, 0), Self::quadrant(1, 0)];

    const fn quadrant(dx: i64, dy: i64) -> Self {
        let (ahead, aside) = (Offset::new(dx, dy), Offset::new(dy.abs(), dx.abs()));
        Self { ahead, aside, is_sextant: false }
    }

    pub(crate) fn sextants(layout: HexLayout) -> [Self; 6] {
        let ways = [(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)].map(|(along, line)| {
            if layout.shoves_rows() { Offset::new(along, line) } else { Offset::new(line, along) }
        });
        core::array::from_fn(|at| Self {
            ahead: ways[at],
            aside: ways[(at + 2) % 6],
            is_sextant: true,
        })
    }

    /// The same cells, with the columns counted from the other side.
    pub(crate) fn mirrored(self) -> Self {
        let ahead = if self.is_sextant { self.ahead + self.aside } else { self.ahead };
        Self { ahead, aside: -self.aside, ..self }
    }

    /// Every ray of the wedge.
    #[inline]
    pub(crate) fn rays(self) -> Sector {
        let first = if self.is_sextant { 0 } else { -1 };
        Sector { start: Slope::toward(1, first), end: Slope::toward(1, 1) }
    }

    #[inline]
    pub(crate) fn offset(self, depth: i64, column: i64) -> Offset {
        let Self { ahead, aside, .. } = self;
        Offset::new(depth * ahead.dx + column * aside.dx, depth * ahead.dy + column * aside.dy)
    }

    /// The lowest and highest column at `depth` whose offset is in `room`. They cross if none is.
    pub(crate) fn columns_within(self, room: Bounds, depth: i64) -> [i64; 2] {
        let (first, last, row) = (room.top_left(), room.bottom_right(), self.offset(depth, 0));
        let along = |low: i64, high: i64, step: i64| match step.signum() {
            0 if low <= 0 && 0 <= high => [-depth, depth],
            0 => [depth, -depth],
            1 => [-(-low).div_euclid(step), high.div_euclid(step)],
            _ => [-high.div_euclid(-step), (-low).div_euclid(-step)],
        };
        let x = along(first.x - row.dx, last.x - row.dx, self.aside.dx);
        let y = along(first.y - row.dy, last.y - row.dy, self.aside.dy);
        [x[0].max(y[0]), x[1].min(y[1])]
    }

    /// The depth and the column of `offset`, if it is in the wedge and is not the origin.
    #[inline]
    pub(crate) fn locate(self, offset: Offset) -> Option<(i64, i64)> {
        let cross = |a: Offset, b: Offset| a.dx * b.dy - a.dy * b.dx;
        // The area of a cell is 1 on squares and 2 on hexagons, so a shift divides by it.
        let sign = cross(self.ahead, self.aside).signum();
        let [depth, column] = [cross(offset, self.aside), cross(self.ahead, offset)]
            .map(|area| (area * sign) >> u8::from(self.is_sextant));
        (depth > 0 && self.rays().holds_centre(depth, column)).then_some((depth, column))
    }
}
