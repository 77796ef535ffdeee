//! What a game relies on from frame to frame.

use maze_search::{
    Algorithm, Diagonals, Field, FieldQuery, Generator, Maze, Movement, Outcome, Point, Query,
    Route, SearchError, Searcher, Size, Style,
};

const START: Point = Point::new(1, 1);
const END: Point = Point::new(59, 39);

fn maze(seed: u64) -> Maze {
    Maze::new(
        Generator::new(Size::new(61, 41).unwrap())
            .unwrap()
            .style(Style::Braided)
            .seed(seed)
            .generate(),
    )
}

#[test]
fn a_warm_searcher_allocates_nothing() {
    let mut prepared = maze(1);
    prepared.prepare(Diagonals::NoCorners).unwrap();
    let (mut searcher, flow) = (Searcher::new(), FieldQuery::toward([END]));
    let detour = Query::any(START, [END, START])
        .via(Point::new(31, 21))
        .movement(Movement::new().turn_cost(2.0));
    let mut frame = || {
        for algorithm in
            [Algorithm::Auto, Algorithm::AStar, Algorithm::JumpPoint, Algorithm::Linear]
        {
            let query = Query::new(START, END).algorithm(algorithm);
            assert_eq!(searcher.search(&prepared, &query), Ok(Outcome::Found));
        }
        assert_eq!(searcher.search(&prepared, &detour), Ok(Outcome::Found));
        let into_wall = Query::new(START, Point::ZERO).closest(true);
        assert_eq!(searcher.search(&prepared, &into_wall), Ok(Outcome::Closest));
        let by_tables = Query::new(START, END).movement(Diagonals::NoCorners);
        assert_eq!(searcher.search(&prepared, &by_tables), Ok(Outcome::Found));
        assert!(searcher.field(&prepared, &flow).unwrap().distance(START).is_some());
    };
    frame();
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn a_paused_search_is_stale_on_another_maze() {
    let (mut searcher, query) = (Searcher::new(), Query::new(START, END).budget(3));
    assert_eq!(searcher.search(&maze(1), &query), Ok(Outcome::Paused));
    assert_eq!(searcher.resume(&maze(1)), Ok(Outcome::Paused));
    assert_eq!(searcher.resume(&maze(2)), Ok(Outcome::Stale));
    assert!(searcher.route().is_empty());
    assert_eq!(searcher.resume(&maze(1)), Err(SearchError::NotPaused));
}

#[test]
fn only_an_edit_that_changes_the_answer_makes_a_search_stale() {
    for algorithm in [Algorithm::Auto, Algorithm::AStar] {
        let (mut maze, mut searcher) = (maze(1), Searcher::new());
        let query = Query::new(START, END).algorithm(algorithm);
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        let route = searcher.route().clone();
        let is_aside =
            |point: &Point| maze.map().is_open(*point) && !route.points().any(|on| on == *point);
        let aside = Vec::from_iter(maze.size().points().filter(is_aside));
        let (mut outcome, mut frames) = (searcher.search(&maze, &query.budget(5)), 0);
        while outcome == Ok(Outcome::Paused) {
            maze.set_wall(aside[frames / 2 * 37 % aside.len()], frames % 2 == 0).unwrap();
            (outcome, frames) = (searcher.resume(&maze), frames + 1);
        }
        assert!(frames > 20);
        assert_eq!((outcome, searcher.route().cost()), (Ok(Outcome::Found), route.cost()));
    }
    let (mut corridor, mut searcher) =
        (Maze::new(".".repeat(20).parse().unwrap()), Searcher::new());
    let query = Query::new(Point::ZERO, Point::new(19, 0)).algorithm(Algorithm::AStar);
    assert_eq!(searcher.search(&corridor, &query.budget(12)), Ok(Outcome::Paused));
    corridor.set_wall(Point::new(3, 0), true).unwrap();
    assert_eq!(searcher.resume(&corridor), Ok(Outcome::Stale));
}

#[test]
fn threads_share_a_maze() {
    fn can_be_kept<T: Send + Sync + 'static>() {}
    can_be_kept::<(Maze, Searcher, Query, Route, Field)>();
    let maze = maze(3);
    let route = || {
        let mut searcher = Searcher::new();
        assert_eq!(searcher.search(&maze, &Query::new(START, END)), Ok(Outcome::Found));
        searcher.route().clone()
    };
    std::thread::scope(|scope| {
        for thread in [scope.spawn(route), scope.spawn(route)] {
            assert_eq!(thread.join().unwrap(), route());
        }
    });
}
