use grid_core::{Bounds, Cell, Direction8, Map, Point, Role, Scene, Size};
use proptest::prelude::*;

fn scene_of(text: &str, width: u32, height: u32) -> Scene {
    let map: Map = text.parse().unwrap();
    let mut scene = Scene::new(map.size().bounds(), Size::new(width, height).unwrap());
    map.draw(&mut scene);
    scene
}

#[test]
fn scaling_keeps_marks_and_the_share_of_wall() {
    let scene = scene_of("###.#..\n##..#S.", 4, 4);
    assert_eq!(scene.scale(), 2);
    let expected =
        [Role::Wall.into(), Cell::shaded(Role::Wall, 63), Role::Start.into(), Role::Floor.into()];
    assert_eq!(scene.cells().as_slice(), expected);
}

#[test]
fn coloured_text_has_two_columns_a_cell_and_resets_each_line() {
    let text = scene_of("S.##E", 9, 9).colored().to_string().replace('\x1b', "");
    insta::assert_snapshot!(text, @"[48;5;36m[38;5;16mS [48;5;255m  [48;5;236m    [48;5;160m[38;5;231mE [0m");
}

#[test]
fn a_line_across_the_whole_plane_is_drawn_at_once() {
    let (from, to) = (Point::new(i64::MIN, i64::MIN), Point::new(i64::MAX, i64::MAX));
    let mut scene = Scene::new(Bounds::new(from, to), Size::new(2, 2).unwrap());
    scene.draw_segment(from, to, Role::Trail);
    assert_eq!(scene.to_string(), "+ . \n. + \n");
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_segment_is_its_cells(
        x in -30_i64..30, y in -30_i64..30, way in 0_usize..8, length in 0_i64..50, side in 1_u32..40,
    ) {
        let world = Bounds::new(Point::new(-20, -9), Point::new(14, 17));
        let mut fast = Scene::new(world, Size::new(side, side).unwrap());
        let mut plain = fast.clone();
        let (from, step) = (Point::new(x, y), Direction8::ALL[way].offset());
        fast.draw_segment(from, from + step * length, Role::Trail);
        (0..=length).for_each(|along| plain.draw_cell(from + step * along, Role::Trail));
        prop_assert_eq!(fast, plain);
    }
}
