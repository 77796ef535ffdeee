use grid_formats::{Point, read_map, read_scenarios};

pub(crate) const SCENARIOS: &str =
    "version 1\n0\tmaps/my cave.map\t5\t3\t0\t1\t4\t2\t4.41421356\n\n7 b.map 5 3 1 1 2 2 0\n";

#[test]
fn scenarios_give_their_map_their_points_and_their_length() {
    for text in [
        SCENARIOS.to_owned(),
        format!(
            "\u{feff}{}",
            SCENARIOS.replace('\t', ",").replace('\n', "\r\n").replace("version 1", "Version 1.0")
        ),
    ] {
        let rows = read_scenarios(text.as_bytes()).unwrap();
        assert_eq!(
            (rows[0].map_name(), rows[0].start(), rows[0].end()),
            ("maps/my cave.map", Point::new(0, 1), Point::new(4, 2))
        );
        assert_eq!((rows[0].map_size().width(), rows[0].length()), (5, Some(4.41421356)));
        assert_eq!(
            (rows.len(), rows[1].line(), rows[1].bucket(), rows[1].length()),
            (2, 4, 7, None)
        );
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let maps = [
        "height 2\nwidth 3\nmap\n...\n",
        "height 2\nwidth 3\nmap\n...\n..",
        "height 1\nwidth 3\nmap\n.x.",
        "height two\nwidth 3\nmap",
        "height 2\n",
        "height 99999\nwidth 99999\nmap\n.",
    ];
    let maps = maps.map(|rest| read_map(format!("type octile\n{rest}").as_bytes()).unwrap_err());
    let changes = [
        ("version 1", "version 2"),
        ("\t4\t2\t", "\t5\t2\t"),
        ("2 2 0", "2 2 -1"),
        ("5 3 1 1 2 2 0", "5 3"),
    ];
    let scenarios = changes
        .map(|(old, new)| read_scenarios(SCENARIOS.replace(old, new).as_bytes()).unwrap_err());
    insta::assert_snapshot!(
        maps.iter().chain(&scenarios).map(|error| format!("{error}\n")).collect::<String>()
    );
}
