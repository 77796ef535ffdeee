//! Smoothing for the agent that a route was found for.

use maze_search::{
    Diagonals, FieldQuery, Map, Maze, Movement, Outcome, Point, Query, SearchError, Searcher, Size,
    SmoothRoute,
};
use proptest::prelude::*;

fn point() -> impl Strategy<Value = Point> {
    (0..13_i64, 0..9_i64).prop_map(|(x, y)| Point::new(x, y))
}

proptest! {
    #![proptest_config(super::seeded(1500))]

    #[test]
    fn it_is_plain_smoothing_on_a_map_of_the_cells_where_the_agent_fits(
        walls in prop::collection::vec(point(), 0..8),
        mud in prop::collection::vec(point(), 0..8),
        [start, stop, end] in [point(), point(), point()],
        diagonals in prop::sample::select(Diagonals::ALL),
        (size, clearance, wraps) in (1..3_u32, 0..2_u8, any::<bool>()),
    ) {
        let mut map = Map::from_fn(Size::new(13, 9).unwrap(), |at| walls.contains(&at));
        mud.iter().for_each(|&at| map.set_cost(at, 4.0).unwrap());
        map.set_wrap(wraps).unwrap();
        let movement = Movement::from(diagonals).agent_size(size).clearance(clearance.into());
        let (maze, mut searcher) = (Maze::new(map.clone()), Searcher::new());
        let query = Query::new(start, end).via(stop).closest(true).movement(movement);
        let _ = searcher.search(&maze, &query);

        for at in map.size().points() {
            map.set_wall(at, !maze.fits(at, movement).unwrap()).unwrap();
            let covers = |mud: &Point| {
                let gap = |to: i64, from: i64, side| if wraps { (to - from).rem_euclid(side) } else { to - from };
                [gap(mud.x, at.x, 13), gap(mud.y, at.y, 9)].iter().all(|gap| (0..size.into()).contains(gap))
            };
            map.set_cost(at, if mud.iter().any(covers) { 4.0 } else { 1.0 }).unwrap();
        }
        let (route, mut plain) = (searcher.route().points(), SmoothRoute::new());
        let passed = Vec::from_iter(route.clone().find(|&at| at == stop));
        plain.compute_via(&map, route, &passed).unwrap();
        let smoothed = searcher.smooth(&maze).unwrap();
        prop_assert_eq!(smoothed.waypoints(), plain.waypoints());
    }
}

#[test]
fn a_large_agent_among_thin_walls_is_refused_and_no_route_has_no_waypoints() {
    let (mut maze, mut searcher) = (Maze::new(Map::new(Size::new(6, 4).unwrap())), Searcher::new());
    maze.set_thin_wall(Point::new(2, 0), Point::new(3, 0), true).unwrap();
    let query = Query::new(Point::ZERO, Point::new(4, 0)).via(Point::new(0, 2));
    let query = query.movement(Movement::new().agent_size(2));
    assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
    assert!(matches!(searcher.smooth(&maze), Err(SearchError::Conflict { .. })));

    searcher.field(&maze, &FieldQuery::toward([Point::ZERO])).unwrap();
    assert_eq!(searcher.smooth(&maze).unwrap().waypoints(), []);
}
