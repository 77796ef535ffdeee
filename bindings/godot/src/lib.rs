//! Gridtrail's add-on for Godot 4. The doc comments of its classes are their help in the editor.

mod constants;
mod crowd;
mod entry;
mod enums;
mod error;
mod field;
mod frame;
mod grid;
mod options;
mod overlay;
mod raw;
mod route;
mod state;
mod tile_layout;
mod tile_map;
mod world;
