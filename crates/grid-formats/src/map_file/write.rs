//! Writing a map file.

use std::io::{self, Write};

use grid_core::Map;
use serde::Serialize;
use serde_json::Serializer;

use super::lines::Lines;
use super::{Document, LATEST_VERSION, NAME, Pose, RasterPlace, SavedOptions};
use crate::geo::Georeference;
use crate::memory::check_room;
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
    georeference: Option<&'a Georeference>,
}

impl<'a> MapFile<'a> {
    /// The longest file that is written, which is the longest that is read from a disk.
    pub(crate) const MAX_BYTES: u64 = 300 << 20;

    /// A file of `map` alone.
    pub fn new(map: &'a Map) -> Self {
        Self { map, options: SavedOptions::new(), georeference: None }
    }

    /// Keeps the options of a route too, but for those that are null or false, as their defaults are.
    pub fn options(self, mut options: SavedOptions) -> Self {
        options.retain(|_, value| !value.is_null() && *value != false);
        Self { options, ..self }
    }

    /// Keeps where a raster or a ROS map lies.
    pub fn georeference(self, georeference: Option<&'a Georeference>) -> Self {
        Self { georeference, ..self }
    }

    /// Writes the file, in many small pieces.
    ///
    /// # Errors
    ///
    /// If `out` fails, or with [`io::ErrorKind::FileTooLarge`] on passing 300 MiB, or if there is
    /// no memory for a copy of the map.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.check_room()?;
        let placement = self.georeference.and_then(Georeference::placement);
        let pose = |at: Placement| Pose { resolution: at.resolution(), origin: at.origin() };
        let raster =
            |at: &Georeference| RasterPlace { transform: at.transform(), crs: at.crs().clone() };
        let document = Document {
            format: NAME.into(),
            version: LATEST_VERSION,
            options: self.options.clone(),
            placement: placement.map(pose),
            georeference: self.georeference.filter(|_| placement.is_none()).map(raster),
            map: self.map,
        };
        let mut out = Limited { out, room: Self::MAX_BYTES };
        document.serialize(&mut Serializer::with_formatter(&mut out, Lines::default()))?;
        out.write_all(b"\n")
    }

    /// A map is serialised from a copy: its walls as text, and its grids as lists.
    fn check_room(&self) -> io::Result<()> {
        let (map, cells) = (self.map, self.map.size().area() as u64);
        // For each cell, the fewest bytes that are written, and those of the copy.
        let grids = [
            (true, 1, 3),
            (map.areas().is_some(), 2, 1),
            (map.costs().is_some(), 2, 8),
            (map.heights().is_some(), 2, 16),
        ];
        let held = grids.into_iter().filter(|&(is_held, ..)| is_held);
        let (written, copied) = held.fold((0, 0), |sum, grid| (sum.0 + grid.1, sum.1 + grid.2));
        if written * cells > Self::MAX_BYTES {
            return Err(too_large());
        }
        let moves = (map.thin_walls().count() + map.edges().count()) as u64;
        check_room(copied * cells + 96 * moves)
            .map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))
    }
}

fn too_large() -> io::Error {
    let cause = format!("a map file's limit is {} MiB", MapFile::MAX_BYTES >> 20);
    io::Error::new(io::ErrorKind::FileTooLarge, cause)
}

struct Limited<W> {
    out: W,
    room: u64,
}

impl<W: Write> Write for Limited<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.len() as u64 > self.room {
            return Err(too_large());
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
