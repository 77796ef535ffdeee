//! Lines, drawn in time that follows the scene's size and not the line's length.

use grid_geometry::Point;

use crate::{Cell, Scene};

impl Scene {
    /// Draws the straight line from `from` to `to`, both included.
    pub fn draw_segment(&mut self, from: Point, to: Point, cell: impl Into<Cell>) {
        let cell = cell.into();
        // A steep line is drawn as a shallow one with its axes swapped.
        let is_steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
        let turn = |point: Point| if is_steep { Point::new(point.y, point.x) } else { point };
        let (left, right) = (turn(from).min(turn(to)), turn(from).max(turn(to)));
        let (corner, far_corner) = (turn(self.world.top_left()), turn(self.world.bottom_right()));

        let last = right.x.min(far_corner.x);
        let mut next = Some(left.x.max(corner.x));
        while let Some(first) = next.filter(|&first| first <= last) {
            // Within one column of blocks the line rises by less than a block, so its two ends
            // there, pulled inside the bounds, name every block that it touches.
            let rest_of_block = self.scale - 1 - first.abs_diff(corner.x) % self.scale;
            let end = first.saturating_add_unsigned(rest_of_block).min(last);
            let heights = [first, end].map(|x| height_at(left, right, x));
            if heights.iter().any(|&y| y >= corner.y) && heights.iter().any(|&y| y <= far_corner.y)
            {
                for y in heights {
                    self.draw_cell(turn(Point::new(first, y.clamp(corner.y, far_corner.y))), cell);
                }
            }
            next = end.checked_add(1);
        }
    }
}

/// The `y` of the shallow line from `left` to `right` where it crosses column `x`.
fn height_at(left: Point, right: Point, x: i64) -> i64 {
    let (run, rise) = (right.x.abs_diff(left.x), right.y.abs_diff(left.y));
    let along = x.abs_diff(left.x);
    let climbed = match rise {
        0 => 0,
        _ if rise == run => along,
        _ => {
            ((u128::from(along) * u128::from(rise) + u128::from(run / 2)) / u128::from(run)) as u64
        }
    };
    if right.y >= left.y {
        left.y.saturating_add_unsigned(climbed)
    } else {
        left.y.saturating_sub_unsigned(climbed)
    }
}
