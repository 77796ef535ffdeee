//! Titles, comments and size lines above a maze, and captions below it.

use crate::choices::Setting;
use crate::encoding::{MOST_HEADING_LINES, Passage};
use crate::legend::Legend;
use crate::number::parse_number;
use crate::symbols::{is_marker, symbols};

/// No heading has longer lines.
const LONGEST_LINE: usize = 1000;

/// The passage below any heading, in a maze that has a character for each cell.
pub(crate) fn skip<'a>(passage: Passage<'a>, legend: &Legend<'_>) -> Passage<'a> {
    skip_while(passage, legend, |line, rest| {
        is_comment(line, rest, legend) || is_title(line, rest, legend) || is_size_line(line, rest)
    })
}

/// The passage below any comments, which may hold what looks like a row of a table.
pub(crate) fn skip_comments<'a>(passage: Passage<'a>, legend: &Legend<'_>) -> Passage<'a> {
    skip_while(passage, legend, |line, rest| is_comment(line, rest, legend))
}

/// The passage above any lines of words that follow the maze.
pub(crate) fn drop_caption<'a>(passage: Passage<'a>, legend: &Legend<'_>) -> Passage<'a> {
    if legend.options().no_header || legend.names_words() {
        return passage;
    }
    let is_foreign = |&letter: &char| !is_marker(letter) && !legend.is_named(letter);
    let is_word = |word: &str| {
        let mut foreign = word.chars().filter(is_foreign);
        word.chars().count() >= 3
            && parse_number(word).is_none()
            && foreign.next().is_some_and(|first| foreign.any(|other| other != first))
    };
    let has_word = |line: &str| {
        line.len() <= LONGEST_LINE
            && line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
    };
    let mut lines = passage.text.rsplit('\n').map(str::trim_end).filter(|line| !line.is_empty());
    let caption: Vec<&str> =
        lines.clone().take(MOST_HEADING_LINES).take_while(|line| has_word(line)).collect();
    let (Some(first), Some(last), Some(above)) =
        (caption.last(), lines.nth(caption.len()), lines.next())
    else {
        return passage;
    };
    let (body, below) = passage.text.split_at(first.as_ptr().addr() - passage.text.as_ptr().addr());
    let is_set_apart = body
        .trim_end_matches([' ', '\t', '\r'])
        .strip_suffix('\n')
        .is_some_and(|body| body.trim_end_matches([' ', '\t', '\r']).ends_with('\n'));
    // Letters among the cells are no caption.
    let could_be_row = |line: &&str| {
        let is_drawn = |symbol: char| {
            !symbol.is_alphanumeric() && symbol != ' ' && last.contains(symbol)
                || legend.is_named(symbol)
        };
        let is_prose = line.trim().contains(' ')
            && !line.ends_with(|end| !matches!(end, '.' | '0'..='9') && is_drawn(end));
        line.contains(|separator| ",;\t".contains(separator) && last.contains(separator))
            || line.contains(is_drawn) && !is_prose
            || !is_prose && symbols(line).count() == symbols(last).count()
    };
    if has_word(above) || !is_set_apart && caption.iter().any(could_be_row) {
        return passage;
    }
    let line = passage.first_line + body.matches('\n').count();
    let text = match below.trim_end().matches('\n').count() {
        0 => format!("line {line} is skipped as a caption"),
        more => format!("lines {line} to {} are skipped as a caption", line + more),
    };
    legend.log().offer(text, Setting::NoHeader, true);
    Passage { text: body, ..passage }
}

pub(crate) fn skip_while<'a>(
    passage: Passage<'a>,
    legend: &Legend<'_>,
    is_heading: impl Fn(&str, Passage<'_>) -> bool,
) -> Passage<'a> {
    let most = if legend.options().no_header { 0 } else { MOST_HEADING_LINES };
    let (mut body, mut first) = (passage, None);
    for (number, line) in passage.filled_lines().take(most) {
        let rest = body.after(number);
        let is_last = rest.filled_lines().next().is_none();
        if line.len() > LONGEST_LINE || is_last || !is_heading(line, rest) {
            break;
        }
        (body, first) = (rest, first.or(Some(number)));
    }
    first.into_iter().for_each(|first| legend.log().skipped(first, body.first_line - 1));
    body
}

/// A comment begins with a sign that the rows below are not drawn with, or with `# ` and then a word
/// or a number that they are not.
fn is_comment(line: &str, rest: Passage<'_>, legend: &Legend<'_>) -> bool {
    let rows = || rest.text.trim_end().rsplit('\n').take(2);
    let last = rows().next().unwrap_or_default();
    let is_foreign = |symbol: char| !legend.is_named(symbol) && !last.contains(symbol);
    let line = line.trim_start();
    if line.starts_with([';', '%']) || line.starts_with("//") {
        let is_row = legend.options().names_cells() && line.len() == last.len();
        let has_cells = line.starts_with(';') && rows().any(|row| row.contains(';'));
        return line.starts_with(is_foreign) && !has_cells && (!is_row || line.contains(' '));
    }
    let Some(text) = line.strip_prefix("# ").filter(|text| !text.contains('#')) else {
        return false;
    };
    let is_word = |word: &str| {
        word.len() >= 3 && word.chars().any(|letter| letter.is_lowercase() && is_foreign(letter))
    };
    let is_digit = |symbol: char| symbol.is_ascii_digit();
    text.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
        || is_undecoded_title(text, last)
        || text.starts_with(is_digit)
            && !rest.text.contains(is_digit)
            && !legend.options().has_costs()
            && line.len() != last.len()
}

/// A title has a word in it, and is not drawn with the letters that the maze is drawn with.
fn is_title(line: &str, rest: Passage<'_>, legend: &Legend<'_>) -> bool {
    let last = rest.text.trim_end().rsplit('\n').next().unwrap_or_default();
    let is_foreign =
        |&letter: &char| !is_marker(letter) && !legend.is_named(letter) && !last.contains(letter);
    let is_word = |word: &str| {
        let mut foreign = word.chars().filter(is_foreign);
        word.len() >= 3 && foreign.next().is_some_and(|first| foreign.any(|other| other != first))
    };
    // With named walls any symbol is a cell, so a line of the right length must look like prose.
    let is_prose = || {
        let mut letters = line.chars();
        line.trim().contains(' ')
            || letters.next().is_some_and(char::is_uppercase)
                && letters.next().is_some_and(char::is_lowercase)
    };
    let could_be_row = (legend.options().names_cells()
        || !legend.options().terrain.is_empty()
        || !legend.options().areas.is_empty())
        && symbols(line).count() == symbols(last).count()
        && (line.chars().any(|symbol| legend.is_named(symbol)) || !is_prose());
    !could_be_row && line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
        || is_undecoded_title(line, last)
}

/// Words in another encoding lose their letters, so they are told from cells by the `last` row's
/// length and signs.
fn is_undecoded_title(line: &str, last: &str) -> bool {
    let is_sign = |symbol: char| !symbol.is_alphanumeric() && !symbol.is_whitespace();
    let has_letter = line.contains(|letter: char| letter.is_lowercase() && !is_marker(letter));
    line.contains(char::REPLACEMENT_CHARACTER)
        && !line.contains(|symbol| is_sign(symbol) && last.contains(symbol))
        && (has_letter || symbols(line.trim_end()).count() != symbols(last).count())
}

/// `10 12`, `10x12` and `10,12` are sizes above rows that have no separators. A lone number could be
/// a row of digits, so it must also be one of the sides, and shorter than the rows.
fn is_size_line(line: &str, rest: Passage<'_>) -> bool {
    let last = rest.text.trim_end().rsplit('\n').next().unwrap_or_default().trim();
    match sizes(line).as_deref() {
        Some([_, _]) => sizes(last).is_none_or(|numbers| numbers.len() == 1),
        Some(&[side]) => {
            let rows =
                rest.filled_lines().filter(|(_, row)| row.trim().len() > line.trim().len()).count();
            last.len() > line.trim().len()
                && !line.starts_with('0')
                && (side == rows || side == symbols(last).count())
        }
        _ => false,
    }
}

/// The whole numbers in `line`, if it holds nothing else and they are few.
fn sizes(line: &str) -> Option<Vec<usize>> {
    let words = line.split([' ', '\t', ',', ';', 'x', 'X', '×']).filter(|word| !word.is_empty());
    words.take(3).map(|word| word.parse().ok().filter(|_| !word.starts_with('+'))).collect()
}
