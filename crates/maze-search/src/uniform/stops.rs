//! The few cells, other than jump points, at which one search's jumps must stop: its goals, and
//! the costly cells that it knows of with all their neighbours.

use alloc::vec::Vec;

use grid_geometry::Direction8;

use crate::cells::{Rect, Spot};

#[derive(Clone, Debug)]
pub(super) struct Stops {
    rects: Vec<Rect>,
    /// The costly cells, each with what it costs above 1.
    costly: Vec<(Spot, f64)>,
    /// Whether a stop is in some column, or some row, with this remainder by 256.
    lines: [[bool; 256]; 2],
}

impl Default for Stops {
    fn default() -> Self {
        Self { rects: Vec::new(), costly: Vec::new(), lines: [[false; 256]; 2] }
    }
}

impl Stops {
    pub(super) fn clear(&mut self) {
        while let Some(rect) = self.rects.pop() {
            self.mark(rect, false);
        }
        self.costly.clear();
    }

    pub(super) fn add(&mut self, rect: Rect) {
        self.mark(rect, true);
        self.rects.push(rect);
    }

    fn mark(&mut self, Rect { low, high }: Rect, is_stop: bool) {
        (low.x..high.x + 1).for_each(|x| self.lines[0][x as u8 as usize] = is_stop);
        (low.y..high.y + 1).for_each(|y| self.lines[1][y as u8 as usize] = is_stop);
    }

    pub(super) fn add_costly(&mut self, spot: Spot, cost: f64) {
        self.costly.push((spot, cost - 1.0));
        self.add(Rect::at(spot).grown(1, 1));
    }

    pub(super) fn costly(&self) -> usize {
        self.costly.len()
    }

    #[inline(always)]
    pub(super) fn surcharge(&self, spot: Spot) -> Option<f64> {
        self.costly.iter().find(|costly| costly.0 == spot).map(|costly| costly.1)
    }

    /// Whether a stop may be in the column of `spot`, and in its row.
    #[inline(always)]
    pub(super) fn lines_at(&self, spot: Spot) -> [bool; 2] {
        [self.lines[0][spot.x as u8 as usize], self.lines[1][spot.y as u8 as usize]]
    }

    #[inline(always)]
    pub(super) fn contains(&self, spot: Spot) -> bool {
        self.lines_at(spot) == [true; 2] && self.rects.iter().any(|rect| rect.contains(spot))
    }

    /// The moves from `from` to the next stop in a straight `direction`, or `limit` if that is less.
    #[inline(always)]
    pub(super) fn ahead(&self, from: Spot, direction: Direction8, limit: u32) -> u32 {
        let (axis, line) = if (direction as usize) < 2 { (0, from.x) } else { (1, from.y) };
        match self.lines[axis][line as u8 as usize] {
            true => self.nearest_ahead(from, direction, limit),
            false => limit,
        }
    }

    #[inline(never)]
    fn nearest_ahead(&self, from: Spot, direction: Direction8, limit: u32) -> u32 {
        self.rects.iter().fold(limit, |limit, &Rect { low, high }| {
            let gaps = [from.y - high.y, low.y - from.y, from.x - high.x, low.x - from.x];
            let moves = gaps[direction as usize % 4].max(1);
            let is_met = Rect { low, high }.contains(from.step(direction, moves));
            if is_met { limit.min(moves as u32) } else { limit }
        })
    }
}
