//! `gridtrail rope`.

use clap::Subcommand;

use crate::Status;
use crate::failure::Failure;

/// Pull a rope
#[derive(Debug, Subcommand)]
pub(crate) enum Command {}

pub(crate) fn run(command: Command) -> Result<Status, Failure> {
    match command {}
}
