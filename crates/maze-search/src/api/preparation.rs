//! Studying a maze ahead of its searches.

use super::maze::Maze;
use crate::layer::View;
use crate::prepared::Tables;
use crate::space::Formula;
use crate::trip::{beyond_jumps, beyond_tiles};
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

    /// If the tables did not all fit their budget, the bytes that they would take. Searches are as
    /// exact as ever, and use those that did.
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
    /// The maze can still be edited. Searches do without the tables that an edit has spoilt, and mend
    /// them a little at a time. Preparing again mends them all at once.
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
    /// If a number of the movement is out of range, it makes no sense on this maze, or it has a turn
    /// cost.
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
        let agent = movement.agent();
        self.check(agent.gait)?;
        if let Some(option) = beyond_tiles(agent.gait) {
            return Err(SearchError::NotPreparable { option });
        }
        let layer = self.layers.keep(&self.ground.map, agent)?;
        let formula = Formula::of(&self.ground.map, agent.gait);
        layer.forget_history();
        layer.tables.retain(|tables| tables.formula != formula);

        let view = View::new(&self.ground, layer, agent.gait);
        let is_uniform = view.uneven == 0 && beyond_jumps(&view, agent.gait).is_none();
        let index = is_uniform.then(|| view.index()).transpose()?;
        let components = view.components()?.memory() as u64;
        let budget = (bytes as u64).saturating_sub(components);
        let tables = Tables::new(&view.graph, index, budget, self.ground.history.count());
        let preparation = Preparation {
            memory: (components + tables.memory()) as usize,
            needed: tables.needed.map(|needed| components + needed),
        };
        layer.tables.push(tables);
        if !self.prepared.contains(&movement) {
            self.prepared.push(movement);
        }
        Ok(preparation)
    }

    /// Each movement that the maze has been prepared for. A maze that is made again from the map, and
    /// prepared for these, gives the same routes as this one does once it is prepared again.
    pub fn prepared(&self) -> impl ExactSizeIterator<Item = Movement> {
        self.prepared.iter().copied()
    }
}
