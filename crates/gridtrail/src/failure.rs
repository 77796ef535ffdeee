//! Bad input or usage, told to the user as the file, the cause and what helps.

use std::fmt::Display;
use std::io::Write;
use std::path::Path;

use anstyle::{AnsiColor, Style};

use crate::terminal::printable;

#[derive(Debug)]
pub(crate) struct Failure {
    message: String,
    hint: Option<String>,
}

impl Failure {
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { message: cause.to_string(), hint: None }
    }

    /// Names the file that the cause was found in.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self { message: format!("{}: {}", file_name(path), self.message), ..self }
    }

    /// Adds the way out, such as the flag that helps.
    pub(crate) fn hint(self, hint: impl Display) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    pub(crate) fn report(&self) {
        tell("error", AnsiColor::Red, &self.message);
        if let Some(hint) = &self.hint {
            tell("hint", AnsiColor::Cyan, hint);
        }
    }
}

/// What messages call the input at `path`.
pub(crate) fn file_name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".to_owned() } else { path.display().to_string() }
}

/// Tells of a guess, or of something else that shapes the result.
pub(crate) fn note(text: impl Display) {
    tell("note", AnsiColor::Cyan, &text.to_string());
}

/// Tells of something that was asked for, but has no effect or is lost.
pub(crate) fn warn(text: impl Display) {
    tell("warning", AnsiColor::Yellow, &text.to_string());
}

/// Writes one labelled line to standard error.
fn tell(label: &str, color: AnsiColor, text: &str) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(text));
}
