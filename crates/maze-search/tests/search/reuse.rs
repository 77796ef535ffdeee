//! What a game relies on from frame to frame.

use maze_search::{
    Algorithm, Diagonals, Field, FieldQuery, Generator, Maze, Movement, Outcome, Point,
    PreparedMaze, Query, Route, SearchError, Searcher, Size, Style,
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
    let prepared = PreparedMaze::new(maze(1), Diagonals::NoCorners).unwrap();
    let (mut searcher, flow) = (Searcher::new(), FieldQuery::toward([END]));
    let detour = Query::any(START, [END, START])
        .via(Point::new(31, 21))
        .movement(Movement::new().turn_cost(2.0));
    let mut frame = || {
        for algorithm in
            [Algorithm::Auto, Algorithm::AStar, Algorithm::JumpPoint, Algorithm::Linear]
        {
            let query = Query::new(START, END).algorithm(algorithm);
            assert_eq!(searcher.search(prepared.maze(), &query), Ok(Outcome::Found));
        }
        assert_eq!(searcher.search(prepared.maze(), &detour), Ok(Outcome::Found));
        let into_wall = Query::new(START, Point::ZERO).closest(true);
        assert_eq!(searcher.search(prepared.maze(), &into_wall), Ok(Outcome::Closest));
        assert_eq!(searcher.search_prepared(&prepared, START, END), Ok(Outcome::Found));
        assert!(searcher.field(prepared.maze(), &flow).unwrap().distance(START).is_some());
    };
    frame();
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn a_paused_search_notices_an_edit_or_another_maze() {
    let (mut searcher, query) = (Searcher::new(), Query::new(START, END).budget(3));
    let [mut walled, mut priced, mut untouched] = [maze(1), maze(1), maze(1)];
    walled.set_wall(Point::new(31, 21), true).unwrap();
    priced.set_cost(Point::new(31, 21), 2.0).unwrap();
    untouched.set_wall(Point::ZERO, true).unwrap();
    for other in [walled, priced, maze(2)] {
        assert_eq!(searcher.search(&maze(1), &query), Ok(Outcome::Paused));
        assert_eq!(searcher.resume(&untouched), Ok(Outcome::Paused));
        assert_eq!(searcher.resume(&other), Ok(Outcome::Stale));
        assert!(searcher.route().is_empty());
        assert_eq!(searcher.resume(&untouched), Err(SearchError::NotPaused));
    }
}

#[test]
fn threads_share_a_maze() {
    fn can_be_kept<T: Send + Sync + 'static>() {}
    can_be_kept::<(Maze, PreparedMaze, Searcher, Query, Route, Field)>();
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
