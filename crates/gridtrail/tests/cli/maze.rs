use crate::command::{gridtrail, transcript, without_times, words};

const YARD: &str = "S..#.\n.#.#E\n.....";
const REQUEST: &str =
    r#"{"maze":[[0,0,0],[0,1,0]],"start":[0,0],"end":[2,0],"heuristic":"depthFirst"}"#;

#[test]
fn solving() {
    let _scope = without_times();
    insta::assert_snapshot!(transcript(&[
        ("maze solve samples/maze.txt", ""),
        ("maze solve samples/maze-costs.txt --costs --diagonals no-corners --via 12,8", ""),
        ("maze solve - --format json", YARD),
        ("maze solve - --format json --origin bottom-left --start 0,0 --end 1,2 --end 4,2", YARD),
        (
            "maze solve - --format json --turn-cost 2 --facing down --diagonals always --diagonal-cost 1",
            YARD
        ),
        ("maze solve - --format json --end 3,1 --stop-beside-end", YARD),
        (
            "maze solve - --format json --start 1,1 --end 3,1 --leave-blocked-start --enter-blocked-end",
            YARD
        ),
        ("maze solve - --format json --agent-size 2", "S.#..\n...E.\n.....\n.#..."),
        ("maze solve - --format json", "S.#E"),
        ("maze solve - --format json --closest", "S.#E"),
        ("maze solve - --closest", "S.#E"),
        ("maze solve - --format classic", REQUEST),
        ("maze solve - --format json --end 1,1 --algorithm a-star", REQUEST),
        ("maze solve - --format classic --algorithm linear", "S.#E"),
    ]));
}

#[test]
fn other_worlds_and_ends() {
    let _scope = without_times();
    let room = "S......\n...#...\n...#...\n......E";
    insta::assert_snapshot!(transcript(&[
        ("maze solve - --wrap", "S.#.E"),
        ("maze solve - --hex odd-r --turn-cost 1 --facing down-right", room),
        ("maze solve - --portal 1,0:5,3:0.5 --one-way-portal 3,1:0,3 --smooth --format json", room),
        ("maze solve - --smooth --via 0,3", room),
        ("maze solve - --all-best", room),
        ("maze solve - --all-best --smooth --max-cost 8 --format json", room),
        (
            "maze solve - --within 2 --agent-size 2 --straight --format json",
            "S...\n....\n....\n...E"
        ),
        ("maze solve - --clearance 1 --closest", room),
        ("maze solve - --diagonal-cost 1 --facing up --format json", "SE"),
        ("maze field - --toward 0,0 --toward 6,3:-2.5", room),
        ("maze field - --one-way-portal 0,0:5,3 --show toward", room),
        ("maze field - --portal 0,0:2,0 --format json", ".#.E"),
        ("maze sight - --wrap --format json", "S#..."),
        ("maze solve - --hex odd-r --diagonals always", room),
        ("maze solve - --hex odd-q --wrap", room),
        ("maze solve - --hex odd-r --smooth", room),
        ("maze solve - --portal 0,0:9,9 --origin bottom-left", room),
        ("maze solve - --portal 0,0", room),
        ("maze solve - --within 1 --stop-beside-end", room),
        ("maze solve - --clearance 4", room),
        ("maze solve - --clearance 0.2m", room),
        ("maze solve - --max-cost -1", room),
        ("maze solve - --smooth --format classic", room),
    ]));
}

#[test]
fn refusals() {
    insta::assert_snapshot!(transcript(&[
        ("maze solve -", "..\n.E"),
        ("maze solve -", "S."),
        ("maze solve - --origin bottom-left --start 3,2", YARD),
        ("maze solve - --end -1,0", YARD),
        ("maze solve - --via 9,9", YARD),
        ("maze solve - --start 1", YARD),
        ("maze solve - --agent-size 2", YARD),
        ("maze solve - --turn-cost -1", YARD),
        ("maze solve - --diagonal-cost nan", YARD),
        ("maze solve - --algorithm jump-point --costs", "S9E"),
        ("maze solve - --diagonals always", REQUEST),
        ("maze solve -", &REQUEST.replace("depthFirst", "best")),
        ("maze solve -", &REQUEST.replace("[2,0]", "[1,0]")),
        ("maze solve -", &REQUEST.replace("[2,0]", "[2]")),
        ("maze solve -", &REQUEST.replace("[0,1,0]", "\n[0,1]").replace(":[[", ":\n[[")),
        ("maze solve -", &REQUEST[..30]),
        ("maze field -", "..."),
        ("maze field - --range -1", YARD),
        ("maze generate --width 1 --height 1", ""),
        ("maze generate --width 9 --height 9 --density 5", ""),
        ("maze generate --width 20000 --height 20000", ""),
    ]));
}

#[test]
fn fields() {
    insta::assert_snapshot!(transcript(&[
        ("maze field -", YARD),
        ("maze field - --show toward --diagonals always", YARD),
        ("maze field - --from 2,2 --range 2 --show away", YARD),
        ("maze field - --costs --format json --from 0,0", "1 9\n0 2"),
        ("maze field - --costs --toward 0,0", "1 9\n0 2"),
    ]));
}

#[test]
fn a_generated_maze_is_solved_in_every_style() {
    for style in ["perfect", "braided", "rooms", "blocks"] {
        let maze = gridtrail(
            &words(&format!("maze generate --width 40 --height 23 --seed 5 --style {style}")),
            "",
        );
        assert_eq!(
            gridtrail(&words("maze solve - --format json"), &maze.stdout).json()["found"],
            true
        );
    }
    insta::assert_snapshot!(transcript(&[(
        "maze generate --width 7 --height 5 --format json",
        ""
    )]));
}

#[test]
fn each_agent_prices_the_areas_of_a_file() {
    let solve = |flags: &str| {
        gridtrail(&words(&format!("maze solve - --areas ~=1 --format json {flags}")), "S~E\n...\n")
    };
    for (table, cost) in [("1=0.5", 1.5), ("1=2,0=3", 5.0), ("1=inf", 4.0)] {
        assert_eq!(solve(&format!("--area-costs {table}")).json()["cost"], cost, "{table}");
    }
    for flags in ["--area-costs 1=0", "--area-costs 256=1", "--area-costs 1"] {
        let run = solve(flags);
        assert!(run.exit == 2 && run.to_string().contains("--area-costs"), "{run}");
    }
    let blocked = "--area-costs 1=inf --end 1,0";
    assert_eq!([solve(blocked).exit, solve(&format!("{blocked} --allow-no-goal")).exit], [2, 1]);
}

#[test]
fn scenarios_take_the_flags_that_shape_a_world() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("corners.scen");
    std::fs::write(&path, "version 1\n0 open.map 8 4 0 0 7 3 8.243").unwrap();
    let open = "........\n".repeat(4);
    for (flags, cost) in [
        ("--wrap", std::f64::consts::SQRT_2),
        ("--wrap-x", 2.0 + std::f64::consts::SQRT_2),
        ("--wrap-y", 6.0 + std::f64::consts::SQRT_2),
        ("--wrap-x --wrap-y", std::f64::consts::SQRT_2),
        ("--hex odd-r", 9.0),
        ("--hex odd-r --wrap", 1.0),
        ("--portal 7,3:1,0:2.5", 3.5),
        ("--one-way-portal 0,0:7,2", 2.0),
        ("--one-way-portal 7,3:0,0 --diagonals never", 10.0),
    ] {
        for prepare in ["", " --prepare"] {
            let line = format!("maze scenarios --map - --format json {flags}{prepare}");
            let run = gridtrail(&[&words(&line)[..], &[path.to_str().unwrap()]].concat(), &open);
            assert_eq!(run.exit, 0, "{line}: {run}");
            let total = run.json()["total_cost"].as_f64().unwrap();
            assert!((total - cost).abs() < 1e-9, "{line}: {run}");
        }
    }
}

#[test]
fn scenarios() {
    let _scope = without_times();
    let wrong = "version 1\n0 yard.map 12 7 1 1 4 1 2.5\n0 yard.map 12 7 1 1 0 0 0\n0 yard.map 12 7 1 1 2 1 0";
    insta::assert_snapshot!(transcript(&[
        ("maze scenarios samples/yard.map.scen", ""),
        ("maze scenarios samples/yard.map.scen --format json", ""),
        ("maze scenarios samples/yard.map.scen samples/yard.map.scen --prepare --jobs 3", ""),
        ("maze scenarios samples/yard.map.scen --diagonals never --algorithm breadth-first", ""),
        ("maze scenarios - --map samples/yard.map", wrong),
        ("maze scenarios - --map samples/maze.txt", wrong),
        ("maze scenarios samples/yard.map.scen --prepare --diagonals always", ""),
        ("maze scenarios samples/yard.map.scen --prepare --agent-size 2", ""),
        ("maze scenarios samples/yard.map.scen --prepare --turn-cost 1", ""),
        ("maze scenarios samples/yard.map.scen --algorithm linear", ""),
    ]));
}
