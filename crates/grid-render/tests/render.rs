//! Pictures, written and read back.

use grid_core::{HexLayout, Map, Portal, Rgb};
use grid_render::{Bounds, Cell, Point, Role, Scene, Size, write_gif, write_png, write_svg};
use image::RgbImage;

fn corridor(moves: i64) -> Scene {
    let size = Size::new(6, 2).unwrap();
    let mut scene = Scene::new(size.bounds(), size);
    scene.draw_segment(Point::new(1, 1), Point::new(5, 1), Role::Wall);
    scene.draw_path((0..=moves).map(|x| (Point::new(x, 0), Role::Route)));
    scene
}

fn png_of(scene: &Scene) -> RgbImage {
    let mut bytes = Vec::new();
    write_png(&mut bytes, scene).unwrap();
    image::load_from_memory(&bytes).unwrap().into_rgb8()
}

fn color(role: Role) -> [u8; 3] {
    let color = Cell::from(role).color();
    [color.red, color.green, color.blue]
}

#[test]
fn an_svg_merges_runs_and_keeps_text_as_text() {
    let mut bytes = Vec::new();
    write_svg(&mut bytes, &corridor(4), "</title><script>&\x1b").unwrap();
    insta::assert_snapshot!(String::from_utf8(bytes).unwrap());
}

#[test]
fn a_png_has_each_cell_in_its_colour() {
    let png = png_of(&corridor(2));
    let at = |x: u32, y: u32| png.get_pixel(32 + 48 * x, 32 + 48 * y).0;
    assert_eq!([at(1, 0), at(4, 0), at(4, 1)], [Role::Route, Role::Floor, Role::Wall].map(color));
}

fn scene_of(map: &Map) -> Scene {
    let mut scene = Scene::new(map.size().bounds(), map.size());
    map.draw(&mut scene);
    scene
}

/// The pixel at a place given in cells, in a small picture.
fn pixel_at(png: &RgbImage, x: f32, y: f32) -> [u8; 3] {
    png.get_pixel(8 + (48.0 * x) as u32, 8 + (48.0 * y) as u32).0
}

#[test]
fn hexagons_interlock() {
    let mut map: Map = "..\n#.".parse().unwrap();
    map.set_hex(Some(HexLayout::OddR)).unwrap();
    let scene = scene_of(&map);
    // The wall's tip reaches up between the two cells above, whose own tips reach down beside it.
    let places = [(1.0, 1.0), (0.55, 1.0), (1.45, 1.0), (1.0, 1.9)];
    let png = png_of(&scene);
    let expected = [Role::Wall, Role::Floor, Role::Floor, Role::Wall].map(color);
    assert_eq!(places.map(|(x, y)| pixel_at(&png, x, y)), expected);
    let mut svg = Vec::new();
    write_svg(&mut svg, &scene, "").unwrap();
    insta::assert_snapshot!(String::from_utf8(svg).unwrap());
}

#[test]
fn thin_walls_portals_and_legs_are_where_they_belong() {
    let at = Point::new;
    let mut map = Map::new(Size::new(5, 4).unwrap());
    map.set_thin_wall(at(0, 0), at(1, 0), true).unwrap();
    map.set_one_way_wall(at(3, 0), at(2, 0), true).unwrap();
    map.add_portal(Portal::one_way(at(0, 1), at(4, 1))).unwrap();
    let mut scene = scene_of(&map);
    scene.draw_leg(at(0, 2), at(4, 3), Role::Route);
    let (png, Rgb { red, green, blue }) = (png_of(&scene), Rgb::distinct(0));
    for (x, y, expected) in [
        (1.0, 0.5, color(Role::Wall)),
        (2.0, 0.5, color(Role::Floor)),
        (3.0, 0.2, color(Role::End)),
        // The arrowhead is on the side that it points to.
        (3.19, 0.5, color(Role::End)),
        (2.81, 0.5, color(Role::Floor)),
        (0.2, 1.5, [red, green, blue]),
        (4.2, 1.5, [255; 3]),
        (2.5, 3.0, color(Role::Route)),
        (2.5, 2.5, color(Role::Floor)),
    ] {
        assert_eq!(pixel_at(&png, x, y), expected, "at {x}, {y}");
    }
}

#[test]
fn a_leg_from_far_outside_does_no_harm() {
    let mut scene = corridor(0);
    scene.draw_leg(Point::new(i64::MIN, 0), Point::new(i64::MAX, i64::MAX), Role::Route);
    assert_eq!(pixel_at(&png_of(&scene), 3.5, 1.5), color(Role::Wall));
}

#[test]
fn a_route_stays_visible_on_a_huge_maze() {
    let mut scene =
        Scene::new(Bounds::new(Point::ZERO, Point::new(3999, 199)), Size::new(2048, 2048).unwrap());
    scene.draw_path((0..4000).map(|x| (Point::new(x, 100), Role::Route)));
    let png = png_of(&scene);
    assert!(
        (0..png.height()).filter(|&y| png.get_pixel(900, y).0 == color(Role::Route)).count() >= 4
    );
}

#[test]
fn a_gif_ends_on_the_last_step_and_skips_steps_when_there_are_many() {
    for (steps, frames) in [(5, 6), (1_000_000, 241)] {
        let mut bytes = Vec::new();
        write_gif(&mut bytes, steps, |step| corridor((step * 5 / steps) as i64)).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let (still, mut shown, mut count) = (png_of(&corridor(5)), png_of(&corridor(0)), 0);
        for frame in options.read_info(&bytes[..]).unwrap().into_iter().map(Result::unwrap) {
            for (at, pixel) in (0..).zip(frame.buffer.chunks(4)).filter(|(_, pixel)| pixel[3] > 0) {
                let (x, y) = (
                    at % u32::from(frame.width),
                    u32::from(frame.top) + at / u32::from(frame.width),
                );
                shown.get_pixel_mut(x, y).0.copy_from_slice(&pixel[..3]);
            }
            count += 1;
        }
        assert_eq!(count, frames);
        assert!(shown == still);
    }
}

#[test]
fn what_cannot_be_written_is_an_error() {
    let wide = Size::new(5000, 1).unwrap();
    assert!(
        write_png(Vec::new(), &Scene::new(wide.bounds(), wide))
            .unwrap_err()
            .to_string()
            .contains("limit of 4096")
    );
    assert!(write_svg(&mut [0_u8; 9][..], &corridor(1), "").is_err());
    let changing =
        |step| if step == 0 { corridor(0) } else { Scene::new(Size::ONE.bounds(), Size::ONE) };
    assert!(write_gif(Vec::new(), 1, changing).unwrap_err().to_string().contains("step 1"));
}

#[test]
fn a_gutter_parts_floors_among_walls_and_open_cells() {
    let floors = ["..#\n...", "#..\n..."].map(|floor| floor.parse().unwrap());
    let png = png_of(&scene_of(&Map::from_floors(floors).unwrap()));
    let (middle, is_dark) = (png.width() / 2, |x, y| png.get_pixel(x, y).0 == color(Role::Wall));
    for (y, has_walls) in [(png.height() / 4, true), (png.height() * 3 / 4, false)] {
        let across = [middle - 20, middle - 6, middle, middle + 6].map(|x| is_dark(x, y));
        assert_eq!(across, [has_walls, true, false, true]);
    }
}
