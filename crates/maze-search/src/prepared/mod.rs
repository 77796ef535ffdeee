//! Mazes that do not change, searched with the help of tables made once.
//!
//! Dead ends are laid out so that a route through them is a few copies. Over the core lies a graph of
//! corners, with hub labels if they stay small and landmarks if not. If even the graph is too large,
//! the ordinary search crosses the core. Every choice goes by counted work, so results repeat.

mod allowance;
mod bearing;
mod branches;
mod corners;
mod forest;
mod graph;
mod hub_order;
mod hubs;
mod labelling;
mod labels;
mod landmarks;
mod lookup;
mod regions;
mod sights;
mod tiles;

use alloc::boxed::Box;

use self::allowance::Allowance;
use self::branches::Branches;
use self::corners::Corners;
use self::graph::Graph;
use self::hubs::Hubs;
use self::landmarks::Landmarks;
pub(crate) use self::lookup::Lookup;
use self::regions::Regions;
use crate::algorithm::uneven;
use crate::maze::mix;
use crate::uniform::Metric;
use crate::{Diagonals, Maze, Query, SearchError, Searcher};

const SAMPLED_ROUTES: u64 = 24;
/// Expanding a corner takes about as long as a jump point, or as this many cells of a flood.
const CELLS_PER_CORNER: u64 = 4;

/// A maze that has been studied once, so that each search of it takes microseconds.
///
/// It owns its maze, so its tables can never go stale. To edit the maze, take it back with
/// [`into_maze`](Self::into_maze).
///
/// ```
/// use maze_search::{Diagonals, Map, Maze, Outcome, Point, PreparedMaze, Searcher};
///
/// let map: Map = "..#.\n..#.\n....".parse()?;
/// let prepared = PreparedMaze::new(Maze::new(map), Diagonals::Never)?;
/// let mut searcher = Searcher::new();
/// let outcome = searcher.search_prepared(&prepared, Point::new(0, 0), Point::new(3, 0))?;
/// assert_eq!((outcome, searcher.route().moves()), (Outcome::Found, 7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PreparedMaze {
    maze: Maze,
    diagonals: Diagonals,
    regions: Regions,
    branches: Branches,
    core: Option<Core>,
}

#[derive(Clone, Debug)]
struct Core {
    corners: Corners,
    guide: Guide,
}

#[derive(Clone, Debug)]
enum Guide {
    Hubs(Box<Hubs>),
    Landmarks(Landmarks),
}

impl PreparedMaze {
    /// Prepares `maze` for routes under one diagonal rule.
    ///
    /// # Errors
    ///
    /// If the maze has costs, or the rule is neither `Never` nor `NoCorners`.
    /// [`PreparedMaze::check`] says so beforehand, without taking the maze.
    pub fn new(maze: Maze, diagonals: Diagonals) -> Result<Self, SearchError> {
        Self::check(&maze, diagonals)?;
        let allowance = Allowance::for_size(maze.size());
        let mut prepared = Self::within(maze, diagonals, allowance);
        if prepared.is_outdone_by_search() {
            prepared.core = None;
        }
        Ok(prepared)
    }

    /// Says whether [`PreparedMaze::new`] would accept `maze` and `diagonals`.
    ///
    /// # Errors
    ///
    /// As [`PreparedMaze::new`].
    pub fn check(maze: &Maze, diagonals: Diagonals) -> Result<(), SearchError> {
        let refusal = |option| Err(SearchError::NotPreparable { option });
        uneven(Some(maze), &diagonals.into()).map_or(Ok(()), refusal)
    }

    fn within(maze: Maze, diagonals: Diagonals, mut allowance: Allowance) -> Self {
        // Edits may have left dead ends in the core.
        let maze = if maze.is_edited { Maze::new(maze.into_map()) } else { maze };
        let corners = Corners::new(&maze, Metric::of(diagonals));
        let core = Graph::new(&corners, allowance).and_then(|graph| {
            let guide = match Hubs::new(&graph, &corners, &mut allowance) {
                Some(hubs) => Guide::Hubs(hubs.into()),
                None => Guide::Landmarks(Landmarks::new(graph, &corners.spots, allowance)?),
            };
            Some(Core { corners, guide })
        });
        Self {
            regions: Regions::new(maze.map().walls()),
            branches: Branches::new(&maze),
            maze,
            diagonals,
            core,
        }
    }

    /// Whether landmarks take more work than the ordinary search, on a sample of routes. Without
    /// diagonals, light clutter leaves so many equal routes that they do.
    fn is_outdone_by_search(&self) -> bool {
        let Some(Core { corners, guide: Guide::Landmarks(_) }) = &self.core else { return false };
        let corner =
            |nth: u64| corners.spots[(mix(nth, 0) % corners.count() as u64) as usize].point();
        let (mut searcher, mut work) = (Searcher::new(), [0; 2]);
        for (start, end) in (0..SAMPLED_ROUTES).map(|nth| (corner(2 * nth), corner(2 * nth + 1))) {
            let guided = searcher.search_prepared(self, start, end).map(|_| searcher.visited());
            let query = Query::new(start, end).movement(self.diagonals);
            let plain = searcher.search(&self.maze, &query).map(|_| searcher.visited());
            work = [work[0] + guided.unwrap_or(0), work[1] + plain.unwrap_or(0)];
        }
        let dearness = if self.diagonals == Diagonals::Never { CELLS_PER_CORNER } else { 1 };
        work[0] * dearness > work[1]
    }

    /// The maze, which any other search can use too.
    pub fn maze(&self) -> &Maze {
        &self.maze
    }

    /// Gives the maze back, and drops the tables.
    pub fn into_maze(self) -> Maze {
        self.maze
    }

    /// The rule that it was prepared for.
    pub fn diagonals(&self) -> Diagonals {
        self.diagonals
    }

    /// The bytes that the tables take, beside the maze's own.
    pub fn memory(&self) -> usize {
        let core = self.core.as_ref().map_or(0, |Core { corners, guide }| {
            corners.memory()
                + match guide {
                    Guide::Hubs(hubs) => hubs.memory(),
                    Guide::Landmarks(landmarks) => landmarks.memory(),
                }
        });
        self.regions.memory() + self.branches.memory() + core
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;
    use crate::{Algorithm, Map, Size};

    /// Only large maps fall back by themselves, so this starves small ones.
    #[test]
    fn each_fallback_is_as_exact_as_a_star() {
        let (mut chance, mut searcher) = (Pcg32::new(7, 7), Searcher::new());
        for round in 0..60 {
            let size = Size::new(70, 23).unwrap();
            let maze = Maze::new(Map::from_fn(size, |_| chance.next_u32() % 100 < 5 + round / 2));
            let diagonals = [Diagonals::Never, Diagonals::NoCorners][round as usize % 2];
            let full = Allowance::for_size(size);
            let (allowance, method) = [
                (Allowance { sights: 0, ..full }, "hubs"),
                (Allowance { labels: 0, ..full }, "landmarks"),
                (Allowance { edges: 0, ..full }, "search"),
            ][round as usize % 3];
            let prepared = PreparedMaze::within(maze, diagonals, allowance);
            let chosen = prepared.core.as_ref().map_or("search", |core| match core.guide {
                Guide::Hubs(_) => "hubs",
                Guide::Landmarks(_) => "landmarks",
            });
            assert_eq!(chosen, method);
            for _ in 0..60 {
                let [start, end] = [(); 2]
                    .map(|()| size.point_at(chance.next_u32() as usize % size.area()).unwrap());
                let query = Query::new(start, end).movement(diagonals).algorithm(Algorithm::AStar);
                let expected = searcher.search(prepared.maze(), &query);
                let cost = searcher.route().cost();
                assert_eq!(searcher.search_prepared(&prepared, start, end), expected);
                assert!((searcher.route().cost() - cost).abs() < 1e-9);
                assert!(
                    searcher.route().points().all(|point| prepared.maze().map().is_open(point))
                );
                assert_eq!(searcher.route().directions().count(), searcher.route().moves());
            }
        }
    }
}
