//! The cells of a grid that has been updated.

use maze_agents::Crowd;
use maze_search::{Map, Maze, Point, Wrap, Zero};

use crate::error::{Result, refuse};
use crate::frame::Frame;

pub(crate) struct World {
    pub(crate) frame: Frame,
    pub(crate) owner: Owner,
}

/// A crowd must hear of each edit, so while there is one it holds the maze.
pub(crate) enum Owner {
    Grid(Box<Maze>),
    /// With a number that tells it from the grid's earlier crowds.
    Crowd(Box<Crowd>, u64),
}

/// Calls a method that `Maze` and `Crowd` both have, on whichever holds the cells.
macro_rules! edit {
    ($world:expr, $($call:tt)+) => {
        match &mut $world.owner {
            $crate::world::Owner::Grid(maze) => maze.$($call)+.map_err($crate::error::Error::from),
            $crate::world::Owner::Crowd(crowd, _) => crowd.$($call)+.map_err($crate::error::Error::from),
        }
    };
}
pub(crate) use edit;

impl World {
    /// `map` has the size of the frame, and takes its shape from it.
    pub(crate) fn new(frame: Frame, mut map: Map, wrap: Wrap) -> Result<Self> {
        if wrap != Wrap::None && frame.is_renumbered() {
            refuse!("only stacked hexagons, diamond isometric tiles and squares can wrap");
        }
        map.set_zero(Zero::Free);
        map.set_hex(frame.hex())?;
        map.set_wrap(wrap)?;
        Ok(Self { frame, owner: Owner::Grid(Box::new(Maze::new(map))) })
    }

    pub(crate) fn maze(&self) -> &Maze {
        match &self.owner {
            Owner::Grid(maze) => maze,
            Owner::Crowd(crowd, _) => crowd.maze(),
        }
    }

    pub(crate) fn map(&self) -> &Map {
        self.maze().map()
    }

    /// Undoes `cost_of`. No `f32` equals the highest cost, so only infinity comes back as infinity.
    pub(crate) fn weight(&self, point: Point) -> f64 {
        self.map().cost(point).filter(|&cost| cost < Map::MAX_COST).unwrap_or(f64::INFINITY)
    }

    /// Asks the crowd about every point first, so that a fill is made whole or not at all.
    pub(crate) fn check_units(
        &self,
        mut points: impl Iterator<Item = Point>,
        check: impl Fn(&Crowd, Point) -> Result,
    ) -> Result {
        let Owner::Crowd(crowd, _) = &self.owner else { return Ok(()) };
        points.try_for_each(|point| check(crowd, point))
    }

    /// Takes the maze back from the crowd with this number, if that still has it.
    pub(crate) fn without_crowd(self, number: u64) -> Self {
        match self.owner {
            Owner::Crowd(crowd, its) if its == number => {
                Self { owner: Owner::Grid(Box::new(crowd.into_maze())), ..self }
            }
            _ => self,
        }
    }
}

/// `AStarGrid2D` enters a cell of infinite weight if there is no other way, so that is the highest cost.
#[inline]
pub(crate) fn cost_of(weight: f32) -> Result<f64> {
    match f64::from(weight) {
        f64::INFINITY => Ok(Map::MAX_COST),
        cost if (0.0..=Map::MAX_COST).contains(&cost) => Ok(cost),
        _ => refuse!(
            "the weight scale is {weight:?}; it must be from 0 to {:e}, or INF",
            Map::MAX_COST
        ),
    }
}
