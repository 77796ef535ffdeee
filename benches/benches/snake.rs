//! Benchmarks: snake.

fn main() {}
