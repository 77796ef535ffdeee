//! `gridtrail maze save`.

use std::path::PathBuf;

use anstyle::AnsiColor;
use clap::builder::{PathBufValueParser, TypedValueParser};
use grid_formats::MapFile;
use maze_search::RouteOptions;

use super::flags::ShapeArgs;
use super::frame::Xy;
use super::load::{Loaded, MazeArgs};
use crate::failure::{Failure, tell};
use crate::option_flags::OptionFlags;
use crate::save::{savable, save};

/// Keep a maze, with all that the flags add to it, in one map file
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridtrail maze save maze.csv --costs --wrap --diagonals always --output maze.json"
)]
pub(crate) struct Args {
    /// The JSON file to write
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(savable))]
    output: PathBuf,
    /// Where to start, in place of the file's S
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Xy>,
    /// Where to end, in place of the file's E; may be repeated
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    end: Vec<Xy>,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten, next_help_heading = "Choosing the route")]
    options: OptionFlags<RouteOptions>,
    #[command(flatten)]
    shape: ShapeArgs,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let reading = args.maze.read(args.start, &args.end, true)?;
    let placement = reading.placement();
    if reading.georeference().is_some() {
        tell("warning", AnsiColor::Yellow, "a map file does not keep a raster's coordinates");
    }
    let Loaded { mut map, frame, saved, .. } = args.maze.place(reading, args.start, &args.end)?;
    args.shape.apply(&mut map, frame)?;
    let options = args.options.saved_over(saved)?;
    save(&args.output, |out| MapFile::new(&map).options(options).placement(placement).write(out))
}
