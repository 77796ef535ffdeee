//! Files that are written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::failure::Failure;
use crate::overwrite::{check_output, claim, destination};

/// Checks a file's name with the arguments, so that no work is done in vain, and claims the file.
pub(crate) fn savable(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path.parent().is_some_and(|folder| folder != Path::new("") && !folder.is_dir()) {
        Err("its folder does not exist")
    } else if path.is_dir() {
        Err("it is a folder")
    } else if is_read_only(&path) {
        Err("it is read-only")
    } else {
        claim(&path).map(|()| path)
    }
}

/// Renaming over a file needs no right to write it, so that right is checked here. The mode counts
/// too, since the superuser may write anything.
fn is_read_only(path: &Path) -> bool {
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    let opened = || fs::OpenOptions::new().write(true).open(path);
    fs::metadata(path).is_ok_and(|old| {
        old.is_file() && (old.permissions().readonly() || opened().is_err_and(is_denied))
    })
}

/// Puts what `write` gives at `path`, but only if all went well.
pub(crate) fn save(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    check_output(path)?;
    replace(path, write)
        .map_err(|error| Failure::new(format_args!("cannot write the file: {error}")).in_file(path))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // A link keeps pointing at its file.
    let path = destination(path)?;
    if fs::metadata(&path).is_ok_and(|old| !old.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    if is_read_only(&path) {
        return Err(io::Error::other("it is read-only"));
    }
    // Drawing takes far longer than writing, and an interruption then finds no draft to leave.
    let mut held = Held(Vec::new());
    write(&mut held)?;
    let mut draft = AtomicWriteFile::open(path)?;
    draft.write_all(&held.0)?;
    draft.commit()
}

/// Bytes in memory. Where a `Vec` alone would abort for want of room, this fails.
struct Held(Vec<u8>);

impl Write for Held {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept.txt");
        save(&path, |out| out.write_all(b"old")).unwrap();
        save(&path, |out| {
            out.write_all(&[0; 100_000]).and(Err(io::Error::other("the disk is full")))
        })
        .unwrap_err();
        assert_eq!(
            (fs::read(&path).unwrap(), fs::read_dir(&folder).unwrap().count()),
            (b"old".to_vec(), 1)
        );
    }
}
