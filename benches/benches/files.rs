//! Reading mazes: a picture from file to route, and each reader at ten times a usual size.

use std::io::Cursor;
use std::{env, fs};

use grid_formats::read_map;
use gridtrail_benches::{Bench, Target};
use image::{GrayImage, ImageFormat, Luma};
use maze_search::{Direction, Generator, Map, Point, Size, solve};

/// A perfect maze whose start and end are the two gaps in its outer wall.
fn maze(side: u32) -> Map {
    let mut map = Generator::new(Size::new(side, side).unwrap()).unwrap().generate();
    let (start, end) = (map.start().unwrap() + Direction::Up, map.ends()[0] + Direction::Down);
    map.clear_marks();
    [start, end].into_iter().for_each(|gap| map.set_wall(gap, false).unwrap());
    map.set_start(start).and(map.add_end(end)).unwrap();
    map
}

fn png(map: &Map) -> Vec<u8> {
    let shade =
        |x: u32, y: u32| Luma([if map.is_wall(Point::new(x.into(), y.into())) { 0 } else { 255 }]);
    let mut bytes = Cursor::new(Vec::new());
    GrayImage::from_fn(map.size().width(), map.size().height(), shade)
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn digits(map: &Map, gap: &str, [before, after]: [&str; 2]) -> String {
    let row = |row: &str| {
        row.chars()
            .map(|symbol| if symbol == '#' { "1" } else { "0" })
            .collect::<Vec<_>>()
            .join(gap)
    };
    map.to_string().lines().map(|line| format!("{before}{}{after}\n", row(line))).collect()
}

fn picture_to_route(bench: &mut Bench) {
    let mut table =
        bench.table("files picture to route", "decoding and searching").target(Target::Within(3.0));
    let given = env::var_os("GRIDTRAIL_PICTURE").map(|path| ("the picture given", Some(path)));
    for (name, path) in [("generated, 2,001²", None)].into_iter().chain(given) {
        let moves = |map: &Map| solve(map).unwrap().unwrap().moves();
        let set_up = |_: &mut _| {
            let bytes = path.map_or_else(|| png(&maze(2001)), |path| fs::read(path).unwrap());
            let map = read_map(&bytes).unwrap();
            (moves(&map), map, bytes)
        };
        table.compare(
            name,
            set_up,
            |(expected, _, bytes), _| assert_eq!(moves(&read_map(bytes).unwrap()), *expected),
            |(expected, map, bytes), _| {
                assert_eq!(image::load_from_memory(bytes).unwrap().width(), map.size().width());
                assert_eq!(moves(map), *expected);
            },
        );
    }
}

fn growth(bench: &mut Bench) {
    type Writer = fn(&Map) -> Vec<u8>;
    let writers: [(&str, Writer); 7] = [
        ("text art", |map| map.to_string().into()),
        ("box drawing", |map| map.to_string().replace('#', "█").replace('.', " ").into()),
        ("packed digits", |map| digits(map, "", ["", ""]).into()),
        ("CSV", |map| digits(map, ",", ["", ""]).into()),
        ("array", |map| format!("[{}]", digits(map, ", ", ["[", "],"])).into()),
        ("Moving AI", |map| {
            let (side, rows) =
                (map.size().width(), map.to_string().replace('#', "@").replace('E', "."));
            format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}").into()
        }),
        ("PNG", png),
    ];
    let mut table =
        bench.table("files at 1,619², ten times the cells", "at 511²").target(Target::Within(15.0));
    for (name, write) in writers {
        let read = |(map, bytes): &(Map, Vec<u8>)| {
            assert!(read_map(bytes).unwrap().walls() == map.walls())
        };
        let set_up = |_: &mut _| [1619, 511].map(maze).map(|map| (map.clone(), write(&map)));
        table.compare(name, set_up, |files, _| read(&files[0]), |files, _| read(&files[1]));
    }
}

fn main() {
    let mut bench = Bench::from_args();
    picture_to_route(&mut bench);
    growth(&mut bench);
}
