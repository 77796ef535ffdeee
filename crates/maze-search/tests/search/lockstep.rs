//! The same calls give the same routes on every machine.
//!
//! The JavaScript package's `lockstep.test.js` plays this game in WebAssembly, against this snapshot.

use maze_search::{
    Diagonals, FieldQuery, Grid, Map, Maze, Movement, Point, Query, Searcher, Slope, StepCost,
    limit_vector_width,
};

use crate::prepared::hills;

fn checksum(points: impl Iterator<Item = Point>) -> i64 {
    points.fold(0, |sum, point| (sum * 31 + point.y * 200 + point.x) % 1_000_003)
}

/// A line for each route of a short game with edits, and one for a field.
fn play(map: &Map, movement: Movement) -> Vec<String> {
    let (mut maze, mut searcher, mut lines) = (Maze::new(map.clone()), Searcher::new(), Vec::new());
    for tick in 0..8 {
        if tick == 3 {
            maze.prepare(movement).unwrap();
        }
        let (start, end) = (Point::new(tick * 13, 7), Point::new(199 - tick * 5, 149 - tick * 11));
        maze.set_cost(Point::new(20 + tick * 9, 60), 1.0).unwrap();
        maze.set_wall(Point::new(100, 30 + tick * 7), true).unwrap();
        let _found = searcher.search(&maze, &Query::new(start, end).movement(movement)).unwrap();
        let route = searcher.route();
        lines.push(format!("{} {}", route.cost(), checksum(route.points())));
    }
    let query = FieldQuery::toward([Point::new(5, 5)]).movement(movement);
    let field = searcher.field(&maze, &query).unwrap();
    let total: f64 = map.size().points().filter_map(|point| field.distance(point)).sum();
    let steps = map.size().points().filter_map(|point| field.next_toward(point));
    lines.push(format!("{total} {}", checksum(steps)));
    lines
}

#[test]
fn every_vector_width_gives_the_same_routes_and_fields() {
    let mut map = hills();
    let height = |point: Point| ((point.x * 7 + point.y * point.y) % 11) as f64 / 9.0;
    map.set_heights(Grid::from_fn(map.size(), height)).unwrap();
    let hiker = Movement::from(Diagonals::Always).step_cost(StepCost::Mean).slope(Slope::Tobler);
    // The last limit is none, which the other tests of this process go on with.
    let games = [0, 128, 256, 512].map(|bits| {
        limit_vector_width(bits);
        let movements = [Diagonals::Never.into(), Diagonals::NoCorners.into(), hiker];
        movements.map(|movement| play(&map, movement)).concat().join("\n")
    });
    assert!(games.iter().all(|game| *game == games[0]), "{games:?}");
    insta::assert_snapshot!("game", games[0]);
}
