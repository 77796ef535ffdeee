use grid_core::Map;
use grid_geometry::{Origin, Point, Size};

use crate::{FormatError, decode_text, moving_ai};

/// A kind of maze file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Whichever the content shows it to be.
    #[default]
    Auto,
    /// Text art: one cell for each character.
    Text,
    /// A Moving AI `.map`.
    MovingAi,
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
pub struct ReadOptions {
    pub(crate) format: Format,
    pub(crate) costs: bool,
    origin: Origin,
    start: Option<[i64; 2]>,
    ends: Vec<[i64; 2]>,
}

impl ReadOptions {
    /// The options of [`read_map`].
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the file as `format`, whatever it looks like.
    #[must_use]
    pub fn format(self, format: Format) -> Self {
        Self { format, ..self }
    }

    /// Takes each number as the cost of its cell, and 0 as a wall.
    #[must_use]
    pub fn costs(self, costs: bool) -> Self {
        Self { costs, ..self }
    }

    /// The corner that [`start`](Self::start) and [`end`](Self::end) count from.
    #[must_use]
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Marks the start, in place of the file's own.
    #[must_use]
    pub fn start(self, x: i64, y: i64) -> Self {
        Self { start: Some([x, y]), ..self }
    }

    /// Marks one more end. The file's own ends are then dropped.
    #[must_use]
    pub fn end(mut self, x: i64, y: i64) -> Self {
        self.ends.push([x, y]);
        self
    }

    /// Reads a maze from the bytes of a file.
    ///
    /// # Errors
    ///
    /// If the file is broken or too large, or a given start or end is outside the map.
    pub fn read(&self, bytes: &[u8]) -> Result<Map, FormatError> {
        let text = decode_text(bytes)?;
        let mut map = match self.format {
            Format::MovingAi => moving_ai::read(&text)?,
            Format::Auto if text.starts_with("type") => moving_ai::read(&text)?,
            _ => text.parse()?,
        };
        let size = map.size();
        let start = self.start.map(|start| self.locate("start", start, size)).transpose()?;
        let start = start.or(map.start());
        let given: Result<Vec<_>, _> =
            self.ends.iter().map(|&end| self.locate("end", end, size)).collect();
        let ends = if self.ends.is_empty() { map.ends().to_vec() } else { given? };
        map.clear_marks();
        start.into_iter().try_for_each(|start| map.set_start(start))?;
        ends.into_iter().try_for_each(|end| map.add_end(end))?;
        Ok(map)
    }

    fn locate(
        &self,
        role: &'static str,
        [x, y]: [i64; 2],
        size: Size,
    ) -> Result<Point, FormatError> {
        let point = self.origin.point(x, y, size);
        size.contains(point).then_some(point).ok_or(FormatError::Outside { role, x, y, size })
    }
}
