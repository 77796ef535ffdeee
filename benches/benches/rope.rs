//! Benchmarks: rope.

fn main() {}
