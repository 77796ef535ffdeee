//! The request files of the npm package `snake`.

use serde::Deserialize;
use serde_json::value::RawValue;

use crate::choices::Format;
use crate::error::FormatError;
use crate::json::try_strict_json;

/// A request whose maze is still text, for the same reader as any other array. All but the maze may
/// be left to the options.
pub(crate) struct Request {
    pub(crate) maze: String,
    /// The line of the file that the maze begins on.
    pub(crate) first_line: usize,
    pub(crate) start: Option<[i64; 2]>,
    pub(crate) end: Option<[i64; 2]>,
    pub(crate) heuristic: Option<String>,
}

#[derive(Deserialize)]
struct Fields<'a> {
    #[serde(borrow, alias = "Maze", alias = "MAZE")]
    maze: Option<&'a RawValue>,
    #[serde(borrow, alias = "Start", alias = "START")]
    start: Option<&'a RawValue>,
    #[serde(borrow, alias = "End", alias = "END")]
    end: Option<&'a RawValue>,
    #[serde(alias = "Heuristic", alias = "HEURISTIC")]
    heuristic: Option<String>,
}

/// The request in `text`, unless it holds something else.
pub(crate) fn read(text: &str) -> Result<Option<Request>, FormatError> {
    let may_be_request = text.bytes().take(4096).any(|byte| byte == b'{');
    let has_maze = |text: &str| ["maze", "Maze", "MAZE"].iter().any(|key| text.contains(key));
    if !may_be_request || !has_maze(text) {
        return Ok(None);
    }
    let Some(text) = try_strict_json(text)?.filter(|strict| has_maze(strict)) else {
        return Ok(None);
    };
    let fields: Fields<'_> = serde_json::from_str(&text)
        .map_err(|error| FormatError::invalid(Format::Classic, error))?;
    let is_request = fields.start.or(fields.end).is_some() || fields.heuristic.is_some();
    let Some(maze) = fields.maze.filter(|_| is_request).map(RawValue::get) else { return Ok(None) };
    let before = &text[..maze.as_ptr().addr() - text.as_ptr().addr()];
    Ok(Some(Request {
        maze: maze.to_owned(),
        start: fields.start.map(|start| point("start", start)).transpose()?,
        end: fields.end.map(|end| point("end", end)).transpose()?,
        heuristic: fields.heuristic,
        first_line: before.matches('\n').count() + 1,
    }))
}

/// The npm package writes its own coordinates as strings at times, and other programs as `3.0`.
fn point(role: &str, value: &RawValue) -> Result<[i64; 2], FormatError> {
    let whole = |text: &str| {
        let number: f64 = text.trim().trim_matches('"').parse().ok()?;
        (number.fract() == 0.0).then_some(number as i64)
    };
    let inside = value.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let xy = inside
        .and_then(|inside| inside.split_once(','))
        .and_then(|(x, y)| Some([whole(x)?, whole(y)?]));
    xy.ok_or_else(|| {
        FormatError::invalid(
            Format::Classic,
            format_args!("the {role} is {:.40}; it must be two whole numbers, [x, y]", value.get()),
        )
    })
}
