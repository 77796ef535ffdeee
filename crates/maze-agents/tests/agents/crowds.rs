//! What a crowd does in set scenes.

use grid_geometry::HexLayout;
use maze_agents::{Crowd, Diagonals, Map, Maze, Point, Size, Status, Unit};

use crate::random_crowds::checked_tick;
use crate::{at, maze, plain};

/// A crowd with a unit for each start and goal.
fn crowd_on(maze: Maze, diagonals: Diagonals, tasks: &[(Point, Option<Point>)]) -> Crowd {
    let mut crowd = Crowd::new(maze, diagonals).unwrap();
    for &(start, goal) in tasks {
        let unit = crowd.add(start).unwrap();
        crowd.set_goal(unit, goal).unwrap();
    }
    crowd
}

/// Ticks until nobody moves, and returns how many ticks had moves.
fn come_to_rest(crowd: &mut Crowd, diagonals: Diagonals) -> usize {
    (0..2000).find(|_| checked_tick(crowd, diagonals) == 0).expect("the crowd never rests")
}

fn statuses(crowd: &Crowd) -> Vec<Status> {
    crowd.units().map(|unit| crowd.status(unit).unwrap()).collect()
}

#[test]
fn two_units_pass_wherever_the_bay_is_and_wherever_they_start() {
    for diagonals in [Diagonals::Never, Diagonals::NoCorners, Diagonals::Always] {
        for (bay, a, b) in (1..8).flat_map(|bay| (0..81).map(move |at| (bay, at / 9, at % 9))) {
            let map = Map::from_fn(Size::new(9, 2).unwrap(), |at| at.y == 1 && at.x != bay);
            if a != b {
                let tasks = [(at(a, 0), Some(at(b, 0))), (at(b, 0), Some(at(a, 0)))];
                let mut crowd = crowd_on(Maze::new(map), diagonals, &tasks);
                assert!(come_to_rest(&mut crowd, diagonals) < 30, "{bay} {a} {b}");
                assert_eq!(statuses(&crowd), [Status::Arrived; 2], "{bay} {a} {b}");
            }
        }
    }
}

#[test]
fn idle_units_are_drawn_out_of_a_dead_end() {
    let mut tasks = vec![(at(0, 1), Some(at(7, 1)))];
    tasks.extend([5, 6, 7].map(|x| (at(x, 1), None)));
    let mut crowd = crowd_on(maze("...#####\n........\n...#####"), Diagonals::Never, &tasks);
    come_to_rest(&mut crowd, Diagonals::Never);
    assert_eq!(statuses(&crowd), [Status::Arrived, Status::Idle, Status::Idle, Status::Idle]);
}

#[test]
fn a_unit_that_steps_off_its_goal_comes_back() {
    let tasks = [(at(2, 0), Some(at(2, 0))), (at(0, 0), Some(at(4, 0)))];
    let mut crowd = crowd_on(maze(".....\n##.##"), Diagonals::Never, &tasks);
    assert_eq!(come_to_rest(&mut crowd, Diagonals::Never), 4);
    assert_eq!(statuses(&crowd), [Status::Arrived; 2]);
}

#[test]
fn units_settle_on_the_cells_nearest_a_shared_goal_and_move_up() {
    let room = "..............\n".repeat(9);
    let alley = "....##########\n..............\n....##########\n....##########\n".to_owned();
    for (text, goal) in [(&room, at(9, 4)), (&alley, at(13, 1)), (&alley, at(7, 1))] {
        for diagonals in [Diagonals::Never, Diagonals::NoCorners] {
            let tasks: Vec<_> = (0..14).map(|n| (at(n % 4, n / 4), Some(goal))).collect();
            let mut crowd = crowd_on(maze(text), diagonals, &tasks);
            let distances = plain::distances(crowd.maze().map(), goal, diagonals);
            let mut least: Vec<usize> = distances.values().copied().collect();
            least.sort_unstable();
            for count in (1..=14).rev() {
                come_to_rest(&mut crowd, diagonals);
                let distance = |unit| distances[&crowd.position(unit).unwrap()];
                assert_eq!(
                    crowd.units().map(distance).sum::<usize>(),
                    least[..count].iter().sum::<usize>()
                );
                let settled = statuses(&crowd).into_iter().filter(|&it| it == Status::Settled);
                assert_eq!(settled.count(), count - 1);
                crowd.remove(crowd.unit_at(goal).unwrap()).unwrap();
            }
        }
    }
}

#[test]
fn a_unit_goes_round_costly_ground_even_if_it_appears_on_the_way() {
    let tasks = [(at(0, 0), Some(at(6, 0)))];
    let mut crowd = crowd_on(maze(".......\n......."), Diagonals::Never, &tasks);
    crowd.tick();
    crowd.set_cost(at(3, 0), 9.0).unwrap();
    for _ in 0..7 {
        assert_ne!(crowd.tick()[0].to, at(3, 0));
    }
    assert_eq!(statuses(&crowd), [Status::Arrived]);
}

#[test]
fn a_unit_reports_a_closed_door_and_takes_one_that_opens() {
    let tasks = [(at(0, 0), Some(at(0, 2)))];
    let mut crowd = crowd_on(maze("......\n#####.\n......"), Diagonals::Never, &tasks);
    crowd.tick();
    crowd.set_wall(at(5, 1), true).unwrap();
    assert!(crowd.tick().is_empty());
    assert_eq!(statuses(&crowd), [Status::Unreachable]);
    crowd.set_wall(at(5, 1), false).unwrap();
    assert_eq!(crowd.tick()[0].to, at(2, 0));
    crowd.set_wall(at(1, 1), false).unwrap();
    assert_eq!(come_to_rest(&mut crowd, Diagonals::Never), 4);
    assert_eq!(statuses(&crowd), [Status::Arrived]);
}

#[test]
fn units_that_cannot_pass_are_reported_until_there_is_a_bay() {
    let tasks = [(at(0, 0), Some(at(5, 0))), (at(5, 0), Some(at(0, 0)))];
    let mut crowd = crowd_on(maze("......\n######"), Diagonals::Never, &tasks);
    (0..2 * Crowd::PATIENCE).for_each(|_| _ = checked_tick(&mut crowd, Diagonals::Never));
    assert_eq!(statuses(&crowd), [Status::Stuck; 2]);
    crowd.set_wall(at(2, 1), false).unwrap();
    come_to_rest(&mut crowd, Diagonals::Never);
    assert_eq!(statuses(&crowd), [Status::Arrived; 2]);
}

#[test]
fn memory_does_not_follow_the_length_of_the_routes() {
    let line = Maze::new(Map::new(Size::new(30_000, 1).unwrap()));
    let tasks: Vec<_> = (0..50).map(|x| (at(x, 0), Some(at(29_000 + x, 0)))).collect();
    let mut crowd = crowd_on(line, Diagonals::Never, &tasks);
    let memory = allocation_counter::measure(|| assert_eq!(crowd.tick().len(), 50));
    assert!(memory.bytes_current < 50 * 30_000 * 2, "{memory:?}");

    let line = Maze::new(Map::new(Size::new(3000, 1).unwrap()));
    let mut crowd = crowd_on(line, Diagonals::Never, &[(at(0, 0), Some(at(2999, 0)))]);
    assert_eq!((0..).find(|_| crowd.tick().is_empty()), Some(2999));
}

#[test]
fn a_refused_change_names_its_cause() {
    let mut crowd = crowd_on(maze("..#"), Diagonals::Never, &[(at(0, 0), None), (at(1, 0), None)]);
    let (gone, kept) = (Unit::new(0), Unit::new(1));
    crowd.remove(gone).unwrap();
    let refusals = [
        (crowd.add(at(3, 0)).err(), "(3, 0) is outside the 3 × 1 maze"),
        (crowd.add(at(2, 0)).err(), "(2, 0) is a wall"),
        (crowd.add(at(1, 0)).err(), "unit 1 is on (1, 0)"),
        (crowd.set_wall(at(1, 0), true).err(), "unit 1 is on (1, 0)"),
        (crowd.set_goal(kept, at(0, -1)).err(), "(0, -1) is outside the 3 × 1 maze"),
        (crowd.set_goal(gone, None).err(), "there is no unit 0"),
        (crowd.remove(gone).err(), "there is no unit 0"),
    ];
    for (error, message) in refusals {
        assert_eq!(error.unwrap().to_string(), message);
    }
    assert!(crowd.set_cost(at(0, 0), f64::NAN).is_err());
    let mut hexagons = crowd.maze().map().clone();
    hexagons.set_hex(Some(HexLayout::OddR)).unwrap();
    assert!(Crowd::new(Maze::new(hexagons), Diagonals::Always).is_err());
    assert_eq!(crowd.add(at(0, 0)), Ok(Unit::new(2)));
}

#[test]
fn a_queue_walks_straight_down_a_corridor_to_its_shared_goal() {
    let tasks: Vec<_> = (1..6).map(|x| (at(x, 0), Some(at(15, 0)))).collect();
    let corridor = maze("....................\n#.##################");
    let mut crowd = crowd_on(corridor, Diagonals::Never, &tasks);
    assert!(come_to_rest(&mut crowd, Diagonals::Never) <= 14);
    assert!((13..=17).all(|x| crowd.unit_at(at(x, 0)).is_some()));
}

#[test]
fn units_that_can_only_arrive_in_turns_are_reported() {
    let tasks = [(at(0, 0), Some(at(3, 0))), (at(5, 0), Some(at(2, 0)))];
    let mut crowd = crowd_on(maze("......"), Diagonals::Never, &tasks);
    (0..4 * Crowd::PATIENCE).for_each(|_| _ = checked_tick(&mut crowd, Diagonals::Never));
    assert!(statuses(&crowd).contains(&Status::Stuck));
}
