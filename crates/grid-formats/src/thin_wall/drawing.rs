//! A drawing of lines as symbols by row and column, and the sides of cells that it shows.

use grid_geometry::{Direction, Point, Size};

use crate::choices::Format;
use crate::encoding::{Passage, check_decoded};
use crate::error::FormatError;
use crate::memory::check_room;
use crate::symbols::symbols;

/// Each symbol takes 16 bytes while it is read. This is room for 2,000 × 2,000 micromouse cells.
const MOST_SYMBOLS: usize = 1 << 25;

pub(super) struct Drawing<'a> {
    pub(super) first_line: usize,
    pub(super) rows: Vec<Vec<&'a str>>,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(body: Passage<'a>) -> Result<Self, FormatError> {
        body.lines().try_for_each(|(line, text)| check_decoded(text, line))?;
        let lines = || body.text.trim_end().lines().map(str::trim_end);
        let widest = lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let count = (widest + 2).saturating_mul(lines().count());
        if count > MOST_SYMBOLS {
            let (line, limit) = (body.first_line, MOST_SYMBOLS as u64);
            return Err(FormatError::PastLimit { line, limit, things: "characters of thin walls" });
        }
        // A row may have twice the room that it needs.
        check_room((2 * count * size_of::<&str>()) as u64)?;
        let rows = lines().map(|line| symbols(line).collect()).collect();
        Ok(Self { first_line: body.first_line, rows })
    }

    pub(super) fn at(&self, column: usize, row: usize) -> &'a str {
        self.rows.get(row).and_then(|row| row.get(column)).unwrap_or(&" ")
    }

    /// The column and the row of each symbol that is `wanted`.
    pub(super) fn find(&self, wanted: fn(char) -> bool) -> impl Iterator<Item = (usize, usize)> {
        self.rows.iter().enumerate().flat_map(move |(y, row)| {
            (0..row.len()).filter(move |&x| row[x].starts_with(wanted)).map(move |x| (x, y))
        })
    }
}

/// How a style of drawing maps onto cells.
pub(super) trait Lattice {
    fn size(&self) -> Size;
    /// The cell that the symbol at a column and a row is in, or is nearest.
    fn cell_at(&self, column: usize, row: usize) -> Point;
    /// Whether the symbol there belongs to the lines, and not to a cell.
    fn is_line(&self, column: usize, row: usize) -> bool;
    fn has_wall(&self, cell: Point, side: Direction) -> bool;
}

pub(super) fn gcd(one: usize, other: usize) -> usize {
    if other == 0 { one } else { gcd(other, one % other) }
}

pub(super) fn irregular(what: &str) -> FormatError {
    let cause = format!("cannot count the cells of this thin-wall maze: {what}");
    FormatError::invalid(Format::ThinWall, cause)
}
