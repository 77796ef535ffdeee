//! A progress bar on standard error, drawn only when that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that counts `total` of `things`, and vanishes when dropped.
pub(crate) fn progress_bar(total: u64, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total)
        .with_style(style)
        .with_message(things)
        .with_finish(ProgressFinish::AndClear)
}
