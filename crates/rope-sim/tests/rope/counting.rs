//! Both methods, and the switch between them, against the plain rule.

use std::collections::HashSet;

use proptest::prelude::*;
use rope_sim::{Commands, Direction, Point, Scene, Size, tail_visits};
use serde_json::Value;

type Walk = Vec<(Direction, u64)>;

/// The knots at the end, and every cell that the tail moved to.
fn plain(walk: &Walk, knots: usize) -> (Vec<Point>, Vec<Point>) {
    let (mut rope, mut trail) = (vec![Point::ZERO; knots], vec![Point::ZERO]);
    for direction in walk.iter().flat_map(|&(direction, count)| (0..count).map(move |_| direction))
    {
        rope[0] += direction;
        for at in 1..knots {
            let gap = rope[at - 1] - rope[at];
            if gap.dx.abs() > 1 || gap.dy.abs() > 1 {
                rope[at] += gap.signum();
            }
        }
        trail.push(rope[knots - 1]);
    }
    trail.dedup();
    (rope, trail)
}

fn text(walk: &Walk) -> String {
    walk.iter().map(|(direction, count)| format!("{} {count}\n", direction.letter())).collect()
}

fn direction() -> impl Strategy<Value = Direction> {
    prop::sample::select(&Direction::ALL[..])
}

fn walk() -> impl Strategy<Value = Walk> {
    use Direction::{Down, Left, Right, Up};
    let random = |counts: std::ops::Range<u64>, commands| {
        prop::collection::vec((direction(), counts), 0..commands)
    };
    let spiral = (1..4_u64, 1..60_u64, any::<bool>()).prop_map(|(pitch, turns, is_inward)| {
        let side = |turn: u64| ([Right, Up, Left, Down][turn as usize % 4], pitch * (1 + turn / 2));
        (0..turns).map(|turn| side(if is_inward { turns - turn } else { turn })).collect()
    });
    let repeated = (random(0..12, 6), 1..60_usize).prop_map(|(zigzag, times)| zigzag.repeat(times));
    let retraced = random(0..40, 30).prop_map(|out| {
        let back: Walk =
            out.iter().rev().map(|&(direction, count)| (direction.opposite(), count)).collect();
        [out.clone(), back, out].concat()
    });
    let mixed = (random(0..5, 200), direction(), 1..6000_u64, random(0..25, 60)).prop_map(
        |(before, direction, count, after)| [before, vec![(direction, count)], after].concat(),
    );
    prop_oneof![
        random(0..4, 300),
        random(0..20, 700),
        random(20..260, 60),
        spiral,
        repeated,
        retraced,
        mixed
    ]
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn counts_and_trails_are_those_of_the_plain_rule(walk in walk(), knots in prop_oneof![1..=11_usize, 1..=40_usize]) {
        let (rope, cells) = plain(&walk, knots);
        let visits = cells.iter().collect::<HashSet<_>>().len() as u64;
        prop_assert_eq!(tail_visits(&text(&walk), knots), Ok(visits));
        let trail = text(&walk).parse::<Commands>().unwrap().tail_trail(knots).unwrap();
        prop_assert_eq!(trail.visits(), visits);
        prop_assert_eq!(trail.rope().knots(), rope);
        prop_assert!(trail.points().eq(cells));
    }

    #[test]
    fn the_first_steps_are_a_prefix(walk in walk(), steps in 0..500_usize) {
        let commands: Commands = text(&walk).parse().unwrap();
        prop_assert!(commands.first_steps(steps as u64).directions().eq(commands.directions().take(steps)));
    }
}

#[test]
fn the_reference_answers_hold() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("../data/rope.json")).unwrap() {
        for (knots, visits) in case["visited"].as_object().unwrap() {
            let counted = tail_visits(case["commands"].as_str().unwrap(), knots.parse().unwrap());
            assert_eq!(counted.ok(), visits.as_u64(), "{} with {knots} knots", case["id"]);
        }
    }
}

#[test]
fn answers_pass_32_bits() {
    let line = "L 1000000000\n".repeat(9) + &"R 1000000000\n".repeat(3);
    assert_eq!(tail_visits(&line, 1), Ok(9_000_000_001));
    assert_eq!(tail_visits(&line, 1000), Ok(9_000_000_001 - 999));
    // Each further unit of side adds one cell to each of the four sides, whatever the corners do.
    let square = |side: u64| Direction::ALL.map(|way| (way, side));
    let square = |side| [0, 2, 1, 3].map(|at| square(side)[at]).repeat(3);
    let small = plain(&square(200), 30).1.into_iter().collect::<HashSet<_>>().len() as u64;
    let growth = plain(&square(201), 30).1.into_iter().collect::<HashSet<_>>().len() as u64 - small;
    assert_eq!(
        tail_visits(&text(&square(1_000_000_000)), 30),
        Ok(small + growth * (1_000_000_000 - 200))
    );
}

#[test]
fn crossings_are_counted_without_being_listed() {
    // Two combs of 20,000 teeth lie across one another, and meet in 400 million cells.
    let (teeth, long) = (20_000, 1_000_000_000);
    let rows = format!("R {long}\nL {long}\nD 2\n").repeat(teeth as usize);
    let columns = format!("R 2\nU {long}\nD {long}\n").repeat(teeth as usize);
    let (spines, crossings) = (1 + 2 * teeth + 2 * teeth, teeth * teeth);
    assert_eq!(tail_visits(&(rows + &columns), 1), Ok(spines + 2 * teeth * long - crossings));
}

#[test]
fn memory_does_not_follow_the_area() {
    let staircase = "R 20\nU 20\n".repeat(5000);
    let used = allocation_counter::measure(|| assert_eq!(tail_visits(&staircase, 1), Ok(200_001)));
    assert!(used.bytes_max < 2_000_000, "{used:?}");
}

#[test]
fn up_is_up_in_the_picture() {
    let trail = "R 7\nU 5\nL 3".parse::<Commands>().unwrap().tail_trail(4).unwrap();
    let mut scene = Scene::new(trail.bounds(), Size::new(20, 20).unwrap());
    trail.draw(&mut scene);
    insta::assert_snapshot!(scene);
}
