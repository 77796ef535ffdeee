//! Text that is not UTF-8.

use grid_formats::{Format, ReadOptions, read_map};

#[test]
fn other_bytes_do_no_harm_in_a_title_or_a_comment() {
    let titles: [&[u8]; 7] = [
        b"Caf\xe9 level",
        b"Gr\xf6\xdfe",
        b"\xc9t\xe9",
        b"\xd3\xf0\xee\xe2\xe5\xed\xfc 1",
        b"\x96\xc0\x98\x48",
        b"# \xd3\xf0\xee\xe2\xe5\xed\xfc",
        b"// \xa9 1991",
    ];
    let mazes = ["S#...\n....E", "S,1,0,0,0\n0,0,0,0,E", "[['S',1,0,0,0],\n[0,0,0,0,'E']]"];
    for (title, maze) in titles.iter().flat_map(|title| mazes.map(|maze| (title, maze))) {
        let map = read_map(&[title, &b"\n"[..], maze.as_bytes()].concat());
        assert_eq!(map.map(|map| map.to_string()).as_deref(), Ok("S#...\n....E\n"), "{title:?}");
    }
}

#[test]
fn among_the_cells_they_are_an_error_whatever_the_options_say() {
    let files: [&[u8]; 10] = [
        b"#####\n#S\xb7E#\n#####",
        b"\xb7\xb7\xb7\nS.E",
        b"\xdb\xdb\xdb\xdb\n\xdbSE\xdb",
        b"S,\xb7,E\n0,0,0",
        b"S,0,E\n0,m\xfcr,0",
        b"['S\xb7E', '...']",
        b"o---o---o\n| S \xb7 G |\no---o---o",
        b"S\0.\0E\0",
        b"\xff\xfe\0\0S\0\0\0E\0\0\0",
        b"\0\0\xfe\xff\0\0\0S\0\0\0E",
    ];
    let new = ReadOptions::new;
    for options in
        [new(), new().walls("#"), new().open("."), new().walls("·"), new().terrain("#=#")]
    {
        for file in files {
            let error = options.read(file).unwrap_err().to_string();
            assert!(error.contains("as UTF-8"), "{file:?} {options:?}: {error}");
        }
    }
    let thin = new().format(Format::ThinWall).read(b"+--+\n\xb3  \xb3\n+--+").unwrap_err();
    assert_eq!(thin.to_string(), "line 2: a character is not UTF-8; save the file as UTF-8");
}
