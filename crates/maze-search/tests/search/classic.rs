use maze_search::{ClassicRequest, Heuristic};
use serde_json::{Value, json};

/// Requests with the answers of the npm package `snake` 0.0.1, its ties broken by the first choice.
fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../data/classic.json")).unwrap()
}

fn request_of(case: &Value) -> ClassicRequest {
    let request = &case["request"];
    let maze: Vec<Vec<u8>> = serde_json::from_value(request["maze"].clone()).unwrap();
    let point = |key: &str| serde_json::from_value(request[key].clone()).unwrap();
    let heuristic = request["heuristic"].as_str().unwrap().parse().unwrap();
    ClassicRequest::new(&maze, point("start"), point("end"), heuristic).unwrap()
}

#[test]
fn answers_are_those_of_the_npm_package() {
    let cases = cases();
    assert_eq!(cases.len(), 80);
    for case in cases {
        let result = request_of(&case).solve();
        let answer = json!({
            "msg": result.msg(),
            "status": result.status(),
            "numVisited": result.num_visited(),
            "route": result.route(),
            "cost": result.cost(),
        });
        assert_eq!(answer, case["result"], "{}", case["request"]);
    }
}

#[test]
fn time_passes_only_with_a_clock() {
    let maze = vec![[0; 100]; 100];
    let request = ClassicRequest::new(&maze, [0, 0], [99, 99], Heuristic::BreadthFirst).unwrap();
    assert_eq!(request.solve().elapsed() > 0.0, cfg!(feature = "std"));
}

#[test]
fn a_long_walk_needs_no_call_stack() {
    let request = ClassicRequest::new(&[vec![0; 200_000]], [0, 0], [199_999, 0], Heuristic::Linear);
    assert_eq!(request.unwrap().solve().cost(), Some(200_000));
}

#[test]
fn painting_keeps_the_origin_at_the_bottom_left() {
    let maze = [[0, 0, 0, 1], [0, 1, 0, 0], [0, 1, 1, 0]];
    let request = ClassicRequest::new(&maze, [0, 0], [3, 1], Heuristic::Manhattan).unwrap();
    let scene = request.solve().paint(&request);
    insta::assert_snapshot!(format!("{scene}\n{}", scene.colored()).replace('\x1b', "␛"));
}

#[test]
fn bad_requests_name_the_place_and_the_cause() {
    let error = |maze: &[&[u8]], start, end| {
        ClassicRequest::new(maze, start, end, Heuristic::Linear).unwrap_err().to_string()
    };
    let maze: &[&[u8]] = &[&[0, 0, 1], &[0, 1, 0]];
    let messages = [
        error(&[], [0, 0], [0, 0]),
        error(&[&[]], [0, 0], [0, 0]),
        error(&[&[0, 0], &[0, 0], &[0, 0, 0]], [0, 0], [0, 0]),
        error(&[&[0, 0, 0], &[0, 1, 2]], [0, 0], [0, 0]),
        error(maze, [1, 0], [0, 0]),
        error(maze, [0, 0], [2, 1]),
        error(maze, [3, 0], [0, 0]),
        error(maze, [0, 0], [0, i64::MIN]),
        "aStar".parse::<Heuristic>().unwrap_err().to_string(),
    ];
    insta::assert_snapshot!(messages.join("\n"));
}

#[cfg(feature = "serde")]
mod as_json {
    use maze_search::ClassicResult;
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn requests_and_results_read_and_write_the_npm_objects() {
        for case in cases() {
            let request: ClassicRequest = serde_json::from_value(case["request"].clone()).unwrap();
            assert_eq!(request, request_of(&case));
            assert_eq!(json!(request), case["request"]);

            let mut written = json!(request.solve());
            assert!(written.as_object_mut().unwrap().remove("elapsed").unwrap().is_number());
            assert_eq!(written, case["result"]);
            let read: ClassicResult = serde_json::from_value(written).unwrap();
            assert_eq!(read.route(), request.solve().route());
        }
    }

    #[test]
    fn a_result_that_contradicts_itself_is_refused() {
        for (key, value) in [
            ("msg", json!(ClassicResult::NOT_FOUND)),
            ("status", json!(0)),
            ("cost", json!(20)),
            ("route", json!([])),
            ("elapsed", json!(-1)),
        ] {
            let mut result = cases()[0]["result"].take();
            result[key] = value;
            let error = serde_json::from_value::<ClassicResult>(result).unwrap_err();
            assert!(error.to_string().contains(key), "{error}");
        }
    }

    fn coordinate() -> impl Strategy<Value = i64> {
        prop_oneof![20 => 0..3_i64, 1 => -1..5_i64, 1 => Just(i64::MIN), 1 => Just(i64::MAX)]
    }

    fn row() -> impl Strategy<Value = Vec<i64>> {
        let cell = || prop_oneof![80 => Just(0_i64), 20 => Just(1), 1 => -1..300_i64];
        prop_oneof![20 => prop::collection::vec(cell(), 4), 1 => prop::collection::vec(cell(), 0..6)]
    }

    fn is_valid(maze: &[Vec<i64>], ends: [[i64; 2]; 2], heuristic: &str) -> bool {
        let cell = |[x, y]: [i64; 2]| {
            maze.iter().rev().nth(usize::try_from(y).ok()?)?.get(usize::try_from(x).ok()?)
        };
        maze.iter().all(|row| row.len() == maze[0].len())
            && maze.iter().flatten().all(|cell| matches!(cell, 0 | 1))
            && ends.into_iter().all(|end| cell(end) == Some(&0))
            && heuristic != "astar"
    }

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn a_request_is_read_exactly_when_it_is_valid(
            maze in prop::collection::vec(row(), 0..6),
            [start, end] in [[coordinate(), coordinate()], [coordinate(), coordinate()]],
            heuristic in "breadthFirst|depthFirst|linear|manhattan|astar",
        ) {
            let text = json!({"maze": maze, "start": start, "end": end, "heuristic": heuristic});
            let request = serde_json::from_str::<ClassicRequest>(&text.to_string());
            prop_assert_eq!(request.is_ok(), is_valid(&maze, [start, end], &heuristic));
            if let Ok(request) = request {
                prop_assert_eq!(json!(request), text);
                let result = request.solve();
                prop_assert!(result.route().first().is_none_or(|&first| first == start));
                prop_assert!(result.route().last().is_none_or(|&last| last == end));
            }
        }

        #[test]
        fn damaged_json_is_refused_or_works(
            place: prop::sample::Index,
            cut in 0..4_usize,
            patch in r#"[\[\]{}",:0-9e.-]{0,3}"#,
        ) {
            let damage = |text: String| {
                let at = place.index(text.len() - cut);
                format!("{}{patch}{}", &text[..at], &text[at + cut..])
            };
            let maze = [[0, 0, 0], [0, 1, 0]];
            let request = ClassicRequest::new(&maze, [0, 0], [2, 0], Heuristic::Linear).unwrap();
            let mut answer = json!(request.solve());
            answer["elapsed"] = json!(1.5);

            let damaged = damage(json!(request).to_string());
            if let Ok(read) = serde_json::from_str::<ClassicRequest>(&damaged) {
                prop_assert_eq!(read.solve().paint(&read).cells().size(), read.map().size());
                prop_assert_eq!(serde_json::from_value(json!(read)).ok(), Some(read));
            }
            if let Ok(read) = serde_json::from_str::<ClassicResult>(&damage(answer.to_string())) {
                prop_assert_eq!(read.paint(&request).cells().size(), request.map().size());
                prop_assert_eq!(serde_json::from_value(json!(read)).ok(), Some(read));
            }
        }
    }
}
