//! A maze file and the flags that say how to read it.

use std::path::Path;

use clap::{Args, ValueEnum};
use grid_core::Map;
use grid_formats::{Format, FormatError, ReadOptions};

use crate::failure::Failure;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum InputFormat {
    #[default]
    Auto,
    Text,
    Table,
    Array,
    MovingAi,
    Picture,
}

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Reading the maze")]
pub(crate) struct ReadArgs {
    /// The walls' symbols (X*), numbers (255 or 2,-1) or word; all else is then open
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    wall: Option<String>,
    /// Swap 0 and 1, or dark and light
    #[arg(long)]
    invert: bool,
    /// The kind of file, where its content leaves a doubt
    #[arg(long, value_name = "KIND", default_value = "auto")]
    input_format: InputFormat,
}

impl ReadArgs {
    /// Whether the kind of file is left to its content.
    pub(crate) fn is_auto(&self) -> bool {
        self.input_format == InputFormat::Auto
    }

    /// The map in `bytes`, which came from `path`. `options` holds the costs and the ends.
    pub(crate) fn read(
        &self,
        path: &Path,
        bytes: &[u8],
        options: ReadOptions,
    ) -> Result<Map, Failure> {
        let options = options.invert(self.invert).format(match self.input_format {
            InputFormat::Auto => Format::Auto,
            InputFormat::Text => Format::Text,
            InputFormat::Table => Format::Table,
            InputFormat::Array => Format::Array,
            InputFormat::MovingAi => Format::MovingAi,
            InputFormat::Picture => Format::Picture,
        });
        let options = self.wall.iter().fold(options, |options, wall| options.walls(wall));
        options.read(bytes).map_err(|error| explain(&error).in_file(path))
    }
}

/// `error`, with the flag that helps.
fn explain(error: &FormatError) -> Failure {
    let failure = Failure::new(error);
    match error {
        FormatError::UnknownSymbol { .. } => failure
            .hint("name the wall symbols with --wall, such as --wall '#'; all else is then open"),
        FormatError::UnexpectedCost { .. } => failure
            .hint("add --costs if the numbers are costs, or name the walls' number with --wall"),
        FormatError::SecondStart { .. } => {
            failure.hint("mark only one, or choose one with --start X,Y")
        }
        FormatError::Ambiguous { formats: [Format::Table], .. } => {
            failure.hint("if these are cells, add --input-format table; if not, delete them")
        }
        FormatError::Ambiguous { .. } => {
            failure.hint("say which with --input-format text or --input-format table")
        }
        FormatError::StartOutside { .. } => failure.hint("--start is X,Y, and both count from 0"),
        FormatError::EndOutside { .. } => failure.hint("--end is X,Y, and both count from 0"),
        _ => failure,
    }
}
