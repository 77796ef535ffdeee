use core::f64::consts::SQRT_2;
use core::fmt;

use crate::{Diagonals, Maze, Movement, Query, SearchError};

/// How a route is searched for.
///
/// Naming an algorithm that cannot honour the query is an error, never a longer route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest search that gives a shortest route under the query's options.
    #[default]
    Auto,
    /// Spreads evenly from the start. Shortest, and takes no options but a budget.
    BreadthFirst,
    /// Walks into the first unvisited neighbour, and backs up at a dead end. Not shortest.
    DepthFirst,
    /// The same walk, into the neighbour nearest the end in a straight line. Not shortest.
    Linear,
    /// The same walk, into the neighbour nearest the end by Manhattan distance. Not shortest.
    Manhattan,
    /// A*, cell by cell. Shortest, and honours every option.
    AStar,
    /// Jump point search. Shortest, for one end on a maze without costs, under
    /// [`Diagonals::Never`] or [`Diagonals::NoCorners`].
    JumpPoint,
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "the automatic search",
            Self::BreadthFirst => "breadth-first search",
            Self::DepthFirst => "depth-first search",
            Self::Linear => "the linear walk",
            Self::Manhattan => "the Manhattan walk",
            Self::AStar => "A*",
            Self::JumpPoint => "jump point search",
        })
    }
}

impl Algorithm {
    /// Whether this is one of the four searches of the classic interface.
    pub(crate) fn is_walk(self) -> bool {
        matches!(self, Self::BreadthFirst | Self::DepthFirst | Self::Linear | Self::Manhattan)
    }

    /// Refuses what this algorithm would have to ignore. With no maze, the search is by a rule.
    pub(crate) fn check(self, maze: Option<&Maze>, query: &Query) -> Result<(), SearchError> {
        if matches!(self, Self::Auto | Self::AStar) {
            return Ok(());
        }
        let beyond_walks = first_of([
            (query.movement.diagonals != Diagonals::Never, "diagonal moves"),
            (!query.via.is_empty(), "waypoints"),
        ]);
        let option = beyond_walks
            .filter(|_| self.is_walk())
            .or_else(|| uneven(maze, &query.movement))
            .or_else(|| loose_ends(query))
            .or(query.closest.then_some("going to the closest cell"))
            .or(query.leave_blocked_start.then_some("leaving a blocked start"));
        option.map_or(Ok(()), |option| Err(SearchError::Unsupported { algorithm: self, option }))
    }
}

/// What makes moves differ from those that the uniform searches know, if anything does.
pub(crate) fn uneven(maze: Option<&Maze>, movement: &Movement) -> Option<&'static str> {
    let is_straight = movement.diagonals == Diagonals::Never;
    first_of([
        (maze.is_none(), "a caller's rule"),
        (maze.is_some_and(|maze| !maze.is_uniform()), "terrain costs"),
        (!is_straight && movement.diagonals != Diagonals::NoCorners, "diagonals that cut corners"),
        (!is_straight && movement.diagonal_cost != SQRT_2, "a diagonal cost other than √2"),
        (movement.turn_cost > 0.0, "a turn cost"),
        (movement.agent_size > 1, "an agent size"),
    ])
}

/// What lets a route finish anywhere but on one open cell, if anything does.
pub(crate) fn loose_ends(query: &Query) -> Option<&'static str> {
    first_of([
        (query.ends().len() > 1, "several ends"),
        (query.enter_blocked_end, "entering a blocked end"),
        (query.stop_beside_end, "stopping beside an end"),
    ])
}

fn first_of<const N: usize>(options: [(bool, &'static str); N]) -> Option<&'static str> {
    options.into_iter().find_map(|(is_asked, option)| is_asked.then_some(option))
}
