//! `gridtrail maze`.

use clap::Subcommand;

use crate::Status;
use crate::failure::Failure;

/// Solve, measure and make mazes
#[derive(Debug, Subcommand)]
pub(crate) enum Command {}

pub(crate) fn run(command: Command) -> Result<Status, Failure> {
    match command {}
}
