//! All the cheapest routes at once: the *shortest-path subgraph*, whose edges are those along which
//! the cost rises by just what the move costs.
//!
//! Invariant: the search before this one has expanded every state whose key is no higher than the
//! best cost, so each state on a cheapest route has its least cost.

use alloc::vec::Vec;

use crate::SearchError;
use crate::cells::Spot;
use crate::kernel::{
    BestFirst, Dense, Frontier, Heuristic, Node, Progress, SEED, Space, Store, Zero,
};
use crate::route::BY_PORTAL;
use crate::space::{FREE, Graph, Motion, TIE};

/// The shortest-path subgraph, walked backward. Entering a cell costs its `penalty`.
struct Subgraph<'a, 'b, G, P> {
    motion: &'a mut Motion<'b, G>,
    costs: &'a Dense,
    penalty: P,
}

impl<G: Graph, P: Fn(Spot) -> f64> Space for Subgraph<'_, '_, G, P> {
    type Position = ();

    fn position(&self, _state: u32) {}

    fn expand<S: Store, H: Heuristic<()>>(
        &mut self,
        node: Node<()>,
        frontier: &mut Frontier<'_, S, H>,
    ) -> Result<(), SearchError> {
        let label = self.costs.label(node.state);
        // No route comes back to a start that is blocked, however free its cell.
        if label.link == SEED && !self.motion.graph.fits(self.motion.position(node.state)) {
            return Ok(());
        }
        let most = label.cost() * TIE + FREE;
        self.motion.predecessors(node.state, |before, spot, cost, by_portal| {
            if self.costs.label(before).cost() + cost <= most {
                frontier.relax(
                    before,
                    (),
                    node.cost + (self.penalty)(spot),
                    node.state | by_portal,
                );
            }
        })
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ties {
    search: BestFirst<Dense>,
    /// Where the straightest route so far begins.
    seed: u32,
}

impl Ties {
    /// Begins a walk back from these `finishes`.
    pub(super) fn begin(&mut self, finishes: impl Iterator<Item = u32>) {
        self.search.reset(1.0 / 64.0, f64::INFINITY);
        for state in finishes {
            self.search.seed(state, (), 0.0, &mut Zero);
            self.seed = state;
        }
    }

    /// Shows `each` every state on a cheapest route to any finish, and whether it is a seed.
    pub(super) fn for_each(
        &mut self,
        motion: &mut Motion<'_, impl Graph>,
        costs: &Dense,
        budget: &mut u64,
        mut each: impl FnMut(u32, bool),
    ) -> Result<Progress, SearchError> {
        let mut subgraph = Subgraph { motion, costs, penalty: |_| 0.0 };
        self.search.run(&mut subgraph, &mut Zero, budget, |_, _, node| {
            each(node.state, costs.label(node.state).link == SEED);
            Ok(true)
        })
    }

    /// Of the cheapest routes to the finish, finds that with the least sum of squared distances from
    /// `line`. It adds the cells to `cells`, last first and without the first, and gives the seed. It
    /// gives none if the `budget` runs out first.
    pub(super) fn straightest(
        &mut self,
        motion: &mut Motion<'_, impl Graph>,
        costs: &Dense,
        (line, budget): ([Spot; 2], &mut u64),
        cells: &mut Vec<u32>,
    ) -> Result<Option<u32>, SearchError> {
        let (plane, turns) = (motion.graph.plane(), motion.turns);
        let [from, to] = line.map(|end| plane.project(end));
        let [across, down] = plane.offset(from, to);
        let scale = (across * across + down * down).max(1.0).recip();
        let penalty = |spot| {
            let [x, y] = plane.offset(from, plane.project(spot));
            (x * down - y * across) * (x * down - y * across) * scale
        };
        let (mut subgraph, seed) = (Subgraph { motion, costs, penalty }, &mut self.seed);
        let progress = self.search.run(&mut subgraph, &mut Zero, budget, |search, _, node| {
            if costs.label(node.state).link == SEED {
                *seed = node.state;
                search.beat(node.cost);
            }
            Ok(true)
        })?;
        if progress == Progress::Paused {
            return Ok(None);
        }
        let (first, mut state) = (cells.len(), self.seed);
        while let link = self.search.store.label(state).link
            && link != SEED
        {
            state = link & !BY_PORTAL;
            cells.push(turns.cell(state) | link & BY_PORTAL);
        }
        cells[first..].reverse();
        Ok(Some(self.seed))
    }
}
