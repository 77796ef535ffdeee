//! The walls, and the snake that a game starts with.

use alloc::vec::Vec;

use grid_core::{BitGrid, Map};
use grid_geometry::{Direction, Point, Size};

use crate::body::neighbor;
use crate::{GameError, Rules};

/// The part of a board that never changes. The starting snake lies on distinct open cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Level {
    pub(crate) size: Size,
    /// `None` when there is no wall, so that an open board costs nothing to keep or copy.
    pub(crate) walls: Option<BitGrid>,
    /// Where the head starts.
    pub(crate) start: Point,
    /// The rest of the starting snake from its tail on, each cell with the move to the next.
    pub(crate) behind: Vec<(Point, Direction)>,
}

impl Level {
    pub(crate) fn open(size: Size) -> Self {
        Self { size, walls: None, start: Point::ZERO, behind: Vec::new() }
    }

    /// The walls of `map`, with the snake on `start`.
    pub(crate) fn from_map(map: &Map, start: Option<Point>) -> Result<Self, GameError> {
        let features = [
            (map.hex().is_some(), "hexagons"),
            (map.wrap().x() != map.wrap().y(), "wrapping on one axis"),
            (map.floor_count() > 1, "floors"),
            (map.has_thin_walls(), "thin walls"),
            (!map.portals().is_empty(), "portals"),
        ];
        match features.into_iter().find(|&(is_used, _)| is_used) {
            Some((_, feature)) => Err(GameError::UnsupportedLevel { feature }),
            None => Self::new(map.size(), Some(map.walls().clone()), start),
        }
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

    /// The same walls, with a snake that starts as `body`, head first.
    pub(crate) fn with_body(self, body: &[Point], rules: Rules) -> Result<Self, GameError> {
        let (size, &start) = (self.size, body.first().ok_or(GameError::EmptyBody)?);
        let (mut covered, mut behind) = (BitGrid::new(size), Vec::new());
        let mut ahead = None;
        for (cell, &point) in (1..).zip(body) {
            if !size.contains(point) {
                return Err(GameError::BodyOutside { cell, point, size });
            } else if self.is_wall(point) {
                return Err(GameError::BodyInWall { cell, point });
            } else if covered.get(point) {
                return Err(GameError::BodyOverlaps { cell, point });
            }
            covered.set(point, true);
            if let Some(ahead) = ahead.replace(point) {
                let leads_on = |&way: &Direction| neighbor(point, way, size, rules) == Some(ahead);
                let link = Direction::from_offset(ahead - point)
                    .or_else(|| Direction::ALL.into_iter().find(leads_on));
                behind.push((point, link.ok_or(GameError::BodyBroken { cell, point })?));
            }
        }
        behind.reverse();
        Ok(Self { start, behind, ..self })
    }

    /// The starting snake, head first.
    #[cfg(feature = "serde")]
    pub(crate) fn body(&self) -> impl Iterator<Item = Point> {
        [self.start].into_iter().chain(self.behind.iter().rev().map(|&(point, _)| point))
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
