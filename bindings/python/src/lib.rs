//! `gridtrail._native`, which converts values and errors for the Python package.
//!
//! Names, defaults and documentation belong to the Python classes round these. Every point that
//! crosses here is `(row, col)`.

mod action_log;
mod agents;
mod classic;
mod convert;
mod crowd;
mod editor;
mod edits;
mod errors;
mod field;
mod files;
mod floors;
mod gym;
mod interrupt;
mod lock;
mod maps;
mod maze;
mod memory;
mod options;
mod overlay;
mod place;
mod rope;
mod routes;
mod scene;
mod sight;
mod snake;

#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        agents::Planner,
        classic::solve_classic,
        crowd::Crowd,
        editor::Editor,
        field::{Field, distances},
        files::{map_file, read_maze, read_scenarios},
        floors::{floor_count, floor_of, from_floors, point_on},
        gym::Gym,
        lock::{after_fork_in_child, after_fork_in_parent, before_fork},
        maps::{check_shape, generate},
        maze::Maze,
        options::declared_options,
        overlay::Overlay,
        place::{Place, reference_system, write_raster},
        rope::{Rope, tail_trail, tail_visits},
        routes::{route, route_across, route_scene, routes},
        scene::Scene,
        sight::{field_of_view, line_of_sight},
        snake::{Game, Pilot},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
