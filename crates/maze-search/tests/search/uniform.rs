//! Every search of a maze without costs, against plain Dijkstra.

use maze_search::{Algorithm, Diagonals, Map, Maze, Outcome, Point, PreparedMaze, Query, Searcher};
use proptest::prelude::*;

use crate::plain::{Agent, State, assert_near, least_cost};
use crate::worlds::Chance;

#[track_caller]
fn assert_shortest(
    agent: Agent,
    map: &Map,
    reached: &[State],
    end: Point,
    searcher: &Searcher,
    outcome: Outcome,
) {
    let route = searcher.route();
    let Some(cost) = least_cost(reached, end) else {
        return assert!(outcome == Outcome::Unreachable && route.is_empty());
    };
    assert_eq!(outcome, Outcome::Found, "{} to {end} in\n{map}", reached[0].point);
    assert_eq!(
        (route.points().next(), agent.walk(map, route).point),
        (Some(reached[0].point), end)
    );
    assert_near(route.cost(), cost);
}

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn routes_are_shortest_before_and_after_edits(seed: u64) {
        let (mut chance, mut searcher) = (Chance::new(seed), Searcher::new());
        let size = chance.size(24);
        let mut maze = Maze::new(chance.walls(size));
        for _ in 0..4 {
            let agent = Agent::new(chance.pick(&[Diagonals::Never, Diagonals::NoCorners]));
            let start = chance.open_point(maze.map());
            let reached = agent.reach(maze.map(), vec![agent.at(start)]);
            for _ in 0..8 {
                let end = chance.open_point(maze.map());
                for algorithm in [Algorithm::Auto, Algorithm::JumpPoint, Algorithm::AStar] {
                    let query = Query::new(start, end).movement(agent.diagonals).algorithm(algorithm);
                    match searcher.search(&maze, &query) {
                        Ok(outcome) => assert_shortest(agent, maze.map(), &reached, end, &searcher, outcome),
                        Err(_) => prop_assert!(maze.map().is_wall(start) || maze.map().is_wall(end)),
                    }
                }
            }
            (0..6).for_each(|_| chance.edit_walls(&mut maze));
        }
    }

    #[test]
    fn prepared_routes_are_shortest(seed: u64) {
        let (mut chance, mut searcher) = (Chance::new(seed), Searcher::new());
        let size = chance.size(16);
        let mut maze = Maze::new(chance.walls(size));
        chance.edit_walls(&mut maze);
        let agent = Agent::new(chance.pick(&[Diagonals::Never, Diagonals::NoCorners]));
        let prepared = PreparedMaze::new(maze, agent.diagonals).unwrap();
        let map = prepared.maze().map();
        for _ in 0..3 {
            let start = chance.open_point(map);
            let reached = agent.reach(map, vec![agent.at(start)]);
            for _ in 0..30 {
                let end = chance.open_point(map);
                match searcher.search_prepared(&prepared, start, end) {
                    Ok(outcome) => assert_shortest(agent, map, &reached, end, &searcher, outcome),
                    Err(_) => prop_assert!(map.is_wall(start) || map.is_wall(end)),
                }
            }
        }
    }

    #[test]
    fn walks_arrive_whenever_they_can(seed: u64) {
        let (mut chance, mut searcher) = (Chance::new(seed), Searcher::new());
        let size = chance.size(8);
        let (maze, agent) = (Maze::new(chance.walls(size)), Agent::new(Diagonals::Never));
        let [start, end] = [(); 2].map(|()| chance.open_point(maze.map()));
        prop_assume!(maze.map().is_open(start) && maze.map().is_open(end));
        let reached = agent.reach(maze.map(), vec![agent.at(start)]);
        let query = Query::new(start, end);
        let outcome = searcher.search(&maze, &query.clone().algorithm(Algorithm::BreadthFirst)).unwrap();
        assert_shortest(agent, maze.map(), &reached, end, &searcher, outcome);
        for walk in [Algorithm::DepthFirst, Algorithm::Linear, Algorithm::Manhattan] {
            prop_assert_eq!(searcher.search(&maze, &query.clone().algorithm(walk)), Ok(outcome));
            prop_assert!(outcome != Outcome::Found || agent.walk(maze.map(), searcher.route()).point == end);
        }
    }
}

#[test]
fn a_short_query_on_a_vast_map_looks_at_little() {
    let mut maze = Maze::new(Map::new(maze_search::Size::new(1500, 1500).unwrap()));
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
    let size = maze_search::Size::new(240_000, 3).unwrap();
    let map = Map::from_fn(size, |point| point.y == 1 && (1..239_999).contains(&point.x));
    let (prepared, mut searcher) =
        (PreparedMaze::new(Maze::new(map), Diagonals::NoCorners).unwrap(), Searcher::new());
    let outcome = searcher.search_prepared(&prepared, Point::new(9, 0), Point::new(239_998, 2));
    assert_eq!((outcome, searcher.route().cost()), (Ok(Outcome::Found), 239_993.0));
}
