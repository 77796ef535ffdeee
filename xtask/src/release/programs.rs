//! `cargo xtask old-programs`: what a release showed its users, run against today's crates.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, iter};

use xshell::{Shell, cmd};

use super::tree::Tree;
use crate::Result;

/// A user's package: it stands outside the workspace, and builds its dependencies in the same way.
const MANIFEST: &str = r#"[package]
name = "old-programs"
edition = "2024"

[workspace]

[profile.dev]
debug = false
package."*" = { debug-assertions = false, overflow-checks = false }

[dependencies]
"#;

/// A command line with one of these in it waits for a player.
const NEEDS_A_TERMINAL: [&str; 2] = ["snake play", "--watch"];

/// Runs the examples of the commit `revision`, and the Rust and the command lines in its manual.
pub(crate) fn run(shell: &Shell, revision: &str) -> Result {
    let tree = Tree::of(shell, revision)?;
    let listed = cmd!(shell, "git ls-tree -r --name-only {revision}").read()?;
    let pages = listed.lines().filter(|path| path.ends_with(".md"));
    let pages: Vec<PathBuf> = pages.map(|path| tree.root.join(path)).collect();
    run_rust(shell, &tree, &pages)?;
    run_command_lines(shell, &tree, &pages)?;
    eprintln!("The programs of {revision} still work.");
    Ok(())
}

fn run_rust(shell: &Shell, tree: &Tree, pages: &[PathBuf]) -> Result {
    let (today, package) = (shell.current_dir(), tree.root.join("old-programs"));
    let mut manifest = MANIFEST.to_owned();
    for library in tree.libraries() {
        let (name, features) = (&library.name, Vec::from_iter(library.features.keys()));
        let path = today.join("crates").join(name);
        writeln!(manifest, "{name} = {{ path = {path:?}, features = {features:?} }}")?;
    }
    let mut examples = Vec::new();
    for path in tree.packages.iter().flat_map(|package| package.sources("example")) {
        let name = path.file_stem().unwrap_or_default().display();
        // The prefix keeps today's example of the same name from being overwritten.
        let name = format!("old-{name}");
        writeln!(manifest, "[[example]]\nname = {name:?}\npath = {path:?}")?;
        examples.push(name);
    }
    let mut doctests = String::new();
    for (number, page) in pages.iter().enumerate() {
        writeln!(doctests, "#[doc = include_str!({page:?})]\npub mod page_{number} {{}}")?;
    }
    shell.write_file(package.join("Cargo.toml"), manifest)?;
    shell.write_file(package.join("src/lib.rs"), doctests)?;
    shell.copy_file("Cargo.lock", &package)?;

    let _folder = shell.push_dir(&package);
    let _target = shell.push_env("CARGO_TARGET_DIR", &tree.target);
    cmd!(shell, "cargo test --quiet --doc").run()?;
    for example in examples {
        cmd!(shell, "cargo run --quiet --example {example}").ignore_stdout().run()?;
    }
    Ok(())
}

/// They run among the release's own samples.
fn run_command_lines(shell: &Shell, tree: &Tree, pages: &[PathBuf]) -> Result {
    cmd!(shell, "cargo build --quiet --package gridtrail").run()?;
    let _folder = shell.push_dir(&tree.root);
    let usual = shell.var_os("PATH").unwrap_or_default();
    let folders = iter::once(tree.target.join("debug")).chain(env::split_paths(&usual));
    let _path = shell.push_env("PATH", env::join_paths(folders)?);
    for page in pages {
        for arguments in command_lines(shell, page)? {
            let line = format!("gridtrail {arguments}");
            cmd!(shell, "sh -c {line}").ignore_stdout().run()?;
        }
    }
    Ok(())
}

/// What follows the command's name, on each line of a page's `sh` blocks that runs it.
fn command_lines(shell: &Shell, page: &Path) -> Result<Vec<String>> {
    let text = shell.read_file(page)?;
    let blocks = text.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let lines = blocks.flat_map(str::lines).filter_map(|line| {
        line.strip_prefix("gridtrail ").or_else(|| line.strip_prefix("cargo run -- "))
    });
    let can_run = |line: &&str| !NEEDS_A_TERMINAL.iter().any(|words| line.contains(words));
    Ok(lines.filter(can_run).map(String::from).collect())
}
