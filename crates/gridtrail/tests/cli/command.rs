//! The one way that tests run the command.

use std::io::Write;
use std::process::{Command, Stdio};
use std::{fmt, thread};

/// What a run printed, and how it ended. It displays as a snapshot.
pub(crate) struct Run {
    pub(crate) exit: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// Runs `gridtrail` from the workspace's root, with `input` on standard input.
pub(crate) fn gridtrail(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_gridtrail"))
        .args(args)
        .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../.."))
        .env_remove("CLICOLOR_FORCE")
        .env("COLUMNS", "80")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = thread::scope(|scope| {
        // The command may refuse its arguments and never read.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    Run {
        exit: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

/// What each line of arguments prints for its input, as one snapshot.
pub(crate) fn transcript(runs: &[(&str, &str)]) -> String {
    let run = |&(line, input): &(&str, &str)| {
        let shown = if input.is_empty() { String::new() } else { format!(" <<< {input:?}") };
        format!("$ gridtrail {line}{shown}\n{}\n\n", gridtrail(&words(line), input))
    };
    runs.iter().map(run).collect()
}

pub(crate) fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

/// Makes the snapshots in its scope the same however long a run took.
pub(crate) fn without_times() -> impl Drop {
    let mut settings = insta::Settings::clone_current();
    settings.add_filter(r"[0-9.]+ (ms|µs)", "[time]");
    settings.add_filter(r#""(elapsed|elapsed_ms|setup_ms|mean_us)":[0-9.e-]+"#, r#""$1":[time]"#);
    settings.bind_to_scope()
}

impl Run {
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}\n{self}"))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}[exit {}]", self.stdout, self.stderr, self.exit)
    }
}
