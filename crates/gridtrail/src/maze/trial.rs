//! Solves the scenarios of one map, and times it.

use std::sync::{Barrier, Mutex};
use std::time::{Duration, Instant};

use grid_core::Map;
use grid_formats::Scenario;
use grid_geometry::Origin;
use indicatif::ProgressBar;
use maze_search::{Algorithm, Maze, Movement, Outcome, Query, SearchError, Searcher};

use super::frame::Frame;
use super::refusal::explain;
use crate::failure::{Failure, note};
use crate::jobs::Jobs;

/// Each thread takes about this many turns at the rows, so that they finish together.
const TURNS_PER_THREAD: usize = 32;

pub(super) struct Trial<'a> {
    pub(super) movement: Movement,
    pub(super) algorithm: Algorithm,
    pub(super) prepare: bool,
    pub(super) jobs: Jobs,
    pub(super) progress: &'a ProgressBar,
}

pub(super) struct Timed {
    /// For each row, unless it has no route.
    pub(super) costs: Vec<Option<f64>>,
    /// All the work before the first query, and all the rest.
    pub(super) setting_up: Duration,
    pub(super) searching: Duration,
}

impl Trial<'_> {
    pub(super) fn run(&self, map: Map, rows: &[Scenario]) -> Result<Timed, Failure> {
        let frame = Frame { origin: Origin::TopLeft, size: map.size(), place: None };
        let began = Instant::now();
        let pool = self.jobs.pool(rows.len() as u64)?;
        let mut maze = Maze::new(map);
        // On a thread that will search it, so that it is still in that core's cache.
        let prepared =
            pool.install(|| self.prepare.then(|| maze.prepare(self.movement)).transpose());
        if let Some(bytes) =
            prepared.map_err(|error| explain(error, frame))?.and_then(|made| made.over_budget())
        {
            let [needed, budget] = [bytes, Maze::MEMORY_BUDGET as u64].map(|bytes| bytes >> 20);
            let text = format!(
                "--prepare: the tables would take {needed} MiB, past the {budget} allowed, so the map is searched as it is"
            );
            note(text);
        }
        let mut costs = vec![None; rows.len()];
        let turn = rows.len().div_ceil(TURNS_PER_THREAD * pool.current_num_threads());
        // Files list their longest routes last, and starting with those leaves short ones to even out.
        let turns = Mutex::new(rows.chunks(turn).zip(costs.chunks_mut(turn)).rev());
        let next_turn = || turns.lock().ok()?.next();
        let all_warm = Barrier::new(pool.current_num_threads());
        let spans = pool.broadcast(|_| {
            let mut searcher = Searcher::new();
            searcher.warm_up_for(&maze, self.movement);
            all_warm.wait();
            let warm = Instant::now();
            while let Some((rows, costs)) = next_turn() {
                for (row, cost) in rows.iter().zip(costs) {
                    *cost = self.solve(&maze, &mut searcher, row)?;
                }
                self.progress.inc(rows.len() as u64);
            }
            Ok(warm..Instant::now())
        });
        let spans = spans
            .into_iter()
            .collect::<Result<Vec<_>, _>>()
            .map_err(|error| explain(error, frame))?;
        let warm = spans.iter().map(|span| span.start).min().unwrap_or(began);
        let done = spans.iter().map(|span| span.end).max().unwrap_or(began);
        Ok(Timed { costs, setting_up: warm - began, searching: done - warm })
    }

    fn solve(
        &self,
        maze: &Maze,
        searcher: &mut Searcher,
        row: &Scenario,
    ) -> Result<Option<f64>, SearchError> {
        let query =
            Query::new(row.start(), row.end()).movement(self.movement).algorithm(self.algorithm);
        match searcher.search(maze, &query) {
            Ok(Outcome::Found) => Ok(Some(searcher.route().cost())),
            Ok(_)
            | Err(
                SearchError::Blocked { .. }
                | SearchError::DoesNotFit { .. }
                | SearchError::TooNear { .. },
            ) => Ok(None),
            Err(error) => Err(error),
        }
    }
}
