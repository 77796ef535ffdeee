use grid_core::{Map, MapError, Point};

#[test]
fn text_is_read_and_written_back() {
    let text = "S.#E\n.#.E\n";
    let map: Map = text.parse().unwrap();
    assert_eq!(map.start(), Some(Point::ZERO));
    assert_eq!(map.ends(), [Point::new(3, 0), Point::new(3, 1)]);
    assert!(map.is_wall(Point::new(2, 0)) && map.is_open(Point::new(2, 1)));
    assert_eq!(map.to_string(), text);
    assert_eq!(text.replace('\n', "\r\n").parse(), Ok(map));
}

#[test]
fn bad_text_is_refused_with_its_place() {
    let messages =
        ["", "..\n.", ".\u{1b}", "S.\n.S"].map(|text| text.parse::<Map>().unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"), @r"
    a grid 0 wide and 0 high is empty; both sides must be at least 1
    line 2 has 1 cells, but the first has 2
    line 1, column 2: '\u{1b}' is not one of '#', '.', 'S' and 'E'
    line 2, column 2: a second start; a map has at most one
    ");
}

#[test]
fn a_cost_is_a_positive_number_that_can_be_summed() {
    let mut map: Map = "..".parse().unwrap();
    for cost in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e300] {
        assert!(matches!(map.set_cost(Point::ZERO, cost), Err(MapError::Cost { .. })));
    }
    assert_eq!(map.costs(), None);
    map.set_cost(Point::ZERO, 0.25).unwrap();
    let costs = [0, 1, 2].map(|x| map.cost(Point::new(x, 0)));
    assert_eq!(costs, [Some(0.25), Some(1.0), None]);
}

#[cfg(feature = "serde")]
#[test]
fn the_serialised_form_is_fixed_and_validated() {
    let json = r#"{"walls":[".#"],"costs":[2.5,1.0],"start":{"x":0,"y":0},"ends":[{"x":1,"y":0}]}"#;
    let map: Map = serde_json::from_str(json).unwrap();
    assert!(map.is_wall(map.ends()[0]));
    assert_eq!(serde_json::to_string(&map).unwrap(), json);
    for (good, bad) in [("2.5,", ""), ("2.5", "-1"), (r#""x":1"#, r#""x":2"#), (".#", ".?")] {
        assert!(serde_json::from_str::<Map>(&json.replace(good, bad)).is_err(), "{bad}");
    }
}
