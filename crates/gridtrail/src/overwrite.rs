//! The files that this run will write, so that none replaces an input or another output.
//!
//! An output is claimed as its argument is parsed, and each input is checked as it is read. So a
//! new flag is covered without its subcommand doing anything.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io};

use same_file::Handle;

use crate::failure::Failure;

/// Linux gives up on a chain of symbolic links at this length.
const MOST_LINKS: usize = 40;
const HINT: &str = "give the output another name";

/// Each output, as the user named it.
static CLAIMED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn claimed() -> MutexGuard<'static, Vec<PathBuf>> {
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Notes that `path` will be written, unless something else goes there.
pub(crate) fn claim(path: &Path) -> Result<(), &'static str> {
    let mut claimed = claimed();
    if claimed.iter().any(|other| is_same_file(path, other)) {
        return Err("another output goes to the same file");
    }
    if is_open_as(path, Handle::stdout) {
        return Err("standard output goes to the same file");
    }
    claimed.push(path.to_owned());
    Ok(())
}

/// Refuses an input, or standard input for `-`, that an output would replace.
pub(crate) fn check_input(input: &Path) -> Result<(), Failure> {
    let is_input = |output: &&PathBuf| match input == Path::new("-") {
        true => is_open_as(output, Handle::stdin),
        false => input.exists() && is_same_file(output, input),
    };
    claimed().iter().find(is_input).map_or(Ok(()), |output| {
        let cause = format!("writing {} would replace this input", output.display());
        Err(Failure::new(cause).in_file(input).hint(HINT))
    })
}

/// Refuses an output that has turned out to be another one. Where a file system ignores case, two
/// new names can be told apart only once one of them is written.
pub(crate) fn check_output(path: &Path) -> Result<(), Failure> {
    claimed().iter().find(|&other| other != path && is_same_file(path, other)).map_or(
        Ok(()),
        |other| {
            let cause = format!("writing this would replace {}", other.display());
            Err(Failure::new(cause).in_file(path).hint(HINT))
        },
    )
}

/// The file that a write to `path` lands in. Unlike `fs::canonicalize`, it need not exist yet.
pub(crate) fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or(io::ErrorKind::NotFound)?;
        let folder = fs::canonicalize(folder)?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

pub(crate) fn is_same_file(a: &Path, b: &Path) -> bool {
    destination(a).is_ok_and(|a| destination(b).is_ok_and(|b| a == b))
        || b.is_file() && is_open_as(a, || Handle::from_path(b))
}

/// Only an ordinary file is opened to compare it, since opening a pipe can block.
fn is_open_as(path: &Path, open: impl FnOnce() -> io::Result<Handle>) -> bool {
    path.is_file() && Handle::from_path(path).is_ok_and(|file| open().is_ok_and(|it| it == file))
}
