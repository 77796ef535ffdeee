//! A budget bounds the work of one call, whatever that work is.

use maze_search::{Algorithm, Diagonals, Map, Maze, Outcome, Point, Query, Searcher, Size};

use crate::prepared::hills;

const START: Point = Point::new(2, 3);
const END: Point = Point::new(190, 140);

/// The outcome, and how many calls it took. The maze is edited between them.
fn finish(
    maze: &mut Maze,
    query: &Query,
    mut edit: impl FnMut(&mut Maze, i64),
) -> (Outcome, u64, Searcher) {
    let mut searcher = Searcher::new();
    let (mut outcome, mut calls) = (searcher.search(maze, query).unwrap(), 1);
    while outcome == Outcome::Paused {
        edit(maze, calls as i64);
        (outcome, calls) = (searcher.resume(maze).unwrap(), calls + 1);
    }
    (outcome, calls, searcher)
}

#[test]
fn mending_the_tables_counts_toward_it() {
    let (mut maze, query) = (Maze::new(hills()), Query::new(START, END));
    maze.prepare(Diagonals::Never).unwrap();
    maze.size().points().step_by(23).for_each(|point| maze.set_cost(point, 1.0).unwrap());
    // The first search after so many edits mends nothing, in case as many follow.
    assert_eq!(finish(&mut maze, &query, |_, _| {}).0, Outcome::Found);
    let (_, _, whole) = finish(&mut maze.clone(), &query, |_, _| {});
    let (_, _, plain) = finish(&mut Maze::new(maze.map().clone()), &query, |_, _| {});
    let (outcome, calls, searcher) = finish(&mut maze, &query.budget(320), |_, _| {});
    assert_eq!((outcome, searcher.route()), (Outcome::Found, whole.route()));
    assert!(whole.work() > plain.work() + 2000 && calls >= whole.work() / 320);
}

#[test]
fn walking_the_ties_counts_toward_it() {
    let mut maze = Maze::new(Map::new(Size::new(40, 30).unwrap()));
    let query = Query::new(Point::ZERO, Point::new(39, 29)).budget(100);
    for query in [query.clone().all_best(true), query.straight(true)] {
        let (outcome, calls, searcher) = finish(&mut maze, &query, |_, _| {});
        assert_eq!(outcome, Outcome::Found);
        assert!(calls > searcher.visited() / 100 + 1);
    }
}

#[test]
fn a_search_that_tolerates_edits_finishes_with_a_route_that_can_be_walked() {
    let waypoint = Point::new(100, 20);
    let cheapen = |maze: &mut Maze, call: i64| {
        maze.set_cost(Point::new(5 + call % 90, 10), 0.5 / call as f64).unwrap()
    };
    for algorithm in [Algorithm::Auto, Algorithm::AStar] {
        let query = Query::new(START, END).via(waypoint).algorithm(algorithm).budget(500);
        assert_eq!(finish(&mut Maze::new(hills()), &query, cheapen).0, Outcome::Stale);

        let mut maze = Maze::new(hills());
        let (outcome, _, searcher) = finish(&mut maze, &query.tolerate_edits(true), cheapen);
        let walked: f64 =
            searcher.route().points().skip(1).map(|point| maze.map().cost(point).unwrap()).sum();
        assert_eq!(outcome, Outcome::Found);
        assert!((searcher.route().cost() - walked).abs() < 1e-9);
    }
}
