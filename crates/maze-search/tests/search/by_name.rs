//! Options that are set by name, as the command and the bindings set them.

use maze_search::{
    Algorithm, Diagonals, Direction, FieldOptions, FieldQuery, Length, Movement, MovementOptions,
    OptionError, OptionKind, OptionValue, Options, Point, Query, RouteOptions, SearchOptions,
    Spelling,
};

fn with<T: Options>(values: &[(&str, OptionValue)], spelling: Spelling) -> Result<T, OptionError> {
    let mut options = T::default();
    values.iter().try_for_each(|(name, value)| options.set(name, value, spelling))?;
    Ok(options)
}

fn query() -> Query {
    Query::new(Point::ZERO, Point::new(3, 1))
}

/// Sets each option alone, in each spelling, and then unsets it.
fn assert_each_has_an_effect<T: Options, Q: PartialEq>(effect: impl Fn(&T) -> Q) {
    let mut seen = vec![effect(&T::default())];
    for option in T::declarations() {
        let value: OptionValue = match option.kind {
            OptionKind::Flag => true.into(),
            OptionKind::Number | OptionKind::Count | OptionKind::Length => 3.0.into(),
            OptionKind::Choice(names) => names[1].into(),
            OptionKind::Table => "1=3".into(),
        };
        let effects = [Spelling::Snake, Spelling::Camel, Spelling::Flag].map(|spelling| {
            let name = spelling.spell(option.name);
            let mut options = with::<T>(&[(&name, value.clone())], spelling).unwrap();
            let when_set = effect(&options);
            options.set(&name, &OptionValue::Unset, spelling).unwrap();
            assert!(effect(&options) == seen[0], "{name} stays set");
            when_set
        });
        assert!(effects.iter().all(|effect| *effect == effects[0]), "{}", option.name);
        assert!(!seen.contains(&effects[0]), "{} has no effect of its own", option.name);
        seen.extend(effects);
    }
}

#[test]
fn every_option_reaches_its_query() {
    assert_each_has_an_effect(|options: &RouteOptions| {
        (options.apply(query(), None).unwrap(), options.smooth)
    });
    assert_each_has_an_effect(|options: &SearchOptions| {
        (options.apply(query(), None).unwrap(), options.route.smooth)
    });
    assert_each_has_an_effect(|options: &FieldOptions| {
        options.apply(FieldQuery::toward([]), None).unwrap()
    });
}

#[test]
fn options_give_the_query_that_the_setters_do() {
    assert_eq!(RouteOptions::default().apply(query(), None), Ok(query()));
    let values = [
        ("diagonals", "No_Corners".into()),
        ("turnCost", 0.5.into()),
        ("facing", "U".into()),
        ("agentSize", 2.0.into()),
        ("clearance", "0.15m".into()),
        ("allBest", 1.0.into()),
        ("maxCost", 9.0.into()),
        ("algorithm", "a-star".into()),
    ];
    let options: RouteOptions = with(&values, Spelling::Camel).unwrap();
    let movement = Movement::from(Diagonals::NoCorners).turn_cost(0.5).facing(Direction::Up);
    let wanted = query().movement(movement.agent_size(2).clearance(3.0));
    let wanted = wanted.all_best(true).max_cost(9.0).algorithm(Algorithm::AStar);
    assert_eq!(options.apply(query(), Some(0.05)), Ok(wanted));
}

#[test]
fn a_refusal_names_the_option_as_the_user_spells_it() {
    let flags = "it must be true or false";
    let counts = "it must be a whole number from 0 to 4294967295";
    for (name, value, is_type_error, message) in [
        ("allBest", "no".into(), true, format!("allBest is \"no\"; {flags}")),
        ("closest", 2.0.into(), true, format!("closest is 2; {flags}")),
        ("within", 1.5.into(), true, format!("within is 1.5; {counts}")),
        ("within", f64::NAN.into(), true, format!("within is NaN; {counts}")),
        ("within", (-1.0).into(), false, format!("within is -1; {counts}")),
        ("agentSize", 2f64.powi(32).into(), false, format!("agentSize is 4294967296; {counts}")),
        ("maxCost", true.into(), true, "maxCost is true; it must be a number".into()),
        ("diagonals", "\x1b".into(), false, r#"diagonals is "\u{1b}"; it must be one of"#.into()),
        ("clearance", "2cm".into(), false, "clearance is \"2cm\"; it must be a number of".into()),
        ("all_best", true.into(), true, "\"all_best\" is not an option".into()),
    ] {
        let error = with::<RouteOptions>(&[(name, value)], Spelling::Camel).unwrap_err();
        assert!(error.to_string().starts_with(&message), "{error}");
        assert_eq!(error.is_type_error(), is_type_error, "{error}");
    }
}

#[test]
fn area_costs_are_a_table_or_text() {
    let movement = |value: OptionValue| {
        with::<MovementOptions>(&[("areaCosts", value)], Spelling::Camel)?.to_movement(None)
    };
    let table = |key: OptionValue, cost: OptionValue| {
        OptionValue::Table(vec![(1.0.into(), 0.5.into()), (key, cost)])
    };
    let wanted = Movement::new().area_cost(1, 0.5).area_cost(255, f64::INFINITY);
    assert_eq!(movement(" 1 = .5, 255=inf".into()), Ok(wanted));
    assert_eq!(movement(table(255.0.into(), f64::INFINITY.into())), Ok(wanted));
    assert_eq!(movement(table("255".into(), "inf".into())), Ok(wanted));
    assert_eq!(movement(OptionValue::Table(Vec::new())), Ok(Movement::new()));

    let texts = ["1", "1=", "256=2", "-1=2", "1=2,1=3", "1=2,", "water=2"].map(OptionValue::from);
    let tables = [table(2.5.into(), 1.0.into()), table(2.0.into(), OptionValue::Unset)];
    for value in texts.into_iter().chain(tables) {
        assert!(!movement(value).unwrap_err().is_type_error());
    }
    assert!(movement(3.0.into()).unwrap_err().is_type_error());
    let error = movement(table(256.0.into(), 2.0.into())).unwrap_err().to_string();
    assert!(error.starts_with("areaCosts is {1: 0.5, 256: 2}; it must be areas from 0"), "{error}");
}

#[test]
fn metres_need_a_resolution_and_with_one_a_fraction_needs_its_unit() {
    assert_eq!(Length::Metres(0.22).cells(Some(0.05)), Ok(4.4));
    assert_eq!(Length::Metres(-1.0).cells(Some(0.5)), Ok(-2.0));
    assert_eq!(Length::Metres(0.22).cells(None), Err(OptionError::NoResolution));
    assert_eq!(Length::Cells(0.22).cells(None), Ok(0.22));
    assert_eq!([0.0, 1.0].map(|cells| Length::Cells(cells).cells(Some(0.05))), [Ok(0.0), Ok(1.0)]);
    assert!(Length::Cells(0.22).cells(Some(0.05)).unwrap_err().to_string().contains("0.22m"));
}

#[test]
fn an_option_that_needs_another_gives_a_warning() {
    let values = [
        ("diagonal_cost", 1.0.into()),
        ("facing", "up".into()),
        ("diagonals", "always".into()),
        ("turn_cost", 1.0.into()),
    ];
    let mut map: maze_search::Map = "..".parse().unwrap();
    let options = |values| with::<MovementOptions>(values, Spelling::Snake).unwrap();
    let warnings = |values| options(values).warnings(&map, Spelling::Flag);
    assert_eq!(
        warnings(&values[..2]),
        [
            "--diagonal-cost has no effect without --diagonals",
            "--facing has no effect without --turn-cost"
        ]
    );
    assert!(warnings(&values).is_empty());

    let mut hiker = MovementOptions::default();
    hiker.max_drop = Some(1.0);
    assert_eq!(hiker.warnings(&map, Spelling::Camel), ["maxDrop has no effect without heights"]);
    map.set_height(Point::new(1, 0), 3.0).unwrap();
    assert!(hiker.warnings(&map, Spelling::Camel).is_empty());
}

#[cfg(feature = "serde")]
#[test]
fn serde_reads_one_flat_map_in_either_spelling() {
    use serde_json::{from_value, json};

    let values = [("blocked_sources", true.into()), ("area_costs", "5=inf".into())];
    let wanted: FieldOptions = with(&values, Spelling::Snake).unwrap();
    let snake = json!({"blocked_sources": true, "area_costs": {"5": "inf"}, "range": null});
    assert_eq!(from_value::<FieldOptions>(snake).unwrap(), wanted);
    let camel = json!({"blockedSources": true, "areaCosts": "5=inf"});
    assert_eq!(FieldOptions::deserialize_spelled(camel, Spelling::Camel).unwrap(), wanted);
    for (map, name) in [(json!({"closest": true}), "closest"), (json!({"range": [1]}), "range")] {
        assert!(from_value::<FieldOptions>(map).unwrap_err().to_string().contains(name));
    }
}
