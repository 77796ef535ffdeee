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
        let (dead_ends, numbering) = (&maze.index.dead_ends, maze.numbering);
        let ([mut start, mut end], climbed) = (self.tops(), self.trails.each_ref().map(Vec::len));
        let ([from_start, from_end], trodden) = (&mut self.trails, &mut self.trodden[..]);
        // Says whether the step is onto the other trail, if there is a step to take.
        let mut step = |top: &mut u32, trail: &mut Vec<u32>| {
            *top = numbering.step(*top, dead_ends.way_up(*top)?);
            trail.push(*top);
            Some(tread(trodden, *top))
        };
        let (mut budget, mut meeting, mut is_at_top) =
            (scratch.budget, (start == end).then_some(start), false);
        while meeting.is_none() && budget > 0 && !is_at_top {
            budget -= 1;
            match step(&mut start, from_start) {
                Some(true) => meeting = Some(start),
                first => match step(&mut end, from_end) {
                    Some(true) => meeting = Some(end),
                    second => is_at_top = first.is_none() && second.is_none(),
                },
            }
        }
        scratch.budget = budget;
        self.log(climbed, &mut scratch.explored);
        match meeting {
            Some(cell) => {
                self.sweep_trails();
                for trail in &mut self.trails {
                    trail.truncate(
                        trail.iter().rposition(|&top| top == cell).map_or(0, |at| at + 1),
                    );
                }
                Tops::Reached([cell; 2])
            }
            None if !is_at_top => Tops::NotYet,
            None if dead_ends.is_core(start) && dead_ends.is_core(end) => {
                Tops::Reached([start, end])
            }
            None => Tops::Apart,
        }
    }

    /// Adds the cells past the first `known` of each trail to `explored`, in the order they were climbed.
    fn log(&self, known: [usize; 2], explored: &mut Vec<u32>) {
        let (one, other) = (&self.trails[0][known[0]..], &self.trails[1][known[1]..]);
        let both = one.len().min(other.len());
        explored.extend(one.iter().zip(other).flat_map(|(&one, &other)| [one, other]));
        explored.extend(one[both..].iter().chain(&other[both..]));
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
        if self.trails[0].len() + self.trails[1].len() > self.trodden.len() / 8 {
            return self.trodden.fill(0);
        }
        self.trails.iter().flatten().for_each(|&cell| self.trodden[cell as usize / 64] = 0);
    }
}

/// Marks `cell`, and says whether it was marked before.
#[inline]
fn tread(trodden: &mut [u64], cell: u32) -> bool {
    let (word, bit) = (&mut trodden[cell as usize / 64], 1 << (cell % 64));
    core::mem::replace(word, *word | bit) & bit != 0
}
