//! The `--picture` flag.
