//! One straight leg between two cells' centres: the cells that it passes, and what is in its way.
//!
//! All of it is in whole numbers, so a corner is met exactly or not at all.

use grid_core::Map;
use grid_geometry::{Offset, Point};

use crate::world::World;

/// A leg between two cells of a map, whose coordinates are too small to overflow.
#[derive(Clone, Copy)]
pub(crate) struct Leg {
    pub(crate) from: Point,
    pub(crate) to: Point,
}

/// Where a leg passes from one cell into the next: by a side, or exactly through a corner.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub(crate) from: Point,
    pub(crate) to: Point,
    /// How far along the leg, out of [`Leg::whole`].
    pub(crate) progress: i64,
}

impl Crossing {
    /// If it is through a corner, the other two cells there.
    #[inline]
    pub(crate) fn flanks(self) -> Option<[Point; 2]> {
        let Self { from, to, .. } = self;
        (from.x != to.x && from.y != to.y)
            .then_some([Point::new(to.x, from.y), Point::new(from.x, to.y)])
    }

    /// Whether `is_blocked` holds for the move across the side, or for any move round the corner.
    #[inline]
    pub(crate) fn meets(self, is_blocked: impl Fn(Point, Point) -> bool) -> bool {
        let Self { from, to, .. } = self;
        match self.flanks() {
            Some(flanks) => flanks.iter().any(|&by| is_blocked(from, by) || is_blocked(by, to)),
            None => is_blocked(from, to),
        }
    }
}

impl Leg {
    #[inline]
    pub(crate) fn gap(self) -> Offset {
        Offset::new(self.to.x - self.from.x, self.to.y - self.from.y)
    }

    /// The progress at the leg's end, chosen so that every crossing is at a whole number.
    #[inline]
    pub(crate) fn whole(self) -> i64 {
        2 * self.gap().dx.abs().max(1) * self.gap().dy.abs().max(1)
    }

    #[inline]
    pub(crate) fn crossings(self) -> impl Iterator<Item = Crossing> {
        let (gap, sign, whole) = (self.gap(), self.gap().signum(), self.whole());
        let (x_step, y_step) = (2 * gap.dy.abs().max(1), 2 * gap.dx.abs().max(1));
        let first = |cells: i64, step: i64| if cells == 0 { whole } else { step / 2 };
        let (mut next_x, mut next_y) = (first(gap.dx, x_step), first(gap.dy, y_step));
        let mut cell = self.from;
        core::iter::from_fn(move || {
            let (from, progress) = (cell, next_x.min(next_y));
            let (across, down) = (i64::from(next_x <= next_y), i64::from(next_y <= next_x));
            (next_x, next_y) = (next_x + x_step * across, next_y + y_step * down);
            cell = Point::new(cell.x + sign.dx * across, cell.y + sign.dy * down);
            (progress < whole).then_some(Crossing { from, to: cell, progress })
        })
    }

    /// A wall whose square the leg touches, even at a corner.
    ///
    /// It looks from the far end, where a leg that has just been made longer is likeliest to fail.
    #[inline]
    pub(crate) fn find_wall(self, world: &impl World) -> Option<Point> {
        let (Offset { dx, dy }, Point { x, y }) = (self.gap(), self.to);
        let (right, down) = (-dx.signum(), -dy.signum());
        if dx.abs() >= dy.abs() {
            let cell = |along, aside| Point::new(x + along * right, y + aside * down);
            find_in_supercover(dx.abs(), dy.abs(), cell, |cell| world.is_wall(cell))
        } else {
            let cell = |along, aside| Point::new(x + aside * right, y + along * down);
            find_in_supercover(dy.abs(), dx.abs(), cell, |cell| world.is_wall(cell))
        }
    }

    /// Whether the leg touches a thin wall that blocks its way.
    pub(crate) fn meets_thin_wall(self, map: &Map) -> bool {
        self.crossings().any(|crossing| crossing.meets(|from, to| map.has_thin_wall(from, to)))
    }

    /// Whether the leg touches the square of `cell`, even at a corner.
    #[inline]
    pub(crate) fn touches(self, cell: Point) -> bool {
        let (Self { from, to }, Offset { dx, dy }) = (self, self.gap());
        let is_between = |at: i64, a: i64, b: i64| a.min(b) <= at && at <= a.max(b);
        let off_line = (cell.x - from.x) * dy - (cell.y - from.y) * dx;
        is_between(cell.x, from.x, to.x)
            && is_between(cell.y, from.y, to.y)
            && 2 * off_line.abs() <= dx.abs() + dy.abs()
    }
}

/// Looks through every cell that the line from `cell(0, 0)` to `cell(long, short)` touches.
#[inline]
fn find_in_supercover(
    long: i64,
    short: i64,
    cell: impl Fn(i64, i64) -> Point,
    is_found: impl Fn(Point) -> bool,
) -> Option<Point> {
    // The line is in the row `aside`, and `room / (2 * long)` short of the next, at the cell's centre.
    let (mut aside, mut room) = (0, long);
    for along in 0..long {
        if is_found(cell(along, aside)) {
            return Some(cell(along, aside));
        }
        if room <= 2 * short {
            // It enters the next row before the side between the two cells, after it, or at it.
            let before = (room <= short).then(|| cell(along, aside + 1));
            let after = (room >= short).then(|| cell(along + 1, aside));
            if let found @ Some(_) = [before, after].into_iter().flatten().find(|&at| is_found(at))
            {
                return found;
            }
            (aside, room) = (aside + 1, room + 2 * long);
        }
        room -= 2 * short;
    }
    Some(cell(long, short)).filter(|&last| is_found(last))
}
