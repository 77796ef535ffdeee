//! Routes and fields on maps with costs, a tile of 16 × 16 cells at a time.
//!
//! A route is found by A* over the tiles. It crosses a tile by that tile's table if the maze is
//! prepared and the table is fresh, and else by vector sweeps. So a maze that is unprepared, edited,
//! under an overlay or past its memory budget needs no method of its own: it has fewer tables.

mod crossing;
mod estimate;
mod frontier;
mod guidance;
mod landmarks;
mod lanes;
mod leg;
mod matrix;
mod narrow;
mod ports;
mod scale;
mod search;
mod state;
mod surface;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod trace;
mod transpose;
mod upkeep;
mod weights;
mod wide;

pub(crate) use self::leg::{TileLeg, TileSearch};
pub(crate) use self::matrix::TileMatrix;
pub(crate) use self::state::Tiles;
pub(crate) use self::surface::{Surface, SurfaceSweeper};
