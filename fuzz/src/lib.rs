//! What the targets for the maze readers share.

use grid_formats::{Format, Margin, Point, RasterFormat, ReadOptions, UnknownSpace};

/// Larger maps are read, but not searched.
const MOST_SEARCHED: usize = 10_000;

/// Parts an input into a file and the options to read it with.
///
/// An input that ends in `0xff` and two more bytes picks its options with those. Any other is a
/// file alone, so that real files are good seeds.
pub fn file_and_options(input: &[u8]) -> (&[u8], ReadOptions) {
    let Some((file, &[0xff, low, high])) = input.split_last_chunk() else {
        return (input, ReadOptions::new());
    };
    let names = ["X1█", "23", "wall", "2,-1", " .", "1", "0", "n/a"][usize::from(high >> 5)];
    let changes: [&dyn Fn(ReadOptions) -> ReadOptions; 13] = [
        &|options| options.costs(true),
        &|options| options.invert(true),
        &|options| options.walls(names),
        &|options| options.open(names),
        &|options| options.terrain(&format!("{names}=3,T=#")),
        &|options| options.start(0, 0).areas(&format!("{names}=2,7")),
        &|options| options.start_mark("3").end_mark("Goal"),
        &|options| options.no_header(true),
        &|options| options.margin(Margin::Closed),
        &|options| options.threshold(low),
        &|options| options.layer("Walls"),
        &|options| options.ldtk_level("Level_0"),
        &|options| options.unknown(UnknownSpace::Open).wall_property("solid"),
    ];
    let flags = u16::from_le_bytes([low, high]);
    let chosen = (0..).zip(changes).filter(|(bit, _)| flags >> bit & 1 == 1);
    (file, chosen.fold(ReadOptions::new(), |options, (_, change)| change(options)))
}

/// Reads `file`, with `other` as every file that it refers to, and walks a route through it.
pub fn read_and_solve(file: &[u8], other: &[u8], options: &ReadOptions) {
    let Ok(reading) = options.inspect_with(file, |_| Ok(other.to_vec())) else { return };
    let map = reading.map();
    assert_ne!(reading.format(), Format::Auto);
    assert!(map.start().iter().chain(map.ends()).all(|&mark| map.size().contains(mark)));
    if map.size().area() <= MOST_SEARCHED
        && let Ok(Some(route)) = maze_search::solve(map)
    {
        assert!(route.points().all(|point| map.is_open(point)));
    }
}

/// Reads `input` as `format`. A file that it refers to is whatever follows the first form feed.
pub fn read_as(format: Format, input: &[u8]) {
    let (bytes, options) = file_and_options(input);
    let mut files = bytes.splitn(2, |&byte| byte == b'\x0c');
    let [file, other] = [(); 2].map(|()| files.next().unwrap_or_default());
    read_and_solve(file, other, &options.format(format));
}

/// Reads `input` as a raster of costs and of heights, and checks that its place survives being written.
pub fn read_raster(format: Format, input: &[u8]) {
    let (file, options) = file_and_options(input);
    let Ok(heights) = ReadOptions::new().format(format).as_heights(true).inspect(file) else {
        return;
    };
    let (size, place) = (heights.map().size(), heights.georeference());
    if size.area() > MOST_SEARCHED {
        return;
    }
    read_and_solve(file, &[], &options.format(format).costs(true));
    let mut written = Vec::new();
    RasterFormat::Geotiff.write(&mut written, size, std::iter::repeat(0.0), place).unwrap();
    if let Some(place) = place {
        assert!(!place.geojson([Point::ZERO, Point::new(1, 1)], 1.0).is_empty());
        let again = ReadOptions::new().inspect(&written).unwrap();
        assert_eq!(again.georeference().unwrap().crs().epsg(), place.crs().epsg());
    }
}
