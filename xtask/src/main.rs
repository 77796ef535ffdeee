//! The workspace's own tasks, one module to a command.

mod bench;
mod chart;
mod godot;
mod js;
mod options;
mod pictures;
mod playground;
mod python;
mod release;
mod test;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use xshell::Shell;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The workspace's own tasks
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = "Example:\n  cargo xtask bench rope")]
enum Task {
    /// Run every test
    Test {
        /// Accept changed snapshots, with cargo-insta
        #[arg(long)]
        bless: bool,
    },
    /// Hold every mix of the search's options against plain Dijkstra, at length
    Options {
        /// How many maps to draw, each with a few queries and edits
        #[arg(long, default_value = "1000000")]
        cases: u32,
        /// Another seed draws other cases
        #[arg(long, default_value = "1")]
        seed: u32,
    },
    /// Run the benchmarks, and end with the ratios to their peers
    Bench {
        /// Only the benchmarks whose names match
        filter: Option<String>,
        /// A folder of real maps to run on
        #[arg(long, value_name = "DIR")]
        maps: Option<String>,
    },
    /// Build and test the JavaScript package, and leave it in target/js
    Js,
    /// Race the JavaScript package against its peers
    JsBench {
        /// A folder of real maps to run on
        #[arg(long, value_name = "DIR")]
        maps: Option<String>,
    },
    /// Build the playground, and serve it on this machine
    Playground {
        /// Instead of serving it, check its source and drive it in Chromium
        #[arg(long)]
        test: bool,
        /// Use the package that `js` left, and do not build it again
        #[arg(long)]
        built: bool,
    },
    /// Build the Python wheel, and lint, type-check and test the package
    Python {
        /// Build without optimising, which is quicker
        #[arg(long)]
        debug: bool,
        /// Also install the wheel, the source distribution and the last commit, each afresh
        #[arg(long)]
        installs: bool,
    },
    /// Build the Godot add-on into target/godot, and test it in the engine
    Godot {
        /// Also check its Rust and GDScript with the linters and formatters
        #[arg(long)]
        lint: bool,
        /// Instead of testing it, race it against AStarGrid2D on this folder of maps with costs
        #[arg(long, value_name = "DIR")]
        bench: Option<PathBuf>,
    },
    /// Draw the manual's pictures again, into docs/pictures
    Pictures,
    /// Run the latest release's examples, and the programs in its manual, against today's code
    OldPrograms {
        /// Only the programs in these languages
        languages: Vec<release::Language>,
        /// Use the command and the packages that `test`, `python --debug` and `js` left
        #[arg(long)]
        built: bool,
    },
}

fn run(task: Task) -> Result {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().ok_or("no workspace")?);
    match task {
        Task::Test { bless: false } => test::run(&shell),
        Task::Test { bless: true } => test::bless(&shell),
        Task::Bench { filter, maps } => bench::run(&shell, filter.as_deref(), maps.as_deref()),
        Task::Options { cases, seed } => options::run(&shell, cases, seed),
        Task::Js => js::run(&shell),
        Task::JsBench { maps } => js::bench(&shell, maps.as_deref()),
        Task::Godot { lint, bench } => godot::run(&shell, lint, bench.as_deref()),
        Task::Pictures => pictures::run(&shell),
        Task::Playground { test: false, built } => playground::serve(&shell, built),
        Task::Playground { test: true, built } => playground::test(&shell, built),
        Task::Python { debug, installs } => python::run(&shell, debug, installs),
        Task::OldPrograms { languages, built } => release::run(&shell, &languages, built),
    }
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
