use grid_core::{BitGrid, Map};
use grid_geometry::{Point, Size};

use crate::GameError;

/// The part of a board that never changes. The start is an open cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub(crate) size: Size,
    /// `None` when there is no wall, so that an open board costs nothing to keep or copy.
    pub(crate) walls: Option<BitGrid>,
    pub(crate) start: Point,
}

impl Level {
    pub(crate) fn open(size: Size) -> Self {
        Self { size, walls: None, start: Point::ZERO }
    }

    pub(crate) fn from_map(map: &Map) -> Result<Self, GameError> {
        Self::new(map.size(), Some(map.walls().clone()), map.start())
    }

    /// With no `start`, the snake starts on the first open cell, row by row.
    pub(crate) fn new(
        size: Size,
        walls: Option<BitGrid>,
        start: Option<Point>,
    ) -> Result<Self, GameError> {
        let level = Self { walls: walls.filter(|walls| walls.count() > 0), ..Self::open(size) };
        match start.or_else(|| size.points().find(|&point| !level.is_wall(point))) {
            None => Err(GameError::NoOpenCell),
            Some(point) if !size.contains(point) => Err(GameError::StartOutside { point, size }),
            Some(point) if level.is_wall(point) => Err(GameError::StartInWall { point }),
            Some(start) => Ok(Self { start, ..level }),
        }
    }

    #[inline]
    pub(crate) fn is_wall(&self, point: Point) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls.get(point))
    }

    pub(crate) fn check_food(&self, pieces: &[Point]) -> Result<(), GameError> {
        for (piece, &point) in (1..).zip(pieces) {
            if !self.size.contains(point) {
                return Err(GameError::FoodOutside { piece, point, size: self.size });
            }
            if self.is_wall(point) {
                return Err(GameError::FoodInWall { piece, point });
            }
        }
        Ok(())
    }
}
