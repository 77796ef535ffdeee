//! Tables, with cells separated by commas, semicolons, tabs, bars or spaces.

use grid_core::Map;
use grid_geometry::Size;

use crate::FormatError;
use crate::encoding::Passage;
use crate::heading::MOST_LINES;
use crate::legend::{Legend, Meaning, Place, is_cell_like, is_marker, lone_symbol, parse_number};
use crate::rows::Rows;

/// Numbers that count up along a first row this long are the columns' names, as pandas writes them.
const SHORTEST_NUMBERED_HEADER: usize = 5;

/// One line of a table.
enum Record<'a> {
    Quoted(&'a csv::StringRecord),
    Plain(&'a str, char),
}

impl Record<'_> {
    fn fields(&self) -> Box<dyn Iterator<Item = &str> + '_> {
        match *self {
            Self::Quoted(record) => Box::new(record.iter().map(bare)),
            Self::Plain(text, ' ') => Box::new(text.split_whitespace().map(bare)),
            Self::Plain(text, separator) => Box::new(text.split(separator).map(bare)),
        }
    }

    /// The fields that are not empty, each with its column from 0.
    fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.fields().enumerate().filter(|(_, field)| !field.is_empty())
    }
}

/// A field without its padding, or the quotes that a space before them hides from a CSV reader.
pub(crate) fn bare(field: &str) -> &str {
    let field = field.trim();
    let inside =
        ['"', '\''].into_iter().find_map(|quote| field.strip_prefix(quote)?.strip_suffix(quote));
    inside.map_or(field, str::trim)
}

fn for_each_record(
    passage: Passage<'_>,
    separator: char,
    mut visit: impl FnMut(usize, &Record<'_>) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let mut record = csv::StringRecord::new();
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(separator as u8).buffer_capacity(256);
    for (line, text) in passage.filled_lines() {
        // Only a quote with a separator inside needs the CSV reader, which is slow to set up.
        if separator == ' '
            || !text.split('"').skip(1).step_by(2).any(|quoted| quoted.contains(separator))
        {
            visit(line, &Record::Plain(text, separator))?;
        } else {
            let read = builder.from_reader(text.as_bytes()).read_record(&mut record);
            read.map_err(|_| FormatError::expected(line, "a row of cells", text))?;
            visit(line, &Record::Quoted(&record))?;
        }
    }
    Ok(())
}

/// What a first look at a table shows.
#[derive(Default)]
struct Survey {
    /// The cells in the last row that has any.
    usual_length: usize,
    /// The line of the first row of cells, and of the last.
    first_line: Option<usize>,
    last_line: usize,
    /// The first row's numbers, if it is short enough to be a size.
    first_numbers: Option<Vec<f64>>,
    second_line: usize,
    /// The rows below the first, and the cells in the last of them.
    rows_below: usize,
    last_length: usize,
    /// The columns that hold anything. The first is left out if it numbers the rows.
    left: usize,
    right: usize,
    has_index: bool,
    has_holes: bool,
    has_floor: bool,
}

impl Survey {
    fn add(&mut self, line: usize, record: &Record<'_>, legend: &Legend<'_>) {
        let mut filled = record.filled().skip(self.has_index.into()).peekable();
        let Some(&(left, _)) = filled.peek() else { return };
        if self.first_line.is_none() {
            if line <= MOST_LINES && self.is_heading(record, legend) {
                return;
            }
            let numbers: Option<Vec<f64>> =
                record.filled().take(3).map(|(_, field)| parse_number(field)).collect();
            (self.first_line, self.first_numbers, self.left) = (Some(line), numbers, left);
        } else {
            self.rows_below += 1;
            self.second_line = if self.rows_below == 1 { line } else { self.second_line };
        }
        let (mut right, mut count) = (left, 0);
        for (column, field) in filled {
            (right, count) = (column, count + 1);
            self.has_floor = self.has_floor
                || matches!(legend.field(field, Place { line, column }), Ok(Meaning::Open));
        }
        self.has_holes |= count <= right - left || left != self.left;
        (self.left, self.right) = (self.left.min(left), self.right.max(right + 1));
        (self.last_line, self.last_length) = (line, count);
    }

    /// Whether `record` is a title or the columns' names.
    fn is_heading(&mut self, record: &Record<'_>, legend: &Legend<'_>) -> bool {
        let fields = || record.filled().map(|(_, field)| field);
        let (count, words) =
            (fields().count(), fields().filter(|field| !is_cell_like(field)).count());
        let counts_from =
            |first: usize| fields().zip(first..).all(|(field, number)| field.parse() == Ok(number));
        let is_name = |letter: char| letter.is_alphabetic() && !legend.is_named_wall(letter);
        let letters: Option<Vec<char>> = fields()
            .take(26)
            .map(|field| lone_symbol(field).filter(|&letter| is_name(letter)))
            .collect();
        let is_lettered = letters.is_some_and(|letters| {
            count > 1
                && letters.is_sorted_by(|one, next| one < next)
                && !letters.into_iter().all(is_marker)
        });
        let has_corner = record.fields().next() == Some("");
        if has_corner && count > 2 && (counts_from(0) || counts_from(1) && !legend.options().costs)
        {
            self.has_index = true;
            return true;
        }
        let is_numbered = count >= SHORTEST_NUMBERED_HEADER
            && !legend.options().costs
            && (counts_from(0) || counts_from(1));
        // A row of the usual length with a few words in it is a row with mistakes, not a title.
        let is_worded = words * 2 > count
            || words > 0
                && count != self.usual_length
                && fields().next().and_then(parse_number).is_none();
        is_worded || is_lettered || is_numbered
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

pub(crate) fn read(
    passage: Passage<'_>,
    separator: char,
    legend: &Legend<'_>,
) -> Result<Map, FormatError> {
    let mut lengths =
        passage.text.lines().rev().map(|line| Record::Plain(line, separator).filled().count());
    let usual_length = lengths.find(|&length| length > 0).unwrap_or(0);
    let mut survey = Survey { usual_length, ..Survey::default() };
    for_each_record(passage, separator, |line, record| {
        survey.add(line, record, legend);
        Ok(())
    })?;
    let first_line =
        if survey.has_size_line(legend) { Some(survey.second_line) } else { survey.first_line };
    let body = passage.after(first_line.ok_or(FormatError::Empty)? - 1);
    // In a sheet where only the walls were typed in, a blank is an open cell.
    let blanks_are_floor = survey.has_holes && !survey.has_floor && !legend.options().costs;
    let width = survey.right - survey.left;
    if blanks_are_floor {
        Size::from_u64(width as u64, survey.rows_below as u64 + 1)?;
    }

    let mut rows = Rows::new(legend);
    for_each_record(body, separator, |line, record| {
        for (column, field) in record.filled().skip(survey.has_index.into()) {
            for blank in survey.left + rows.row_length()..column {
                if !blanks_are_floor {
                    return Err(FormatError::EmptyCell { line, column: blank + 1 });
                }
                rows.push(Meaning::Open, Place { line, column: blank + 1 })?;
            }
            let place = Place { line, column: column + 1 };
            rows.push(legend.field(field, place)?, place)?;
        }
        rows.end_padded_row(
            line,
            if blanks_are_floor && line <= survey.last_line { width } else { 0 },
        )
    })?;
    rows.into_map()
}
