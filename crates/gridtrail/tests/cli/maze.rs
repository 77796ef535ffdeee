//! The command: maze.
