//! `gridtrail snake`.

use clap::Subcommand;

use crate::Status;
use crate::failure::Failure;

/// Run, play and watch snake
#[derive(Debug, Subcommand)]
pub(crate) enum Command {}

pub(crate) fn run(command: Command) -> Result<Status, Failure> {
    match command {}
}
