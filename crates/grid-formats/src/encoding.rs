//! Bytes to text, and text to numbered lines.

use std::borrow::Cow;

use crate::error::FormatError;

/// No heading has more lines.
pub(crate) const MOST_HEADING_LINES: usize = 32;

/// The text in `bytes`, without its byte order mark.
///
/// It reads UTF-8, and UTF-16 with its mark. Other bytes become U+FFFD, which does no harm in a title
/// or a comment. Lines that end in a lone CR end in LF instead, and a Markdown code fence around it
/// all is dropped.
///
/// ```
/// assert_eq!(grid_formats::decode_text(b"\xff\xfeS\0E\0")?, "SE");
/// # Ok::<(), grid_formats::FormatError>(())
/// ```
///
/// # Errors
///
/// If there is a NUL, as in a binary file, in UTF-32 and in UTF-16 with no mark.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    let text = match encoding_rs::UTF_8.decode(bytes).0 {
        text if text.contains('\0') => return Err(FormatError::NotText),
        text if text.trim_end().contains('\n') || !text.contains('\r') => text,
        text => text.replace("\r\n", "\n").replace('\r', "\n").into(),
    };
    Ok(unfenced(&text).map_or(text, Cow::Owned))
}

/// What is inside a Markdown code fence, on the same lines as before.
fn unfenced(text: &str) -> Option<String> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    Some(inside[inside.find('\n')?..].to_owned())
}

/// Refuses cells that were not UTF-8, since what they were cannot be known.
pub(crate) fn check_decoded(cells: &str, line: usize) -> Result<(), FormatError> {
    match cells.contains(char::REPLACEMENT_CHARACTER) {
        true => Err(FormatError::NotUtf8 { line }),
        false => Ok(()),
    }
}

/// Some whole lines of a file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Passage<'a> {
    pub(crate) text: &'a str,
    /// The number of its first line in the file, from 1.
    pub(crate) first_line: usize,
}

impl<'a> Passage<'a> {
    /// DOS programs end a file with Ctrl-Z.
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text: text.trim_end_matches('\x1a'), first_line: 1 }
    }

    /// Each line's number and its text, without its line end.
    pub(crate) fn lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        (self.first_line..).zip(self.text.lines().map(|line| line.trim_end_matches('\r')))
    }

    /// The lines that hold more than white space.
    pub(crate) fn filled_lines(self) -> impl Iterator<Item = (usize, &'a str)> + Clone {
        self.lines().filter(|(_, line)| !line.trim_start().is_empty())
    }

    /// The lines below the one numbered `line`.
    pub(crate) fn after(self, line: usize) -> Self {
        let passed =
            self.text.split_inclusive('\n').take(line + 1 - self.first_line).map(str::len).sum();
        Self { text: &self.text[passed..], first_line: line + 1 }
    }
}
