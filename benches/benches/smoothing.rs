//! Smoothing a route, against finding it on a maze that is not prepared.

use std::fs;
use std::time::{Duration, Instant};

use grid_core::Grid;
use gridtrail_benches::{Bench, Chance, Notes, Target, real_maps};
use maze_search::{Diagonals, Map, Maze, Movement, Point, Query, Searcher, Size};

const SIDE: u32 = 512;
const ROUTES: u32 = 50;

/// What a cell costs, where 0 is a wall.
type Ground = fn(Point, &mut Chance) -> u32;

const GROUNDS: [(&str, Ground); 4] = [
    ("pillars, 10%", |_, chance| u32::from(chance.below(10) > 0)),
    ("rooms", |Point { x, y }, _| {
        u32::from(!(x % 32 == 0 && y % 24 / 2 != 5 || y % 24 == 0 && x % 32 / 2 != 7))
    }),
    ("costs, noise", |_, chance| chance.below(10)),
    ("costs, patches", |Point { x, y }, _| 1 + ((x / 37 * 7 + y / 29 * (x / 53)) % 5) as u32),
];

/// The mean times to smooth a route and to find it.
fn race(map: Map, diagonals: Diagonals, notes: &mut Notes) -> [Duration; 2] {
    let (maze, mut searcher, mut chance) = (Maze::new(map), Searcher::new(), Chance::new(1));
    let movement = Movement::new().diagonals(diagonals);
    let (mut times, mut lengths, mut routes) = ([Duration::ZERO; 2], [0.0; 2], 0);
    while routes < ROUTES {
        let [start, end] = [(); 2].map(|()| chance.open_point(maze.map()));
        let query = Query::new(start, end).movement(movement);
        // The first search builds what the rest share, and is not timed.
        if routes == 0 {
            let _ = searcher.search(&maze, &query).unwrap();
        }
        let began = Instant::now();
        let _ = searcher.search(&maze, &query).unwrap();
        let found = Instant::now();
        let smoothed = searcher.smooth(&maze).unwrap();
        let ended = Instant::now();
        let cells: Vec<_> = searcher.route().points().collect();
        if let [first, .., last] = smoothed.waypoints() {
            let length = |step: &[Point]| (step[0].squared_distance(step[1]) as f64).sqrt();
            let walked: f64 = cells.windows(2).map(length).sum();
            assert!([*first, *last] == [start, end] && smoothed.length() <= walked + 1e-6);
            times = [times[0] + (ended - found), times[1] + (found - began)];
            (lengths, routes) = ([lengths[0] + smoothed.length(), lengths[1] + walked], routes + 1);
        }
    }
    notes.text("shorter by", format_args!("{:.1}%", 100.0 * (1.0 - lengths[0] / lengths[1])));
    times.map(|time| time / ROUTES)
}

fn main() {
    let mut bench = Bench::from_args();
    let mut table = bench.table("smoothing", "finding the route").target(Target::Within(1.0));
    for diagonals in [Diagonals::NoCorners, Diagonals::Never] {
        for (name, ground) in GROUNDS {
            table.record(&format!("{name}, {diagonals}"), |notes| {
                let (size, mut chance) = (Size::new(SIDE, SIDE).unwrap(), Chance::new(1));
                let costs = Grid::from_fn(size, |cell| ground(cell, &mut chance).into());
                race(Map::from_costs(costs).unwrap(), diagonals, notes)
            });
        }
        for path in real_maps() {
            let name = path.file_stem().unwrap().display();
            table.record(&format!("{name}, {diagonals}"), |notes| {
                race(grid_formats::read_map(&fs::read(&path).unwrap()).unwrap(), diagonals, notes)
            });
        }
    }
}
