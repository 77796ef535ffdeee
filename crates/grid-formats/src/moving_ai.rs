//! Moving AI `.map` files, as <https://movingai.com/benchmarks/formats.html> describes them.

use grid_core::{BitGrid, Map};
use grid_geometry::{Point, Size};

use crate::FormatError;
use crate::encoding::Passage;
use crate::heading::MOST_LINES;
use crate::legend::Legend;

fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let mut words = line.split_whitespace();
    Some((words.next()?, words.next().unwrap_or_default())).filter(|_| words.next().is_none())
}

fn has_key(line: &str, wanted: &str) -> bool {
    key_and_value(line).is_some_and(|(key, value)| {
        key.eq_ignore_ascii_case(wanted) && value.is_empty() == (wanted == "map")
    })
}

pub(crate) fn is_map(passage: Passage<'_>) -> bool {
    let has = |key| passage.filled_lines().take(MOST_LINES).any(|(_, line)| has_key(line, key));
    let is_octile = |(_, line)| {
        key_and_value(line)
            .is_some_and(|(_, value)| has_key(line, "type") && value.eq_ignore_ascii_case("octile"))
    };
    passage.filled_lines().take(MOST_LINES).any(is_octile)
        || has("height") && has("width") && has("map")
}

/// Swamp (`S`) is open. Water (`W`) cannot be entered from land, so it is a wall.
pub(crate) fn read(passage: Passage<'_>, legend: &Legend<'_>) -> Result<Map, FormatError> {
    let (size, body) = read_header(passage)?;
    let (width, height) = (size.width() as usize, size.height() as usize);
    let rows = body.filled_lines().count();
    if rows != height {
        return Err(FormatError::WrongHeight { rows, expected: height });
    }
    let mut walls = BitGrid::new(size);
    for (y, (line, row)) in body.filled_lines().enumerate() {
        let (row, mut length, mut bits) = (row.trim(), 0, 0);
        for symbol in row.chars() {
            let is_wall = match symbol.to_ascii_uppercase() {
                _ if legend.options().walls.is_some() => legend.is_named_wall(symbol),
                '.' | 'G' | 'S' => false,
                '@' | 'O' | 'T' | 'W' => true,
                _ => {
                    return Err(FormatError::UnknownSymbol {
                        line,
                        column: length + 1,
                        symbol: symbol.into(),
                    });
                }
            };
            bits |= u64::from(is_wall) << (length % 64);
            length += 1;
            if length % 64 == 0 || length == width {
                walls.set_word(
                    Point::new(((length - 1) / 64 * 64) as i64, y as i64),
                    std::mem::take(&mut bits),
                );
            }
        }
        if length != width {
            return Err(FormatError::RaggedRow {
                line,
                row: y + 1,
                length,
                expected: width,
                by_header: true,
            });
        }
    }
    Ok(Map::from_walls(walls))
}

fn read_header(passage: Passage<'_>) -> Result<(Size, Passage<'_>), FormatError> {
    let header = || passage.filled_lines().take(MOST_LINES);
    let find = |key, expected| {
        let missing = || {
            FormatError::expected(header().take(4).last().map_or(1, |(line, _)| line), expected, "")
        };
        header().find(|&(_, line)| has_key(line, key)).ok_or_else(missing)
    };
    let side = |key, expected| {
        let (line, text) = find(key, expected)?;
        key_and_value(text)
            .and_then(|(_, value)| value.parse().ok())
            .ok_or_else(|| FormatError::expected(line, expected, text))
    };
    let height = side("height", "a header line such as \"height 512\"")?;
    let size = Size::from_u64(side("width", "a header line such as \"width 512\"")?, height)?;
    Ok((size, passage.after(find("map", "the header line \"map\"")?.0)))
}
