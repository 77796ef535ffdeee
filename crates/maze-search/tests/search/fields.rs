//! Fields, on maps whose answers are known.

use maze_search::{
    Diagonals, Direction, FieldQuery, Map, Maze, Movement, Point, Portal, Scene, Searcher, Size,
};

#[test]
fn a_range_includes_its_edge_and_bounds_the_work() {
    let (maze, mut searcher) = (Maze::new(Map::new(Size::new(900, 700).unwrap())), Searcher::new());
    let field = searcher
        .field(&maze, &FieldQuery::outward_from([Point::new(400, 300)]).range(2.0))
        .unwrap();
    assert_eq!(field.reached().count(), 13);
    assert_eq!(field.distance(Point::new(402, 300)), Some(2.0));
    assert_eq!(field.distance(Point::new(i64::MIN, i64::MAX)), None);
    assert_eq!(searcher.visited(), 13);
}

#[test]
fn a_blocked_source_counts_only_when_asked() {
    let (maze, mut searcher) = (Maze::new("..#....".parse().unwrap()), Searcher::new());
    let query = FieldQuery::toward([Point::new(2, 0), Point::new(6, 0)]);
    assert_eq!(searcher.field(&maze, &query).unwrap().distance(Point::ZERO), None);
    let field = searcher.field(&maze, &query.blocked_sources(true)).unwrap();
    let mut scene = Scene::new(maze.size().bounds(), maze.size());
    field.draw(&mut scene);
    assert_eq!(scene.to_string(), "9 4 0 4 9 4 0 \n");
}

fn with_costs(size: Size, costs: impl Fn(Point) -> f64) -> Maze {
    let mut maze = Maze::new(Map::new(size));
    size.points().for_each(|point| maze.set_cost(point, costs(point)).unwrap());
    maze
}

#[test]
fn no_turn_is_charged_into_a_blocked_source() {
    let source = Point::new(2, 0);
    let mut maze =
        with_costs(Size::new(3, 1).unwrap(), |point| if point == source { 1.0 } else { 9.0 });
    maze.set_wall(source, true).unwrap();
    let query =
        FieldQuery::toward([source]).blocked_sources(true).movement(Movement::new().turn_cost(0.5));
    let distances = Vec::from_iter(
        Searcher::new().field(&maze, &query).unwrap().reached().map(|(_, distance)| distance),
    );
    assert_eq!(distances, [10.0, 1.0, 0.0]);
}

#[test]
fn steps_reach_the_source_though_tiny_costs_vanish_beside_huge_ones() {
    let (size, source) = (Size::new(7, 6).unwrap(), Point::new(6, 5));
    let maze = with_costs(size, |point| if point == source { 1e15 } else { 1e-9 });
    let (query, mut searcher) =
        (FieldQuery::toward([source]).movement(Movement::new().turn_cost(1e-3)), Searcher::new());
    let field = searcher.field(&maze, &query).unwrap();
    for point in size.points() {
        let steps = std::iter::successors(Some(point), |&at| Some(at + field.step_toward(at)?));
        assert_eq!(steps.take(size.area()).last(), Some(source));
    }
}

#[test]
fn the_memory_follows_the_range_however_far_apart_the_sources_are() {
    let (maze, mut searcher) =
        (Maze::new(Map::new(Size::new(1500, 1400).unwrap())), Searcher::new());
    let query = FieldQuery::toward([Point::ZERO, Point::new(1499, 1399)]).range(2.0);
    assert_eq!(searcher.field(&maze, &query).unwrap().reached().count(), 12);
    let held =
        allocation_counter::measure(|| assert!(Searcher::new().field(&maze, &query).is_ok()));
    assert!(held.bytes_max < maze.size().area() as u64 / 4, "{held:?}");
}

#[test]
fn a_repair_looks_only_at_what_changed() {
    let (mut maze, mut searcher) =
        (Maze::new(Map::new(Size::new(200, 150).unwrap())), Searcher::new());
    let query = FieldQuery::toward([Point::ZERO]);
    let mut field = searcher.field(&maze, &query).unwrap().clone();
    for is_wall in [true, false] {
        maze.set_wall(Point::new(20, 10), is_wall).unwrap();
        searcher.repair(&maze, &mut field).unwrap();
        assert!(searcher.visited() < 100);
        assert!(field.reached().eq(searcher.field(&maze, &query).unwrap().reached()));
    }
}

#[test]
fn a_repair_shuts_the_portal_of_a_source_that_is_blocked() {
    let (source, far) = (Point::ZERO, Point::new(6, 0));
    let (mut maze, mut searcher) = (Maze::new(".......".parse().unwrap()), Searcher::new());
    maze.add_portal(Portal::two_way(source, far)).unwrap();
    let query = FieldQuery::outward_from([source]).blocked_sources(true);
    let mut field = searcher.field(&maze, &query).unwrap().clone();
    assert_eq!(field.distance(far), Some(1.0));
    maze.set_wall(source, true).unwrap();
    searcher.repair(&maze, &mut field).unwrap();
    assert_eq!(field.distance(far), Some(6.0));
}

#[test]
fn repaired_steps_lead_home_when_a_turn_is_within_the_rounding_of_the_distances() {
    let (size, source) = (Size::new(3, 3).unwrap(), Point::new(1, 0));
    let (mut maze, mut searcher) = (Maze::new(Map::new(size)), Searcher::new());
    for (point, cost) in size.points().zip([1.0, 1e15, 9.0, 1.0, 2.0, 1.0, 2.0, 9.0, 2.0]) {
        maze.set_cost(point, cost).unwrap();
    }
    let movement = Movement::from(Diagonals::NoCorners).turn_cost(7.0).facing(Direction::Down);
    let query = FieldQuery::toward([source]).movement(movement);
    let mut field = searcher.field(&maze, &query).unwrap().clone();
    maze.set_wall(Point::new(1, 1), true).unwrap();
    searcher.repair(&maze, &mut field).unwrap();
    for (point, _) in field.reached() {
        let steps = std::iter::successors(Some(point), |&at| field.next_toward(at));
        assert_eq!(steps.take(size.area()).last(), Some(source));
    }
}
