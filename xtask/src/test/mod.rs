//! `cargo xtask test`.

mod inline;

use std::path::Path;

use serde_json::Value;
use xshell::{Shell, cmd};

use crate::Result;

/// Fails on a changed snapshot, and writes none.
pub(crate) fn run(shell: &Shell) -> Result {
    let _update = shell.push_env("INSTA_UPDATE", "no");
    let _force_pass = shell.push_env("INSTA_FORCE_PASS", "0");
    test_everything(shell).map_err(|error| {
        format!("{error}\nIf a snapshot changed on purpose, run `cargo xtask test --bless`.")
    })?;
    eprintln!("All tests passed.");
    Ok(())
}

/// Rewrites every snapshot that changed, then tests against them.
pub(crate) fn bless(shell: &Shell) -> Result {
    // Leftovers of a plain `cargo test` may be stale.
    let crates = shell.current_dir().join("crates");
    for_each_pending(shell, &crates, &mut |pending| Ok(shell.remove_path(pending)?))?;
    {
        let _update = shell.push_env("INSTA_UPDATE", "always");
        let _force_pass = shell.push_env("INSTA_FORCE_PASS", "1");
        test_everything(shell)?;
    }
    for_each_pending(shell, &crates, &mut |pending| inline::accept(shell, pending))?;
    run(shell)
}

/// Tests each package alone, so that none leans on a feature that another turns on, and then tests
/// those that have features with all of them.
fn test_everything(shell: &Shell) -> Result {
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut with_features = Vec::new();
    for package in metadata["packages"].as_array().ok_or("cargo listed no packages")? {
        let name = package["name"].as_str().ok_or("cargo listed a package with no name")?;
        cmd!(shell, "cargo test --quiet --package {name}").run()?;
        if package["features"].as_object().is_some_and(|features| !features.is_empty()) {
            with_features.extend(["--package", name]);
        }
    }
    Ok(cmd!(shell, "cargo test --quiet --all-features {with_features...}").run()?)
}

/// Visits the files below `folder` in which insta lists changed inline snapshots.
fn for_each_pending(
    shell: &Shell,
    folder: &Path,
    visit: &mut impl FnMut(&Path) -> Result,
) -> Result {
    for path in shell.read_dir(folder)? {
        if path.is_dir() {
            for_each_pending(shell, &path, visit)?;
        } else if path.extension().is_some_and(|extension| extension == "pending-snap") {
            visit(&path)?;
        }
    }
    Ok(())
}
