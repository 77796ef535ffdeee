//! The one best-first loop, with its queue and its stores.

mod best_first;
mod exact_queue;
mod pages;
mod queue;
mod store;

pub(crate) use self::best_first::{
    BestFirst, Frontier, Heuristic, Node, Progress, ROUNDING, Space, Zero,
};
pub(crate) use self::exact_queue::ExactQueue;
pub(crate) use self::pages::Pages;
pub(crate) use self::store::{Dense, Label, SEED, Sparse, Store};
