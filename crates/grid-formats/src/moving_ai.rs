//! Moving AI `.map` files.

use grid_core::Map;
use grid_geometry::{Point, Size};

use crate::FormatError;

pub(crate) fn read(text: &str) -> Result<Map, FormatError> {
    let mut lines = text.lines().skip(1);
    let mut side = |line, key| {
        let found = lines.next().unwrap_or_default();
        let number = found.strip_prefix(key).and_then(|rest| rest.trim().parse().ok());
        number.ok_or_else(|| FormatError::expected(line, key, found))
    };
    let (height, width) = (side(2, "height")?, side(3, "width")?);
    let mut map = Map::new(Size::from_u64(width, height)?);
    lines.next();
    for y in 0..height as usize {
        let row = lines.next().unwrap_or_default();
        if row.len() as u64 != width {
            return Err(FormatError::expected(y + 5, "a row as wide as the map", row));
        }
        for (x, symbol) in row.bytes().enumerate() {
            match symbol {
                b'.' | b'G' | b'S' => {}
                b'@' | b'O' | b'T' | b'W' => map.set_wall(Point::new(x as i64, y as i64), true)?,
                _ => return Err(FormatError::expected(y + 5, "only `.GS@OTW`", row)),
            }
        }
    }
    Ok(map)
}
