//! A table's lines, cut into fields.

use crate::FormatError;
use crate::encoding::Passage;

/// One line of a table.
pub(super) enum Record<'a> {
    Quoted(&'a csv::StringRecord),
    Plain(&'a str, char),
}

impl Record<'_> {
    pub(super) fn fields(&self) -> Box<dyn Iterator<Item = &str> + '_> {
        match *self {
            Self::Quoted(record) => Box::new(record.iter().map(bare)),
            Self::Plain(text, ' ') => Box::new(text.split_whitespace().map(bare)),
            Self::Plain(text, separator) => Box::new(text.split(separator).map(bare)),
        }
    }

    /// The fields that are not empty, each with its column from 0.
    pub(super) fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.fields().enumerate().filter(|(_, field)| !field.is_empty())
    }

    /// Where spaces part the fields, this is all that shows of an empty first one.
    pub(super) fn is_indented(&self) -> bool {
        matches!(self, Self::Plain(text, ' ') if text.starts_with(' '))
    }
}

/// A field without its padding, or the quotes that a space before them hides from a CSV reader.
pub(crate) fn bare(field: &str) -> &str {
    let field = field.trim();
    let inside =
        ['"', '\''].into_iter().find_map(|quote| field.strip_prefix(quote)?.strip_suffix(quote));
    inside.map_or(field, str::trim)
}

pub(super) fn for_each_record(
    passage: Passage<'_>,
    separator: char,
    mut visit: impl FnMut(usize, &Record<'_>) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let mut record = csv::StringRecord::new();
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(separator as u8).buffer_capacity(256);
    let is_row =
        |text: &str| !text.trim_start().is_empty() || separator == '\t' && text.contains('\t');
    for (line, text) in passage.lines().filter(|(_, text)| is_row(text)) {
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
