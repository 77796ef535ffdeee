//! Every tick of random crowds, held against the plain rules.

use maze_agents::{Crowd, Diagonals, Maze, Outcome, Planner, Point, Portal, Size, Status, Unit};
use maze_search::{Generator, Style};

use crate::chance::Chance;
use crate::plain;

const RULES: [Diagonals; 4] =
    [Diagonals::Never, Diagonals::NoCorners, Diagonals::OneCorner, Diagonals::Always];

fn positions(crowd: &Crowd) -> Vec<Point> {
    crowd.positions().collect()
}

/// Makes a tick, holds it to the rules, and returns how many units moved.
pub(crate) fn checked_tick(crowd: &mut Crowd, diagonals: Diagonals) -> usize {
    let before = positions(crowd);
    let moves: Vec<_> = crowd.tick().iter().map(|it| (it.unit, it.from, it.to)).collect();
    let after = positions(crowd);
    assert!(!plain::collides(&before, &after));
    let all = crowd.units().zip(before).zip(after).map(|((unit, from), to)| (unit, from, to));
    assert_eq!(moves, all.filter(|(_, from, to)| from != to).collect::<Vec<_>>());
    for &(unit, from, to) in &moves {
        assert!(plain::moves(crowd.maze().map(), from, diagonals).contains(&to));
        assert_eq!(crowd.unit_at(to), Some(unit));
        let flanks = [Point::new(from.x, to.y), Point::new(to.x, from.y)];
        let crosses = |&(_, a, b): &(Unit, _, _)| flanks == [a, b] || flanks == [b, a];
        assert!(
            diagonals == Diagonals::Never || !moves.iter().any(|it| it.0 != unit && crosses(it))
        );
    }
    moves.len()
}

/// Adds, removes, orders or edits, at random. Some of it is refused.
fn meddle(crowd: &mut Crowd, chance: &mut Chance, rally: Point) {
    let point = chance.point(crowd.maze().size());
    let units: Vec<Unit> = crowd.units().chain([Unit::new(u64::MAX)]).collect();
    let unit = chance.pick(&units);
    _ = match chance.below(12) {
        0..=2 => crowd.add(point).map(drop),
        3 => crowd.remove(unit),
        4..=6 => crowd.set_goal(unit, point),
        7 | 8 => crowd.set_goal(unit, chance.pick(&[Some(rally), Some(rally), None])),
        9 => crowd.set_cost(point, chance.pick(&[0.25, 1.0, 7.0, 1e15])),
        _ => crowd.set_wall(point, chance.below(3) == 0),
    };
}

/// Changes a thin wall or a portal, or is refused.
fn rewire(crowd: &mut Crowd, chance: &mut Chance) {
    let [a, b] = [(); 2].map(|()| chance.point(crowd.maze().size()));
    _ = match (chance.below(6), crowd.maze().map().portals().first()) {
        (0, _) => crowd.add_portal(Portal::two_way(a, b).with_cost(chance.pick(&[0.5, 3.0]))),
        (1, Some(portal)) => crowd.remove_portal(portal.exit(), portal.entrance()).map(drop),
        _ => crowd.set_thin_wall(a, Point::new(a.x + 1, a.y), chance.below(2) == 0),
    };
}

#[test]
fn no_tick_breaks_a_rule_or_misreports_a_unit_whatever_changes() {
    for seed in 0..200 {
        let (mut chance, diagonals) = (Chance::new(seed), RULES[seed as usize % 4]);
        let (width, height) = (3 + chance.below(9), 1 + chance.below(7));
        let mut map = chance.map(width, height, 25);
        map.set_wrap(height > 2 && chance.below(3) == 0).unwrap();
        let is_shaped = seed % 8 == 0;
        if is_shaped {
            chance.reshape(&mut map);
        }
        let rally = chance.point(map.size());
        let can_prepare = !is_shaped && !map.wraps();
        let mut maze = Maze::new(map);
        if can_prepare && seed % 3 == 0 {
            maze.set_cost(rally, 2.0).unwrap();
            maze.prepare(diagonals).unwrap();
        }
        let mut crowd = Crowd::new(maze, diagonals).unwrap().seed(seed);
        for _ in 0..60 {
            (0..chance.below(6)).for_each(|_| meddle(&mut crowd, &mut chance, rally));
            if is_shaped {
                rewire(&mut crowd, &mut chance);
            }
            checked_tick(&mut crowd, diagonals);
            for (unit, point) in crowd.units().zip(positions(&crowd)) {
                let reached = plain::distances(crowd.maze().map(), point, diagonals);
                let allowed: &[Status] = match crowd.goal(unit).unwrap() {
                    None => &[Status::Idle],
                    Some(goal) if goal == point => &[Status::Arrived],
                    Some(goal) if reached.contains_key(&goal) => &[Status::Moving, Status::Settled],
                    Some(_) => &[Status::Unreachable],
                };
                let status = crowd.status(unit).unwrap();
                assert!(allowed.contains(&status), "seed {seed}: {unit} is {status}");
            }
        }
    }
}

/// Stepping aside alone leaves about three of four of these perfect mazes jammed for good.
#[test]
fn every_goal_is_reached_where_the_planner_finds_a_plan() {
    let mut solvable = 0;
    for seed in 0..120 {
        let (mut chance, diagonals) = (Chance::new(seed), RULES[seed as usize / 2 % 4]);
        let perfect = Generator::new(Size::new(17, 11).unwrap()).unwrap().style(Style::Perfect);
        let map = if seed % 2 == 0 { chance.map(14, 9, 30) } else { perfect.seed(seed).generate() };
        let open = plain::mainland(&map, Diagonals::Never);
        let agents = chance.agents(&open, open.len() / 7);
        let maze = Maze::new(map);
        if Planner::new(&maze, &agents).unwrap().solve(50_000) != Outcome::Solved {
            continue;
        }
        solvable += 1;
        let mut crowd = Crowd::new(maze, diagonals).unwrap().seed(seed);
        for agent in &agents {
            let unit = crowd.add(agent.start()).unwrap();
            crowd.set_goal(unit, (chance.below(5) > 0).then_some(agent.goal())).unwrap();
        }
        let is_over = |_| {
            checked_tick(&mut crowd, diagonals);
            crowd.units().all(|it| matches!(crowd.status(it), Ok(Status::Arrived | Status::Idle)))
        };
        assert!((0..3000).any(is_over), "seed {seed}");
    }
    assert!(solvable > 90, "{solvable}");
}

/// Rare changes let jams form, and then fall in the middle of their clearing.
#[test]
fn no_tick_breaks_a_rule_while_jams_are_cleared() {
    for seed in 0..24 {
        let (mut chance, diagonals) = (Chance::new(seed), RULES[seed as usize % 4]);
        let map = Generator::new(Size::new(13, 9).unwrap()).unwrap().seed(seed).generate();
        let agents = chance.agents(&plain::mainland(&map, diagonals), 12);
        let mut crowd = Crowd::new(Maze::new(map), diagonals).unwrap();
        for agent in &agents {
            let unit = crowd.add(agent.start()).unwrap();
            crowd.set_goal(unit, agent.goal()).unwrap();
        }
        for _ in 0..300 {
            if chance.below(8) == 0 {
                meddle(&mut crowd, &mut chance, agents[0].goal());
            }
            checked_tick(&mut crowd, diagonals);
        }
    }
}

#[test]
fn the_same_seed_and_orders_give_the_same_ticks() {
    let run = |seed| {
        let mut chance = Chance::new(3);
        let map = chance.map(12, 8, 15);
        let mut crowd = Crowd::new(Maze::new(map), Diagonals::NoCorners).unwrap().seed(seed);
        let tick = |_| {
            (0..3).for_each(|_| meddle(&mut crowd, &mut chance, Point::new(5, 5)));
            crowd.tick().to_vec()
        };
        (0..80).map(tick).collect::<Vec<_>>()
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}
