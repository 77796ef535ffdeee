//! Rules that stand on a maze, and movement points, on maps whose answers are known.

use maze_search::{
    Diagonals, FieldQuery, Map, Maze, Move, Movement, Outcome, Point, Portal, Query, Rule,
    SearchError, Searcher, Size,
};

fn corridor() -> Maze {
    Maze::new(Map::new(Size::new(9, 1).unwrap()))
}

fn to(x: i64) -> Query {
    Query::new(Point::ZERO, Point::new(x, 0))
}

fn doubling(step: &Move) -> Option<f64> {
    Some(step.so_far().max(step.cost()))
}

#[test]
fn the_cost_so_far_is_exact_and_runs_on_through_waypoints() {
    let (maze, mut searcher) = (Maze::new(Map::new(Size::new(6, 5).unwrap())), Searcher::new());
    let rule = Rule::on(&maze, 1.0, doubling).unwrap();
    let king = Movement::from(Diagonals::Always).diagonal_cost(1.0);
    let query = Query::new(Point::ZERO, Point::new(4, 4)).via(Point::new(2, 2)).movement(king);
    assert_eq!(searcher.search_by(&rule, &query), Ok(Outcome::Found));
    assert_eq!(searcher.route().cost(), 8.0);
}

#[test]
fn in_a_field_it_begins_at_the_value_of_the_source() {
    let (maze, mut searcher) = (corridor(), Searcher::new());
    let query = FieldQuery::outward_from([]).source(Point::ZERO, -2.0).range(4.0);
    let field = searcher.field_by(&Rule::on(&maze, 1.0, doubling).unwrap(), &query).unwrap();
    assert!(field.reached().map(|(_, cost)| cost).eq([-2.0, -1.0, 0.0, 1.0, 2.0, 4.0]));
}

#[test]
fn a_rule_may_make_a_portal_cheaper() {
    let (mut maze, mut searcher) = (corridor(), Searcher::new());
    maze.add_portal(Portal::one_way(Point::ZERO, Point::new(8, 0)).with_cost(50.0)).unwrap();
    let rule = Rule::on(&maze, 1.0, |step| Some(if step.is_portal() { 1.0 } else { step.cost() }));
    let query = Query::new(Point::new(2, 0), Point::new(8, 0));
    assert_eq!(searcher.search_by(&rule.unwrap(), &query), Ok(Outcome::Found));
    assert_eq!(searcher.route().cost(), 3.0);
}

#[test]
fn what_a_rule_cannot_honour_is_an_error() {
    let (maze, mut searcher) = (corridor(), Searcher::new());
    let is_conflict = |error| matches!(error, Some(SearchError::Conflict { .. }));
    let rule = Rule::on(&maze, 1.0, doubling).unwrap();
    for query in [to(3).straight(true), to(3).all_best(true), to(3).enter_blocked_end(true)] {
        assert!(
            is_conflict(searcher.search_by(&rule, &query).err()) && searcher.route().is_empty()
        );
    }
    assert!(is_conflict(searcher.field_by(&rule, &FieldQuery::toward([Point::ZERO])).err()));
    let outward = FieldQuery::outward_from([Point::ZERO]);
    let mut field = searcher.field_by(&rule, &outward).unwrap().clone();
    assert!(is_conflict(searcher.repair(&maze, &mut field).err()));
    for price in [0.5, f64::NAN, f64::INFINITY] {
        let outcome = searcher.search_by(&Rule::on(&maze, 1.0, |_| Some(price)).unwrap(), &to(3));
        assert!(matches!(outcome, Err(SearchError::RuleCost { .. })));
    }
}

#[test]
fn a_paused_search_by_a_rule_is_stale_after_an_edit() {
    let (mut maze, mut searcher) = (corridor(), Searcher::new());
    let rule = Rule::on(&maze, 1.0, doubling).unwrap();
    assert_eq!(searcher.search_by(&rule, &to(8).budget(2)), Ok(Outcome::Paused));
    assert_eq!(searcher.resume_by(&rule), Ok(Outcome::Paused));
    maze.set_wall(Point::new(1, 0), true).unwrap();
    assert_eq!(searcher.resume_by(&Rule::on(&maze, 1.0, doubling).unwrap()), Ok(Outcome::Stale));
}

#[test]
fn thirds_of_a_point_fill_a_turn_and_a_zone_ends_it() {
    let (mut maze, mut searcher) = (corridor(), Searcher::new());
    let road = Movement::new().area_cost(0, 1.0 / 3.0).area_cost(1, 1.5);
    let mut cost = |maze: &Maze, query: Query| {
        let _ = searcher.search(maze, &query.movement(road).movement_points(1.0)).unwrap();
        (searcher.route().cost() * 3.0).round()
    };
    assert_eq!(cost(&maze, to(7)), 7.0);
    assert_eq!(cost(&maze, to(7).points_spent(0.4)), 8.0);
    assert_eq!(cost(&maze, to(7).zones_of_control([Point::new(4, 0)])), 9.0);
    maze.set_area(Point::new(5, 0), 1).unwrap();
    assert_eq!(cost(&maze, to(7)), f64::INFINITY);
}

#[test]
fn a_field_by_turns_is_repaired_by_turns() {
    let (mut maze, mut searcher) = (corridor(), Searcher::new());
    let query = FieldQuery::outward_from([Point::ZERO]).movement_points(3.0).range(6.0);
    let mut field = searcher.field(&maze, &query).unwrap().clone();
    maze.set_cost(Point::new(3, 0), 2.0).unwrap();
    searcher.repair(&maze, &mut field).unwrap();
    assert!(field.reached().map(|(_, cost)| cost).eq([0.0, 1.0, 2.0, 5.0, 6.0]));
}

#[test]
fn movement_points_refuse_what_they_cannot_honour() {
    let (maze, mut searcher, by_turns) = (corridor(), Searcher::new(), to(3).movement_points(2.0));
    for query in [
        to(3).movement_points(0.0),
        to(3).movement_points(f64::NAN),
        to(3).points_spent(1.0),
        to(3).zones_of_control([Point::ZERO]),
        by_turns.clone().points_spent(2.5),
        by_turns.clone().zones_of_control([Point::new(9, 0)]),
        by_turns.clone().straight(true),
        by_turns.clone().tolerate_edits(true),
    ] {
        assert!(searcher.search(&maze, &query).is_err(), "{query:?}");
    }
    assert!(searcher.search_by(&Rule::on(&maze, 1.0, doubling).unwrap(), &by_turns).is_err());
    assert!(
        searcher.field(&maze, &FieldQuery::toward([Point::ZERO]).movement_points(2.0)).is_err()
    );
}

#[test]
fn no_step_away_is_one_that_the_rule_refuses() {
    for wraps in [false, true] {
        let mut map = Map::new(Size::new(9, 1).unwrap());
        map.set_wrap(wraps).unwrap();
        let (maze, mut searcher, source) = (Maze::new(map), Searcher::new(), Point::new(2, 0));
        let rule = Rule::on(&maze, 1.0, |step| (step.to().x < 5).then_some(1.0)).unwrap();
        for query in [FieldQuery::outward_from([source]), FieldQuery::toward([source])] {
            let field = searcher.field_by(&rule, &query).unwrap();
            let flees = [0, 1, 3, 4].map(|x| field.step_away(Point::new(x, 0)).is_some());
            assert_eq!(flees, [false, true, true, false]);
        }
    }
}
