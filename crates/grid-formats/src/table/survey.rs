//! A first look at a table, to find where its cells lie.

use std::ops::Range;

use super::header::Header;
use super::record::Record;
use crate::heading::MOST_LINES;
use crate::legend::{Legend, Meaning, Place, parse_number};
use crate::{Format, FormatError};

/// The part of a table that holds the maze.
pub(super) struct Extent {
    pub(super) lines: Range<usize>,
    pub(super) columns: Range<usize>,
    /// The first column numbers the rows.
    pub(super) has_index: bool,
    /// In a sheet where only walls and markers were typed in, a blank is an open cell.
    pub(super) blanks_are_floor: bool,
}

#[derive(Default)]
pub(super) struct Survey {
    /// The cells in the last row that has any.
    usual_length: usize,
    /// The line of the first row of cells, of the second and of the last.
    first_line: Option<usize>,
    second_line: usize,
    last_line: usize,
    /// The first row's numbers, if it is short enough to be a size.
    first_numbers: Option<Vec<f64>>,
    /// The rows below the first, and the cells in the first row and in the last.
    rows_below: usize,
    first_length: usize,
    last_length: usize,
    /// The columns that hold anything, and how many rows reach the first of them and the last.
    left: usize,
    right: usize,
    at_left: usize,
    at_right: usize,
    /// The lines that have fields, filled or not, and the most fields in a row of cells.
    written_lines: Range<usize>,
    written_columns: usize,
    has_header: bool,
    has_index: bool,
    has_holes: bool,
    has_floor: bool,
}

impl Survey {
    pub(super) fn new(usual_length: usize) -> Self {
        Self { usual_length, ..Self::default() }
    }

    pub(super) fn add(
        &mut self,
        line: usize,
        record: &Record<'_>,
        legend: &Legend<'_>,
    ) -> Result<(), FormatError> {
        let first_written =
            if self.written_lines.is_empty() { line } else { self.written_lines.start };
        self.written_lines = first_written..line + 1;
        let mut filled = record.filled().skip(self.has_index.into()).peekable();
        let Some(&(left, _)) = filled.peek() else { return Ok(()) };
        if self.first_line.is_none() {
            match Header::of(record, self.usual_length, legend).filter(|_| line <= MOST_LINES) {
                Some(Header::Doubtful) => {
                    return Err(doubt(
                        line,
                        "these numbers count up, so they may be costs or only the columns' names",
                    ));
                }
                Some(header) => {
                    self.has_header = true;
                    self.has_index |= header == Header::OverIndex;
                    return Ok(());
                }
                None => {}
            }
            let numbers = record.filled().take(3).map(|(_, field)| parse_number(field)).collect();
            (self.first_line, self.first_numbers, self.left) = (Some(line), numbers, left);
        } else {
            self.rows_below += 1;
            self.second_line = if self.rows_below == 1 { line } else { self.second_line };
        }
        let (mut right, mut count) = (left, 0);
        for (column, field) in filled {
            (right, count) = (column + 1, count + 1);
            self.has_floor = self.has_floor
                || matches!(legend.field(field, Place { line, column }), Ok(Meaning::Open));
        }
        self.has_holes |=
            count < right - left || left != self.left || self.rows_below > 0 && right != self.right;
        self.at_left =
            if left < self.left { 1 } else { self.at_left + usize::from(left == self.left) };
        self.at_right =
            if right > self.right { 1 } else { self.at_right + usize::from(right == self.right) };
        (self.left, self.right) = (self.left.min(left), self.right.max(right));
        (self.last_line, self.last_length) = (line, count);
        self.first_length = if self.rows_below == 0 { count } else { self.first_length };
        if !self.has_floor {
            self.written_columns = self.written_columns.max(record.fields().count());
        }
        Ok(())
    }

    pub(super) fn extent(&self, legend: &Legend<'_>) -> Result<Extent, FormatError> {
        let first_line = self.first_line.ok_or(FormatError::Empty)?;
        let has_size_line = self.has_size_line(legend);
        let typed = Extent {
            lines: if has_size_line { self.second_line } else { first_line }..self.last_line + 1,
            columns: self.left..self.right,
            has_index: self.has_index,
            blanks_are_floor: self.has_holes && !self.has_floor && !legend.options().costs,
        };
        if !typed.blanks_are_floor {
            return Ok(typed);
        }
        // Blanks beyond a side that is all typed in are only a margin. Beyond any other, they may be floor.
        let (width, height) = (typed.columns.len(), self.rows_below + 1);
        let has_top = self.has_header || has_size_line || self.first_length == width;
        let top = if has_top { typed.lines.start } else { self.written_lines.start };
        let bottom =
            if self.last_length == width { typed.lines.end } else { self.written_lines.end };
        let left = if self.at_left == height { self.left } else { self.has_index.into() };
        let right = if self.at_right == height { self.right } else { self.written_columns };
        let (lines, columns) = (top..bottom, left..right);
        match legend.options().format {
            Format::Table => Ok(Extent { lines, columns, ..typed }),
            _ if lines != typed.lines => {
                let line =
                    if lines.start < typed.lines.start { lines.start } else { lines.end - 1 };
                Err(doubt(line, "this row of blanks may be open cells, or only a margin"))
            }
            _ if columns != typed.columns => Err(doubt(
                lines.start,
                "the column of blanks at the edge may be open cells, or only a margin",
            )),
            _ => Ok(typed),
        }
    }

    /// Whether the first row gives the size of the rest, and cannot be a row like them.
    fn has_size_line(&self, legend: &Legend<'_>) -> bool {
        let (rows, columns) = (self.rows_below as f64, self.last_length as f64);
        match self.first_numbers.as_deref().filter(|_| self.rows_below > 0) {
            Some(&[side]) => columns > 1.0 && (side == rows || side == columns),
            Some(&[one, other]) => {
                ([one, other] == [rows, columns] || [other, one] == [rows, columns])
                    && (columns != 2.0 || !legend.options().costs)
            }
            _ => false,
        }
    }
}

fn doubt(line: usize, doubt: &'static str) -> FormatError {
    FormatError::Ambiguous { line, doubt, formats: &[Format::Table] }
}
