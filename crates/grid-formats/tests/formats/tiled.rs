use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use grid_formats::{FormatError, Point, ReadOptions, Reading, read_map};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// Tile 2, tile 2 flipped every way, and tile 3.
const IDS: [u32; 6] = [0, 2, 0, 0xf000_0002, 0, 3];

pub(crate) fn tmx(attributes: &str, inside: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><map width="3" height="2" tilewidth="16" tileheight="16" {attributes}>{inside}</map>"#
    )
}

pub(crate) fn layer(name: &str, csv: &str) -> String {
    format!(
        r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#
    )
}

fn packed(bytes: &[u8], compression: &str) -> String {
    let mut out = Vec::new();
    match compression {
        "zlib" => drop(ZlibEncoder::new(bytes, Compression::fast()).read_to_end(&mut out)),
        "gzip" => drop(GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut out)),
        "zstd" => out = compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => out = bytes.to_vec(),
    }
    STANDARD.encode(out)
}

pub(crate) fn shown(options: ReadOptions, text: &str) -> String {
    options.read(text.as_bytes()).unwrap().to_string()
}

#[test]
fn every_encoding_gives_the_same_tiles() {
    let json = |fields: String| {
        format!(
            r#"{{"width": 3, "height": 2, "tilewidth": 16, "layers": [{{"type": "group", "name": "All", "layers":
            [{{"type": "tilelayer", "name": "Walls", "width": 3, "height": 2, {fields}}}]}}]}}"#
        )
    };
    let xml = |data: String| {
        tmx(
            "",
            &format!(
                r#"<group><layer name="Walls" width="3" height="2"><data {data}</data></layer></group>"#
            ),
        )
    };
    let mut texts = vec![
        json(format!(r#""data": {IDS:?}"#)),
        xml(format!(r#"encoding="csv">{}"#, IDS.map(|id| id.to_string()).join(",\n"))),
        xml(format!(
            ">{}",
            IDS.map(|id| format!(r#"<tile gid="{id}"/>"#)).concat().replace(r#" gid="0""#, "")
        )),
    ];
    for compression in ["", "zlib", "gzip", "zstd"] {
        let data = packed(&IDS.map(u32::to_le_bytes).concat(), compression);
        texts.push(xml(format!("encoding=\"base64\" compression=\"{compression}\">\n {data}\n")));
        let data = data.replace('/', "\\/");
        texts.push(json(format!(
            r#""encoding": "base64", "compression": "{compression}", "data": "{data}""#
        )));
    }
    for text in texts {
        assert_eq!(shown(ReadOptions::new(), &text), ".#.\n#.#\n", "{text}");
        assert_eq!(shown(ReadOptions::new().walls("2"), &text), ".#.\n#..\n", "{text}");
    }
}

#[test]
fn the_options_pick_layers_and_ids() {
    let text = tmx("", &(layer("Ground", "1,1,4,1,5,0") + &layer("Wallpaper", "0,7,0,8,0,0")));
    let new = ReadOptions::new;
    assert_eq!(shown(new().layer("wallpaper"), &text), ".#.\n#..\n");
    assert_eq!(shown(new().layer("Ground").open("1,5"), &text), "..#\n..#\n");
    assert_eq!(shown(new().walls("4,7").start_mark("8").end_mark("5"), &text), ".##\nSE.\n");
    let map = new().terrain("4=2.5,7=#").read(text.as_bytes()).unwrap();
    assert_eq!((map.to_string().as_str(), map.cost(Point::new(2, 0))), (".#.\n...\n", Some(2.5)));
    let refusal = read_map(text.as_bytes()).unwrap_err().to_string();
    assert!(refusal.contains(r#""Ground" (ids 1 ×3, 4 ×1, 5 ×1), "Wallpaper""#), "{refusal}");
}

#[test]
fn tilesets_say_which_tiles_block_and_what_they_cost() {
    let text = tmx(
        "",
        &format!(r#"<tileset firstgid="10" source="set"/>{}"#, layer("Ground", "10,11,12,13,14,0")),
    );
    let xml = r#"<tileset><image source="gone.png"/>
        <tile id="0"><objectgroup><object width="4" height="4"/></objectgroup></tile>
        <tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
        <tile id="2"><properties><property name="cost" value="4"/></properties></tile>
        <tile id="3"><properties><property name="collides" value="false"/></properties></tile></tileset>"#;
    let json = r#"{"tiles": [{"id": 0, "objectgroup": {"objects": [{"width": 4, "height": 4}]}}, {"id": 1, "properties": [{"name": "collides", "value": true}]},
        {"id": 2, "properties": [{"name": "cost", "value": 4}]}]}"#;
    let old_json = r#"{"tiles": {"0": {"objectgroup": {"objects": [{"width": 4, "height": 4}]}}}, "tileproperties": {"1": {"collides": true}, "2": {"cost": 4}}}"#;
    for tileset in [xml, json, old_json] {
        let map = ReadOptions::new()
            .inspect_with(text.as_bytes(), |_| Ok(tileset.into()))
            .unwrap()
            .into_map();
        assert_eq!(
            (map.to_string().as_str(), map.cost(Point::new(2, 0))),
            ("##.\n...\n", Some(4.0))
        );
    }
    assert!(read_map(text.as_bytes()).unwrap_err().to_string().contains(r#"cannot read "set""#));
}

fn with_objects(attributes: &str, objects: &str) -> Reading {
    let text = tmx(
        attributes,
        &format!("{}<objectgroup>{objects}</objectgroup>", layer("Walls", "0,0,0,0,0,0")),
    );
    let resolve = |path: &str| match path {
        "goal.tx" => {
            Ok(br#"<template><object type="Goal" gid="1" width="16" height="16"/></template>"#
                .to_vec())
        }
        _ => Err(io::ErrorKind::NotFound.into()),
    };
    ReadOptions::new().inspect_with(text.as_bytes(), resolve).unwrap()
}

#[test]
fn objects_are_markers_in_every_orientation() {
    let hex = |axis, index| {
        format!(
            r#"orientation="hexagonal" hexsidelength="8" staggeraxis="{axis}" staggerindex="{index}""#
        )
    };
    for (attributes, [x, y], layout) in [
        (String::new(), [20, 30], None),
        (r#"orientation="isometric""#.to_owned(), [20, 30], None),
        (hex("y", "odd"), [38, 20], Some("odd-r")),
        (hex("y", "even"), [18, 20], Some("even-r")),
        (hex("x", "odd"), [20, 38], Some("odd-q")),
        (hex("x", "even"), [20, 18], Some("even-q")),
    ] {
        let map =
            with_objects(&attributes, &format!(r#"<object name="Player Start" x="{x}" y="{y}"/>"#))
                .into_map();
        assert_eq!(
            (map.start(), map.hex().map(|hex| hex.name())),
            (Some(Point::new(1, 1)), layout)
        );
    }
    // A tile object stands on its position.
    assert_eq!(
        with_objects("", r#"<object template="goal.tx" x="32" y="16"/>"#).map().to_string(),
        "..E\n...\n"
    );
    let diamonds =
        with_objects(r#"orientation="staggered" staggeraxis="y" staggerindex="odd""#, "")
            .into_map();
    let has_wall = |x, y| diamonds.has_thin_wall(Point::new(1, 0), Point::new(x, y));
    assert_eq!(
        [(0, 0), (2, 0), (0, 1), (1, 1)].map(|(x, y)| has_wall(x, y)),
        [true, true, false, false]
    );
}

#[test]
fn shapes_in_a_collision_layer_are_walls() {
    for (object, expected) in [
        (r#"<object x="15" y="0" width="34" height="17"/>"#, ".##\n...\n"),
        (r#"<object x="17" y="0" width="2" height="32"/>"#, ".#.\n.#.\n"),
        (r#"<object x="16" y="0" width="32" height="16" rotation="90"/>"#, "#..\n#..\n"),
        (r#"<object x="0" y="0"><polygon points="0,0 48,0 0,36"/></object>"#, "##.\n#..\n"),
        (r#"<object x="4" y="20"><polyline points="0,0 20,0 20,-16"/></object>"#, ".#.\n##.\n"),
    ] {
        let text = tmx("", &format!(r#"<objectgroup name="Collisions">{object}</objectgroup>"#));
        assert_eq!(shown(ReadOptions::new(), &text), expected, "{object}");
    }
}

#[test]
fn an_infinite_map_spans_its_chunks() {
    let chunks = r#"<chunk x="-2" y="0" width="2" height="1">1,0</chunk><chunk x="0" y="1" width="2" height="1">0,1</chunk>"#;
    let inside = format!(
        r#"<layer name="Walls"><data encoding="csv">{chunks}</data></layer><objectgroup><object name="start" x="-8" y="8"/></objectgroup>"#
    );
    assert_eq!(shown(ReadOptions::new(), &tmx(r#"infinite="1""#, &inside)), "#S..\n...#\n");
}

#[test]
fn limits_hold_before_anything_expands() {
    let bomb = packed(&vec![0; 1 << 20], "zlib");
    let refusal = |text: String| match read_map(text.as_bytes()) {
        Err(error @ (FormatError::Invalid { .. } | FormatError::Size(_))) => error.to_string(),
        other => panic!("{other:?}"),
    };
    for (text, cause) in [
        (
            tmx(
                "",
                &format!(
                    r#"<layer width="3" height="2"><data encoding="base64" compression="zlib">{bomb}</data></layer>"#
                ),
            ),
            "more tiles",
        ),
        (tmx("", &layer("Walls", "1,1")), "fewer tiles"),
        (tmx("", r#"<layer width="99999" height="99999"/>"#), "limit"),
        (
            tmx(
                "",
                r#"<layer><data><chunk width="1" height="1"/><chunk x="99999" y="99999" width="1" height="1"/></data></layer>"#,
            ),
            "limit",
        ),
        // The first layer is broken, but is never unpacked.
        (
            tmx("", &(layer("Walls", "x") + &r#"<layer width="9999" height="9999"/>"#.repeat(3))),
            "cells in all",
        ),
        (
            tmx("", r#"<objectgroup name="Walls"><object width="1e12" height="1"/></objectgroup>"#),
            "cells in all",
        ),
        (tmx("", &"<layer/>".repeat(4097)), "4096 layers"),
        (tmx("", &"<a>".repeat(1 << 19)), "524288 elements"),
        (format!(r#"{{"tilewidth": 1, "layers": [{}"#, "{},".repeat(1 << 19)), "524288 elements"),
        (tmx("", &format!("<a {}/>", "b='' ".repeat(16385))), "too many attributes"),
        (tmx("", &("<group>".repeat(99) + &"</group>".repeat(99))), "nested"),
        (r#"<!DOCTYPE map [<!ENTITY a "b">]><map width="1"/>"#.to_owned(), "entities"),
    ] {
        assert!(refusal(text).contains(cause), "{cause}");
    }
}

#[test]
fn an_edge_is_followed_only_where_it_is_near_the_map() {
    let long = r#"<object x="-4e7" y="8"><polyline points="0,0 8e7,0"/></object>"#;
    // Its middle is on the map, but all of it is far away.
    let hook = r#"<object x="24" y="24"><polygon points="-900,-900 900,-900 900,900 -900,900
        -900,899 899,899 899,-899 -900,-899"/></object>"#;
    let text = tmx("", &format!(r#"<objectgroup name="Walls">{long}{hook}</objectgroup>"#));
    assert_eq!(shown(ReadOptions::new(), &text), "###\n...\n");
}
