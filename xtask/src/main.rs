//! The workspace's own tasks, one module to a command.

mod bench;
mod chart;
mod pictures;
mod semver;
mod test;

use std::env;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use xshell::Shell;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "\
Usage: cargo xtask COMMAND

Commands:
  test [--bless]               Run every test; --bless accepts changed snapshots
  bench [FILTER] [--maps DIR]  Run the benchmarks, and end with the ratios to their peers
  pictures                     Draw the manual's pictures again, into docs/pictures
  semver REV                   Check that the public API still honours that of a commit

Example:
  cargo xtask bench rope";

fn run(arguments: &[&str]) -> Result {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("no workspace")?);
    let is_value = |argument: &str| !argument.starts_with('-');
    match *arguments {
        ["test"] => test::run(&shell),
        ["test", "--bless"] => test::bless(&shell),
        ["bench"] => bench::run(&shell, None, None),
        ["bench", filter] if is_value(filter) => bench::run(&shell, Some(filter), None),
        ["bench", "--maps", maps] => bench::run(&shell, None, Some(maps)),
        ["bench", filter, "--maps", maps] | ["bench", "--maps", maps, filter] => {
            bench::run(&shell, Some(filter), Some(maps))
        }
        ["pictures"] => pictures::run(&shell),
        ["semver", revision] if is_value(revision) => semver::run(&shell, revision),
        [] | ["help"] | [.., "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        _ => Err(format!("`{}` is not a task\n\n{USAGE}", arguments.join(" ")).into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
