//! The command: snake.
