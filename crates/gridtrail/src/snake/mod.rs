//! `gridtrail snake`.

mod animation;
mod auto;
mod board_args;
mod file;
mod play;
mod replay;
mod run;
mod screen;
mod speed;
mod view;
mod watch;

use clap::Subcommand;

use crate::failure::Failure;

/// Run, play and watch snake
#[derive(Debug, Subcommand)]
#[command(after_help = "Example:\n  gridtrail snake play")]
pub(crate) enum Command {
    Run(run::Args),
    Play(play::Args),
    Auto(auto::Args),
    Replay(replay::Args),
}

pub(crate) fn run(command: &Command) -> Result<(), Failure> {
    match command {
        Command::Run(args) => run::run(args),
        Command::Play(args) => play::run(args),
        Command::Auto(args) => auto::run(args),
        Command::Replay(args) => replay::run(args),
    }
}
