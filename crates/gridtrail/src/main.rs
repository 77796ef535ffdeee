//! The `gridtrail` command: arguments, files, the terminal and threads around the engines.

mod advice;
mod choice;
mod failure;
mod help;
mod input;
mod jobs;
mod maze;
mod maze_file;
mod option_flags;
mod output;
mod overwrite;
mod picture;
mod progress;
mod rope;
mod save;
mod snake;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::failure::Failure;

/// Solve mazes, play snake and pull ropes
#[derive(Debug, Parser)]
#[command(name = "gridtrail", version)]
#[command(
    after_help = "Example:\n  gridtrail maze generate --width 31 --height 15 | gridtrail maze solve -"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, Subcommand)]
#[allow(clippy::large_enum_variant, reason = "a run has only one")]
enum Command {
    #[command(subcommand)]
    Maze(maze::Command),
    #[command(subcommand)]
    Snake(snake::Command),
    #[command(subcommand)]
    Rope(rope::Command),
    /// Print a script that completes this command in a shell
    #[command(after_help = "Example:\n  source <(gridtrail completions bash)")]
    Completions {
        /// The shell
        shell: Shell,
    },
}

/// How a command ended that had nothing wrong with its input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// There is no route, or a scenario's length differs.
    Unmet = 1,
}

fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Maze(command) => maze::run(command),
        Command::Snake(command) => snake::run(&command).map(|()| Status::Done),
        Command::Rope(command) => rope::run(&command).map(|()| Status::Done),
        Command::Completions { shell } => print_completions(shell).map(|()| Status::Done),
    }
}

fn print_completions(shell: Shell) -> Result<(), Failure> {
    // The generator panics if its writer fails, as a closed pipe would.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gridtrail", &mut script);
    output::print(|out| out.write_all(&script))
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(status) => ExitCode::from(status as u8),
        Err(failure) => {
            failure.report();
            ExitCode::from(2)
        }
    }
}
