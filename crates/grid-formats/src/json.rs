//! JSON as people write it by hand, made strict.

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use crate::encoding::MOST_HEADING_LINES;
use crate::error::FormatError;
use crate::memory::check_room;

/// The JSON object that `text` holds, if it holds one, without what JSON forbids: a title above it,
/// comments, trailing commas, bare keys, single quotes, a last semicolon, and line ends inside strings.
///
/// Every line keeps its number, and any other mistake is kept for a JSON parser to report.
///
/// ```
/// let strict = grid_formats::strict_json("{rows: 3, moves: 'RRD',}; ");
/// assert_eq!(strict.as_deref().map(str::trim), Some(r#"{"rows": 3, "moves": "RRD" }"#));
/// ```
pub fn strict_json(text: &str) -> Option<String> {
    let is_title = |line: &&str| !line.contains(['{', '[']);
    let titles = text.split_inclusive('\n').take(MOST_HEADING_LINES).take_while(is_title);
    let (title, object) = text.split_at(titles.map(str::len).sum());
    // A second brace opens an array in C.
    if object.trim_start().strip_prefix('{')?.trim_start().starts_with('{') {
        return None;
    }
    let mut strict: String = title.matches('\n').collect();
    let mut scanner = Scanner::new(object, &ScannerOptions::default());
    let (mut copied, mut comma) = (0, None);
    while let Ok(Some(token)) = scanner.scan() {
        strict.push_str(&object[copied..scanner.token_start()]);
        copied = scanner.token_end();
        let (written, last_comma) = (&object[scanner.token_start()..copied], comma.take());
        let is_key = object[copied..].trim_start().starts_with(':');
        match token {
            Token::CommentLine(_) | Token::CommentBlock(_) => comma = last_comma,
            Token::String(string) => strict += &serde_json::to_string(&string).ok()?,
            Token::Word(_) | Token::Number(_) if is_key => strict.extend(["\"", written, "\""]),
            Token::CloseBrace | Token::CloseBracket => {
                last_comma.into_iter().for_each(|at| strict.replace_range(at..=at, " "));
                strict.push_str(written);
            }
            _ => {
                comma = (token == Token::Comma).then_some(strict.len());
                strict.push_str(written);
            }
        }
        strict.extend(written.matches('\n'));
    }
    Some(strict + &strip_last_semicolon(&object[copied..]))
}

/// [`strict_json`], if there is room for its copy to grow, and for a string that it rewrites.
pub(crate) fn try_strict_json(text: &str) -> Result<Option<String>, FormatError> {
    check_room(4 * text.len() as u64)?;
    Ok(strict_json(text))
}

/// `json` with each `3.0` as `3`. Godot, for one, writes back every number that it read with a point.
pub(crate) fn without_zero_fractions(json: &str) -> String {
    let mut scanner = Scanner::new(json, &ScannerOptions::default());
    let (mut whole, mut copied) = (String::with_capacity(json.len()), 0);
    while let Ok(Some(token)) = scanner.scan() {
        if matches!(token, Token::Number(number) if number.ends_with(".0")) {
            // The spaces keep the columns that errors name.
            whole.extend([&json[copied..scanner.token_end() - 2], "  "]);
            copied = scanner.token_end();
        }
    }
    whole + &json[copied..]
}

fn strip_last_semicolon(rest: &str) -> String {
    let is_comment = |line: &str| line.trim().is_empty() || line.trim_start().starts_with("//");
    match rest.trim_start().strip_prefix(';') {
        Some(after) if after.lines().all(is_comment) => rest.matches('\n').collect(),
        _ => rest.to_owned(),
    }
}
