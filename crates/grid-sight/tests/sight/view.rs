use std::cell::Cell;
use std::collections::BTreeSet;

use grid_core::{HexLayout, Offset, Portal};
use grid_sight::{FieldOfView, Map, Obstacles, Point, Size, field_of_view, line_of_sight, smooth};
use proptest::prelude::*;

/// Symmetric shadowcasting as it is published: by recursion, on the whole plane, with no shortcut.
struct Plain<'a> {
    map: &'a Map,
    origin: Point,
    seen: BTreeSet<(i64, i64)>,
}

type Fraction = (i64, i64);

impl Plain<'_> {
    fn cell(&self, (dx, dy): (i64, i64)) -> Point {
        let point = self.origin + Offset::new(dx, dy);
        self.map.wrap().apply(self.map.size(), point)
    }

    fn scan(
        &mut self,
        turn: fn(i64, i64) -> (i64, i64),
        depth: i64,
        mut start: Fraction,
        end: Fraction,
    ) {
        let at_depth = |(rise, run): Fraction| (depth * rise) as f64 / run as f64;
        let mut was_wall = None;
        for column in (at_depth(start) + 0.5).floor() as i64..=(at_depth(end) - 0.5).ceil() as i64 {
            let is_wall = depth > 20 || !self.map.is_open(self.cell(turn(depth, column)));
            if is_wall || (at_depth(start)..=at_depth(end)).contains(&(column as f64)) {
                self.seen.insert(turn(depth, column));
            }
            if was_wall == Some(true) && !is_wall {
                start = (2 * column - 1, 2 * depth);
            }
            if was_wall == Some(false) && is_wall {
                self.scan(turn, depth + 1, start, (2 * column - 1, 2 * depth));
            }
            was_wall = Some(is_wall);
        }
        if was_wall == Some(false) {
            self.scan(turn, depth + 1, start, end);
        }
    }
}

fn plain_view(map: &Map, origin: Point, radius: f64) -> BTreeSet<Point> {
    let mut plain = Plain { map, origin, seen: BTreeSet::from([(0, 0)]) };
    for turn in [|d, c| (d, c), |d: i64, c| (-d, c), |d, c| (c, d), |d: i64, c| (c, -d)] {
        plain.scan(turn, 1, (-1, 1), (1, 1));
    }
    let (width, height) = (i64::from(map.size().width()), i64::from(map.size().height()));
    let is_near = |&&(dx, dy): &&(i64, i64)| {
        let is_long_way =
            map.wrap().x() && 2 * dx.abs() > width || map.wrap().y() && 2 * dy.abs() > height;
        (dx * dx + dy * dy) as f64 <= radius * radius && !is_long_way
    };
    let cells = plain.seen.iter().filter(is_near).map(|&offset| plain.cell(offset));
    cells.filter(|&cell| map.size().contains(cell)).collect()
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_reused_view_is_the_plain_one(
        looks in prop::collection::vec((crate::maps(19, 14), 0..99_i64, 0..99_i64, 0..45_u8), 1..5),
    ) {
        let mut view = FieldOfView::new();
        for (map, x, y, halves) in looks {
            let (origin, radius) = (map.size().wrap(Point::new(x, y)), f64::from(halves) / 2.0);
            view.compute(&map, origin, radius).unwrap();
            let plain = plain_view(&map, origin, radius);
            prop_assert_eq!(&view.points().collect::<BTreeSet<_>>(), &plain);
            prop_assert_eq!([view.count(), view.points().count()], [plain.len(); 2]);
            for point in (-2..21).flat_map(|x| (-2..16).map(move |y| Point::new(x, y))) {
                prop_assert_eq!(view.contains(point), plain.contains(&point));
            }
        }
    }

    #[test]
    fn a_line_agrees_with_the_view_and_is_the_same_both_ways(map in crate::maps(19, 14), x in 0..99_i64, y in 0..99_i64) {
        let from = map.size().wrap(Point::new(x, y));
        let view = field_of_view(&map, from, f64::INFINITY).unwrap();
        for to in map.size().points() {
            prop_assert_eq!(line_of_sight(&map, from, to), Ok(view.contains(to)), "{}", to);
            if map.is_open(from) && map.is_open(to) {
                prop_assert_eq!(line_of_sight(&map, to, from), Ok(view.contains(to)), "{}", to);
            }
        }
    }

    #[test]
    fn a_closure_sees_as_its_map_and_is_asked_only_inside(mut map in crate::maps(19, 14), x in 0..99_i64, y in 0..99_i64) {
        map.set_wrap(false).unwrap();
        let (size, from) = (map.size(), map.size().wrap(Point::new(x, y)));
        let world = Obstacles::new(size, |cell| {
            assert!(size.contains(cell));
            map.is_wall(cell)
        });
        let seen = Vec::from_iter(field_of_view(&world, from, 99.0).unwrap().points());
        prop_assert_eq!(&seen, &Vec::from_iter(field_of_view(&map, from, 99.0).unwrap().points()));
        prop_assert!(size.points().filter(|&to| line_of_sight(&world, from, to).unwrap()).eq(seen));
    }
}

#[test]
fn work_follows_the_radius_and_a_reused_view_allocates_nothing() {
    let (size, asked) = (Size::new(16_384, 16_384).unwrap(), Cell::new(0));
    let pillars = Obstacles::new(size, |cell: Point| {
        asked.set(asked.get() + 1);
        cell.x > 100 && (cell.x * 7 + cell.y * cell.y) % 23 == 0
    });
    let mut view = FieldOfView::new();
    let first = allocation_counter::measure(|| view.compute(&pillars, Point::ZERO, 20.0).unwrap());
    assert!(first.bytes_total < 10_000);
    let later = allocation_counter::measure(|| {
        for at in (0..16_384).step_by(127).map(|at| Point::new(at, at / 2)) {
            asked.set(0);
            view.compute(&pillars, at, 20.0).unwrap();
            assert!(asked.get() < 41 * 41);
            line_of_sight(&pillars, at, Point::ZERO).unwrap();
        }
    });
    assert_eq!(later.count_total, 0);
}

#[test]
fn sight_does_not_pass_through_a_portal() {
    let mut map: Map = "..#..".parse().unwrap();
    map.add_portal(Portal::two_way(Point::new(1, 0), Point::new(3, 0))).unwrap();
    assert_eq!(field_of_view(&map, Point::ZERO, 9.0).unwrap().count(), 3);
}

#[test]
fn what_has_no_answer_is_an_error() {
    let (flat, next): (Map, _) = ("...".parse().unwrap(), Point::new(1, 0));
    let mut hexagons = flat.clone();
    hexagons.set_hex(Some(HexLayout::OddR)).unwrap();
    let errors = [
        field_of_view(&flat, Point::new(i64::MIN, 0), 1.0).err(),
        line_of_sight(&flat, next, Point::new(0, 1)).err(),
        field_of_view(&flat, next, -0.5).err(),
        field_of_view(&flat, next, f64::NAN).err(),
        smooth(&hexagons, [next]).err(),
        smooth(&flat, [Point::ZERO, Point::new(2, 0)]).err(),
    ];
    insta::assert_snapshot!(errors.map(|error| error.unwrap().to_string()).join("\n"), @r"
    (-9223372036854775808, 0) is outside the 3 × 1 map
    (0, 1) is outside the 3 × 1 map
    the radius is -0.5; it must be 0 or more
    the radius is NaN; it must be 0 or more
    smoothing is defined on square cells, and this map has hexagons
    no move leads from (0, 0) to (2, 0); a route to smooth must list every cell
    ");
}
