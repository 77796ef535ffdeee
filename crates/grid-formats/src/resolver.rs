//! The files that a file refers to, as the caller supplies them.
#![cfg_attr(
    not(all(feature = "ros", feature = "ldtk", feature = "geotiff")),
    expect(dead_code, reason = "only optional formats refer to other files")
)]

use std::io;
use std::path::Path;

use crate::error::{FormatError, excerpt};

const MOST_FILES: usize = 4096;
const MOST_BYTES: usize = 1 << 29;

/// How the name of a file that goes with `a.tif` is made.
#[derive(Clone, Copy)]
pub(crate) enum Ending {
    /// As in `a.prj`.
    Changed(&'static str),
    /// As in `a.tif.msk`.
    Added(&'static str),
}

impl Ending {
    pub(crate) fn extension(self) -> &'static str {
        let (Self::Changed(extension) | Self::Added(extension)) = self;
        extension
    }
}

/// Where the files come from. Each path is as the referring file writes it.
pub(crate) trait Files {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>>;

    /// Whether `path` is under the referring file's folder or under `root`, or why it names nothing.
    fn is_within(&self, path: &str, root: Option<&Path>) -> io::Result<bool>;

    /// Notes a file that is named, but may never be read.
    fn mention(&mut self, _path: &str) {}

    /// The file that has the referring file's name but for its `ending`, if there is one.
    fn companion(&mut self, _ending: Ending) -> Result<Option<Vec<u8>>, FormatError> {
        Ok(None)
    }

    /// The name of the referring file's folder, if it is known.
    fn folder_name(&self) -> Option<String> {
        None
    }
}

/// A caller's function, of whose files only the paths are known.
pub(crate) struct Supplied<'a>(pub(crate) &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>);

impl Files for Supplied<'_> {
    fn read(&mut self, path: &str) -> io::Result<Vec<u8>> {
        self.0(path)
    }

    fn is_within(&self, path: &str, root: Option<&Path>) -> io::Result<bool> {
        let is_under_root = root.is_some_and(|root| is_under(path, &root.to_string_lossy()));
        match is_under(path, ".") || is_under_root {
            // A whole path is most often that of the machine that saved the map.
            false if is_absolute(path) => Err(io::ErrorKind::NotFound.into()),
            is_within => Ok(is_within),
        }
    }
}

fn is_absolute(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || path.split(['/', '\\']).next().is_some_and(|top| top.contains(':'))
}

/// Goes by the names alone.
pub(crate) fn is_under(path: &str, folder: &str) -> bool {
    let ((path_ups, names), (folder_ups, folder_names)) = (normalised(path), normalised(folder));
    match (is_absolute(path), is_absolute(folder), folder_names.is_empty()) {
        (_, true, true) => true,
        (false, false, true) => path_ups <= folder_ups,
        (one, other, _) => {
            one == other && path_ups == folder_ups && names.starts_with(&folder_names)
        }
    }
}

/// `path` as the file at `referrer` writes it, with no needless `.` or `..`.
pub(crate) fn joined(referrer: &str, path: &str) -> String {
    let folder = referrer
        .rfind(['/', '\\'])
        .filter(|_| !is_absolute(path))
        .map_or("", |at| &referrer[..=at]);
    let whole = format!("{folder}{path}");
    let (ups, names) = normalised(&whole);
    let top = if whole.starts_with(['/', '\\']) { "/".to_owned() } else { "../".repeat(ups) };
    top + &names.join("/")
}

/// How many folders `path` goes up, and the names that it then goes down by.
fn normalised(path: &str) -> (usize, Vec<&str>) {
    let (mut ups, mut names) = (0, Vec::new());
    for name in path.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => ups += usize::from(names.pop().is_none()),
            _ => names.push(name),
        }
    }
    (ups, names)
}

/// Holds one reading's files to the limits.
pub(crate) struct Resolver<'a> {
    pub(crate) files: &'a mut dyn Files,
    count: usize,
    bytes: usize,
}

impl<'a> Resolver<'a> {
    pub(crate) fn new(files: &'a mut dyn Files) -> Self {
        Self { files, count: 0, bytes: 0 }
    }

    pub(crate) fn fetch(&mut self, path: &str) -> Result<Vec<u8>, FormatError> {
        if self.count == MOST_FILES || self.bytes > MOST_BYTES {
            let limit = format!("{MOST_FILES} files and {} MiB", MOST_BYTES >> 20);
            return Err(failed(path, format_args!("the references are past the limit of {limit}")));
        }
        self.count += 1;
        let bytes = self.files.read(path).map_err(|error| failed(path, error))?;
        self.bytes = self.bytes.saturating_add(bytes.len());
        Ok(bytes)
    }

    /// What `parse` makes of the text at `path`, which should be `what`.
    ///
    /// A parser's error quotes its input, and `path` may name any file, so the error is not passed on.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub(crate) fn parse<T>(
        &mut self,
        path: &str,
        what: &str,
        parse: impl FnOnce(&str, &mut dyn Files) -> Result<T, FormatError>,
    ) -> Result<T, FormatError> {
        let bytes = self.fetch(path)?;
        let parsed = crate::encoding::decode_text(&bytes).and_then(|text| parse(&text, self.files));
        parsed.map_err(|error| match error {
            FormatError::OutOfMemory { .. } => failed(path, error),
            _ => failed(path, format_args!("it is not {what}, or is broken or past a limit")),
        })
    }
}

pub(crate) fn failed(path: &str, cause: impl std::fmt::Display) -> FormatError {
    FormatError::Reference { path: excerpt(path, 200), cause: cause.to_string() }
}
