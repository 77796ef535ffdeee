//! Every reader of mazes and scenarios. The last byte picks the options.
#![no_main]

use grid_formats::{Format, Map, ReadOptions, read_scenarios};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&flags, file)) = bytes.split_last() else { return };
    let has = |bit: u8| flags >> bit & 1 == 1;
    let formats =
        [Format::Auto, Format::Text, Format::Auto, Format::Table, Format::Array, Format::MovingAi];
    let options =
        ReadOptions::new().format(formats[usize::from(flags % 8) % 6]).costs(has(4)).invert(has(5));
    let walls = ["X1█", "23", "wall", "2,-1"][file.len() % 4];
    let options = if has(6) { options.walls(walls) } else { options };
    let options = if has(7) { options.start(0, 0) } else { options };
    if let Ok(map) = options.read(file)
        && map.size().area() < 10_000
        && let Ok(Some(route)) = maze_search::solve(&map)
    {
        assert!(route.points().all(|point| map.is_open(point)));
    }
    let _ = read_scenarios(file);
    let _ = str::from_utf8(file).map(str::parse::<Map>);
});
