//! Files from the disk, read whole and within the limit. Nothing else in the crate does I/O.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use crate::error::FormatError;
use crate::map_file::MapFile;
use crate::options::ReadOptions;
use crate::reading::Reading;
use crate::resolver::{Ending, Files, failed};
use crate::signature::is_tiff;

/// Room for the largest grid as text, with its line ends.
const MOST_BYTES: u64 = MapFile::MAX_BYTES;
/// Room for the largest grid as a TIFF of 64-bit numbers, with its overviews.
const MOST_TIFF_BYTES: u64 = 3 << 30;

impl ReadOptions {
    /// As [`inspect`](Self::inspect), for the `bytes` of the file at `path`, from whose folder the
    /// files that it refers to are found.
    ///
    /// A ROS map's picture must be under that folder or the [`root`](Self::root), once links are
    /// followed. Tiled and LDtk files may refer upward, as projects do to tilesets that maps share.
    ///
    /// ```no_run
    /// let path = "maps/office.yaml";
    /// let reading = grid_formats::ReadOptions::new().inspect_at(path, &grid_formats::read_file(path)?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`inspect_with`](Self::inspect_with).
    pub fn inspect_at(&self, path: impl AsRef<Path>, bytes: &[u8]) -> Result<Reading, FormatError> {
        let mut files = Beside { path: path.as_ref(), named: BTreeSet::new() };
        let reading = self.run(bytes, &mut files)?;
        Ok(Reading { referred_files: Vec::from_iter(files.named), ..reading })
    }
}

/// The files on the disk, as named by the one at `path`.
struct Beside<'a> {
    path: &'a Path,
    named: BTreeSet<PathBuf>,
}

impl Files for Beside<'_> {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.mention(name);
        read_beside(self.path, name)
    }

    fn mention(&mut self, name: &str) {
        let path = beside(self.path, name);
        if !self.named.contains(&path) && path.is_file() {
            self.named.insert(path);
        }
    }

    fn companion(&mut self, ending: Ending) -> Result<Option<Vec<u8>>, FormatError> {
        let mut path = match ending {
            Ending::Changed(_) => self.path.with_extension("").into_os_string(),
            Ending::Added(_) => self.path.into(),
        };
        path.push(format!(".{}", ending.extension()));
        let path = PathBuf::from(path);
        if !path.is_file() {
            return Ok(None);
        }
        let bytes = read_file(&path).map_err(|error| failed(&path.to_string_lossy(), error))?;
        self.named.insert(path);
        Ok(Some(bytes))
    }

    fn is_within(&self, name: &str, root: Option<&Path>) -> io::Result<bool> {
        let target = beside(self.path, name).canonicalize()?;
        // A package that is installed as links has both files in the folder that they lead to.
        let linked = self.path.canonicalize().ok().map(|real| beside(&real, "."));
        let folders = [Some(beside(self.path, ".")), linked, root.map(Path::to_owned)];
        let mut folders = folders.iter().flatten().filter_map(|folder| folder.canonicalize().ok());
        Ok(folders.any(|folder| target.starts_with(folder)))
    }

    fn folder_name(&self) -> Option<String> {
        let folder = beside(self.path, ".").canonicalize().ok()?;
        Some(folder.file_name()?.to_str()?.to_owned())
    }
}

fn beside(path: &Path, name: &str) -> PathBuf {
    path.with_file_name(name.replace('\\', "/"))
}

/// The bytes of the file at `path`.
///
/// # Errors
///
/// If it cannot be read, or with [`ErrorKind::FileTooLarge`] if it is past 300 MiB, or a TIFF past
/// 3 GiB.
pub fn read_file(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_expecting(file, length)
}

/// The bytes of the file that the one at `path` calls `name`: a resolver for
/// [`ReadOptions::inspect_with`](crate::ReadOptions::inspect_with).
///
/// `name` may lead out of the folder, through a link too, which [`ReadOptions::inspect_at`] checks.
///
/// # Errors
///
/// As [`read_file`], or if it is no regular file, since a pipe or a device could block for ever.
pub fn read_beside(path: impl AsRef<Path>, name: &str) -> io::Result<Vec<u8>> {
    let path = beside(path.as_ref(), name);
    if !fs::metadata(&path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    read_file(path)
}

/// All the bytes of `source`, such as standard input.
///
/// # Errors
///
/// As [`read_file`].
pub fn read_stream(source: impl Read) -> io::Result<Vec<u8>> {
    read_expecting(source, 0)
}

fn read_expecting(mut source: impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.by_ref().take(4).read_to_end(&mut bytes)?;
    let limit = if is_tiff(&bytes) { MOST_TIFF_BYTES } else { MOST_BYTES };
    bytes.try_reserve_exact(within(limit, length)? as usize)?;
    source.take(limit).read_to_end(&mut bytes)?;
    within(limit, bytes.len() as u64)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

fn within(limit: u64, length: u64) -> io::Result<u64> {
    if length > limit {
        let cause = format!("it is past the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(length)
}
