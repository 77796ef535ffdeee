//! Serialised maps. Releases wrote the files in `tests/data`; never edit them.

use grid_core::{HexLayout, Map, Point, Portal};

const JSON: &str = include_str!("../data/map-v1.json");
const POSTCARD: &[u8] = include_bytes!("../data/map-v1.postcard");

fn flat() -> Map {
    let mut map: Map = "S.#\n.#E".parse().unwrap();
    map.set_cost(Point::new(1, 0), 2.5).unwrap();
    map.add_end(Point::new(0, 1)).unwrap();
    map
}

fn shaped() -> Map {
    let (mut map, at) = (flat(), Point::new);
    map.set_hex(Some(HexLayout::EvenR)).unwrap();
    map.set_wrap(true).unwrap();
    map.set_one_way_wall(at(0, 0), at(2, 0), true).unwrap();
    map.add_portal(Portal::one_way(at(0, 1), at(1, 0)).with_cost(4.0)).unwrap();
    map
}

/// Each part of a shape alone, and then all of them with each kind of cell.
fn every_shape() -> Vec<Map> {
    let at = Point::new;
    let wrap = |map: &mut Map| map.set_wrap(true).unwrap();
    let thin_walls = |map: &mut Map| {
        map.set_thin_wall(at(1, 0), at(1, 1), true).unwrap();
        map.set_one_way_wall(at(4, 2), at(3, 2), true).unwrap();
    };
    let portals = |map: &mut Map| {
        map.add_portal(Portal::two_way(at(0, 1), at(5, 2))).unwrap();
        map.add_portal(Portal::one_way(at(4, 0), at(1, 3)).with_cost(0.25)).unwrap();
    };
    let changed = |change: &dyn Fn(&mut Map)| {
        let mut map: Map = "S.#...\n...#..\n.#....\n....#E".parse().unwrap();
        change(&mut map);
        map
    };
    let layouts = [HexLayout::OddR, HexLayout::EvenR, HexLayout::OddQ, HexLayout::EvenQ].map(Some);
    let mut maps = vec![changed(&wrap), changed(&thin_walls), changed(&portals)];
    maps.extend(layouts.map(|hex| changed(&|map| map.set_hex(hex).unwrap())));
    maps.extend([None].into_iter().chain(layouts).map(|hex| {
        changed(&|map| {
            map.set_hex(hex).unwrap();
            wrap(map);
            thin_walls(map);
            portals(map);
            map.set_thin_wall(at(0, 2), at(5, 2), true).unwrap();
            map.set_one_way_wall(at(3, 3), at(3, 0), true).unwrap();
            map.set_cost(at(1, 0), 2.5).unwrap();
            // A wall keeps its cost for when it is opened.
            map.set_cost(at(2, 0), 9.0).unwrap();
            map.add_end(at(0, 3)).unwrap();
        })
    }));
    maps
}

#[test]
fn maps_of_every_shape_open_whole() {
    let json = include_str!("../data/shapes-v1.json");
    assert_eq!(serde_json::from_str::<Vec<Map>>(json).unwrap(), every_shape());
    let bytes = include_bytes!("../data/shapes-v1.postcard");
    assert_eq!(postcard::take_from_bytes(bytes), Ok((every_shape(), &[][..])));
}

#[test]
fn a_flat_map_is_stored_as_the_first_release_stored_it() {
    assert_eq!(serde_json::from_str::<Map>(JSON).unwrap(), flat());
    assert_eq!(serde_json::to_string(&flat()).unwrap(), JSON.trim_end());
    assert_eq!(postcard::from_bytes(POSTCARD), Ok(flat()));
    assert_eq!(postcard::to_allocvec(&flat()).unwrap(), POSTCARD);
}

#[test]
fn a_map_takes_none_of_the_bytes_that_follow_it() {
    let old_save = [POSTCARD, &[1]].concat();
    assert_eq!(postcard::from_bytes(&old_save), Ok((flat(), 1_u8)));
    let save = (shaped(), flat(), shaped(), 1_u8);
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&save).unwrap()), Ok(save));
}

#[test]
fn a_shape_is_stored_by_name_and_validated() {
    let json = serde_json::to_string(&shaped()).unwrap();
    let shape = concat!(
        r#""shape":{"hex":"even-r","wrap":true,"thin_walls":[[{"x":0,"y":0},{"x":2,"y":0}]],"#,
        r#""portals":[{"entrance":{"x":0,"y":1},"exit":{"x":1,"y":0},"cost":4.0,"two_way":false}]}}"#,
    );
    assert!(json.ends_with(shape), "{json}");
    assert_eq!(serde_json::from_str::<Map>(&json).unwrap(), shaped());
    for (good, bad) in [("even-r", "even-q"), ("true", "false"), ("4.0", "-4.0"), ("wrap", "warp")]
    {
        assert!(serde_json::from_str::<Map>(&json.replace(good, bad)).is_err(), "{bad}");
    }
}
