//! Tables that are made ahead of the searches that use them.

mod components;
mod subgoals;
mod tiles;
mod upkeep;

use core::f64::consts::SQRT_2;

use grid_geometry::Bounds;
use spin::RwLock;

pub(crate) use self::components::Components;
use self::subgoals::{Lookup, Subgoals};
use self::tiles::{TileSearch, Tiles};
use self::upkeep::Upkeep;
use crate::Route;
use crate::cells::Rect;
use crate::record::{Record, Verdict};
use crate::space::{Goal, MazeGraph};
use crate::uniform::Index;

/// The tiles tell apart routes that differ by this part of their cost.
const RESOLUTION: f64 = 4e-9;

/// What a maze keeps for one movement that it was prepared for.
#[derive(Clone, Debug)]
pub(crate) struct Tables {
    /// What a diagonal multiplies its cost by, if there are any.
    pub(crate) stretch: Option<f64>,
    /// The bytes that they would take, if that is past the budget.
    pub(crate) needed: Option<u64>,
    /// Whether the maze had too many corners for subgoals. Jumps are short in such a maze.
    pub(crate) is_cluttered: bool,
    /// Until the first edit of a maze without costs.
    subgoals: Option<Subgoals>,
    /// For any maze. One that had subgoals gets them only when it comes to need them.
    tiles: Upkeep,
}

/// A searcher's memory for them.
#[derive(Clone, Debug, Default)]
pub(crate) struct TableSearch {
    lookup: Lookup,
    tiles: TileSearch,
}

impl Tables {
    /// There is an `index` if the maze is flat, square and without costs.
    pub(crate) fn new(
        graph: MazeGraph<'_>,
        index: Option<&Index>,
        stretch: Option<f64>,
        budget: usize,
    ) -> Self {
        let is_octile = !graph.space.diagonals.cuts_corners()
            && stretch.is_none_or(|stretch| stretch == SQRT_2);
        let index = index.filter(|_| is_octile);
        let subgoals = index.and_then(|index| Subgoals::new(graph.space, &index.dead_ends));
        let is_cluttered = index.is_some() && subgoals.is_none();
        let needed = subgoals.as_ref().map(Subgoals::memory).filter(|&needed| needed > budget);
        let subgoals = subgoals.filter(|_| needed.is_none());
        let mut tiles = Tiles::new(graph.space.numbering.size, budget);
        if subgoals.is_none() {
            tiles.complete(for_tiles(graph, stretch));
        }
        let needed =
            tiles.memory().err().map(|bytes| needed.map_or(bytes, |n| bytes.min(n as u64)));
        Self { stretch, needed, is_cluttered, subgoals, tiles: Upkeep(RwLock::new(tiles)) }
    }

    /// Takes in that these cells may have been opened or blocked, or have other costs or thin walls.
    /// The rectangle may reach outside the maze.
    pub(crate) fn invalidate(&mut self, cells: Rect) {
        self.subgoals = None;
        self.tiles.0.get_mut().invalidate(Bounds::new(cells.low.point(), cells.high.point()));
    }

    pub(crate) fn warm_up(&self, graph: MazeGraph<'_>, search: &mut TableSearch) {
        if self.has_tiles() {
            self.tiles.repaired(for_tiles(graph, self.stretch)).warm_up(&mut search.tiles);
        }
        self.subgoals.iter().for_each(|subgoals| subgoals.warm_up(&mut search.lookup));
    }

    /// Adds a leg from `start`, on which the route ends, to the cheapest of `goals`. At least one of
    /// them is connected to it. It never pauses.
    #[inline]
    pub(crate) fn route(
        &self,
        (graph, index): (MazeGraph<'_>, Option<&Index>),
        (start, goals): (u32, &[Goal]),
        search: &mut TableSearch,
        record: &mut Record,
    ) -> Verdict {
        let fits = |cell| graph.space.fits(graph.space.numbering.spot(cell));
        match (&self.subgoals, index, goals) {
            (Some(subgoals), Some(index), &[Goal { cell, last_move: None, .. }])
                if fits(start) && fits(cell) =>
            {
                let found = subgoals.route(
                    &index.dead_ends,
                    [start, cell],
                    &mut search.lookup,
                    &mut record.route,
                );
                found.map_or(Verdict::GaveUp, |()| Verdict::Arrived)
            }
            _ => Verdict::GaveUp,
        }
    }

    #[inline]
    pub(crate) fn has_subgoals(&self) -> bool {
        self.subgoals.is_some()
    }

    pub(crate) fn has_tiles(&self) -> bool {
        self.tiles.0.read().is_made()
    }

    pub(crate) fn awaits_repair(&self) -> bool {
        self.tiles.0.read().is_stale()
    }

    /// Replaces what `route` has after so many cells and so much cost with a leg to the cheapest of
    /// `goals`, found over the tiles. If they find none, `route` is as it was.
    pub(crate) fn route_by_tiles(
        &self,
        graph: MazeGraph<'_>,
        goals: &[Goal],
        search: &mut TableSearch,
        (route, (cells, cost)): (&mut Route, (usize, f64)),
    ) -> Option<()> {
        let (graph, start, held) =
            (for_tiles(graph, self.stretch), route.cells[cells - 1], route.cells.len());
        let ends = goals.iter().map(|goal| (goal.cell, goal.cost));
        let tiles = self.tiles.repaired(graph);
        let (goal, leg) = tiles.route(graph, start, ends, &mut search.tiles, &mut route.cells)?;
        // Moves that rounding hides may wander. A plain search rounds less.
        let (found, hidden) = (&route.cells[held..], (leg + goals[goal].cost) * RESOLUTION);
        let is_hidden = |&&cell: &&u32| graph.cost(cell as usize) < hidden;
        if graph.cheapest < hidden && found.iter().filter(is_hidden).count() > found.len() / 2 {
            route.cells.truncate(held);
            return None;
        }
        route.cells.drain(cells..held);
        route.cells.extend(goals[goal].last_move.map(|(end, _)| end));
        route.cost = cost + leg + goals[goal].cost;
        Some(())
    }

    pub(crate) fn memory(&self) -> usize {
        self.subgoals.as_ref().map_or(0, Subgoals::memory)
            + self.tiles.0.read().memory().unwrap_or(0) as usize
    }
}

fn for_tiles(graph: MazeGraph<'_>, stretch: Option<f64>) -> tiles::Graph<'_> {
    let MazeGraph { space, costs, cost_range: [cheapest, _], .. } = graph;
    tiles::Graph {
        size: space.numbering.size,
        moves: &space.moves,
        blocked: &space.blocked,
        costs: (!costs.is_empty()).then_some(costs),
        cheapest,
        // With no diagonal moves, a whole number leaves narrow numbers the most range.
        diagonal_cost: stretch.unwrap_or(2.0),
    }
}
