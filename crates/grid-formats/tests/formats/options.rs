//! The one declaration of the options.

use std::collections::BTreeSet;

use grid_formats::{Format, ReadOptions, Setting};
use serde_json::{from_value, json};

#[test]
fn every_option_is_a_setting_of_the_same_name() {
    let defaults = serde_json::to_value(ReadOptions::new()).unwrap();
    let fields = defaults.as_object().unwrap().keys().map(String::as_str);
    let settings: BTreeSet<_> = Setting::ALL.iter().map(|setting| setting.name()).collect();
    assert_eq!(settings, fields.chain(["start", "end"]).collect());
    assert_eq!(from_value::<ReadOptions>(defaults).unwrap(), ReadOptions::new());
}

#[test]
fn serde_fills_them_as_the_setters_do_and_refuses_the_rest() {
    let given = json!({"input_format": "moving-ai", "layer": ["a", "b"], "terrain": "W=2"});
    let set = ReadOptions::new().format(Format::MovingAi).layer("a").layer("b").terrain("W=2");
    assert_eq!(from_value::<ReadOptions>(given).unwrap(), set);
    for (wrong, word) in [
        (json!({"walls": "#"}), "walls"),
        (json!({"margin": "shut"}), "auto, open, closed"),
        (json!({"threshold": 256}), "256"),
        (json!({"layer": 1}), "a string or a list"),
    ] {
        assert!(from_value::<ReadOptions>(wrong).unwrap_err().to_string().contains(word), "{word}");
    }
}

#[test]
fn read_gives_the_map_that_inspect_does() {
    let request = r#"{"maze": [[0, 0], [0, 1]], "start": [0, 0], "end": [1, 1]}"#;
    for (options, text, map) in [
        (ReadOptions::new(), "#.###\n#...#\n###.#", "#S###\n#...#\n###E#\n"),
        (ReadOptions::new().start(0, 1), request, "SE\n.#\n"),
    ] {
        assert_eq!(options.read(text.as_bytes()).unwrap().to_string(), map);
        assert_eq!(options.inspect(text.as_bytes()).unwrap().map().to_string(), map);
    }
}
