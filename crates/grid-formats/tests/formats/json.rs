use grid_formats::{Format, Origin, ReadOptions, read_map, strict_json};
use proptest::prelude::*;
use serde_json::{Value, json};

#[test]
fn it_mends_what_people_type_and_keeps_the_lines() {
    for (typed, meant) in [
        (
            "My game\n// notes\n{\"a\": [1, 2,], // first\n \"b\": \"x//,]\\\"\r\ny\",\n}",
            json!({"a": [1, 2], "b": "x//,]\"\r\ny"}),
        ),
        (
            "{maze : [[0]], /* or\n */ heuristic: 'linear'}; // done\n",
            json!({"maze": [[0]], "heuristic": "linear"}),
        ),
    ] {
        let strict = strict_json(typed).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&strict).unwrap(), meant);
        assert_eq!(strict.lines().count(), typed.lines().count());
    }
    assert_eq!(["[[0]]", "{{0, 1}}", "maze = {}", ""].map(strict_json), [const { None }; 4]);
}

#[test]
fn a_classic_request_brings_its_ends_from_the_bottom_left() {
    let request =
        br#"{maze: [[0, 1], [0, 0]], start: ["0", 1.0], end: [1, 0], heuristic: 'linear'}"#;
    assert_eq!(read_map(request).unwrap().to_string(), "S#\n.E\n");
    let reading = ReadOptions::new().start(0, 0).inspect(request).unwrap();
    assert_eq!((reading.format(), reading.origin()), (Format::Classic, Origin::BottomLeft));
    assert_eq!(reading.map().to_string(), ".#\nSE\n");
    let array = ReadOptions::new().format(Format::Array).start(0, 0).read(request);
    assert_eq!(array.unwrap().to_string(), "S#\n..\n");
}

proptest! {
    #![proptest_config(crate::seeded(256))]

    #[test]
    fn strict_json_is_left_alone_and_nothing_panics(text in r#"[\[\]{}"',:;/\\é\n 1]{0,12}"#) {
        let strict = json!({&text: [&text, {"": []}]}).to_string();
        prop_assert_eq!(strict_json(&strict), Some(strict));
        let loose = strict_json(&format!("{{ 1{text}")).unwrap();
        prop_assert_eq!(loose.matches('\n').count(), text.matches('\n').count());
    }
}
