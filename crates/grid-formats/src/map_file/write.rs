//! Writing a map file.

use std::io::{self, Write};

use grid_core::Map;
use serde::Serialize;
use serde_json::Serializer;

use super::lines::Lines;
use super::{Document, NAME, Pose, SavedOptions};
use crate::placement::Placement;

/// A file that holds all of a [`Map`], and maybe the options of a route. Every reader in this crate
/// recognises one.
///
/// ```
/// use grid_formats::{Map, MapFile, ReadOptions};
///
/// let mut map: Map = "S.#\n..E".parse()?;
/// map.set_wrap(true)?;
/// let options = serde_json::from_str(r#"{"diagonals": "always"}"#)?;
/// let mut bytes = Vec::new();
/// MapFile::new(&map).options(options).write(&mut bytes)?;
///
/// let reading = ReadOptions::new().inspect(&bytes)?;
/// assert_eq!(reading.map(), &map);
/// assert_eq!(reading.options()["diagonals"], "always");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MapFile<'a> {
    map: &'a Map,
    options: SavedOptions,
    placement: Option<Placement>,
}

impl<'a> MapFile<'a> {
    /// The version that is written. It and all before it are read.
    pub const LATEST_VERSION: u64 = 1;
    /// The longest file that is written, which is the longest that is read from a disk.
    pub const MAX_BYTES: u64 = 300 << 20;

    /// A file of `map` alone.
    pub fn new(map: &'a Map) -> Self {
        Self { map, options: SavedOptions::new(), placement: None }
    }

    /// Keeps the options of a route too, but for those that are null or false, as their defaults are.
    pub fn options(self, mut options: SavedOptions) -> Self {
        options.retain(|_, value| !value.is_null() && *value != false);
        Self { options, ..self }
    }

    /// Keeps where a ROS map lies.
    pub fn placement(self, placement: Option<Placement>) -> Self {
        Self { placement, ..self }
    }

    /// Writes the file, in many small pieces.
    ///
    /// # Errors
    ///
    /// If `out` fails, or with [`io::ErrorKind::FileTooLarge`] on passing [`Self::MAX_BYTES`].
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        let pose = |at: Placement| Pose { resolution: at.resolution(), origin: at.origin() };
        let document = Document {
            format: NAME.into(),
            version: Self::LATEST_VERSION,
            options: self.options.clone(),
            placement: self.placement.map(pose),
            map: self.map,
        };
        let mut out = Limited { out, room: Self::MAX_BYTES };
        document.serialize(&mut Serializer::with_formatter(&mut out, Lines::default()))?;
        out.write_all(b"\n")
    }
}

struct Limited<W> {
    out: W,
    room: u64,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            let cause = format!("a map file's limit is {} MiB", MapFile::MAX_BYTES >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        self.out.write(bytes).inspect(|&written| self.room -= written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_byte_past_the_limit_is_refused() {
        let mut out = Limited { out: Vec::new(), room: 3 };
        out.write_all(b"abc").unwrap();
        assert_eq!(out.write_all(b"d").unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }
}
