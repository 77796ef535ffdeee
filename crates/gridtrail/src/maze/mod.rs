//! `gridtrail maze`.

mod agents;
mod export;
mod field;
mod flags;
mod frame;
mod generate;
mod inspect;
mod load;
mod refusal;
mod report;
mod save;
mod scenarios;
mod sight;
mod solve;
mod trial;

use clap::Subcommand;

use crate::Status;
use crate::failure::Failure;

/// Solve, measure and make mazes
#[derive(Debug, Subcommand)]
#[command(after_help = "Example:\n  gridtrail maze solve maze.txt")]
pub(crate) enum Command {
    Solve(solve::Args),
    Field(field::Args),
    Sight(sight::Args),
    Inspect(inspect::Args),
    Save(save::Args),
    Generate(generate::Args),
    Scenarios(scenarios::Args),
    Agents(agents::Args),
}

pub(crate) fn run(command: Command) -> Result<Status, Failure> {
    match command {
        Command::Solve(args) => solve::run(&args),
        Command::Field(args) => field::run(&args).map(|()| Status::Done),
        Command::Sight(args) => sight::run(&args).map(|()| Status::Done),
        Command::Inspect(args) => inspect::run(&args).map(|()| Status::Done),
        Command::Save(args) => save::run(&args).map(|()| Status::Done),
        Command::Generate(args) => generate::run(&args).map(|()| Status::Done),
        Command::Scenarios(args) => scenarios::run(&args),
        Command::Agents(args) => agents::run(&args),
    }
}
