//! Options and shapes, on maps whose answers are known.

use std::cell::Cell;

use maze_search::{
    Diagonals, Direction, Direction8, FieldQuery, Generator, Grid, Map, Maze, Movement, Outcome,
    Point, Portal, Query, Rule, Searcher, Size, StateSearch, Step, Style, Zero, solve_states,
};

/// A query between the map's own marks.
fn marked(text: &str) -> (Maze, Query) {
    let map: Map = text.parse().unwrap();
    let query = Query::any(map.start().unwrap(), map.ends().to_vec());
    (Maze::new(map), query)
}

fn searched(maze: &Maze, query: &Query, outcome: Outcome) -> Searcher {
    let mut searcher = Searcher::new();
    assert_eq!(searcher.search(maze, query), Ok(outcome));
    searcher
}

#[test]
fn a_climb_that_is_given_up_is_not_part_of_the_closest_route() {
    let (maze, query) = marked("S...#..\n##..#.E");
    let searcher = searched(&maze, &query.closest(true), Outcome::Closest);
    assert_eq!((searcher.route().cost(), searcher.route().moves()), (4.0, 4));
}

#[test]
fn a_rule_can_put_a_wall_between_two_cells() {
    let is_fenced = |from: Point, to: Point| from.y == 0 && to.y == 0;
    let rule =
        Rule::new(Size::new(2, 2).unwrap(), 1.0, |from, to| (!is_fenced(from, to)).then_some(1.0))
            .unwrap();
    let (query, mut searcher) =
        (Query::new(Point::ZERO, Point::new(1, 0)).movement(Diagonals::NoCorners), Searcher::new());
    assert_eq!(searcher.search_by(&rule, &query), Ok(Outcome::Found));
    assert_eq!(searcher.route().cost(), 3.0);
}

#[test]
fn a_large_agent_does_not_slide_end_on_over_a_fence() {
    let (size, fence) = (Size::new(2, 5).unwrap(), [Point::new(0, 2), Point::new(1, 2)]);
    let rule = Rule::new(size, 1.0, |from, to| {
        (!(fence.contains(&from) && fence.contains(&to))).then_some(1.0)
    })
    .unwrap();
    let mut maze = Maze::new(Map::new(size));
    maze.set_thin_wall(fence[0], fence[1], true).unwrap();
    for &diagonals in Diagonals::ALL {
        let query = Query::new(Point::ZERO, Point::new(0, 3))
            .movement(Movement::from(diagonals).agent_size(2));
        assert_eq!(Searcher::new().search_by(&rule, &query), Ok(Outcome::Unreachable));
        searched(&maze, &query, Outcome::Unreachable);
    }
}

#[test]
fn a_rule_is_asked_about_once_for_each_edge() {
    let map = Generator::new(Size::new(90, 70).unwrap()).unwrap().style(Style::Blocks).generate();
    let (calls, mut searcher) = (Cell::new(0), Searcher::new());
    let cost = |_, to: Point| {
        calls.set(calls.get() + 1);
        map.is_open(to).then_some((1 + (to.x * 7 + to.y * 13) % 5) as f64)
    };
    let query = Query::new(map.start().unwrap(), map.ends()[0]).movement(Diagonals::NoCorners);
    assert_eq!(
        searcher.search_by(&Rule::new(map.size(), 1.0, cost).unwrap(), &query),
        Ok(Outcome::Found)
    );
    // Eight edges a cell, and the corners of the few diagonals that improve.
    assert!(calls.get() <= 9 * searcher.visited(), "{calls:?} for {}", searcher.visited());
}

#[test]
fn a_step_through_a_portal_or_across_the_edge_is_told_apart() {
    let mut map: Map = "S#.#E.".parse().unwrap();
    map.set_wrap(true).unwrap();
    map.add_portal(Portal::one_way(Point::new(4, 0), Point::new(2, 0)).with_cost(2.5)).unwrap();
    let searcher =
        searched(&Maze::new(map), &Query::new(Point::ZERO, Point::new(2, 0)), Outcome::Found);
    let left = Step::Move(Direction8::Left);
    assert!(searcher.route().steps().eq([left, left, Step::Portal(Point::new(2, 0))]));
    assert_eq!(searcher.route().cost(), 4.5);
}

#[test]
fn directions_end_at_the_first_portal() {
    let mut map: Map = "..#..".parse().unwrap();
    map.add_portal(Portal::one_way(Point::new(1, 0), Point::new(3, 0))).unwrap();
    let searcher =
        searched(&Maze::new(map), &Query::new(Point::ZERO, Point::new(4, 0)), Outcome::Found);
    assert_eq!(searcher.route().moves(), 3);
    assert!(searcher.route().directions().eq([Direction8::Right]));
}

#[test]
fn no_goal_can_be_unreachable_but_a_point_outside_is_still_an_error() {
    let (maze, mut searcher) = (Maze::new("..#".parse().unwrap()), Searcher::new());
    let [wall, outside] = [2, 3].map(|x| Point::new(x, 0));
    for goals in [vec![], vec![wall]] {
        let query = Query::any(Point::ZERO, goals.clone());
        assert!(searcher.search(&maze, &query).is_err());
        assert!(
            searched(&maze, &query.allow_no_goal(true), Outcome::Unreachable).route().is_empty()
        );
        let field = searcher.field(&maze, &FieldQuery::toward(goals).allow_no_goal(true));
        assert_eq!(field.unwrap().reached().count(), 0);
    }
    searched(&maze, &Query::default().closest(true).allow_no_goal(true), Outcome::Unreachable);
    for query in [Query::new(Point::ZERO, outside), Query::new(wall, Point::ZERO)] {
        assert!(searcher.search(&maze, &query.allow_no_goal(true)).is_err());
    }
}

#[test]
fn no_route_costs_infinity() {
    let maze = Maze::new("....#.".parse().unwrap());
    let to = |x| Query::new(Point::ZERO, Point::new(x, 0));
    let paused = to(3).algorithm(maze_search::Algorithm::AStar).budget(1);
    assert_eq!(searched(&maze, &to(5), Outcome::Unreachable).route().cost(), f64::INFINITY);
    assert_eq!(searched(&maze, &paused, Outcome::Paused).route().cost(), f64::INFINITY);
    assert_eq!(searched(&maze, &to(0), Outcome::Found).route().cost(), 0.0);
}

#[test]
fn in_the_open_a_straight_route_keeps_within_a_cell_of_the_line() {
    let (maze, start) = (Maze::new(Map::new(Size::new(40, 23).unwrap())), Point::new(20, 11));
    let rules = Diagonals::ALL.iter().map(|&rule| Movement::from(rule));
    for movement in
        rules.chain([1.0, 2.0].map(|cost| Movement::from(Diagonals::Always).diagonal_cost(cost)))
    {
        for end in maze.size().points().step_by(37) {
            let searcher = searched(
                &maze,
                &Query::new(start, end).movement(movement).straight(true),
                Outcome::Found,
            );
            let line = end - start;
            let off = |point: Point| (point - start).dx * line.dy - (point - start).dy * line.dx;
            assert!(
                searcher
                    .route()
                    .points()
                    .all(|point| off(point).pow(2) <= line.dx.pow(2) + line.dy.pow(2))
            );
        }
    }
}

#[test]
fn every_best_cell_counts_the_turns() {
    let (maze, query) = marked("S..\n.#.\n..E");
    assert_eq!(
        searched(&maze, &query.clone().all_best(true), Outcome::Found).best_cells().len(),
        8
    );
    let query =
        query.movement(Movement::new().turn_cost(10.0).facing(Direction::Right)).all_best(true);
    let searcher = searched(&maze, &query, Outcome::Found);
    assert!(searcher.best_cells().eq(searcher.route().points()) && searcher.route().cost() == 14.0);
}

/// The state counts the moves made, so there are far more states than have a layer of their own.
#[test]
fn a_search_of_states_pauses_and_takes_an_estimate_that_is_not_consistent() {
    let size = Size::new(2000, 900).unwrap();
    let moves = |at: Point, &made: &u32| {
        [(1, 3.0), (2, 5.0)].map(|(dx, cost)| (Point::new(at.x + dx, 0), made + 1, cost))
    };
    let estimate =
        |at: Point, _: &u32| if at.x % 3 == 0 { (60 - at.x).max(0) as f64 * 2.5 } else { 0.0 };
    let is_goal = |at: Point, &made: &u32| at.x == 60 && made >= 40;
    let route = solve_states(size, (Point::ZERO, 0), moves, estimate, is_goal).unwrap().unwrap();
    assert_eq!((route.cost(), route.states().len()), (20.0 * 3.0 + 20.0 * 5.0, 41));

    let mut search = StateSearch::new(size, (Point::ZERO, 0)).unwrap();
    while search.run(7, moves, estimate, is_goal) == Ok(Outcome::Paused) {
        assert_eq!(search.route(), None);
    }
    assert_eq!(search.route(), Some(route));
    let stuck = solve_states(Size::new(9, 1).unwrap(), (Point::ZERO, 0), moves, estimate, is_goal);
    assert_eq!(stuck, Ok(None));
}

#[test]
fn on_a_map_that_wraps_in_one_cell_no_cell_is_its_own_neighbour() {
    let mut map: Map = ".\n#\n#\n#\n.\n#".parse().unwrap();
    map.set_wrap(true).unwrap();
    let (mut maze, [top, middle, low]) = (Maze::new(map), [0, 2, 4].map(|y| Point::new(0, y)));
    assert_eq!(maze.neighbors(top, Diagonals::Never).unwrap().count(), 0);
    assert_eq!(maze.connected(top, low, Diagonals::Never), Ok(false));
    maze.set_wall(middle, false).unwrap();
    assert_eq!(maze.connected(top, middle, Diagonals::Never), Ok(false));
}

#[test]
fn a_paused_search_is_stale_once_a_waypoint_that_it_passed_is_blocked() {
    let (mut maze, mut searcher) = (Maze::new(".........".parse().unwrap()), Searcher::new());
    let query = Query::new(Point::ZERO, Point::new(8, 0)).movement(Movement::new().turn_cost(1.0));
    let query = query.via(Point::ZERO).closest(true).leave_blocked_start(true).budget(6);
    assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Paused));
    assert_eq!(searcher.resume(&maze), Ok(Outcome::Paused));
    maze.set_wall(Point::ZERO, true).unwrap();
    assert_eq!(searcher.resume(&maze), Ok(Outcome::Stale));
}

fn row_with_free_cells(costs: &[f64]) -> Maze {
    let costs = Grid::from_vec(Size::new(costs.len() as u32, 1).unwrap(), costs.to_vec()).unwrap();
    Maze::new(Map::from_raster(costs, Zero::Free, None).unwrap())
}

#[test]
fn every_best_cell_over_free_ground() {
    let best = |maze: &Maze, query: Query| {
        let searcher = searched(maze, &query.all_best(true), Outcome::Found);
        Vec::from_iter(searcher.best_cells().map(|cell| cell.x))
    };
    let [left, middle, right] = [0, 1, 2].map(|x| Point::new(x, 0));
    let mut maze = row_with_free_cells(&[0.0, 0.0, 1.0]);
    let turning = Movement::new().turn_cost(0.5);
    assert_eq!(best(&maze, Query::any(left, [left, middle]).movement(turning)), [0, 1]);

    maze.set_wall(middle, true).unwrap();
    assert_eq!(best(&maze, Query::new(middle, right).leave_blocked_start(true)), [1, 2]);
}

#[test]
fn an_agent_that_is_wider_than_its_floor_reaches_nothing_on_the_next() {
    let floors = [(); 2].map(|()| Map::new(Size::new(1, 6).unwrap()));
    let query = Query::new(Point::ZERO, Point::new(1, 0)).movement(Movement::new().agent_size(3));
    let maze = Maze::new(Map::from_floors(floors).unwrap());
    searched(&maze, &query.leave_blocked_start(true).within(7), Outcome::Unreachable);
}
