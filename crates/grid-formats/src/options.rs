//! What a file cannot say for itself.

use grid_core::Map;
use grid_geometry::Origin;

use crate::choices::{Format, Margin, Setting, UnknownSpace};
use crate::error::FormatError;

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
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(crate) format: Format,
    pub(crate) costs: bool,
    pub(crate) invert: bool,
    pub(crate) walls: Option<String>,
    pub(crate) open: Option<String>,
    pub(crate) terrain: Vec<String>,
    pub(crate) start_mark: Option<String>,
    pub(crate) end_mark: Option<String>,
    pub(crate) has_no_headers: bool,
    pub(crate) gaps_in_text: Option<bool>,
    pub(crate) threshold: Option<u8>,
    pub(crate) margin: Margin,
    pub(crate) layers: Vec<String>,
    pub(crate) level: Option<String>,
    pub(crate) unknown: Option<UnknownSpace>,
    pub(crate) origin: Option<Origin>,
    pub(crate) start: Option<[i64; 2]>,
    pub(crate) ends: Vec<[i64; 2]>,
}

impl ReadOptions {
    /// The options of [`read_map`](crate::read_map).
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as `format`, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Takes each number, or each pixel's grey, as the cost of its cell. 0, a negative number and
    /// infinity are walls.
    pub fn costs(self, costs: bool) -> Self {
        Self { costs, ..self }
    }

    /// Swaps 0 and 1, or in a picture dark and light.
    pub fn invert(self, invert: bool) -> Self {
        Self { invert, ..self }
    }

    /// Names the walls: by their symbols (`X*`), their numbers or tile ids (`255` or `2,-1`) or their
    /// words (`wall,water`). All else is then open, and markers still mark.
    ///
    /// In text, `23` means the digits 2 and 3, unless the file has a cell of 23 or is read with costs.
    pub fn walls(self, walls: &str) -> Self {
        Self { walls: Some(walls.to_owned()), ..self }
    }

    /// Names the open cells, as [`walls`](Self::walls) names walls. All else is then a wall, and
    /// markers still mark.
    pub fn open(self, open: &str) -> Self {
        Self { open: Some(open.to_owned()), ..self }
    }

    /// Adds costs or walls by symbol, number, word or tile id, written `S=3,W=6,T=#`. It implies
    /// [`costs`](Self::costs); other floor and markers cost 1.
    pub fn terrain(mut self, terrain: &str) -> Self {
        self.terrain.push(terrain.to_owned());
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
    pub fn no_header(self, has_no_headers: bool) -> Self {
        Self { has_no_headers, ..self }
    }

    /// Whether gaps in the outer wall of a text or an array stand in for a missing start or end, as
    /// they always do in a picture. By default they do, except in [`read`](Self::read).
    pub fn gaps_in_text(self, are_ends: bool) -> Self {
        Self { gaps_in_text: Some(are_ends), ..self }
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
        self.layers.push(name.to_owned());
        self
    }

    /// Names the level of an LDtk project that has several.
    pub fn ldtk_level(self, name: &str) -> Self {
        Self { level: Some(name.to_owned()), ..self }
    }

    /// What a ROS map's unknown cells are.
    pub fn unknown(self, unknown: UnknownSpace) -> Self {
        Self { unknown: Some(unknown), ..self }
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

    pub(crate) fn has_costs(&self) -> bool {
        self.costs || !self.terrain.is_empty()
    }

    /// Whether the walls or the floor are named, so that any symbol is a cell.
    pub(crate) fn names_cells(&self) -> bool {
        self.walls.is_some() || self.open.is_some()
    }

    /// The settings that are given, and that a file may have no use for.
    pub(crate) fn given(&self) -> impl Iterator<Item = Setting> {
        let settings = [
            (Setting::Walls, self.walls.is_some()),
            (Setting::Open, self.open.is_some()),
            (Setting::Terrain, !self.terrain.is_empty()),
            (Setting::Costs, self.costs && self.terrain.is_empty()),
            (Setting::Invert, self.invert),
            (Setting::NoHeader, self.has_no_headers),
            (Setting::StartMark, self.start_mark.is_some()),
            (Setting::EndMark, self.end_mark.is_some()),
            (Setting::Threshold, self.threshold.is_some()),
            (Setting::Margin, self.margin != Margin::Auto),
            (Setting::Layer, !self.layers.is_empty()),
            (Setting::LdtkLevel, self.level.is_some()),
            (Setting::Unknown, self.unknown.is_some()),
        ];
        settings.into_iter().filter_map(|(setting, is_given)| is_given.then_some(setting))
    }

    /// Marks the start and the ends that were given. Readers leave out the marks that these replace.
    pub(crate) fn mark(&self, map: &mut Map) -> Result<(), FormatError> {
        let (size, origin) = (map.size(), self.origin.unwrap_or_default());
        let locate = |x, y| Some(origin.point(x, y, size)).filter(|&at| size.contains(at));
        if let Some([x, y]) = self.start {
            map.set_start(locate(x, y).ok_or(FormatError::StartOutside { x, y, size })?)?;
        }
        for &[x, y] in &self.ends {
            map.add_end(locate(x, y).ok_or(FormatError::EndOutside { x, y, size })?)?;
        }
        Ok(())
    }
}
