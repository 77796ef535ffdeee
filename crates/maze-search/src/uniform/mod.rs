//! The fast searches, for one end on a maze without costs, under `never` or `no-corners`.
//!
//! A route has three parts: a climb out of the start's dead end, a crossing of the *core* (the open
//! cells that are in no dead end), and a descent into the end's dead end.

mod climb;
mod cursor;
mod dead_ends;
mod flood;
mod jump;
mod lanes;
mod metric;
mod trace;

use grid_core::BitGrid;

use self::climb::{Climb, Tops};
pub(crate) use self::cursor::{Cursor, Glance};
pub(crate) use self::dead_ends::DeadEnds;
use self::flood::Flood;
use self::jump::Jump;
pub(crate) use self::lanes::{Lanes, StopAt};
pub(crate) use self::metric::Metric;
pub(crate) use self::trace::Tracer;
use crate::cells::{Numbering, Spot};
use crate::exits::Exits;
use crate::scratch::{Progress, Scratch};
use crate::{Diagonals, Maze};

/// What a maze keeps for these searches.
#[derive(Clone, Debug)]
pub(crate) struct Index {
    pub(crate) dead_ends: DeadEnds,
    /// Over the core alone.
    lanes: Lanes,
}

impl Index {
    pub(crate) fn new(numbering: &Numbering, walls: &BitGrid, exits: &Exits) -> Self {
        let dead_ends = DeadEnds::new(numbering, walls, exits);
        let lanes = Lanes::new(&dead_ends.core(walls.size()), StopAt::JumpPoints);
        Self { dead_ends, lanes }
    }

    /// Takes in that the cell at `spot` has changed to open, or to a wall.
    pub(crate) fn set_open(
        &mut self,
        numbering: &Numbering,
        exits: &Exits,
        spot: Spot,
        is_open: bool,
    ) {
        let cell = numbering.cell(spot);
        if is_open {
            let join_core = |cell| self.lanes.set_open(numbering.spot(cell), true);
            self.dead_ends.open(numbering, cell, exits.of(cell), join_core);
        } else {
            self.dead_ends.close(numbering, cell, exits.of(cell));
            self.lanes.set_open(spot, false);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Climbing,
    Jumping,
    Flooding,
}

/// One leg in progress.
#[derive(Clone, Debug, Default)]
pub(crate) struct Uniform {
    stage: Stage,
    metric: Metric,
    must_jump: bool,
    climb: Climb,
    jump: Jump,
    flood: Flood,
}

impl Uniform {
    pub(crate) fn warm_up(&mut self, cells: usize, listed: usize) {
        self.climb.warm_up(cells, listed);
        self.jump.warm_up(cells, listed);
        self.flood.warm_up(listed);
    }

    /// Begins a leg between two open cells.
    pub(crate) fn begin(
        &mut self,
        maze: &Maze,
        ends: [Spot; 2],
        diagonals: Diagonals,
        must_jump: bool,
    ) {
        (self.stage, self.metric, self.must_jump) =
            (Stage::Climbing, Metric::of(diagonals), must_jump);
        self.climb.begin(maze.size().area(), ends.map(|spot| maze.numbering.cell(spot)));
    }

    /// Goes on with the leg, and adds it to the route when it arrives.
    pub(crate) fn run(&mut self, maze: &Maze, scratch: &mut Scratch) -> Progress {
        let progress = match self.stage {
            Stage::Climbing => self.climb(maze, scratch),
            Stage::Jumping => self.jump.run(maze, scratch),
            Stage::Flooding => self.flood.run(maze, scratch),
        };
        if progress == Progress::Arrived {
            self.climb.append_descent(&mut scratch.route);
        }
        progress
    }

    fn climb(&mut self, maze: &Maze, scratch: &mut Scratch) -> Progress {
        let tops = match self.climb.run(maze, scratch) {
            Tops::NotYet => return Progress::Paused,
            Tops::Apart => return Progress::Exhausted,
            Tops::Reached(tops) => tops.map(|cell| maze.numbering.spot(cell)),
        };
        self.climb.append_ascent(&mut scratch.route);
        let lanes = &maze.index.lanes;
        if lanes.is_plain_sailing(self.metric, tops) {
            scratch.explored.push(maze.numbering.cell(tops[0]));
            scratch.tracer.trace(&mut scratch.route, self.metric, tops[0], [tops[1]]);
            return Progress::Arrived;
        }
        if self.metric == Metric::Manhattan
            && !self.must_jump
            && lanes.is_cluttered(maze.size().area())
        {
            self.stage = Stage::Flooding;
            self.flood.begin(maze, scratch, tops);
            self.flood.run(maze, scratch)
        } else {
            self.stage = Stage::Jumping;
            self.jump.begin(maze, scratch, self.metric, tops);
            self.jump.run(maze, scratch)
        }
    }
}
