//! A*, resumable, over any space. With the [`Zero`] heuristic it is Dijkstra's algorithm.
//!
//! Invariant: the heuristic is admissible, and a state whose cost falls is expanded again. So when
//! no key is left at or below the bound, every state whose true key is that low has its least cost.
//! That holds in whatever order the queue serves a bucket, and for a heuristic that is not
//! consistent. If states are expanded again too often, the queue starts to sort.
//!
//! Peter E. Hart, Nils J. Nilsson and Bertram Raphael, "A Formal Basis for the Heuristic
//! Determination of Minimum Cost Paths", IEEE Transactions on Systems Science and Cybernetics 4(2),
//! 1968, pages 100–107.

use super::queue::Queue;
use super::store::{Label, SEED, Store};
use crate::SearchError;

/// Costs whose ratio is below this are one cost but for rounding.
pub(crate) const ROUNDING: f64 = 1.0 + 256.0 * f64::EPSILON;

/// The queue starts to sort when more than one expansion in so many has to be made again.
const REOPENING: i64 = 8;

/// Numbered states, and the moves out of each.
pub(crate) trait Space {
    /// What a heuristic needs to know of a state.
    type Position: Copy;

    fn position(&self, state: u32) -> Self::Position;

    /// Relaxes each move out of `node`.
    fn expand<S: Store, H: Heuristic<Self::Position>>(
        &mut self,
        node: Node<Self::Position>,
        frontier: &mut Frontier<'_, S, H>,
    ) -> Result<(), SearchError>;
}

pub(crate) trait Heuristic<Position> {
    /// From 0 up to the cost of finishing from `position`.
    fn estimate(&mut self, position: Position) -> f64;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Zero;

impl<Position> Heuristic<Position> for Zero {
    #[inline(always)]
    fn estimate(&mut self, _place: Position) -> f64 {
        0.0
    }
}

/// A state that is being expanded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node<Position> {
    pub(crate) state: u32,
    pub(crate) position: Position,
    pub(crate) cost: f64,
    pub(crate) link: u32,
    /// Its cost and its estimate together.
    pub(crate) key: f64,
}

/// Where a search stands when it returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// Nothing within the bound is left to expand.
    Done,
    Paused,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct BestFirst<S> {
    pub(crate) store: S,
    /// No state with a higher key is worth reaching.
    pub(crate) bound: f64,
    queue: Queue,
    /// The expansions so far, less [`REOPENING`] for each state that was expanded and then opened
    /// again. When it is negative, the queue's loose order costs more than it saves.
    credit: i64,
    is_out_of_memory: bool,
}

impl<S: Store> BestFirst<S> {
    /// It is quickest if no move costs less than `bucket_width` over what the estimate falls by,
    /// unless it costs just that, and if none costs more than a thousand widths.
    pub(crate) fn reset(&mut self, bucket_width: f64, bound: f64) {
        self.store.clear();
        self.restart(bucket_width, bound);
    }

    /// As [`BestFirst::reset`], but keeps the labels.
    pub(crate) fn restart(&mut self, bucket_width: f64, bound: f64) {
        self.queue.reset(bucket_width);
        (self.bound, self.credit, self.is_out_of_memory) = (bound, 32 * REOPENING, false);
    }

    pub(crate) fn warm_up(&mut self, queued: usize) {
        self.queue.warm_up(queued);
    }

    /// Looks only for what is cheaper than `cost`.
    #[inline]
    pub(crate) fn beat(&mut self, cost: f64) {
        self.bound = self.bound.min((cost / (ROUNDING * ROUNDING)).next_down());
    }

    #[inline]
    pub(crate) fn seed<P: Copy>(
        &mut self,
        state: u32,
        position: P,
        cost: f64,
        h: &mut impl Heuristic<P>,
    ) {
        self.queue.begin_at(cost + h.estimate(position));
        Frontier { search: self, heuristic: h }.relax(state, position, cost, SEED);
    }

    /// Has a reached state expanded again, since the moves out of it have changed.
    pub(crate) fn reopen<P>(&mut self, state: u32, position: P, heuristic: &mut impl Heuristic<P>) {
        let known = self.store.label(state);
        if let Some(Ok(label)) = known.is_reached().then(|| self.store.label_mut(state)) {
            *label = Label::open(known.cost(), known.link);
            self.queue.push(known.cost() + heuristic.estimate(position), state);
        }
    }

    /// Expands states until none is left within the bound, or `budget` is spent.
    ///
    /// `visit` sees each first. It may lower the bound, and says whether to expand the state.
    #[inline]
    pub(crate) fn run<G: Space, H: Heuristic<G::Position>>(
        &mut self,
        space: &mut G,
        heuristic: &mut H,
        budget: &mut u64,
        mut visit: impl FnMut(&mut Self, &mut G, Node<G::Position>) -> Result<bool, SearchError>,
    ) -> Result<Progress, SearchError> {
        while !self.is_out_of_memory {
            if *budget == 0 {
                return Ok(Progress::Paused);
            }
            let Some((key, state)) = self.queue.pop(self.bound) else { return Ok(Progress::Done) };
            if key > self.bound {
                continue;
            }
            let label = self.store.label_mut(state)?;
            if label.is_closed() {
                continue;
            }
            let (cost, link) = (label.cost(), label.link);
            label.close();
            *budget -= 1;
            self.credit += 1;
            let node = Node { state, position: space.position(state), cost, link, key };
            if visit(self, space, node)? && cost <= self.bound {
                space.expand(node, &mut Frontier { search: self, heuristic })?;
            }
        }
        Err(SearchError::OutOfMemory)
    }
}

#[cold]
fn note_reopening(credit: &mut i64, queue: &mut Queue) {
    *credit -= REOPENING;
    if *credit < 0 {
        queue.make_exact();
    }
}

/// What a space relaxes its moves into.
pub(crate) struct Frontier<'a, S, H> {
    search: &'a mut BestFirst<S>,
    heuristic: &'a mut H,
}

impl<S: Store, H> Frontier<'_, S, H> {
    #[inline(always)]
    pub(crate) fn store(&self) -> &S {
        &self.search.store
    }

    #[inline(always)]
    pub(crate) fn bound(&self) -> f64 {
        self.search.bound
    }

    /// Offers `state` at `cost`, by way of `link`.
    #[inline(always)]
    pub(crate) fn relax<P>(&mut self, state: u32, position: P, cost: f64, link: u32)
    where
        H: Heuristic<P>,
    {
        let BestFirst { store, bound, queue, credit, is_out_of_memory } = self.search;
        let Ok(label) = store.label_mut(state) else { return *is_out_of_memory = true };
        if cost * ROUNDING < label.cost() {
            let key = cost + self.heuristic.estimate(position);
            if key <= *bound {
                if label.is_closed() {
                    note_reopening(credit, queue);
                }
                *label = Label::open(cost, link);
                queue.push(key, state);
            }
        }
    }
}
