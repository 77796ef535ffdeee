//! What a file was read as.

use std::path::PathBuf;

use grid_core::Map;
use grid_geometry::Origin;

use crate::choices::Format;
use crate::geo::Georeference;
use crate::map_file::SavedOptions;
use crate::note::Note;
use crate::placement::Placement;

/// A map, with the kind of file that it came from and all that was assumed in reading it.
///
/// ```
/// use grid_formats::{Format, Point, ReadOptions};
///
/// let request = br#"{"maze": [[0, 1], [0, 0]], "start": [0, 1], "end": [1, 0], "heuristic": "linear"}"#;
/// let reading = ReadOptions::new().inspect(request)?;
/// assert_eq!((reading.format(), reading.heuristic()), (Format::Classic, Some("linear")));
/// assert_eq!(reading.into_map().ends(), [Point::new(1, 1)]);
/// # Ok::<(), grid_formats::FormatError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(crate) map: Map,
    pub(crate) format: Format,
    pub(crate) notes: Vec<Note>,
    pub(crate) origin: Origin,
    pub(crate) heuristic: Option<String>,
    pub(crate) options: SavedOptions,
    pub(crate) georeference: Option<Georeference>,
    pub(crate) layers: Vec<String>,
    pub(crate) referred_files: Vec<PathBuf>,
}

impl Reading {
    pub(crate) fn new(map: Map, format: Format) -> Self {
        let (notes, layers, origin) = (Vec::new(), Vec::new(), Origin::TopLeft);
        Self {
            map,
            format,
            notes,
            origin,
            heuristic: None,
            options: SavedOptions::new(),
            georeference: None,
            layers,
            referred_files: Vec::new(),
        }
    }

    /// The map, with its start and ends.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The map alone.
    pub fn into_map(self) -> Map {
        self.map
    }

    /// The kind of file, which is never [`Format::Auto`].
    #[doc(alias = "kind")]
    pub fn format(&self) -> Format {
        self.format
    }

    /// The guesses and the warnings. Show them to whoever chose the file.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// The corner that the caller's points count from: the one given, or else the bottom left in a
    /// classic request and the top left anywhere else.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The search that a classic request names, as it is written there.
    pub fn heuristic(&self) -> Option<&str> {
        self.heuristic.as_deref()
    }

    /// The options of a route that a [`MapFile`](crate::MapFile) holds. Any other file has none.
    pub fn options(&self) -> &SavedOptions {
        &self.options
    }

    /// The other files on the disk that `ReadOptions::inspect_at` read or found named, such as a
    /// tileset and its picture. Write over none of them.
    pub fn referred_files(&self) -> &[PathBuf] {
        &self.referred_files
    }

    /// Where a ROS map lies, in metres.
    pub fn placement(&self) -> Option<Placement> {
        self.georeference()?.placement()
    }

    /// Where a raster or a ROS map lies.
    pub fn georeference(&self) -> Option<&Georeference> {
        self.georeference.as_ref()
    }

    /// The side of a cell in metres, for a ROS map or a raster with square cells.
    pub fn resolution(&self) -> Option<f64> {
        self.georeference()?.resolution()
    }

    /// The names of a Tiled map's or an LDtk level's layers, from the lowest up.
    pub fn layers(&self) -> &[String] {
        &self.layers
    }
}
