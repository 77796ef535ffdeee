//! What the terminal can show: its room, its colours, and only printable text.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use grid_core::Scene;
use grid_geometry::Size;
use terminal_size::{Height, Width, terminal_size_of};

/// Cells across and down when the output is a file or a pipe.
const PIPED_SIDE: u32 = 200;
/// Lines kept free for the summary under a scene, and for the prompt.
const SUMMARY_LINES: u32 = 3;

/// The largest scene that standard output has room for, at two columns a cell.
pub(crate) fn room() -> Size {
    let size = match terminal_size_of(io::stdout()) {
        Some((Width(columns), Height(lines))) => {
            let rows = u32::from(lines).saturating_sub(SUMMARY_LINES);
            Size::new((u32::from(columns) / 2).max(1), rows.max(1))
        }
        None => Size::new(PIPED_SIDE, PIPED_SIDE),
    };
    size.unwrap_or(Size::ONE)
}

/// Whether standard output wants colour, going by the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn has_color() -> bool {
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}

pub(crate) fn write_scene(out: &mut dyn Write, scene: &Scene) -> io::Result<()> {
    if has_color() { write!(out, "{}", scene.colored()) } else { write!(out, "{scene}") }?;
    match scene.scale() {
        1 => Ok(()),
        scale => writeln!(out, "Scaled down: each cell shown is {scale} × {scale}."),
    }
}

/// Whether `symbol` is a control character, a line or paragraph separator, or one of Unicode's
/// `Bidi_Control` characters, which reorder the text around them.
pub(crate) fn drives_terminal(symbol: char) -> bool {
    symbol.is_control()
        || matches!(
            symbol,
            '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
        )
}

/// `text` with its control characters spelled out, so that a file cannot drive the terminal.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if drives_terminal(symbol) {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}
