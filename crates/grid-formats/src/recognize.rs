//! Tells which kind of maze a file holds, from its content alone.

use crate::encoding::Passage;
use crate::legend::{Legend, is_marker, symbols};
use crate::table::bare;
use crate::{Format, FormatError, array, art, heading, moving_ai};

/// How many lines, fields of each and characters of each field are looked at to find a separator.
const SAMPLED: usize = 64;

/// A reader, and the part of the text that it should read.
pub(crate) enum Layout<'a> {
    MovingAi,
    Array,
    Table { separator: char },
    Packed(Passage<'a>),
    Art { body: Passage<'a>, pitch: usize },
}

pub(crate) fn is_picture(bytes: &[u8]) -> bool {
    match bytes {
        [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => true,
        [b'P', b'1'..=b'7', space, ..] => space.is_ascii_whitespace(),
        _ => false,
    }
}

pub(crate) fn layout<'a>(
    passage: Passage<'a>,
    legend: &Legend<'_>,
) -> Result<Layout<'a>, FormatError> {
    match legend.options().format {
        Format::MovingAi => return Ok(Layout::MovingAi),
        Format::Array => return Ok(Layout::Array),
        Format::Text => return Ok(Layout::Art { body: heading::skip(passage, legend), pitch: 1 }),
        Format::Table => {}
        _ if moving_ai::is_map(passage) => return Ok(Layout::MovingAi),
        _ if array::is_array(passage, legend) => return Ok(Layout::Array),
        _ => {}
    }
    let is_table = legend.options().format == Format::Table;
    // Commas come after semicolons and tabs, between which they may be decimal points.
    let mut separators = [';', '\t', ',', '|', ' ']
        .into_iter()
        .filter(|&separator| !legend.is_named_wall(separator));
    if let Some(separator) = separators.find(|&separator| separates(passage, separator, legend)) {
        return Ok(Layout::Table { separator });
    }
    let body = heading::skip(passage, legend);
    if is_spaced_out(body) {
        if is_table || body.text.contains('.') {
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

/// Whether `separator` parts the rows into cells. Titles may outnumber the rows, but never end a file.
fn separates(passage: Passage<'_>, separator: char, legend: &Legend<'_>) -> bool {
    let is_table = legend.options().format == Format::Table;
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
        } else if rows > 0 && (cells > 0 || !line.contains(char::is_alphabetic)) {
            others += 1;
        }
    }
    let is_lone_row = rows == 1 && passage.text.contains(|symbol: char| symbol.is_ascii_digit());
    rows > others
        && has_pair
        && (!is_drawn_with
            || has_digit
            || is_lone_row && others == 0
            || is_table && !is_spaced_out(passage))
}

/// Whether every second character is a space, in rows of more than one symbol.
fn is_spaced_out(body: Passage<'_>) -> bool {
    body.lines().all(|(_, line)| symbols(line).skip(1).step_by(2).all(|symbol| symbol == ' '))
        && body.lines().any(|(_, line)| line.trim().contains(' '))
}

/// `# # # #` is a solid wall only if its spaces are not cells.
fn is_dotted_wall(row: &str) -> bool {
    row.split(' ').filter(|symbol| !symbol.is_empty() && !symbol.chars().all(is_marker)).count()
        >= 3
}
