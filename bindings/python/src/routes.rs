//! One route, and a batch of them on every core.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use grid_core::{Point, Role};
use maze_search::{Outcome, Overlay, Place, Query, RouteOptions, Searcher, SmoothRoute};
use pyo3::exceptions::{PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

use crate::convert::{Any, Pairs, point, point_or_points, points, whole};
use crate::errors::OrRaise;
use crate::interrupt::{self, Stop};
use crate::maps::{self, Array, World};
use crate::maze::{Maze, Shared};
use crate::options::{self, Keywords, take};
use crate::overlay::{take_overlay, take_zones};
use crate::scene::Scene;

/// The expansions between two looks for Ctrl-C: some tens of milliseconds.
const BUDGET: u64 = 1 << 18;

/// A route from one call keeps the costs to be drawn on only if there are no more cells than this.
const MOST_CELLS_DRAWN_IN_FULL: usize = 1 << 12;

/// In the order of the fields of Python's `Route`.
#[derive(IntoPyObject)]
pub struct Found(Pairs, f64, bool, u64, Option<Pairs>, Option<Pairs>, Option<f64>);

/// All of a query but its start and its ends, so that one serves a batch.
struct Request {
    options: RouteOptions,
    via: Vec<Point>,
    overlay: Option<Overlay>,
    zones: Vec<Point>,
    resolution: Option<f64>,
}

impl Request {
    fn read(keywords: &Keywords<'_>, maze: &Shared, resolution: Option<f64>) -> PyResult<Self> {
        let via = take(keywords, "via", |via| maze.point_or_points(via))?.unwrap_or_default();
        let (overlay, zones) = (take_overlay(keywords, maze)?, take_zones(keywords, maze)?);
        let options = options::search(keywords, maze, |it: &RouteOptions| &it.movement)?;
        Ok(Self { options, via, overlay, zones, resolution })
    }

    fn query(&self, start: Point, ends: &[Point]) -> PyResult<Query> {
        let query = match *ends {
            [end] => Query::new(start, end),
            _ => Query::any(start, ends.iter().copied()),
        };
        let query = self.via.iter().copied().fold(query, Query::via);
        let query = self.overlay.iter().fold(query, Query::overlay);
        self.options
            .apply(query.zones_of_control(self.zones.iter().copied()), self.resolution)
            .or_raise()
    }

    /// One route, on the caller's thread.
    fn answer(&self, py: Python<'_>, shared: &Shared, query: Query) -> PyResult<Option<Found>> {
        let check = || Python::attach(|py| py.check_signals());
        py.detach(|| shared.with_searcher(|it| search(shared, it, query, &self.options, check)))
    }
}

#[pyfunction]
pub fn route(
    maze: &Maze,
    start: Option<Any<'_>>,
    end: Option<Any<'_>>,
    options: &Keywords<'_>,
    resolution: Option<f64>,
) -> PyResult<Option<Found>> {
    let py = options.py();
    let start = match start {
        Some(start) => maze.0.point(&start)?,
        None => maze
            .look(py, |map| map.start())
            .ok_or_else(|| PyValueError::new_err(format!("there is no {}", Place::Start)))?,
    };
    let ends = match end {
        Some(end) => maze.0.point_or_points(&end)?,
        None => maze.look(py, |map| map.ends().to_vec()),
    };
    let request = Request::read(options, &maze.0, resolution)?;
    request.answer(py, &maze.0, request.query(start, &ends)?)
}

/// A route across arrays, with enough of the maze to draw it on.
#[pyfunction]
pub fn route_across(
    walls: Option<&Array<'_>>,
    costs: Option<&Array<'_>>,
    heights: Option<&Array<'_>>,
    start: &Any<'_>,
    end: &Any<'_>,
    options: &Keywords<'_>,
) -> PyResult<Option<(Found, Maze)>> {
    let mut map = World::take(options)?.build([walls, costs, heights])?;
    maps::take_areas(options, &mut map)?;
    let shared = Shared::new(map.into());
    let request = Request::read(options, &shared, None)?;
    let query = request.query(point(start)?, &point_or_points(end)?)?;
    let found = request.answer(options.py(), &shared, query)?;
    let mut map = shared.maze.into_inner().into_map();
    if found.is_none() || map.size().area() > MOST_CELLS_DRAWN_IN_FULL {
        maps::recycle(&mut map);
    }
    Ok(found.map(|found| (found, map.into())))
}

/// Lets go of the maze between budgets, so an edit or a fork never waits for a whole search.
fn search(
    shared: &Shared,
    searcher: &mut Searcher,
    mut query: Query,
    options: &RouteOptions,
    check: impl Fn() -> PyResult<()>,
) -> PyResult<Option<Found>> {
    let (mut budget, mut is_paused) = (BUDGET, false);
    loop {
        query = query.budget(budget);
        let (outcome, answer) = shared.maze.read(|maze| {
            let outcome =
                if is_paused { searcher.resume(maze) } else { searcher.search(maze, &query) };
            let outcome = outcome.or_raise()?;
            let has_route = matches!(outcome, Outcome::Found | Outcome::Closest);
            let answer = has_route.then(|| found(maze, searcher, outcome, options));
            PyResult::Ok((outcome, answer.transpose()?))
        })?;
        match outcome {
            Outcome::Paused => {}
            // With a larger budget each time, a stream of edits cannot put the answer off for ever.
            Outcome::Stale => budget = budget.saturating_mul(2),
            _ => return Ok(answer),
        }
        is_paused = outcome == Outcome::Paused;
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
    resolution: Option<f64>,
) -> PyResult<Vec<Option<Found>>> {
    let (py, starts, ends) = (options.py(), maze.0.points(starts)?, maze.0.points(ends)?);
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
    let batch = Batch {
        starts,
        ends,
        request: Request::read(options, &shared, resolution)?,
        next: 0.into(),
    };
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
    request: Request,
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
                let answer = check()
                    .and_then(|()| self.request.query(self.starts[index], &[self.ends[index]]))
                    .and_then(|query| {
                        search(shared, searcher, query, &self.request.options, check)
                    });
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
    let mut map = maze.copy_map(py)?;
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
