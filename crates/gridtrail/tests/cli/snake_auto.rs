//! The command: snake auto.
