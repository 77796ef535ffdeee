//! Edges, and thin walls as bits, on every lattice.

use std::collections::{BTreeMap, BTreeSet};

use grid_core::{Direction8, EdgeCost, Grid, HexLayout, Map, Point, Size, Wrap};
use proptest::prelude::*;
use proptest::sample::select;

#[test]
fn a_bad_edge_is_refused_and_changes_nothing() {
    let (mut map, at, edge) = ("...".parse::<Map>().unwrap(), Point::new, EdgeCost::new());
    map.set_wrap(Wrap::X).unwrap();
    map.set_edge_cost(at(0, 0), at(2, 0), edge).unwrap();
    let before = map.clone();
    let errors = [
        map.set_wrap(Wrap::Y),
        map.set_edge_cost(at(0, 0), at(0, 0), edge),
        map.remove_edge_cost(at(0, 0), at(3, 0)),
        map.set_edge_cost(at(0, 0), at(1, 0), edge.with_scale(f64::from_bits(u64::MAX))),
        map.set_edge_costs(Direction8::Left, Grid::new(map.size(), Some(edge.with_extra(-1.0)))),
    ];
    insta::assert_snapshot!(errors.map(|error| error.unwrap_err().to_string()).join("\n"), @r"
    an edge must be between two neighbours on one floor, and (0, 0) and (2, 0) are not
    an edge must be between two neighbours on one floor, and (0, 0) and (0, 0) are not
    (3, 0) is outside the 3 × 1 map
    the edge from (0, 0) to (1, 0) has the scale NaN and the extra 0.0; a scale must be above 0, an extra 0 or more, and both at most 1e15
    the edge from (0, 0) to (2, 0) has the scale 1.0 and the extra -1.0; a scale must be above 0, an extra 0 or more, and both at most 1e15
    ");
    assert_eq!((map, size_of::<Option<EdgeCost>>()), (before, 16));
}

fn step(map: &Map, from: Point, way: Direction8) -> Option<Point> {
    let (next, wrapped) = (from + way, map.size().wrap(from + way));
    let is_move = map.hex().is_none_or(|hex| hex.distance(from, next) == 1)
        && (next.x == wrapped.x || map.wrap().x())
        && (next.y == wrapped.y || map.wrap().y());
    (is_move && wrapped != from).then_some(wrapped)
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn edges_and_thin_walls_are_sets_of_moves(
        (width, height) in (1..5_u32, 1..5_u32),
        hex in prop::option::of(select(HexLayout::ALL.to_vec())),
        wraps in [select(Wrap::ALL.to_vec()), select(Wrap::ALL.to_vec())],
        edits in prop::collection::vec((0..16_usize, 0..8_usize, 0..7_u8), 0..16),
    ) {
        let size = Size::new(width, height).unwrap();
        let mut map = Map::new(size);
        map.set_hex(hex).unwrap();
        _ = map.set_wrap(wraps[0]);
        let (mut edges, mut walls) = (BTreeMap::new(), BTreeSet::new());
        for (number, (cell, way, edit)) in (0..).zip(edits) {
            let (a, way) = (size.point_at(cell % size.area()).unwrap(), Direction8::ALL[way]);
            let cost = EdgeCost::new().with_extra(f64::from(number));
            let Some(b) = step(&map, a, way) else { continue };
            match edit {
                0 => {
                    map.set_edge_cost(a, b, cost).unwrap();
                    edges.extend([((a, b), cost), ((b, a), cost)]);
                }
                1 => {
                    map.set_one_way_edge_cost(a, b, cost).unwrap();
                    edges.insert((a, b), cost);
                }
                2 => {
                    map.remove_edge_cost(a, b).unwrap();
                    edges.retain(|&pair, _| pair != (a, b) && pair != (b, a));
                }
                3 => {
                    map.remove_one_way_edge_cost(a, b).unwrap();
                    edges.remove(&(a, b));
                }
                4 => {
                    let given = |cell: Point| (cell.x != a.x).then_some(cost);
                    map.set_edge_costs(way, Grid::from_fn(size, given)).unwrap();
                    for pair in size.points().filter_map(|a| Some((a, step(&map, a, way)?))) {
                        edges.remove(&pair);
                        edges.extend(given(pair.0).map(|cost| (pair, cost)));
                    }
                }
                _ => walls.extend(map.set_one_way_wall(a, b, true).ok().map(|()| (a, b))),
            }
        }
        _ = map.set_wrap(wraps[1]);
        prop_assert_eq!((map.edges().count(), map.thin_walls().count()), (edges.len(), walls.len()));
        prop_assert_eq!(&map.edges().map(|(a, b, cost)| ((a, b), cost)).collect::<BTreeMap<_, _>>(), &edges);
        prop_assert_eq!(map.has_edge_costs(), !edges.is_empty());
        for a in size.points() {
            for b in size.points() {
                prop_assert_eq!(map.edge_cost(a, b), edges.get(&(a, b)).copied());
                prop_assert_eq!(map.has_thin_wall(a, b), walls.contains(&(a, b)));
            }
            for way in Direction8::ALL {
                let next = step(&map, a, way);
                prop_assert_eq!(map.neighbor(a, way), next);
                let raw = map.edge_costs(way).and_then(|plane| *plane.get(a).unwrap());
                prop_assert_eq!(raw, next.and_then(|b| map.edge_cost(a, b)));
                let mask = map.thin_wall_masks().map_or(0, |masks| *masks.get(a).unwrap());
                let is_side = hex.is_some() || !way.is_diagonal();
                let is_wall = is_side && next.is_some_and(|b| walls.contains(&(a, b)));
                prop_assert_eq!(mask >> way as u8 & 1 == 1, is_wall);
            }
        }
    }
}

#[test]
fn a_cell_knows_the_directions_of_its_edges() {
    let (mut map, river) =
        (Map::new(Size::new(3, 1).unwrap()), Some(EdgeCost::new().with_extra(2.0)));
    let directions = |map: &Map| map.edge_directions().map(|cells| cells.as_slice().to_vec());
    let [left, right] = [Direction8::Left, Direction8::Right].map(|way| 1 << way as u8);
    map.set_edge_cost(Point::new(0, 0), Point::new(1, 0), EdgeCost::new()).unwrap();
    assert_eq!(directions(&map), Some(vec![right, left, 0]));
    let plane = Grid::from_vec(map.size(), vec![None, river, river]).unwrap();
    map.set_edge_costs(Direction8::Right, plane).unwrap();
    assert_eq!(directions(&map.try_clone().unwrap()), Some(vec![0, left | right, 0]));
    [0, 2]
        .into_iter()
        .for_each(|x| map.remove_edge_cost(Point::new(1, 0), Point::new(x, 0)).unwrap());
    assert_eq!(directions(&map), None);
}
