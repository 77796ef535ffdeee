//! A progress bar on standard error, drawn only when that is a terminal.

use std::time::Duration;

use grid_geometry::Size;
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

/// Whether work on a map of this size takes long enough to be seen.
pub(crate) fn is_large(size: Size) -> bool {
    size.area() > 1 << 22
}

/// Shows that work on a large map goes on, where there is no telling how much is left.
pub(crate) fn spinner(size: Size, work: &'static str) -> Option<ProgressBar> {
    let bar = is_large(size).then(ProgressBar::new_spinner)?;
    let bar = bar.with_message(work).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    Some(bar)
}
