//! A first look at a table, to find where its cells lie.

use std::ops::Range;

use super::header::{FirstColumn, Header};
use super::record::{Record, for_each_record};
use crate::choices::{Format, Setting};
use crate::encoding::{MOST_HEADING_LINES, Passage};
use crate::error::FormatError;
use crate::legend::Legend;
use crate::number::parse_number;

/// The part of a table that holds the maze.
pub(super) struct Extent {
    pub(super) lines: Range<usize>,
    pub(super) columns: Range<usize>,
    /// The first column names the rows.
    pub(super) has_index: bool,
    /// In a sheet where only walls and markers were typed in, a blank is an open cell.
    pub(super) blanks_are_floor: bool,
}

#[derive(Default)]
pub(super) struct Survey {
    /// The cells in the last row that has any.
    usual_length: usize,
    first_column: FirstColumn,
    /// Of the rows that `first_column` has seen, those that are still to come.
    rows_left: usize,
    /// The first and the last line of any header.
    header_lines: Option<[usize; 2]>,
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
    has_index: bool,
    has_holes: bool,
    has_floor: bool,
}

impl Survey {
    /// Finds what the headers are judged against, in the first lines and the last that has cells.
    pub(super) fn new(
        passage: Passage<'_>,
        separator: char,
        legend: &Legend<'_>,
    ) -> Result<Self, FormatError> {
        let mut survey = Self::default();
        let top =
            passage.text.split_inclusive('\n').take(2 * MOST_HEADING_LINES).map(str::len).sum();
        for_each_record(
            Passage { text: &passage.text[..top], ..passage },
            separator,
            |_, record| {
                survey.rows_left += usize::from(record.filled().next().is_some());
                survey.first_column.add(record, legend);
                Ok(())
            },
        )?;
        let is_filler =
            |symbol: char| symbol == separator || symbol.is_whitespace() || symbol == '"';
        let last =
            passage.text.lines().rfind(|line| !line.chars().all(is_filler)).unwrap_or_default();
        for_each_record(Passage::new(last), separator, |_, record| {
            survey.usual_length = record.filled().count();
            Ok(())
        })?;
        Ok(survey)
    }

    pub(super) fn add(
        &mut self,
        line: usize,
        record: &Record,
        legend: &Legend<'_>,
    ) -> Result<(), FormatError> {
        let first_written =
            if self.written_lines.is_empty() { line } else { self.written_lines.start };
        self.written_lines = first_written..line + 1;
        let mut filled = record.filled().skip(self.has_index.into()).peekable();
        let Some(&(left, _)) = filled.peek() else { return Ok(()) };
        if self.first_line.is_none() {
            self.rows_left = self.rows_left.saturating_sub(1);
            let has_corner = record.fields().next() == Some("") || record.is_indented;
            let has_names =
                (1..=self.first_column.named_rows(has_corner)).contains(&self.rows_left);
            let may_be_header = line <= MOST_HEADING_LINES && !legend.options().no_header;
            match Header::of(record, self.usual_length, has_names, legend).filter(|_| may_be_header)
            {
                Some(Header::Doubtful) => {
                    return Err(doubt(
                        line,
                        "these numbers count up, so they may be costs or only the columns' names",
                    ));
                }
                Some(header) => {
                    self.header_lines =
                        Some([self.header_lines.map_or(line, |[first, _]| first), line]);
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
            self.has_floor = self.has_floor || legend.is_floor(field);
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

    pub(super) fn extent(
        &self,
        legend: &Legend<'_>,
        blanks_are_cells: bool,
    ) -> Result<Extent, FormatError> {
        let first_line = self.first_line.ok_or(FormatError::Empty)?;
        let has_size_line = self.has_size_line(legend);
        let size_line = has_size_line.then_some([first_line; 2]);
        if let Some(([first, _], [_, last])) =
            self.header_lines.or(size_line).zip(size_line.or(self.header_lines))
        {
            legend.log().skipped(first, last);
        }
        if self.has_index {
            let text = "the first column is skipped as the rows' names";
            legend.log().offer(text, Setting::NoHeader, true);
        }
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
        let has_top = self.header_lines.is_some() || has_size_line || self.first_length == width;
        let top = if has_top { typed.lines.start } else { self.written_lines.start };
        let bottom =
            if self.last_length == width { typed.lines.end } else { self.written_lines.end };
        let left = if self.at_left == height { self.left } else { self.has_index.into() };
        let right = if self.at_right == height { self.right } else { self.written_columns };
        let (lines, columns) = (top..bottom, left..right);
        match legend.options().input_format {
            format if format == Format::Table || blanks_are_cells => {
                Ok(Extent { lines, columns, ..typed })
            }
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
        match self
            .first_numbers
            .as_deref()
            .filter(|_| self.rows_below > 0 && !legend.options().no_header)
        {
            Some(&[side]) => columns > 1.0 && (side == rows || side == columns),
            Some(&[one, other]) => {
                ([one, other] == [rows, columns] || [other, one] == [rows, columns])
                    && (columns != 2.0 || !legend.options().has_costs())
            }
            _ => false,
        }
    }
}

fn doubt(line: usize, doubt: &'static str) -> FormatError {
    FormatError::Ambiguous { line, doubt, formats: &[Format::Table] }
}
