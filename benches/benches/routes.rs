//! Benchmarks: routes.

fn main() {}
