//! What Tiled's classes, properties and templates say.

use std::io;

use grid_formats::{Point, ReadOptions, read_map};

use crate::tiled::{layer, shown, tmx};

fn properties(list: &[(&str, &str)]) -> String {
    let list: String = list
        .iter()
        .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#))
        .collect();
    format!("<properties>{list}</properties>")
}

/// An object that fills the cell `x` of the top row.
fn boxed(x: u32, attributes: &str, inside: &str) -> String {
    format!(r#"<object x="{}" y="0" width="16" height="16" {attributes}>{inside}</object>"#, x * 16)
}

#[test]
fn a_tile_is_a_wall_by_its_class_or_by_any_property() {
    let member = format!(
        r#"<properties><property name="body" type="class">{}</property></properties>"#,
        properties(&[("solid", "true")])
    );
    let tiles = [
        (r#"type="StoneWall""#, String::new()),
        (r#"class="WallTorch""#, properties(&[("cost", "5 gold")])),
        ("", properties(&[("blocked", "true"), ("solid", "false")])),
        ("", member),
        (r#"type="Wall""#, properties(&[("collides", "false")])),
        ("", properties(&[("walkable", "false")])),
    ];
    let tiles: String = (0..)
        .zip(tiles)
        .map(|(id, (class, inside))| format!(r#"<tile id="{id}" {class}>{inside}</tile>"#))
        .collect();
    let text = tmx(
        "",
        &format!(r#"<tileset firstgid="1">{tiles}</tileset>{}"#, layer("Ground", "1,2,3,4,5,6")),
    );
    assert_eq!(shown(ReadOptions::new(), &text), "#.#\n#.#\n");
    let json = r#"{"width": 2, "height": 1, "tilewidth": 8, "layers": [{"width": 2, "height": 1, "data": [1, 2]}], "tilesets":
        [{"firstgid": 1, "tiles": [{"id": 1, "properties": [{"name": "body", "type": "class", "value": {"solid": true}}]}]}]}"#;
    assert_eq!(shown(ReadOptions::new(), json), ".#\n");
}

#[test]
fn layers_groups_and_objects_have_classes_and_properties_too() {
    let (yes, no) = (properties(&[("collides", "true")]), properties(&[("collides", "false")]));
    let top = layer("A", "1,0,1,0,0,0");
    for inside in [
        top.replace("<layer", r#"<layer class="Collision""#),
        top.replace("<data", &format!("{yes}<data")),
        format!(
            "<group>{yes}{top}{}</group>",
            layer("B", "0,1,0,0,0,0").replace("<data", &format!("{no}<data"))
        ),
        format!(
            "<objectgroup>{}</objectgroup>",
            boxed(0, r#"type="wall""#, "") + &boxed(1, "", "") + &boxed(2, "", &yes)
        ),
        format!(
            r#"<objectgroup name="Walls">{}</objectgroup>"#,
            boxed(0, r#"name="S""#, "") + &boxed(1, "", &no) + &boxed(2, "", "")
        ),
    ] {
        assert_eq!(shown(ReadOptions::new(), &tmx("", &inside)), "#.#\n...\n", "{inside}");
    }
    let swamp =
        format!("<objectgroup>{}</objectgroup>", boxed(1, "", &properties(&[("cost", "4")])));
    assert_eq!(read_map(tmx("", &swamp).as_bytes()).unwrap().cost(Point::new(1, 0)), Some(4.0));
}

#[test]
fn markers_are_no_walls_and_hidden_ones_are_no_markers() {
    let shown_ones = boxed(0, r#"name="Player""#, "")
        + &boxed(1, r#"type="Chest""#, "")
        + &boxed(2, r#"name="exit" visible="0""#, "");
    let text = tmx(
        "",
        &format!(
            r#"<group visible="0"><objectgroup><object name="start" x="8" y="24"/></objectgroup></group>
        <objectgroup name="Obstacles">{shown_ones}</objectgroup>"#
        ),
    );
    assert_eq!(shown(ReadOptions::new(), &text), "S#.\n...\n");
    let map = ReadOptions::new().end_mark("chest").start(0, 1).read(text.as_bytes()).unwrap();
    assert_eq!((map.to_string().as_str(), map.walls().count()), (".E.\nS..\n", 0));
}

#[test]
fn an_instance_inherits_its_templates_tile_shape_and_properties() {
    let resolve = |path: &str| {
        let text = match path {
            "things/rock.tx" => r#"<template><tileset firstgid="1" source="../sets/own.tsx"/><object gid="2" width="16" height="16"/></template>"#.to_owned(),
            "things/hero.tj" => r#"{"tileset": {"firstgid": 1, "source": "../sets/own.tsx"}, "object": {"gid": 1}}"#.to_owned(),
            "fence.tx" => format!(r#"<template><object>{}<polyline points="8,8 24,8"/></object></template>"#, properties(&[("solid", "true")])),
            "sets/own.tsx" => r#"<tileset tilewidth="16" tileheight="16" objectalignment="topleft"><tile id="0" type="player"/>
                <tile id="1"><objectgroup><object width="16" height="16"/></objectgroup></tile></tileset>"#.to_owned(),
            _ => return Err(io::ErrorKind::NotFound.into()),
        };
        Ok(text.into())
    };
    let objects = format!(
        r#"<object template="things/hero.tj"/><object template="things/rock.tx" x="32"/><object template="fence.tx" y="16"/>
        <object template="fence.tx" x="16">{}</object>"#,
        properties(&[("solid", "false")])
    );
    let read = |layer: String| ReadOptions::new().inspect_with(tmx("", &layer).as_bytes(), resolve);
    assert_eq!(
        read(format!("<objectgroup>{objects}</objectgroup>")).unwrap().map().to_string(),
        "S.#\n##.\n"
    );
    let lost =
        read(r#"<objectgroup name="Walls"><object template="gone.tx"/></objectgroup>"#.into());
    assert!(lost.unwrap_err().to_string().contains("gone.tx"));
}

#[test]
fn another_property_can_be_named_and_the_error_lists_them() {
    let tiles = format!(
        r#"<tile id="0">{}</tile><tile id="1">{}</tile>"#,
        properties(&[("hard", "true")]),
        properties(&[("wet", "true")])
    );
    let text = tmx(
        "",
        &format!(r#"<tileset firstgid="1">{tiles}</tileset>{}"#, layer("Ground", "1,2,3,0,1,0")),
    );
    for options in [ReadOptions::new(), ReadOptions::new().wall_property("dry")] {
        let error = options.read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.ends_with(r#"the boolean properties are "hard", "wet""#), "{error}");
    }
    for options in [ReadOptions::new(), ReadOptions::new().layer("Ground")] {
        assert_eq!(shown(options.wall_property("Hard"), &text), "#..\n.#.\n");
    }
}

#[test]
fn ids_and_classes_can_be_areas() {
    let tileset = format!(
        r#"<tileset firstgid="1"><tile id="1" type="Water">{}</tile></tileset>"#,
        properties(&[("cost", "3")])
    );
    let text =
        tmx("", &(tileset + &layer("Ground", "1,2,2,5,5,1") + &layer("Walls", "0,0,9,0,0,7")));
    for options in [ReadOptions::new(), ReadOptions::new().layer("Walls")] {
        let map = options.areas("water=1,5,7=2").read(text.as_bytes()).unwrap();
        assert_eq!(map.to_string(), "..#\n...\n");
        assert_eq!(map.areas().unwrap().as_slice(), [0, 1, 0, 5, 5, 2]);
        assert_eq!(
            [(1, 0), (0, 1)].map(|(x, y)| map.cost(Point::new(x, y))),
            [Some(3.0), Some(1.0)]
        );
    }
}

#[test]
fn a_long_comment_may_stand_before_the_map() {
    let text = format!(
        "<!--\n{}<svg/> -->{}",
        "A licence.\n".repeat(2000),
        tmx("", &layer("Walls", "1,0,0,0,0,0")).replace(r#"<?xml version="1.0"?>"#, "")
    );
    assert_eq!(shown(ReadOptions::new(), &text), "#..\n...\n");
}
