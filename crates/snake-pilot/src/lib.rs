#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;

mod circuit;
mod forager;
mod lanes;
mod outlook;
mod pilot;
mod planner;
mod sketch;

pub use pilot::{Pilot, PilotError};
pub use snake_engine::{
    Board, Bounds, Direction, Ending, Food, Game, GameError, Map, Point, Recording, Rules, Scene,
    Size, SizeError, Step,
};
