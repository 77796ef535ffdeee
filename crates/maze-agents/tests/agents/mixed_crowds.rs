//! Every tick of random crowds with mixed units, holds and edits on every shape of map, and a save
//! in mid-run.

use std::collections::{HashMap, HashSet, VecDeque};

use grid_geometry::{Direction, Wrap};
use maze_agents::{
    Crowd, Diagonals, EdgeCost, Map, Maze, Movement, Point, Portal, Size, Status, Unit,
};

use crate::chance::Chance;
use crate::saving::reloaded;
use crate::{at, cells_of, checked_mixed_tick, size_of};

/// The cells that a unit alone could reach, with the held units for walls if there are any.
fn reach(crowd: &Crowd, unit: Unit, held: &HashSet<Point>) -> HashSet<Point> {
    let (movement, start) = (crowd.movement_of(unit).unwrap(), crowd.position(unit).unwrap());
    let mut map = crowd.maze().map().clone();
    held.iter().for_each(|&cell| map.set_wall(cell, true).unwrap());
    let (maze, mut seen, mut queue) =
        (Maze::new(map), HashSet::from([start]), VecDeque::from([start]));
    while let Some(cell) = queue.pop_front() {
        let next = maze.neighbors(cell, movement).unwrap().map(|(to, _)| to);
        queue.extend(next.filter(|&to| seen.insert(to)));
    }
    seen
}

fn random_map(chance: &mut Chance) -> Map {
    let (width, height) = (5 + chance.below(9), 4 + chance.below(7));
    let mut map = chance.map(width, height, 7);
    match chance.below(6) {
        0 => chance.reshape(&mut map),
        1 => map.set_wrap(chance.pick(&[Wrap::X, Wrap::Y, Wrap::Both])).unwrap(),
        2 => {
            map = Map::from_floors([map, chance.map(width, height, 7)]).unwrap();
            map.add_stairs((0, at(1, 1)), (1, at(0, 1)), 2.0).unwrap();
        }
        _ => {}
    }
    map
}

/// Adds, removes, orders, holds or edits, at random. Some of it is refused.
fn meddle(crowd: &mut Crowd, chance: &mut Chance, rally: Point) {
    let size = crowd.maze().size();
    let (point, far) = (chance.point(size), chance.point(size));
    let next = size.wrap(point + chance.pick(&Direction::ALL));
    let unit = chance.pick(&crowd.units().chain([Unit::new(u64::MAX)]).collect::<Vec<_>>());
    let (is_set, own) = (chance.below(3) == 0, crowd.movement());
    let sized = own.agent_size(chance.pick(&[1, 1, 1, 2, 2, 3, 4]));
    let movements = [
        sized,
        sized,
        sized.area_cost(1, f64::INFINITY).area_cost(2, 0.5),
        sized.max_climb(1.0),
        own.diagonals(Diagonals::Always),
    ];
    _ = match chance.below(26) {
        0..=5 => crowd.add_with(point, chance.pick(&movements)).map(drop),
        6 => crowd.remove(unit),
        7..=11 => crowd.set_goal(unit, point),
        12..=14 => crowd.set_goal(unit, chance.pick(&[Some(rally), Some(rally), None])),
        15..=17 => crowd.hold(unit, is_set),
        18 => crowd.set_cost(point, chance.pick(&[0.25, 1.0, 7.0, 1e15])),
        19 => crowd.set_wall(point, is_set),
        20 => crowd.set_area(point, chance.below(3) as u8),
        21 => crowd.set_height(point, chance.pick(&[0.0, 1.0, 2.0, f64::NAN])),
        22 => crowd.set_edge_cost(point, next, EdgeCost::new().with_extra(3.0)),
        23 => crowd.set_one_way_wall(point, next, is_set),
        24 => crowd.set_thin_wall(point, next, is_set),
        _ if is_set => crowd
            .add_portal(chance.pick(&[Portal::one_way(point, far), Portal::two_way(point, far)])),
        _ => match crowd.maze().map().portals().first() {
            Some(portal) => crowd.remove_portal(portal.entrance(), portal.exit()).map(drop),
            None => crowd.remove_edge_cost(point, next),
        },
    };
}

fn statuses(crowd: &Crowd) -> Vec<Status> {
    crowd.units().map(|unit| crowd.status(unit).unwrap()).collect()
}

#[test]
fn no_tick_breaks_a_rule_and_a_restored_crowd_has_the_same_future() {
    let mut seen: HashMap<Status, usize> = HashMap::new();
    for seed in 0..240 {
        let mut chance = Chance::new(seed);
        let map = random_map(&mut chance);
        let rule = if map.hex().is_some() { Diagonals::Never } else { chance.pick(Diagonals::ALL) };
        let (rally, mut crowd) =
            (chance.point(map.size()), Crowd::new(Maze::new(map), rule).unwrap().seed(seed));
        crowd.set_budget(chance.pick(&[None, None, Some(1), Some(300)]));
        if seed % 3 == 0 {
            crowd.prepare(rule).unwrap();
        }
        let (mut twin, busyness) = (None, chance.pick(&[2, 5]));
        for tick in 0..70 {
            for _ in 0..if tick == 0 { 60 } else { chance.below(busyness) } {
                let same = chance.below(1 << 30) as u64;
                twin.iter_mut().for_each(|twin| meddle(twin, &mut Chance::new(same), rally));
                meddle(&mut crowd, &mut Chance::new(same), rally);
            }
            if chance.below(20) == 0 {
                twin = Some(reloaded(&mut crowd));
            }
            let moves = checked_mixed_tick(&mut crowd);
            if let Some(twin) = &mut twin {
                assert_eq!(twin.tick(), moves, "seed {seed}, tick {tick}");
                assert_eq!(statuses(twin), statuses(&crowd), "seed {seed}, tick {tick}");
            }
            statuses(&crowd).into_iter().for_each(|status| *seen.entry(status).or_default() += 1);
        }
        assert_statuses_are_true(&mut crowd, seed);
    }
    let common = [Status::Moving, Status::Arrived, Status::Settled, Status::Waiting, Status::Held];
    assert!(common.iter().all(|status| seen[status] > 500), "{seen:?}");
}

/// Once its searches have caught up, a unit is unreachable exactly when it has no way to its goal.
fn assert_statuses_are_true(crowd: &mut Crowd, seed: u64) {
    crowd.set_budget(u64::MAX);
    (0..3).for_each(|_| _ = checked_mixed_tick(crowd));
    let held = crowd.units().filter(|&unit| crowd.status(unit) == Ok(Status::Held));
    let held: HashSet<Point> = held.flat_map(|unit| cells_of(crowd, unit)).collect();
    for unit in crowd.units() {
        let (status, Some(goal)) = (crowd.status(unit).unwrap(), crowd.goal(unit).unwrap()) else {
            continue;
        };
        match status {
            Status::Unreachable => {
                assert!(!reach(crowd, unit, &held).contains(&goal), "seed {seed}, {unit}")
            }
            Status::Stuck | Status::Settled => {
                assert!(reach(crowd, unit, &HashSet::new()).contains(&goal), "seed {seed}, {unit}");
            }
            Status::Arrived => assert_eq!(crowd.position(unit), Ok(goal)),
            _ => {}
        }
    }
}

#[test]
fn units_of_every_size_reach_their_goals_through_doors() {
    let is_wall =
        |Point { x, y }| x % 20 == 19 && !(6..10).contains(&(y % 16)) || y == 15 && x % 20 > 4;
    let maze = Maze::new(Map::from_fn(Size::new(59, 31).unwrap(), is_wall));
    for seed in 0..8 {
        let (mut chance, rule) = (Chance::new(seed), Diagonals::ALL[seed as usize % 2]);
        let [mut crowd, mut goals] = [(); 2].map(|()| Crowd::new(maze.clone(), rule).unwrap());
        for size in [4, 3, 3, 2, 2, 2, 1, 1, 1, 1].repeat(3) {
            let mut place = |crowd: &mut Crowd| loop {
                let movement = Movement::from(rule).agent_size(size);
                if let Ok(unit) = crowd.add_with(chance.point(maze.size()), movement) {
                    break unit;
                }
            };
            let (unit, goal) = (place(&mut crowd), place(&mut goals));
            assert_eq!(size_of(&crowd, unit), i64::from(size));
            crowd.set_goal(unit, goals.position(goal).unwrap()).unwrap();
        }
        let is_over = |_| {
            checked_mixed_tick(&mut crowd);
            statuses(&crowd).iter().all(|&status| status == Status::Arrived)
        };
        assert!((0..1500).any(is_over), "seed {seed}");
    }
}
