//! Bytes to text.

use std::borrow::Cow;

use crate::FormatError;

/// The text in `bytes`, without its byte order mark.
///
/// # Errors
///
/// If the bytes are not text.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    str::from_utf8(bytes).map(Cow::Borrowed).map_err(|_| FormatError::NotText)
}
