use grid_core::Map;
use grid_geometry::Origin;

use crate::encoding::Passage;
use crate::legend::{Legend, symbols};
use crate::recognize::{self, Layout};
use crate::{FormatError, array, art, decode_text, literal, moving_ai, table};

/// A kind of maze file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Whichever the content shows it to be.
    #[default]
    Auto,
    /// Text art: one cell for each character.
    Text,
    /// Cells separated by commas, semicolons, tabs, bars or spaces, or packed digits.
    Table,
    /// An array of rows, from JSON, source code or numpy.
    Array,
    /// A Moving AI `.map`.
    MovingAi,
    /// A PNG, JPEG, PGM or PBM, with one cell for each pixel. It needs the `pictures` feature.
    Picture,
}

/// Reads a maze in any format, recognised by its content.
///
/// # Errors
///
/// As [`ReadOptions::read`].
pub fn read_map(bytes: &[u8]) -> Result<Map, FormatError> {
    ReadOptions::new().read(bytes)
}

/// What a file cannot say for itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(crate) format: Format,
    pub(crate) costs: bool,
    pub(crate) invert: bool,
    pub(crate) walls: Option<String>,
    origin: Origin,
    pub(crate) start: Option<[i64; 2]>,
    pub(crate) ends: Vec<[i64; 2]>,
}

impl ReadOptions {
    /// The options of [`read_map`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as `format`, whatever it looks like.
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Takes each number as the cost of its cell, and 0 as a wall.
    pub fn costs(self, costs: bool) -> Self {
        Self { costs, ..self }
    }

    /// Swaps 0 and 1, or in a picture dark and light.
    pub fn invert(self, invert: bool) -> Self {
        Self { invert, ..self }
    }

    /// Names the walls: by their symbols (`X*`), their numbers (`255` or `2,-1`) or their one word
    /// (`wall`). All else is then open, and markers still mark.
    ///
    /// `23` means the digits 2 and 3, unless the file has a cell of 23 or is read with costs.
    pub fn walls(self, walls: &str) -> Self {
        Self { walls: Some(symbols(walls).collect()), ..self }
    }

    /// The corner that [`start`](Self::start) and [`end`](Self::end) count from.
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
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

    /// Reads a maze from the bytes of a file.
    ///
    /// # Errors
    ///
    /// If the file is broken, ambiguous or past a limit, or a given start or end is outside the map.
    pub fn read(&self, bytes: &[u8]) -> Result<Map, FormatError> {
        if self.format == Format::Picture
            || self.format == Format::Auto && recognize::is_picture(bytes)
        {
            #[cfg(feature = "pictures")]
            return crate::picture::read(bytes, self);
            #[cfg(not(feature = "pictures"))]
            return Err(FormatError::Picture { cause: "the `pictures` feature is off".to_owned() });
        }
        let text = decode_text(bytes)?;
        let passage = literal::inside(Passage::new(&text));
        let legend = Legend::new(self, passage.text);
        let mut map = match recognize::layout(passage, &legend)? {
            Layout::MovingAi => moving_ai::read(passage, &legend),
            Layout::Array => array::read(passage, &legend),
            Layout::Table { separator } => table::read(passage, separator, &legend),
            Layout::Packed(body) => art::read_packed(body, &legend),
            Layout::Art { body, pitch } => art::read(body, &legend, pitch),
        }?;
        self.mark(&mut map)?;
        Ok(map)
    }

    /// Marks the start and the ends that were given. Readers leave out the marks that these replace.
    pub(crate) fn mark(&self, map: &mut Map) -> Result<(), FormatError> {
        let size = map.size();
        let locate = |x, y| Some(self.origin.point(x, y, size)).filter(|&at| size.contains(at));
        if let Some([x, y]) = self.start {
            map.set_start(locate(x, y).ok_or(FormatError::StartOutside { x, y, size })?)?;
        }
        for &[x, y] in &self.ends {
            map.add_end(locate(x, y).ok_or(FormatError::EndOutside { x, y, size })?)?;
        }
        Ok(())
    }
}
