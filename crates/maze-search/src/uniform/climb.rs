//! Climbs out of the dead ends from both ends of a leg, a step each in turn.
//!
//! If one climber steps on the other's trail, they share a dead end and the route is complete. Taking
//! turns means that the work is at most twice the route, however deep the dead end is.

use alloc::vec::Vec;

use crate::scratch::{Scratch, make_room, touch};
use crate::{Maze, Route};

pub(super) enum Tops {
    NotYet,
    /// Where the two climbs stopped: one cell, or two cells of the core.
    Reached([u32; 2]),
    /// One is in a tree that the other is not in, with no way out.
    Apart,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Climb {
    /// From the start and from the end.
    trails: [Vec<u32>; 2],
    /// A bit for each cell that is on a trail.
    trodden: Vec<u64>,
}

impl Climb {
    pub(super) fn warm_up(&mut self, cells: usize, listed: usize) {
        touch(&mut self.trodden, cells.div_ceil(64));
        for trail in &mut self.trails {
            touch(trail, listed / 4);
            trail.clear();
        }
    }

    pub(super) fn begin(&mut self, cells: usize, ends: [u32; 2]) {
        self.sweep_trails();
        make_room(&mut self.trodden, cells.div_ceil(64));
        for (trail, cell) in self.trails.iter_mut().zip(ends) {
            trail.clear();
            trail.push(cell);
            tread(&mut self.trodden, cell);
        }
    }

    pub(super) fn run(&mut self, maze: &Maze, scratch: &mut Scratch) -> Tops {
        let dead_ends = &maze.index.dead_ends;
        let mut tops = self.tops();
        while tops[0] != tops[1] {
            let ways = tops.map(|top| dead_ends.way_up(top));
            if ways == [None; 2] {
                let in_core = tops.into_iter().all(|top| dead_ends.is_core(top));
                return if in_core { Tops::Reached(tops) } else { Tops::Apart };
            }
            if !scratch.spend() {
                return Tops::NotYet;
            }
            for (side, way) in ways.into_iter().enumerate() {
                let Some(way) = way else { continue };
                let cell = maze.numbering.step(tops[side], way);
                tops[side] = cell;
                self.trails[side].push(cell);
                scratch.explored.push(cell);
                if tread(&mut self.trodden, cell) {
                    self.sweep_trails();
                    let other = &mut self.trails[1 - side];
                    other.truncate(
                        other.iter().rposition(|&top| top == cell).map_or(0, |at| at + 1),
                    );
                    return Tops::Reached([cell; 2]);
                }
            }
        }
        Tops::Reached(tops)
    }

    /// Adds the climb from the start to `route`, which ends on the start.
    pub(super) fn append_ascent(&self, route: &mut Route) {
        route.cells.extend_from_slice(&self.trails[0][1..]);
        route.cost += (self.trails[0].len() - 1) as f64;
    }

    /// Adds the way down to the end to `route`, which ends on the top of the end's climb.
    pub(super) fn append_descent(&self, route: &mut Route) {
        route.cells.extend(self.trails[1].iter().rev().skip(1));
        route.cost += (self.trails[1].len() - 1) as f64;
    }

    fn tops(&self) -> [u32; 2] {
        self.trails.each_ref().map(|trail| trail.last().copied().unwrap_or_default())
    }

    fn sweep_trails(&mut self) {
        for trail in &self.trails {
            trail.iter().for_each(|&cell| self.trodden[cell as usize / 64] = 0);
        }
    }
}

/// Marks `cell`, and says whether it was marked before.
#[inline]
fn tread(trodden: &mut [u64], cell: u32) -> bool {
    let (word, bit) = (&mut trodden[cell as usize / 64], 1 << (cell % 64));
    core::mem::replace(word, *word | bit) & bit != 0
}
