//! What a file cannot say for itself.

mod marks;
mod values;

use std::path::PathBuf;

use grid_core::{CellSize, Zero};
use grid_geometry::Origin;
use serde::{Deserialize, Serialize};

use crate::choices::{Format, Margin, Setting, UnknownSpace};

#[cfg(feature = "clap")]
const CELLS: &str = "Saying what cells mean";
#[cfg(feature = "clap")]
const MAKERS: &str = "Tiled, LDtk and ROS maps";
#[cfg(feature = "clap")]
const RASTERS: &str = "Rasters and heights";

/// What a file cannot say for itself. An option that a file has no use for gets a warning among the
/// [notes](crate::Reading::notes).
///
/// ```
/// use grid_formats::{Point, ReadOptions};
///
/// let options = ReadOptions::new().terrain("~=4,T=#").start_mark("@").end(2, 0);
/// let map = options.read(b"@T.\n.~.")?;
/// assert_eq!(map.to_string(), "S#E\n...\n");
/// assert_eq!(map.cost(Point::new(1, 1)), Some(4.0));
/// # Ok::<(), grid_formats::FormatError>(())
/// ```
///
/// Serde fills it by the names of [`Setting`], and with the `clap` feature it is a command's flags.
/// Points are left to [`start`](Self::start) and [`end`](Self::end), as each language writes its own.
///
/// ```
/// let options: grid_formats::ReadOptions = serde_json::from_str(r#"{"wall": "X", "layer": "Walls"}"#)?;
/// assert_eq!(options, grid_formats::ReadOptions::new().walls("X").layer("Walls"));
/// # Ok::<(), serde_json::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[cfg_attr(feature = "clap", command(about = None, long_about = None, next_help_heading = "Reading the maze"))]
#[must_use]
pub struct ReadOptions {
    /// The kind of file, where its content leaves a doubt
    #[cfg_attr(feature = "clap", arg(long, value_name = "KIND", default_value_t))]
    pub(crate) input_format: Format,
    /// Read every line and column as cells, and skip none as a title or as names
    #[cfg_attr(feature = "clap", arg(long))]
    pub(crate) no_header: bool,
    /// Whether a route may go round the outside of the maze
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub(crate) margin: Margin,
    /// The walls' symbols (X*), numbers or tile ids (255 or 2,-1) or words; all else is then open
    #[cfg_attr(feature = "clap", arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = CELLS))]
    pub(crate) wall: Option<String>,
    /// The open cells, named as for --wall; all else is then a wall
    #[cfg_attr(feature = "clap", arg(long, value_name = "CHARS", allow_hyphen_values = true, help_heading = CELLS))]
    pub(crate) open: Option<String>,
    /// Read each number or grey as the cost of entering its cell; 0, negatives and inf are walls
    #[cfg_attr(feature = "clap", arg(long, help_heading = CELLS))]
    pub(crate) costs: bool,
    /// Costs or walls by symbol, number or tile id, such as 'S=3,W=6,T=#'; implies --costs
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = CELLS))]
    #[serde(deserialize_with = "values::one_or_more")]
    pub(crate) terrain: Vec<String>,
    /// Areas from 0 to 255 by symbol, number, name or tile id, such as 'W=1,door=2'; a bare 3 is 3=3
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST", allow_hyphen_values = true, help_heading = CELLS))]
    #[serde(deserialize_with = "values::one_or_more")]
    pub(crate) areas: Vec<String>,
    /// The symbol, number, object or entity that marks the start, in place of S
    #[cfg_attr(feature = "clap", arg(long, value_name = "M", allow_hyphen_values = true, help_heading = CELLS))]
    pub(crate) start_mark: Option<String>,
    /// The symbol, number, object or entity that marks an end, in place of E, G and F
    #[cfg_attr(feature = "clap", arg(long, value_name = "M", allow_hyphen_values = true, help_heading = CELLS))]
    pub(crate) end_mark: Option<String>,
    /// Swap 0 and 1, or dark and light
    #[cfg_attr(feature = "clap", arg(long, help_heading = CELLS))]
    pub(crate) invert: bool,
    /// In a picture, a grey below N of 255 is a wall
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", help_heading = CELLS))]
    pub(crate) threshold: Option<u8>,
    /// A Tiled or LDtk layer that holds the walls; may be repeated
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = MAKERS))]
    #[serde(deserialize_with = "values::one_or_more")]
    pub(crate) layer: Vec<String>,
    /// In Tiled and LDtk, the property that makes a tile, an object or a layer a wall
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = MAKERS))]
    pub(crate) wall_property: Option<String>,
    /// The level, in an LDtk project that has several
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME", help_heading = MAKERS))]
    pub(crate) ldtk_level: Option<String>,
    /// What a ROS map's unknown cells are (walls, unless given)
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHAT", help_heading = MAKERS))]
    pub(crate) unknown: Option<UnknownSpace>,
    /// Let a ROS map's picture be anywhere under this folder, and not only under the YAML's
    #[cfg_attr(feature = "clap", arg(long, value_name = "DIR", help_heading = MAKERS))]
    pub(crate) root: Option<PathBuf>,
    /// A number that stands for no data, and so is a wall, as NaN then is; a raster's own still counts
    #[cfg_attr(feature = "clap", arg(long, value_name = "VALUE", allow_hyphen_values = true, help_heading = RASTERS))]
    pub(crate) nodata: Option<f64>,
    /// What a cost of 0 is: wall or free (a wall, unless a raster names its no-data value)
    #[cfg_attr(feature = "clap", arg(long, value_name = "WHAT", help_heading = RASTERS))]
    #[serde(with = "values::zero")]
    pub(crate) zero: Option<Zero>,
    /// A cell's width and height, in the unit of the heights (a raster's own, unless given)
    #[cfg_attr(feature = "clap", arg(long, value_name = "W,H", value_parser = values::parse_cell_size, help_heading = RASTERS))]
    #[serde(with = "values::cell_size")]
    pub(crate) cell_size: Option<CellSize>,
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub(crate) ignores_gaps: bool,
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub(crate) as_heights: bool,
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub(crate) origin: Option<Origin>,
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub(crate) start: Option<[i64; 2]>,
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip)]
    pub(crate) ends: Vec<[i64; 2]>,
}

impl ReadOptions {
    /// Above this, the costs' no-data value may well be a real height, as 0 and 255 are.
    #[doc(hidden)]
    pub const HIGHEST_SHARED_NODATA: f64 = -999.0;

    /// The options of [`read_map`](crate::read_map).
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as `format`, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self { input_format: format, ..self }
    }

    /// Takes each number, or each pixel's grey, as the cost of its cell. 0, a negative number and
    /// infinity are walls.
    pub fn costs(self, costs: bool) -> Self {
        Self { costs, ..self }
    }

    /// Takes `value` and NaN for no data, which is a wall. A raster's own no-data value still counts.
    pub fn nodata(self, value: f64) -> Self {
        Self { nodata: Some(value), ..self }
    }

    /// What a cost of 0 is. By default it is a wall, except in a raster that names its no-data value.
    pub fn zero(self, zero: Zero) -> Self {
        Self { zero: Some(zero), ..self }
    }

    /// The size of a cell, in place of a raster's own.
    pub fn cell_size(self, cell_size: CellSize) -> Self {
        Self { cell_size: Some(cell_size), ..self }
    }

    /// Takes each number, or each pixel's grey, as the height of a cell that costs 1. NaN and no data
    /// are walls. [`Reading::with_heights`](crate::Reading::with_heights) gives them to another map.
    #[doc(alias = "elevation", alias = "DEM")]
    pub fn as_heights(self, as_heights: bool) -> Self {
        Self { as_heights, ..self }
    }

    /// The options for a file of heights that goes with a map read by these.
    ///
    /// A [`nodata`](Self::nodata) carries over if it is -999 or less.
    pub fn for_heights(&self) -> Self {
        let nodata = self.nodata.filter(|&value| value <= Self::HIGHEST_SHARED_NODATA);
        Self { nodata, as_heights: true, ..Self::new() }
    }

    /// Swaps 0 and 1, or in a picture dark and light.
    pub fn invert(self, invert: bool) -> Self {
        Self { invert, ..self }
    }

    /// Names the walls: by their symbols (`X*`), their numbers or tile ids (`255` or `2,-1`) or their
    /// words (`wall,water`). All else is then open, but markers keep their meaning.
    ///
    /// In text, `23` means the digits 2 and 3, unless the file has a cell of 23 or is read with costs.
    pub fn walls(self, walls: &str) -> Self {
        Self { wall: Some(walls.to_owned()), ..self }
    }

    /// Names the open cells, as [`walls`](Self::walls) names walls. All else is then a wall, but
    /// markers keep their meaning.
    pub fn open(self, open: &str) -> Self {
        Self { open: Some(open.to_owned()), ..self }
    }

    /// Adds costs or walls by symbol, number, word or tile id, written `S=3,W=6,T=#`. It implies
    /// [`costs`](Self::costs); other floor and markers cost 1.
    pub fn terrain(mut self, terrain: &str) -> Self {
        self.terrain.push(terrain.to_owned());
        self
    }

    /// Keeps symbols, numbers, words or tile ids as the map's [areas](crate::Map::area), written `W=1,door=2`.
    /// A bare number is its own area. Such cells are open, unless another option makes them walls.
    ///
    /// ```
    /// use grid_formats::{Point, ReadOptions};
    ///
    /// let map = ReadOptions::new().areas("~=1,D=2").read(b"S~DE")?;
    /// assert_eq!(map.area(Point::new(2, 0)), Some(2));
    /// # Ok::<(), grid_formats::FormatError>(())
    /// ```
    pub fn areas(mut self, areas: &str) -> Self {
        self.areas.push(areas.to_owned());
        self
    }

    /// Names the symbol, number, object or entity that marks the start, in place of `S`.
    pub fn start_mark(self, mark: &str) -> Self {
        Self { start_mark: Some(mark.to_owned()), ..self }
    }

    /// Names the symbol, number, object or entity that marks an end, in place of `E`, `G` and `F`.
    pub fn end_mark(self, mark: &str) -> Self {
        Self { end_mark: Some(mark.to_owned()), ..self }
    }

    /// Reads every line and column as cells. By default titles, comments and the names of rows and
    /// columns are skipped.
    pub fn no_header(self, no_header: bool) -> Self {
        Self { no_header, ..self }
    }

    /// Whether gaps in the outer wall of a text or an array stand in for a missing start or end, as
    /// they always do in a picture. By default they do.
    pub fn gaps_in_text(self, are_ends: bool) -> Self {
        Self { ignores_gaps: !are_ends, ..self }
    }

    /// In a picture, makes each grey below `threshold` of 255 a wall.
    pub fn threshold(self, threshold: u8) -> Self {
        Self { threshold: Some(threshold), ..self }
    }

    /// Whether a route may go round the outside of the maze.
    pub fn margin(self, margin: Margin) -> Self {
        Self { margin, ..self }
    }

    /// Names one more Tiled or LDtk layer, or group of layers, that holds the walls.
    pub fn layer(mut self, name: &str) -> Self {
        self.layer.push(name.to_owned());
        self
    }

    /// Names the Tiled property, or the LDtk tag or field, that makes a wall of what has it true, in
    /// place of `collides` and its like.
    pub fn wall_property(self, name: &str) -> Self {
        Self { wall_property: Some(name.to_owned()), ..self }
    }

    /// Names the level of an LDtk project that has several.
    pub fn ldtk_level(self, name: &str) -> Self {
        Self { ldtk_level: Some(name.to_owned()), ..self }
    }

    /// What a ROS map's unknown cells are.
    pub fn unknown(self, unknown: UnknownSpace) -> Self {
        Self { unknown: Some(unknown), ..self }
    }

    /// Lets a ROS map's picture be anywhere under `folder`, and not only under the YAML's.
    ///
    /// [`inspect_with`](Self::inspect_with) knows of no disk, so there a relative `folder` counts
    /// from the YAML's, as `..` does.
    pub fn root(self, folder: impl Into<PathBuf>) -> Self {
        Self { root: Some(folder.into()), ..self }
    }

    /// The corner that [`start`](Self::start), [`end`](Self::end) and a classic request's own points
    /// count from.
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Marks the start, in place of the file's own.
    pub fn start(self, x: i64, y: i64) -> Self {
        Self { start: Some([x, y]), ..self }
    }

    /// Marks one more end. The file's own ends are then dropped.
    pub fn end(mut self, x: i64, y: i64) -> Self {
        self.ends.push([x, y]);
        self
    }

    /// Whether numbers are read as costs, which [`terrain`](Self::terrain) implies.
    pub(crate) fn has_costs(&self) -> bool {
        self.costs || self.as_heights || !self.terrain.is_empty()
    }

    /// Whether no option says what a file's numbers are, so that a file which is also given as the
    /// heights holds only those.
    #[doc(hidden)]
    pub fn names_no_numbers(&self) -> bool {
        !self.has_costs() && !self.names_cells()
    }

    /// Whether the walls or the floor are named, so that any symbol is a cell.
    pub(crate) fn names_cells(&self) -> bool {
        self.wall.is_some() || self.open.is_some()
    }

    /// The settings that differ from their defaults.
    pub(crate) fn given(&self) -> impl Iterator<Item = Setting> {
        let [given, usual] =
            [self, &Self::new()].map(|options| serde_json::to_value(options).unwrap_or_default());
        Setting::ALL.iter().copied().filter(move |one| given[one.name()] != usual[one.name()])
    }
}
