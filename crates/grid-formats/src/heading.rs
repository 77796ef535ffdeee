//! Titles and size lines above a maze that has a character for each cell.

use crate::encoding::Passage;
use crate::legend::{Legend, is_marker, symbols};

/// No heading has more lines, or longer ones.
pub(crate) const MOST_LINES: usize = 32;
const LONGEST_LINE: usize = 1000;

/// The passage below any titles and size lines.
pub(crate) fn skip<'a>(passage: Passage<'a>, legend: &Legend<'_>) -> Passage<'a> {
    let mut body = passage;
    for (number, line) in passage.filled_lines().take(MOST_LINES) {
        let rest = body.after(number);
        if line.len() > LONGEST_LINE || rest.filled_lines().next().is_none() {
            break;
        }
        if !is_title(line, rest, legend) && !is_size_line(line, rest) {
            break;
        }
        body = rest;
    }
    body
}

/// A title has a word in it, and is not drawn with the letters that the maze is drawn with.
fn is_title(line: &str, rest: Passage<'_>, legend: &Legend<'_>) -> bool {
    let last = rest.text.trim_end().rsplit('\n').next().unwrap_or_default();
    let is_foreign = |&letter: &char| {
        !is_marker(letter) && !legend.is_named_wall(letter) && !last.contains(letter)
    };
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
    let could_be_row = legend.options().walls.is_some()
        && symbols(line).count() == symbols(last).count()
        && (line.chars().any(|symbol| legend.is_named_wall(symbol)) || !is_prose());
    !could_be_row && line.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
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
