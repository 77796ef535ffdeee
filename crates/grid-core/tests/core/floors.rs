use grid_core::{
    Bounds, CellSize, Direction8, EdgeCost, HexLayout, Map, Point, Portal, Scene, Size, Wrap, Zero,
};

const AT: fn(i64, i64) -> Point = Point::new;

fn map(text: &str) -> Map {
    text.parse().unwrap()
}

/// Two floors, of which the smaller has one of everything.
pub(crate) fn house() -> Map {
    let (mut ground, mut attic) = (map("E..\n.#.\n..."), map("S.\n.E"));
    for floor in [&mut ground, &mut attic] {
        floor.set_cell_size(Some(CellSize { width: 2.0, height: 3.0 })).unwrap();
    }
    attic.set_zero(Zero::Free);
    attic.set_cost(AT(1, 0), 0.0).unwrap();
    attic.set_area(AT(1, 1), 7).unwrap();
    attic.set_height(AT(0, 0), -2.5).unwrap();
    attic.set_height(AT(0, 1), f64::NAN).unwrap();
    attic.set_one_way_wall(AT(0, 0), AT(1, 0), true).unwrap();
    let slide = EdgeCost::new().with_scale(0.5).with_extra(4.0);
    attic.set_one_way_edge_cost(AT(0, 0), AT(1, 1), slide).unwrap();
    attic.add_portal(Portal::one_way(AT(1, 1), AT(0, 0))).unwrap();
    let mut house = Map::from_floors([ground, attic]).unwrap();
    house.add_stairs((0, AT(2, 2)), (1, AT(1, 0)), 3.0).unwrap();
    house
}

#[test]
fn floors_keep_all_that_they_hold() {
    let house = house();
    assert_eq!(house.to_string(), "E..S.#\n.#.#E#\n...###\n");
    assert_eq!((house.floor_count(), house.floor_size().to_string()), (2, "3 × 3".into()));
    assert_eq!(house.point_on(1, AT(1, 0)), Ok(AT(4, 0)));
    assert_eq!([4, 6].map(|x| house.floor_of(AT(x, 2))), [Some((1, AT(1, 2))), None]);
    assert_eq!(house.floor_bounds(AT(3, 1)), Bounds::new(AT(3, 0), AT(5, 2)));
    assert_eq!((house.zero(), house.cost(AT(4, 0))), (Zero::Free, Some(0.0)));
    assert_eq!((house.area(AT(4, 1)), house.height_at(AT(3, 0))), (Some(7), Some(-2.5)));
    assert_eq!(house.edge_cost(AT(3, 0), AT(4, 1)).map(EdgeCost::extra), Some(4.0));
    assert!(house.has_thin_wall(AT(3, 0), AT(4, 0)) && !house.has_thin_wall(AT(4, 0), AT(3, 0)));
    let stairs = Portal::two_way(AT(2, 2), AT(4, 0)).with_cost(3.0);
    assert_eq!(house.portals(), [Portal::one_way(AT(4, 1), AT(3, 0)), stairs]);
    assert_eq!(Map::from_floors([house.clone()]), Ok(house));
}

#[test]
fn a_thin_wall_stands_on_every_side_between_floors_and_hexagons_keep_their_parity() {
    for hex in HexLayout::ALL.map(Some).into_iter().chain([None]) {
        let mut floor = map("...\n...\n...");
        floor.set_hex(hex).unwrap();
        let map = Map::from_floors([floor.clone(), floor.clone(), floor]).unwrap();
        assert!(
            map.has_thin_walls()
                && !map.has_thin_walls_on_floors()
                && house().has_thin_walls_on_floors()
        );
        for a in map.size().points() {
            let (floor, cell) = map.floor_of(a).unwrap();
            assert_eq!(hex.map(|hex| hex.is_shoved(a)), hex.map(|hex| hex.is_shoved(cell)));
            assert_eq!(map.is_wall(a), cell.x == 3);
            for way in Direction8::ALL {
                let is_side = hex.map_or(!way.is_diagonal(), |hex| hex.distance(a, a + way) == 1);
                let leaves = map.floor_of(a + way).is_some_and(|(other, _)| other != floor);
                assert_eq!(map.has_thin_wall(a, a + way), is_side && leaves);
                assert!(!leaves || map.neighbor(a, way).is_none());
            }
        }
    }
}

#[test]
fn floors_that_cannot_be_one_map_are_refused() {
    let (mut globe, mut hexagons) = (map("."), map("."));
    globe.set_wrap(Wrap::X).unwrap();
    hexagons.set_hex(Some(HexLayout::OddQ)).unwrap();
    let mut pair = Map::from_floors([map("S"), map("E")]).unwrap();
    let before = pair.clone();
    let join = |other| Map::from_floors([map("S"), other]).map(drop);
    let errors = [
        Map::from_floors([]).map(drop),
        join(globe),
        join(hexagons),
        join(map("S")),
        join(pair.clone()),
        pair.set_wrap(Wrap::Y),
        pair.set_hex(Some(HexLayout::OddQ)),
        pair.set_thin_wall(AT(0, 0), AT(1, 0), false),
        pair.set_edge_cost(AT(0, 0), AT(1, 0), EdgeCost::new()),
        pair.add_stairs((0, AT(0, 0)), (2, AT(0, 0)), 1.0),
        pair.add_stairs((0, AT(1, 0)), (1, AT(0, 0)), 1.0),
    ];
    insta::assert_snapshot!(errors.map(|error| error.unwrap_err().to_string()).join("\n"), @r"
    a map needs at least one floor
    floors do not combine with wrapping edges
    floor 1 differs from floor 0 in its hexagons, so the floors cannot be one map
    floor 1 has a second start, so the floors cannot be one map
    floor 1 has floors of its own, so the floors cannot be one map
    floors do not combine with wrapping edges
    odd-q hexagons need floors of an even width, and these are 1 wide; make each floor hexagons before joining them
    (0, 0) and (1, 0) are on different floors, which only stairs can join
    an edge must be between two neighbours on one floor, and (0, 0) and (1, 0) are not
    there is no floor 2; the map has 2, numbered from 0
    (1, 0) is outside floor 0, which is 1 × 1
    ");
    assert_eq!(pair, before);
}

#[test]
fn a_scene_parts_the_floors_at_any_scale() {
    let tower = Map::from_floors(["S..#\n....", "#...\n..#.", "..\n.E"].map(map)).unwrap();
    let mut hexagons = tower.clone();
    hexagons.set_hex(Some(HexLayout::OddR)).unwrap();
    let pictures =
        [(&tower, 12), (&tower, 6), (&hexagons, 12), (&house(), 6)].map(|(map, side)| {
            let mut scene = Scene::new(map.size().bounds(), Size::new(side, side).unwrap());
            map.draw(&mut scene);
            scene.to_string()
        });
    insta::assert_snapshot!(pictures.join("\n"));
}
