//! Which neighbouring rooms of a lattice are joined.

use alloc::vec::Vec;

use grid_core::BitGrid;
use grid_geometry::{Direction, Point, Size};

use super::dice::Dice;

/// A passage is kept with the upper or the left of its two rooms.
pub(super) struct Passages {
    rightward: BitGrid,
    downward: BitGrid,
}

impl Passages {
    /// Joins all of `rooms` with no loop, by a random walk that backs up at each dead end.
    pub(super) fn winding_tree(rooms: Size, dice: &mut Dice) -> Self {
        let mut tree = Self { rightward: BitGrid::new(rooms), downward: BitGrid::new(rooms) };
        let mut entered = BitGrid::new(rooms);
        // Directions take a byte each, where points would take sixteen.
        let mut way_back = Vec::new();
        let mut here = Point::ZERO;
        entered.set(here, true);
        loop {
            let is_new = |way| rooms.contains(here + way) && !entered.get(here + way);
            if let Some(way) = choose(dice, is_new) {
                tree.open(here, way);
                way_back.push(way.opposite());
                here += way;
                entered.set(here, true);
            } else if let Some(way) = way_back.pop() {
                here += way;
            } else {
                return tree;
            }
        }
    }

    /// Gives each room with a single passage a second one, if it has another neighbour.
    pub(super) fn open_dead_ends(&mut self, dice: &mut Dice) {
        for room in self.rooms().points() {
            let exits = Direction::ALL.into_iter().filter(|&way| self.is_open(room, way)).count();
            if exits == 1
                && let Some(way) = choose(dice, |way| self.can_open(room, way))
            {
                self.open(room, way);
            }
        }
    }

    /// Tosses a coin for each wall that has no passage yet.
    pub(super) fn open_half_of_the_rest(&mut self, dice: &mut Dice) {
        for room in self.rooms().points() {
            for way in [Direction::Right, Direction::Down] {
                if self.can_open(room, way) && dice.happens(1, 2) {
                    self.open(room, way);
                }
            }
        }
    }

    pub(super) fn is_open(&self, room: Point, way: Direction) -> bool {
        match way {
            Direction::Up => self.downward.get(room + way),
            Direction::Down => self.downward.get(room),
            Direction::Left => self.rightward.get(room + way),
            Direction::Right => self.rightward.get(room),
        }
    }

    fn can_open(&self, room: Point, way: Direction) -> bool {
        self.rooms().contains(room + way) && !self.is_open(room, way)
    }

    fn open(&mut self, room: Point, way: Direction) {
        match way {
            Direction::Up => self.downward.set(room + way, true),
            Direction::Down => self.downward.set(room, true),
            Direction::Left => self.rightward.set(room + way, true),
            Direction::Right => self.rightward.set(room, true),
        }
    }

    fn rooms(&self) -> Size {
        self.rightward.size()
    }
}

/// One of the directions that are `allowed`, each as likely as another.
fn choose(dice: &mut Dice, allowed: impl Fn(Direction) -> bool) -> Option<Direction> {
    let mut ways = Direction::ALL;
    let mut count = 0;
    for way in Direction::ALL {
        ways[count] = way;
        count += usize::from(allowed(way));
    }
    (count > 0).then(|| ways[dice.below(count as u32) as usize])
}
