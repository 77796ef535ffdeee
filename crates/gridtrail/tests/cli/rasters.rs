//! Rasters in, and rasters and GeoJSON out.

use std::fs;

use serde_json::json;

use crate::command::{gridtrail, transcript, without_times, words};

const GRID: &str = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value 255\n1 255 2\n3 0 4\n";

#[test]
fn points_and_mistakes_are_told_in_the_rasters_own_terms() {
    let _times = without_times();
    let in_degrees = GRID.replace("100", "-84").replace("200", "36").replace("10\n", "0.001\n");
    insta::assert_snapshot!(transcript(&[
        ("maze inspect - --costs", GRID),
        ("maze inspect - --heights -", GRID),
        ("maze inspect - --costs --start -83.9995deg,36.0015° --zero wall --nodata 4", &in_degrees),
        ("maze solve - --costs --start 5m,5m --end 0,0", GRID),
        ("maze solve - --costs --start 105ft,215ft --end 0,0", GRID),
        ("maze solve - --costs --heights samples/hills.tif", GRID),
        ("maze solve - --costs --start 0,0 --end 2,0 --diagonals always --step-cost mean", GRID),
        ("maze solve - --heights - --start 0,0 --end 2,0 --climb-cost 2 --max-drop 3", GRID),
        ("maze solve - --heights - --start 0,0 --end 2,0", GRID),
        ("maze solve - --slope tobler", "S.E"),
        ("maze solve - --format geojson", "S.E"),
        ("maze field - --output surface.png", "S.E"),
    ]));
}

#[test]
fn a_route_comes_in_the_rasters_coordinates() {
    let solve = |format: &str| {
        let line = format!("maze solve - --costs --start 101m,219m --end 2,0 --format {format}");
        gridtrail(&words(&line), GRID).json()
    };
    let line =
        json!([[105.0, 215.0], [105.0, 205.0], [115.0, 205.0], [125.0, 205.0], [125.0, 215.0]]);
    assert_eq!((&solve("json")["route_m"], &solve("json")["length_m"]), (&line, &json!(40.0)));
    assert_eq!(solve("geojson")["features"][0]["geometry"]["coordinates"], line);
}

#[test]
fn a_saved_field_keeps_its_place_and_an_old_prj() {
    let folder = tempfile::tempdir().unwrap();
    let inspect = |file: &str| {
        let found =
            gridtrail(&["maze", "inspect", file, "--heights", file, "--format", "json"], "");
        ["transform", "crs", "walls"].map(|key| found.json()[key].clone())
    };
    let save = |name: &str| {
        let path = folder.path().join(name).to_str().unwrap().to_owned();
        let line = "maze field samples/hills.tif --heights samples/hills.tif --from 0,0 --output";
        (gridtrail(&[words(line), vec![&path]].concat(), ""), path)
    };
    for name in ["surface.tif", "surface.asc"] {
        assert_eq!(inspect(&save(name).1), inspect("samples/hills.tif"));
    }
    fs::write(folder.path().join("roads.prj"), "a shapefile's").unwrap();
    assert!(save("roads.asc").0.stderr.contains("roads.prj is there already"));
    assert_eq!(fs::read(folder.path().join("roads.prj")).unwrap(), b"a shapefile's");
}
