//! Gridtrail's own map file, and the maps that the first playground saved.

use grid_core::{CellSize, EdgeCost, Grid, Portal, Zero};
use grid_formats::{Format, Map, MapFile, Placement, Point, ReadOptions, read_map};
use grid_geometry::{HexLayout, Wrap};
use proptest::prelude::*;
use serde_json::{Value, json};

/// Version 1 wrote this. Never write it again.
const VERSION_1: &str = include_str!("../data/map-file-v1.json");

fn written(file: &MapFile<'_>) -> String {
    let mut bytes = Vec::new();
    file.write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

/// Two floors, with some of all that a map can hold beside them.
fn tower() -> Map {
    let at = Point::new;
    let mut map = Map::from_floors(["S.#\n...", "...\n#.E"].map(|it| it.parse().unwrap())).unwrap();
    map.set_zero(Zero::Free);
    map.set_cost(at(2, 0), 2.5).unwrap();
    map.set_cost(at(1, 0), 0.0).unwrap();
    map.set_area(at(1, 1), 7).unwrap();
    map.set_height(at(4, 0), -0.1).unwrap();
    map.set_cell_size(Some(CellSize { width: 2.0, height: 3.0 })).unwrap();
    map.set_one_way_wall(at(0, 0), at(0, 1), true).unwrap();
    map.set_one_way_edge_cost(at(3, 0), at(4, 0), EdgeCost::new().with_extra(4.0)).unwrap();
    map.add_stairs((0, at(2, 1)), (1, at(0, 0)), 3.0).unwrap();
    map
}

#[test]
fn version_1_opens_whole() {
    let (map, reading) = (tower(), ReadOptions::new().inspect(VERSION_1.as_bytes()).unwrap());
    assert_eq!((reading.format(), reading.map()), (Format::Gridtrail, &map));
    assert_eq!(json!(reading.options()), json!({"diagonals": "always", "turn_cost": 0.5}));
    assert_eq!(reading.placement(), Placement::new(map.size(), 0.05, [-1.0, 2.0, 0.0]));
    assert_eq!(reading.notes(), []);

    let file = MapFile::new(&map).options(reading.options().clone());
    assert_eq!(written(&file.georeference(reading.georeference())), VERSION_1);
}

proptest! {
    #![proptest_config(crate::seeded(64))]

    #[test]
    fn every_number_comes_back_to_the_bit(
        costs in prop::collection::vec(1e-9..1e9f64, 8),
        heights in prop::collection::vec(-1e4..1e4f64, 8),
        hex in prop::option::of(prop::sample::select(&HexLayout::ALL[..])),
        wrap in prop::sample::select(&[Wrap::None, Wrap::X, Wrap::Y, Wrap::Both][..]),
    ) {
        let mut map: Map = "S#..\n..#E".parse().unwrap();
        map.add_portal(Portal::one_way(Point::ZERO, Point::new(3, 0)).with_cost(costs[0])).unwrap();
        map.set_costs(Grid::from_vec(map.size(), costs).unwrap()).unwrap();
        map.set_heights(Grid::from_vec(map.size(), heights).unwrap()).unwrap();
        map.set_hex(hex).unwrap();
        map.set_wrap(wrap).unwrap();
        prop_assert_eq!(read_map(written(&MapFile::new(&map)).as_bytes()), Ok(map));
    }
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let text = r#"{"format": "gridtrail-map", "version": 1.0, "options": {"agent_size": 2.0, "facing": "1.0"},
        "map": {"walls": ["..."], "costs": [10.0, 1.05, 2.0e1], "start": {"x": 2.0, "y": 0.0}}}"#;
    for text in [text, &text.replacen("1.0", "1", 1)] {
        let reading = ReadOptions::new().inspect(text.as_bytes()).unwrap();
        assert_eq!(reading.map().start(), Some(Point::new(2, 0)));
        let costs = [0, 1, 2].map(|x| reading.map().cost(Point::new(x, 0)));
        assert_eq!(costs, [10.0, 1.05, 20.0].map(Some));
        assert_eq!(json!(reading.options()), json!({"agent_size": 2, "facing": "1.0"}));
    }
}

#[test]
fn given_ends_replace_those_of_the_file() {
    let map = ReadOptions::new().end(1, 1).read(VERSION_1.as_bytes()).unwrap();
    assert_eq!((map.start(), map.ends()), (Some(Point::ZERO), &[Point::new(1, 1)][..]));
}

#[test]
fn a_later_version_or_a_mistake_is_refused_by_name() {
    for (from, to, cause) in [
        (r#""version": 1"#, r#""version": 2, "tiles": 3"#, "has version 2"),
        (r#""costs""#, r#""cost""#, "unknown field `cost`"),
        (r#""costs": [1,"#, r#""costs": ["#, "one cost for each cell"),
        ("0.05", "0", "resolution"),
    ] {
        let error = read_map(VERSION_1.replace(from, to).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
    for cut in (60..VERSION_1.len() - 2).step_by(7) {
        read_map(&VERSION_1.as_bytes()[..cut]).unwrap_err();
    }
}

#[test]
fn each_map_that_the_first_playground_saved_opens_whole() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../playground/tests/saved-maps-v1.json");
    let cases: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    for case in cases {
        let (text, wanted) = (case["text"].as_str().unwrap(), &case["map"]);
        let reading = ReadOptions::new().inspect(text.as_bytes()).unwrap();
        let (map, stored) = (reading.map(), json!(reading.map()));
        for field in ["walls", "start", "ends"] {
            assert_eq!(stored[field], wanted[field], "{text}");
        }
        assert_eq!(stored["shape"]["hex"], wanted["hex"], "{text}");
        assert_eq!(map.portals().len(), wanted["portals"].as_array().unwrap().len(), "{text}");
        let route = maze_search::solve(map).unwrap().unwrap();
        assert_eq!(Some(route.cost()), case["cost"].as_f64(), "{text}");
        assert_eq!(reading.notes(), [], "{text}");
    }
}

#[test]
fn a_comment_with_other_flags_is_only_skipped() {
    let text = b"; gridtrail maze solve maze.txt --input-format text --wrap --smooth\nS.E\n";
    let reading = ReadOptions::new().inspect(text).unwrap();
    assert!(!reading.map().wraps());
    assert_eq!(reading.notes()[0].to_string(), "line 1 is skipped as a heading");
}
