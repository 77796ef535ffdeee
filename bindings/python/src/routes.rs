//! One route, and a batch of them on every core.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use grid_core::{Point, Role};
use maze_search::{Outcome, Place, Query, Searcher, SmoothRoute};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

use crate::convert::{Any, Pairs, point, point_or_points, points, whole};
use crate::errors::OrRaise;
use crate::interrupt::{self, Stop};
use crate::maze::{Maze, Shared};
use crate::options::{Keywords, RouteOptions};
use crate::scene::Scene;

/// The expansions between two looks for Ctrl-C: some tens of milliseconds.
const BUDGET: u64 = 1 << 18;

/// In the order of the fields of Python's `Route`.
#[derive(IntoPyObject)]
pub struct Found(Pairs, f64, bool, u64, Option<Pairs>, Option<Pairs>, Option<f64>);

#[pyfunction]
pub fn route(
    maze: &Maze,
    start: Option<Any<'_>>,
    end: Option<Any<'_>>,
    options: &Keywords<'_>,
) -> PyResult<Option<Found>> {
    let py = options.py();
    let start = match start {
        Some(start) => point(&start)?,
        None => maze
            .look(py, |map| map.start())
            .ok_or_else(|| PyValueError::new_err(format!("there is no {}", Place::Start)))?,
    };
    let ends = match end {
        Some(end) => point_or_points(&end)?,
        None => maze.look(py, |map| map.ends().to_vec()),
    };
    let options = RouteOptions::read(options)?;
    py.detach(|| {
        maze.0.with_searcher(|searcher| {
            let check = || Python::attach(|py| py.check_signals());
            search(&maze.0, searcher, options.query(start, &ends), &options, check)
        })
    })
}

/// Lets go of the maze between budgets, so an edit never waits for a whole search.
fn search(
    shared: &Shared,
    searcher: &mut Searcher,
    mut query: Query,
    options: &RouteOptions,
    check: impl Fn() -> PyResult<()>,
) -> PyResult<Option<Found>> {
    let (mut budget, mut is_paused) = (BUDGET, false);
    loop {
        let maze = shared.read();
        query = query.budget(budget);
        let outcome =
            if is_paused { searcher.resume(&maze) } else { searcher.search(&maze, &query) };
        let outcome = outcome.or_raise()?;
        match outcome {
            Outcome::Found | Outcome::Closest => {
                return found(&maze, searcher, outcome, options).map(Some);
            }
            Outcome::Paused => {}
            // With a larger budget each time, a stream of edits cannot put the answer off for ever.
            Outcome::Stale => budget = budget.saturating_mul(2),
            _ => return Ok(None),
        }
        is_paused = outcome == Outcome::Paused;
        drop(maze);
        check()?;
    }
}

fn found(
    maze: &maze_search::Maze,
    searcher: &Searcher,
    outcome: Outcome,
    options: &RouteOptions,
) -> PyResult<Found> {
    let route = searcher.route();
    let smoothed = options.smooth.then(|| searcher.smooth(maze)).transpose().or_raise()?;
    Ok(Found(
        route.points().collect(),
        route.cost(),
        outcome == Outcome::Found,
        searcher.visited(),
        options.all_best.then(|| searcher.best_cells().collect()),
        smoothed.as_ref().map(|smoothed| smoothed.waypoints().iter().copied().collect()),
        smoothed.as_ref().map(SmoothRoute::length),
    ))
}

#[pyfunction]
pub fn routes(
    maze: &Maze,
    starts: &Any<'_>,
    ends: &Any<'_>,
    jobs: Option<Any<'_>>,
    options: &Keywords<'_>,
) -> PyResult<Vec<Option<Found>>> {
    let (py, starts, ends) = (options.py(), points(starts)?, points(ends)?);
    if starts.len() != ends.len() {
        let (starts, ends) = (starts.len(), ends.len());
        return Err(PyValueError::new_err(format!("there are {starts} starts but {ends} ends")));
    }
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let jobs = match jobs.map_or(Ok(cores), |jobs| whole("jobs", &jobs))? {
        0 => return Err(PyValueError::new_err("jobs must be at least 1")),
        jobs => jobs.min(cores).min(starts.len()),
    };
    let (shared, amount) = (maze.0.clone(), maze.0.size.area().saturating_mul(starts.len()));
    let batch = Batch { starts, ends, options: RouteOptions::read(options)?, next: 0.into() };
    interrupt::run(py, amount, move |stop| {
        let mut answers = thread::scope(|scope| {
            let work = || batch.work(&shared, stop);
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..jobs).filter_map(spawn).collect();
            let mut answers = work();
            answers
                .extend(others.into_iter().flat_map(|job| job.join().expect("no search panics")));
            answers
        });
        answers.sort_by_key(|&(index, _)| index);
        answers.into_iter().map(|(_, answer)| answer).collect()
    })
}

struct Batch {
    starts: Vec<Point>,
    ends: Vec<Point>,
    options: RouteOptions,
    next: AtomicUsize,
}

impl Batch {
    /// Takes queries in turn, until there are none or one has failed.
    fn work(&self, shared: &Shared, stop: &Stop) -> Vec<(usize, PyResult<Option<Found>>)> {
        let check = || if stop.is_set() { Err(PyKeyboardInterrupt::new_err(())) } else { Ok(()) };
        let take = || self.next.fetch_add(1, Ordering::Relaxed);
        shared.with_searcher(|searcher| {
            let indexes = std::iter::repeat_with(take).take_while(|&at| at < self.starts.len());
            let answer = |index: usize| {
                let query = self.options.query(self.starts[index], &[self.ends[index]]);
                let answer =
                    check().and_then(|()| search(shared, searcher, query, &self.options, check));
                (
                    index,
                    answer.inspect_err(|_| self.next.store(self.starts.len(), Ordering::Relaxed)),
                )
            };
            indexes.map(answer).collect()
        })
    }
}

/// A route over its maze, and over the cells of the other cheapest routes.
#[pyfunction]
pub fn route_scene(maze: &Maze, cells: &Any<'_>, best_cells: Option<Any<'_>>) -> PyResult<Scene> {
    let (py, cells) = (cells.py(), points(cells)?);
    let best_cells = best_cells.map_or(Ok(Vec::new()), |cells| points(&cells))?;
    let mut map = maze.look(py, Clone::clone);
    map.clear_marks();
    Ok(Scene::of(map.size(), |scene| {
        map.draw(scene);
        best_cells.iter().for_each(|&cell| scene.draw_cell(cell, Role::Explored));
        scene.draw_path(cells.iter().map(|&cell| (cell, Role::Route)));
        for (cell, role) in [(cells.first(), Role::Start), (cells.last(), Role::End)] {
            cell.into_iter().for_each(|&cell| scene.draw_cell(cell, role));
        }
    }))
}
