//! One maze, as people really write it.

use grid_formats::{Format, FormatError, Origin, Point, ReadOptions, read_map};

const CLEAN: &str = "S.#.\n#...\n..#E\n";

pub(crate) const MARKED: &[&str] = &[
    CLEAN,
    "s # \n#\n  #g",
    "S █ \n┼   \n  │F\n\n\n",
    "\n\nS.+.\n\n-...\n..|E\n",
    "3 4\nS # \n#   \n  #E",
    "4x3\nS.#.\n#...\n..#E",
    "Level 1: the cellar\n\n3,4\nS.#.\n#...\n..#E",
    "S . # .\n# . . .\n. . # E\n",
    "S010\n1000\n001E\n",
    "My maze\n3 4\nS010 \n1000\n\n001E",
    "3\nS010\n1000\n001E",
    "S,0,1,0\n1,0,0,0\n0,0,1,E\n",
    "S; 0; 1; 0;\n;;;;\n1; 0; 0; 0;\n0; 0; 1; e;\n",
    "S\t0\t1\t0\n1\t0\t0\t0\n0\t0\t1\tE\t\t\n",
    "3 4\n S  0  1  0\n 1  0  0  0\n 0  0  1  E",
    "| S | 0 | 1 | 0 |\n| 1 | 0 | 0 | 0 |\n| 0 | 0 | 1 | E |",
    "\"Maze, first try\",,,\n\"S\",\"0\",\"1\",\"0\"\n\"1\", \"0\",\"0\",\"0\"\n0,0,1,E",
    "sep=;\nA;B;C;D\nS;0,0;1,0;0,0\n1,0;0,0;0,0;0,0\n0,0;0,0;1,0;E",
    ",0,1,2,3\n0,S,0,1,0\n1,1,0,0,0\n2,0,0,1,E",
    ",,,,\n,S,0,1,0\n,1,0,0,0\n,0,0,1,E",
    "S,,#,\n#,,,\n,,#,E",
    "```csv\nS,0,1,0\n1,0,0,0\n0,0,1,E\n```\n",
    "| S | . | # | . |\n|---|---|---|---|\n| # | . | . | . |\n| . | . | # | E |",
    "## Cellar\n\n|   |   |   |   |\n|:-:|:-:|:-:|:-:|\n| **S** | | \\# | |\n| `#` | | | |\n| | | # | E |",
    "| | 0 | 1 | 2 | 3 |\n|-|-|-|-|-|\n| 0 | S | 0 | 1 | 0 |\n| 1 | 1 | 0 | 0 | 0 |\n| 2 | 0 | 0 | 1 | E |",
    "a | b | c | d\n--- | --- | --- | ---\nS | 0 | 1 | 0\n1 | 0 | 0 | 0\n0 | 0 | 1 | E",
    "; 1\n\nS.#.\n#...\n..#E",
    "# see\nS.#.\n#...\n..#E",
    "// 4, 3\n# 123\nS.#.\n#...\n..#E\n",
    "% 0,1\nS,0,1,0\n1,0,0,0\n0,0,1,E",
    "\"Half a title\nS,0,1,0\n1,0,0,0\n0,0,1,E",
    ",A,B,C,D\n1,S,0,1,0\n2,1,0,0,0\n3,0,0,1,E",
    "S,.,#,.\n#,.,.,.\n.,.,#,E",
    r#"[["S",0,1,0],[1,0,0,0],[0,0,1,"E"]]"#,
    "maze = [  # it's small\n    ['S', ' ', '#', ' '],\n    ['#', ' ', ' ', ' '],\n    [' ', ' ', '#', 'E'],\n]\n",
    "char *maze[] = {\n\"S.#.\",\n\"#...\",\n\"..#E\"};",
    "print('a maze', 'follow')\nMAZE = ('S.#.',\n '#...',\n '..#E')",
    "import sys\nmaze = \"\"\"\\\nS.#.\n#...\n..#E\n    \"\"\"\nprint(maze)",
    "const maze = `S # \n#   \n  #E`;",
    "S\t\t#\t\n#\t\t\t\n\t\t#\tE",
    r##"{"name": "one", "size": [4, 3], "rows": ["S.#.", "#...", "..#E"]}"##,
];

pub(crate) const UNMARKED: &[&str] = &[
    "# saved by numpy\n0.0e+00 0.0e+00 1.0e+00 0.0e+00\n1.0e+00 0.0e+00 0.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00 0.0e+00",
    "\"\",\"V1\",\"V2\",\"V3\",\"V4\"\n\"1\",0,0,1,0\n\"2\",1,0,0,0\n\"3\",0,0,1,0\n",
    "\"V1\" \"V2\" \"V3\" \"V4\"\n\"1\" 0 0 1 0\n\"2\" 1 0 0 0\n\"3\" 0 0 1 0\n",
    "     [,1] [,2] [,3] [,4]\n[1,]    0    0    1    0\n[2,]    1    0    0    0\n[3,]    0    0    1    0\n",
    ",c0,c1,c2,c3\ntop,0,0,1,0\nmiddle,1,0,0,0\nbottom,0,0,1,0",
    "type octile\nheight 3\nwidth 4\nmap\n.E@S\n@...\n..@.\n",
    "FALSE,FALSE,TRUE,FALSE\nTRUE,FALSE,FALSE,FALSE\nFALSE,FALSE,TRUE,FALSE",
    "var maze = [\n  [0,0,1,0] // top\n, [1,0,0,0] /* middle */\n, [0,0,1,0]\n];",
    "[[0. 0. 1. 0.]\n [1. 0.\n  0. 0.]\n [0. 0. 1. 0.]]",
    "start = [0, 0]\ngrid = np.array([[0, 0, 1, 0],\n  [1, 0, 0, 0],\n  [0, 0, 1, 0]], dtype=np.int8)",
    "int maze[3][4] = {{0,0,1,0},{1,0,0,0},{0,0,1,0}};",
    "((0, 0, 1, 0), (1, 0, 0, 0), (0, 0, 1, 0))",
    "[0, 0, 1, 0]\n[1, 0, 0, 0]\n[0, 0, 1, 0]\n",
    "A = [0 0 1 0; 1 0 0 0; 0 0 1 0];",
    "A = [0 0 1 0\n     1 0 0 0\n     0 0 1 0];\nstart = [1 1];",
    "[0, 0, 1, 0];\n[1, 0,\n 0, 0];\n[0, 0, 1, 0];\nDone",
    "let maze = vec![vec![0, 0, 1, 0], vec![1, 0, 0, 0], vec![0, 0, 1, 0]];",
    "[[np.int64(0), 0, np.uint8(1), 0], [np.float64(1.0), 0, 0, 0], [0, 0, 1, 0]]",
    "# maze 3 4\n# 3 4\n0 0 1 0\n1 0 0 0\n0 0 1 0",
    "   0  1  2  3\n0  0  0  1  0\n1  1  0  0  0\n2  0  0  1  0",
    "type octile\nheight 3\nwidth 4\nmap\n.G@S\nT...\n..W.\n",
];

fn savings(text: &str) -> [Vec<u8>; 6] {
    let crlf = text.replace('\n', "\r\n");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let marked = format!("\u{feff}{crlf}");
    [
        text.into(),
        text.replace('\n', "\r").into(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        marked.into(),
        crlf.into(),
    ]
}

#[test]
fn every_way_of_writing_and_saving_gives_the_same_maze() {
    let given = ReadOptions::new().origin(Origin::BottomLeft).start(0, 2).end(3, 0);
    for (texts, options) in [(MARKED, ReadOptions::new()), (UNMARKED, given)] {
        for (text, bytes) in texts.iter().flat_map(|text| savings(text).map(|bytes| (text, bytes)))
        {
            assert_eq!(
                options.read(&bytes).map(|map| map.to_string()).as_deref(),
                Ok(CLEAN),
                "{text}"
            );
        }
    }
}

#[track_caller]
fn assert_reads(options: ReadOptions, text: impl AsRef<[u8]>, expected: &str) {
    assert_eq!(options.read(text.as_ref()).map(|map| map.to_string()).as_deref(), Ok(expected));
}

#[test]
fn an_empty_line_is_a_row_only_where_spaces_are_the_floor() {
    assert_reads(ReadOptions::new(), "S #\n\n# E", "S.#\n...\n#.E\n");
    assert_reads(ReadOptions::new(), "S.#\n\n#.E", "S.#\n#.E\n");
    assert_reads(ReadOptions::new(), "S#E  \n#", "S#E..\n#....\n");
    assert_reads(ReadOptions::new(), "+--+\nS  |\n+  E", "####\nS..#\n#..E\n");
}

#[test]
fn options_say_what_a_file_cannot() {
    let new = ReadOptions::new;
    assert_reads(new().walls("X*"), "SoX\n*#E", "S.#\n#.E\n");
    assert_reads(new().walls("W"), "WXOW\nWOXW", "#..#\n#..#\n");
    assert_reads(new().walls("⬛️"), "⬜️⬛️👨‍🌾\n⬛⬜👍🏽", ".#.\n#..\n");
    assert_reads(new().walls("2"), "0,1,2\n2.0,3,0", "..#\n#..\n");
    assert_reads(new().invert(true), "S,1,0\n0,1,#", "S.#\n#.#\n");
    assert_reads(new().start(1, 0).end(1, 1), "S.S\nG.G", ".S.\n.E.\n");
    assert_reads(new().format(Format::Text), "# # #\nS   E", "#.#.#\nS...E\n");
    assert_reads(new().format(Format::Table), "# # #\nS   E", "###\nS.E\n");
    assert_reads(new(), "█─█\r\nS E\r\n\x1a", "###\nS.E\n");
    assert_reads(new(), b"Caf\xe9 maze\nS;1\n0;E", "S#\n.E\n");
}

#[test]
fn walls_are_named_by_symbols_numbers_or_a_word() {
    for (name, text) in [
        ("-1", "0 1 -1\n-1 1 0"),
        ("255", "0,2,255\n255,5,0"),
        ("23", "2,3,23\n23,0,0"),
        ("23", "0,1,2\n3,0,0"),
        ("23", "012\n300"),
        ("2,-1", "0,1,2\n-1,1,0"),
        ("0.5", ".,0,0.5\n.50,5,0"),
        ("inf", "1 2 inf\ninf 1 1"),
        ("wall", "open,open,wall\nWall,grass,open"),
        ("wall", r#"[["open", "open", "wall"], ["wall", "open", "open"]]"#),
        ("wall", "open open wall\nwall open open"),
        ("rock,water", "grass,sand,rock\nwater,grass,grass"),
        ("🇫🇷", "🇫🇮🇫🇮🇫🇷\n🇫🇷🇫🇮🇫🇮"),
        ("#", "; a\n..#\n#.."),
        ("X", "Cave\nabX\nXcd"),
        ("X", "maze = '''\n..X\nX..\n'''"),
    ] {
        assert_reads(ReadOptions::new().walls(name), text, "..#\n#..\n");
    }
    let with_costs = ReadOptions::new().costs(true).walls("10");
    assert_reads(with_costs.clone(), "1,2,10\n10,1,1", "..#\n#..\n");
    assert_reads(with_costs, "1,2\n1,1", "..\n..\n");
}

#[test]
fn a_row_with_no_named_wall_is_not_a_title() {
    let named = |walls| ReadOptions::new().walls(walls);
    assert_reads(named("#"), ".abc.\nS.#.E", ".....\nS.#.E\n");
    assert_reads(named("V"), "RRIIC\nRSRIE\nVVVVV", ".....\n.S..E\n#####\n");
    assert_reads(named("X"), "Crypt\nS.X.E", "S.#.E\n");
}

#[test]
fn blanks_around_a_sheet_of_walls_are_a_margin_only_beyond_a_solid_side() {
    assert_reads(ReadOptions::new(), ",,,,\n,#,#,#,\n,S,,E,\n,#,#,#,\n,,,,", "###\nS.E\n###\n");
    assert_reads(ReadOptions::new(), "S\t#\tE\n\t\t\n#\t\t#", "S#E\n...\n#.#\n");
    for (text, whole) in [
        ("S,#,E\n,#,\n,,\n", "S#E\n.#.\n...\n"),
        (",,\n,#,\nS,#,E", "...\n.#.\nS#E\n"),
        (",,#,,\n,#,,#,", "..#..\n.#.#.\n"),
        ("#,,\nS,E,\n#,,", "#..\nSE.\n#..\n"),
    ] {
        assert!(matches!(read_map(text.as_bytes()), Err(FormatError::Ambiguous { .. })), "{text}");
        assert_reads(ReadOptions::new().format(Format::Table), text, whole);
    }
}

#[test]
fn numbers_that_count_up_above_costs_are_a_header_or_a_doubt() {
    let costs = || ReadOptions::new().costs(true);
    let doubtful = "0,1,2,3\n1,1,1,1";
    assert!(matches!(costs().read(doubtful.as_bytes()), Err(FormatError::Ambiguous { .. })));
    assert_reads(costs().format(Format::Table), doubtful, "#...\n....\n");
    assert_reads(costs(), "0,1,2,3,4,5,6,7,8,9,10\n1,1,1,1,1,1,1,1,1,1,0", "..........#\n");
    assert_reads(costs(), "1,2,3,4,5\n1,1,1,1,0", ".....\n....#\n");
}

#[test]
fn numbers_can_be_costs() {
    for text in
        ["S,2.5,#\n0,.,17", "S;2,5;0\n0;1;17", "[['S', 2.5, 0], [0, 1, 1.7e1]]", "S 2.5 #\n0 . 17"]
    {
        let map = ReadOptions::new().costs(true).read(text.as_bytes()).unwrap();
        assert_eq!(map.to_string(), "S.#\n#..\n", "{text}");
        assert_eq!(map.costs().unwrap().as_slice(), [1.0, 2.5, 1.0, 1.0, 1.0, 17.0]);
    }
    for text in [".99.\n1#02", "1991\n1002", "1 9 9 1\n1 0 0 2"] {
        let map = ReadOptions::new().costs(true).read(text.as_bytes()).unwrap();
        assert_eq!(
            (map.to_string().as_str(), map.cost(Point::new(2, 0))),
            ("....\n.##.\n", Some(9.0)),
            "{text}"
        );
    }
}

#[test]
fn one_row_or_one_column_is_a_maze() {
    for (text, expected) in [
        ("0,1,0", ".#.\n"),
        ("0 1", ".#\n"),
        ("S 0 E", "S.E\n"),
        ("S  E", "S..E\n"),
        ("0\n1\n0", ".\n#\n.\n"),
        ("10\n01", "#.\n.#\n"),
        ("1 1\n0 1", "##\n.#\n"),
    ] {
        assert_eq!(read_map(text.as_bytes()).unwrap().to_string(), expected, "{text}");
    }
}

#[test]
fn infinity_and_negative_costs_are_walls_in_any_spelling() {
    let spellings = "inf -Inf Infinity ∞ .inf np.inf math.inf f64::INFINITY Double.POSITIVE_INFINITY \
        double.PositiveInfinity Float::INFINITY null -1 −2.5";
    let calls = "float('inf') -float(\"inf\") math.Inf(1) std::numeric_limits<double>::infinity()";
    let tables = spellings.split_whitespace().map(|wall| format!("{wall},2\n3,{wall}"));
    let arrays = spellings.split_whitespace().chain(calls.split(' '));
    for text in tables.chain(arrays.map(|wall| format!("[[{wall}, 2], [3, {wall}]]"))) {
        assert_reads(ReadOptions::new().costs(true), text, "#.\n.#\n");
    }
}

#[test]
fn the_floor_and_the_markers_can_be_named() {
    let new = ReadOptions::new;
    assert_reads(new().open("."), "S.~\n #\n..E", "S.#\n###\n..E\n");
    assert_reads(new().open("-1"), "-1,5\n17,-1", ".#\n#.\n");
    assert_reads(new().start_mark("A").end_mark("B"), "AS#\nE.B", "S.#\n..E\n");
    assert_reads(new().start_mark("2").end_mark("30"), "0,1\n2,30", ".#\nSE\n");
    assert_reads(new().walls("wall").start_mark("me"), "me,wall\nwall,air", "S#\n#.\n");
    assert_reads(new().no_header(true).walls("a"), "Barn\n.a..", ".#..\n.#..\n");
}

#[test]
fn terrain_prices_symbols_and_numbers() {
    for (terrain, text) in [
        ("~=2.5,T=#", "S~T\n#.7"),
        (",=2.5, ==0", "S,=\n#.7"),
        ("12=2.5,1=#", "S;12;1\n1;0;7"),
        ("mud=2.5,rock=wall", "S,mud,rock\nrock,grass,7"),
    ] {
        let map = ReadOptions::new().terrain(terrain).read(text.as_bytes()).unwrap();
        assert_eq!(map.to_string(), "S.#\n#..\n", "{text}");
        assert_eq!(map.costs().unwrap().as_slice(), [1.0, 2.5, 1.0, 1.0, 1.0, 7.0]);
    }
    let swamp =
        ReadOptions::new().terrain("S=3,W=6").read(b"type octile\nheight 1\nwidth 4\nmap\n.SW@");
    assert_eq!(swamp.unwrap().costs().unwrap().as_slice(), [1.0, 3.0, 6.0, 1.0]);
}

#[test]
fn gaps_in_the_outer_wall_stand_in_for_missing_ends() {
    let inspect =
        |text: &str| ReadOptions::new().inspect(text.as_bytes()).unwrap().map().to_string();
    assert_eq!(inspect("1,0,1,1\n1,0,0,1\n1,1,0,1"), "#S##\n#..#\n##E#\n");
    assert_eq!(inspect("#####\n#S...\n#####"), "#####\n#S..E\n#####\n");
    assert_eq!(inspect("#.#.###\n#......\n#######"), "#.#.###\n#......\n#######\n");
    // The indent would be a short cut.
    assert_eq!(
        inspect(" #####\n     #\n ### #\n     #\n #####"),
        "######\n#S...#\n####.#\n#E...#\n######\n"
    );
}

#[test]
fn spaces_after_a_dotted_row_are_no_cells() {
    assert_eq!(read_map(b"S#E \n.#.  \n").unwrap().to_string(), "S#E\n.#.\n");
}

#[test]
fn under_an_empty_corner_any_first_column_names_the_rows() {
    let map = ReadOptions::new().costs(true).read(b",V1,V2\n0.5,1,9\n7.5,0,2").unwrap();
    assert_eq!(map.to_string(), "..\n#.\n");
}

#[test]
fn any_field_of_a_table_may_be_named_as_a_wall() {
    for name in ["n/a", "#DIV/0!", "no way"] {
        let (walls, table) = (format!("1,{name}"), format!("0,{name},0\n1,0,0"));
        let map = ReadOptions::new().walls(&walls).read(table.as_bytes()).unwrap();
        assert_eq!(map.to_string(), ".#.\n#..\n", "{name}");
    }
    let map = ReadOptions::new().costs(true).walls("NA").read(b"10 NA 30\nNA 20 10").unwrap();
    assert_eq!(map.to_string(), ".#.\n#..\n");
}

#[test]
fn spaces_between_written_floor_only_part_the_cells() {
    let map = ReadOptions::new().walls("W").read(b"S W E\nO O O").unwrap();
    assert_eq!(map.to_string(), "S#E\n...\n");
}

#[test]
fn a_caption_below_a_maze_is_skipped() {
    for caption in [
        "Good luck!",
        "\nS = start\n# = wall\n. = floor",
        "Level 3",
        "; by Ada, 1991",
        "\nDone\n\n",
    ] {
        for maze in ["S.#.\n#...\n..#E", "A title\nS # \n#   \n  #E", "S010\n1000\n001E"] {
            for options in [ReadOptions::new(), ReadOptions::new().walls("#1")] {
                assert_reads(options, format!("{maze}\n{caption}"), CLEAN);
            }
        }
    }
    assert_reads(ReadOptions::new(), "S,0,1,0\n1,0,0,0\n0,0,1,E\nMade in 1991", CLEAN);
    assert_reads(ReadOptions::new().walls("#"), "S..\n#.E\ncat", "S..\n#.E\n...\n");
    assert_reads(ReadOptions::new().walls("#"), "S..\n#.E\n#a cat#", "S......\n#.E....\n#.....#\n");
    assert!(matches!(
        read_map(b"S...\n...E\n.cat"),
        Err(FormatError::UnknownSymbol { line: 3, .. })
    ));
}

#[test]
fn symbols_numbers_and_words_can_be_areas() {
    let new = ReadOptions::new;
    for (options, text, cost) in [
        (new().areas("~=1,D=2"), "S~D\n#~E", 1.0),
        (new().areas("~=1").areas("D=2,#=3").terrain("~=4,#=#"), "S~D\n#~E", 4.0),
        (new().areas("1,2").walls("9"), "S,1,2\n9,1,E", 1.0),
        (new().areas("5=1,2").costs(true), "[['S', 5, 2], [0, 5, 'E']]", 5.0),
        (new().areas("water=1,door=2"), "S,water,door\n#,water,E", 1.0),
    ] {
        let map = options.read(text.as_bytes()).unwrap();
        assert_eq!(
            (map.to_string().as_str(), map.cost(Point::new(1, 0))),
            ("S..\n#.E\n", Some(cost)),
            "{text}"
        );
        assert_eq!(map.areas().unwrap().as_slice(), [0, 1, 2, 0, 1, 0], "{text}");
    }
    for wrong in ["~=256", "300", "~"] {
        assert!(
            matches!(new().areas(wrong).read(b"S~E"), Err(FormatError::Option { .. })),
            "{wrong}"
        );
    }
}
