//! A map's walls and marks.

mod areas;
mod arrays;
mod cell_size;
mod costs;
mod draw;
mod draw_raster;
mod edge_cost;
mod edges;
mod error;
mod floors;
mod heights;
mod lattice;
mod layer;
mod portal;
mod shape;
mod text;
mod thin_walls;
#[cfg(feature = "serde")]
mod wire;
mod zero;

use alloc::vec::Vec;

pub use cell_size::CellSize;
pub use edge_cost::EdgeCost;
use edges::Edges;
pub use error::MapError;
use grid_geometry::{Point, Size};
use lattice::Lattice;
pub use portal::Portal;
use thin_walls::ThinWalls;
pub use zero::{ParseZeroError, Zero};

use crate::{BitGrid, Grid};

/// What an engine starts from: walls, optional costs, an optional start and any number of ends.
///
/// Its cells are squares on a flat rectangle until it is given another shape: hexagons, wrapping
/// edges, thin walls, portals or floors. Its cells may also have areas, heights and a size, and the
/// moves between them costs of their own.
///
/// As text, a map is rows of `#` (wall), `.` (open), `S` (start) and `E` (end). Parsing is strict;
/// the `grid-formats` crate reads files as people really save them. Text holds no costs and no
/// shape, and shows a start or an end as an open cell.
///
/// ```
/// use grid_core::{Map, Point};
///
/// let mut map: Map = "S.#\n..E".parse()?;
/// map.set_cost(Point::new(1, 1), 2.5)?;
/// map.set_wall(Point::new(1, 0), true)?;
/// assert_eq!(map.to_string(), "S##\n..E\n");
/// # Ok::<(), grid_core::MapError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Map {
    walls: BitGrid,
    costs: Option<Grid<f64>>,
    zero: Zero,
    areas: Option<Grid<u8>>,
    heights: Option<Grid<f64>>,
    cell_size: Option<CellSize>,
    start: Option<Point>,
    ends: Vec<Point>,
    lattice: Lattice,
    thin_walls: ThinWalls,
    edges: Edges,
    portals: Vec<Portal>,
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.lattice == other.lattice
            && self.walls == other.walls
            && (self.zero, self.cell_size) == (other.zero, other.cell_size)
            && (self.start, &self.ends) == (other.start, &other.ends)
            && layer::are_equal(self.costs(), other.costs(), &1.0)
            && layer::are_equal(self.areas(), other.areas(), &0)
            && self.has_heights_of(other)
            && self.thin_walls == other.thin_walls
            && self.edges == other.edges
            && self.portals == other.portals
    }
}

impl Map {
    /// A map with no walls.
    pub fn new(size: Size) -> Self {
        Self::from_walls(BitGrid::new(size))
    }

    /// A map with a wall wherever `is_wall` holds, asked row by row.
    pub fn from_fn(size: Size, is_wall: impl FnMut(Point) -> bool) -> Self {
        Self::from_walls(BitGrid::from_fn(size, is_wall))
    }

    /// A map with these walls.
    pub fn from_walls(walls: BitGrid) -> Self {
        Self {
            lattice: Lattice::flat(walls.size()),
            walls,
            costs: None,
            zero: Zero::Wall,
            areas: None,
            heights: None,
            cell_size: None,
            start: None,
            ends: Vec::new(),
            thin_walls: ThinWalls::default(),
            edges: Edges::default(),
            portals: Vec::new(),
        }
    }

    /// A copy, as by `clone`, which would abort for lack of memory.
    ///
    /// # Errors
    ///
    /// If there is no memory for the costs, areas, heights, thin walls or edges.
    pub fn try_clone(&self) -> Result<Self, MapError> {
        Ok(Self {
            walls: self.walls.clone(),
            costs: layer::try_clone(self.costs())?,
            areas: layer::try_clone(self.areas())?,
            heights: layer::try_clone(self.heights())?,
            ends: self.ends.clone(),
            thin_walls: self.thin_walls.try_clone()?,
            edges: self.edges.try_clone()?,
            portals: self.portals.clone(),
            ..*self
        })
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> Size {
        self.walls.size()
    }

    /// The walls.
    #[inline]
    pub fn walls(&self) -> &BitGrid {
        &self.walls
    }

    /// Whether `point` is inside the map and a wall.
    #[inline]
    pub fn is_wall(&self, point: Point) -> bool {
        self.walls.get(point)
    }

    /// Whether `point` is inside the map and not a wall.
    #[inline]
    pub fn is_open(&self, point: Point) -> bool {
        self.size().contains(point) && !self.is_wall(point)
    }

    /// The start, if one is marked.
    pub fn start(&self) -> Option<Point> {
        self.start
    }

    /// The ends, in the order they were marked.
    pub fn ends(&self) -> &[Point] {
        &self.ends
    }

    /// Blocks or opens a cell. It keeps its cost.
    ///
    /// # Errors
    ///
    /// If `point` is outside the map, or the cell to open has [no height](Map::set_height).
    #[inline]
    pub fn set_wall(&mut self, point: Point, is_wall: bool) -> Result<(), MapError> {
        self.index_of(point)?;
        if !is_wall && self.height_at(point).is_some_and(f64::is_nan) {
            return Err(MapError::NoHeight { point });
        }
        self.walls.set(point, is_wall);
        Ok(())
    }

    /// Blocks every cell in `walls`. Each keeps its cost.
    ///
    /// # Errors
    ///
    /// If `walls` is not the size of the map.
    pub fn add_walls(&mut self, walls: &BitGrid) -> Result<(), MapError> {
        self.check_size("walls", walls.size())?;
        self.walls.insert_all(walls);
        Ok(())
    }

    /// Marks the start, in place of any other.
    ///
    /// # Errors
    ///
    /// If `point` is outside the map.
    pub fn set_start(&mut self, point: Point) -> Result<(), MapError> {
        self.index_of(point)?;
        self.start = Some(point);
        Ok(())
    }

    /// Marks one more end.
    ///
    /// # Errors
    ///
    /// If `point` is outside the map.
    pub fn add_end(&mut self, point: Point) -> Result<(), MapError> {
        self.index_of(point)?;
        self.ends.push(point);
        Ok(())
    }

    /// Unmarks the start and every end.
    pub fn clear_marks(&mut self) {
        self.start = None;
        self.ends.clear();
    }

    #[inline]
    fn index_of(&self, point: Point) -> Result<usize, MapError> {
        let size = self.size();
        size.index_of(point).ok_or(MapError::Outside { point, size })
    }
}
