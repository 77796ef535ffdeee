//! Benchmarks: maze.

fn main() {}
