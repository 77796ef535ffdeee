//! Blocks scattered over open ground.

use grid_core::BitGrid;
use grid_geometry::{Direction, Offset, Point, Size};

use super::Layout;
use super::dice::Dice;

/// Blocks `percent` of the cells, then clears one random staircase from corner to corner.
pub(super) fn scatter(size: Size, percent: u8, dice: &mut Dice) -> Layout {
    let mut walls = BitGrid::from_fn(size, |_| dice.happens(percent.into(), 100));
    let (start, end) = (Point::ZERO, size.bounds().bottom_right());
    let mut here = start;
    walls.set(here, false);
    while here != end {
        let Offset { dx, dy } = end - here;
        let goes_right = dice.happens(dx as u32, (dx + dy) as u32);
        here += if goes_right { Direction::Right } else { Direction::Down };
        walls.set(here, false);
    }
    Layout { walls, start, end }
}
