use alloc::vec::Vec;

use grid_core::Map;
use grid_geometry::{Direction8, Point, Size};

use crate::cells::Spot;
use crate::layer::{Ground, LayerRef, Layers, View};
use crate::movement::{Agent, Gait};
use crate::space::{FarEnd, Flow};
use crate::{Diagonals, Movement, SearchError};

/// A [`Map`] that is ready to search, and can still be edited.
///
/// Making one takes no time. The first search with each kind of [`Movement`] studies the map, which
/// takes from one to seven bytes a cell, or eight more for an agent with costs of its own. Edits keep
/// what it learnt up to date, for every kind that is [prepared](Maze::prepare) and a dozen others. Any
/// number of threads can search one maze, each with its own [`Searcher`](crate::Searcher).
///
/// ```
/// use maze_search::{Diagonals, Maze, Point};
///
/// let mut maze = Maze::new("...\n.#.".parse()?);
/// let (left, right) = (Point::new(0, 1), Point::new(2, 1));
/// assert!(maze.connected(left, right, Diagonals::Never)?);
/// maze.set_wall(Point::new(1, 0), true)?;
/// assert!(!maze.connected(left, right, Diagonals::Never)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Maze {
    pub(super) ground: Ground,
    pub(super) layers: Layers,
    pub(super) prepared: Vec<Movement>,
}

impl Maze {
    /// Makes `map` ready to search.
    pub fn new(map: Map) -> Self {
        let (layers, prepared) = Default::default();
        Self { ground: Ground::new(map), layers, prepared }
    }

    /// The map, with every edit made.
    pub fn map(&self) -> &Map {
        &self.ground.map
    }

    /// Gives the map back.
    pub fn into_map(self) -> Map {
        self.ground.map
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.map().size()
    }

    /// Whether an agent can stand at `point`.
    ///
    /// # Errors
    ///
    /// If a number of the movement is out of range, or it makes no sense on this maze.
    #[inline]
    pub fn fits(&self, point: Point, movement: impl Into<Movement>) -> Result<bool, SearchError> {
        let layer = self.layer(movement.into().agent())?;
        Ok(self.size().contains(point) && layer.space.fits(Spot::of(point)))
    }

    /// Each cell that an agent can move to from `point`, through portals too, with what that costs
    /// before any turn. A point outside the maze has none.
    ///
    /// # Errors
    ///
    /// As [`Maze::fits`].
    #[doc(alias = "successors")]
    #[inline]
    pub fn neighbors<M: Into<Movement>>(
        &self,
        point: Point,
        movement: M,
    ) -> Result<impl Iterator<Item = (Point, f64)> + use<'_, M>, SearchError> {
        self.neighbors_of(point, movement.into().agent())
    }

    fn neighbors_of(
        &self,
        point: Point,
        agent: Agent<'_>,
    ) -> Result<impl Iterator<Item = (Point, f64)> + use<>, SearchError> {
        let (layer, mut beside, mut linked) = (self.layer(agent)?, [None; 8], Vec::new());
        if self.size().contains(point) {
            let graph = self.view(&layer, agent.gait).graph;
            for (at, edge) in
                graph.edges_at(Spot::of(point), Flow::Forward, FarEnd::Open).enumerate()
            {
                match beside.get_mut(at) {
                    Some(slot) => *slot = Some((edge.spot.point(), edge.cost)),
                    None => linked.push((edge.spot.point(), edge.cost)),
                }
            }
        }
        Ok(beside.into_iter().flatten().chain(linked))
    }

    #[inline]
    pub(super) fn layer(&self, agent: Agent<'_>) -> Result<LayerRef<'_>, SearchError> {
        self.check(agent.gait)?;
        self.layers.of(self.map(), agent)
    }

    #[inline(never)]
    pub(super) fn view<'a>(&'a self, layer: &'a LayerRef<'_>, gait: &Gait) -> View<'a> {
        View::new(&self.ground, layer, gait)
    }

    #[inline]
    pub(super) fn check(&self, gait: &Gait) -> Result<(), SearchError> {
        gait.check()?;
        if self.map().cell_size().is_some() && gait.diagonal_cost != Gait::DEFAULT.diagonal_cost {
            let reason = "a diagonal is as long as the distance between the two centres";
            return Err(SearchError::Conflict {
                option: "a diagonal cost",
                other: "a cell size",
                reason,
            });
        }
        self.map().hex().map_or(Ok(()), |hex| check_hexagons(hex.shoves_rows(), gait))
    }
}

impl From<Map> for Maze {
    fn from(map: Map) -> Self {
        Self::new(map)
    }
}

fn check_hexagons(shoves_rows: bool, gait: &Gait) -> Result<(), SearchError> {
    let is_along = |facing: Direction8| (facing.offset().dy == 0) == shoves_rows;
    let (option, reason) = if gait.diagonals != Diagonals::Never {
        ("diagonal moves", "each has six neighbours, all equally near")
    } else if gait.agent_size > 1 {
        ("an agent size", "a square agent does not fit them; use a clearance")
    } else if gait.facing.is_some_and(|facing| !facing.is_diagonal() && !is_along(facing)) {
        ("that facing", "no neighbour lies that way in this layout")
    } else {
        return Ok(());
    };
    Err(SearchError::Conflict { option, other: "hexagons", reason })
}
