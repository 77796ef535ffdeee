//! The flags, which scripts rely on for good, and what holds for every command.

use std::io::Read;
use std::process::{Command, Stdio};

use maze_search::{FieldOptions, Options, RouteOptions, Spelling};

use crate::command::{gridtrail, words};

const COMMANDS: [&str; 17] = [
    "maze",
    "maze solve",
    "maze field",
    "maze sight",
    "maze inspect",
    "maze save",
    "maze generate",
    "maze scenarios",
    "maze agents",
    "snake",
    "snake run",
    "snake play",
    "snake auto",
    "snake replay",
    "rope",
    "rope run",
    "completions",
];

#[test]
fn every_help_is_pinned_and_ends_with_an_example() {
    let mut pages = String::new();
    for command in COMMANDS.into_iter().chain([""]) {
        let lines = ["-h", "--help"].map(|flag| format!("{command} {flag}").trim().to_owned());
        let [short, long] = lines.each_ref().map(|line| gridtrail(&words(line), "").stdout);
        for page in [&short, &long] {
            assert!(page.rsplit("\n\n").next().unwrap().starts_with("Example:"), "{page}");
        }
        assert!(short.lines().count() <= 24, "{short}");
        pages += &format!("$ gridtrail {}\n{short}\n", lines[0]);
        match command {
            "maze solve" => pages += &format!("$ gridtrail {}\n{long}\n", lines[1]),
            _ if long != short => {
                pages += &format!("$ gridtrail {}{}\n\n", lines[1], outline(&long))
            }
            _ => {}
        }
    }
    insta::assert_snapshot!(pages);
}

/// A line for each heading of a long help, with its flags.
fn outline(help: &str) -> String {
    let part = |line: &str| match line.strip_prefix("      --") {
        Some(flag) => Some(format!(" --{flag}")),
        None => line.starts_with(char::is_uppercase).then(|| format!("\n{line}")),
    };
    help.lines().skip(3).take_while(|&line| line != "Example:").filter_map(part).collect()
}

#[test]
fn every_option_of_a_search_has_a_row_in_the_manual() {
    let pages =
        [include_str!("../../../../docs/maze.md"), include_str!("../../../../docs/fields.md")];
    let rows = pages.iter().flat_map(|page| page.lines()).filter(|line| line.starts_with('|'));
    for option in [RouteOptions::declarations(), FieldOptions::declarations()].concat() {
        let flag = format!("`{}`", Spelling::Flag.spell(option.name));
        assert!(rows.clone().any(|row| row.contains(&flag)), "{flag} has no row");
    }
}

#[test]
fn a_bad_value_for_an_option_names_its_flag_and_what_it_takes() {
    for (flag, value, wanted) in [
        ("--within", "-1", "a whole number"),
        ("--turn-cost", "x", "a number"),
        ("--clearance", "2cm", "0.2m"),
    ] {
        let run = gridtrail(&["maze", "solve", "-", flag, value], "S.E");
        assert!(run.exit == 2 && run.stderr.contains(flag) && run.stderr.contains(wanted), "{run}");
    }
}

#[test]
fn an_end_that_may_be_entered_is_still_stopped_beside() {
    let line = "maze solve - --end 3,0 --enter-blocked-end --stop-beside-end --format json";
    assert_eq!(gridtrail(&words(line), "S..#.").json()["moves"], 2);
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish"] {
        assert!(gridtrail(&["completions", shell], "").stdout.contains("turn-cost"));
    }
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridtrail"));
    command
        .args(words("maze generate --width 801 --height 801"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn colour_follows_the_environment() {
    let has_color = |variables: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridtrail"));
        command
            .args(words("snake run --rows 2 --cols 2 --moves R"))
            .env_remove("NO_COLOR")
            .env_remove("CLICOLOR_FORCE");
        command
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1b)
    };
    assert_eq!(
        [&[][..], &["CLICOLOR_FORCE"], &["CLICOLOR_FORCE", "NO_COLOR"]].map(has_color),
        [false, true, false]
    );
}
