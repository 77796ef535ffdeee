//! Prepared mazes with costs: when the tables serve, and what happens when they cannot.

use maze_search::{Diagonals, Map, Maze, Movement, Outcome, Point, Query, Searcher, Size};

const START: Point = Point::new(2, 3);
const END: Point = Point::new(140, 90);

fn hills() -> Maze {
    let mut map = Map::new(Size::new(150, 100).unwrap());
    for point in map.size().points() {
        map.set_cost(point, (1 + (point.x / 7 * 5 + point.y / 9 * 3) % 4) as f64).unwrap();
    }
    Maze::new(map)
}

/// Asserts that the route is a cheapest one, and says whether the tables found it.
fn tables_serve(maze: &Maze, query: &Query) -> bool {
    let [mut ours, mut plain] = [Searcher::new(), Searcher::new()];
    assert_eq!(ours.search(maze, query), Ok(Outcome::Found));
    assert_eq!(plain.search(&Maze::new(maze.map().clone()), query), Ok(Outcome::Found));
    assert!((ours.route().cost() / plain.route().cost() - 1.0).abs() < 1e-6);
    ours.visited() < plain.visited() / 5
}

#[test]
fn tables_serve_every_rule_size_and_kind_of_end() {
    let mut maze = hills();
    let movements = Diagonals::ALL.iter().flat_map(|&rule| {
        [Movement::from(rule), Movement::from(rule).agent_size(3).diagonal_cost(1.5)]
    });
    for movement in movements {
        let plain = Query::new(START, END).movement(movement);
        assert!(!tables_serve(&maze, &plain));
        maze.prepare(movement).unwrap();
        let wall = Point::new(120, 80);
        maze.set_wall(wall, true).unwrap();
        let to_wall = Query::new(START, wall).movement(movement);
        for query in [
            Query::any(START, [END, Point::new(145, 20)]).movement(movement),
            plain.clone().via(Point::new(10, 90)),
            plain.clone().within(4),
            plain.clone().within(40),
            plain.clone().max_cost(1000.0),
            plain,
            to_wall.clone().stop_beside_end(true),
            to_wall.enter_blocked_end(true),
        ] {
            assert!(tables_serve(&maze, &query), "{query:?}");
        }
        maze.set_wall(wall, false).unwrap();
    }
}

#[test]
fn a_cost_that_the_tables_cannot_hold_has_them_made_again_by_the_next_searches() {
    let query = Query::new(START, END).movement(Diagonals::NoCorners);
    for cost in [0.123_456_789, 1e-12, Map::MAX_COST] {
        let mut maze = hills();
        maze.prepare(Diagonals::NoCorners).unwrap();
        maze.set_cost(Point::new(70, 50), cost).unwrap();
        assert!((0..10).any(|_| tables_serve(&maze, &query)), "{cost}");
    }
}

#[test]
fn a_maze_that_gains_costs_gains_tables_for_them() {
    let (mut maze, hills) = (Maze::new(Map::new(hills().size())), hills());
    maze.prepare(Diagonals::Never).unwrap();
    for point in hills.size().points() {
        maze.set_cost(point, hills.map().cost(point).unwrap()).unwrap();
    }
    assert!((0..2).any(|_| tables_serve(&maze, &Query::new(START, END))));
}

#[test]
fn past_its_budget_a_maze_says_so_and_still_answers() {
    let (mut maze, query) = (hills(), Query::new(START, END));
    let needed = maze.prepare_within(Diagonals::Never, 1000).unwrap().over_budget().unwrap();
    assert!(!tables_serve(&maze, &query));

    let preparation = maze.prepare_within(Diagonals::Never, needed as usize).unwrap();
    assert_eq!((preparation.over_budget(), preparation.memory()), (None, needed as usize));
    assert!(tables_serve(&maze, &query));

    // Wide numbers take twice the room.
    maze.set_cost(Point::new(70, 50), Map::MAX_COST).unwrap();
    assert!(!(0..10).any(|_| tables_serve(&maze, &query)));
}

#[test]
fn one_huge_cost_on_the_way_leaves_the_rest_of_the_route_direct() {
    for wall in [3, 75, 139] {
        let mut maze = hills();
        (0..100).for_each(|y| maze.set_cost(Point::new(wall, y), Map::MAX_COST).unwrap());
        let (mut searcher, query) = (Searcher::new(), Query::new(START, END));
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        let moves = searcher.route().moves();
        maze.prepare(Diagonals::Never).unwrap();
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        assert!(searcher.route().moves() <= moves + moves / 10, "{moves} unprepared");
    }
}

#[test]
fn threads_share_the_repair_of_a_batch_of_edits() {
    let mut maze = hills();
    maze.prepare(Diagonals::Never).unwrap();
    for x in [30, 60, 90] {
        (0..95).for_each(|y| maze.set_wall(Point::new(x, y + x % 20 / 2), true).unwrap());
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(tables_serve(&maze, &Query::new(START, END))));
            }
        });
    }
}
