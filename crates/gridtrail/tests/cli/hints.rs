//! Doing as a hint or a note says gives the maze that was meant.

use crate::command::{gridtrail, words};

fn tiled(attributes: &str, inside: &str) -> String {
    format!(r#"<map width="3" height="2" tilewidth="8" tileheight="8" {attributes}>{inside}</map>"#)
}

fn ldtk_level(name: &str, values: &str) -> String {
    format!(
        r#"{{"identifier": "{name}", "layerInstances": [{{"__identifier": "Map", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "intGridCsv": {values}}}]}}"#
    )
}

#[test]
fn each_leads_to_the_right_maze() {
    let layer = |name, csv| {
        format!(
            r#"<layer name="{name}" width="3" height="2"><data encoding="csv">{csv}</data></layer>"#
        )
    };
    let hard = r#"<tileset firstgid="1"><tile id="1"><properties><property name="hard" type="bool" value="true"/></properties></tile></tileset>"#;
    let chunk = r#"<layer name="Walls"><data encoding="csv"><chunk width="3" height="2">0,1,0,0,0,0</chunk></data></layer>"#;
    let ground = layer("Ground", "1,2,1,1,1,1");
    let levels = format!(
        r#"{{"levels": [{}, {}]}}"#,
        ldtk_level("One", "[1,1,1,1,1,1]"),
        ldtk_level("Two", "[0,1,0,0,0,0]")
    );
    // Each flag, and each value of it, must have been offered by the run without it.
    let cases: [(String, &[[&str; 2]]); 10] = [
        (tiled("", &(ground.clone() + &layer("Trees", "0,3,0,0,0,0"))), &[["--layer", "Trees"]]),
        (tiled("", &ground), &[["--wall", "2"]]),
        (tiled("", &(hard.to_owned() + &ground)), &[["--wall-property", "hard"]]),
        (tiled(r#"infinite="1""#, chunk), &[["--margin", "open"]]),
        (levels, &[["--ldtk-level", "Two"]]),
        (ldtk_level("Alone", "[2,1,2,0,0,0]"), &[["--wall", "1"]]),
        (String::from("- # -\n- - -"), &[["--input-format", "table"], ["--wall", "#"]]),
        (String::from("S,#,-\n-,-,E"), &[["--wall", "#"]]),
        (String::from("SX.\n..E\n\nX is a wall"), &[["--wall", "X"]]),
        (String::from("The cellar\nSX.\n..E\nGood luck!"), &[["--wall", "X"]]),
    ];
    for (text, steps) in cases {
        let mut args = vec!["maze", "inspect", "-", "--format", "json"];
        for step in steps {
            let run = gridtrail(&args, &text);
            assert!(step.iter().all(|word| run.stderr.contains(word)), "{step:?}\n{run}");
            args.extend(step);
        }
        assert_eq!(
            gridtrail(&args, &text).json()["rows"],
            serde_json::json!([".#.", "..."]),
            "{text}"
        );
    }
}

#[test]
fn a_picture_outside_the_yamls_folder_names_the_root() {
    let top = tempfile::tempdir().unwrap();
    let yaml = top.path().join("maps/m.yaml");
    std::fs::create_dir(top.path().join("maps")).unwrap();
    std::fs::write(top.path().join("m.pgm"), "P2 2 1 255 0 255").unwrap();
    let keys =
        "image: ../m.pgm\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.6\nfree_thresh: 0.2";
    std::fs::write(&yaml, keys).unwrap();
    let args = [
        "maze",
        "inspect",
        yaml.to_str().unwrap(),
        "--format",
        "json",
        "--root",
        top.path().to_str().unwrap(),
    ];
    let refused = gridtrail(&args[..5], "");
    assert!(refused.exit == 2 && refused.stderr.contains("--root"), "{refused}");
    assert_eq!(gridtrail(&args, "").json()["rows"][0], "#.");
}

#[test]
fn commands_and_games_in_another_encoding_say_how_to_save_them() {
    for (subject, bytes) in [("rope", &b"R 1\nU\xa04"[..]), ("snake", b"{\"rows\":\xa03}")] {
        let run = gridtrail(&[subject, "run", "-"], bytes);
        assert!(run.exit == 2 && run.stderr.contains("as UTF-8"), "{run}");
    }
}

#[test]
fn a_flag_that_can_do_nothing_is_not_passed_over() {
    for (line, exit, told) in [
        ("maze solve - --area-costs 1=3", 0, "--areas marks them"),
        ("maze solve - --points-spent 1", 2, "--points-spent needs --movement-points"),
        ("maze generate --width 9 --height 9 --style blocks --spacing 2", 2, "no spacing"),
    ] {
        let run = gridtrail(&words(line), "S.E");
        assert!(run.exit == exit && run.stderr.contains(told), "{line}: {run}");
    }
}
