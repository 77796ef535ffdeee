//! The maze that a subcommand works on, with its ends.

use std::path::{Path, PathBuf};

use clap::Args;
use grid_core::Map;
use grid_formats::{Format, Note, ReadOptions, Reading, SavedOptions};
use grid_geometry::Origin;
use maze_search::{Algorithm, Heuristic, Options, RouteOptions, Spelling};

use super::frame::{Frame, Xy};
use crate::choice::one_of;
use crate::failure::Failure;
use crate::maze_file::read_maze_file;

const KINDS: &str = "Text, a table, an array, a picture, a raster, a map file, or a Moving AI, Tiled, \
    LDtk or ROS map; - is standard input";

/// Every flag that says how a file becomes a map.
#[derive(Debug, Args)]
pub(super) struct MapArgs {
    #[command(flatten)]
    reading: ReadOptions,
    /// A raster or a table of each cell's height; name the maze's own file if it holds only heights
    #[arg(long, value_name = "FILE", help_heading = "Rasters and heights")]
    heights: Option<PathBuf>,
}

impl MapArgs {
    /// The map at `path`, for queries that bring their own ends.
    pub(super) fn read(&self, path: &Path) -> Result<Reading, Failure> {
        self.read_by(path, self.reading.clone().gaps_in_text(false))
    }

    fn read_by(&self, path: &Path, options: ReadOptions) -> Result<Reading, Failure> {
        read_maze_file(path, self.heights.as_deref(), options)
    }
}

#[derive(Debug, Args)]
pub(super) struct MazeArgs {
    /// Text, a table, a picture, a raster or a map; - is standard input
    #[arg(long_help = KINDS)]
    pub(super) file: PathBuf,
    /// The corner that points count from [default: top-left; bottom-left in a classic request]
    #[arg(long, value_name = "CORNER", value_parser = one_of(Origin::ALL, Origin::name), help_heading = "Reading the maze")]
    origin: Option<Origin>,
    /// Leave out the options of a route that a map file holds
    #[arg(long, help_heading = "Reading the maze")]
    no_options: bool,
    #[command(flatten)]
    map: MapArgs,
}

/// The flags that replace a file's markers.
#[derive(Debug, Args)]
pub(super) struct EndArgs {
    /// Where to start, in place of the file's S
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Xy>,
    /// Where to end, in place of the file's E; may be repeated, and the cheapest to reach counts
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    end: Vec<Xy>,
}

pub(super) struct Loaded {
    /// With the start and the ends marked, from the flags or else from the file.
    pub(super) map: Map,
    pub(super) frame: Frame,
    /// The one that the file asks for.
    pub(super) algorithm: Algorithm,
    /// The options of a route that the file holds.
    pub(super) saved: SavedOptions,
    pub(super) format: Format,
    pub(super) notes: Vec<Note>,
    pub(super) layers: Vec<String>,
}

impl MazeArgs {
    /// The maze for a route, where gaps in the outer wall stand in for ends that are missing.
    pub(super) fn load(&self, EndArgs { start, end }: &EndArgs) -> Result<Loaded, Failure> {
        self.place(self.read(*start, end, true)?, *start, end)
    }

    /// The maze with `sources`, if there are any, as its ends, and the first as its start too.
    ///
    /// As marks, they also close a picture's margin, and stand in for a doubtful start.
    pub(super) fn load_sources(&self, sources: &[Xy]) -> Result<Loaded, Failure> {
        let first = sources.first().copied();
        self.place(self.read(first, sources, false)?, first, sources)
    }

    /// The file as it is read, with those of the points that are cells.
    fn read(&self, start: Option<Xy>, ends: &[Xy], gaps: bool) -> Result<Reading, Failure> {
        let options = self.map.reading.clone().gaps_in_text(gaps);
        let options = self.origin.into_iter().fold(options, ReadOptions::origin);
        let options =
            start.and_then(Xy::cell).iter().fold(options, |options, &[x, y]| options.start(x, y));
        let ends = ends.iter().filter_map(|end| end.cell());
        self.map.read_by(&self.file, ends.fold(options, |options, [x, y]| options.end(x, y)))
    }

    /// Adds the positions, which only the map can place.
    fn place(&self, reading: Reading, start: Option<Xy>, ends: &[Xy]) -> Result<Loaded, Failure> {
        let in_file = |failure: Failure| failure.in_file(&self.file);
        let heuristic = reading.heuristic().map(str::parse::<Heuristic>).transpose();
        let algorithm = heuristic
            .map_err(Failure::new)
            .map_err(in_file)?
            .map_or(Algorithm::Auto, Algorithm::from);
        let saved = if self.no_options { SavedOptions::new() } else { reading.options().clone() };
        RouteOptions::deserialize_spelled(&saved, Spelling::Snake)
            .map_err(|error| in_file(Failure::new(error).hint("mend it, or add --no-options")))?;
        let (format, notes, layers) =
            (reading.format(), reading.notes().to_vec(), reading.layers().to_vec());
        let (frame, mut map) = (Frame::of(&reading), reading.into_map());
        let is_position = |xy: &Xy| xy.cell().is_none();
        if let Some(start) = start.filter(is_position) {
            map.set_start(frame.point(start).map_err(in_file)?).map_err(Failure::new)?;
        }
        for end in ends.iter().copied().filter(is_position) {
            map.add_end(frame.point(end).map_err(in_file)?).map_err(Failure::new)?;
        }
        Ok(Loaded { map, frame, algorithm, saved, format, notes, layers })
    }
}
