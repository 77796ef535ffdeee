//! Tells how a text lays out its cells, from its content alone.

use crate::choices::{Format, Setting};
use crate::encoding::Passage;
use crate::error::FormatError;
use crate::legend::{Dialect, Legend};
use crate::symbols::{is_marker, symbols};
use crate::table::{bare, is_markdown};
use crate::thin_wall::{self, Style};
use crate::{array, art, heading};

/// How many lines, fields of each and characters of each field are looked at to find a separator.
const SAMPLED: usize = 64;

/// A reader, and the part of the text that it should read.
pub(crate) enum Layout<'a> {
    MovingAi,
    Array,
    ThinWall(Passage<'a>),
    Markdown(Passage<'a>),
    Table { body: Passage<'a>, separator: char },
    Packed(Passage<'a>),
    Art { body: Passage<'a>, pitch: usize },
}

pub(crate) fn layout<'a>(
    passage: Passage<'a>,
    legend: &Legend<'_>,
) -> Result<Layout<'a>, FormatError> {
    let uncaptioned = || heading::drop_caption(passage, legend);
    match legend.options().input_format {
        _ if legend.dialect() == Dialect::MovingAi => return Ok(Layout::MovingAi),
        Format::Array => return Ok(Layout::Array),
        Format::ThinWall => return Ok(Layout::ThinWall(uncaptioned())),
        Format::Text => {
            return Ok(Layout::Art { body: heading::skip(uncaptioned(), legend), pitch: 1 });
        }
        Format::Table => {}
        _ if array::is_array(passage, legend) => return Ok(Layout::Array),
        _ if is_json_object(passage.text) => {
            let advice = r#"write the maze as "rows": [[0, 1], [0, 0]]"#;
            return Err(FormatError::Unsupported { kind: "JSON with no array of rows", advice });
        }
        _ => {}
    }
    let passage = uncaptioned();
    let is_table = legend.options().input_format == Format::Table;
    let style = thin_wall::style(passage).filter(|_| !is_table && !legend.options().names_cells());
    if matches!(style, Some(Style::Micromouse | Style::Underscore)) {
        return Ok(Layout::ThinWall(passage));
    }
    if is_markdown(passage, legend) {
        return Ok(Layout::Markdown(passage));
    }
    let body = heading::skip_comments(passage, legend);
    // Commas come after semicolons and tabs, between which they may be decimal points.
    let mut separators =
        [';', '\t', ',', '|', ' '].into_iter().filter(|&separator| !legend.is_named(separator));
    if let Some(separator) = separators.find(|&separator| separates(body, separator, legend)) {
        return Ok(Layout::Table { body, separator });
    }
    if style == Some(Style::Lattice) {
        let text = "each character is a cell, though the walls are drawn as lines";
        legend.log().offer(text, Setting::Format, Format::ThinWall);
    }
    let body = heading::skip(body, legend);
    if is_spaced_out(body) {
        let has_floor = || body.text.split_whitespace().any(|symbol| legend.is_floor(symbol));
        if is_table || body.text.contains('.') || legend.options().names_cells() && has_floor() {
            return Ok(Layout::Art { body, pitch: 2 });
        }
        if let Some((line, _)) = body.filled_lines().next().filter(|&(_, top)| is_dotted_wall(top))
        {
            let doubt = "the spaces between these symbols may be open cells, or may only separate the cells";
            return Err(FormatError::Ambiguous {
                line,
                doubt,
                formats: &[Format::Text, Format::Table],
            });
        }
    }
    Ok(if is_table || art::is_packed(body) {
        Layout::Packed(body)
    } else {
        Layout::Art { body, pitch: 1 }
    })
}

fn is_json_object(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix('{');
    inside.is_some_and(|inside| inside.trim_start().starts_with('"') && inside.contains(':'))
}

/// Whether `separator` parts the rows into cells. Titles may outnumber the rows, but never end a file.
fn separates(passage: Passage<'_>, separator: char, legend: &Legend<'_>) -> bool {
    let is_table = legend.options().input_format == Format::Table;
    let is_drawn_with = matches!(separator, ' ' | '|');
    let (mut rows, mut others, mut has_digit, mut has_pair) = (0, 0, false, false);
    for (_, line) in passage.filled_lines().take(SAMPLED) {
        let line = line.char_indices().nth(SAMPLED * SAMPLED).map_or(line, |(cut, _)| &line[..cut]);
        let fields: Vec<&str> = line
            .split(separator)
            .map(bare)
            .filter(|field| !field.is_empty())
            .take(SAMPLED)
            .collect();
        let cells = fields.iter().filter(|field| legend.is_cell(field.trim_matches('"'))).count();
        let is_long = |field: &&str| {
            field.len() > 1
                && field.starts_with('0')
                && field.bytes().all(|byte| byte.is_ascii_digit())
        };
        if line.contains(separator)
            && cells * 2 >= fields.len()
            && !(is_drawn_with && fields.iter().any(is_long))
        {
            rows += 1;
            has_digit |= fields
                .iter()
                .any(|field| field.starts_with(|symbol: char| symbol.is_ascii_digit()))
                && (rows > 1 || fields.len() > 2);
            has_pair |= fields.len() > 1 || !is_drawn_with && separator != '\t';
        } else if rows > 0 && (cells > 0 || !has_word(line)) {
            others += 1;
        }
    }
    let is_lone_row = rows == 1 && passage.text.contains(|symbol: char| symbol.is_ascii_digit());
    rows > others
        && has_pair
        && (!is_drawn_with
            || has_digit
            || legend.names_words()
            || is_lone_row && others == 0
            || is_table && !is_spaced_out(passage))
}

fn has_word(line: &str) -> bool {
    line.split(|symbol: char| !symbol.is_alphabetic()).any(|word| !word.chars().all(is_marker))
}

/// Whether every second character is a space, in rows of more than one symbol.
fn is_spaced_out(body: Passage<'_>) -> bool {
    body.lines().all(|(_, line)| symbols(line).skip(1).step_by(2).all(|symbol| symbol == " "))
        && body.lines().any(|(_, line)| line.trim().contains(' '))
}

/// `# # # #` is a solid wall only if its spaces are not cells.
fn is_dotted_wall(row: &str) -> bool {
    row.split(' ').filter(|symbol| !symbol.is_empty() && !symbol.chars().all(is_marker)).count()
        >= 3
}
