use grid_core::{BitGrid, Map};
use grid_geometry::{Direction, Point, Size};
use maze_search::{Generator, Style};
use proptest::prelude::*;

const STYLES: [Style; 4] = [Style::Perfect, Style::Braided, Style::Rooms, Style::Blocks];

fn generator(width: u32, height: u32) -> Generator {
    Generator::new(Size::new(width, height).unwrap()).unwrap()
}

fn open_cells(map: &Map) -> impl Iterator<Item = Point> {
    map.size().points().filter(|&point| map.is_open(point))
}

fn exits(map: &Map, point: Point) -> impl Iterator<Item = Point> {
    Direction::ALL.into_iter().map(move |way| point + way).filter(|&next| map.is_open(next))
}

fn reached_from_start(map: &Map) -> BitGrid {
    let mut reached = BitGrid::new(map.size());
    let mut waiting = vec![map.start().unwrap()];
    while let Some(point) = waiting.pop() {
        if !reached.get(point) {
            reached.set(point, true);
            waiting.extend(exits(map, point));
        }
    }
    reached
}

fn assert_solvable(map: &Map, style: Style) {
    let (start, &[end]) = (map.start().unwrap(), map.ends()) else { panic!("{map}") };
    assert!(start != end && map.is_open(start), "{map}");
    let reached = reached_from_start(map);
    assert!(reached.get(end), "{map}");
    assert!(style == Style::Blocks || reached.count() == open_cells(map).count(), "{map}");
}

#[test]
fn every_small_size_is_exact_and_solvable() {
    for corner in Size::new(12, 12).unwrap().points().skip(1) {
        let size = Size::new(corner.x as u32 + 1, corner.y as u32 + 1).unwrap();
        for style in STYLES {
            let map = Generator::new(size).unwrap().style(style).generate();
            assert_eq!(map.size(), size);
            assert_solvable(&map, style);
            assert_eq!(map.to_string().parse(), Ok(map));
        }
    }
}

#[test]
fn a_single_cell_is_refused() {
    assert_eq!(
        Generator::new(Size::ONE).unwrap_err().to_string(),
        "a 1 × 1 maze has no room for both a start and an end; it needs at least 2 cells"
    );
}

#[test]
fn a_long_corridor_needs_no_call_stack() {
    assert_solvable(&generator(1, 200_001).generate(), Style::Perfect);
}

#[test]
fn density_is_the_share_of_blocks() {
    let blocks = |percent| generator(200, 100).style(Style::Blocks).density(percent).generate();
    assert_eq!(blocks(0).walls().count(), 0);
    assert!((7_600..8_200).contains(&blocks(40).walls().count()));
    assert_eq!(open_cells(&blocks(100)).count(), 200 + 100 - 1);
}

/// These mazes are a promise to users: never accept a change to this snapshot.
#[test]
fn seeded_mazes_never_change() {
    let mut shown = String::new();
    for style in STYLES {
        let small = generator(33, 18).style(style).seed(7).generate();
        let large = generator(301, 200).style(style).seed(u64::MAX).spacing(3).density(40);
        let checksum = large
            .generate()
            .to_string()
            .bytes()
            .fold(0_u64, |sum, symbol| sum.wrapping_mul(1_000_003).wrapping_add(symbol.into()));
        shown += &format!("{style:?}\n{small}larger: {checksum:016x}\n\n");
    }
    insta::assert_snapshot!(shown);
}

proptest! {
    #![proptest_config(crate::seeded(128))]

    #[test]
    fn any_options_give_a_solvable_maze(
        (width, height) in (1..70_u32, 2..30_u32),
        style in prop::sample::select(&STYLES),
        spacing in prop_oneof![0..9_u32, Just(u32::MAX)],
        (seed, density) in any::<(u64, u8)>(),
    ) {
        let generator = generator(width, height).style(style).seed(seed);
        assert_solvable(&generator.spacing(spacing).density(density).generate(), style);
    }

    #[test]
    fn a_perfect_maze_has_no_loop(width in 1..50_u32, height in 2..30_u32, seed: u64) {
        let map = generator(width, height).seed(seed).generate();
        let links = open_cells(&map).flat_map(|point| exits(&map, point)).count() / 2;
        prop_assert_eq!(links + 1, open_cells(&map).count());
    }

    #[test]
    fn a_braided_maze_has_no_dead_end(width in 5..50_u32, height in 5..30_u32, seed: u64) {
        let map = generator(width, height).style(Style::Braided).seed(seed).generate();
        prop_assert!(open_cells(&map).all(|point| exits(&map, point).count() > 1), "{map}");
    }
}
