//! Whole plans against the clock and their lower bounds, and a crowd against `pathfinding`.
//!
//! With `--maps`, it also plans for every `NAME.map` that has a `NAME-random-1.scen` beside it.

mod crowds;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use grid_formats::{read_map, read_scenarios};
use gridtrail_benches::{Bench, Chance, Notes, Peer, Target, real_maps};
use maze_agents::{Agent, Crowd, Outcome, Planner, Status, Unit, check};
use maze_search::{Diagonals, Map, Maze, Point, Query, Searcher, Size};

const LIMIT: Duration = Duration::from_secs(10);
const SLICE: u64 = 100_000;

/// A map, its agents, and the most that the cost may be over the bound after [`LIMIT`].
const QUALITY: [(&str, usize, f64); 4] = [
    ("random-32-32-20", 100, 1.15),
    ("random-32-32-20", 200, 1.40),
    ("random-32-32-20", 409, 2.74),
    ("warehouse-20-40-10-2-2", 1000, 1.01),
];

struct Problem {
    maze: Maze,
    agents: Vec<Agent>,
}

impl Problem {
    fn read(map: &Path, count: usize) -> Self {
        let rows = read_scenarios(&fs::read(scenarios_of(map)).unwrap()).unwrap();
        let agents =
            rows.iter().take(count).map(|row| Agent::new(row.start(), row.end())).collect();
        Self { maze: Maze::new(read_map(&fs::read(map).unwrap()).unwrap()), agents }
    }

    /// Shelves of 10 × 2 between aisles two cells wide, with a hall at each end.
    fn warehouse(count: usize) -> Self {
        let is_shelf =
            |at: Point| (50..290).contains(&at.x) && (at.x - 50) % 12 < 10 && at.y % 4 >= 2;
        let map = Map::from_fn(Size::new(340, 162).unwrap(), is_shelf);
        let mut chance = Chance::new(1);
        let [starts, goals] = [(); 2].map(|()| {
            let mut open: Vec<Point> = map.size().points().filter(|&at| map.is_open(at)).collect();
            let mut take = |_| open.swap_remove(chance.below(open.len() as u32) as usize);
            (0..count).map(&mut take).collect::<Vec<_>>()
        });
        let agents = starts.into_iter().zip(goals).map(|(a, b)| Agent::new(a, b)).collect();
        Self { maze: Maze::new(map), agents }
    }

    fn first_plan(&self) -> Planner {
        let (began, mut planner) =
            (Instant::now(), Planner::new(&self.maze, &self.agents).unwrap());
        while planner.solve(SLICE) == Outcome::OutOfBudget && began.elapsed() <= LIMIT {}
        planner
    }

    /// The checked plan's cost over its lower bound.
    fn quality(&self, planner: &Planner) -> Option<f64> {
        let plan = planner.plan()?;
        check(&self.maze, &self.agents, plan.paths()).unwrap();
        Some(plan.sum_of_costs() as f64 / plan.lower_bound() as f64)
    }

    fn time_first_plan(&self, notes: &mut Notes) -> [Duration; 2] {
        let (began, mut planner) = (Instant::now(), None);
        let memory = allocation_counter::measure(|| planner = Some(self.first_plan()));
        let took = began.elapsed();
        notes.text("agents", self.agents.len());
        let quality = planner.and_then(|planner| self.quality(&planner));
        notes.text("cost ÷ bound", quality.map_or("no plan".to_owned(), |it| format!("{it:.2}")));
        notes.bytes("memory", memory.bytes_max);
        [took, LIMIT]
    }

    fn improve(self, most: f64, notes: &mut Notes) -> Self {
        let (began, mut planner) = (Instant::now(), self.first_plan());
        while began.elapsed() < LIMIT && planner.improve(SLICE) > Some(planner.lower_bound()) {}
        let quality = self.quality(&planner).unwrap();
        notes.text("cost ÷ bound after 10 s", format_args!("{quality:.3}"));
        notes.text("target", format_args!("at most {most}: {}", verdict(quality <= most)));
        self
    }
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn name_of(map: &Path) -> String {
    map.file_stem().unwrap().to_string_lossy().into_owned()
}

fn scenarios_of(map: &Path) -> std::path::PathBuf {
    map.with_file_name(name_of(map) + "-random-1.scen")
}

const SIDE: u32 = 512;
const UNITS: usize = 500;
const TICKS: usize = 2000;
const TICKS_PER_QUERY: usize = 25;

/// A crowd on ground that costs from 1 to 9, and the same ground for the peer.
struct Colony {
    crowd: Crowd,
    units: Vec<Unit>,
    peer: Peer,
    chance: Chance,
}

impl Colony {
    /// Each square of `patch` cells a side has one cost, and a tenth of the cells are walls.
    fn new(patch: i64) -> Self {
        let (size, mut chance) = (Size::new(SIDE, SIDE).unwrap(), Chance::new(1));
        let mut map = Map::from_fn(size, |_| chance.below(10) == 0);
        let patches: Vec<u32> = size.points().map(|_| 1 + chance.below(9)).collect();
        let cost =
            |at: Point| patches[size.index_of(Point::new(at.x / patch, at.y / patch)).unwrap()];
        size.points().for_each(|at| map.set_cost(at, cost(at).into()).unwrap());
        let peer = Peer::new(&map, Diagonals::NoCorners);
        let mut maze = Maze::new(map);
        maze.prepare(Diagonals::NoCorners).unwrap();
        let mut crowd = Crowd::new(maze, Diagonals::NoCorners).unwrap();
        let tries = std::iter::repeat_with(|| crowd.add(chance.open_point(crowd.maze().map())));
        let units = tries.flatten().take(UNITS).collect();
        Self { crowd, units, peer, chance }
    }

    /// Gives new goals to those that have finished, makes four edits, and ticks.
    fn tick(&mut self) {
        let Self { crowd, units, peer, chance } = self;
        for &unit in &*units {
            if !matches!(crowd.status(unit), Ok(Status::Moving | Status::Stuck | Status::Waiting)) {
                crowd.set_goal(unit, chance.open_point(crowd.maze().map())).unwrap();
            }
        }
        for edit in 0..4 {
            let size = crowd.maze().size();
            let cell = chance.below(SIDE * SIDE) as usize;
            let at = size.point_at(cell).unwrap();
            if edit < 2 || crowd.unit_at(at).is_some() {
                crowd.set_cost(at, (1 + chance.below(9)).into()).unwrap();
            } else {
                crowd.set_wall(at, crowd.maze().map().is_open(at)).unwrap();
            }
            peer.update(crowd.maze().map(), at);
        }
        crowd.tick();
    }

    /// Times the peer on one random pair, unless no route joins them.
    fn time_query(&mut self) -> Option<Duration> {
        let [start, end] = [(); 2].map(|()| self.chance.open_point(self.crowd.maze().map()));
        let began = Instant::now();
        let cost = self.peer.route([start, end])?;
        let (took, mut searcher) = (began.elapsed(), Searcher::new());
        let query = Query::new(start, end).movement(Diagonals::NoCorners);
        assert_eq!(searcher.search(self.crowd.maze(), &query), Ok(maze_search::Outcome::Found));
        assert!((searcher.route().cost() - cost).abs() <= cost * 1e-6);
        Some(took)
    }

    fn assert_apart(&self) {
        let is_own =
            |&unit: &Unit| self.crowd.unit_at(self.crowd.position(unit).unwrap()) == Some(unit);
        assert!(self.units.iter().all(is_own));
    }

    /// Lets the crowd finish, and asserts that each goal is reached or has no route.
    fn assert_all_arrive(&mut self) {
        let mut ticks = std::iter::repeat_with(|| self.crowd.tick().len()).take(TICKS);
        assert!(ticks.any(|moves| moves == 0));
        for &unit in &self.units {
            if !matches!(self.crowd.status(unit), Ok(Status::Arrived | Status::Settled)) {
                let goal = self.crowd.goal(unit).unwrap().unwrap();
                assert_eq!(self.peer.route([self.crowd.position(unit).unwrap(), goal]), None);
            }
        }
    }
}

/// The mean tick, with its edits and orders, and the mean query in turns with them.
fn time_crowd(patch: i64, notes: &mut Notes) -> [Duration; 2] {
    let memory = allocation_counter::measure(|| {
        let mut colony = Colony::new(patch);
        (0..TICKS / 10).for_each(|_| colony.tick());
    });
    let (mut colony, mut ticks, mut queries) = (Colony::new(patch), Vec::new(), Vec::new());
    for tick in 0..TICKS {
        let began = Instant::now();
        colony.tick();
        ticks.push(began.elapsed());
        colony.assert_apart();
        if tick % TICKS_PER_QUERY == 0 {
            queries.extend(colony.time_query());
        }
    }
    colony.assert_all_arrive();
    let means = [&ticks, &queries].map(|times| times.iter().sum::<Duration>() / times.len() as u32);
    ticks.sort_unstable();
    let slow = ticks[TICKS * 99 / 100];
    notes.time("99th percentile", slow);
    notes.text("under one query", verdict(slow < means[1]));
    notes.bytes("memory", memory.bytes_max);
    means
}

fn main() {
    let mut bench = Bench::from_args();
    let maps: Vec<_> = real_maps().into_iter().filter(|map| scenarios_of(map).exists()).collect();

    let mut table = bench.table("agents first plan", "limit").target(Target::Within(1.0));
    for count in [1000, 10_000] {
        let name = format!("warehouse of {count}");
        table.record(&name, |notes| Problem::warehouse(count).time_first_plan(notes));
    }
    for map in &maps {
        table.record(&name_of(map), |notes| Problem::read(map, usize::MAX).time_first_plan(notes));
    }
    drop(table);

    let mut table = bench.table("agents improved", "");
    for (name, count, most) in QUALITY {
        if let Some(map) = maps.iter().find(|map| name_of(map) == name) {
            let set_up = |notes: &mut Notes| Problem::read(map, count).improve(most, notes);
            table.measure(&format!("{name}, {count}"), set_up, |problem, _| problem.first_plan());
        }
    }
    drop(table);

    let mut table = bench.table("agents crowd", "pathfinding astar").target(Target::Faster(5.0));
    for (name, patch) in [("noise", 1), ("patches", 16)] {
        table.record(name, |notes| time_crowd(patch, notes));
    }
    drop(table);

    crowds::run(&mut bench);
}
