//! Leaves the trees of [`DeadEnds`] by following parents, from the start and from one goal at a time.
//!
//! If the two trails meet, that cell is their lowest common ancestor and the route is complete. They
//! take a step each in turn, so the work is at most twice the route, however deep the tree is.

use alloc::vec::Vec;
use core::ops::Range;

use super::dead_ends::DeadEnds;
use crate::memory::{OutOfMemory, make_room, touch};
use crate::record::Record;

/// The trail from one goal, which a route walks in reverse.
#[derive(Clone, Debug)]
pub(super) struct Descent {
    /// In [`Climb::descents`], from the goal up.
    pub(super) cells: Range<usize>,
    /// If it met the start's trail: the length of that trail up to and including the shared cell.
    pub(super) meeting: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Climb {
    /// The start's trail, from the start toward the root.
    pub(super) ascent: Vec<u32>,
    /// The goals' trails, one after another.
    pub(super) descents: Vec<u32>,
    /// The index in `descents` at which the current goal's trail begins.
    first: usize,
    /// A bit for each cell that is on that trail or the start's.
    visited: Vec<u64>,
}

impl Climb {
    pub(super) fn warm_up(&mut self, cells: usize, listed: usize) {
        touch(&mut self.visited, cells.div_ceil(64));
        for trail in [&mut self.ascent, &mut self.descents] {
            touch(trail, listed / 4);
            trail.clear();
        }
        self.first = 0;
    }

    #[inline]
    pub(super) fn begin(&mut self, cells: usize, start: u32) -> Result<(), OutOfMemory> {
        clear_visited(&mut self.visited, &self.ascent);
        clear_visited(&mut self.visited, &self.descents[self.first..]);
        self.ascent.clear();
        self.descents.clear();
        self.first = 0;
        make_room(&mut self.visited, cells.div_ceil(64))?;
        self.ascent.push(start);
        visit(&mut self.visited, start);
        Ok(())
    }

    /// Climbs from `goal`, or goes on doing so. `None` if the budget ran out first.
    #[inline]
    pub(super) fn run(
        &mut self,
        dead_ends: &DeadEnds,
        goal: u32,
        is_last: bool,
        record: &mut Record,
    ) -> Option<Descent> {
        let Self { ascent, descents, visited, .. } = self;
        let (numbering, mut meeting) = (record.route.numbering, None);
        if descents.len() == self.first {
            descents.push(goal);
            meeting = visit(visited, goal).then_some(goal);
        }
        let known = [ascent.len(), descents.len()];
        let (mut start, mut end) = (ascent[known[0] - 1], descents[known[1] - 1]);
        // Says whether the step is onto the other trail, if there is a step to take.
        let mut step = |top: &mut u32, trail: &mut Vec<u32>| {
            *top = numbering.step(*top, dead_ends.toward_parent(*top)?);
            trail.push(*top);
            Some(visit(visited, *top))
        };
        let (mut budget, mut is_at_top) = (record.budget, false);
        while meeting.is_none() && budget > 0 && !is_at_top {
            budget -= 1;
            match step(&mut start, ascent) {
                Some(true) => meeting = Some(start),
                first => match step(&mut end, descents) {
                    Some(true) => meeting = Some(end),
                    second => is_at_top = first.is_none() && second.is_none(),
                },
            }
        }
        record.budget = budget;
        record_explored(&ascent[known[0]..], &descents[known[1]..], &mut record.explored);
        (is_at_top || meeting.is_some()).then(|| self.conclude(meeting, is_last))
    }

    fn conclude(&mut self, meeting: Option<u32>, is_last: bool) -> Descent {
        let up_to =
            |trail: &[u32]| Some(trail.iter().rposition(|&cell| Some(cell) == meeting)? + 1);
        let trail = &self.descents[self.first..];
        let length = meeting.and_then(|_| up_to(trail)).unwrap_or(trail.len());
        let cells = self.first..self.first + length;
        let descent = Descent { cells, meeting: meeting.and_then(|_| up_to(&self.ascent)) };
        if !is_last {
            for &cell in trail.iter().filter(|&&cell| Some(cell) != meeting) {
                self.visited[cell as usize / 64] &= !(1 << (cell % 64));
            }
            self.first = self.descents.len();
        }
        descent
    }
}

/// Adds both trails to `explored`, in the order that they were climbed.
#[inline]
fn record_explored(one: &[u32], other: &[u32], explored: &mut Vec<u32>) {
    let both = one.len().min(other.len());
    explored.extend(one.iter().zip(other).flat_map(|(&one, &other)| [one, other]));
    explored.extend(one[both..].iter().chain(&other[both..]));
}

/// Clears whole words, since every trail that has bits in them is being dropped.
#[inline]
fn clear_visited(visited: &mut [u64], trail: &[u32]) {
    if trail.len() > visited.len() / 8 {
        return visited.fill(0);
    }
    trail.iter().for_each(|&cell| visited[cell as usize / 64] = 0);
}

/// Marks `cell`, and says whether it was marked before.
#[inline]
fn visit(visited: &mut [u64], cell: u32) -> bool {
    let (word, bit) = (&mut visited[cell as usize / 64], 1 << (cell % 64));
    core::mem::replace(word, *word | bit) & bit != 0
}
