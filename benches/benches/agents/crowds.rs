//! Crowds: their size, their slowest tick, units of mixed sizes, and the ticks that they waste.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use grid_formats::{read_map, read_scenarios};
use gridtrail_benches::{Bench, Chance, Notes, Peer, Target, real_maps};
use maze_agents::{Agent, Crowd, Outcome, Planner, Status};
use maze_search::{Diagonals, Map, Maze, Movement, Point, Query, Searcher, Size};

use crate::{name_of, verdict};

const RULE: Diagonals = Diagonals::NoCorners;
/// The ticks over which a large crowd is timed, and the queries that are timed between them.
const TICKS: usize = 300;
const QUERIES: usize = 100;
/// The ticks after which a crowd that is to come to rest is given up on.
const MOST_TICKS: usize = 5000;
const GAME_MAPS: [&str; 5] =
    ["Aftershock", "AR0011SR", "Berlin_0_512", "brc202d", "scene_mp_2p_01"];

/// A maze, and routes that its users ask for.
struct Level {
    maze: Maze,
    queries: Vec<[Point; 2]>,
}

impl Level {
    /// The queries are spread evenly over the map's scenarios.
    fn read(path: &Path) -> Self {
        let rows = read_scenarios(&fs::read(path.with_extension("map.scen")).unwrap()).unwrap();
        let rows = (0..QUERIES).map(|query| &rows[query * rows.len() / QUERIES]);
        let queries = rows.map(|row| [row.start(), row.end()]).collect();
        Self { maze: Maze::new(read_map(&fs::read(path).unwrap()).unwrap()), queries }
    }

    /// Blocks of houses of many sizes, on 512 × 512.
    fn town() -> Self {
        let mut chance = Chance::new(1);
        let sides: Vec<i64> = (0..32 * 32).map(|_| chance.below(13).into()).collect();
        let is_house =
            |Point { x, y }| (x % 16).max(y % 16) < sides[(y / 16 * 32 + x / 16) as usize];
        let map = Map::from_fn(Size::new(512, 512).unwrap(), is_house);
        let queries = (0..QUERIES).map(|_| [(); 2].map(|()| chance.open_point(&map))).collect();
        Self { maze: Maze::new(map), queries }
    }

    /// The places where a unit fits, in the largest part of the maze that it can walk.
    fn mainland(&self, movement: Movement) -> Vec<Point> {
        let maze = &self.maze;
        let places: Vec<_> =
            maze.size().points().filter(|&at| maze.fits(at, movement).unwrap()).collect();
        let part = |from, stride| {
            let is_joined = move |&to: &Point| maze.connected(from, to, movement).unwrap();
            places.iter().copied().step_by(stride).filter(is_joined)
        };
        let samples = places.iter().step_by(places.len().div_ceil(16));
        part(*samples.max_by_key(|&&from| part(from, 64).count()).unwrap(), 1).collect()
    }

    /// A crowd of units on random cells, with random goals or all with one.
    fn crowd(&self, count: usize, is_rally: bool) -> Crowd {
        let (places, mut chance) = (self.mainland(RULE.into()), Chance::new(2));
        let mut place = || places[chance.below(places.len() as u32) as usize];
        let (mut crowd, rally) = (Crowd::new(self.maze.clone(), RULE).unwrap(), place());
        while crowd.units().len() < count {
            if let Ok(unit) = crowd.add(place()) {
                crowd.set_goal(unit, if is_rally { rally } else { place() }).unwrap();
            }
        }
        crowd
    }
}

fn count(crowd: &Crowd, statuses: &[Status]) -> usize {
    crowd.units().filter(|&unit| statuses.contains(&crowd.status(unit).unwrap())).count()
}

fn is_at_rest(crowd: &Crowd) -> bool {
    count(crowd, &[Status::Moving, Status::Waiting, Status::Stuck]) == 0
}

fn timed_tick(crowd: &mut Crowd) -> Duration {
    let began = Instant::now();
    crowd.tick();
    began.elapsed()
}

fn assert_apart(crowd: &Crowd) {
    assert_eq!(HashSet::<Point>::from_iter(crowd.positions()).len(), crowd.units().len());
}

/// The mean tick, and the mean query in turns with the ticks.
///
/// The ticks are timed from the first order on or, if `is_under_way`, once every unit has a route.
fn time_scale(level: &Level, units: usize, is_under_way: bool, notes: &mut Notes) -> [Duration; 2] {
    let ordered = || {
        let mut crowd = level.crowd(units, false);
        if is_under_way {
            crowd.set_budget(u64::MAX);
            crowd.tick();
            crowd.set_budget(None);
        }
        crowd
    };
    let mut crowd = None;
    let memory = allocation_counter::measure(|| crowd = Some(ordered()));
    let (mut crowd, peer) = (crowd.unwrap(), Peer::new(level.maze.map(), RULE));
    let (mut ticks, mut queries, mut searcher) = (Duration::ZERO, Duration::ZERO, Searcher::new());
    let mut waiting = 0;
    for &[start, end] in &level.queries {
        ticks += (0..TICKS / QUERIES).map(|_| timed_tick(&mut crowd)).sum();
        assert_apart(&crowd);
        waiting += count(&crowd, &[Status::Waiting]);
        let began = Instant::now();
        let cost = peer.route([start, end]).unwrap();
        queries += began.elapsed();
        _ = searcher.search(&level.maze, &Query::new(start, end).movement(RULE)).unwrap();
        assert!((searcher.route().cost() - cost).abs() <= cost * 1e-6);
    }
    assert_eq!(count(&crowd, &[Status::Unreachable]), 0);
    notes.time("a unit", ticks / (TICKS * units) as u32);
    notes.text("mean ticks waiting", waiting * (TICKS / QUERIES) / units);
    notes.text("arrived", count(&crowd, &[Status::Arrived, Status::Settled]));
    if is_under_way {
        notes.bytes("memory", memory.bytes_max);
    }
    [ticks / TICKS as u32, queries / QUERIES as u32]
}

/// The slowest tick and the median one, until 2,000 units have settled round one point.
///
/// Every run makes the same moves, so each tick counts at its quickest, which leaves out the
/// machine's own pauses.
fn time_rally(level: &Level, notes: &mut Notes) -> [Duration; 2] {
    let run = |_| {
        let (mut crowd, mut ticks, mut waiting) = (level.crowd(2000, true), Vec::new(), 0);
        while !is_at_rest(&crowd) && ticks.len() < MOST_TICKS {
            ticks.push(timed_tick(&mut crowd));
            waiting += usize::from(count(&crowd, &[Status::Waiting]) > 0);
        }
        assert_apart(&crowd);
        assert_eq!(count(&crowd, &[Status::Arrived, Status::Settled]), 2000);
        (ticks, waiting)
    };
    let runs: Vec<_> = (0..3).map(run).collect();
    let quickest = |tick| runs.iter().map(|(ticks, _): &(Vec<_>, _)| ticks[tick]).min().unwrap();
    let mut ticks: Vec<Duration> = (0..runs[0].0.len()).map(quickest).collect();
    ticks.sort_unstable();
    notes.text("ticks", ticks.len());
    notes.text("with a unit waiting", runs[0].1);
    [ticks[ticks.len() - 1], ticks[ticks.len() / 2]]
}

/// A hundred units of each size from 1 to 3, with goals that do not overlap, run to the end.
/// It gives the mean tick and the mean query.
fn time_mixed(level: &Level, notes: &mut Notes) -> [Duration; 2] {
    let [mut crowd, mut goals] = [(); 2].map(|()| Crowd::new(level.maze.clone(), RULE).unwrap());
    let mut chance = Chance::new(3);
    for size in [3, 2, 1] {
        let movement = crowd.movement().agent_size(size);
        let places = level.mainland(movement);
        let mut add = |crowd: &mut Crowd| {
            let tries =
                std::iter::repeat_with(|| places[chance.below(places.len() as u32) as usize]);
            tries.into_iter().find_map(|place| crowd.add_with(place, movement).ok()).unwrap()
        };
        for _ in 0..100 {
            let (unit, goal) = (add(&mut crowd), add(&mut goals));
            crowd.set_goal(unit, goals.position(goal).unwrap()).unwrap();
        }
    }
    let began = Instant::now();
    let ticks = ticks_to_rest(&mut crowd);
    let mean = began.elapsed() / ticks as u32;
    notes.text("ticks", ticks);
    let arrived = crowd.positions().zip(goals.positions()).filter(|(at, goal)| at == goal).count();
    notes.text("arrived of 300", arrived);
    notes.text("target", format_args!("at least 294: {}", verdict(arrived >= 294)));
    let (peer, began) = (Peer::new(level.maze.map(), RULE), Instant::now());
    level.queries.iter().for_each(|&query| assert!(peer.route(query).is_some()));
    [mean, began.elapsed() / QUERIES as u32]
}

fn ticks_to_rest(crowd: &mut Crowd) -> usize {
    let is_over = |_: &usize| crowd.tick().is_empty() && is_at_rest(crowd);
    (0..MOST_TICKS).find(is_over).unwrap_or(MOST_TICKS)
}

/// A small hard case, and the most ticks that a crowd may take for each of the planner's.
struct Puzzle {
    name: &'static str,
    map: Map,
    agents: Vec<Agent>,
    most: f64,
}

fn puzzles() -> Vec<Puzzle> {
    let map = |width, height, is_wall: &dyn Fn(Point) -> bool| {
        Map::from_fn(Size::new(width, height).unwrap(), is_wall)
    };
    let agent = |(x, y), (u, v)| Agent::new(Point::new(x, y), Point::new(u, v));
    // Two groups that change sides.
    let sides = |width: i64, height: i64, count: i64| {
        let ends = (0..count)
            .map(move |n| ((n / height, n % height), (width - 1 - n / height, n % height)));
        ends.flat_map(|(a, b)| [agent(a, b), agent(b, a)]).collect::<Vec<_>>()
    };
    let guard = vec![agent((20, 0), (20, 0)), agent((0, 0), (40, 0))];
    let reversal = (0..4).map(|n| agent((8 + n, 2), (11 - n, 2))).collect();
    let cases = [
        ("guard in a ring", map(41, 3, &|at| at.y == 1 && (1..40).contains(&at.x)), guard, 1.5),
        (
            "short bridge",
            map(13, 7, &|at| (4..9).contains(&at.x) && at.y != 3),
            sides(13, 7, 14),
            2.0,
        ),
        (
            "long bridge",
            map(29, 7, &|at| (7..22).contains(&at.x) && at.y != 3),
            sides(29, 7, 14),
            2.0,
        ),
        ("door", map(21, 9, &|at| at.x == 10 && at.y != 4), sides(21, 9, 14), 2.0),
        (
            "two bridges",
            map(24, 7, &|at| (7..17).contains(&at.x) && at.y % 4 != 1),
            sides(24, 7, 14),
            2.0,
        ),
        ("one bay", map(21, 2, &|at| at.y == 1 && at.x != 5), sides(21, 1, 1), 2.0),
        ("dead end", map(12, 5, &|at| at.x > 4 && at.y != 2), reversal, 2.0),
    ];
    cases.into_iter().map(|(name, map, agents, most)| Puzzle { name, map, agents, most }).collect()
}

impl Puzzle {
    fn crowd(&self, seed: u64) -> Crowd {
        let mut crowd =
            Crowd::new(Maze::new(self.map.clone()), Diagonals::Never).unwrap().seed(seed);
        for agent in &self.agents {
            let unit = crowd.add(agent.start()).unwrap();
            crowd.set_goal(unit, agent.goal()).unwrap();
        }
        crowd
    }

    /// Sets the crowd's worst of eight seeds against the planner's best.
    fn compare(&self, notes: &mut Notes) -> Crowd {
        let plan = |seed| {
            let mut planner =
                Planner::new(&Maze::new(self.map.clone()), &self.agents).unwrap().seed(seed);
            assert_eq!(planner.solve(u64::MAX), Outcome::Solved);
            planner.improve(500_000);
            planner.plan().unwrap().makespan()
        };
        let run = |seed| {
            let mut crowd = self.crowd(seed);
            let ticks = ticks_to_rest(&mut crowd);
            assert!(crowd.positions().eq(self.agents.iter().map(|agent| agent.goal())));
            ticks
        };
        let (ticks, planned) = ((0..8).map(run).max().unwrap(), (0..8).map(plan).min().unwrap());
        let waste = ticks as f64 / planned as f64;
        notes.text("ticks", ticks);
        notes.text("planner's", planned);
        notes.text(
            "target",
            format_args!("{waste:.2}×, at most {}: {}", self.most, verdict(waste <= self.most)),
        );
        self.crowd(0)
    }
}

pub(crate) fn run(bench: &mut Bench) {
    let maps = real_maps();
    let names = |wanted: &[&'static str]| {
        let is_there = |name: &&str| maps.iter().any(|map| name_of(map) == *name);
        ["town"].into_iter().chain(wanted.iter().copied().filter(is_there)).collect::<Vec<_>>()
    };
    let level = |name| {
        maps.iter().find(|map| name_of(map) == name).map_or_else(Level::town, |it| Level::read(it))
    };

    for (title, is_under_way) in [("agents setting out", false), ("agents under way", true)] {
        let mut table = bench.table(title, "pathfinding astar").target(Target::Within(2.0));
        for name in names(&["Berlin_0_512"]) {
            for units in [500, 5000, 20_000] {
                let time = |notes: &mut Notes| time_scale(&level(name), units, is_under_way, notes);
                table.record(&format!("{name}, {units}"), time);
            }
        }
    }

    let mut table =
        bench.table("agents slowest tick", "the median tick").target(Target::Within(5.0));
    for name in names(&["Aftershock", "Berlin_0_512"]) {
        table.record(name, |notes| time_rally(&level(name), notes));
    }
    drop(table);

    let mut table = bench.table("agents mixed sizes", "pathfinding astar");
    for name in names(&GAME_MAPS) {
        table.record(name, |notes| time_mixed(&level(name), notes));
    }
    drop(table);

    let mut table = bench.table("agents waste", "");
    for puzzle in puzzles() {
        table.measure(
            puzzle.name,
            |notes| puzzle.compare(notes),
            |crowd, _| ticks_to_rest(&mut crowd.clone()),
        );
    }
}
