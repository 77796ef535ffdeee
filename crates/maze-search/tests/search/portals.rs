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
        let (maze, mut searcher, diagonals) = (Maze::new(map), Searcher::new(), Diagonals::ALL[rule % 4]);
        let toward = FieldQuery::toward(ends.clone()).movement(diagonals);
        let field = searcher.field(&maze, &toward).unwrap().clone();
        for start in starts {
            let outcome = searcher.search(&maze, &Query::any(start, ends.clone()).movement(diagonals));
            prop_assert_eq!(outcome == Ok(Outcome::Found), field.distance(start).is_some());
            prop_assert!((searcher.route().cost() - field.distance(start).unwrap_or(0.0)).abs() < 1e-6);
        }
    }
}
