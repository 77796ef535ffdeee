//! All that a grid holds, behind a lock that lets many threads search at once.

use std::sync::{Mutex, PoisonError, RwLock};

use godot::prelude::*;
use maze_search::{Movement, Searcher, Wrap};

use crate::enums::{CellShape, DiagonalMode, Heuristic};
use crate::error::{Error, Result, refuse};
use crate::world::World;

/// A grid shares it with its fields and its crowd. No script may run while it is locked.
#[derive(Default)]
pub(crate) struct Shared {
    state: RwLock<State>,
    /// One for each thread that has searched at the same time.
    searchers: Mutex<Vec<Searcher>>,
}

impl Shared {
    pub(crate) fn get<T>(&self, get: impl FnOnce(&State) -> T) -> T {
        get(&self.state.read().unwrap_or_else(PoisonError::into_inner))
    }

    pub(crate) fn read<T>(&self, read: impl FnOnce(&State, &World) -> Result<T>) -> Result<T> {
        self.get(|state| read(state, state.world()?).map_err(|error| state.explain(error)))
    }

    pub(crate) fn search<T>(
        &self,
        search: impl FnOnce(&State, &World, &mut Searcher) -> Result<T>,
    ) -> Result<T> {
        let spare = || self.searchers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut searcher = spare().pop().unwrap_or_default();
        let result = self.read(|state, world| search(state, world, &mut searcher));
        spare().push(searcher);
        result
    }

    #[inline]
    pub(crate) fn set<T>(&self, set: impl FnOnce(&mut State) -> T) -> T {
        set(&mut self.state.write().unwrap_or_else(PoisonError::into_inner))
    }

    #[inline]
    pub(crate) fn write<T>(&self, write: impl FnOnce(&mut State) -> Result<T>) -> Result<T> {
        self.set(|state| write(state).map_err(|error| state.explain(error)))
    }

    #[inline]
    pub(crate) fn edit<T>(&self, edit: impl FnOnce(&mut World) -> Result<T>) -> Result<T> {
        self.write(|state| edit(state.world_mut()?))
    }
}

/// The properties that take effect at the next update.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Geometry {
    pub(crate) region: Rect2i,
    pub(crate) offset: Vector2,
    pub(crate) cell_size: Vector2,
    pub(crate) cell_shape: CellShape,
    pub(crate) wrap: Wrap,
}

pub(crate) struct State {
    pub(crate) geometry: Geometry,
    pub(crate) is_dirty: bool,
    pub(crate) jumping_enabled: bool,
    pub(crate) diagonal_mode: DiagonalMode,
    pub(crate) compute_heuristic: Heuristic,
    pub(crate) estimate_heuristic: Heuristic,
    /// `None` for an empty region.
    pub(crate) world: Option<World>,
    pub(crate) crowds_made: u64,
}

impl Default for State {
    fn default() -> Self {
        Self {
            geometry: Geometry {
                region: Rect2i::default(),
                offset: Vector2::ZERO,
                cell_size: Vector2::ONE,
                cell_shape: CellShape::Square,
                wrap: Wrap::None,
            },
            is_dirty: false,
            jumping_enabled: false,
            diagonal_mode: DiagonalMode::Always,
            compute_heuristic: Heuristic::Euclidean,
            estimate_heuristic: Heuristic::Euclidean,
            world: None,
            crowds_made: 0,
        }
    }
}

impl State {
    pub(crate) fn world(&self) -> Result<&World> {
        self.check_updated()?;
        self.world.as_ref().ok_or_else(no_cells)
    }

    #[inline]
    pub(crate) fn world_mut(&mut self) -> Result<&mut World> {
        self.check_updated()?;
        self.world.as_mut().ok_or_else(no_cells)
    }

    #[inline]
    pub(crate) fn check_updated(&self) -> Result {
        if self.is_dirty {
            refuse!("the grid is not initialized; call update()");
        }
        Ok(())
    }

    /// How the grid's own properties say to move.
    pub(crate) fn movement(&self) -> Movement {
        let movement = Movement::from(self.diagonal_mode.rule());
        match self.compute_heuristic.diagonal_cost() {
            Some(cost) if self.diagonal_mode != DiagonalMode::Never => movement.diagonal_cost(cost),
            _ => movement,
        }
    }

    fn explain(&self, error: Error) -> Error {
        match self.world.as_ref().map(|world| &world.frame) {
            Some(frame) => error.in_ids(|point| frame.id(point)),
            None => error,
        }
    }
}

#[cold]
fn no_cells() -> Error {
    Error::Plain("the grid has no cells; set its region and call update()".into())
}
