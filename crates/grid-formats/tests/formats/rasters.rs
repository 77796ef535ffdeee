//! ASCII grids, GeoTIFFs, heights, and what is written back.

use grid_formats::{
    CellSize, Crs, Format, Georeference, Map, Placement, Point, RasterFormat, ReadOptions, Size,
    Unit, Zero,
};
use serde_json::{Value, json};

const HEADER: &str = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\n";

fn costs() -> ReadOptions {
    ReadOptions::new().costs(true)
}

/// Each cell's cost, or `None` for a wall.
fn cells(map: &Map) -> Vec<Option<f64>> {
    map.size().points().map(|cell| map.cost(cell).filter(|_| map.is_open(cell))).collect()
}

fn place(transform: [f64; 6], crs: Crs) -> Georeference {
    Georeference::new(Size::new(3, 2).unwrap(), transform, crs).unwrap()
}

#[test]
fn an_ascii_grid_reads_the_same_however_it_was_saved() {
    let clean = format!("{HEADER}NODATA_value 255\n1.5 255 0\n4 5 6\n");
    for text in [
        clean.clone(),
        clean.to_uppercase().replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('.', ",").replace(' ', "\t"),
        clean.replace(' ', ","),
        clean.replace(' ', ";"),
        clean.replace("0\n4 5", "0 4\n5"),
        clean.replace("1.5 255", "1.5 nan"),
        clean.replace("corner 100", "center 105").replace("corner 200", "center 205"),
        clean.replace("cellsize 10", "dy 10\ndx 10"),
        format!("Cost of land\n\n{clean}CRS\nNOTES\n"),
    ] {
        let reading = costs().inspect(text.as_bytes()).unwrap();
        assert_eq!(reading.format(), Format::AsciiGrid);
        assert_eq!(
            cells(reading.map()),
            [Some(1.5), None, Some(0.0), Some(4.0), Some(5.0), Some(6.0)]
        );
        assert_eq!(reading.map().cell_size(), Some(CellSize { width: 10.0, height: 10.0 }));
        assert_eq!(reading.georeference().unwrap().center_of(Point::new(2, 0)), [125.0, 215.0]);
    }
}

#[test]
fn a_broken_ascii_grid_is_refused_with_its_cause() {
    for (text, cause) in [
        (format!("{HEADER}1 2 3\n4 5"), "5 numbers, too few"),
        (format!("{HEADER}1 2 3 4\n5 6 7 8"), "line 7 goes on past"),
        (format!("{HEADER}1 2 3\n4 x 6"), "line 7: expected a number"),
        (format!("{HEADER}nodata_valve 1\n1 2 3\n4 5 6"), "nodata_valve"),
        (format!("{HEADER}ncols 2\n1 2 3\n4 5 6"), "a second time"),
        (HEADER.replace("10\n", "0\n") + "1 2 3\n4 5 6", "cellsize above 0"),
        ("ncols 16000\nnrows 16000\n1".to_owned(), "ends before"),
    ] {
        let error = costs().read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn zero_and_nodata_mean_the_same_in_rasters_and_tables() {
    let (bare, named) =
        (format!("{HEADER}0 9 2\n1 1 1"), format!("{HEADER}nodata 2\n0 9 2\n1 1 1"));
    let (free, nine, two) = (Some(0.0), Some(9.0), Some(2.0));
    for (options, text, row) in [
        (costs(), &*bare, [None, nine, two]),
        (costs(), &named, [free, nine, None]),
        (costs().zero(Zero::Wall).nodata(9.0), &named, [None, None, None]),
        (costs().terrain("9=3"), &named, [free, Some(3.0), None]),
        (costs().terrain("2=7"), &named, [free, nine, Some(7.0)]),
        (ReadOptions::new().walls("9"), &named, [Some(1.0), None, None]),
        (costs().zero(Zero::Free).nodata(9.0), &bare, [free, None, two]),
        (costs().zero(Zero::Free).nodata(9.0), "0,9,2\n1,1,1", [free, None, two]),
        (costs().nodata(-1.0), "[[0,NaN,2],[1,1,1]]", [None, None, two]),
    ] {
        let reading = options.inspect(text.as_bytes()).unwrap();
        assert_eq!(cells(reading.map())[..3], row, "{options:?}");
        assert!(!reading.notes().iter().any(|note| note.is_warning()), "{:?}", reading.notes());
    }
}

#[test]
fn degrees_become_metres() {
    // A second of arc at 45 degrees, by the usual tables.
    let text = "ncols 1\nnrows 1\nxllcenter 276\nyllcenter 45\ncellsize 0.000277777777778\n1";
    let reading = costs().inspect(text.as_bytes()).unwrap();
    let CellSize { width, height } = reading.map().cell_size().unwrap();
    assert!((width - 21.902).abs() < 1e-3 && (height - 30.870).abs() < 1e-3, "{width} {height}");
    assert_eq!(reading.georeference().unwrap().cell_at(-84.0, 45.0), Point::ZERO);
    let robot = costs().read(text.replace("0.000277777777778", "0.05").as_bytes()).unwrap();
    assert_eq!(robot.cell_size(), Some(CellSize { width: 0.05, height: 0.05 }));
}

#[test]
fn heights_must_line_up() {
    let with = |map: &str, heights: &str| {
        let heights = costs().nodata(-32768.0).for_heights().inspect(heights.as_bytes())?;
        costs().inspect(map.as_bytes())?.with_heights(heights)
    };
    let (raster, table) = (format!("{HEADER}1 2 3\n4 5 6"), "0,-2.5,1\n-32768,7,8");
    for reading in [
        with(&raster, table),
        with("1 2 3\n4 5 6", &(HEADER.to_owned() + &table.replace(',', " "))),
    ] {
        let map = reading.unwrap().into_map();
        assert_eq!(map.heights().unwrap().as_slice()[..3], [0.0, -2.5, 1.0]);
        assert_eq!(cells(&map)[2..4], [Some(3.0), None]);
        assert_eq!(map.cell_size().unwrap().width, 10.0);
    }
    assert!(with(&raster, &raster.replace("100", "100.001")).is_ok());
    for (heights, cause) in
        [(&*raster.replace("100", "105"), "from 105,220"), ("1,2\n3,4", "2 × 2")]
    {
        let error = with(&raster, heights).unwrap_err().to_string();
        assert!(error.contains("do not line up") && error.contains(cause), "{error}");
    }
}

#[test]
fn a_prj_gives_its_code_and_unit() {
    for (wkt, epsg, unit) in [
        (Crs::from_epsg(32733, Unit::Metre).wkt().unwrap(), Some(32733), Unit::Metre),
        (r#"GEOGCS["NAD83",AUTHORITY["EPSG","4269"]]"#.to_owned(), Some(4269), Unit::Degree),
        (
            r#"PROJCS["TN",GEOGCS["a",UNIT["Degree",1]],UNIT["Foot_US",0.3,AUTHORITY["EPSG","9003"]]]"#.to_owned(),
            None,
            Unit::Foot,
        ),
    ] {
        let crs = Crs::from_wkt(&wkt).unwrap();
        assert_eq!((crs.epsg(), crs.unit()), (epsg, unit));
    }
}

#[test]
fn a_ros_frame_is_neither_lined_up_with_other_files_nor_lent_to_them() {
    let read = |text: &str| ReadOptions::new().inspect(text.as_bytes()).unwrap();
    let ros = r#"{"format": "gridtrail-map", "version": 1, "map": {"walls": [".."], "terrain": {"heights": [1, 2]}},
        "placement": {"resolution": 0.5, "origin": [7, 7, 0]}}"#;
    let raster = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1\n";
    for (map, heights) in [(ros, raster), (raster, ros), ("S.", ros)] {
        let reading = read(map).with_heights(read(heights)).unwrap();
        assert_eq!(reading.georeference(), read(map).georeference());
    }
}

#[test]
fn stored_georeferences_open_and_are_written_the_same() {
    let stored = include_str!("../data/georeferences-v1.json");
    let [raster, ros]: [Georeference; 2] = serde_json::from_str(stored).unwrap();
    assert_eq!(raster.crs().epsg(), Some(32616));
    assert_eq!(raster.center_of(Point::ZERO), [500_015.0, 4_099_985.0]);
    assert_eq!(ros.placement(), Placement::new(ros.size(), 0.5, [-1.0, 2.0, 0.0]));
    assert_eq!(serde_json::json!([raster, ros]), stored.parse::<serde_json::Value>().unwrap());
}

#[test]
fn a_ros_maps_origin_is_in_its_bottom_left_cell() {
    let placement = Placement::new(Size::new(3, 2).unwrap(), 0.1, [-1.0, 2.0, 0.0]).unwrap();
    assert_eq!(Georeference::from(placement).cell_at(-1.0, 2.0), Point::new(0, 1));
}

#[test]
fn a_ros_frame_has_the_transform_of_a_raster_in_the_same_place() {
    let placement = Placement::new(Size::new(3, 2).unwrap(), 0.5, [-1.0, 2.0, 0.7]).unwrap();
    let frame = Georeference::from(placement);
    let place = Georeference::new(frame.size(), frame.transform(), frame.crs().clone()).unwrap();
    for cell in place.size().points() {
        let ([x, y], [u, v]) = (placement.center_of(cell), place.center_of(cell));
        assert!((x - u).hypot(y - v) < 1e-8 && place.cell_at(x, y) == cell);
    }
}

#[test]
fn geojson_is_cut_at_the_antimeridian_or_names_its_system() {
    let geojson = |crs, cells: &[Point]| -> Value {
        let place = place([178.0, 2.0, 0.0, 2.0, 0.0, -2.0], crs);
        serde_json::from_str(&place.geojson(cells.iter().copied(), 1.0)).unwrap()
    };
    let standard = geojson(Crs::from_epsg(4326, Unit::Degree), &[Point::ZERO, Point::new(1, 1)]);
    let parts = json!([[[179.0, 1.0], [180.0, 0.0]], [[-180.0, 0.0], [-179.0, -1.0]]]);
    assert_eq!(
        (&standard["features"][0]["geometry"]["coordinates"], standard.get("crs")),
        (&parts, None)
    );
    let named = geojson(Crs::from_epsg(4269, Unit::Degree), &[]);
    assert_eq!(named["crs"]["properties"]["name"], "urn:ogc:def:crs:EPSG::4269");
    assert_eq!(named["features"], json!([]));
    assert_eq!(geojson(Crs::default(), &[Point::ZERO]).get("crs"), Some(&Value::Null));
}

#[test]
fn what_is_written_reads_back() {
    let values = [0.0, -9999.0, 0.1, f64::INFINITY, 1e12, 2.0];
    let place = place([5e5, 30.0, 0.0, 41e5, 0.0, -20.0], Crs::from_epsg(2274, Unit::Foot));
    let formats = [RasterFormat::AsciiGrid, RasterFormat::Geotiff];
    for &format in &formats[..1 + usize::from(cfg!(feature = "geotiff"))] {
        let mut file = Vec::new();
        format.write(&mut file, place.size(), values, Some(&place)).unwrap();
        let reading = ReadOptions::new().as_heights(true).inspect(&file).unwrap();
        let read = reading.map().heights().unwrap().as_slice().iter();
        assert!(read.map(|&value| if value.is_nan() { f64::INFINITY } else { value }).eq(values));
        let read = reading.georeference().unwrap();
        assert_eq!(read.transform(), place.transform());
        if format == RasterFormat::Geotiff {
            assert_eq!((read.crs().epsg(), read.crs().unit()), (Some(2274), Unit::Foot));
        }
    }
    let mut file = Vec::new();
    RasterFormat::Npy.write(&mut file, place.size(), values, None).unwrap();
    assert_eq!(
        cells(&costs().read(&file).unwrap()),
        [None, None, Some(0.1), None, Some(1e12), Some(2.0)]
    );
}

#[cfg(feature = "geotiff")]
mod geotiff {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;

    /// One raster, as GDAL 3 writes it in five ways.
    const FILES: [&[u8]; 5] = [
        include_bytes!("../data/alpha-planes.tif"),
        include_bytes!("../data/big-endian-zstd.tif"),
        include_bytes!("../data/masked-white.tif"),
        include_bytes!("../data/palette-lzw.tif"),
        include_bytes!("../data/scaled-deflate.tif"),
    ];

    #[test]
    fn every_layout_gives_the_same_raster() {
        let cost = |Point { x, y }| {
            (x >= 16 || y >= 16 || (x + y) % 5 != 0).then_some((1 + (x + 3 * y) % 7) as f64)
        };
        for file in FILES {
            let reading = costs().inspect(file).unwrap();
            assert_eq!(
                cells(reading.map()),
                Vec::from_iter(Size::new(20, 18).unwrap().points().map(cost))
            );
            let place = reading.georeference().unwrap();
            assert_eq!(place.transform(), [5e5, 30.0, 0.0, 41e5, 0.0, -20.0]);
            assert_eq!(place.crs().epsg(), Some(32616));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn damage_is_refused_or_gives_a_sound_map(
            file in select(&FILES[..]),
            patches in prop::collection::vec((any::<Index>(), 0..20_u8), 1..4),
        ) {
            let mut bytes = file.to_vec();
            patches.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
            if let Ok(reading) = costs().inspect(&bytes) {
                prop_assert!(reading.georeference().is_none_or(|place| place.size() == reading.map().size()));
            }
        }
    }
}
