//! Pictures, written and read back.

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
