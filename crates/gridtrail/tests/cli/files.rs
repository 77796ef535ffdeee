use std::fs::File;

use crate::command::{gridtrail, transcript, words};

#[test]
fn every_sample_is_solved_from_its_file_and_as_windows_saves_it() {
    for (name, flags, moves) in [
        ("maze.txt", "", 91),
        ("maze.csv", "", 20),
        ("maze-classic.json", "", 22),
        ("maze-costs.txt", " --costs", 28),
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
