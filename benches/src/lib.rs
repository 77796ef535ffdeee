//! What the benchmarks share: criterion runs that end in a table of ratios to a peer.
//!
//! ```no_run
//! use gridtrail_benches::{Bench, Target};
//!
//! let mut bench = Bench::from_args();
//! let mut table = bench.table("sum", "a loop").target(Target::Faster(2.0));
//! table.compare(
//!     "to a thousand",
//!     |_notes| 1000_u64,
//!     |&mut last, _case| assert_eq!(last * (last + 1) / 2, 500_500),
//!     |&mut last, _case| assert_eq!((1..=last).sum::<u64>(), 500_500),
//! );
//! ```

#![cfg(feature = "harness")]

mod chance;
mod maps;
mod peer;
mod report;
mod stopwatch;
mod table;

pub use chance::Chance;
pub use maps::{real_maps, real_terrain};
pub use peer::Peer;
pub use report::{Notes, Target};
pub use table::{Bench, Table};

/// The manual's Rust runs as tests here, since this package depends on every crate.
#[cfg(doctest)]
#[doc = concat!(
    include_str!("../../README.md"),
    include_str!("../../docs/maze.md"),
    include_str!("../../docs/fields.md"),
    include_str!("../../docs/worlds.md"),
    include_str!("../../docs/unit-costs.md"),
    include_str!("../../docs/custom-search.md"),
    include_str!("../../docs/agents.md"),
    include_str!("../../docs/prepared.md"),
    include_str!("../../docs/sight.md"),
    include_str!("../../docs/snake.md"),
    include_str!("../../docs/snake-training.md"),
    include_str!("../../docs/rope.md"),
)]
struct Manual;
