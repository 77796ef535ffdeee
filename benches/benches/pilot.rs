//! Benchmarks: pilot.

fn main() {}
