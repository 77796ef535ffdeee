//! Tells a title or the columns' names from a row of cells.

use super::record::Record;
use crate::choices::Format;
use crate::legend::Legend;
use crate::number::parse_number;
use crate::symbols::is_marker;

/// Numbers that count up along a first row this long are the columns' names, as pandas writes them.
const SHORTEST_NUMBERED: usize = 5;
/// Costs may count up too, so from the first of these lengths there is a doubt, and from the last none.
const DOUBTFUL_AS_COSTS: std::ops::Range<usize> = 4..11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Header {
    Plain,
    /// It names every column but the first, which names the rows.
    OverIndex,
    /// It may be a row of costs instead.
    Doubtful,
}

impl Header {
    /// What `record` is, unless it is a row of cells. A row has `usual_length` of them.
    pub(super) fn of(
        record: &Record,
        usual_length: usize,
        has_row_names: bool,
        legend: &Legend<'_>,
    ) -> Option<Self> {
        let fields = || record.filled().map(|(_, field)| field);
        let (count, options) = (fields().count(), legend.options());
        let counts_from =
            |first: usize| fields().zip(first..).all(|(field, number)| field.parse() == Ok(number));
        let is_numbered = counts_from(0) || counts_from(1) && !options.has_costs();
        let has_empty_corner = record.fields().next() == Some("");
        let leaves_corner = has_empty_corner || record.is_indented && count + 1 == usual_length;
        let is_named =
            || fields().all(|field| !legend.is_cell(field)) || is_lettered(fields(), legend);
        if is_numbered && count > 2 && leaves_corner
            || (has_row_names || has_empty_corner && count > 1)
                && (count > 1 || leaves_corner)
                && count + 1 == usual_length
                && (is_numbered && leaves_corner && has_row_names || is_named())
        {
            return Some(Self::OverIndex);
        }
        if is_numbered && options.has_costs() && DOUBTFUL_AS_COSTS.contains(&count) {
            return (options.input_format != Format::Table).then_some(Self::Doubtful);
        }
        let words = fields().filter(|field| !legend.is_cell(field)).count();
        let is_unusual = count != usual_length;
        // A row of the usual length with a few words in it is a row with mistakes, not a title.
        let is_worded = words * 2 > count
            || words > 0 && is_unusual && fields().next().and_then(parse_number).is_none();
        // numpy's savetxt writes its header as a comment.
        let is_size = |field| parse_number(field).is_some_and(|side| side > 1.0);
        let is_comment =
            fields().next().is_some_and(|first| first == "#" || first.starts_with("# "))
                && (words > 0 || is_unusual && fields().skip(1).all(is_size) && count > 1);
        let is_header = is_worded
            || is_comment
            || is_numbered && count >= SHORTEST_NUMBERED
            || count > 1 && is_lettered(fields(), legend);
        is_header.then_some(Self::Plain)
    }
}

/// Whether `fields` are letters in order, as a spreadsheet names its columns.
fn is_lettered<'a>(fields: impl Iterator<Item = &'a str>, legend: &Legend<'_>) -> bool {
    let is_name = |&letter: &char| letter.is_alphabetic() && !legend.is_named(letter);
    let letters: Option<Vec<char>> =
        fields.take(26).map(|field| field.parse().ok().filter(is_name)).collect();
    letters.is_some_and(|letters| {
        letters.is_sorted_by(|one, next| one < next) && !letters.into_iter().all(is_marker)
    })
}

/// Watches a table's first column, to tell whether it may be the rows' names.
#[derive(Default)]
pub(super) struct FirstColumn {
    /// The rows in the unbroken run of names that ends at the last row so far.
    rows: usize,
    last_number: Option<usize>,
    /// One of them is a word or a letter, or is above 1, so it is no wall and no floor.
    is_telling: bool,
}

impl FirstColumn {
    pub(super) fn add(&mut self, record: &Record, legend: &Legend<'_>) {
        let Some((column, first)) = record.filled().next() else { return };
        let number = first.parse::<usize>().ok();
        let is_letter = |letter: char| letter.is_alphabetic() && !legend.is_named(letter);
        let is_name = number.is_none() && (!legend.is_cell(first) || first.chars().all(is_letter));
        let follows = match number {
            Some(number) => {
                self.last_number.is_some_and(|last| number.checked_sub(1) == Some(last))
            }
            None => is_name && self.last_number.is_none(),
        };
        if column > 0 || !follows {
            *self = Self {
                rows: usize::from(column == 0 && matches!(number, Some(0 | 1))),
                ..Self::default()
            };
        } else {
            self.rows += 1;
            self.is_telling |= is_name && !first.chars().all(is_marker) || number > Some(1);
        }
        self.last_number = number;
    }

    /// How many of the last rows have names. Two rows that begin with 0 and 1 may be only cells.
    pub(super) fn named_rows(&self, has_corner: bool) -> usize {
        if self.is_telling || has_corner && self.last_number.is_some() { self.rows } else { 0 }
    }
}
