//! How much the searches look at, on maps where a careless one would look at everything.

use maze_search::{
    Algorithm, Diagonals, Generator, Map, Maze, Movement, Outcome, Point, Portal, Query, Searcher,
    Size,
};

fn open(side: u32) -> Maze {
    Maze::new(Map::new(Size::new(side, side).unwrap()))
}

fn visited(maze: &Maze, query: &Query, outcome: Outcome) -> u64 {
    let mut searcher = Searcher::new();
    assert_eq!(searcher.search(maze, query), Ok(outcome));
    searcher.visited()
}

#[test]
fn rounding_does_not_break_the_ties_of_a_plateau() {
    let query = Query::new(Point::ZERO, Point::new(799, 400)).movement(Diagonals::Always);
    assert_eq!(visited(&open(800), &query.algorithm(Algorithm::AStar), Outcome::Found), 800);
}

#[test]
fn many_ends_guide_the_search_as_well_as_one() {
    let ends = (0..300).flat_map(|at| [Point::new(2 * at, 0), Point::new(2 * at, 599)]);
    let query = Query::any(Point::new(300, 250), ends).movement(Diagonals::NoCorners);
    assert!(visited(&open(600), &query, Outcome::Found) <= (251 / 15 + 2) * 256);
    assert_eq!(visited(&open(600), &query.algorithm(Algorithm::AStar), Outcome::Found), 251);
}

#[test]
fn a_hundred_portals_still_guide_a_long_search() {
    let mut maze = open(400);
    for at in 1..=100 {
        let [from, to] = [at, at + 100].map(|at| Point::new(at * 137 % 400, at * at * 29 % 400));
        maze.add_portal(Portal::two_way(from, to)).unwrap();
    }
    let query = Query::new(Point::new(5, 9), Point::new(390, 380));
    assert!(visited(&maze, &query.algorithm(Algorithm::AStar), Outcome::Found) < 2000);
}

#[test]
fn a_goal_that_is_walled_in_is_known_at_once() {
    let (mut maze, end) = (open(300), Point::new(299, 299));
    maze.size().points().for_each(|point| maze.set_cost(point, (1 + point.x % 3) as f64).unwrap());
    let query = Query::new(Point::ZERO, end);
    assert!(visited(&maze, &query, Outcome::Found) > 5000);
    [Point::new(298, 299), Point::new(299, 298)]
        .into_iter()
        .for_each(|wall| maze.set_wall(wall, true).unwrap());
    assert!(visited(&maze, &query, Outcome::Unreachable) <= 2 * 256);

    // The search goes backward, so a walled-in start takes the components to tell.
    let back = Query::new(end, Point::ZERO);
    Searcher::new().warm_up_for(&maze, Diagonals::Never);
    assert_eq!(visited(&maze, &back, Outcome::Unreachable), 0);
}

#[test]
fn an_edit_that_is_undone_leaves_no_trace() {
    let mut maze = Maze::new(Generator::new(Size::new(101, 81).unwrap()).unwrap().generate());
    let query = Query::new(Point::new(1, 1), Point::new(99, 79)).algorithm(Algorithm::JumpPoint);
    let before = visited(&maze, &query, Outcome::Found);
    let cells =
        Vec::from_iter(maze.size().points().filter(|&point| maze.map().is_open(point)).step_by(40));
    for (is_wall, cost) in [(true, 0.5), (false, 1.0)] {
        cells.iter().for_each(|&cell| maze.set_wall(cell, is_wall).unwrap());
        maze.set_cost(Point::new(1, 1), cost).unwrap();
    }
    // The climbs may now pass each other by as much as the route is long, but nothing is searched.
    let mut searcher = Searcher::new();
    assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
    assert!(searcher.visited() <= before.max(2 * searcher.route().moves() as u64));
    assert!(
        searcher
            .route()
            .points()
            .skip(1)
            .all(|point| point == Point::new(99, 79)
                || searcher.explored().any(|seen| seen == point))
    );
}

#[test]
fn equal_diagonals_do_not_swing_off_the_line() {
    let mut maze = open(30);
    maze.set_cost(Point::new(29, 29), 2.0).unwrap();
    let query = Query::new(Point::new(0, 9), Point::new(20, 9))
        .movement(Movement::from(Diagonals::Always).diagonal_cost(1.0));
    for (maze, mut searcher) in [open(30), maze].map(|maze| (maze, Searcher::new())) {
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        assert!(
            searcher.route().cost() == 20.0 && searcher.route().points().all(|point| point.y == 9)
        );
    }
}

#[test]
fn a_short_query_on_a_vast_map_looks_at_little() {
    let mut maze = Maze::new(Map::new(Size::new(1500, 1500).unwrap()));
    maze.set_wall(Point::new(701, 700), true).unwrap();
    for diagonals in [Diagonals::Never, Diagonals::NoCorners] {
        let mut searcher = Searcher::new();
        let query = Query::new(Point::new(700, 700), Point::new(702, 700)).movement(diagonals);
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        assert_eq!(searcher.route().cost(), 4.0);
        assert!(
            searcher.explored().all(|point| point.chebyshev_distance(Point::new(701, 700)) < 4)
        );
    }
}

#[test]
fn a_route_too_long_for_the_prepared_tables_is_still_exact() {
    let size = Size::new(240_000, 3).unwrap();
    let map = Map::from_fn(size, |point| point.y == 1 && (1..239_999).contains(&point.x));
    let (mut maze, mut searcher) = (Maze::new(map), Searcher::new());
    maze.prepare(Diagonals::NoCorners).unwrap();
    let query = Query::new(Point::new(9, 0), Point::new(239_998, 2)).movement(Diagonals::NoCorners);
    let outcome = searcher.search(&maze, &query);
    assert_eq!((outcome, searcher.route().cost()), (Ok(Outcome::Found), 239_993.0));
}
