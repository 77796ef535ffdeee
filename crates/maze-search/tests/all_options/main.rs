//! Every option at once, on maps of every character and under edits, against plain Dijkstra.
//!
//! `cargo xtask options` runs a million cases of it.

mod agents;
mod fields;
mod inputs;
mod plain;
mod routes;
mod turns;

use maze_search::{Algorithm, Diagonals, Maze, Outcome, Point, Query, Searcher};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::agents::{Agent, agent};
use crate::inputs::{Round, World};
use crate::plain::{Rules, assert_near};

fn config() -> Config {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let (cases, seed) = (number("GRIDTRAIL_CASES", 3000), number("GRIDTRAIL_SEED", 1));
    let rng_seed = RngSeed::Fixed(seed.into());
    Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 4000,
        ..Config::default()
    }
}

/// One maze, one searcher and one field last through all the rounds.
fn play(world: &World, agents: [Agent; 2], prepares: [bool; 2], rounds: &[Round]) {
    let (mut maze, mut searcher) = (Maze::new(world.map()), Searcher::new());
    let agents = agents.map(|agent| agent.suited_to(maze.map()));
    for (agent, _) in agents.iter().zip(prepares).filter(|&(_, prepares)| prepares) {
        assert_eq!(maze.prepare(agent.movement()).is_ok(), agent.turn_cost == 0.0);
    }
    let mut kept = None;
    for round in rounds {
        let agent = agents[usize::from(round.is_second_agent)];
        let rules = Rules::new(maze.map(), agent);
        routes::check(&maze, &mut searcher, &rules, &round.route);
        turns::check(&maze, &mut searcher, &rules, &round.route);
        if maze.prepared().len() == 0 {
            routes::check_same_when_reloaded(&maze, &mut searcher, &rules, &round.route);
        }
        if let Some(ask) = &round.field {
            kept = fields::check(&maze, &mut searcher, &rules, ask).or(kept);
        }
        routes::check_under_edits(&mut maze, &mut searcher, &rules, round);
        if let Some(kept) = &mut kept {
            fields::check_repair(&maze, &mut searcher, kept);
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn every_method_agrees_with_plain_dijkstra(
        world in inputs::world(),
        agents in [agent(), agent()],
        prepares in [prop::bool::weighted(0.25), prop::bool::weighted(0.1)],
        rounds in prop::collection::vec(inputs::round(), 1..5),
    ) {
        play(&world, agents, prepares, &rounds);
    }
}

proptest! {
    #![proptest_config(Config { cases: config().cases / 8, ..config() })]

    /// The faster methods have many rare branches, which take many routes to reach.
    #[test]
    fn so_do_many_routes_across_each_map(
        world in inputs::world(),
        agent in agent(),
        prepares: bool,
        start in inputs::place(),
        rounds in prop::collection::vec(inputs::round(), 0..3),
    ) {
        let (mut maze, mut searcher) = (Maze::new(world.map()), Searcher::new());
        let agent = Agent { turn_cost: 0.0, ..agent.suited_to(maze.map()) };
        let _ = prepares.then(|| maze.prepare(agent.movement()));
        routes::check_many(&maze, &mut searcher, &Rules::new(maze.map(), agent), start);
        for round in rounds {
            round.edits.iter().for_each(|edit| edit.apply(&mut maze));
            routes::check_many(&maze, &mut searcher, &Rules::new(maze.map(), agent), start);
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: config().cases / 30, ..config() })]

    #[test]
    fn so_do_many_tiles_under_edits_with_all_their_tables_or_some_or_none(
        world in inputs::terrain(),
        agent in agent(),
        budget in prop::sample::select(&[None, Some(300_000), Some(usize::MAX), Some(usize::MAX)][..]),
        rounds in prop::collection::vec((inputs::earthworks(), inputs::round()), 1..5),
    ) {
        let (mut maze, mut searcher, mut kept) = (Maze::new(world.map()), Searcher::new(), None);
        let agent = Agent { turn_cost: 0.0, ..agent.suited_to(maze.map()) };
        budget.into_iter().for_each(|bytes| _ = maze.prepare_within(agent.movement(), bytes).unwrap());
        for (edits, round) in &rounds {
            edits.iter().for_each(|edit| edit.apply(&mut maze));
            let rules = Rules::new(maze.map(), agent);
            routes::check(&maze, &mut searcher, &rules, &round.route);
            routes::check_many(&maze, &mut searcher, &rules, round.route.start.0);
            if let Some(ask) = &round.field {
                kept = fields::check(&maze, &mut searcher, &rules, ask).or(kept);
            }
            routes::check_under_edits(&mut maze, &mut searcher, &rules, round);
            kept.iter_mut().for_each(|kept| fields::check_repair(&maze, &mut searcher, kept));
        }
        budget.into_iter().for_each(|_| _ = maze.prepare(agent.movement()).unwrap());
        let rules = Rules::new(maze.map(), agent);
        routes::check_same_when_reloaded(&maze, &mut searcher, &rules, &rounds[0].1.route);
    }
}

proptest! {
    #![proptest_config(Config { cases: config().cases / 50, ..config() })]

    /// Landmarks take in a few edits otherwise than many, and steady ones otherwise than the first.
    #[test]
    fn a_prepared_maze_agrees_with_a_star_under_a_trickle_of_edits(
        world in inputs::terrain(),
        agent in agent(),
        edits in inputs::trickle(),
    ) {
        let (mut maze, mut searcher) = (Maze::new(world.map()), Searcher::new());
        let movement = Agent { turn_cost: 0.0, ..agent.suited_to(maze.map()) }.movement();
        maze.prepare(movement).unwrap();
        for (edit, ends) in edits {
            edit.apply(&mut maze);
            let [start, end] = ends.map(|place| place.on(maze.size()));
            let query = Query::new(start, end).movement(movement).allow_no_goal(true);
            let [ours, plain] = [Algorithm::Auto, Algorithm::AStar].map(|algorithm| {
                (searcher.search(&maze, &query.clone().algorithm(algorithm)), searcher.route().cost())
            });
            assert_eq!(ours.0, plain.0);
            assert_near(ours.1, plain.1, 1e-6);
        }
    }
}

#[test]
fn free_cells_on_a_side_of_a_tile_do_not_each_leave_the_crossing_to_the_other() {
    let (mut maze, mut searcher) = (Maze::new(World::free_hexagons().map()), Searcher::new());
    maze.prepare(Diagonals::Never).unwrap();
    maze.set_cost(Point::new(16, 15), 1.0).unwrap();
    let query = Query::new(Point::new(1, 35), Point::new(30, 5));
    assert_eq!(searcher.search(&maze, &query), Ok(Outcome::Found));
    assert_eq!(searcher.route().cost(), 4.0);
}
