//! `gridtrail snake replay`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use super::file::read_recording;
use super::run::print_result;
use super::speed::Speed;
use super::watch::Watcher;
use super::{animation, screen};
use crate::failure::Failure;
use crate::output::Format;
use crate::picture::PictureArgs;

/// Watch a recorded game; with --picture, JSON or no terminal, give its result instead
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridtrail snake replay game.json --speed 20")]
pub(crate) struct Args {
    /// The recording; - is standard input
    file: PathBuf,
    /// Moves a second; + and - change it
    #[arg(long, value_name = "N", default_value = "12", value_parser = Speed::parse)]
    speed: Speed,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    picture: PictureArgs,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let recording = read_recording(&args.file)?;
    if args.picture.get().is_some() || args.format == Format::Json || !io::stdout().is_terminal() {
        animation::write(&args.picture, &recording)?;
        return print_result(&recording.replay(), args.format);
    }
    screen::run(&mut Watcher::new(recording.game(), recording.moves().to_vec(), None, args.speed))
}
