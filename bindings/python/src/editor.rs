//! The edits of a maze or of a crowd, as Python gives them.

use std::sync::Arc;

use grid_core::{EdgeCost, Grid, Map, Point, Portal, Size};
use maze_agents::Crowd;
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::convert::{self, Any, Numbers, cell_number, is_point, numbered};
use crate::edits::{Edited, edit};
use crate::lock::Lock;
use crate::maps::{self, Array};
use crate::maze::MapOwner;
use crate::maze::Shared;
use crate::{floors, memory};

#[derive(Clone)]
pub enum Owner {
    Maze(Arc<Shared>),
    Crowd(Arc<Lock<Crowd>>),
}

#[pyclass(frozen, module = "gridtrail._native")]
#[derive(Clone)]
pub struct Editor {
    pub owner: Owner,
    pub size: Size,
    pub has_floors: bool,
}

impl MapOwner for Editor {
    fn look<T: Send>(&self, py: Python<'_>, look: impl FnOnce(&Map) -> T + Send) -> T {
        match &self.owner {
            Owner::Maze(shared) => shared.look(py, look),
            Owner::Crowd(crowd) => crowd.briefly(py, |crowd| look(crowd.maze().map())),
        }
    }
}

impl Editor {
    /// `(row, col)` or, if there are floors, `(floor, row, col)`.
    pub fn point(&self, value: &Any<'_>) -> PyResult<Point> {
        floors::point(value, self.has_floors, |place| {
            self.look(value.py(), |map| floors::locate(map, place))
        })
    }

    fn edit<T: Send>(&self, py: Python<'_>, edit: impl FnOnce(&mut Edited<'_>) -> T + Send) -> T {
        py.detach(|| match &self.owner {
            Owner::Maze(shared) => shared.maze.write(|maze| edit(&mut Edited::Maze(maze))),
            Owner::Crowd(crowd) => crowd.write(|crowd| edit(&mut Edited::Crowd(crowd))),
        })
    }
}

#[pymethods]
impl Editor {
    fn shape(&self) -> (usize, usize) {
        convert::shape(self.size)
    }

    /// The numbers of one point or of many, and whether it was one.
    fn numbers<'py>(&self, cells: &Any<'py>) -> PyResult<(Bound<'py, PyArray1<i64>>, bool)> {
        let is_one = is_point(cells);
        let points = match is_one {
            true => vec![self.point(cells)?],
            false => convert::points_by(cells, |cell| self.point(cell))?,
        };
        let numbers: PyResult<Vec<_>> =
            points.into_iter().map(|point| cell_number(self.size, point)).collect();
        Ok((numbers?.into_pyarray(cells.py()), is_one))
    }

    fn set_walls(&self, cells: Numbers<'_>, walls: PyReadonlyArray1<'_, u8>) -> PyResult<()> {
        let walls = numbered(self.size, &cells, &walls)?;
        self.edit(cells.py(), |edited| edited.set_walls(walls))
    }

    fn set_costs(&self, cells: Numbers<'_>, costs: PyReadonlyArray1<'_, f64>) -> PyResult<()> {
        let costs = numbered(self.size, &cells, &costs)?;
        self.edit(cells.py(), |edited| edited.set_costs(costs))
    }

    fn set_heights(&self, cells: Numbers<'_>, heights: PyReadonlyArray1<'_, f64>) -> PyResult<()> {
        let heights = numbered(self.size, &cells, &heights)?;
        self.edit(cells.py(), |edited| edited.set_heights(heights))
    }

    fn set_areas(&self, cells: Numbers<'_>, areas: PyReadonlyArray1<'_, u8>) -> PyResult<()> {
        let areas = numbered(self.size, &cells, &areas)?;
        self.edit(cells.py(), |edited| edited.set_areas(areas))
    }

    fn update(
        &self,
        py: Python<'_>,
        walls: Option<&Array<'_>>,
        costs: Option<&Array<'_>>,
        nodata: Option<f64>,
    ) -> PyResult<()> {
        let mut new = maps::from_arrays(walls, costs, self.look(py, Map::zero), nodata)?;
        if new.size() != self.size {
            let (given, own) = (convert::shape(new.size()), self.shape());
            let message = format!("the array has the shape {given:?}, but the maze has {own:?}");
            return Err(PyValueError::new_err(message));
        }
        let (has_walls, has_costs) = (walls.is_some(), costs.is_some());
        self.edit(py, |edited| edited.update(&new, has_walls, has_costs))?;
        maps::recycle(&mut new);
        Ok(())
    }

    fn set_thin_wall(&self, a: &Any<'_>, b: &Any<'_>, wall: bool, one_way: bool) -> PyResult<()> {
        let (py, a, b) = (a.py(), self.point(a)?, self.point(b)?);
        self.edit(py, |edited| match one_way {
            true => edit!(edited, set_one_way_wall(a, b, wall)),
            false => edit!(edited, set_thin_wall(a, b, wall)),
        })
    }

    /// `cost` is a scale and an extra. With none, it removes the edge.
    fn set_edge_cost(
        &self,
        a: &Any<'_>,
        b: &Any<'_>,
        cost: Option<[f64; 2]>,
        one_way: bool,
    ) -> PyResult<()> {
        let (py, a, b) = (a.py(), self.point(a)?, self.point(b)?);
        self.edit(py, |edited| match (cost.map(edge), one_way) {
            (Some(cost), true) => edit!(edited, set_one_way_edge_cost(a, b, cost)),
            (Some(cost), false) => edit!(edited, set_edge_cost(a, b, cost)),
            (None, true) => edit!(edited, remove_one_way_edge_cost(a, b)),
            (None, false) => edit!(edited, remove_edge_cost(a, b)),
        })
    }

    /// Each array has a value for every cell, row by row.
    fn set_edge_costs(
        &self,
        direction: &Any<'_>,
        scales: PyReadonlyArray1<'_, f64>,
        extras: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let way = convert::direction("direction", direction)?;
        let costs = scales.as_slice()?.iter().zip(extras.as_slice()?);
        let own = |edge| Some(edge).filter(|&edge| edge != EdgeCost::new());
        let mut edges = memory::list(self.size.area())?;
        edges.extend(costs.map(|(&scale, &extra)| own(edge([scale, extra]))));
        let edges = Grid::from_vec(self.size, edges).expect("there is a value for each cell");
        self.edit(direction.py(), |edited| edit!(edited, set_edge_costs(way, &edges)))
    }

    fn add_portal(&self, a: &Any<'_>, b: &Any<'_>, cost: f64, one_way: bool) -> PyResult<()> {
        let join = if one_way { Portal::one_way } else { Portal::two_way };
        let portal = join(self.point(a)?, self.point(b)?).with_cost(cost);
        self.edit(a.py(), |edited| edit!(edited, add_portal(portal)))
    }

    fn remove_portal(&self, a: &Any<'_>, b: &Any<'_>) -> PyResult<bool> {
        let (py, a, b) = (a.py(), self.point(a)?, self.point(b)?);
        self.edit(py, |edited| edit!(edited, remove_portal(a, b)))
    }
}

fn edge([scale, extra]: [f64; 2]) -> EdgeCost {
    EdgeCost::new().with_scale(scale).with_extra(extra)
}
