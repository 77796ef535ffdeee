//! What each kind of agent pays, and what the maze keeps for it.

use maze_search::{Diagonals, Map, Maze, Movement, Outcome, Point, Query, Searcher, Size};

fn cost(maze: &Maze, query: &Query) -> f64 {
    let mut searcher = Searcher::new();
    assert_eq!(searcher.search(maze, query), Ok(Outcome::Found));
    searcher.route().cost()
}

#[test]
fn a_cart_pays_for_a_costly_row_under_either_half() {
    for row in [0, 1] {
        let mut maze = Maze::new(Map::new(Size::new(6, 2).unwrap()));
        (0..6).for_each(|x| maze.set_cost(Point::new(x, row), 100.0).unwrap());
        let cart =
            Query::new(Point::ZERO, Point::new(4, 0)).movement(Movement::new().agent_size(2));
        assert_eq!(cost(&maze, &cart), 400.0);
    }
}

#[test]
fn a_robot_parked_deep_in_its_clearance_gets_clear_and_goes_on() {
    let room =
        Maze::new(Map::from_fn(Size::new(60, 50).unwrap(), |point| point.x == 0 || point.y == 0));
    let robot = Movement::from(Diagonals::NoCorners).clearance(20.0);
    let query = Query::new(Point::new(1, 1), Point::new(30, 21)).movement(robot);
    let length = cost(&room, &query.leave_blocked_start(true));
    assert!((length - (20.0 * 2_f64.sqrt() + 9.0)).abs() < 1e-9);
}

#[test]
fn many_clearances_keep_few_layers() {
    let mut maze =
        Maze::new(Map::from_fn(Size::new(100, 100).unwrap(), |point| point == Point::ZERO));
    let (corner, robot) =
        (Point::new(99, 99), |radius| Movement::new().clearance(f64::from(radius)));
    let held = allocation_counter::measure(|| {
        (1..=60).for_each(|radius| assert_eq!(maze.fits(corner, robot(radius)), Ok(true)));
    });
    assert!(held.bytes_current < 12 * 20_000, "{held:?}");

    maze.set_wall(Point::new(99, 69), true).unwrap();
    (1..=60).for_each(|radius| assert_eq!(maze.fits(corner, robot(radius)), Ok(radius < 30)));
}
