//! What parsing a file will take, counted beforehand, since the parsers abort when memory runs out.

use crate::choices::Format;
use crate::error::FormatError;
use crate::memory::check_room;

/// The most that a parsed record takes, and each value in one.
const RECORD_BYTES: u64 = 768;
const VALUE_BYTES: u64 = 160;
/// A file may have this many values for each record that it may have.
const VALUES_TO_A_RECORD: u64 = 16;
/// No list of cells lies deeper: `serde_json` stops there.
const DEEPEST: usize = 128;

#[derive(Default)]
pub(crate) struct Weight {
    /// XML elements, JSON objects, and the lists in a list, which serde takes for objects too.
    pub(crate) records: u64,
    /// XML attributes, and the members and items of JSON.
    pub(crate) values: u64,
    /// For all else.
    pub(crate) bytes: u64,
}

impl Weight {
    /// `item_bytes` is given the keys that lead to each list. For a long list of cells or the like,
    /// it returns the bytes that an item takes, and what is in that list is not counted otherwise.
    pub(crate) fn of_json(text: &str, item_bytes: impl Fn(&[&str]) -> Option<u64>) -> Self {
        let mut weight = Self { bytes: text.len() as u64, ..Self::default() };
        let (mut keys, mut depth) = (Vec::new(), 0_usize);
        let (mut key, mut last) = ("", "");
        // The depth of the long list that is open, and the bytes of each of its items.
        let mut list = None;
        for token in json_tokens(text) {
            match (token.as_bytes()[0], list) {
                (b'"', _) => key = token.trim_matches('"'),
                (b'{' | b'[', Some(_)) => depth += 1,
                (opening @ (b'{' | b'['), None) => {
                    depth += 1;
                    weight.records += u64::from(opening == b'{' || last != ":");
                    keys.extend((depth <= DEEPEST).then_some(if last == ":" { key } else { "" }));
                    if opening == b'[' && last == ":" && depth <= DEEPEST {
                        list = item_bytes(&keys).map(|bytes| (depth, bytes));
                    }
                }
                (b'}' | b']', _) => {
                    list = list.filter(|&(own, _)| own < depth);
                    depth = depth.saturating_sub(1);
                    keys.truncate(depth);
                }
                (b',', Some((own, bytes))) if own == depth => weight.bytes += bytes,
                (b',', None) => weight.values += 1,
                _ => {}
            }
            last = token;
        }
        weight
    }

    /// Refuses a file that has over `most_records`, or too many values, or that would not fit.
    pub(crate) fn check(&self, format: Format, most_records: u64) -> Result<(), FormatError> {
        let most_values = most_records * VALUES_TO_A_RECORD;
        let limit = match () {
            () if self.records > most_records => format!("{most_records} elements or objects"),
            () if self.values > most_values => format!("{most_values} attributes or values"),
            () => {
                let parts = self.records * RECORD_BYTES + self.values * VALUE_BYTES;
                return check_room(parts + self.bytes);
            }
        };
        Err(FormatError::invalid(format, format_args!("the file is past the limit of {limit}")))
    }
}

/// The punctuation of JSON, and its strings with their quotes. Unlike a parser, it allocates nothing.
fn json_tokens(mut text: &str) -> impl Iterator<Item = &str> {
    let is_token = |byte| matches!(byte, b'{' | b'}' | b'[' | b']' | b',' | b':' | b'"');
    std::iter::from_fn(move || {
        let (token, rest) = split_token(&text[text.bytes().position(is_token)?..])?;
        text = rest;
        Some(token)
    })
}

/// The strings alone, which are found far faster among long lists of numbers.
#[cfg(any(feature = "tiled", feature = "ldtk"))]
pub(crate) fn json_strings(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (token, rest) = split_token(&text[text.find('"')?..])?;
        text = rest;
        Some(token)
    })
}

/// The string or the one sign that `text` begins with, and the rest.
#[inline]
fn split_token(text: &str) -> Option<(&str, &str)> {
    let mut is_escaped = true;
    let is_closing = |byte| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    };
    let last = if text.starts_with('"') { text.bytes().position(is_closing)? } else { 0 };
    Some(text.split_at(last + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_hide_their_punctuation_and_long_lists_count_by_the_item() {
        let text = r#"{"a": "{,\"[\\", "b": {"cells": [1, [2, 3], {}]}, "cells": [[], 4]}"#;
        let weight = Weight::of_json(text, |keys| (keys == ["", "b", "cells"]).then_some(1000));
        assert_eq!((weight.records, weight.values), (3, 3));
        assert_eq!(weight.bytes, 2000 + text.len() as u64);
    }
}
