//! Disjoint intervals of cells on parallel lines, indexed by line.

use alloc::vec::Vec;
use core::hint::black_box;
use core::ops::RangeInclusive;

use grid_geometry::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Slope {
    Horizontal,
    Vertical,
    Falling,
    Rising,
}

impl Slope {
    /// Which line of this slope `point` is on.
    pub(crate) fn line(self, Point { x, y }: Point) -> i64 {
        match self {
            Self::Horizontal => y,
            Self::Vertical => x,
            Self::Falling => y - x,
            Self::Rising => y + x,
        }
    }

    /// Where on its line `point` is.
    pub(crate) fn along(self, point: Point) -> i64 {
        if self == Self::Vertical { point.y } else { point.x }
    }

    pub(crate) fn point(self, line: i64, along: i64) -> Point {
        match self {
            Self::Horizontal => Point::new(along, line),
            Self::Vertical => Point::new(line, along),
            Self::Falling => Point::new(along, line + along),
            Self::Rising => Point::new(along, line - along),
        }
    }
}

/// The cells from `first` to `last` along a line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) line: i64,
    pub(crate) first: i64,
    pub(crate) last: i64,
}

/// Spans of one slope that do not overlap, sorted by line and then along it.
pub(crate) struct Family {
    pub(crate) slope: Slope,
    pub(crate) spans: Vec<Span>,
    /// The lines that have spans.
    lines: Vec<i64>,
    /// For each of `lines`, the index of its first span; and last, the number of spans.
    firsts: Vec<usize>,
    /// Line numbers fall in buckets of `1 << shift`, from the first. For each, how many of `lines`
    /// come before it.
    directory: Vec<u32>,
    shift: u32,
}

impl Family {
    pub(crate) fn new(slope: Slope, mut spans: Vec<Span>) -> Self {
        spans.sort_unstable_by_key(|span| (span.line, span.first));
        spans.dedup_by(|next, kept| {
            let overlaps = next.line == kept.line && next.first <= kept.last + 1;
            if overlaps {
                kept.last = kept.last.max(next.last);
            }
            overlaps
        });
        let (mut lines, mut firsts) = (Vec::new(), Vec::from([0]));
        for on_line in spans.chunk_by(|one, next| one.line == next.line) {
            firsts.push(firsts[lines.len()] + on_line.len());
            lines.push(on_line[0].line);
        }
        let width = lines.last().map_or(0, |last| last - lines[0]);
        let (shift, mut directory) = ((width / lines.len().max(1) as i64 + 1).ilog2(), Vec::new());
        for (before, line) in (0..).zip(&lines) {
            directory.resize(((line - lines[0]) >> shift) as usize + 1, before);
        }
        directory.push(lines.len() as u32);
        Self { slope, spans, lines, firsts, directory, shift }
    }

    pub(crate) fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// How many of the lines come before `line`. The directory spares most of a binary search, whose
    /// jumps through memory would make a large trail slow.
    pub(crate) fn lines_before(&self, line: i64) -> usize {
        match self.bucket_of(line) {
            Some([first, end]) => {
                first as usize
                    + self.lines[first as usize..end as usize]
                        .partition_point(|&other| other < line)
            }
            None if self.lines.first().is_some_and(|&lowest| line < lowest) => 0,
            None => self.lines.len(),
        }
    }

    /// How many lines come before the bucket that holds `line`, and how many before the next.
    fn bucket_of(&self, line: i64) -> Option<[u32; 2]> {
        let bucket = usize::try_from((line - self.lines.first()?) >> self.shift).ok()?;
        self.directory.get(bucket..)?.first_chunk().copied()
    }

    /// Iterates over `spans`, prefetching what `lines_before` will read for the lines that `ask` gives.
    /// A batch is prefetched in a loop with no branch to mispredict, so its waits for memory overlap.
    pub(crate) fn prefetching<const N: usize>(
        &self,
        spans: &[Span],
        ask: impl Fn(&Span) -> [i64; N],
    ) -> impl Iterator<Item = Span> {
        let line_near = move |line| self.lines.get(self.bucket_of(line)?[0] as usize);
        spans.chunks(64).flat_map(move |batch| {
            black_box(batch.iter().flat_map(&ask).filter_map(line_near).max());
            batch.iter().copied()
        })
    }

    pub(crate) fn cells(&self) -> u64 {
        self.spans.iter().map(|span| (span.last - span.first + 1) as u64).sum()
    }

    pub(crate) fn covers(&self, point: Point) -> bool {
        let nth = self.lines_before(self.slope.line(point));
        self.lines.get(nth) == Some(&self.slope.line(point)) && self.covers_on(nth, point)
    }

    /// Whether the `nth` line, which `point` is on, has a span there.
    fn covers_on(&self, nth: usize, point: Point) -> bool {
        let (spans, along) =
            (&self.spans[self.firsts[nth]..self.firsts[nth + 1]], self.slope.along(point));
        spans
            .get(spans.partition_point(|span| span.last < along))
            .is_some_and(|span| span.first <= along)
    }

    /// The cells of a diagonal span that this family covers too. Only those on its lines are tried.
    pub(crate) fn shared_with(&self, slope: Slope, span: Span) -> impl Iterator<Item = Point> {
        let line_at = move |along| self.slope.line(slope.point(span.line, along));
        let (first, last) = (line_at(span.first), line_at(span.last));
        let (per_cell, crossed): (i64, RangeInclusive<i64>) =
            (line_at(span.first + 1) - first, first.min(last)..=first.max(last));
        let skipped = self.lines_before(*crossed.start());
        let lines = (skipped..)
            .zip(&self.lines[skipped..])
            .take_while(move |(_, line)| crossed.contains(line));
        lines.filter_map(move |(nth, line)| {
            // Two diagonals may cross between cells.
            let point = slope.point(span.line, span.first + (line - first) / per_cell);
            (self.slope.line(point) == *line && self.covers_on(nth, point)).then_some(point)
        })
    }
}
