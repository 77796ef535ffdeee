//! A table of ratios, as Markdown that also lines up in a terminal.

use std::fmt::{self, Display};
use std::time::Duration;

/// The ratio that a table should show.
#[derive(Clone, Copy, Debug)]
pub enum Target {
    /// The peer takes at least this many times as long as we do.
    Faster(f64),
    /// We take at most this many times as long as the peer.
    Within(f64),
}

impl Target {
    fn verdict(self, ratio: f64) -> String {
        let (bound, limit, is_met) = match self {
            Self::Faster(least) => ("at least", least, ratio >= least),
            Self::Within(most) => ("at most", most, ratio <= most),
        };
        format!("{bound} {limit}×: {}", if is_met { "met" } else { "MISSED" })
    }
}

/// A row's further columns, such as its set-up time and memory.
#[derive(Debug, Default)]
pub struct Notes(Vec<(String, String)>);

impl Notes {
    /// Shows a time under `heading`.
    pub fn time(&mut self, heading: &str, time: Duration) {
        self.text(heading, seconds(time.as_secs_f64()));
    }

    /// Shows an amount of memory under `heading`.
    pub fn bytes(&mut self, heading: &str, bytes: u64) {
        self.text(heading, format_args!("{} MB", three_digits(bytes as f64 / 1e6)));
    }

    /// Shows anything else under `heading`.
    pub fn text(&mut self, heading: &str, value: impl Display) {
        self.0.push((heading.to_owned(), value.to_string()));
    }

    pub(crate) fn append(&mut self, later: Self) {
        self.0.extend(later.0);
    }

    fn under(&self, heading: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == heading).map(|(_, value)| value.as_str())
    }
}

/// Seconds a case, for the sides that ran.
pub(crate) struct Row {
    pub(crate) name: String,
    pub(crate) ours: Option<f64>,
    pub(crate) peer: Option<f64>,
    pub(crate) notes: Notes,
}

#[derive(Default)]
pub(crate) struct Report {
    pub(crate) name: String,
    pub(crate) peer: String,
    pub(crate) target: Option<Target>,
    pub(crate) has_mean: bool,
    pub(crate) rows: Vec<Row>,
}

impl Report {
    pub(crate) fn add(&mut self, row: Row) {
        if row.ours.or(row.peer).is_some() {
            self.rows.push(row);
        }
    }

    /// Every line's cells, by heading.
    fn lines(&self) -> Vec<Notes> {
        let is_slowdown = matches!(self.target, Some(Target::Within(_)));
        let ratio_of = |row: &Row| {
            Some(if is_slowdown { row.ours? / row.peer? } else { row.peer? / row.ours? })
        };
        let add_ratio = |line: &mut Notes, ratio: f64, target: Option<Target>| {
            let heading = if is_slowdown { "as long" } else { "as fast" };
            line.text(heading, format_args!("{}×", three_digits(ratio)));
            target.inspect(|target| line.text("target", target.verdict(ratio)));
        };
        let mut lines = Vec::new();
        for row in &self.rows {
            let mut line = Notes::default();
            line.text(&self.name, &row.name);
            row.ours.inspect(|&time| line.text("gridtrail", seconds(time)));
            row.peer.inspect(|&time| line.text(&self.peer, seconds(time)));
            if let Some(ratio) = ratio_of(row) {
                add_ratio(&mut line, ratio, self.target.filter(|_| !self.has_mean));
            }
            line.0.extend_from_slice(&row.notes.0);
            lines.push(line);
        }
        let logs: Vec<f64> = self.rows.iter().filter_map(ratio_of).map(f64::ln).collect();
        if self.has_mean && !logs.is_empty() {
            let mut line = Notes::default();
            line.text(&self.name, format_args!("geometric mean of {}", logs.len()));
            add_ratio(&mut line, (logs.iter().sum::<f64>() / logs.len() as f64).exp(), self.target);
            lines.push(line);
        }
        lines
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = self.lines();
        let mut columns: Vec<Vec<&str>> = Vec::new();
        for (heading, _) in lines.iter().flat_map(|line| &line.0) {
            if columns.iter().all(|column| column[0] != heading) {
                let cells = lines.iter().map(|line| line.under(heading).unwrap_or(""));
                columns.push([heading, ""].into_iter().chain(cells).collect());
            }
        }
        if columns.is_empty() {
            return Ok(());
        }
        for line in 0..columns[0].len() {
            for (at, column) in columns.iter().enumerate() {
                let width = column.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
                match (line, at) {
                    (1, 0) => write!(f, "|-{:-<width$}-", "")?,
                    (1, _) => write!(f, "|-{:-<width$}:", "")?,
                    (_, 0) => write!(f, "| {:<width$} ", column[line])?,
                    _ => write!(f, "| {:>width$} ", column[line])?,
                }
            }
            writeln!(f, "|")?;
        }
        writeln!(f)
    }
}

fn seconds(time: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| time >= size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", three_digits(time / size))
}

fn three_digits(value: f64) -> String {
    let decimals = usize::from(value < 100.0) + usize::from(value < 10.0);
    format!("{value:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn report(target: Target, has_mean: bool) -> String {
        let (name, peer) = ("maze".to_owned(), "A*".to_owned());
        let mut report = Report { name, peer, target: Some(target), has_mean, rows: Vec::new() };
        for (name, ours, peer) in [("rooms", 2e-5, 4e-3), ("clutter", 0.5, 1.0)] {
            let mut notes = Notes::default();
            notes.bytes("memory", 12_500_000);
            report.add(Row { name: name.to_owned(), ours: Some(ours), peer: Some(peer), notes });
        }
        report.add(Row { name: "skipped".into(), ours: None, peer: None, notes: Notes::default() });
        report.to_string()
    }

    #[test]
    fn a_target_is_held_against_the_geometric_mean() {
        let expected = "\
| maze                | gridtrail |      A* | as fast |  memory |               target |
|---------------------|----------:|--------:|--------:|--------:|---------------------:|
| rooms               |   20.0 µs | 4.00 ms |    200× | 12.5 MB |                      |
| clutter             |    500 ms |  1.00 s |   2.00× | 12.5 MB |                      |
| geometric mean of 2 |           |         |   20.0× |         | at least 30×: MISSED |

";
        assert_eq!(report(Target::Faster(30.0), true), expected);
    }

    #[test]
    fn without_a_mean_each_row_is_judged() {
        let table = report(Target::Within(0.25), false);
        assert!(table.contains("0.01× |    at most 0.25×: met"), "{table}");
        assert!(table.contains("0.50× | at most 0.25×: MISSED"), "{table}");
    }
}
