//! `cargo xtask semver`.

use xshell::{Shell, cmd};

use crate::Result;

/// Fails if a library's public API, with all its features, breaks that of the commit `revision`.
pub(crate) fn run(shell: &Shell, revision: &str) -> Result {
    cmd!(shell, "cargo semver-checks --version").quiet().ignore_stderr().read().map_err(|_| {
        "cargo-semver-checks is missing; get it with `cargo install --locked cargo-semver-checks`"
    })?;
    // No release may break a program, so a higher version number excuses nothing.
    let strictness = ["--all-features", "--release-type", "minor"];
    Ok(cmd!(shell, "cargo semver-checks --workspace {strictness...} --baseline-rev {revision}")
        .run()?)
}
