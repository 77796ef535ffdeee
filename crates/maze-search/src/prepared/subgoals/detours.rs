//! Hadlock's algorithm on 64 cells at a time, for four directions among scattered walls. Hub labels
//! there would be too large, but a shortest route makes only a few detours.
//!
//! Turn the maze so that the end is below the start and to its right. A *detour* is a move up or left,
//! and adds 2 to a route's length. Invariant: level k holds the cells that a walk with k detours can
//! reach, by how many moves down it has made. So the first level with the end gives a shortest route.
//!
//! F. O. Hadlock, "A Shortest Path Algorithm for Grid Graphs", Networks 7(4), 1977, pages 323–334.

use alloc::vec::Vec;

use grid_core::BitGrid;
use grid_geometry::Point;

use super::grid::SubgoalGrid;
use crate::Route;
use crate::cells::Spot;
use crate::uniform::Metric;

/// The most words that the levels of one search may take.
pub(super) const MOST_WORDS: usize = 1 << 18;
/// With more words in a level than this for each move, going from cell to cell is quicker.
const WORDS_PER_MOVE: usize = 12;
const SAMPLED_ROUTES: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Detours {
    /// The core in upright strips 64 cells wide, with a word for each row.
    strips: Vec<Vec<u64>>,
}

/// The part of the maze that holds every route from `from` to `to` with up to `most` detours.
struct Window {
    from: Spot,
    to: Spot,
    /// What a move down adds to `y`.
    down: i32,
    most: usize,
    first_strip: usize,
    strips: usize,
    /// The words of a level for each strip. The first is empty, and so is a strip before all levels.
    rows: usize,
}

impl Window {
    fn new([from, to]: [Spot; 2], most: usize, strips: usize) -> Self {
        let (left, right, fall) = (from.x as usize, to.x as usize, from.y.abs_diff(to.y) as usize);
        let first_strip = left.saturating_sub(most) / 64;
        let strips = strips.min((right + most) / 64 + 1) - first_strip;
        let down = if to.y < from.y { -1 } else { 1 };
        Self { from, to, down, most, first_strip, strips, rows: fall + most + 2 }
    }

    /// The place in the levels of the word that holds the end.
    fn end(&self, level: usize) -> usize {
        let strip = self.to.x as usize / 64 - self.first_strip;
        (2 + level * self.strips + strip) * self.rows - 1 - (self.most - level)
    }
}

impl Detours {
    /// `None` if there are diagonals, or it misses much of a sample of routes between subgoals.
    pub(super) fn new(core: &BitGrid, grid: &SubgoalGrid) -> Option<Self> {
        let spots = (grid.metric == Metric::Manhattan).then_some(&grid.spots)?;
        let (width, height) = (i64::from(core.size().width()), i64::from(core.size().height()));
        let strip = |x| (0..height).map(|y| core.word(Point::new(x, y))).collect();
        let detours = Self { strips: (0..width).step_by(64).map(strip).collect() };
        let spot = |nth: usize| {
            let share = u64::from(((nth * nth) as u32).wrapping_mul(0x9e37_79b9));
            spots.get(((share * spots.len() as u64) >> 32) as usize).copied().unwrap_or_default()
        };
        let mut levels = Vec::new();
        let missed = (0..SAMPLED_ROUTES).filter(|nth| {
            detours.search([spot(2 * nth), spot(2 * nth + 1)], &mut levels).is_none()
        });
        (missed.count() <= SAMPLED_ROUTES / 4).then_some(detours)
    }

    /// Extends `route`, which ends at the first of two cells of the core, to the second. `None` if
    /// that takes too many detours.
    pub(super) fn route(
        &self,
        ends: [Spot; 2],
        levels: &mut Vec<u64>,
        route: &mut Route,
    ) -> Option<()> {
        let (window, level) = self.search(ends, levels)?;
        let Window { from, to, down, first_strip, strips, rows, .. } = window;
        let moves = (from.x.abs_diff(to.x) + from.y.abs_diff(to.y)) as usize + 2 * level;
        let (first, numbering) = (route.cells.len() - 1, route.numbering);
        let (mut at, mut spot, levels) = (window.end(level), to, &levels[..]);
        route.cells[first] = numbering.cell(to);
        // Back from the end, by any cell that the levels hold.
        route.cells.extend((0..moves).map(|_| {
            let has = |at: usize, x: i32| levels[at] >> (x & 63) & 1 == 1;
            let Spot { x, y } = spot;
            let left = if x & 63 == 0 { at - rows } else { at };
            (at, spot) = if has(at - 1, x) {
                (at - 1, Spot { x, y: y - down })
            } else if x > 64 * first_strip as i32 && has(left, x - 1) {
                (left, Spot { x: x - 1, y })
            } else if has(at - strips * rows, x) {
                (at - strips * rows, Spot { x, y: y + down })
            } else {
                let right = if x & 63 == 63 { at + rows } else { at };
                (right - strips * rows - 1, Spot { x: x + 1, y })
            };
            numbering.cell(spot)
        }));
        if from == ends[0] {
            route.cells[first..].reverse();
        }
        route.cost += moves as f64;
        Some(())
    }

    /// Searches a small window, and then a larger. It gives that and the level that holds the end.
    fn search(&self, [one, other]: [Spot; 2], levels: &mut Vec<u64>) -> Option<(Window, usize)> {
        let ends = [one.min(other), one.max(other)];
        let (across, fall) = (ends[0].x.abs_diff(ends[1].x), ends[0].y.abs_diff(ends[1].y));
        // A route along a row or a column must go round nearly every wall in its way.
        let likely = 3 + across.abs_diff(fall).saturating_sub(across.min(fall)) as usize / 24;
        [likely, 3 * likely + (across + fall) as usize / 32].into_iter().find_map(|most| {
            let window = Window::new(ends, most, self.strips.len());
            self.fill(&window, levels).map(|level| (window, level))
        })
    }

    /// Fills `levels` until one holds the end, and gives which.
    fn fill(&self, window: &Window, levels: &mut Vec<u64>) -> Option<usize> {
        let &Window { from, to, down, most, first_strip, strips, rows } = window;
        let words = strips * rows;
        if words > WORDS_PER_MOVE * (rows + (to.x - from.x) as usize) {
            return None;
        }
        levels.clear();
        levels.resize(rows, 0);
        (0..(most + 1).min(MOST_WORDS / words)).find(|&level| {
            for (strip, cells) in self.strips[first_strip..][..strips].iter().enumerate() {
                let at = levels.len();
                levels.resize(at + rows, 0);
                let (done, words) = levels.split_at_mut(at);
                let earlier = |exists: bool, back: usize| {
                    &done[if exists { at - back * rows } else { 0 }..][..rows]
                };
                let (left, before) = (earlier(strip > 0, 1), earlier(level > 0, strips));
                let right = earlier(level > 0 && strip + 1 < strips, strips - 1);
                let is_start = level == 0 && first_strip + strip == from.x as usize / 64;
                let mut reached = u64::from(is_start) << (from.x & 63);
                let mut y = from.y - down * level as i32;
                for row in 1..rows {
                    let open = cells.get(y as usize).copied().unwrap_or(0);
                    let detours = before[row] | before[row - 1] >> 1 | right[row - 1] << 63;
                    let entered = (detours | left[row] >> 63 | reached) & open;
                    // A carry runs from each cell entered to the next wall on its right.
                    reached = entered | open & !open.wrapping_add(entered);
                    (words[row], y) = (reached, y + down);
                }
            }
            levels[window.end(level)] >> (to.x & 63) & 1 == 1
        })
    }

    pub(super) fn memory(&self) -> usize {
        self.strips.iter().map(|strip| size_of_val(&strip[..])).sum()
    }
}
