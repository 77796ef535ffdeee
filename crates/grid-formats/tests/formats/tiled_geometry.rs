//! Where Tiled draws things, and the walls that their shapes make.

use grid_formats::{Map, Margin, Point, ReadOptions, read_map};
use proptest::prelude::*;
use proptest::sample::select;

use crate::tiled::{layer, shown, tmx};

/// A map of 6 × 4 cells of 16 pixels, unless `attributes` say otherwise.
fn large(attributes: &str, inside: &str) -> String {
    let tile =
        if attributes.contains("tilewidth") { "" } else { r#"tilewidth="16" tileheight="16""# };
    format!(r#"<map width="6" height="4" {tile} {attributes}>{inside}</map>"#)
}

/// A layer of 6 × 4 cells with one tile.
fn one_tile(attributes: &str, (x, y): (usize, usize), gid: u32) -> String {
    let ids: Vec<_> = (0..24).map(|at| if at == y * 6 + x { gid } else { 0 }.to_string()).collect();
    format!(
        r#"<layer {attributes} width="6" height="4"><data encoding="csv">{}</data></layer>"#,
        ids.join(",")
    )
}

fn read(text: &str) -> Map {
    read_map(text.as_bytes()).unwrap()
}

fn walls(text: &str) -> Vec<(i64, i64)> {
    read(text).walls().points().map(|at| (at.x, at.y)).collect()
}

const ISOMETRIC: &str = r#"orientation="isometric" tilewidth="32" tileheight="16""#;

#[test]
fn offsets_of_layers_groups_and_tilesets_add_up() {
    let tileset = |side, x, y| {
        format!(
            r#"<tileset firstgid="1" tilewidth="{side}" tileheight="{side}"><tileoffset x="{x}" y="{y}"/></tileset>"#
        )
    };
    let hex = r#"orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd""#;
    for (map, tileset, group, own, expected) in [
        ("", tileset(16, 16, 0), r#"offsetx="32""#, r#"offsety="-16""#, (4, 0)),
        ("", tileset(16, 0, 0), "", r#"offsetx="7" offsety="-7""#, (1, 1)),
        // This offset only centres the picture on its cell.
        ("", tileset(48, -16, 16), "", "", (1, 1)),
        (ISOMETRIC, String::new(), "", r#"offsetx="16" offsety="8""#, (2, 1)),
        (hex, String::new(), r#"offsetx="8""#, r#"offsety="12""#, (2, 2)),
        (
            r#"orientation="oblique" skewx="16""#,
            String::new(),
            "",
            r#"offsetx="16" offsety="16""#,
            (1, 2),
        ),
    ] {
        let tile = one_tile(own, (1, 1), 1);
        let text = large(map, &format!(r#"{tileset}<group name="Walls" {group}>{tile}</group>"#));
        assert_eq!(walls(&text), [expected], "{text}");
    }
}

#[test]
fn a_collision_shape_lies_where_its_picture_is_drawn() {
    // A picture of 3 × 2 cells, solid in its top right cell.
    let tileset = |more: &str| {
        format!(
            r#"<tileset firstgid="1" tilewidth="48" tileheight="32" {more}><tile id="0"><objectgroup>
            <object x="32" y="0" width="16" height="16"/><object x="4" y="20"><point/></object>
            </objectgroup></tile></tileset>"#
        )
    };
    let painted = |flags: u32| one_tile(r#"name="Obstacles""#, (1, 3), flags << 29 | 1);
    let object =
        |more: &str| format!(r#"<objectgroup><object x="16" y="32" {more}/></objectgroup>"#);
    for (more, inside, expected) in [
        ("", painted(0), vec![(3, 2)]),
        ("", painted(0b100), vec![(1, 2)]),
        ("", painted(0b010), vec![(3, 3)]),
        ("", painted(0b001), vec![(1, 3)]),
        (r#"tilerendersize="grid""#, painted(0), vec![(1, 3)]),
        ("", object(r#"gid="1""#), vec![(3, 0)]),
        ("", object(r#"gid="2147483649""#), vec![(1, 0)]),
        ("", object(r#"gid="1" rotation="90" width="24" height="32""#), vec![(2, 3)]),
        (
            r#"objectalignment="topleft""#,
            object(r#"gid="1" width="48" height="64""#),
            vec![(3, 2), (3, 3)],
        ),
    ] {
        assert_eq!(walls(&large("", &(tileset(more) + &inside))), expected, "{more} {inside}");
    }
}

#[test]
fn the_collision_editor_may_be_isometric() {
    let tileset = r#"<tileset firstgid="1" tilewidth="32" tileheight="48"><grid orientation="isometric" width="32" height="16"/>
        <tile id="0"><objectgroup><object x="-16" y="0" width="32" height="16"/></objectgroup></tile></tileset>"#;
    assert_eq!(
        walls(&large(ISOMETRIC, &(tileset.to_owned() + &one_tile("", (3, 2), 1)))),
        [(2, 2), (3, 2)]
    );
}

#[test]
fn an_isometric_object_turns_on_the_screen() {
    // Along the screen's x before its turn, and down the screen after it.
    let line = r#"<object x="8" y="8" rotation="90"><polyline points="0,0 16,-16"/></object>"#;
    let text = large(ISOMETRIC, &format!(r#"<objectgroup name="Walls">{line}</objectgroup>"#));
    assert_eq!(walls(&text), [(0, 0), (1, 1), (2, 2)]);
}

#[test]
fn hexagons_of_an_odd_size_do_not_drift() {
    let text = r#"<map orientation="hexagonal" width="99" height="2" tilewidth="37" tileheight="33" hexsidelength="18"
        staggeraxis="x"><objectgroup name="Walls"><object name="exit" x="2448" y="48"/></objectgroup></map>"#;
    assert_eq!(read(text).ends(), [Point::new(90, 1)]);
}

#[test]
fn what_lies_along_a_border_is_a_thin_wall() {
    for object in [
        r#"<object x="16" y="0"><polyline points="0,0 0,32"/></object>"#,
        r#"<object x="17" y="-1"><polyline points="0,0 -2,17 0,34"/></object>"#,
        r#"<object x="14" y="0" width="4" height="32"/>"#,
        r#"<object x="16" y="0" width="0" height="32"/>"#,
        r#"<object x="12" y="0"><polygon points="0,0 8,0 8,32 0,32"/></object>"#,
    ] {
        let map = read(&tmx("", &format!(r#"<objectgroup name="Walls">{object}</objectgroup>"#)));
        let thin: Vec<_> = map
            .thin_walls()
            .filter(|(from, to)| from.x < to.x)
            .map(|(at, _)| (at.x, at.y))
            .collect();
        assert_eq!((map.walls().count(), thin), (0, vec![(0, 0), (0, 1)]), "{object}");
    }
}

#[test]
fn a_capsule_is_rounder_than_a_box_and_fuller_than_an_ellipse() {
    for (shape, expected) in [
        ("capsule", ".#####\n######\n######\n.#####\n"),
        ("ellipse", "..####\n######\n######\n..####\n"),
        ("text", &"......\n".repeat(4)),
    ] {
        let object = format!(
            r#"<objectgroup name="Walls"><object width="160" height="64"><{shape}/></object></objectgroup>"#
        );
        assert_eq!(read(&large("", &object)).to_string(), expected);
    }
}

fn infinite(x: i64, layers: &[(&str, &str)]) -> String {
    let layer = |(name, csv): &(&str, &str)| {
        format!(
            r#"<layer name="{name}"><data encoding="csv"><chunk x="{x}" y="{x}" width="4" height="3">{csv}</chunk></data></layer>"#
        )
    };
    tmx(r#"infinite="1""#, &layers.iter().map(layer).collect::<String>())
}

#[test]
fn the_unpainted_rest_of_an_infinite_map_is_no_floor() {
    let (ground, wall) =
        (("Ground", "1,1,1,0, 1,1,0,0, 0,0,0,0"), ("Walls", "0,1,0,0, 0,0,0,0, 0,0,0,0"));
    for far in [0, 100_000, -3_000_000] {
        assert_eq!(
            shown(ReadOptions::new(), &infinite(far, &[ground, wall])),
            ".#.#\n..##\n####\n"
        );
    }
    assert_eq!(
        shown(ReadOptions::new().margin(Margin::Open), &infinite(0, &[ground, wall])),
        ".#..\n....\n....\n"
    );
    let empty = r#"<layer name="Empty" width="3" height="2"><data encoding="csv"/></layer></map>"#;
    let far = infinite(100_000, &[ground, wall]).replace("</map>", empty);
    assert_eq!(shown(ReadOptions::new(), &far), ".#.#\n..##\n####\n");
    // With no ground, the blanks among the walls are the floor.
    let alone = infinite(0, &[("Walls", "1,0,1,0, 1,0,0,0, 0,0,0,0")]);
    assert_eq!(shown(ReadOptions::new(), &alone), "#.##\n#..#\n####\n");
}

#[test]
fn what_is_not_honoured_is_told() {
    let large_tiles = r#"<tileset firstgid="1" tilewidth="32" tileheight="32"/>"#;
    let wall = |attributes: &str| {
        layer("Walls", "1,0,0,0,0,0").replace("<layer", &format!("<layer {attributes}"))
    };
    for (inside, word) in [
        (wall(r#"parallaxx="0.5""#), "parallax"),
        (wall(r#"offsetx="-16""#), "outside the map"),
        (wall("") + large_tiles, "large tile"),
        (
            wall("") + r#"<objectgroup><object name="exit" x="99"/></objectgroup>"#,
            "outside the map",
        ),
    ] {
        let reading = ReadOptions::new().inspect(tmx("", &inside).as_bytes()).unwrap();
        assert!(reading.notes().iter().any(|note| note.to_string().contains(word)), "{inside}");
    }
}

type Xy = (f64, f64);

fn cross((a, b): (Xy, Xy), (c, d): (Xy, Xy)) -> bool {
    let side = |from: Xy, to: Xy, at: Xy| {
        (to.0 - from.0) * (at.1 - from.1) - (to.1 - from.1) * (at.0 - from.0)
    };
    side(a, b, c) * side(a, b, d) < -1.0 && side(c, d, a) * side(c, d, b) < -1.0
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn no_move_passes_through_a_shape_and_nothing_far_from_it_is_blocked(
        vertices in prop::collection::vec((-20.0..110.0, -20.0..80.0), 2..6),
        tag in select(&["polygon", "polyline"][..]),
        (orientation, side) in select(&[("orthogonal", 0.0), ("hexagonal", 8.0), ("staggered", 0.0)][..]),
        shoves_rows: bool,
    ) {
        let points: String = vertices.iter().map(|(x, y): &Xy| format!("{x},{y} ")).collect();
        let axis = if shoves_rows { "y" } else { "x" };
        let map = read(&large(
            &format!(r#"orientation="{orientation}" hexsidelength="{side}" staggeraxis="{axis}""#),
            &format!(r#"<objectgroup name="Walls"><object><{tag} points="{points}"/></object></objectgroup>"#),
        ));
        let center = |at: Point| {
            let (x, y, step) = (at.x as f64, at.y as f64, 8.0 + side / 2.0);
            match map.hex() {
                None => (x * 16.0 + 8.0, y * 16.0 + 8.0),
                Some(_) if shoves_rows => (x * 16.0 + 8.0 + y % 2.0 * 8.0, y * step + 8.0),
                Some(_) => (x * step + 8.0, y * 16.0 + 8.0 + x % 2.0 * 8.0),
            }
        };
        let closing = vertices.first().filter(|_| tag == "polygon");
        let edges: Vec<_> = vertices.iter().copied().zip(vertices[1..].iter().chain(closing).copied()).collect();
        for from in map.size().points() {
            let (x, y) = center(from);
            let to_the_right = |&&((x0, y0), (x1, y1)): &&(Xy, Xy)| (y0 > y) != (y1 > y) && x < x0 + (y - y0) / (y1 - y0) * (x1 - x0);
            let is_inside = tag == "polygon" && edges.iter().filter(to_the_right).count() % 2 == 1;
            let is_near = edges.iter().any(|&((x0, y0), (x1, y1))| {
                (0..=200).map(|at| f64::from(at) / 200.0).any(|t| (x0 + t * (x1 - x0) - x).hypot(y0 + t * (y1 - y0) - y) < 16.0)
            });
            prop_assert!(if is_inside { map.is_wall(from) } else { is_near || map.is_open(from) }, "{from}");
            let is_neighbor = |&to: &Point| map.hex().map_or(from.squared_distance(to) == 1, |hex| hex.distance(from, to) == 1);
            for to in map.size().points().filter(is_neighbor) {
                let is_free = map.is_open(from) && map.is_open(to) && !map.has_thin_wall(from, to);
                prop_assert!(!is_free || !edges.iter().any(|&edge| cross(edge, (center(from), center(to)))), "{from} {to}");
            }
        }
    }
}
