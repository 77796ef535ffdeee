//! `gridtrail maze save`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use grid_formats::MapFile;
use maze_search::{Algorithm, RouteOptions};

use super::flags::ShapeArgs;
use super::load::{EndArgs, Loaded, MazeArgs};
use crate::failure::Failure;
use crate::help::briefly;
use crate::option_flags::OptionFlags;
use crate::save::{savable, save};

/// Keep a maze, with all that the flags add to it, in one map file
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridtrail maze save maze.csv --wrap --diagonals always --output maze.json"
)]
#[command(mut_args = briefly(&["output", "start", "end", "costs", "wrap", "diagonals"]))]
pub(crate) struct Args {
    /// The JSON file to write
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(savable))]
    output: PathBuf,
    #[command(flatten)]
    ends: EndArgs,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten, next_help_heading = "Choosing the route")]
    options: OptionFlags<RouteOptions>,
    #[command(flatten)]
    shape: ShapeArgs,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let Loaded { mut map, frame, algorithm, mut saved, .. } = args.maze.load(&args.ends)?;
    if algorithm != Algorithm::Auto {
        saved.insert("algorithm".into(), algorithm.name().into());
    }
    args.shape.apply(&mut map, frame)?;
    let file = MapFile::new(&map).options(args.options.saved_over(saved)?);
    let file = file.georeference(frame.place);
    save(&args.output, |out| file.write(out))
}
