//! From bytes to a map: hands a file to the reader of its format.

use std::io;

use grid_core::Map;
use grid_geometry::Origin;

use crate::choices::{Format, Setting};
use crate::encoding::{Passage, decode_text};
use crate::error::FormatError;
use crate::flag_line::FlagLine;
use crate::legend::{Dialect, Legend};
use crate::note::Log;
use crate::options::ReadOptions;
use crate::raster::ascii_grid;
use crate::reading::Reading;
use crate::recognize::{self, Layout};
use crate::request::{self, Request};
use crate::resolver::{Files, Resolver, Supplied};
use crate::{
    array, art, enclosure, literal, map_file, moving_ai, npy, signature, table, thin_wall,
};

/// Reads a maze in any format, recognised by its content.
///
/// ```
/// let map = grid_formats::read_map(b"S,1,E\n0,0,0")?;
/// assert_eq!(map.to_string(), "S#E\n...\n");
/// # Ok::<(), grid_formats::FormatError>(())
/// ```
///
/// # Errors
///
/// As [`ReadOptions::read`].
pub fn read_map(bytes: &[u8]) -> Result<Map, FormatError> {
    ReadOptions::new().read(bytes)
}

impl ReadOptions {
    /// Reads a maze from the bytes of a file, and drops the notes that
    /// [`inspect`](Self::inspect) gives.
    ///
    /// # Errors
    ///
    /// If the file is broken, ambiguous or past a limit, or a given start or end is outside the map.
    pub fn read(&self, bytes: &[u8]) -> Result<Map, FormatError> {
        self.inspect(bytes).map(Reading::into_map)
    }

    /// Reads a maze from the bytes of a file, and tells what it was read as and what was assumed.
    ///
    /// ```
    /// use grid_formats::{Format, ReadOptions};
    ///
    /// let reading = ReadOptions::new().inspect(b"#.###\n#...#\n###.#")?;
    /// assert_eq!(reading.format(), Format::Text);
    /// assert_eq!(reading.map().to_string(), "#S###\n#...#\n###E#\n");
    /// assert!(reading.notes()[0].to_string().contains("gaps in the outer wall"));
    /// # Ok::<(), grid_formats::FormatError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read).
    pub fn inspect(&self, bytes: &[u8]) -> Result<Reading, FormatError> {
        self.inspect_with(bytes, no_files)
    }

    /// As [`inspect`](Self::inspect), for a file that may refer to others: a ROS map's picture, a
    /// Tiled map's tilesets and templates, or an LDtk project's levels.
    ///
    /// `resolve` is given each path as the file writes it, and returns that file's bytes. The path is
    /// the file's own word, so a server should not open it unchecked. It is not asked for a ROS map's
    /// picture whose path leaves the YAML's folder and the [`root`](Self::root), but only `resolve`
    /// can see a link. For files on the disk, `inspect_at` checks those too.
    ///
    /// ```no_run
    /// use std::{fs, path::Path};
    ///
    /// let folder = Path::new("maps");
    /// let bytes = fs::read(folder.join("office.yaml"))?;
    /// let options = grid_formats::ReadOptions::new();
    /// let reading = options.inspect_with(&bytes, |path| fs::read(folder.join(path)))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`read`](Self::read), or if a file that is needed cannot be had.
    pub fn inspect_with(
        &self,
        bytes: &[u8],
        mut resolve: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Reading, FormatError> {
        self.run(bytes, &mut Supplied(&mut resolve))
    }

    pub(crate) fn run(&self, bytes: &[u8], files: &mut dyn Files) -> Result<Reading, FormatError> {
        let log = Log::default();
        log.honour(Setting::Format);
        if !self.terrain.is_empty() {
            log.honour(Setting::Costs);
        }
        let mut reading = match signature::of_bytes(bytes, self.input_format)? {
            #[cfg(feature = "pictures")]
            Format::Picture => crate::picture::read(bytes, self, &log),
            #[cfg(not(feature = "pictures"))]
            Format::Picture => {
                Err(FormatError::Picture { cause: "the `pictures` feature is off".to_owned() })
            }
            #[cfg(feature = "geotiff")]
            Format::Geotiff => crate::raster::geotiff::read(bytes, files, &log)?.read(self, &log),
            #[cfg(not(feature = "geotiff"))]
            Format::Geotiff => {
                Err(FormatError::invalid(Format::Geotiff, "the `geotiff` feature is off"))
            }
            Format::Npy => self.finish(npy::read(bytes, self, &log)?, Format::Npy, &log),
            _ => self.read_text(&decode_text(bytes)?, Resolver::new(files), &log),
        }?;
        if self.as_heights && reading.map.heights().is_none() {
            return Err(FormatError::invalid(reading.format, "this kind of file holds no heights"));
        }
        if self.cell_size.is_some() {
            log.honour(Setting::CellSize);
            reading.map.set_cell_size(self.cell_size)?;
        }
        reading.origin = self.origin.unwrap_or(reading.origin);
        reading.notes = log.finish(self.given());
        Ok(reading)
    }

    fn read_text(
        &self,
        text: &str,
        resolver: Resolver<'_>,
        log: &Log,
    ) -> Result<Reading, FormatError> {
        match signature::of_text(text, self.input_format)? {
            #[cfg(feature = "tiled")]
            Format::Tiled => crate::tiled::read(text, self, resolver, log),
            #[cfg(feature = "ldtk")]
            Format::Ldtk => crate::ldtk::read(text, self, resolver, log),
            #[cfg(feature = "ros")]
            Format::Ros => crate::ros::read(text, self, resolver, log),
            #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
            format @ (Format::Tiled | Format::Ldtk | Format::Ros) => {
                Err(FormatError::invalid(format, format_args!("the `{format}` feature is off")))
            }
            Format::AsciiGrid => ascii_grid::read(text, resolver.files, log)?.read(self, log),
            Format::Gridtrail => map_file::read(text, self),
            Format::Classic => {
                let missing = || FormatError::invalid(Format::Classic, "there is no request here");
                self.read_request(request::read(text)?.ok_or_else(missing)?, log)
            }
            Format::Auto => match request::read(text)? {
                Some(request) => self.read_request(request, log),
                None => self.read_commented(Passage::new(text), log),
            },
            _ => self.read_commented(Passage::new(text), log),
        }
    }

    fn read_commented(&self, passage: Passage<'_>, log: &Log) -> Result<Reading, FormatError> {
        match FlagLine::of(passage) {
            Some(flags) => flags.read(passage, self, log),
            None => self.read_cells(passage, log),
        }
    }

    fn read_request(&self, request: Request, log: &Log) -> Result<Reading, FormatError> {
        let Request { maze, first_line, start, end, heuristic } = request;
        let origin = self.origin.unwrap_or(Origin::BottomLeft);
        let mut options = self.clone().format(Format::Auto).origin(origin).gaps_in_text(false);
        options.start = self.start.or(start);
        options.ends.extend(end.filter(|_| self.ends.is_empty()));
        let reading = options.read_cells(Passage { text: &maze, first_line }, log)?;
        Ok(Reading { format: Format::Classic, origin, heuristic, ..reading })
    }

    /// Reads the kinds of text whose cells are symbols or numbers.
    pub(crate) fn read_cells(
        &self,
        passage: Passage<'_>,
        log: &Log,
    ) -> Result<Reading, FormatError> {
        log.honour(Setting::NoHeader);
        let passage = literal::inside(passage);
        let is_moving_ai = self.input_format == Format::MovingAi
            || self.input_format == Format::Auto && moving_ai::is_map(passage);
        let dialect = if is_moving_ai { Dialect::MovingAi } else { Dialect::Text };
        let legend = Legend::new(self, passage.text, dialect, log)?;
        let (map, format) = match recognize::layout(passage, &legend)? {
            Layout::MovingAi => (moving_ai::read(passage, &legend), Format::MovingAi),
            Layout::Array => (array::read(passage, &legend), Format::Array),
            Layout::ThinWall(body) => (thin_wall::read(body, &legend), Format::ThinWall),
            Layout::Markdown(body) => (table::read_markdown(body, &legend), Format::Table),
            Layout::Table { body, separator } => {
                (table::read(body, separator, &legend), Format::Table)
            }
            Layout::Packed(body) => (art::read_packed(body, &legend), Format::Table),
            Layout::Art { body, pitch: 1 } => (art::read(body, &legend, 1), Format::Text),
            Layout::Art { body, pitch } => (art::read(body, &legend, pitch), Format::Table),
        };
        self.finish(legend.finish(map)?, format, log)
    }

    fn finish(&self, mut map: Map, format: Format, log: &Log) -> Result<Reading, FormatError> {
        // The thin-wall reader finds its own gaps, once the given ends are marked.
        if format != Format::ThinWall {
            self.mark(&mut map)?;
        }
        if !matches!(format, Format::ThinWall | Format::MovingAi) && !self.as_heights {
            enclosure::settle_text(&mut map, self, log)?;
        }
        Ok(Reading::new(map, format))
    }
}

fn no_files(_: &str) -> io::Result<Vec<u8>> {
    Err(io::Error::other("no other files were supplied"))
}
