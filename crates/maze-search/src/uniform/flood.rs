//! A* in four directions with two stacks for a queue (Hadlock, 1977), for mazes too cluttered to jump.
//!
//! A move toward the end leaves the estimated total as it is, and any other move adds 2. So all that
//! is queued has one of two totals, and the first time that a cell is taken is by a shortest route.

use alloc::vec::Vec;
use core::mem;

use grid_geometry::Direction8;

use crate::Maze;
use crate::cells::Spot;
use crate::scratch::{Progress, Scratch, touch};
use crate::walk::{append_trail, entered_by};

/// A move into a cell.
#[derive(Clone, Copy, Debug, Default)]
struct Move {
    to: Spot,
    mark: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Flood {
    start: Spot,
    end: Spot,
    now: Vec<Move>,
    later: Vec<Move>,
}

impl Flood {
    pub(super) fn warm_up(&mut self, listed: usize) {
        touch(&mut self.now, listed / 4);
        touch(&mut self.later, listed / 4);
    }

    pub(super) fn begin(&mut self, maze: &Maze, scratch: &mut Scratch, [start, end]: [Spot; 2]) {
        (self.start, self.end) = (start, end);
        scratch.marks.reset(maze.size().area());
        self.now.clear();
        self.later.clear();
        self.now.push(Move { to: start, mark: entered_by(Direction8::Up) });
    }

    pub(super) fn run(&mut self, maze: &Maze, scratch: &mut Scratch) -> Progress {
        use Direction8::{Down, Left, Right, Up};
        let (numbering, end) = (maze.numbering, self.end);
        while scratch.budget > 0 {
            let Some(Move { to: spot, mark }) = self.now.pop() else {
                if self.later.is_empty() {
                    return Progress::Exhausted;
                }
                mem::swap(&mut self.now, &mut self.later);
                continue;
            };
            let cell = numbering.cell(spot);
            if scratch.marks.get(cell) != 0 {
                continue;
            }
            scratch.marks.set(cell, mark);
            scratch.budget -= 1;
            scratch.explored.push(cell);
            if spot == end {
                append_trail(maze, scratch, numbering.cell(self.start), cell);
                return Progress::Arrived;
            }
            let moves = maze.index.dead_ends.core_moves(cell);
            let mut queue = |way, is_toward: bool| {
                if moves.has(way) && scratch.marks.get(numbering.step(cell, way)) == 0 {
                    let stack = if is_toward { &mut self.now } else { &mut self.later };
                    stack.push(Move { to: spot.step(way, 1), mark: entered_by(way) });
                }
            };
            // The wider gap is closed first, which keeps two moves toward the end open for longest.
            let (across, down) = (end.x - spot.x, end.y - spot.y);
            if across.abs() > down.abs() {
                queue(Up, down < 0);
                queue(Down, down > 0);
                queue(Left, across < 0);
                queue(Right, across > 0);
            } else {
                queue(Left, across < 0);
                queue(Right, across > 0);
                queue(Up, down < 0);
                queue(Down, down > 0);
            }
        }
        Progress::Paused
    }
}
