//! Who gives way to whom, in set scenes.

use maze_agents::{Crowd, Diagonals, EdgeCost, Map, Maze, Movement, Point, Size, Status, Unit};

use crate::{at, checked_mixed_tick, maze};

/// A crowd with a unit for each size, start and goal.
fn crowd_on(maze: Maze, tasks: &[(u32, Point, Point)]) -> Crowd {
    let mut crowd = Crowd::new(maze, Diagonals::Never).unwrap();
    for &(size, start, goal) in tasks {
        let unit = crowd.add_with(start, Movement::new().agent_size(size)).unwrap();
        crowd.set_goal(unit, goal).unwrap();
    }
    crowd
}

fn status(crowd: &Crowd, number: u64) -> Status {
    crowd.status(Unit::new(number)).unwrap()
}

/// Ticks until no unit is on its way, and gives the ticks and each unit's moves.
fn finish(crowd: &mut Crowd) -> (usize, Vec<usize>) {
    let mut moves = vec![0; crowd.units().len()];
    let is_over = |_: &usize| {
        checked_mixed_tick(crowd).iter().for_each(|step| moves[step.unit.number() as usize] += 1);
        let is_busy =
            |it| matches!(crowd.status(it), Ok(Status::Moving | Status::Waiting | Status::Stuck));
        !crowd.units().any(is_busy)
    };
    ((1..1000).find(is_over).expect("the crowd never rests"), moves)
}

fn ring(lane: i64) -> Maze {
    let is_wall = |Point { x, y }| y == lane && (lane..41 - lane).contains(&x);
    Maze::new(Map::from_fn(Size::new(41, 2 * lane as u32 + 1).unwrap(), is_wall))
}

#[test]
fn a_unit_walks_round_a_ring_rather_than_shove_a_guard() {
    for x in [5, 20, 35] {
        let mut crowd = crowd_on(ring(1), &[(1, at(x, 0), at(x, 0)), (1, at(0, 0), at(40, 0))]);
        assert_eq!(finish(&mut crowd), (44, vec![0, 44]));
    }
    let mut crowd = crowd_on(ring(2), &[(2, at(9, 0), at(9, 0)), (2, at(0, 0), at(39, 0))]);
    assert!(matches!(finish(&mut crowd), (..=66, moves) if moves[0] == 0));
}

#[test]
fn two_groups_take_turns_on_a_bridge() {
    let map = Map::from_fn(Size::new(20, 7).unwrap(), |at| (5..15).contains(&at.x) && at.y != 3);
    let ends = (0..14).map(|n| (at(n / 7, n % 7), at(19 - n / 7, n % 7)));
    let tasks: Vec<_> = ends.flat_map(|(a, b)| [(1, a, b), (1, b, a)]).collect();
    for seed in 0..8 {
        let (ticks, _) = finish(&mut crowd_on(Maze::new(map.clone()), &tasks).seed(seed));
        assert!(ticks < 110, "{ticks}");
    }
}

#[test]
fn the_smaller_unit_gives_way() {
    let hall = "......##########.......\n".to_owned()
        + &".......................\n".repeat(3)
        + &"......##########.......\n".repeat(3);
    for small in [1, 2] {
        let mut crowd =
            crowd_on(maze(&hall), &[(small, at(12, 2), at(0, 5)), (3, at(1, 1), at(19, 1))]);
        assert_eq!(finish(&mut crowd).1[1], 18);
        assert_eq!([status(&crowd, 0), status(&crowd, 1)], [Status::Arrived; 2]);
    }
}

#[test]
fn a_large_unit_lets_another_out_of_a_dead_end_and_makes_way_when_it_rests() {
    let alley = ".......########\n".repeat(2)
        + &"...............\n".repeat(2)
        + &".......########\n".repeat(2);
    for inner in [1, 2] {
        let mut crowd =
            crowd_on(maze(&alley), &[(2, at(8, 2), at(13, 2)), (inner, at(12, 2), at(0, 0))]);
        finish(&mut crowd);
        assert_eq!([status(&crowd, 0), status(&crowd, 1)], [Status::Arrived; 2]);
    }
    let mut crowd = crowd_on(maze(&alley), &[(2, at(8, 2), at(8, 2)), (1, at(14, 2), at(0, 0))]);
    finish(&mut crowd);
    assert_eq!([status(&crowd, 0), status(&crowd, 1)], [Status::Arrived; 2]);
}

#[test]
fn a_unit_that_fits_nowhere_on_the_way_says_so_until_a_gap_is_wide_enough() {
    let tasks = [(2, at(0, 0), at(4, 0)), (1, at(5, 2), at(0, 2))];
    let mut crowd = crowd_on(maze("...#..\n...#..\n......"), &tasks);
    finish(&mut crowd);
    assert_eq!([status(&crowd, 0), status(&crowd, 1)], [Status::Unreachable, Status::Arrived]);
    crowd.set_wall(at(3, 1), false).unwrap();
    finish(&mut crowd);
    assert_eq!(status(&crowd, 0), Status::Arrived);
}

#[test]
fn units_of_mixed_sizes_settle_round_one_goal() {
    let tasks: Vec<_> =
        (0..18).map(|n| (1 + n as u32 % 3, at(n % 3 * 3, n / 3 * 3), at(25, 9))).collect();
    let mut crowd = crowd_on(Maze::new(Map::new(Size::new(40, 20).unwrap())), &tasks);
    finish(&mut crowd);
    assert_eq!((0..18).filter(|&unit| status(&crowd, unit) == Status::Settled).count(), 17);
    assert!(crowd.positions().all(|at| (at.x - 25).abs().max((at.y - 9).abs()) <= 10));
}

#[test]
fn others_go_round_a_held_unit_wait_if_it_blocks_the_way_and_gather_at_it() {
    let tasks = [(1, at(20, 0), at(30, 0)), (1, at(0, 0), at(40, 0)), (1, at(20, 2), at(20, 2))];
    let (mut crowd, [guard, scout, other]) = (crowd_on(ring(1), &tasks), [0, 1, 2].map(Unit::new));
    [guard, other].into_iter().for_each(|unit| crowd.hold(unit, true).unwrap());
    assert_eq!(finish(&mut crowd).1, [0, 0, 0]);
    assert_eq!([status(&crowd, 0), status(&crowd, 1)], [Status::Held, Status::Unreachable]);
    crowd.remove(other).unwrap();
    assert_eq!(finish(&mut crowd).1, [0, 44]);
    crowd.set_goal(scout, at(20, 0)).unwrap();
    finish(&mut crowd);
    assert_eq!((crowd.position(scout), status(&crowd, 1)), (Ok(at(21, 0)), Status::Settled));
    crowd.set_goal(scout, at(40, 2)).unwrap();
    crowd.hold(guard, false).unwrap();
    assert_eq!(finish(&mut crowd).1[0], 10);
}

#[test]
fn each_unit_follows_its_own_areas_and_the_edges_costs() {
    let mut crowd = crowd_on(maze(".....\n.....\n....."), &[]);
    (0..2).for_each(|y| crowd.set_area(at(2, y), 5).unwrap());
    let walker = crowd.add_with(at(0, 0), Movement::new().area_cost(5, f64::INFINITY)).unwrap();
    crowd.set_goal(walker, at(4, 0)).unwrap();
    assert_eq!(finish(&mut crowd).1, [8]);
    assert_eq!(crowd.set_area(at(4, 0), 5).unwrap_err().to_string(), "unit 0 is on (4, 0)");
    let swimmer = crowd.add(at(0, 0)).unwrap();
    crowd.set_edge_cost(at(1, 0), at(2, 0), EdgeCost::new().with_extra(9.0)).unwrap();
    crowd.set_goal(swimmer, at(3, 0)).unwrap();
    assert_eq!(finish(&mut crowd).1, [0, 5]);
}

#[test]
fn a_unit_is_pushed_through_a_one_way_move_only_if_it_can_get_back() {
    for (text, is_pushed) in [(".....\n#####\n#####", false), (".....\n.###.\n.....", true)] {
        let mut crowd = crowd_on(maze(text), &[(1, at(0, 0), at(2, 0))]);
        crowd.set_one_way_wall(at(3, 0), at(2, 0), true).unwrap();
        crowd.set_one_way_wall(at(2, 0), at(1, 0), true).unwrap();
        let idler = crowd.add(at(2, 0)).unwrap();
        (0..30).for_each(|_| _ = checked_mixed_tick(&mut crowd));
        assert_eq!(crowd.position(idler) != Ok(at(2, 0)), is_pushed);
        assert_eq!(status(&crowd, 0) == Status::Arrived, is_pushed);
    }
}

#[test]
fn units_wait_for_the_budget_in_turn_and_a_shared_goal_takes_one_search() {
    let mut ticks_of_waiting = Vec::new();
    for spread in [1, 0] {
        let map = Map::from_fn(Size::new(64, 64).unwrap(), |at| {
            at.x % 4 == 3 && (at.x * 7 + at.y) % 9 > 1
        });
        let tasks: Vec<_> = (0..128)
            .map(|n| (1, at(n / 64, n % 64), at(62 - n / 64 * spread, n % 64 * spread)))
            .collect();
        let mut crowd = crowd_on(Maze::new(map), &tasks);
        crowd.set_budget(1000);
        assert_eq!(status(&crowd, 127), Status::Moving);
        let has_set_out = |_: &usize| {
            crowd.tick();
            (0..128).all(|unit| status(&crowd, unit) != Status::Waiting)
        };
        ticks_of_waiting.extend((0..200).find(has_set_out));
    }
    assert!(
        matches!(ticks_of_waiting[..], [apart, together] if together > 1 && together * 3 < apart),
        "{ticks_of_waiting:?}"
    );
}

#[test]
fn a_movement_that_a_crowd_cannot_honour_is_refused() {
    let mut crowd = crowd_on(maze("....\n...#"), &[(2, at(0, 0), at(0, 0))]);
    let mut add = |x, movement| crowd.add_with(at(x, 0), movement).unwrap_err().to_string();
    assert_eq!(add(2, Movement::new().turn_cost(1.0)), "a crowd's unit cannot have a turn cost");
    assert_eq!(add(2, Movement::new().clearance(1.0)), "a crowd's unit cannot have a clearance");
    assert_eq!(add(2, Movement::new().agent_size(5)), "a crowd's unit cannot have a size above 4");
    assert_eq!(
        add(2, Movement::new().agent_size(2)),
        "a unit of size 2 with this movement cannot stand on (2, 0)"
    );
    assert_eq!(add(1, Movement::new()), "unit 0 is on (1, 0)");
    assert!(
        crowd.set_wall(at(1, 1), true).is_err()
            && crowd.set_thin_wall(at(0, 1), at(1, 1), true).is_err()
    );
}
