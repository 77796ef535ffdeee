//! The built `gridtrail` command, whose figures are the ones that a user gets.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let build =
        ["build", "--quiet", "--release", "--package", "gridtrail", "--message-format", "json"];
    let output =
        Command::new(env::var_os("CARGO").unwrap_or("cargo".into())).args(build).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    messages
        .filter_map(|message| Some(message.ok()?["executable"].as_str()?.into()))
        .last()
        .unwrap()
});

/// Runs `gridtrail maze SUBCOMMAND FILE FLAGS` in a fresh process, and gives what it printed.
pub(crate) fn maze(subcommand: &str, file: &Path, flags: &[&str]) -> Vec<u8> {
    let output =
        Command::new(&*BUILT).args(["maze", subcommand]).arg(file).args(flags).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    output.stdout
}

pub(crate) struct Scenarios {
    pub(crate) total_cost: f64,
    pub(crate) setup_ms: f64,
    pub(crate) mean_us: f64,
}

pub(crate) fn scenarios(file: &Path, flags: &[&str]) -> Scenarios {
    let json: Value =
        serde_json::from_slice(&maze("scenarios", file, &[flags, &["--format", "json"]].concat()))
            .unwrap();
    let [total_cost, setup_ms, mean_us] =
        ["total_cost", "setup_ms", "mean_us"].map(|key| json[key].as_f64().unwrap());
    Scenarios { total_cost, setup_ms, mean_us }
}
