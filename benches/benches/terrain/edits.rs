//! A prepared maze against a plain one, when both are edited between routes. Edits are timed too.

use std::time::Duration;

use gridtrail_benches::{Bench, Chance, Target};
use maze_search::{Diagonals, Map, Maze, Point, Searcher};

use crate::SIDE;
use crate::course::Source;
use crate::timing::{Times, assert_same, route, timed};

const RULE: Diagonals = Diagonals::NoCorners;
const ROUTES: usize = 150;
const MOST_EDITS: usize = 3_000_000;
const ZONES: usize = 10;
const ZONE_SIDE: i64 = 11;

/// A cell's new cost. 0 makes it a wall, and any other opens it.
type Edit = (Point, f64);

/// Before each route, `edits` is asked for a batch.
fn play(
    map: &Map,
    source: &Source,
    routes: usize,
    mut edits: impl FnMut(usize, &mut Vec<Edit>),
) -> Times {
    let mut sides = [(); 2].map(|()| (Maze::new(map.clone()), Searcher::new(), Duration::ZERO));
    sides[0].0.prepare(RULE).unwrap();
    let (ends, mut batch) = (source.far_ends(&Maze::new(map.clone()), routes), Vec::new());
    let is_end =
        Vec::from_iter(map.size().points().map(|point| ends.as_flattened().contains(&point)));
    for (at, &ends) in ends.iter().enumerate() {
        batch.clear();
        edits(at, &mut batch);
        batch.retain(|&(point, _)| map.size().index_of(point).is_some_and(|cell| !is_end[cell]));
        let [ours, right] = sides.each_mut().map(|(maze, searcher, total)| {
            let (time, cost) = timed(|| {
                for &(point, cost) in &batch {
                    maze.set_wall(point, cost == 0.0).unwrap();
                    (cost > 0.0).then(|| maze.set_cost(point, cost).unwrap());
                }
                route(searcher, maze, RULE.into(), ends)
            });
            *total += time;
            cost
        });
        assert_same(ours, right);
    }
    sides.map(|(.., total)| total / routes as u32)
}

/// Each edit gives a cell the cost or the wall of another, so the map keeps its character.
fn scattered(source: &Source, count: usize) -> Times {
    let (map, mut chance) = (source.map(SIDE), Chance::new(3));
    let mut point = || Point::new(chance.below(SIDE).into(), chance.below(SIDE).into());
    play(&map, source, ROUTES.min(MOST_EDITS / count.max(1)), |_, batch| {
        batch.extend((0..count).map(|_| {
            let model = point();
            (point(), map.cost(model).filter(|_| map.is_open(model)).unwrap_or(0.0))
        }));
    })
}

/// Squares of danger drift over a map of 256 × 256, a cell for every three routes.
fn danger_zones(source: &Source) -> Times {
    let (map, mut chance) = (source.map(SIDE / 2), Chance::new(3));
    let corners = Vec::from_iter((0..ZONES).map(|_| chance.open_point(&map)));
    let zones = |tick: i64| {
        let cells = corners.iter().flat_map(move |corner| {
            (0..ZONE_SIDE * ZONE_SIDE).map(move |at| {
                Point::new(corner.x + tick + at % ZONE_SIDE, corner.y + at / ZONE_SIDE)
            })
        });
        cells.map(|point| map.size().wrap(point)).filter(|&point| map.is_open(point))
    };
    play(&map, source, ROUTES, |at, batch| {
        for (tick, danger) in
            [(at as i64 / 3 - 1, 0.0), (at as i64 / 3, 20.0)].into_iter().filter(|_| at % 3 == 0)
        {
            batch.extend(zones(tick).map(|point| (point, map.cost(point).unwrap() + danger)));
        }
    })
}

pub(crate) fn run(bench: &mut Bench) {
    let mut table = bench.table("terrain/edits", "unprepared").target(Target::Within(1.3));
    for source in [Source::Noise, Source::Patches] {
        for count in [0, 1, 10, 100, 1000, 10_000, (SIDE * SIDE) as usize] {
            table.record(&format!("{}, {count} for each route", source.name()), |_| {
                scattered(&source, count)
            });
        }
        table
            .record(&format!("{}, {ZONES} danger zones", source.name()), |_| danger_zones(&source));
    }
}
