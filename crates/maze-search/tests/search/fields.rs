//! Fields, against plain Dijkstra.

use maze_search::{Direction8, FieldQuery, Map, Maze, Point, Rule, Scene, Searcher, Size};
use proptest::prelude::*;

use crate::plain::{assert_near, least_cost};
use crate::worlds::Chance;

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn distances_and_steps_are_those_of_shortest_routes(seed: u64, is_toward: bool, by_rule: bool) {
        let (mut chance, mut searcher) = (Chance::new(seed), Searcher::new());
        let (maze, agent) = (Maze::new(chance.terrain()), chance.agent());
        let (map, range) = (maze.map(), chance.pick(&[f64::INFINITY, f64::INFINITY, 0.0, 6.0005, 30.0005]));
        let mut sources: Vec<Point> = (0..=chance.below(3)).map(|_| chance.open_point(map)).collect();
        sources.retain(|&source| agent.fits(map, source));
        if sources.is_empty() {
            return Ok(());
        }
        let query = if is_toward { FieldQuery::toward(sources.clone()) } else { FieldQuery::outward_from(sources.clone()) };
        let query = query.movement(agent.movement()).range(range);
        let rule = Rule::new(map.size(), 0.3, |from, to| map.cost(to).filter(|_| map.is_open(from) && map.is_open(to)));
        let field = if by_rule { searcher.field_by(&rule.unwrap(), &query) } else { searcher.field(&maze, &query) };
        let field = field.unwrap();

        let outward = agent.reach(map, sources.iter().map(|&source| agent.at(source)).collect());
        let nearby = field.reached().map(|(point, _)| point).step_by(5).take(3);
        for point in nearby.chain([(); 3].map(|()| chance.open_point(map))).filter(|&point| agent.fits(map, point)) {
            let expected = match is_toward {
                true => agent.reach(map, vec![agent.at(point)]).iter().find(|to| sources.contains(&to.point)).map(|to| to.cost),
                false => least_cost(&outward, point),
            };
            let expected = expected.filter(|&cost| cost <= range);
            prop_assert_eq!(field.distance(point).is_some(), expected.is_some());
            let (Some(distance), Some(expected)) = (field.distance(point), expected) else { continue };
            assert_near(distance, expected);

            let mut state = agent.at(point);
            while let Some(way) = field.step_toward(state.point) {
                prop_assert!(field.distance(state.point + way) < field.distance(state.point));
                state = agent.step(map, state, way).unwrap();
            }
            prop_assert!(agent.turn_cost > 0.0 && range.is_finite() || sources.contains(&state.point));
            if is_toward && agent.turn_cost == 0.0 {
                assert_near(state.cost, expected);
            }

            let beyond = |way| field.distance(point + way).unwrap_or(f64::INFINITY);
            let legal = Direction8::ALL.into_iter().filter(|&way| agent.step(map, agent.at(point), way).is_some());
            let farthest = legal.map(beyond).reduce(f64::max).filter(|&farthest| farthest > distance);
            prop_assert_eq!(field.step_away(point).map(beyond), farthest);
        }
    }
}

#[test]
fn a_range_includes_its_edge_and_bounds_the_work() {
    let (maze, mut searcher) = (Maze::new(Map::new(Size::new(900, 700).unwrap())), Searcher::new());
    let field = searcher
        .field(&maze, &FieldQuery::outward_from([Point::new(400, 300)]).range(2.0))
        .unwrap();
    assert_eq!(field.reached().count(), 13);
    assert_eq!(field.distance(Point::new(402, 300)), Some(2.0));
    assert_eq!(field.distance(Point::new(i64::MIN, i64::MAX)), None);
    assert_eq!(searcher.visited(), 13);
}

#[test]
fn a_blocked_source_counts_only_when_asked() {
    let (maze, mut searcher) = (Maze::new("..#....".parse().unwrap()), Searcher::new());
    let query = FieldQuery::toward([Point::new(2, 0), Point::new(6, 0)]);
    assert_eq!(searcher.field(&maze, &query).unwrap().distance(Point::ZERO), None);
    let field = searcher.field(&maze, &query.blocked_sources(true)).unwrap();
    let mut scene = Scene::new(maze.size().bounds(), maze.size());
    field.draw(&mut scene);
    assert_eq!(scene.to_string(), "9 4 0 4 9 4 0 \n");
}
