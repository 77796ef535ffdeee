use std::fs;

use crate::command::{gridtrail, transcript, words};

#[test]
fn runs_and_refusals() {
    let game = r#"{"rows":2,"cols":3,"moves":"RRR","food":[[0,1]]}"#;
    insta::assert_snapshot!(transcript(&[
        ("snake run --rows 3 --cols 3 --moves RRDLL --food [[0,2],[1,1],[2,2]]", ""),
        ("snake run - --format json", game),
        ("snake run - --format json --wrap", game),
        ("snake run - --format json", &game.replace("RRR", "r\r\n d l\n")),
        ("snake run --level - --moves DRR", "S,1,0\n0,0,1"),
        ("snake replay - --format json", game),
        ("snake run -", &game.replace("RRR", "RXR")),
        ("snake run -", &game.replace("[0,1]", "[2,1]")),
        ("snake run -", &game.replace("moves", "mvoes")),
        ("snake run -", r#"{"rows":"many","version":3}"#),
        ("snake run -", "RRD"),
        ("snake run --moves R", ""),
        ("snake run --rows 0 --cols 3 --moves R", ""),
        ("snake run --rows 2 --cols 3 --moves R --food 0,1", ""),
        ("snake play", ""),
        ("snake auto --rows 2 --cols 2 --games 2 --format json", ""),
        ("snake auto --rows 1 --cols 2 --record -", ""),
        ("snake auto --rows 2000 --cols 2000", ""),
    ]));
}

#[test]
fn a_snake_that_starts_long_keeps_its_body_under_added_rules() {
    let game = r#"{"version":2,"rows":2,"cols":3,"start_body":[[0,2],[0,1],[0,0]],"food":[[1,0]],"moves":"DRU"}"#;
    let recorded = gridtrail(&words("snake run - --wrap --record -"), game).json();
    assert_eq!(recorded["start_body"], serde_json::json!([[0, 2], [0, 1], [0, 0]]));
    let result = gridtrail(&words("snake run - --format json"), recorded.to_string()).json();
    assert_eq!((result["score"].as_u64(), result["completed"].as_u64()), (Some(1), Some(3)));
}

#[test]
fn the_pilot_gives_the_same_result_on_any_number_of_threads() {
    let play = |jobs| {
        gridtrail(
            &words(&format!(
                "snake auto --rows 5 --cols 6 --games 30 --seed 4 --format json --jobs {jobs}"
            )),
            "",
        )
        .json()
    };
    assert_eq!((play(1), play(1)["wins"].as_u64()), (play(4), Some(30)));
}

#[test]
fn a_recording_holds_its_level_and_replays_to_the_same_score() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let record = [
        &words("snake auto --level - --wrap --strict-tail --format json --record")[..],
        &[path.to_str().unwrap()],
    ]
    .concat();
    let played = gridtrail(&record, "....#\n.S...\n.....\n#....").json();
    let recording: serde_json::Value =
        serde_json::from_str(&fs::read_to_string(&path).unwrap()).unwrap();
    assert_eq!(
        (recording["version"].as_u64(), recording["walls"][0].as_str()),
        (Some(1), Some("....#"))
    );
    let replayed = gridtrail(&words("snake run - --format json"), recording.to_string()).json();
    assert_eq!(
        played["mean_moves"].as_f64(),
        Some(recording["moves"].as_str().unwrap().len() as f64)
    );
    assert_eq!(played["mean_moves"].as_f64(), replayed["completed"].as_f64());
    assert_eq!(played["wins"] == 1, replayed["score"] == 17);
}

#[test]
fn a_flag_for_reading_a_level_needs_a_level() {
    let run = gridtrail(&words("snake run --rows 2 --cols 2 --moves R --wall X"), "");
    assert!(run.exit == 2 && run.stderr.contains("--level"), "{run}");
}
