//! The built command, run as a user runs it.

mod agents;
mod command;
mod files;
mod hints;
mod interface;
mod map_file;
mod maze;
mod memory;
mod pictures;
mod rasters;
mod rope;
mod saving;
mod sight;
mod snake;
