//! Rows and columns of rooms, with walls one cell thick between them. A corridor is a run of rooms.

use core::ops::Range;

use grid_core::BitGrid;
use grid_geometry::{Direction, Point, Size};

use super::Layout;
use super::passages::Passages;

pub(super) struct Lattice {
    size: Size,
    across: Axis,
    down: Axis,
}

impl Lattice {
    pub(super) fn new(size: Size, spacing: u32) -> Self {
        let (width, height) = (size.width(), size.height());
        // An outer wall must leave room for two cells and a wall between them.
        let border = u32::from(width.min(height) >= 3 && width.max(height) >= 5);
        let [across, down] = [width, height].map(|length| Axis::new(length, border, spacing));
        Self { size, across, down }
    }

    /// How many rooms there are, across and down.
    pub(super) fn rooms(&self) -> Size {
        Size::new(self.across.rooms, self.down.rooms).unwrap_or(Size::ONE)
    }

    /// Cuts the rooms and `passages` out of solid wall. `opening` picks the part of a wall to cut.
    pub(super) fn carve(
        &self,
        passages: &Passages,
        mut opening: impl FnMut(Range<i64>) -> Range<i64>,
    ) -> Layout {
        let mut walls = solid(self.size);
        for (y, rows) in (0..).zip(self.down.spans()) {
            for (x, columns) in (0..).zip(self.across.spans()) {
                let room = Point::new(x, y);
                clear(&mut walls, columns.clone(), rows.clone());
                if passages.is_open(room, Direction::Right) {
                    clear(&mut walls, columns.end..columns.end + 1, opening(rows.clone()));
                }
                if passages.is_open(room, Direction::Down) {
                    clear(&mut walls, opening(columns), rows.end..rows.end + 1);
                }
            }
        }
        let start = Point::new(self.across.first, self.down.first);
        let mut end = Point::new(self.across.last(), self.down.last());
        if end == start {
            // No side is longer than 2, so the only room is a single cell.
            end += if self.size.width() > 1 { Direction::Right } else { Direction::Down };
            walls.set(end, false);
        }
        Layout { walls, start, end }
    }
}

fn solid(size: Size) -> BitGrid {
    let mut walls = BitGrid::new(size);
    for y in 0..i64::from(size.height()) {
        for x in (0..i64::from(size.width())).step_by(64) {
            walls.set_word(Point::new(x, y), u64::MAX);
        }
    }
    walls
}

fn clear(walls: &mut BitGrid, columns: Range<i64>, rows: Range<i64>) {
    for y in rows {
        columns.clone().for_each(|x| walls.set(Point::new(x, y), false));
    }
}

/// One side of the lattice, shared as evenly as possible among its rooms.
struct Axis {
    first: i64,
    /// The cells of all the rooms, and a wall after each.
    length: i64,
    rooms: u32,
}

impl Axis {
    fn new(side: u32, border: u32, spacing: u32) -> Self {
        let available = side - 2 * border + 1;
        let rooms = (available / spacing.saturating_add(1)).max(1);
        // Widening a corridor of one cell would put loops in a perfect maze.
        let length = if spacing == 1 { 2 * rooms } else { available };
        Self { first: border.into(), length: length.into(), rooms }
    }

    /// The cells of each room in turn. The cells left over go one at a time to evenly spaced rooms.
    fn spans(&self) -> impl Iterator<Item = Range<i64>> {
        let rooms = i64::from(self.rooms);
        let (pitch, left_over) = (self.length / rooms, self.length % rooms);
        let (mut next, mut owed) = (self.first, 0);
        (0..rooms).map(move |_| {
            let start = next;
            next += pitch;
            owed += left_over;
            if owed >= rooms {
                owed -= rooms;
                next += 1;
            }
            start..next - 1
        })
    }

    /// The last cell of the last room.
    fn last(&self) -> i64 {
        self.first + self.length - 2
    }
}
