use std::f64::consts::FRAC_PI_2;
use std::io;

use grid_formats::{FormatError, Placement, Point, ReadOptions, Reading, Size, UnknownSpace};

fn read(options: ReadOptions, more: &str) -> Result<Reading, FormatError> {
    let yaml = format!(
        "# saved\nimage: /maps/a.pgm\nresolution: 0.05\norigin: [-1, 2.0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n{more}"
    );
    options.inspect_with(yaml.as_bytes(), |path| match path {
        "a.pgm" => Ok(b"P2 7 1 255 0 49 89 100 205 206 254".to_vec()),
        _ => Err(io::ErrorKind::NotFound.into()),
    })
}

#[test]
fn thresholds_negate_and_modes_are_map_servers() {
    for (more, known, open) in [
        ("negate: 0", "#####..\n", "###....\n"),
        ("negate: true", "..#####\n", "....###\n"),
        ("mode: scale", "###....\n", "###....\n"),
        ("mode: raw\nnegate: 1", "...####\n", "...#...\n"),
    ] {
        let shown = |options| read(options, more).unwrap().map().to_string();
        assert_eq!(
            [ReadOptions::new(), ReadOptions::new().unknown(UnknownSpace::Open)].map(shown),
            [known, open],
            "{more}"
        );
    }
    let raw = read(ReadOptions::new().costs(true), "mode: raw").unwrap();
    assert_eq!(raw.map().cost(Point::new(1, 0)), Some(50.0));
    assert!(read(ReadOptions::new(), "mode: fancy").unwrap_err().to_string().contains("fancy"));
}

#[test]
fn a_threshold_includes_its_own_grey_and_may_be_quoted() {
    let yaml = "image: a.pgm\nresolution: '0.05'\norigin: [0, 0, 0]\noccupied_thresh: 1\nfree_thresh: \"0\"";
    let shown = |unknown| {
        let picture = |_: &str| Ok(b"P2 3 1 255 0 128 255".to_vec());
        ReadOptions::new()
            .unknown(unknown)
            .inspect_with(yaml.as_bytes(), picture)
            .unwrap()
            .map()
            .to_string()
    };
    assert_eq!([UnknownSpace::Wall, UnknownSpace::Open].map(shown), ["##.\n", "#..\n"]);
}

#[test]
fn metres_count_from_the_origin_along_its_yaw() {
    let placement = read(ReadOptions::new(), "").unwrap().placement().unwrap();
    assert_eq!(placement.cell_at(-0.85, 2.0), Point::new(3, 0));
    assert_eq!(placement.cells_in(0.15), 3.0);
    let turned = Placement::new(Size::new(4, 2).unwrap(), 1.0, [10.0, 0.0, FRAC_PI_2]).unwrap();
    assert_eq!(turned.center_of(Point::new(3, 0)), [8.5, 3.5]);
    assert_eq!(turned.cell_at(8.5, 3.5), Point::new(3, 0));
}

fn read_yaml(yaml: &str, picture: &[u8]) -> Result<String, FormatError> {
    let reading = ReadOptions::new().inspect_with(yaml.as_bytes(), |_| Ok(picture.to_vec()))?;
    Ok(reading.map().to_string())
}

const KEYS: &str =
    "image: a\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2\n";

#[test]
fn any_yaml_that_yaml_cpp_takes_is_read() {
    for yaml in [
        format!("{KEYS}negate: Off"),
        format!("---\n{KEYS}---\n"),
        format!("%YAML:1.0\n---\n{KEYS}"),
        format!("{KEYS}negate: 0\nnegate: 1\nextra: {{a: [1]}}"),
        format!("{{{}}}", KEYS.trim().replace('\n', ", ")),
        format!("{}{KEYS}", "# A licence.\n".repeat(500)),
        KEYS.replace("[0, 0, 0]", "\n- 0\n- +0.\n- -.0").replace("image", "'image'"),
        r#"{"image": "a", "resolution": 1, "origin": [0, 0, 0], "occupied_thresh": 0.65, "free_thresh": 0.2}"#.into(),
    ] {
        assert_eq!(read_yaml(&yaml, b"P2 2 1 255 0 255").as_deref(), Ok("#.\n"), "{yaml}");
    }
    assert_eq!(read_yaml(&format!("{KEYS}negate: yes"), b"P2 2 1 255 0 255").unwrap(), ".#\n");
    let refusal = read_yaml(&KEYS.replace("0]", "-nan]"), b"").unwrap_err();
    assert!(refusal.to_string().contains("write 0"), "{refusal}");
    let refusal = read_yaml(&KEYS.replace(' ', "\u{a0}"), b"").unwrap_err();
    assert!(refusal.to_string().contains("no-break space"), "{refusal}");
}

#[test]
fn a_picture_may_be_a_tiff_and_is_never_turned() {
    use image::codecs::png::PngEncoder;
    use image::{ExtendedColorType, ImageEncoder};
    use tiff::encoder::TiffEncoder;
    use tiff::encoder::colortype::{Gray8, RGB16};

    let [mut grey, mut deep] = [(); 2].map(|()| io::Cursor::new(Vec::new()));
    TiffEncoder::new(&mut grey).unwrap().write_image::<Gray8>(2, 1, &[0, 255]).unwrap();
    let samples = [0, 0, 0, 65535, 65535, 65535];
    TiffEncoder::new(&mut deep).unwrap().write_image::<RGB16>(2, 1, &samples).unwrap();
    // One bit to a pixel, with white as 0: the header, the pixels, and then the tags.
    let mut bilevel = b"II*\0\x0a\0\0\0\x80\0\x06\0".to_vec();
    for (tag, value) in [(256, 2), (257, 1), (262, 0), (273, 8), (278, 1), (279, 1)] {
        bilevel.extend([tag, 3, 1, 0, value, 0].into_iter().flat_map(u16::to_le_bytes));
    }
    bilevel.extend([0; 4]);
    let mut turned = Vec::new();
    let mut encoder = PngEncoder::new(&mut turned);
    let half_a_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x03\0\0\0\0\0\0";
    encoder.set_exif_metadata(half_a_turn.to_vec()).unwrap();
    encoder.write_image(&[0, 255], 2, 1, ExtendedColorType::L8).unwrap();
    assert!(grid_formats::read_map(&turned).unwrap().is_wall(Point::new(1, 0)));
    for picture in [grey.into_inner(), deep.into_inner(), bilevel, turned] {
        assert_eq!(read_yaml(KEYS, &picture).unwrap(), "#.\n");
    }
}

#[test]
fn a_tiff_in_lzw_tiles_reads_as_its_pixels_do() {
    let is_wall = |x: usize, y: usize| (x * x + 3 * y) % 7 < 2;
    let row = |y| (0..40).map(move |x| if is_wall(x, y) { '#' } else { '.' }).chain(['\n']);
    let expected: String = (0..20).flat_map(row).collect();
    let files: [&[u8]; 3] = [
        include_bytes!("../data/ros-grey.tif"),
        include_bytes!("../data/ros-palette.tif"),
        include_bytes!("../data/ros-rgba-planes.tif"),
    ];
    for picture in files {
        assert_eq!(read_yaml(KEYS, picture).unwrap(), expected);
    }
}
