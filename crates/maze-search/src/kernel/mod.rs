//! The one best-first loop, with its queue and its stores.

mod best_first;
mod exact_queue;
mod pages;
mod queue;
mod store;
mod waves;

pub(crate) use self::best_first::{
    BestFirst, Frontier, Heuristic, Node, Progress, ROUNDING, Space, Zero,
};
pub(crate) use self::exact_queue::ExactQueue;
pub(crate) use self::pages::Pages;
pub(crate) use self::queue::BUCKETS;
pub(crate) use self::store::{Dense, Label, SEED, Sparse, Store};
pub(crate) use self::waves::{Lattice, Wave};
