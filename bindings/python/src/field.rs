//! A distance field, and a matrix of distances, as arrays.

use std::sync::Arc;

use grid_core::{Grid, Point, Size};
use maze_search::{FieldOptions, FieldQuery};
use numpy::ndarray::{Array2, Array3};
use numpy::{IntoPyArray, PyArray2, PyArray3, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::convert::{Any, Pairs, number, row_col, shape};
use crate::errors::OrRaise;
use crate::lock::Lock;
use crate::maze::{Maze, Shared};
use crate::options::{self, Keywords};
use crate::overlay::{take_overlay, take_zones};
use crate::{interrupt, memory};

/// A field of more cells hands its distances to numpy with no copy, and a repair then builds it again.
const MOST_CELLS_COPIED: usize = 1 << 20;

#[pyclass(frozen, module = "gridtrail._native")]
pub struct Field {
    /// It is locked before the maze.
    field: Arc<Lock<maze_search::Field>>,
    shared: Arc<Shared>,
}

type Steps<'py> = PyResult<Bound<'py, PyArray3<i32>>>;
/// The numbers of some cells, counting row by row, and the starting value of each.
type Numbered<'py> = (PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, f64>);

/// For each cell, what to add to it to get the `next` one.
fn steps(size: Size, next: impl Fn(Point) -> Option<Point>) -> PyResult<Array3<i32>> {
    let ((rows, cols), mut steps) = (shape(size), memory::list(size.area() * 2)?);
    for point in size.points() {
        let step = next(point).unwrap_or(point) - point;
        steps.extend([step.dy as i32, step.dx as i32]);
    }
    Ok(Array3::from_shape_vec((rows, cols, 2), steps).expect("each cell has a step"))
}

fn query(
    maze: &Shared,
    sources: &Any<'_>,
    numbered: Option<Numbered<'_>>,
    outward: bool,
) -> PyResult<FieldQuery> {
    let begin = if outward { FieldQuery::outward_from } else { FieldQuery::toward };
    if let Some((cells, values)) = numbered {
        // The list is doubled as it grows, and then copied into the field.
        memory::check_room(3 * size_of::<(Point, f64)>() * cells.as_slice()?.len())?;
        let cells = cells.as_slice()?.iter().filter_map(|&cell| maze.size.point_at(cell as usize));
        let sources = cells.zip(values.as_slice()?);
        return Ok(sources.fold(begin(Vec::new()), |query, (at, &value)| query.source(at, value)));
    }
    match sources.cast::<PyMapping>() {
        Ok(values) => values.items()?.iter().try_fold(begin(Vec::new()), |query, item| {
            let (source, value) = item.extract()?;
            Ok(query.source(maze.point(&source)?, number("a source's value", &value)?))
        }),
        Err(_) => Ok(begin(maze.point_or_points(sources)?)),
    }
}

#[pymethods]
impl Field {
    #[new]
    fn new(
        maze: &Maze,
        sources: &Any<'_>,
        numbered: Option<Numbered<'_>>,
        outward: bool,
        options: &Keywords<'_>,
        resolution: Option<f64>,
        progress: Option<Any<'_>>,
    ) -> PyResult<Self> {
        let (py, shared) = (options.py(), maze.0.clone());
        let query = query(&shared, sources, numbered, outward)?;
        let query = take_overlay(options, &shared)?.iter().fold(query, FieldQuery::overlay);
        let query = query.zones_of_control(take_zones(options, &shared)?);
        let options = options::search(options, &*shared, |it: &FieldOptions| &it.movement)?;
        let query = options.apply(query, resolution).or_raise()?;
        interrupt::watch(py, shared.size.area(), progress.as_ref(), move |stop| {
            let field = shared.with_searcher(|searcher| {
                let heed = |share| stop.heed(share);
                shared
                    .maze
                    .read(|maze| searcher.field_with_progress(maze, &query, heed).map(drop))?;
                Ok::<_, maze_search::SearchError>(searcher.take_field())
            });
            Ok(Self { field: Arc::new(Lock::new(field.or_raise()?)), shared })
        })
    }

    fn repair(&self, py: Python<'_>) -> PyResult<()> {
        let (field, shared) = (self.field.clone(), self.shared.clone());
        interrupt::run(py, shared.size.area(), move |_| {
            shared.with_searcher(|searcher| {
                field
                    .write(|field| shared.maze.read(|maze| searcher.repair(maze, field)))
                    .or_raise()
            })
        })
    }

    /// A large field can give them only once.
    fn distances<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let size = self.shared.size;
        let distances = py.detach(|| {
            if size.area() > MOST_CELLS_COPIED {
                let cells = self.field.write(|field| field.take_distances()).or_raise();
                let array = Array2::from_shape_vec(shape(size), cells.map(Grid::into_vec)?);
                return Ok(array.expect("there is a distance for each cell"));
            }
            self.field
                .read(|field| memory::array(size, |at| field.distance(at).unwrap_or(f64::INFINITY)))
        });
        Ok(distances?.into_pyarray(py))
    }

    fn nearest<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let nearest = py.detach(|| {
            let mut nearest = memory::array(self.shared.size, |_| -1)?;
            self.field.read(|field| {
                for (point, source) in field.nearest_sources().or_raise()? {
                    nearest[[point.y as usize, point.x as usize]] = source as i32;
                }
                PyResult::Ok(nearest)
            })
        });
        Ok(nearest?.into_pyarray(py))
    }

    fn path(&self, cell: &Any<'_>) -> PyResult<Option<Pairs>> {
        let (py, cell, size) = (cell.py(), self.shared.point(cell)?, self.shared.size);
        if !size.contains(cell) {
            let message =
                format!("{:?} is outside a maze of shape {:?}", row_col(cell), shape(size));
            return Err(PyIndexError::new_err(message));
        }
        Ok(py.detach(|| self.field.read(|field| field.path(cell).map(Pairs::from_iter))))
    }

    fn toward<'py>(&self, py: Python<'py>) -> Steps<'py> {
        let toward =
            |field: &maze_search::Field| steps(self.shared.size, |at| field.next_toward(at));
        Ok(py.detach(|| self.field.read(toward))?.into_pyarray(py))
    }

    /// `taken` holds the distances, if they have been asked for.
    fn away<'py>(&self, py: Python<'py>, taken: Option<PyReadonlyArray2<'py, f64>>) -> Steps<'py> {
        let size = self.shared.size;
        // Another thread could write to the array, so the search gets a copy.
        let mut copy = Vec::new();
        if let Some(taken) = taken.filter(|_| size.area() > MOST_CELLS_COPIED) {
            copy = memory::list(size.area())?;
            copy.extend(taken.as_array());
        }
        let away = |field: &maze_search::Field| {
            let taken =
                |at| copy.get(size.index_of(at)?).copied().filter(|it: &f64| it.is_finite());
            let distance = |at| field.distance(at).or_else(|| taken(at));
            steps(size, |at| Some(size.wrap(at + field.step_away_by(at, distance)?)))
        };
        Ok(py.detach(|| self.field.read(away))?.into_pyarray(py))
    }
}

#[pyfunction]
pub fn distances<'py>(
    maze: &Maze,
    starts: &Any<'py>,
    ends: &Any<'py>,
    options: &Keywords<'py>,
    resolution: Option<f64>,
    progress: Option<Any<'py>>,
) -> PyResult<Bound<'py, PyArray2<f64>>> {
    let (py, shared) = (options.py(), maze.0.clone());
    let (starts, ends) = (shared.point_or_points(starts)?, shared.point_or_points(ends)?);
    let (movement, shape) =
        (options::movement(options, &shared, resolution)?, (starts.len(), ends.len()));
    let amount = shared.size.area().saturating_mul(shape.0.min(shape.1));
    let matrix = interrupt::watch(py, amount, progress.as_ref(), move |stop| {
        shared.with_searcher(|searcher| {
            let heed = |share| stop.heed(share);
            shared
                .maze
                .read(|maze| searcher.distances_with_progress(maze, &starts, &ends, movement, heed))
                .or_raise()
        })
    })?;
    Ok(Array2::from_shape_vec(shape, matrix)
        .expect("there is a distance for each pair")
        .into_pyarray(py))
}
