//! Benchmarks: prepared.

fn main() {}
