//! The command lines in the release's pages, run among its own samples.

use std::{env, iter};

use xshell::{Shell, cmd};

use super::page::blocks;
use super::tree::Tree;
use crate::Result;

/// A command line with one of these in it waits for a player.
const NEEDS_A_TERMINAL: [&str; 2] = ["snake play", "--watch"];

pub(super) fn run(shell: &Shell, tree: &Tree, is_built: bool) -> Result {
    if !is_built {
        cmd!(shell, "cargo build --quiet --package gridtrail").run()?;
    }
    let built = tree.target.join("debug");
    if !built.join("gridtrail").with_extension(env::consts::EXE_EXTENSION).exists() {
        return Err("there is no command: run `cargo xtask test` first".into());
    }
    shell.change_dir(&tree.root);
    let usual = shell.var_os("PATH").unwrap_or_default();
    let folders = iter::once(built).chain(env::split_paths(&usual));
    shell.set_var("PATH", env::join_paths(folders)?);
    for page in &tree.pages {
        for arguments in command_lines(&shell.read_file(page)?) {
            let line = format!("gridtrail {arguments}");
            cmd!(shell, "sh -c {line}").ignore_stdout().run()?;
        }
    }
    Ok(())
}

/// What follows the command's name, on each line of a page's `sh` blocks that runs it.
fn command_lines(page: &str) -> impl Iterator<Item = &str> {
    let lines = blocks(page).filter(|block| block.language == "sh").flat_map(|block| block.lines);
    lines
        .filter_map(|line| {
            line.strip_prefix("gridtrail ").or_else(|| line.strip_prefix("cargo run -- "))
        })
        .filter(|line| !NEEDS_A_TERMINAL.iter().any(|words| line.contains(words)))
}
