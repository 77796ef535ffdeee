use std::fs::File;

use crate::command::{gridtrail, transcript, without_times, words};

#[test]
fn every_sample_is_solved_from_its_file_and_as_windows_saves_it() {
    for (name, flags, moves) in [
        ("maze.txt", "", 91),
        ("maze.csv", "", 20),
        ("maze-classic.json", "", 22),
        ("maze-costs.txt", " --costs", 28),
        ("level.tmx", "", 15),
        ("yard.map", " --start 1,1 --end 10,5", 17),
    ] {
        let text =
            std::fs::read_to_string(format!("{}/../../samples/{name}", env!("CARGO_MANIFEST_DIR")))
                .unwrap();
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let windows: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [format!("samples/{name}"), "-".to_owned()] {
            let run =
                gridtrail(&words(&format!("maze solve {file} --format json{flags}")), &windows);
            assert_eq!(run.json()["moves"], moves, "{name}");
        }
    }
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    let runs = [
        ("S X\n  E", "--wall X"),
        ("S1\n0E", "--invert"),
        ("S2E", "--costs"),
        ("# # #\nS   E", "--input-format table"),
        ("S,#,E\n,#,\n,,", "--input-format table"),
        ("S.S\n..E", "--start 2,0"),
    ];
    for (text, flags) in runs {
        assert_eq!(gridtrail(&words(&format!("maze solve - {flags}")), text).exit, 0, "{text}");
    }
    let doubts = runs
        .iter()
        .filter(|(_, flags)| *flags != "--invert")
        .map(|&(text, _)| ("maze solve -", text));
    insta::assert_snapshot!(transcript(&doubts.collect::<Vec<_>>()));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    for (line, input) in [
        ("maze solve -", "S\x1b[2JE"),
        ("maze solve \x1b[2J", ""),
        ("maze solve -", "{\"maze\":[[0]],\"start\":\"\u{9b}2J\"}"),
        ("maze scenarios -", "version 1\n0 \x1b[2J.map 1 1 0 0 0 0 0"),
        ("rope run -", "R \x1b[2J"),
        ("snake run -", "{\"\\u001b[2J\":1}"),
    ] {
        let run = gridtrail(&words(line), input);
        assert!(
            run.exit == 2
                && run.stderr.chars().all(|symbol| symbol == '\n' || !symbol.is_control()),
            "{run}"
        );
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.txt");
    File::create(&path).unwrap().set_len(301 << 20).unwrap();
    let run = gridtrail(&["maze", "solve", path.to_str().unwrap()], "");
    assert!(run.exit == 2 && run.stderr.contains("limit of 300 MiB"), "{run}");
}

#[test]
fn following_a_hint_or_a_note_gives_the_other_reading() {
    for (text, flags, rows) in [
        ("XXXX\nXS.X\nXXEX", "--wall X", "#### #..# ##.#"),
        ("#S~#\n#~E#", "--wall '#'", "#..# #..#"),
        ("#S~#\n#~E#", "--wall '#~'", "#.## ##.#"),
        ("A#B\n...", "--start-mark A --end-mark B", ".#. ..."),
        ("0,n/a\n1,0", "--wall 1,n/a", ".# #."),
        ("-1,5\n-1,-1", "--open -1", ".# .."),
        ("+--+--+\n|S   E|\n+--+--+", "--input-format thin-wall", ".."),
        ("P2 3 1 255 0 205 254", "--threshold 230", "##."),
    ] {
        let advice = gridtrail(&words("maze inspect -"), text).stderr;
        assert!(advice.contains(flags), "{advice}");
        let line = format!("maze inspect - --format json {}", flags.replace('\'', ""));
        assert_eq!(gridtrail(&words(&line), text).json()["rows"], serde_json::json!(words(rows)));
    }
}

#[test]
fn inspecting_shows_what_was_read_and_assumed() {
    let _times = without_times();
    insta::assert_snapshot!(transcript(&[
        ("maze inspect samples/level.tmx", ""),
        ("maze inspect samples/level.tmx --layer Roof", ""),
        ("maze inspect samples/office.yaml --unknown open --format json", ""),
        ("maze inspect - --costs --format json", "Hill\nS,2.5\n0,E"),
        ("maze inspect - --format json", "o---o---o\n| S | G |\no---o---o"),
        ("maze inspect - --wall #X --invert --threshold 9", "S#E"),
    ]));
}

#[test]
fn a_ros_map_takes_and_gives_metres() {
    let solve = |ends: &str| {
        gridtrail(&words(&format!("maze solve samples/office.yaml --format json {ends}")), "")
    };
    let [cells, metres] = ["--start 1,1 --end 6,1", "--start -0.3m,1.2m --end 2.2,1.2m"]
        .map(|ends| solve(ends).json());
    assert_eq!(cells["route"], metres["route"]);
    assert_eq!(
        (&metres["route_m"][0], &metres["length_m"]),
        (&serde_json::json!([-0.25, 1.25]), &4.5.into())
    );
    assert!(solve("--start 9m,9m --end 1,1").stderr.contains("outside the map"));
    assert!(gridtrail(&words("maze solve - --start 1m,1m"), "S.E").stderr.contains("no scale"));
}

#[test]
fn a_clearance_in_metres_reaches_a_wall_exactly_that_far() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("hall.pgm"), "P1 6 1 100000").unwrap();
    let path = folder.path().join("hall.yaml");
    let yaml = "image: hall.pgm\nresolution: 0.05\norigin: [0, 0, 0]\nfree_thresh: 0.2\noccupied_thresh: 0.6";
    std::fs::write(&path, yaml).unwrap();
    let solve = |end| {
        let flags = words("--clearance 0.15m --smooth --format json --start 5,0 --end");
        gridtrail(&[&["maze", "solve", path.to_str().unwrap()], &flags[..], &[end]].concat(), "")
    };
    let clear = solve("4,0").json();
    assert_eq!(clear["clearance_m"], 0.15);
    assert_eq!(clear["waypoints_m"], serde_json::json!([[0.275, 0.025], [0.225, 0.025]]));
    assert_ne!(solve("3,0").exit, 0);
    let bare = gridtrail(&["maze", "field", path.to_str().unwrap(), "--clearance", "0.15"], "");
    assert!(bare.exit == 2 && bare.stderr.contains("0.15m"), "{bare}");
}

#[test]
fn a_file_may_refer_only_to_a_regular_file() {
    let yaml =
        "image: samples\nresolution: 1\norigin: [0, 0, 0]\nfree_thresh: 0.2\noccupied_thresh: 0.6";
    let run = gridtrail(&words("maze inspect -"), yaml);
    assert!(run.exit == 2 && run.stderr.contains("not a regular file"), "{run}");
}

#[test]
fn a_layers_name_cannot_drive_the_terminal() {
    let hidden = "\u{1b}\u{7f}\u{85}\u{9b}\u{61c}\u{200e}\u{200f}\u{2028}\u{2029}\u{202a}\u{202e}\u{2066}\u{2069}";
    let name = format!("Wälls {hidden} 壁");
    let layer = serde_json::json!({
        "type": "tilelayer", "name": name, "width": 3, "height": 1, "data": [0, 1, 0],
    });
    let map = serde_json::json!({
        "type": "map", "tiledversion": "1.10", "orientation": "orthogonal", "width": 3, "height": 1,
        "tilewidth": 8, "tileheight": 8, "tilesets": [], "layers": [layer],
    });
    let [text, json] = ["text", "json"].map(|format| {
        gridtrail(&["maze", "inspect", "-", "--layer", &name, "--format", format], map.to_string())
    });
    assert_eq!(json.json()["layers"], serde_json::json!([name]));
    for run in [text, json].map(|run| run.to_string()) {
        assert!(
            run.contains("Wälls") && !run.contains(|symbol| hidden.contains(symbol)),
            "{run:?}"
        );
    }
}

#[test]
fn a_map_that_the_playground_saved_is_solved_by_the_command_in_its_first_line() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../playground/tests/saved-maps-v1.json");
    let all: Vec<serde_json::Value> = serde_json::from_reader(File::open(path).unwrap()).unwrap();
    assert_eq!(all.len(), 12);
    for saved in all {
        let [name, text] = ["name", "text"].map(|key| saved[key].as_str().unwrap());
        let line = text.lines().next().unwrap().strip_prefix("; gridtrail ").unwrap();
        let line = format!("{} --format json", line.replace(name, "-"));
        let run = gridtrail(&words(&line), text);
        assert_eq!(run.json()["cost"].as_f64(), saved["cost"].as_f64(), "{text}{run}");
    }
}
