//! Prepared mazes with costs: when the tables serve, and how they recover from edits.

use maze_search::{
    Diagonals, HexLayout, Map, Maze, Movement, Outcome, Overlay, Point, Portal, Query, Searcher,
    Size, Wrap,
};

const START: Point = Point::new(2, 3);
const END: Point = Point::new(190, 140);

pub(crate) fn hills() -> Map {
    let mut map = Map::new(Size::new(200, 150).unwrap());
    for point in map.size().points() {
        map.set_cost(
            point,
            (1 + (point.x / 7 * 5 + point.y / 9 * 3 + point.x * point.y % 3) % 6) as f64,
        )
        .unwrap();
    }
    map
}

/// Asserts that the route is a cheapest one, and gives its work over that on an unprepared maze.
fn share_of_work(maze: &Maze, query: &Query) -> f64 {
    let [mut ours, mut plain] = [Searcher::new(), Searcher::new()];
    assert_eq!(ours.search(maze, query), Ok(Outcome::Found));
    assert_eq!(plain.search(&Maze::new(maze.map().clone()), query), Ok(Outcome::Found));
    assert!((ours.route().cost() / plain.route().cost() - 1.0).abs() < 1e-6);
    assert_eq!(ours.method(), "tiles");
    ours.work() as f64 / plain.work() as f64
}

fn tables_serve(maze: &Maze, query: &Query) -> bool {
    share_of_work(maze, query) < 0.35
}

fn prepared(map: Map, movement: impl Into<Movement>) -> Maze {
    let mut maze = Maze::new(map);
    assert_eq!(maze.prepare(movement).unwrap().over_budget(), None);
    maze
}

#[test]
fn tables_serve_every_rule_size_and_kind_of_end() {
    let (mut map, wall) = (hills(), Point::new(170, 130));
    map.set_wall(wall, true).unwrap();
    let large = Movement::from(Diagonals::OneCorner).agent_size(3).diagonal_cost(1.5);
    for movement in [Diagonals::Never.into(), Diagonals::NoCorners.into(), large] {
        let (maze, plain) =
            (prepared(map.clone(), movement), Query::new(START, END).movement(movement));
        let to_wall = Query::new(START, wall).movement(movement);
        for query in [
            Query::any(START, [END, Point::new(195, 100)]).movement(movement),
            plain.clone().via(Point::new(10, 140)),
            plain.clone().within(4),
            plain.clone().within(30),
            plain.clone().max_cost(5000.0),
            plain,
            to_wall.clone().stop_beside_end(true),
            to_wall.enter_blocked_end(true),
        ] {
            assert!(tables_serve(&maze, &query), "{query:?}");
        }
    }
}

#[test]
fn tables_serve_every_shape() {
    let shapes: [fn(&mut Map); 3] = [
        |map| map.set_hex(Some(HexLayout::OddQ)).unwrap(),
        |map| map.set_wrap(Wrap::Y).unwrap(),
        |map| map.add_portal(Portal::two_way(Point::new(60, 9), Point::new(99, 70))).unwrap(),
    ];
    for shape in shapes {
        let mut map = hills();
        shape(&mut map);
        assert!(tables_serve(&prepared(map, Diagonals::Never), &Query::new(START, END)));
    }
}

#[test]
fn an_overlay_or_an_outlying_cost_leaves_the_other_tables_in_use() {
    let (query, mut overlay) =
        (Query::new(START, END).movement(Diagonals::NoCorners), Overlay::new());
    overlay.set(Point::new(70, 50), f64::INFINITY).unwrap();
    assert!(tables_serve(
        &prepared(hills(), Diagonals::NoCorners),
        &query.clone().overlay(&overlay)
    ));
    for cost in [0.123_456_789, 1e-12, Map::MAX_COST] {
        let mut maze = prepared(hills(), Diagonals::NoCorners);
        maze.set_cost(Point::new(70, 50), cost).unwrap();
        assert!((0..40).any(|_| tables_serve(&maze, &query)), "{cost}");
    }
}

#[test]
fn searches_make_the_tables_for_costs_that_came_after_preparing() {
    let (hills, query, mut searcher) = (hills(), Query::new(START, END), Searcher::new());
    for (map, factor) in [(Map::new(hills.size()), 1.0), (hills.clone(), 0.123_456_789e-3)] {
        let mut maze = prepared(map, Diagonals::Never);
        for point in hills.size().points() {
            maze.set_cost(point, hills.cost(point).unwrap() * factor).unwrap();
        }
        assert!((0..20).any(|_| {
            (0..20).for_each(|_| _ = searcher.search(&maze, &query).unwrap());
            tables_serve(&maze, &query)
        }));
    }
}

#[test]
fn at_any_rate_of_edits_upkeep_is_a_small_share_of_the_work() {
    let query = Query::new(START, END).movement(Diagonals::NoCorners);
    for edits in [1, 40, 3000] {
        let (mut maze, mut cells) = (prepared(hills(), Diagonals::NoCorners), (0..).step_by(7919));
        let shares = (0..30).map(|_| {
            for cell in cells.by_ref().take(edits) {
                let point = maze.size().point_at(cell % maze.size().area()).unwrap();
                maze.set_cost(point, (1 + cell % 6) as f64).unwrap();
            }
            share_of_work(&maze, &query)
        });
        let shares = Vec::from_iter(shares);
        assert!(shares.iter().sum::<f64>() / 30.0 < 1.3, "{edits}: {shares:?}");
    }
}

#[test]
fn landmarks_keep_up_with_steady_easing_and_then_recover_in_full() {
    let query = Query::new(START, END).movement(Diagonals::NoCorners);
    let (mut maze, mut cells) = (prepared(hills(), Diagonals::NoCorners), (1..).step_by(7919));
    let shares = (0..60).map(|_| {
        let point = maze.size().point_at(cells.next().unwrap() % maze.size().area()).unwrap();
        maze.set_cost(point, 1.0).unwrap();
        share_of_work(&maze, &query)
    });
    let mean = shares.sum::<f64>() / 60.0;
    assert!(mean < 0.5, "{mean}");

    let (fresh, mut searcher) =
        (prepared(maze.map().clone(), Diagonals::NoCorners), Searcher::new());
    (0..2000).for_each(|_| _ = searcher.search(&maze, &query).unwrap());
    assert!(share_of_work(&maze, &query) <= 1.1 * share_of_work(&fresh, &query));
}

#[test]
fn landmarks_learn_of_a_diagonal_between_two_costly_cells_that_have_opened() {
    let (mut map, barrier) = (hills(), (20..150).map(|y| Point::new(149 - y, y)));
    for cell in barrier {
        map.set_cost(cell, 900.0).unwrap();
        map.set_wall(cell, true).unwrap();
    }
    // A gap farther off, which a misled search would settle for.
    map.set_wall(Point::new(79, 70), false).unwrap();
    map.set_cost(Point::new(79, 70), 1.0).unwrap();
    let mut maze = prepared(map, Diagonals::NoCorners);
    [100, 101].into_iter().for_each(|y| maze.set_wall(Point::new(149 - y, y), false).unwrap());
    for end in (60..120).step_by(6).map(|x| Point::new(x, 125)) {
        let query = Query::new(Point::new(20, 80), end).movement(Diagonals::NoCorners);
        share_of_work(&maze, &query);
    }
}

#[test]
fn a_door_that_is_used_often_between_searches_leaves_the_tables() {
    let (mut maze, query) = (prepared(hills(), Diagonals::Never), Query::new(START, END));
    (0..9000).for_each(|turn| maze.set_wall(Point::new(90, 5), turn % 2 == 0).unwrap());
    assert!((0..3).any(|_| tables_serve(&maze, &query)));
}

#[test]
fn a_paused_search_takes_up_the_landmarks_of_a_maze_that_is_prepared_again() {
    let (query, near_start) = (Query::new(START, END), (0..30).map(|at| Point::new(at, 29 - at)));
    for budget in (40..200).step_by(30) {
        let (mut maze, mut searcher) = (prepared(hills(), Diagonals::Never), Searcher::new());
        let mut outcome = searcher.search(&maze, &query.clone().budget(budget)).unwrap();
        assert_eq!(outcome, Outcome::Paused);
        near_start.clone().for_each(|point| maze.set_cost(point, 60.0).unwrap());
        maze.prepare(Diagonals::Never).unwrap();
        while outcome == Outcome::Paused {
            outcome = searcher.resume(&maze).unwrap();
        }
        let cost = searcher.route().cost();
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        assert_eq!((outcome, cost), (Outcome::Found, searcher.route().cost()));
    }
}

#[test]
fn the_first_and_the_last_thin_wall_spoil_only_their_own_tiles() {
    let (mut maze, query) = (prepared(hills(), Diagonals::Never), Query::new(START, END));
    for is_wall in [true, false] {
        let mut searcher = Searcher::new();
        assert_eq!(searcher.search(&maze, &query.clone().budget(40)), Ok(Outcome::Paused));
        maze.set_thin_wall(Point::new(190, 5), Point::new(191, 5), is_wall).unwrap();
        assert_eq!(searcher.resume(&maze), Ok(Outcome::Paused));
        assert!((0..2).any(|_| tables_serve(&maze, &query)));
    }
}

#[test]
fn past_its_budget_a_maze_says_so_and_uses_what_fits() {
    let (mut maze, query) = (Maze::new(hills()), Query::new(START, END));
    let needed = maze.prepare_within(Diagonals::Never, 1000).unwrap().over_budget().unwrap();
    assert_eq!(share_of_work(&maze, &query), 1.0);

    let half = maze.prepare_within(Diagonals::Never, needed as usize / 2).unwrap();
    assert!(half.over_budget() == Some(needed) && half.memory() <= needed as usize / 2);
    assert!(share_of_work(&maze, &query) < 0.7);

    let whole = maze.prepare_within(Diagonals::Never, needed as usize).unwrap();
    assert_eq!((whole.over_budget(), whole.memory()), (None, needed as usize));
    assert!(tables_serve(&maze, &query));
}

#[test]
fn one_huge_cost_on_the_way_leaves_the_rest_of_the_route_direct() {
    for wall in [3, 75, 189] {
        let mut maze = Maze::new(hills());
        (0..150).for_each(|y| maze.set_cost(Point::new(wall, y), Map::MAX_COST).unwrap());
        let (mut searcher, query) = (Searcher::new(), Query::new(START, END));
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        let moves = searcher.route().moves();
        maze.prepare(Diagonals::Never).unwrap();
        assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
        assert!(
            moves < 400 && searcher.route().moves() <= moves + moves / 10,
            "{moves} unprepared"
        );
    }
}

#[test]
fn threads_share_the_repair_of_a_batch_of_edits() {
    let (mut maze, query) = (prepared(hills(), Diagonals::Never), Query::new(START, END));
    for is_wall in [true, false] {
        (0..140).for_each(|y| maze.set_wall(Point::new(90, y), is_wall).unwrap());
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..3).for_each(|_| _ = share_of_work(&maze, &query)));
            }
        });
        assert!((0..60).any(|_| tables_serve(&maze, &query)));
    }
}
