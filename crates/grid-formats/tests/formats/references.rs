//! The files that a file may refer to, and what is told of them.

use std::fs;

use grid_formats::{FormatError, ReadOptions, Reading, Setting};

const PICTURE: &str = "P2 2 1 255 0 255";

fn yaml(image: &str) -> Vec<u8> {
    let rest = "resolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2";
    format!("image: {image}\n{rest}").into()
}

/// Whether it was read, or else refused for lying outside.
#[track_caller]
fn is_allowed(result: Result<Reading, FormatError>) -> bool {
    match result {
        Err(FormatError::Option { setting: Setting::Root, .. }) => false,
        result => result.map(|_| true).unwrap(),
    }
}

#[cfg(unix)]
#[test]
fn a_ros_picture_on_the_disk_is_under_the_folder_or_the_root() {
    use std::os::unix::fs::symlink;

    let top = tempfile::tempdir().unwrap();
    let at = |name: &str| top.path().join(name);
    for folder in ["maps/sub", "maps2", "installed"] {
        fs::create_dir_all(at(folder)).unwrap();
    }
    for name in ["out.pgm", "maps/in.pgm", "maps/sub/deep.pgm", "maps2/in.pgm"] {
        fs::write(at(name), PICTURE).unwrap();
    }
    symlink(at("out.pgm"), at("maps/link.pgm")).unwrap();
    symlink(top.path(), at("maps/up")).unwrap();
    let whole = |name| at(name).display().to_string();
    for (image, is_inside) in [
        ("in.pgm", true),
        ("../maps/sub/deep.pgm", true),
        (&whole("maps/sub/deep.pgm"), true),
        (&whole("gone/in.pgm"), true),
        ("../out.pgm", false),
        (r"..\out.pgm", false),
        ("../maps2/in.pgm", false),
        (&whole("out.pgm"), false),
        ("link.pgm", false),
        ("up/out.pgm", false),
    ] {
        let read =
            |options: ReadOptions| is_allowed(options.inspect_at(at("maps/m.yaml"), &yaml(image)));
        assert_eq!(read(ReadOptions::new()), is_inside, "{image}");
        assert_eq!(read(ReadOptions::new().root(at("installed"))), is_inside, "{image}");
        assert!(read(ReadOptions::new().root(top.path())), "{image}");
    }
    assert!(ReadOptions::new().inspect_at(at("maps/m.yaml"), &yaml("gone/link.pgm")).is_err());

    fs::write(at("maps/m.yaml"), "").unwrap();
    for name in ["m.yaml", "in.pgm"] {
        symlink(at("maps").join(name), at("installed").join(name)).unwrap();
    }
    assert!(is_allowed(ReadOptions::new().inspect_at(at("installed/m.yaml"), &yaml("in.pgm"))));
}

#[test]
fn a_callers_function_is_not_asked_for_a_picture_outside() {
    for (image, root, expected) in [
        ("sub/../a.pgm", None, true),
        ("sub/../../a.pgm", None, false),
        ("/data/a.pgm", None, false),
        (r"C:\data\a.pgm", None, false),
        ("../images/a.pgm", Some(".."), true),
        ("../images/a.pgm", Some("../images"), true),
        ("../../a.pgm", Some(".."), false),
        ("/data/a.pgm", Some("/data"), true),
        ("/data/../a.pgm", Some("/data"), false),
        ("../a.pgm", Some("/"), true),
    ] {
        let options = root.into_iter().fold(ReadOptions::new(), ReadOptions::root);
        let mut was_asked = false;
        let result = options.inspect_with(&yaml(image), |path| {
            was_asked |= path == image;
            if path == image {
                Ok(PICTURE.into())
            } else {
                Err(std::io::ErrorKind::NotFound.into())
            }
        });
        assert_eq!((result.is_ok(), was_asked), (expected, expected), "{image} {root:?}");
    }
}

#[test]
fn nothing_quotes_a_file_that_is_referred_to() {
    let tiled = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="x"/>
        <objectgroup name="walls"><object template="x"/></objectgroup></map>"#;
    let ldtk = r#"{"levels": [{"externalRelPath": "x", "layerInstances": null}]}"#;
    for contents in [
        r#""hunter2""#,
        r#"{"object": "hunter2", "layerInstances": "hunter2"}"#,
        r#"{"tiles": [{"id": 0, "properties": [{"name": "cost", "value": "hunter2"}]}]}"#,
        "<hunter2></other>",
        "P7\nhunter2\nENDHDR\n",
    ] {
        for file in [tiled.into(), ldtk.into(), yaml("x")] {
            let told = match ReadOptions::new().inspect_with(&file, |_| Ok(contents.into())) {
                Ok(reading) => format!("{:?}", reading.notes()),
                Err(error) => error.to_string(),
            };
            assert!(!told.contains("hunter2"), "{told}");
        }
    }
}

#[cfg(feature = "geotiff")]
#[test]
fn a_file_beside_a_raster_is_not_passed_over_in_silence() {
    let mut tiff = Vec::new();
    let size = grid_formats::Size::ONE;
    grid_formats::RasterFormat::Geotiff.write(&mut tiff, size, [1.0], None).unwrap();
    let world = "1 0 0 -1 0 0".to_owned();
    for (files, told) in [
        (vec![("a.tfw", "1 0 0".into())], "six numbers"),
        (vec![("a.tfw", world), ("a.prj", " ".repeat((1 << 20) + 1))], "limit of 1 MiB"),
        (vec![("a.tiff.msk", "broken".into())], "cannot read the TIFF"),
        (
            vec![("a.tiff.aux.xml", "<GeoTransform>1, 2</GeoTransform>".into())],
            "broken GeoTransform",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        let read = ReadOptions::new().costs(true).inspect_at(folder.path().join("a.tiff"), &tiff);
        let said = read.map_or_else(|error| error.to_string(), |it| format!("{:?}", it.notes()));
        assert!(said.contains(told), "{said}");
    }
}

#[cfg(feature = "geotiff")]
#[test]
fn an_aux_xml_gives_the_no_data_value_the_scale_and_the_place() {
    let (mut tiff, size) = (Vec::new(), grid_formats::Size::new(3, 1).unwrap());
    grid_formats::RasterFormat::Geotiff.write(&mut tiff, size, [4.0, 255.0, 7.0], None).unwrap();
    let aux = r#"<PAMDataset>
      <GeoTransform> 5.0e+02, 3.0e+01, 0, 9.0e+02, 0, -3.0e+01</GeoTransform>
      <PAMRasterBand band="2"><NoDataValue>7</NoDataValue></PAMRasterBand>
      <PAMRasterBand band="1">
        <NoDataValue le_hex_equiv="0000000000E06F40">2.55000000000000E+02</NoDataValue>
        <Offset>1</Offset><Scale>0.5</Scale>
      </PAMRasterBand></PAMDataset>"#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.tif.aux.xml"), aux).unwrap();
    let read =
        ReadOptions::new().costs(true).inspect_at(folder.path().join("a.tif"), &tiff).unwrap();
    let cost = |point| read.map().cost(point).filter(|_| read.map().is_open(point));
    assert_eq!(Vec::from_iter(size.points().map(cost)), [Some(3.0), None, Some(4.5)]);
    assert_eq!(read.georeference().unwrap().transform(), [500.0, 30.0, 0.0, 900.0, 0.0, -30.0]);
}
