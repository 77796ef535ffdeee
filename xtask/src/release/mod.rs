//! `cargo xtask old-programs`: what the latest release showed its users, run against today's code.

mod breaks;
mod command;
mod javascript;
mod page;
mod python;
mod rust;
mod tree;

use clap::ValueEnum;
use xshell::Shell;

use self::tree::Tree;
use crate::Result;

/// The latest release, which every later commit must honour.
const LATEST: &str = "5bc71ed725c2fc549d700cd3bd9d81efe5a40376";

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Language {
    Rust,
    Command,
    Python,
    Js,
}

/// Runs the release's programs in `languages`, or in all if none is given.
///
/// If `is_built`, the command and the packages are those that `test`, `python --debug` and `js` left.
pub(crate) fn run(shell: &Shell, languages: &[Language], is_built: bool) -> Result {
    let tree = Tree::of(shell, LATEST)?;
    breaks::remove(shell, &tree)?;
    for language in if languages.is_empty() { Language::value_variants() } else { languages } {
        // Each gets a shell of its own, since building a package changes its folder and variables.
        let shell = &shell.clone();
        match language {
            Language::Rust => rust::run(shell, &tree),
            Language::Command => command::run(shell, &tree, is_built),
            Language::Python => python::run(shell, &tree, is_built),
            Language::Js => javascript::run(shell, &tree, is_built),
        }
        .map_err(|error| format!("{error}\n{}", breaks::ADVICE))?;
    }
    eprintln!("The programs of {LATEST} still work.");
    Ok(())
}
