//! `cargo xtask test`.

use xshell::{Shell, cmd};

use crate::Result;

/// One set of features, so that each crate is compiled once. CI checks each crate alone.
const EVERYTHING: [&str; 2] = ["--workspace", "--all-features"];

/// Fails on a changed snapshot, and writes none.
pub(crate) fn run(shell: &Shell) -> Result {
    let _update = shell.push_env("INSTA_UPDATE", "no");
    let _force_pass = shell.push_env("INSTA_FORCE_PASS", "0");
    cmd!(shell, "cargo test --quiet --no-fail-fast {EVERYTHING...}").run().map_err(|error| {
        format!("{error}\nIf a snapshot changed on purpose, run `cargo xtask test --bless`.")
    })?;
    eprintln!("All tests passed.");
    Ok(())
}

/// Rewrites every snapshot that changed.
pub(crate) fn bless(shell: &Shell) -> Result {
    cmd!(shell, "cargo insta --version").quiet().ignore_stderr().read().map_err(
        |_| "this needs cargo-insta: install it with `cargo install --locked cargo-insta`",
    )?;
    Ok(cmd!(shell, "cargo insta test --accept {EVERYTHING...}").run()?)
}
