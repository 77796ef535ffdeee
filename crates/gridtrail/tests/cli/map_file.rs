//! Map files, out and in.

use std::fs;

use crate::command::{gridtrail, words};

#[test]
fn a_saved_maze_is_solved_as_its_flags_were_and_new_flags_go_first() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.json", "b.json"].map(|name| folder.path().join(name));
    let [first, second] = [&first, &second].map(|path| path.to_str().unwrap());
    let flags = "maze save - --costs --portal 0,0:1,1:0.5 --diagonals always --diagonal-cost 1.5";
    let saved =
        gridtrail(&[&words(flags)[..], &["--output", first]].concat(), "S,9,9\n9,9,9\n9,9,E");
    assert_eq!(saved.exit, 0, "{saved}");
    let run = |action, file, more| {
        let line = format!("--format json {more}");
        gridtrail(&[&["maze", action, file][..], &words(line.trim())].concat(), "")
    };
    let cost = |file, more| run("solve", file, more).json()["cost"].as_f64();
    assert_eq!(cost(first, ""), Some(2.0));
    assert_eq!(cost(first, "--diagonal-cost 1.25"), Some(1.75));
    assert_eq!(cost(first, "--no-options"), Some(10.5));
    assert!(run("solve", first, "").stderr.contains("--diagonal-cost 1.5 --diagonals always"));

    gridtrail(&["maze", "save", first, "--smooth", "--output", second], "");
    assert_eq!(cost(second, ""), Some(2.0));
    assert!(run("solve", second, "").json()["waypoints"].is_array());
    assert_eq!(run("field", second, "").json()["distances"][0][0], 2.0);

    let endless = gridtrail(&["maze", "save", first, "--turn-cost", "inf", "--output", second], "");
    assert!(endless.exit == 2 && endless.stderr.contains("leave out --turn-cost"), "{endless}");

    fs::write(second, fs::read_to_string(first).unwrap().replace("diagonals", "diagonal")).unwrap();
    let refused = run("solve", second, "");
    assert!(refused.exit == 2 && refused.stderr.contains("is not an option"), "{refused}");
}

#[test]
fn saving_keeps_what_it_is_given_or_says_that_it_cannot() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.json");
    let save = |line: &str, input: &str| {
        let output = ["maze", "save", "--output", path.to_str().unwrap()];
        gridtrail(&[&output[..], &words(line)].concat(), input)
    };
    let via = save("- --via 1,0", "S.E");
    assert!(via.exit == 2 && via.stderr.contains("--via") && !path.exists(), "{via}");
    save("samples/hills.tif --costs", "");
    let line = |file: &[&str]| {
        let flags = words("--start 500315m,4099085m --end 504215m,4098785m --format geojson");
        gridtrail(&[&["maze", "solve"], file, &flags].concat(), "").json()
    };
    assert_eq!(line(&[path.to_str().unwrap()]), line(&["samples/hills.tif", "--costs"]));
    save("-", r#"{"maze": [[0, 0]], "start": [0, 0], "end": [1, 0], "heuristic": "linear"}"#);
    assert!(fs::read_to_string(&path).unwrap().contains(r#""algorithm": "linear""#));
}
