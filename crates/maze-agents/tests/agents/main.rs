//! Crowds and plans, held against plain versions of their rules.

mod chance;
mod checker;
mod crowds;
mod mixed_crowds;
mod plain;
mod plans;
mod random_crowds;
mod right_of_way;
mod rules;
mod saving;

use maze_agents::{Maze, Point};
use rules::{cells_of, checked_mixed_tick, size_of};

fn maze(text: &str) -> Maze {
    Maze::new(text.parse().unwrap())
}

const fn at(x: i64, y: i64) -> Point {
    Point::new(x, y)
}
