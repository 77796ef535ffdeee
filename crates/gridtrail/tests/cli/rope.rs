//! The command: rope.
