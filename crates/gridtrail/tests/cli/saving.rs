//! No output replaces an input or another output, and no write leaves a stray file.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const GAME: &str = r#"{"rows": 1, "cols": 3, "moves": "R"}"#;

/// Runs a line of shell in `folder`, with `$0` as the command.
fn sh(folder: &TempDir, line: &str) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", line, env!("CARGO_BIN_EXE_gridtrail")]).current_dir(folder).output().unwrap()
}

fn contents(folder: &TempDir) -> BTreeMap<OsString, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).ok())).collect()
}

fn with_samples() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples");
    for name in ["depot.map", "depot.scen", "maze.txt", "office.pgm", "office.yaml", "rope.txt"] {
        fs::copy(samples.join(name), folder.path().join(name)).unwrap();
    }
    fs::write(folder.path().join("game.json"), GAME).unwrap();
    fs::write(folder.path().join("level.txt"), "S..").unwrap();
    folder
}

#[track_caller]
fn assert_refused(folder: &TempDir, arguments: &str, cause: &str) {
    let before = contents(folder);
    let run = sh(folder, &format!("\"$0\" {arguments}"));
    let told = String::from_utf8_lossy(&run.stderr);
    assert!(run.status.code() == Some(2) && told.contains(cause), "{arguments}: {run:?}");
    assert!(contents(folder) == before, "{arguments} changed a file");
}

#[test]
fn no_output_replaces_an_input() {
    for (line, input) in [
        ("maze solve maze.txt --picture", "maze.txt"),
        ("maze field maze.txt --picture", "maze.txt"),
        ("maze sight maze.txt --picture", "maze.txt"),
        ("maze inspect maze.txt --picture", "maze.txt"),
        ("maze inspect - <maze.txt --picture", "maze.txt"),
        ("maze inspect office.yaml --picture", "office.pgm"),
        ("maze agents depot.scen --picture", "depot.scen"),
        ("maze agents depot.scen --picture", "depot.map"),
        ("snake run game.json --record", "game.json"),
        ("snake run --level level.txt --moves R --record", "level.txt"),
        ("snake replay game.json --picture", "game.json"),
        ("snake auto --level level.txt --record", "level.txt"),
        ("snake play --level level.txt --record", "level.txt"),
        ("rope run rope.txt --picture", "rope.txt"),
    ] {
        let folder = with_samples();
        let at = |name| folder.path().join(name);
        symlink(input, at("soft.png")).unwrap();
        fs::hard_link(at(input), at("hard.png")).unwrap();
        let direct = line.ends_with("--record").then_some(input);
        for output in ["soft.png", "hard.png"].into_iter().chain(direct) {
            assert_refused(&folder, &format!("{line} {output}"), "would replace this input");
        }
    }
}

#[test]
fn no_output_replaces_a_file_that_an_input_only_names() {
    let tmx = |inside: &str| {
        let walls = r#"<layer name="Walls" width="2" height="1"><data>0,1</data></layer>"#;
        format!(r#"<map width="2" height="1" tilewidth="8" tileheight="8">{inside}{walls}</map>"#)
    };
    let tmj = r#"{"width": 1, "height": 1, "tilewidth": 8, "tilesets": [{"image": "art\/a&b.png"}],
        "layers": [{"name": "Walls", "width": 1, "height": 1, "data": [0]}]}"#;
    let level = r#"{"identifier": "One", "bgRelPath": "art/a&b.png", "layerInstances":
        [{"__type": "IntGrid", "__cWid": 1, "__cHei": 1, "intGridCsv": [0]}]}"#;
    let property = r#"<properties><property type="file" value="art/a&amp;b.png"/></properties>"#;
    for (command, name, text) in [
        ("inspect", "a.tmx", tmx(r#"<tileset><image source="art/a&amp;b.png"/></tileset>"#)),
        ("inspect", "a.tmx", tmx("<imagelayer><image source='art/a&amp;b.png'/></imagelayer>")),
        ("inspect", "a.tmx", tmx(r#"<tileset source="art/set.tsx"/>"#)),
        ("inspect", "a.tmx", tmx(property)),
        ("inspect", "a.tmj", tmj.into()),
        ("inspect", "a.ldtk", format!(r#"{{"levels": [{level}]}}"#)),
        ("inspect", "art/one.ldtkl", level.into()),
        ("agents --map maze.txt", "art/a.scen", "version 1\n0 a&b.png 2 1 0 0 1 0 1".into()),
    ] {
        let folder = with_samples();
        let at = |name| folder.path().join(name);
        fs::create_dir(at("art")).unwrap();
        fs::write(at("art/set.tsx"), r#"<tileset><image source="a&amp;b.png"/></tileset>"#)
            .unwrap();
        fs::write(at("art/a&b.png"), "drawn").unwrap();
        fs::write(at(name), text).unwrap();
        let line = format!("maze {command} {name} --picture 'art/a&b.png'");
        assert_refused(&folder, &line, "would replace this input");
        assert_eq!(fs::read(at("art/a&b.png")).unwrap(), b"drawn");
    }
}

#[test]
fn no_output_replaces_another() {
    let folder = with_samples();
    let at = |name| folder.path().join(name);
    fs::write(at("old.gif"), "old").unwrap();
    fs::hard_link(at("old.gif"), at("hard.gif")).unwrap();
    symlink("new.gif", at("dangling.gif")).unwrap();
    symlink(".", at("here")).unwrap();
    for command in ["snake run game.json", "snake auto", "snake play"] {
        for outputs in [
            "--record new.gif --picture new.gif",
            "--picture ./new.gif --record here/new.gif",
            "--record new.gif --picture dangling.gif",
            "--record old.gif --picture hard.gif",
            "--record - --picture old.gif >>hard.gif",
        ] {
            assert_refused(&folder, &format!("{command} {outputs}"), "goes to the same file");
        }
    }
}

#[test]
fn an_output_follows_its_link_and_may_replace_any_other_file() {
    let folder = with_samples();
    symlink("new.json", folder.path().join("link.json")).unwrap();
    for output in ["link.json", "maze.txt"] {
        let run = sh(&folder, &format!("\"$0\" snake run - --record {output} <game.json"));
        assert!(run.status.success(), "{run:?}");
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("new.json").contains(r#""moves":"R""#) && read("new.json") == read("maze.txt"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_is_killed_leaves_the_old_file_and_nothing_else() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.svg"), "old").unwrap();
    let before = contents(&folder);
    // Passing the limit on a file's size raises a signal in the middle of the write.
    let generate = "maze generate --width 99 --height 99 --picture out.svg";
    let run = sh(&folder, &format!("ulimit -c 0; ulimit -f 1; exec \"$0\" {generate}"));
    assert!(run.status.signal().is_some(), "{run:?}");
    assert_eq!(contents(&folder), before);
}
