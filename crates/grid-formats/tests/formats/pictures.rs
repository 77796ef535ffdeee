use std::io::Cursor;

use grid_formats::{Map, Margin, Point, ReadOptions, Reading, Setting, read_map};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};

/// Its two gaps are side by side, and far apart from within.
const MAZE: [&str; 7] =
    ["#.###.###", "#.#.....#", "#.#####.#", "#.......#", "#.###.###", "#...#...#", "#########"];
const CELL: u32 = 8;
const MARGIN: u32 = 20;
const BLACK: [u8; 4] = [10, 10, 10, 255];
const WHITE: [u8; 4] = [250; 4];

/// The options that a reading's notes point to.
fn settings(reading: &Reading) -> Vec<Setting> {
    reading.notes().iter().filter_map(|note| note.setting()).collect()
}

fn picture(wall: [u8; 4], floor: [u8; 4], marks: &[(usize, usize, [u8; 4])]) -> RgbaImage {
    RgbaImage::from_fn(9 * CELL + 2 * MARGIN, 7 * CELL + 2 * MARGIN, |x, y| {
        let [x, y] = [x, y].map(|at| (at.wrapping_sub(MARGIN) / CELL) as usize);
        let mark = marks.iter().find(|mark| (mark.0, mark.1) == (x, y)).map(|mark| mark.2);
        let is_wall = MAZE.get(y).and_then(|row| row.as_bytes().get(x)) == Some(&b'#');
        Rgba(mark.unwrap_or(if is_wall { wall } else { floor }))
    })
}

fn saved(picture: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let (picture, mut bytes) = (DynamicImage::from(picture), Cursor::new(Vec::new()));
    let picture = if format == ImageFormat::Png { picture } else { picture.to_rgb8().into() };
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn moves(map: &Map) -> usize {
    maze_search::solve(map).unwrap().unwrap().moves()
}

fn cell_of(point: Point) -> [i64; 2] {
    [point.x, point.y].map(|at| (at - i64::from(MARGIN)) / i64::from(CELL))
}

#[test]
fn the_gaps_are_the_ends_and_the_route_goes_through_and_not_round() {
    let mut captioned = picture(BLACK, WHITE, &[]);
    (30..50).for_each(|x| captioned.put_pixel(x, 90, Rgba(BLACK)));
    let mut framed = picture(BLACK, WHITE, &[]);
    for (x, y, pixel) in framed.enumerate_pixels_mut() {
        if (3..5).contains(&x.min(y).min(9 * CELL + 2 * MARGIN - x).min(7 * CELL + 2 * MARGIN - y))
        {
            *pixel = Rgba(BLACK);
        }
    }
    let mut faint_but_for_a_caption = picture([190, 190, 190, 255], WHITE, &[]);
    (30..50).for_each(|x| faint_but_for_a_caption.put_pixel(x, 90, Rgba(BLACK)));
    let mut deep = DynamicImage::from(picture(BLACK, WHITE, &[])).into_luma16();
    deep.iter_mut().for_each(|grey| *grey >>= 4);
    let mut twelve_bits = Cursor::new(Vec::new());
    deep.write_to(&mut twelve_bits, ImageFormat::Png).unwrap();
    for (bytes, invert) in [
        (saved(framed, ImageFormat::Png), false),
        (saved(picture([150, 150, 150, 255], WHITE, &[]), ImageFormat::Png), false),
        (saved(picture(BLACK, [90, 90, 90, 255], &[]), ImageFormat::Png), false),
        (saved(captioned, ImageFormat::Png), false),
        (saved(picture(BLACK, WHITE, &[]), ImageFormat::Jpeg), false),
        (saved(picture(BLACK, [0; 4], &[]), ImageFormat::Png), false),
        (saved(picture([0, 110, 20, 255], WHITE, &[]), ImageFormat::Png), false),
        (saved(picture(WHITE, BLACK, &[]), ImageFormat::Png), true),
        (saved(picture([0, 255, 0, 255], WHITE, &[]), ImageFormat::Png), false),
        (saved(picture(BLACK, [90, 220, 90, 255], &[]), ImageFormat::Png), false),
        (saved(picture([235, 235, 235, 255], WHITE, &[]), ImageFormat::Png), false),
        (saved(picture([0, 0, 0, 255], [1, 1, 1, 255], &[]), ImageFormat::Png), false),
        (saved(picture([255; 4], [0; 4], &[]), ImageFormat::Png), false),
        (saved(picture([255; 4], [0; 4], &[]), ImageFormat::Png), true),
        (saved(picture([0, 0, 0, 90], [0; 4], &[]), ImageFormat::Png), false),
        (saved(faint_but_for_a_caption, ImageFormat::Png), false),
        (twelve_bits.into_inner(), false),
        (saved(picture(BLACK, WHITE, &[]), ImageFormat::Bmp), false),
        (saved(picture(BLACK, WHITE, &[]), ImageFormat::Gif), false),
        (saved(picture(BLACK, WHITE, &[]), ImageFormat::WebP), false),
    ] {
        let map = ReadOptions::new().invert(invert).read(&bytes).unwrap();
        assert_eq!([map.start().unwrap(), map.ends()[0]].map(cell_of), [[1, 0], [5, 0]]);
        assert_eq!(moves(&map), 106);
    }
}

#[test]
fn the_margin_closes_only_around_ends_that_are_inside() {
    let bytes = saved(picture(BLACK, WHITE, &[]), ImageFormat::Png);
    let between = |y| moves(&ReadOptions::new().start(31, y).end(63, y).read(&bytes).unwrap());
    assert_eq!([between(20), between(19)], [106, 32]);
    assert_eq!(cell_of(ReadOptions::new().start(62, 21).read(&bytes).unwrap().ends()[0]), [1, 0]);
}

#[test]
fn one_green_and_one_red_mark_are_the_ends() {
    let marks = [(3, 5, [0, 128, 0, 255]), (3, 1, [200, 0, 0, 255])];
    for (wall, format) in [BLACK, [100, 149, 237, 255]]
        .into_iter()
        .flat_map(|wall| [(wall, ImageFormat::Png), (wall, ImageFormat::Jpeg)])
    {
        let map = read_map(&saved(picture(wall, WHITE, &marks), format)).unwrap();
        assert_eq!([map.start().unwrap(), map.ends()[0]].map(cell_of), [[3, 5], [3, 1]]);
        assert!((100..150).contains(&moves(&map)), "{}", moves(&map));
    }
}

#[test]
fn a_narrow_gap_counts_beside_a_wide_one() {
    let mut narrowed = picture(BLACK, WHITE, &[]);
    (1..CELL).for_each(|x| narrowed.put_pixel(MARGIN + CELL + x, MARGIN, Rgba(BLACK)));
    let map = read_map(&saved(narrowed, ImageFormat::Png)).unwrap();
    assert_eq!([map.start().unwrap(), map.ends()[0]].map(cell_of), [[1, 0], [5, 0]]);
}

#[test]
fn options_for_text_are_refused_and_not_ignored() {
    let bytes = saved(picture(BLACK, WHITE, &[]), ImageFormat::Png);
    let refusal = ReadOptions::new().walls("#").read(&bytes).unwrap_err();
    assert!(refusal.to_string().contains("named by grey"));
}

#[test]
fn a_round_wall_encloses_too() {
    // A ring with gaps on either side of a spoke, which runs from the top to the centre.
    let ring = RgbaImage::from_fn(121, 121, |x, y| {
        let (dx, dy) = (x as i32 - 60, y as i32 - 60);
        let is_ring = (46 * 46..=50 * 50).contains(&(dx * dx + dy * dy))
            && !((10..16).contains(&dx.abs()) && dy < 0);
        Rgba(if is_ring || dx.abs() < 2 && (-48..0).contains(&dy) { BLACK } else { WHITE })
    });
    let map = read_map(&saved(ring, ImageFormat::Png)).unwrap();
    assert!((115..130).contains(&moves(&map)), "{}", moves(&map));
}

#[test]
fn netpbm_files_are_pictures() {
    for bytes in [
        &b"P1\n# a comment\n3 3\n1 0 1\n1 0 1\n1 0 1"[..],
        b"P1#a comment\n3 3 # sizes\n# pixels\n101 # top\n101\n101",
        b"P2 3 3 15 0 15 0 0 15 0 0 15 0\n",
        b"P4 3 3 \xa0\xa0\xa0",
    ] {
        assert_eq!(read_map(bytes).unwrap().to_string(), "#S#\n#.#\n#E#\n");
    }
}

#[test]
fn a_header_is_checked_before_its_pixels_are_read() {
    assert!(
        read_map(b"P5 60000 60000 255 ").unwrap_err().to_string().contains("limit of 268435456")
    );
    let whole = saved(picture(BLACK, WHITE, &[]), ImageFormat::Png);
    assert!(
        read_map(&whole[..whole.len() / 2])
            .unwrap_err()
            .to_string()
            .starts_with("cannot read the picture")
    );
}

/// A plain PGM in which `#` is black, `+` and `-` are greys, and `.` is white.
fn greys(rows: &[&str]) -> Vec<u8> {
    let grey = |symbol| ["0 ", "100 ", "205 ", "255 "]["#+-.".find(symbol).unwrap()];
    let pixels: String = rows.concat().chars().map(grey).collect();
    format!("P2 {} {} 255 {pixels}", rows[0].len(), rows.len()).into()
}

#[test]
fn a_corridor_along_an_edge_stays_open_but_a_sealed_maze_has_no_route() {
    let rooms = greys(&["#########", "#...#...#", "#...#...#", "##.###.##", "........."]);
    let between = |margin| {
        let reading = ReadOptions::new().margin(margin).start(2, 2).end(6, 2).inspect(&rooms);
        maze_search::solve(reading.unwrap().map()).unwrap().map(|route| route.moves())
    };
    assert_eq!([Margin::Auto, Margin::Open, Margin::Closed].map(between), [Some(8), Some(8), None]);
    let sealed = saved(picture(BLACK, WHITE, &[(4, 3, BLACK)]), ImageFormat::Png);
    assert_eq!(maze_search::solve(&read_map(&sealed).unwrap()).unwrap(), None);
    let round = ReadOptions::new().margin(Margin::Open).read(&sealed).unwrap();
    assert!(moves(&round) < 40);
}

#[test]
fn blurred_walls_do_not_leak() {
    // Thin lines, each of which fades below mid-grey here and there.
    let thin = RgbaImage::from_fn(33, 25, |x, y| {
        let is_wall = |x: u32, y: u32| MAZE[y as usize].as_bytes()[x as usize] == b'#';
        let (column, row) = (x / 4, y / 4);
        let is_line = is_wall(column, row)
            && (y % 4 == 0 && is_wall(x.div_ceil(4), row)
                || x % 4 == 0 && is_wall(column, y.div_ceil(4)));
        let grey = if is_line { [20, 60, 100, 150, 60][(x + y) as usize % 5] } else { 255 };
        Rgba([grey, grey, grey, 255])
    });
    let bytes = saved(thin, ImageFormat::Png);
    let given = || ReadOptions::new().start(4, 0).end(20, 0);
    let [leaky, sealed] =
        [128, 200].map(|grey| moves(&given().threshold(grey).read(&bytes).unwrap()));
    let reading = given().inspect(&bytes).unwrap();
    assert!(leaky < sealed && moves(reading.map()) == sealed);
    assert!(settings(&reading).contains(&Setting::Threshold));
}

#[test]
fn a_third_grey_is_noted_with_the_threshold_that_turns_it() {
    for (row, before, after) in [("#.-.#", "#...#\n", "#.#.#\n"), ("#.+.#", "#.#.#\n", "#...#\n")] {
        let reading = ReadOptions::new().inspect(&greys(&[row])).unwrap();
        let offered = reading.notes()[0].value().unwrap().parse().unwrap();
        let turned = ReadOptions::new().threshold(offered).read(&greys(&[row])).unwrap();
        assert_eq!([reading.map().to_string(), turned.to_string()], [before, after]);
    }
}

#[test]
fn a_dark_floor_is_found_by_its_marks_or_else_is_noted() {
    let mut dark = picture(WHITE, BLACK, &[]);
    let is_noted = |picture| {
        let reading = ReadOptions::new().inspect(&saved(picture, ImageFormat::Png)).unwrap();
        settings(&reading).contains(&Setting::Invert)
    };
    assert!(is_noted(dark.clone()) && !is_noted(picture(BLACK, WHITE, &[])));
    dark.put_pixel(31, 22, Rgba([0, 200, 0, 255]));
    dark.put_pixel(63, 22, Rgba([255, 0, 0, 255]));
    assert_eq!(moves(&read_map(&saved(dark, ImageFormat::Png)).unwrap()), 102);
}

#[test]
fn greys_can_be_costs_or_be_named() {
    let costs = |options: ReadOptions, bytes: &[u8]| {
        let map = options.costs(true).read(bytes).unwrap();
        map.size()
            .points()
            .map(|at| if map.is_wall(at) { 0.0 } else { map.cost(at).unwrap() })
            .collect::<Vec<_>>()
    };
    let (new, row) = (ReadOptions::new, greys(&["#+-."]));
    assert_eq!(costs(new(), &row), [0.0, 100.0, 205.0, 255.0]);
    assert_eq!(costs(new().invert(true), &row), [255.0, 155.0, 50.0, 0.0]);
    assert_eq!(costs(new().threshold(101), &row), [0.0, 0.0, 205.0, 255.0]);
    assert_eq!(costs(new(), b"P2 3 1 9 0 4 9"), [0.0, 4.0, 9.0]);
    assert_eq!(costs(new(), b"P2 3 1 4095 0 1234 4095"), [0.0, 1234.0, 4095.0]);
    let two_bit_png = b"\x89PNG\x0d\x0a\x1a\x0a\0\0\0\x0dIHDR\0\0\0\x04\0\0\0\x01\x02\0\0\0\0\x96\xe7H\xb0\0\0\0\x0aIDATx\x9cc\x90\x06\0\0\x1d\0\x1c\x8e\xf4\xf5\x21\0\0\0\0IEND\xaeB\x60\x82";
    assert_eq!(costs(new(), two_bit_png), [0.0, 1.0, 2.0, 3.0]);
    assert_eq!(new().walls("205").read(&row).unwrap().to_string(), "..#.\n");
}

#[test]
fn scattered_obstacles_are_no_outer_wall() {
    let picture = b"P1 6 7 100000 100000 010000 000001 000000 000000 001000";
    let map = ReadOptions::new().start(3, 4).end(2, 5).read(picture).unwrap();
    assert_eq!(maze_search::solve(&map).unwrap().map(|route| route.moves()), Some(2));
}

const GREEN: [u8; 4] = [0, 200, 0, 255];
const RED: [u8; 4] = [220, 0, 0, 255];

#[test]
fn one_stray_pixel_is_no_start() {
    for marks in [&[(5, 0, RED)][..], &[]] {
        let mut strayed = picture(BLACK, WHITE, marks);
        strayed.put_pixel(MARGIN + 28, MARGIN + 28, Rgba(GREEN));
        let map = read_map(&saved(strayed, ImageFormat::Png)).unwrap();
        assert_eq!([map.start().unwrap(), map.ends()[0]].map(cell_of), [[1, 0], [5, 0]]);
    }
}

#[test]
fn a_mark_of_another_colour_is_no_wall() {
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let bytes = saved(
            picture(BLACK, WHITE, &[(4, 3, [0, 0, 255, 255]), (3, 5, [128, 0, 128, 255])]),
            format,
        );
        assert!(moves(&read_map(&bytes).unwrap()) < 120);
        let by_grey = ReadOptions::new().threshold(128).read(&bytes).unwrap();
        assert_eq!(maze_search::solve(&by_grey).unwrap(), None);
    }
}

#[test]
fn marks_that_fill_a_corridor_show_the_floor_in_either_tone() {
    for marks in [[(3, 5), (3, 1)], [(1, 2), (7, 1)], [(1, 0), (5, 5)], [(1, 0), (5, 0)]] {
        let marks = [(marks[0].0, marks[0].1, GREEN), (marks[1].0, marks[1].1, RED)];
        let [light, dark] = [(BLACK, WHITE), (WHITE, BLACK)].map(|(wall, floor)| {
            read_map(&saved(picture(wall, floor, &marks), ImageFormat::Png)).unwrap()
        });
        let is_wall = |map: &Map| map.is_wall(Point::new(MARGIN as i64 + 20, MARGIN as i64 + 20));
        assert!(is_wall(&light), "{marks:?}");
        // Two marks in straight runs could be doors, so there the note has to do.
        assert_eq!(is_wall(&dark), marks[1].1 != 0, "{marks:?}");
    }
}

#[test]
fn a_header_that_ends_in_cr_lf_shifts_no_pixel() {
    for bytes in
        [&b"P5\r\n2 1\r\n255\r\n\0\xff"[..], b"P4\r\n2 1\r\n\x80\r\n", b"P5 2 1 255\r\n\xff"]
    {
        assert_eq!(read_map(bytes).unwrap().to_string(), "#.\n");
    }
    assert!(read_map(b"P5\r\n2 1\r\n255\r\n\r\n\xff").unwrap_err().to_string().contains("CR LF"));
}
