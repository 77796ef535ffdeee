//! Sight on hexagons, among thin walls, past solid corners and on floors.

use std::cell::Cell;
use std::collections::BTreeSet;

use grid_core::{Direction, Direction8, HexLayout, Offset};
use grid_sight::{Map, Obstacles, Point, SightError, Size, field_of_view, line_of_sight, smooth};
use proptest::prelude::*;
use proptest::sample::select;

type Place = [f64; 2];

/// A cell's centre. Hexagons are squashed, which keeps lines straight.
fn centre(map: &Map, cell: Point) -> Place {
    let shove = |rows| match map.hex() {
        Some(hex) if hex.shoves_rows() == rows && hex.is_shoved(cell) => 0.5,
        _ => 0.0,
    };
    [cell.x as f64 + shove(true), cell.y as f64 + shove(false)]
}

fn mean(map: &Map, cells: &[Point]) -> Place {
    [0, 1].map(|axis| {
        cells.iter().map(|&cell| centre(map, cell)[axis]).sum::<f64>() / cells.len() as f64
    })
}

/// The segments that start at the corners of `cell`, on the map unrolled across its seams.
fn barriers(map: &Map, solid_corners: bool, origin: Point, cell: Point) -> Vec<[Place; 2]> {
    let on_map = |cell| map.wrap().apply(map.size(), cell);
    let is_wall = |cell| cell != origin && map.is_wall(on_map(cell));
    let rings: Vec<Vec<Point>> = match map.hex().map(|hex| hex.neighbors(cell)) {
        Some(round) => (0..6).map(|at| vec![cell, round[at], round[(at + 1) % 6]]).collect(),
        None => {
            vec![[(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| cell + Offset::new(x, y)).into()]
        }
    };
    let mut segments = Vec::new();
    for ring in rings {
        let sides = (0..ring.len()).map(|at| [ring[at], ring[(at + 1) % ring.len()]]);
        let is_fence = |side: &[Point; 2]| {
            let [a, b] = side.map(on_map);
            map.has_thin_wall(a, b) || map.has_thin_wall(b, a)
        };
        let mut tips: Vec<_> = sides.filter(is_fence).map(|side| mean(map, &side)).collect();
        let walls: Vec<_> = ring.iter().copied().filter(|&cell| is_wall(cell)).collect();
        let is_pinch = ring.len() == 4 && matches!(walls[..], [a, b] if a.x != b.x && a.y != b.y);
        if solid_corners && (is_pinch || !tips.is_empty()) {
            tips.extend(walls.iter().map(|&wall| centre(map, wall)));
        }
        segments.extend(tips.into_iter().map(|tip| [mean(map, &ring), tip]));
    }
    if map.hex().is_none() && is_wall(cell) {
        let [x, y] = centre(map, cell);
        segments.extend([[[x - 0.5, y], [x + 0.5, y]], [[x, y - 0.5], [x, y + 0.5]]]);
    }
    segments
}

fn cross([a, b]: [Place; 2], [c, d]: [Place; 2]) -> bool {
    let side = |p: Place, q: Place, r: Place| {
        (q[0] - p[0]) * (r[1] - p[1]) > (q[1] - p[1]) * (r[0] - p[0])
    };
    side(a, b, c) != side(a, b, d) && side(c, d, a) != side(c, d, b)
}

fn around(cell: Point, reach: i64) -> impl Iterator<Item = Point> {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| cell + Offset::new(x, y)))
}

/// Whether the line between two centres is clear when it is moved a little to one side.
fn is_clear(map: &Map, segments: &[[Place; 2]], from: Point, to: Point, nudge: f64) -> bool {
    let ([ax, ay], [bx, by]) = (centre(map, from), centre(map, to));
    let at =
        |t: f64| [ax + (bx - ax) * t + (by - ay) * nudge, ay + (by - ay) * t - (bx - ax) * nudge];
    let passes_hexagons = map.hex().is_none_or(|hex| {
        let steps = hex.distance(from, to);
        let weights = if hex.shoves_rows() { [1.0, 0.75] } else { [0.75, 1.0] };
        (1..steps).map(|step| at(step as f64 / steps as f64)).all(|place| {
            let distance = |&cell: &Point| -> f64 {
                (0..2).map(|i| weights[i] * (centre(map, cell)[i] - place[i]).powi(2)).sum()
            };
            let near = around(Point::new(place[0].round() as i64, place[1].round() as i64), 1);
            let nearest = near.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap();
            !map.is_wall(map.wrap().apply(map.size(), nearest))
        })
    });
    passes_hexagons && !segments.iter().any(|&segment| cross(segment, [at(0.0), at(0.9999)]))
}

fn plain_view(map: &Map, solid_corners: bool, origin: Point, radius: f64) -> BTreeSet<Point> {
    let near_map = |&cell: &Point| {
        around(cell, 1).any(|near| map.size().contains(map.wrap().apply(map.size(), near)))
    };
    let reach = i64::from(map.size().width().max(map.size().height()));
    let cells = around(origin, reach).filter(near_map);
    let segments: Vec<_> =
        cells.flat_map(|cell| barriers(map, solid_corners, origin, cell)).collect();
    let is_seen = |&cell: &Point| {
        let ([ax, ay], [bx, by]) = (centre(map, origin), centre(map, cell));
        let squared = map.hex().map_or(origin.squared_distance(cell) as f64, |hex| {
            hex.distance(origin, cell).pow(2) as f64
        });
        map.size().contains(map.wrap().apply(map.size(), cell))
            && squared <= radius * radius
            && (!map.wrap().x() || 2.0 * (bx - ax).abs() <= map.size().width().into())
            && (!map.wrap().y() || 2.0 * (by - ay).abs() <= map.size().height().into())
            && [1e-7, -1e-7].iter().any(|&nudge| is_clear(map, &segments, origin, cell, nudge))
    };
    let seen = around(origin, reach).filter(is_seen).chain([origin]);
    seen.map(|cell| map.wrap().apply(map.size(), cell)).collect()
}

/// Maps of every shape, each with a cell.
fn worlds() -> impl Strategy<Value = (Map, Point)> {
    let hex = prop::option::of(select(HexLayout::ALL.to_vec()));
    let fences = prop::collection::vec((0..99_usize, select(Direction8::ALL.to_vec())), 0..30);
    (crate::maps(10, 9), hex, prop::option::of(fences), 0..99_usize).prop_map(
        |(mut map, hex, fences, origin)| {
            let size = map.size();
            let cell = |number| size.point_at(number % size.area()).unwrap();
            _ = map.set_hex(hex);
            for (from, way) in fences.unwrap_or_default() {
                let to = map.neighbor(cell(from), way);
                _ = to.map(|to| map.set_one_way_wall(cell(from), to, true));
            }
            (map, cell(origin))
        },
    )
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_cell_is_seen_if_the_line_to_it_is_clear(
        (map, origin) in worlds(),
        solid_corners: bool,
        radius in select(vec![0.0, 1.5, 3.0, 5.0, f64::INFINITY]),
    ) {
        let world = Obstacles::of(&map).solid_corners(solid_corners);
        let view = field_of_view(&world, origin, radius).unwrap();
        // A square wall is seen by any ray that falls on it.
        let needs_centre = |&cell: &Point| map.hex().is_some() || map.is_open(cell);
        let plain = plain_view(&map, solid_corners, origin, radius);
        prop_assert_eq!(
            view.points().filter(needs_centre).collect::<BTreeSet<_>>(),
            plain.into_iter().filter(needs_centre).collect::<BTreeSet<_>>()
        );
    }

    #[test]
    fn a_line_agrees_with_the_view_on_every_shape((map, from) in worlds(), solid_corners: bool) {
        let world = Obstacles::of(&map).solid_corners(solid_corners);
        let view = field_of_view(&world, from, f64::INFINITY).unwrap();
        for to in map.size().points() {
            prop_assert_eq!(line_of_sight(&world, from, to), Ok(view.contains(to)), "{}", to);
            if map.is_open(from) && map.is_open(to) {
                prop_assert_eq!(line_of_sight(&world, to, from), Ok(view.contains(to)), "{}", to);
            }
        }
    }

    #[test]
    fn with_solid_corners_nothing_is_seen_outside_a_closed_room((mut map, origin) in worlds()) {
        // A line may leave a map of hexagons, and come back.
        let is_on_rim = |&cell: &Point| around(cell, 1).any(|near| !map.size().contains(near));
        for cell in map.size().points().filter(is_on_rim).collect::<Vec<_>>() {
            map.set_wall(cell, map.is_wall(cell) || map.hex().is_some()).unwrap();
        }
        if map.is_wall(origin) {
            return Ok(());
        }
        let ways = if map.hex().is_some() { &Direction8::ALL[..] } else { &Direction::ALL.map(Into::into) };
        let (mut room, mut queue) = (BTreeSet::from([origin]), vec![origin]);
        while let Some(cell) = queue.pop() {
            let next = ways.iter().filter_map(|&way| map.neighbor(cell, way));
            queue.extend(next.filter(|&to| map.is_open(to) && !map.has_thin_wall(cell, to) && room.insert(to)));
        }
        let view = field_of_view(&Obstacles::of(&map).solid_corners(true), origin, 99.0).unwrap();
        for cell in view.points() {
            let mut near = Direction8::ALL.into_iter().filter_map(|way| map.neighbor(cell, way));
            prop_assert!(room.contains(&cell) || map.is_wall(cell) && near.any(|next| room.contains(&next)), "{}", cell);
        }
    }

    #[test]
    fn a_floor_is_seen_as_it_is_alone((map, origin) in worlds(), solid_corners: bool, floor in 0..3_usize) {
        let Ok(house) = Map::from_floors(vec![map.clone(); 3]) else { return Ok(()) };
        let [alone, among] = [&map, &house].map(|map| Obstacles::of(map).solid_corners(solid_corners));
        let from = house.point_on(floor, origin).unwrap();
        let [view, own] = [(among, from), (alone, origin)].map(|(world, from)| field_of_view(&world, from, 99.0).unwrap());
        for to in house.size().points() {
            let (to_floor, cell) = house.floor_of(to).unwrap();
            prop_assert_eq!(line_of_sight(&among, from, to), Ok(view.contains(to)));
            prop_assert!(to_floor == floor || !view.contains(to));
            // A column of padding may stand in a line's way.
            if to_floor == floor && house.floor_size() == map.size() {
                prop_assert_eq!(view.contains(to), own.contains(cell));
            }
        }
    }
}

#[test]
fn solid_corners_close_a_slanting_wall_and_leave_it_in_view() {
    let map: Map = "#####\n#..#.\n#.#..\n##...".parse().unwrap();
    let picture = |solid_corners| {
        let world = Obstacles::of(&map).solid_corners(solid_corners);
        let view = field_of_view(&world, Point::new(1, 1), 9.0).unwrap();
        Map::from_fn(map.size(), |cell| !view.contains(cell)).to_string().replace('#', "?")
    };
    insta::assert_snapshot!([false, true].map(picture).join("\n"), @r"
    ....?
    ....?
    .....
    ...??

    ....?
    ....?
    ...??
    ..???
    ");
}

#[test]
fn a_route_is_smoothed_floor_by_floor() {
    let mut house = Map::from_floors(["...".parse().unwrap(), "...".parse().unwrap()]).unwrap();
    let route = [0, 1, 2, 3, 4, 5].map(|x| Point::new(x, 0));
    assert!(matches!(smooth(&house, route), Err(SightError::NotAMove { .. })));
    house.add_stairs((0, Point::new(2, 0)), (1, Point::ZERO), 1.0).unwrap();
    let smoothed = smooth(&house, route).unwrap();
    assert_eq!(smoothed.waypoints(), [0, 2, 3, 5].map(|x| route[x]));
    assert!(smoothed.is_jump(2));
}

#[test]
fn a_view_along_a_strip_of_hexagons_takes_work_by_its_cells() {
    for (layout, size) in HexLayout::ALL.into_iter().zip([(2000, 2), (2, 2000)].repeat(2)) {
        let (mut map, asked) = (Map::new(Size::new(size.0, size.1).unwrap()), Cell::new(0));
        map.set_hex(Some(layout)).unwrap();
        let open = Obstacles::on(&map, |_| {
            asked.set(asked.get() + 1);
            false
        });
        assert_eq!(field_of_view(&open, Point::ZERO, f64::INFINITY).unwrap().count(), 4000);
        assert!(asked.get() < 12_000);
    }
}
