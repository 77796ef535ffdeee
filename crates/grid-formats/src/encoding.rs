//! Bytes to text, and text to numbered lines.

use std::borrow::Cow;

use crate::error::FormatError;
use crate::memory::check_room;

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
/// If there is a NUL, as in a binary file, in UTF-32 and in UTF-16 with no mark, or no memory for a copy.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    let is_utf_16 = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
    if !is_utf_16 && bytes.contains(&0) {
        return Err(FormatError::NotText);
    }
    if encoding_rs::Encoding::utf8_valid_up_to(bytes) < bytes.len() {
        // The decoder makes room for U+FFFD in place of every byte.
        check_room(3 * bytes.len() as u64)?;
    }
    let mut text = encoding_rs::UTF_8.decode(bytes).0;
    if is_utf_16 && text.contains('\0') {
        return Err(FormatError::NotText);
    }
    if !text.trim_end().contains('\n') && text.contains('\r') {
        let lines = text.split('\r').enumerate().flat_map(|(at, line)| {
            [if at == 0 || line.starts_with('\n') { "" } else { "\n" }, line]
        });
        text = gather(text.len(), lines)?.into();
    }
    match unfenced(&text) {
        Some(inside) => Ok(gather(inside.len(), [inside])?.into()),
        None => Ok(text),
    }
}

/// Joins `pieces`, which have up to `length` bytes in all.
fn gather<'a>(
    length: usize,
    pieces: impl IntoIterator<Item = &'a str>,
) -> Result<String, FormatError> {
    let mut text = String::new();
    text.try_reserve_exact(length)
        .map_err(|_| FormatError::OutOfMemory { bytes: length as u64 })?;
    text.extend(pieces);
    Ok(text)
}

/// What is inside a Markdown code fence, on the same lines as before.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("```")?.trim_end().strip_suffix("```")?;
    Some(&inside[inside.find('\n')?..])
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
