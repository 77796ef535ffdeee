//! `gridtrail snake run`.

use std::path::PathBuf;

use grid_core::Scene;
use serde::Serialize;
use snake_engine::{Food, Game, Point, Recording, parse_moves};

use super::animation;
use super::board_args::BoardArgs;
use super::file::{RecordArgs, read_recording};
use crate::failure::Failure;
use crate::help::briefly;
use crate::output::{Count, Format, print, print_json};
use crate::picture::PictureArgs;
use crate::terminal::{room, write_scene};

/// Play a list of moves, and give the score
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridtrail snake run --rows 3 --cols 3 --moves RRDLL --food '[[0,2],[1,1]]'"
)]
#[command(mut_args = briefly(&["moves", "food", "rows", "cols", "wrap", "level", "format", "picture"]))]
pub(crate) struct Args {
    /// A recording, or {"rows", "cols", "moves", "food"} as JSON; - is standard input
    #[arg(conflicts_with_all = ["rows", "cols", "moves", "food"], required_unless_present = "moves")]
    file: Option<PathBuf>,
    /// The moves, as the letters U, D, L and R
    #[arg(long, value_name = "UDLR")]
    moves: Option<String>,
    /// The pieces of food in order, each [row, col] from the top left
    #[arg(long, value_name = "JSON")]
    food: Option<String>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    record: RecordArgs,
    #[command(flatten)]
    board: BoardArgs,
}

#[derive(Serialize)]
struct Json {
    score: u64,
    completed: u64,
    ended: Option<String>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let recording = match &args.file {
        Some(path) => args.board.amend(read_recording(path)?)?,
        None => from_flags(args)?,
    };
    if args.record.is_given() {
        // A file may list food that never appeared, and moves past the end.
        args.record.write(&Recording::new(&recording.game(), recording.moves().iter().copied()))?;
    }
    animation::write(&args.picture, &recording)?;
    if args.record.is_printed() {
        return Ok(());
    }
    print_result(&recording.replay(), args.format)
}

fn from_flags(args: &Args) -> Result<Recording, Failure> {
    if !args.board.is_sized() {
        return Err(
            Failure::new("the board has no size").hint("give --rows and --cols, or --level")
        );
    }
    let moves = parse_moves(args.moves.as_deref().unwrap_or_default())
        .map_err(|error| Failure::new(error).hint("change --moves"))?;
    let food: Vec<[i64; 2]> =
        serde_json::from_str(args.food.as_deref().unwrap_or("[]")).map_err(|error| {
            Failure::new(format_args!("cannot read the food: {error}"))
                .hint("write it as --food '[[0,2],[1,1]]'")
        })?;
    let pieces = food.into_iter().map(|[row, col]| Point::from_row_col(row, col)).collect();
    Ok(Recording::new(&args.board.game(Food::Listed(pieces))?, moves))
}

pub(super) fn print_result(game: &Game, format: Format) -> Result<(), Failure> {
    if format == Format::Json {
        let ended = game.ended().map(|ending| ending.to_string());
        return print_json(&Json { score: game.score(), completed: game.completed(), ended });
    }
    let mut scene = Scene::new(game.board().size().bounds(), room());
    game.draw(&mut scene);
    print(|out| {
        write_scene(out, &scene)?;
        writeln!(out, "{}", summary(game))
    })
}

pub(super) fn summary(game: &Game) -> String {
    let ending = super::view::ending(game).map_or(String::new(), |ending| format!(" {ending}"));
    format!("Score {} after {}.{ending}", game.score(), Count(game.completed(), "move"))
}
