//! The four searches of the classic interface. Their order of neighbours is part of the contract.

use grid_geometry::Direction8;

use crate::cells::{Spot, Ways, way_at};
use crate::scratch::{Progress, Scratch};
use crate::{Algorithm, Maze};

/// In a cell's mark, beside the direction that it was entered by.
const SEEN: u8 = 0x80;

/// A search in progress. What it has visited is in the scratch's `explored`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walk {
    algorithm: Algorithm,
    start: u32,
    end: u32,
    /// For breadth-first search, how many cells have left the queue. For the others, where they are.
    place: u32,
}

impl Walk {
    pub(crate) fn begin(
        maze: &Maze,
        scratch: &mut Scratch,
        algorithm: Algorithm,
        [start, end]: [Spot; 2],
    ) -> Self {
        let (start, end) = (maze.numbering.cell(start), maze.numbering.cell(end));
        scratch.marks.reset(maze.size().area());
        scratch.marks.set(start, SEEN);
        let mut place = start;
        if algorithm == Algorithm::BreadthFirst {
            scratch.explored.push(start);
            place = 0;
        }
        Self { algorithm, start, end, place }
    }

    pub(crate) fn run(&mut self, maze: &Maze, scratch: &mut Scratch) -> Progress {
        let progress = match self.algorithm {
            Algorithm::BreadthFirst => self.spread(maze, scratch),
            _ => self.wander(maze, scratch),
        };
        if progress == Progress::Arrived {
            append_trail(maze, scratch, self.start, self.end);
        }
        progress
    }

    /// The list of explored cells is also the queue.
    fn spread(&mut self, maze: &Maze, scratch: &mut Scratch) -> Progress {
        while let Some(&cell) = scratch.explored.get(self.place as usize) {
            if cell == self.end {
                return Progress::Arrived;
            }
            if !scratch.spend() {
                return Progress::Paused;
            }
            self.place += 1;
            for way in unseen(maze, scratch, cell) {
                enter(maze, scratch, cell, way);
            }
        }
        Progress::Exhausted
    }

    fn wander(&mut self, maze: &Maze, scratch: &mut Scratch) -> Progress {
        let end = maze.numbering.spot(self.end).point();
        while self.place != self.end {
            if !scratch.spend() {
                return Progress::Paused;
            }
            let spot = maze.numbering.spot(self.place);
            let distance = |&way: &Direction8| match self.algorithm {
                Algorithm::Linear => spot.step(way, 1).point().squared_distance(end),
                Algorithm::Manhattan => spot.step(way, 1).point().manhattan_distance(end).into(),
                _ => 0,
            };
            self.place = match unseen(maze, scratch, self.place).min_by_key(distance) {
                Some(way) => enter(maze, scratch, self.place, way),
                None if self.place == self.start => return Progress::Exhausted,
                None => back(maze, scratch, self.place),
            };
        }
        Progress::Arrived
    }
}

fn unseen(maze: &Maze, scratch: &Scratch, cell: u32) -> Ways {
    let open = maze.exits.of(cell).and(Ways::STRAIGHT);
    open.keep(|way| scratch.marks.get(maze.numbering.step(cell, way)) == 0)
}

fn enter(maze: &Maze, scratch: &mut Scratch, from: u32, way: Direction8) -> u32 {
    let cell = maze.numbering.step(from, way);
    scratch.marks.set(cell, entered_by(way));
    scratch.explored.push(cell);
    cell
}

/// The mark of a cell that was entered going `way`.
#[inline]
pub(crate) fn entered_by(way: Direction8) -> u8 {
    SEEN | way as u8
}

fn back(maze: &Maze, scratch: &Scratch, cell: u32) -> u32 {
    maze.numbering.step(cell, way_at(scratch.marks.get(cell)).opposite())
}

/// Adds to the route the straight moves that the marks record from `start` to `end`.
pub(crate) fn append_trail(maze: &Maze, scratch: &mut Scratch, start: u32, end: u32) {
    let (before, mut cell) = (scratch.route.cells.len(), end);
    while cell != start {
        scratch.route.cells.push(cell);
        cell = back(maze, scratch, cell);
    }
    let added = &mut scratch.route.cells[before..];
    added.reverse();
    scratch.route.cost += added.len() as f64;
}
