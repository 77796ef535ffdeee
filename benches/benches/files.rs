//! Benchmarks: files.

fn main() {}
