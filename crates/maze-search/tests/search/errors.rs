use maze_search::{
    Algorithm, Diagonals, Direction, FieldQuery, HexLayout, Map, Maze, Movement, Point, Query,
    Rule, Searcher, solve,
};

#[test]
fn errors_name_the_place_and_the_cause() {
    let maze = Maze::new("...#\n....".parse().unwrap());
    let mut costly = maze.clone();
    costly.set_cost(Point::ZERO, 2.0).unwrap();
    let (wall, end, mut searcher) = (Point::new(3, 0), Point::new(2, 1), Searcher::new());
    let query = || Query::new(Point::ZERO, end);
    let moving = |movement: Movement| query().movement(movement);
    let mut messages = Vec::from(
        [
            Query::any(Point::ZERO, []),
            Query::new(wall, end),
            Query::new(Point::ZERO, wall),
            Query::any(Point::ZERO, [end, Point::new(4, 0)]).closest(true),
            query().via(wall),
            moving(Movement::new().agent_size(3)),
            moving(Movement::new().agent_size(0)),
            moving(Movement::new().diagonal_cost(f64::NAN)),
            moving(Movement::new().turn_cost(-1.0)),
            moving(Movement::new().turn_cost(1e300)),
            moving(Diagonals::NoCorners.into()).algorithm(Algorithm::BreadthFirst),
            moving(Movement::from(Diagonals::Always).diagonal_cost(3.0))
                .algorithm(Algorithm::JumpPoint),
            moving(Movement::new().clearance(-1.0)),
            moving(Movement::new().clearance(1.5)),
            query().max_cost(f64::NAN),
            query().within(1).stop_beside_end(true),
            query().all_best(true).algorithm(Algorithm::BreadthFirst),
            moving(Movement::new().turn_cost(1.0)).algorithm(Algorithm::JumpPoint),
            query().closest(true).algorithm(Algorithm::Linear),
        ]
        .map(|query| searcher.search(&maze, &query).unwrap_err()),
    );
    let too_cheap = Rule::new(maze.size(), 1.0, |_, _| Some(0.5)).unwrap();
    let mut outside = maze_search::Overlay::new();
    outside.set(Point::new(-1, 0), 1.0).unwrap();
    let mut hexagons = maze.map().clone();
    hexagons.set_hex(Some(HexLayout::OddR)).unwrap();
    let mut hexagons = Maze::new(hexagons);
    messages.extend([
        searcher.search(&hexagons, &moving(Diagonals::Always.into())).unwrap_err(),
        searcher.search(&hexagons, &moving(Movement::new().agent_size(2))).unwrap_err(),
        searcher.search(&hexagons, &moving(Movement::new().facing(Direction::Up))).unwrap_err(),
        hexagons.prepare(Movement::new().turn_cost(1.0)).unwrap_err(),
        searcher.search(&maze, &moving(Movement::new().area_cost(3, 0.0))).unwrap_err(),
        searcher.search(&maze, &moving(Movement::new().climb_cost(-1.0))).unwrap_err(),
        searcher.search(&maze, &moving(Movement::new().max_drop(f64::NAN))).unwrap_err(),
        outside.set(end, -2.0).unwrap_err(),
        searcher.search(&maze, &query().overlay(&outside)).unwrap_err(),
        searcher.search_by(&too_cheap, &query().overlay(&outside)).unwrap_err(),
        searcher.search_by(&too_cheap, &moving(Movement::new().clearance(1.0))).unwrap_err(),
        searcher.field(&maze, &FieldQuery::toward([]).source(end, f64::INFINITY)).unwrap_err(),
        searcher.search(&costly, &query().algorithm(Algorithm::JumpPoint)).unwrap_err(),
        searcher.search_by(&too_cheap, &query()).unwrap_err(),
        searcher.search_by(&too_cheap, &query().algorithm(Algorithm::DepthFirst)).unwrap_err(),
        Rule::new(maze.size(), 0.0, |_, _| None).unwrap_err(),
        searcher.field(&maze, &FieldQuery::toward([wall])).unwrap_err(),
        searcher.field(&maze, &FieldQuery::outward_from([end]).range(-1.0)).unwrap_err(),
        solve(&Map::new(maze.size())).unwrap_err(),
    ]);
    insta::assert_snapshot!(messages.iter().map(|error| format!("{error}\n")).collect::<String>());
}
