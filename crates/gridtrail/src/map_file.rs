//! A maze file and the flags that say how to read it.

use std::path::Path;

use clap::Args;
use grid_core::Map;
use grid_formats::ReadOptions;

use crate::failure::Failure;

#[derive(Debug, Default, Args)]
pub(crate) struct ReadArgs {}

impl ReadArgs {
    /// The map in `bytes`, which came from `path`. `options` holds the costs and the ends.
    pub(crate) fn read(
        &self,
        path: &Path,
        bytes: &[u8],
        options: ReadOptions,
    ) -> Result<Map, Failure> {
        options.read(bytes).map_err(|error| Failure::new(error).in_file(path))
    }
}
