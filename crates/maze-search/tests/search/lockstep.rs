//! The same calls give the same routes on every machine.

use std::hash::{Hash, Hasher};

use maze_search::{
    Diagonals, FieldQuery, Grid, Map, Maze, Movement, Point, Query, Searcher, Slope, StepCost,
    limit_vector_width,
};

use crate::prepared::hills;

/// Every route and field of a short game with edits.
fn play(map: &Map, movement: Movement) -> u64 {
    let (mut maze, mut searcher, mut seen) =
        (Maze::new(map.clone()), Searcher::new(), rustc_hash::FxHasher::default());
    for tick in 0..12 {
        if tick == 3 {
            maze.prepare(movement).unwrap();
        }
        let (start, end) = (Point::new(tick * 13, 7), Point::new(199 - tick * 5, 149 - tick * 11));
        maze.set_cost(Point::new(20 + tick * 9, 60), 1.0).unwrap();
        maze.set_wall(Point::new(100, 30 + tick * 7), true).unwrap();
        searcher.search(&maze, &Query::new(start, end).movement(movement)).unwrap().hash(&mut seen);
        (
            Vec::from_iter(searcher.route().points()),
            searcher.route().cost().to_bits(),
            searcher.work(),
        )
            .hash(&mut seen);
    }
    let field =
        searcher.field(&maze, &FieldQuery::toward([Point::new(5, 5)]).movement(movement)).unwrap();
    field.reached().for_each(|(point, distance)| {
        (distance.to_bits(), field.next_toward(point)).hash(&mut seen)
    });
    seen.finish()
}

#[test]
fn every_vector_width_gives_the_same_routes_and_fields() {
    let mut map = hills();
    map.set_heights(Grid::from_fn(map.size(), |point| {
        ((point.x * 7 + point.y * point.y) % 11) as f64 / 9.0
    }))
    .unwrap();
    let hiker = Movement::from(Diagonals::Always).step_cost(StepCost::Mean).slope(Slope::Tobler);
    // The last limit is none, which the other tests of this process go on with.
    let games = [0, 128, 256, 512].map(|bits| {
        limit_vector_width(bits);
        [Diagonals::Never.into(), Diagonals::NoCorners.into(), hiker]
            .map(|movement| play(&map, movement))
    });
    assert!(games.iter().all(|game| *game == games[0]), "{games:?}");
}
