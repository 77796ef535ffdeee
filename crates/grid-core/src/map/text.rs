//! The one strict reader and writer of `#.SE` text.

use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use grid_geometry::{Point, Size};

use crate::{BitGrid, Map, MapError};

impl FromStr for Map {
    type Err = MapError;

    fn from_str(text: &str) -> Result<Self, MapError> {
        let mut map = Self::new(measure(text)?);
        for (y, row) in text.lines().enumerate() {
            for (x, symbol) in row.chars().enumerate() {
                let point = Point::new(x as i64, y as i64);
                let (line, column) = (y + 1, x + 1);
                match symbol {
                    '.' => {}
                    '#' => map.walls.set(point, true),
                    'S' if map.start.is_none() => map.start = Some(point),
                    'S' => return Err(MapError::SecondStart { line, column }),
                    'E' => map.ends.push(point),
                    _ => return Err(MapError::UnknownSymbol { line, column, symbol }),
                }
            }
        }
        Ok(map)
    }
}

/// The size of the map in `text`, if all its rows are equally long.
fn measure(text: &str) -> Result<Size, MapError> {
    let mut lengths = text.lines().map(|row| row.chars().count()).peekable();
    let expected = lengths.peek().copied().unwrap_or(0);
    let mut line = 0;
    for length in lengths {
        line += 1;
        if length != expected {
            return Err(MapError::RaggedRow { line, length, expected });
        }
    }
    Ok(Size::from_u64(expected as u64, line as u64)?)
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut ends = BitGrid::new(self.size());
        self.ends.iter().for_each(|&end| ends.set(end, true));
        let symbol = |point| match point {
            _ if self.start == Some(point) => 'S',
            _ if ends.get(point) => 'E',
            _ if self.is_wall(point) => '#',
            _ => '.',
        };
        let mut row = String::new();
        for y in 0..i64::from(self.size().height()) {
            row.clear();
            row.extend((0..i64::from(self.size().width())).map(|x| symbol(Point::new(x, y))));
            writeln!(f, "{row}")?;
        }
        Ok(())
    }
}
