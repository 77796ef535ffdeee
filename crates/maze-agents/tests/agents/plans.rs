//! Whole plans.

use maze_agents::{
    Agent, Diagonals, Map, Maze, Outcome, Plan, Planner, Point, Portal, Size, check,
};

use crate::chance::Chance;
use crate::{at, maze, plain};

/// Holds a plan to the plain rules, as well as to the crate's checker.
fn assert_valid(maze: &Maze, agents: &[Agent], plan: &Plan) {
    let map = maze.map();
    assert_eq!(check(maze, agents, plan.paths()), Ok(()));
    for tick in 0..=plan.makespan() {
        let [before, after] = [tick, tick + 1].map(|tick| Vec::from_iter(plan.positions(tick)));
        assert!(!plain::collides(&before, &after));
        let is_legal = |(&from, to): (&Point, &Point)| {
            from == *to || plain::moves(map, from, Diagonals::Never).contains(to)
        };
        assert!(before.iter().zip(&after).all(is_legal));
    }
    for path in plan.paths() {
        assert!(!matches!(path[..], [.., a, b] if a == b), "a path goes past its last arrival");
    }
    let alone = |it: &Agent| plain::distances(map, it.start(), Diagonals::Never)[&it.goal()] as u64;
    assert_eq!(plan.lower_bound(), agents.iter().map(alone).sum::<u64>());
}

fn busy_problem(seed: u64) -> (Maze, Vec<Agent>) {
    let mut chance = Chance::new(seed);
    let mut map = chance.map(18, 10, 15);
    if seed.is_multiple_of(2) {
        chance.reshape(&mut map);
    }
    let agents = chance.agents(&plain::mainland(&map, Diagonals::Never), 40);
    (Maze::new(map), agents)
}

#[test]
fn a_small_problem_is_solved_exactly_when_exhaustive_search_solves_it() {
    let mut counts = [0, 0];
    for seed in 0..400 {
        let mut chance = Chance::new(seed);
        let (width, height, count) =
            (2 + chance.below(4), 1 + chance.below(3), 2 + chance.below(3));
        let mut map = chance.map(width, height, 30);
        if seed % 3 == 0 {
            chance.reshape(&mut map);
        }
        let count = if width * height > 8 { count.min(3) } else { count };
        let agents = chance.agents(&plain::mainland(&map, Diagonals::Never), count);
        let is_solvable = plain::is_solvable(&map, &agents);
        let maze = Maze::new(map);
        let mut planner = Planner::new(&maze, &agents).unwrap().seed(seed);
        let expected = if is_solvable { Outcome::Solved } else { Outcome::Impossible };
        assert_eq!(planner.solve(u64::MAX), expected, "seed {seed}");
        assert_eq!(planner.improve(500).is_some(), is_solvable);
        planner.plan().inspect(|plan| assert_valid(&maze, &agents, plan));
        counts[usize::from(is_solvable)] += 1;
    }
    assert!(counts.iter().all(|&count| count > 60), "{counts:?}");
}

#[test]
fn improving_keeps_a_plan_valid_and_lowers_its_cost() {
    for seed in 0..12 {
        let (maze, agents) = busy_problem(seed);
        let mut planner = Planner::new(&maze, &agents).unwrap();
        assert_eq!(planner.solve(10_000_000), Outcome::Solved, "seed {seed}");
        let mut costs = vec![planner.plan().unwrap().sum_of_costs()];
        for _ in 0..6 {
            costs.push(planner.improve(20_000).unwrap());
            let plan = planner.plan().unwrap();
            assert_valid(&maze, &agents, &plan);
            assert_eq!(Some(&plan.sum_of_costs()), costs.last());
        }
        assert!(costs.is_sorted_by(|a, b| a >= b) && costs[6] < costs[0], "{costs:?}");
    }
}

#[test]
fn the_seed_and_the_total_budget_decide_the_plan() {
    let (maze, agents) = busy_problem(1);
    let plan = |seed, slice: u64| {
        let mut planner = Planner::new(&maze, &agents).unwrap().seed(seed);
        while planner.solve(slice) == Outcome::OutOfBudget {}
        (0..60_000 / slice).for_each(|_| assert!(planner.improve(slice).is_some()));
        planner.plan().unwrap()
    };
    assert_eq!(plan(7, 60_000), plan(7, 60_000));
    assert_eq!(plan(7, 60_000), plan(7, 10));
    assert_ne!(plan(7, 60_000), plan(8, 60_000));
}

#[test]
fn running_out_of_budget_is_not_a_proof() {
    let agents = [Agent::new(at(0, 0), at(7, 0)), Agent::new(at(7, 0), at(0, 0))];
    let mut planner = Planner::new(&maze("........"), &agents).unwrap();
    assert_eq!(planner.solve(0), Outcome::OutOfBudget);
    assert_eq!(planner.solve(50), Outcome::OutOfBudget);
    assert_eq!((planner.improve(50), planner.plan()), (None, None));
    assert_eq!(planner.solve(1_000_000), Outcome::Impossible);
    assert_eq!(planner.solve(0), Outcome::Impossible);
}

#[test]
fn nothing_to_do_is_a_plan_that_costs_nothing() {
    for agents in [&[][..], &[Agent::new(at(1, 0), at(1, 0))]] {
        let mut planner = Planner::new(&maze("..."), agents).unwrap();
        assert_eq!(planner.solve(1), Outcome::Solved);
        assert_eq!(planner.improve(u64::MAX), Some(0));
        assert_eq!(planner.plan().unwrap().makespan(), 0);
    }
}

#[test]
fn a_push_as_long_as_the_crowd_needs_no_stack() {
    let line = Maze::new(Map::new(Size::new(20_001, 1).unwrap()));
    let agents: Vec<_> = (0..20_000).map(|x| Agent::new(at(x, 0), at(x + 1, 0))).collect();
    let mut planner = Planner::new(&line, &agents).unwrap();
    assert_eq!(planner.solve(1_000_000), Outcome::Solved);
    assert_eq!(planner.plan().unwrap().makespan(), 1);
}

#[test]
fn errors_name_the_agent() {
    let refusal = |start, goal| {
        let agents = [Agent::new(at(0, 0), at(1, 0)), Agent::new(start, goal)];
        let error = Planner::new(&maze("...#.\n...#."), &agents).unwrap_err();
        assert_eq!(error.agent(), Some(1));
        error.to_string()
    };
    let refusals = [
        (at(5, 0), at(2, 1), "the start (5, 0) of agent 1 is outside the 5 × 2 maze"),
        (at(2, 1), at(0, -1), "the goal (0, -1) of agent 1 is outside the 5 × 2 maze"),
        (at(3, 0), at(2, 1), "the start (3, 0) of agent 1 is on a wall"),
        (at(2, 1), at(3, 1), "the goal (3, 1) of agent 1 is on a wall"),
        (at(0, 0), at(2, 1), "agents 0 and 1 share the start (0, 0)"),
        (at(2, 1), at(1, 0), "agents 0 and 1 share the goal (1, 0)"),
        (at(2, 1), at(4, 0), "agent 1 has no route from (2, 1) to its goal (4, 0)"),
    ];
    for (start, goal, message) in refusals {
        assert_eq!(refusal(start, goal), message);
    }
}

#[test]
fn costs_and_problems_past_the_limit_are_refused() {
    let mut costly = maze("..");
    costly.set_cost(at(1, 0), 3.0).unwrap();
    assert_eq!(
        Planner::new(&costly, &[]).unwrap_err().to_string(),
        "the move from (0, 0) to (1, 0) costs 3.0, but a plan counts each move as one tick"
    );
    let size = Size::new(400, 300).unwrap();
    let agents: Vec<_> = size.points().map(|point| Agent::new(point, point)).collect();
    assert_eq!(
        Planner::new(&Maze::new(Map::new(size)), &agents).unwrap_err().to_string(),
        "120000 agents times 120000 open cells is past the limit of 8589934592"
    );
}

#[test]
fn one_way_moves_are_refused() {
    let (a, b) = (at(0, 0), at(1, 0));
    let (mut wall, mut portal) = (maze("..."), maze("..."));
    wall.set_one_way_wall(b, a, true).unwrap();
    portal.add_portal(Portal::one_way(a, b)).unwrap();
    for maze in [wall, portal] {
        let message = Planner::new(&maze, &[]).unwrap_err().to_string();
        assert!(message.starts_with("the move from (0, 0) to (1, 0) is one-way"));
    }
}

#[test]
fn a_planner_honours_or_refuses_all_that_a_map_can_hold() {
    let plan = |change: &dyn Fn(&mut Map)| {
        let mut map: Map = "....\n....\n....".parse().unwrap();
        change(&mut map);
        let agents = [Agent::new(at(0, 0), at(3, 2))];
        Planner::new(&Maze::new(map), &agents)
            .map(|it| it.lower_bound())
            .map_err(|it| it.to_string())
    };
    // Areas and heights cost nothing to an agent with no table and no rule for slopes.
    assert_eq!(plan(&|map| map.set_area(at(1, 0), 3).unwrap()), Ok(5));
    assert_eq!(plan(&|map| map.set_height(at(1, 0), 9.0).unwrap()), Ok(5));
    assert_eq!(plan(&|map| map.set_wrap(grid_geometry::Wrap::X).unwrap()), Ok(3));
    assert_eq!(plan(&|map| map.set_wrap(grid_geometry::Wrap::Y).unwrap()), Ok(4));
    let floors = |map: &mut Map, cost| {
        *map = Map::from_floors(vec!["..\n..\n..".parse().unwrap(); 2]).unwrap();
        map.add_stairs((0, at(0, 2)), (1, at(1, 0)), cost).unwrap();
    };
    assert_eq!(plan(&|map| floors(map, 1.0)), Ok(5));
    let toll = maze_agents::EdgeCost::new().with_extra(2.0);
    let refusals = [
        plan(&|map| floors(map, 3.0)),
        plan(&|map| map.set_edge_cost(at(1, 1), at(2, 1), toll).unwrap()),
        plan(&|map| {
            map.set_cell_size(Some(maze_search::CellSize { width: 3.0, height: 3.0 })).unwrap()
        }),
    ];
    for refusal in refusals {
        assert!(
            refusal.unwrap_err().ends_with("costs 3.0, but a plan counts each move as one tick")
        );
    }
    let void = |map: &mut Map| (0..3).for_each(|y| map.set_height(at(1, y), f64::NAN).unwrap());
    assert!(plan(&void).unwrap_err().contains("has no route"));
}
