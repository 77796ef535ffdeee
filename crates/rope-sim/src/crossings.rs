//! Counts where level and upright spans cross, which may be far more often than there are spans.
//!
//! A sweep goes down the rows and keeps a tally of the upright spans that it is within, by column.

use alloc::vec;
use alloc::vec::Vec;

use crate::lines::{Family, Span};

pub(crate) fn count_crossings(level: &Family, upright: &Family) -> u64 {
    let mut changes = Vec::with_capacity(2 * upright.spans.len());
    for (column, on_line) in
        (0_u32..).zip(upright.spans.chunk_by(|one, next| one.line == next.line))
    {
        for span in on_line {
            changes.extend([
                Change { row: span.first, column, amount: 1 },
                Change { row: span.last + 1, column, amount: -1 },
            ]);
        }
    }
    changes.sort_unstable_by_key(|change| change.row);

    let (mut tally, mut changes, mut crossings) =
        (Tally(vec![0; upright.line_count()]), changes.iter().peekable(), 0);
    let ends = |span: &Span| [span.first, span.last + 1];
    for span in upright.reading_ahead(&level.spans, ends) {
        while let Some(change) = changes.next_if(|change| change.row <= span.line) {
            tally.add(change.column as usize, change.amount);
        }
        let [before, through] = ends(&span).map(|x| tally.before(upright.lines_before(x)));
        crossings += (through - before) as u64;
    }
    crossings
}

/// An upright span begins or ends. Columns are numbered among the lines that have spans.
struct Change {
    row: i64,
    column: u32,
    amount: i32,
}

/// A Fenwick tree: entry `i` sums the columns from `i & (i + 1)` to `i`.
struct Tally(Vec<i32>);

impl Tally {
    fn add(&mut self, mut column: usize, amount: i32) {
        while let Some(sum) = self.0.get_mut(column) {
            *sum += amount;
            column |= column + 1;
        }
    }

    fn before(&self, mut column: usize) -> i32 {
        let mut sum = 0;
        while column > 0 {
            sum += self.0[column - 1];
            column &= column - 1;
        }
        sum
    }
}
