use proptest::prelude::*;
use rope_sim::{Commands, Direction, Direction8, Follow, Point, Rope};

proptest! {
    #![proptest_config(crate::seeded(200))]

    #[test]
    fn a_step_follows_the_rule_and_counts_the_knots_that_moved(
        moves in prop::collection::vec(prop::sample::select(&Direction8::ALL[..]), 0..200),
        knots in 1..12_usize,
    ) {
        let (mut rope, mut party) = (Rope::new(knots).unwrap(), Rope::new(knots).unwrap().follow(Follow::Trail));
        let mut footsteps = vec![Point::ZERO; knots];
        for way in moves {
            let (before, moved) = (rope.knots().to_vec(), rope.step(way));
            prop_assert_eq!(rope.head(), before[0] + way);
            for (leader, (&was, &is)) in rope.knots().iter().zip(before.iter().zip(rope.knots()).skip(1)) {
                prop_assert_eq!(is, if leader.chebyshev_distance(was) > 1 { was + (*leader - was).signum() } else { was });
            }
            prop_assert_eq!(moved, before.iter().zip(rope.knots()).filter(|(was, is)| was != is).count());

            party.step(way);
            footsteps.insert(0, rope.head());
            prop_assert_eq!(party.knots(), &footsteps[..knots]);
        }
    }
}

#[test]
fn any_knots_trail_can_be_listed_either_way() {
    let commands: Commands = "R 9\nU 7\nL 12\nD 2".parse().unwrap();
    for knot in 0..6 {
        let mut rope = Rope::new(6).unwrap();
        assert!(
            rope.knot_trail(knot, commands.directions())
                .eq(commands.tail_trail(knot + 1).unwrap().points())
        );
    }
    assert_eq!(Rope::new(6).unwrap().knot_trail(6, commands.directions()).count(), 0);
}

#[test]
fn a_rope_starts_anywhere_that_its_knots_touch() {
    let far = Point::new(i64::MAX, i64::MIN);
    let mut rope = Rope::from_knots([far, far + Direction::Left]).unwrap();
    let used = allocation_counter::measure(|| {
        assert_eq!([Direction8::UpRight, Direction8::Down].map(|way| rope.step(way)), [0, 1])
    });
    assert_eq!((used.count_total, rope.tail()), (0, far + Direction::Left));
    let error = Rope::from_knots([Point::ZERO, Point::ZERO, Point::new(2, 0)]).unwrap_err();
    assert_eq!(error.to_string(), "knot 3 at (2, 0) does not touch the one before it");
    assert!(Rope::from_knots([]).is_err() && Rope::from_knots(std::iter::repeat(far)).is_err());
}
