//! Markdown tables, as GitHub Flavored Markdown writes them.

use crate::encoding::{MOST_HEADING_LINES, Passage};
use crate::legend::Legend;

/// A row's cells, without the bars at its ends or any emphasis.
fn cells(row: &str) -> impl Iterator<Item = &str> {
    let row = row.trim();
    let row = row.strip_prefix('|').unwrap_or(row);
    row.strip_suffix('|').unwrap_or(row).split('|').map(|cell| {
        let cell = cell.trim();
        let inside = ["**", "__", "`", "*"]
            .into_iter()
            .find_map(|mark| cell.strip_prefix(mark)?.strip_suffix(mark))
            .filter(|inside| !inside.is_empty());
        inside.or(cell.strip_prefix('\\').filter(|escaped| escaped.len() == 1)).unwrap_or(cell)
    })
}

/// The line of the header, and of the delimiter row below it.
fn find_header(passage: Passage<'_>) -> Option<(usize, usize)> {
    let mut rows =
        passage.filled_lines().take(MOST_HEADING_LINES).filter(|row| row.1.contains('|'));
    let ((line, header), (next, rule)) = (rows.next()?, rows.next()?);
    let is_dashes = |cell: &str| {
        let dashes = cell.trim_matches(':');
        !dashes.is_empty() && dashes.bytes().all(|byte| byte == b'-')
    };
    // `| - | - |` and `|-|-|` may be walls, unless the row above is spaced as a table's is.
    let is_rule = cells(rule).all(is_dashes)
        && (cells(rule).all(|cell| cell.len() > 1)
            || header.contains(" | ") && !rule.contains(' '));
    (is_rule && cells(rule).count() == cells(header).count()).then_some((line, next))
}

/// A drawing may have such a row too, but its other rows are not cells between as many bars.
pub(crate) fn is_markdown(passage: Passage<'_>, legend: &Legend<'_>) -> bool {
    find_header(passage).is_some_and(|(header, rule)| {
        let mut rows = passage.after(header - 1).filled_lines().take(MOST_HEADING_LINES);
        let width = rows.next().map_or(0, |(_, row)| cells(row).count());
        let is_row = |row: &str| {
            cells(row).count() == width
                && cells(row).skip(1).all(|cell| cell.is_empty() || legend.is_cell(cell))
        };
        let mut below =
            rows.filter(|&(line, row)| line > rule && row.contains(['|', '+'])).peekable();
        width > 1 && below.peek().is_some() && below.all(|(_, row)| is_row(row))
    })
}

/// The table with tabs between its cells, each row on the line where it was.
pub(super) fn to_tabs(passage: Passage<'_>, legend: &Legend<'_>) -> String {
    let (header, rule) = find_header(passage).unwrap_or_default();
    let may_skip = !legend.options().no_header;
    let mut text = String::new();
    for (line, row) in passage.lines() {
        // Markdown demands a header, so a maze that has none is given blanks or numbers.
        let counts_from =
            |first: usize| cells(row).zip(first..).all(|(cell, at)| cell.parse() == Ok(at));
        let is_filler = || {
            cells(row).all(str::is_empty)
                || cells(row).count() > 2 && counts_from(0)
                || counts_from(1)
        };
        if line == rule || row.trim().is_empty() {
        } else if may_skip && (!row.contains('|') || line == header && is_filler()) {
            legend.log().skipped(line, line);
        } else {
            text += &cells(row).collect::<Vec<_>>().join("\t");
        }
        text.push('\n');
    }
    text
}
