//! More portals than a search's estimate settles, against a field, which has no estimate.

use maze_search::{
    Diagonals, FieldQuery, HexLayout, Map, Maze, Outcome, Point, Portal, Query, Searcher, Size,
};
use proptest::collection::vec;
use proptest::prelude::*;

/// A cell that is not in the first `crowding` columns.
fn point(crowding: i64) -> impl Strategy<Value = Point> {
    (crowding..60, 0..38_i64).prop_map(|(x, y)| Point::new(x, y))
}

fn assert_cheapest(map: Map, diagonals: Diagonals, starts: &[Point], ends: &[Point]) {
    let (maze, mut searcher) = (Maze::new(map), Searcher::new());
    let toward = FieldQuery::toward(ends.to_vec()).movement(diagonals);
    let field = searcher.field(&maze, &toward).unwrap().clone();
    for &start in starts {
        let outcome = searcher.search(&maze, &Query::any(start, ends.to_vec()).movement(diagonals));
        let (cost, least) = (searcher.route().cost(), field.distance(start));
        assert_eq!(outcome == Ok(Outcome::Found), least.is_some());
        assert!((cost - least.unwrap_or(0.0)).abs() < 1e-6, "{cost}, not {least:?}");
    }
}

proptest! {
    #![proptest_config(super::seeded(150))]

    #[test]
    fn routes_are_cheapest_among_hundreds_of_portals(
        portals in (0..55_i64).prop_flat_map(|x| vec((point(x), point(0), 1..30_u8, any::<bool>()), 60..500)),
        costs in vec((point(0), 0..9_u8), 0..400),
        starts in vec(point(0), 12),
        ends in vec(point(0), 1..4),
        (rule, wraps) in (0..5_usize, any::<bool>()),
    ) {
        let mut map = Map::new(Size::new(60, 38).unwrap());
        map.set_hex((rule == 4).then_some(HexLayout::OddR)).unwrap();
        map.set_wrap(wraps).unwrap();
        for (at, cost) in costs.into_iter().filter(|(at, _)| !starts.contains(at) && !ends.contains(at)) {
            if cost == 0 { map.set_wall(at, true) } else { map.set_cost(at, cost.into()) }.unwrap();
        }
        for (from, to, cost, is_one_way) in portals.into_iter().filter(|(from, to, ..)| from != to) {
            let portal = if is_one_way { Portal::one_way } else { Portal::two_way };
            map.add_portal(portal(from, to).with_cost(f64::from(cost) / 2.0)).unwrap();
        }
        assert_cheapest(map, Diagonals::ALL[rule % 4], &starts, &ends);
    }

    #[test]
    fn routes_are_cheapest_among_stairs_with_or_without_a_portal_that_slants(
        stairs in vec((0..2_usize, point(0), 1..30_u8), 9..40),
        slant in proptest::option::of((point(0), point(0))),
        starts in vec((0..3_usize, point(0)), 12),
        end in point(0),
        (width, rule) in (60..62_u32, 0..8_usize),
    ) {
        let mut map = Map::from_floors([(); 3].map(|()| {
            let mut floor = Map::new(Size::new(width, 38).unwrap());
            floor.set_hex(rule.checked_sub(4).map(|layout| HexLayout::ALL[layout])).unwrap();
            floor.set_cost(Point::ZERO, 2.0).unwrap();
            floor
        })).unwrap();
        let stairs = stairs.into_iter().map(|(floor, at, cost)| ((floor, at), (floor + 1, at), cost));
        for (foot, head, cost) in stairs.chain(slant.map(|(foot, head)| ((0, foot), (2, head), 1))) {
            let [foot, head] = [foot, head].map(|(floor, at)| map.point_on(floor, at).unwrap());
            map.add_portal(Portal::two_way(foot, head).with_cost(f64::from(cost) / 2.0)).unwrap();
        }
        let starts = Vec::from_iter(starts.into_iter().map(|(floor, at)| map.point_on(floor, at).unwrap()));
        let diagonals = Diagonals::ALL.get(rule).copied().unwrap_or(Diagonals::Never);
        assert_cheapest(map, diagonals, &starts, &[end]);
    }
}
