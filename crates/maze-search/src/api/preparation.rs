//! Studying a maze ahead of its searches.

use super::maze::Maze;
use super::planner::{beyond_jumps, beyond_tables};
use crate::prepared::Tables;
use crate::space::Profile;
use crate::{Movement, SearchError};

/// What [`Maze::prepare`] made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preparation {
    memory: usize,
    needed: Option<u64>,
}

impl Preparation {
    /// The bytes that the tables take.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// If the tables did not fit their budget, the bytes that they would take. Searches are then
    /// as exact as ever, and as fast as on a maze that was not prepared.
    pub fn over_budget(&self) -> Option<u64> {
        self.needed
    }
}

impl Maze {
    /// The bytes that [`Maze::prepare`] may take for each movement: 1 GiB.
    pub const MEMORY_BUDGET: usize = 1 << 30;

    /// Builds tables for one kind of agent, which make its routes many times faster. Call it once
    /// for each kind.
    ///
    /// Searches use the tables wherever they apply and help, and that takes nothing from a query's
    /// budget. The maze can still be edited: the first search after a batch of edits repairs them.
    ///
    /// ```
    /// use maze_search::{Diagonals, Map, Maze, Outcome, Point, Query, Searcher, Size};
    ///
    /// let mut maze = Maze::new(Map::new(Size::new(60, 40)?));
    /// maze.set_cost(Point::new(5, 5), 3.0)?;
    /// maze.prepare(Diagonals::NoCorners)?;
    /// maze.set_wall(Point::new(1, 0), true)?;
    ///
    /// let mut searcher = Searcher::new();
    /// let query = Query::new(Point::new(0, 0), Point::new(2, 0)).movement(Diagonals::NoCorners);
    /// assert_eq!(searcher.search(&maze, &query)?, Outcome::Found);
    /// assert_eq!(searcher.route().cost(), 4.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a number of the movement is out of range, it has a turn cost, or the maze has hexagons,
    /// wrapping edges or portals.
    pub fn prepare(&mut self, movement: impl Into<Movement>) -> Result<Preparation, SearchError> {
        self.prepare_within(movement, Self::MEMORY_BUDGET)
    }

    /// As [`Maze::prepare`], in at most so many bytes.
    ///
    /// # Errors
    ///
    /// As [`Maze::prepare`].
    pub fn prepare_within(
        &mut self,
        movement: impl Into<Movement>,
        bytes: usize,
    ) -> Result<Preparation, SearchError> {
        let movement = movement.into();
        let view = self.view(&movement)?;
        if let Some(option) = beyond_tables(self.map(), &movement) {
            return Err(SearchError::NotPreparable { option });
        }
        let is_uniform = view.uneven == 0 && beyond_jumps(self.map(), &movement).is_none();
        let index = is_uniform.then(|| view.index()).transpose()?;
        let components = view.components()?.memory();
        let tables =
            Tables::new(view.graph, index, movement.stretch(), bytes.saturating_sub(components));
        let preparation = Preparation {
            memory: components + tables.memory(),
            needed: tables.needed.map(|needed| components as u64 + needed),
        };
        let mut tables = Some(tables);
        self.layers.for_each(|layer| {
            if layer.is_for(Profile::of(&movement)) {
                layer.tables.retain(|known| known.stretch != movement.stretch());
                layer.tables.extend(tables.take());
            }
        });
        Ok(preparation)
    }
}
