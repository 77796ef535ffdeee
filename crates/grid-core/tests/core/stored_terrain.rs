//! Serialised maps with a `terrain` field. Never edit the files in `tests/data`.

use grid_core::{Map, Point, Wrap};

use crate::floors::house;

const JSON: &str = include_str!("../data/terrain-v2.json");
const POSTCARD: &[u8] = include_bytes!("../data/terrain-v2.postcard");

/// One map with a `shape` too, and one without.
fn maps() -> [Map; 2] {
    let mut cylinder: Map = "S.E".parse().unwrap();
    cylinder.set_wrap(Wrap::X).unwrap();
    [house(), cylinder]
}

#[test]
fn terrain_is_stored_in_a_fixed_form() {
    assert_eq!(serde_json::from_str::<[Map; 2]>(JSON).unwrap(), maps());
    assert_eq!(serde_json::to_string(&maps()).unwrap(), JSON.trim_end());
    assert_eq!(postcard::take_from_bytes(&[POSTCARD, &[1]].concat()), Ok((maps(), &[1][..])));
    assert_eq!(postcard::to_allocvec(&maps()).unwrap(), POSTCARD);
}

#[test]
fn a_thin_wall_across_the_only_seam_is_stored() {
    let [_, mut cylinder] = maps();
    cylinder.set_thin_wall(Point::new(0, 0), Point::new(2, 0), true).unwrap();
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&cylinder).unwrap()), Ok(cylinder));
}

#[test]
fn stored_terrain_is_validated() {
    for (good, bad) in [
        (r#""floors":2"#, r#""floors":0"#),
        (r#""floors":2"#, r#""floors":4"#),
        (r#""wrap":null"#, r#""wrap":"y""#),
        ("free", "wall"),
        (r#""width":2.0"#, r#""width":0.0"#),
        ("7,", ""),
        ("-2.5", "1e300"),
        (r#""scale":0.5"#, r#""scale":0.0"#),
        ("edges", "hedges"),
    ] {
        assert!(serde_json::from_str::<[Map; 2]>(&JSON.replace(good, bad)).is_err(), "{bad}");
    }
}
