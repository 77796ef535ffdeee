//! Maps that the first playground saved: text, a table or thin walls, below a comment that gives
//! the rest of the map as the command's flags.

use grid_core::{Map, Portal};
use grid_geometry::{HexLayout, Point};

use crate::choices::{Format, Margin};
use crate::encoding::Passage;
use crate::error::FormatError;
use crate::note::Log;
use crate::options::ReadOptions;
use crate::reading::Reading;

const OPENINGS: [&str; 2] = [
    "; gridtrail maze solve maze.txt --input-format ",
    "; gridtrail maze solve maze.csv --input-format ",
];

#[derive(Default)]
pub(crate) struct FlagLine {
    /// Its number in the file.
    line: usize,
    format: Format,
    costs: bool,
    start: Option<Point>,
    ends: Vec<Point>,
    hex: Option<HexLayout>,
    wrap: bool,
    portals: Vec<Portal>,
}

impl FlagLine {
    /// The comment that `passage` begins with. One with any other flag is its writer's own note.
    pub(crate) fn of(passage: Passage<'_>) -> Option<Self> {
        let (line, text) = passage.filled_lines().next()?;
        let flags = OPENINGS.iter().find_map(|opening| text.trim_start().strip_prefix(opening))?;
        let mut words = flags.split_whitespace();
        let mut found = Self { line, format: words.next()?.parse().ok()?, ..Self::default() };
        while let Some(flag) = words.next() {
            match flag {
                "--costs" => found.costs = true,
                "--wrap" => found.wrap = true,
                "--start" => found.start = Some(point(words.next()?)?),
                "--end" => found.ends.push(point(words.next()?)?),
                "--portal" => found.portals.push(portal(words.next()?, Portal::two_way)?),
                "--one-way-portal" => found.portals.push(portal(words.next()?, Portal::one_way)?),
                "--hex" => {
                    let name = words.next()?;
                    found.hex = Some(HexLayout::ALL.into_iter().find(|hex| hex.name() == name)?);
                }
                _ => return None,
            }
        }
        Some(found)
    }

    /// Reads the cells below the comment. What is `given` goes before what the comment says.
    pub(crate) fn read(
        self,
        passage: Passage<'_>,
        given: &ReadOptions,
        log: &Log,
    ) -> Result<Reading, FormatError> {
        let mut options = given.clone().costs(given.costs || self.costs).gaps_in_text(false);
        if given.input_format == Format::Auto {
            options.input_format = self.format;
        }
        if given.margin == Margin::Auto {
            options.margin = Margin::Open;
        }
        // Otherwise the thin-wall reader would note a guess at them.
        options.start = given.start.or(self.start.map(|at| [at.x, at.y]));
        if given.ends.is_empty() {
            options.ends.extend(self.ends.iter().map(|at| [at.x, at.y]));
        }
        let mut reading = options.read_cells(passage.after(self.line), log)?;
        self.give_to(&mut reading.map, given).map_err(|error| {
            FormatError::invalid(reading.format, format_args!("line {}: {error}", self.line))
        })?;
        Ok(reading)
    }

    fn give_to(&self, map: &mut Map, given: &ReadOptions) -> Result<(), FormatError> {
        let ends = if self.ends.is_empty() { map.ends().to_vec() } else { self.ends.clone() };
        given.mark_over(map, self.start.or(map.start()), &ends)?;
        map.set_hex(self.hex)?;
        map.set_wrap(self.wrap)?;
        Ok(self.portals.iter().try_for_each(|&portal| map.add_portal(portal))?)
    }
}

fn point(text: &str) -> Option<Point> {
    let (x, y) = text.split_once(',')?;
    Some(Point::new(x.parse().ok()?, y.parse().ok()?))
}

fn portal(text: &str, new: fn(Point, Point) -> Portal) -> Option<Portal> {
    let mut parts = text.splitn(3, ':');
    let portal = new(point(parts.next()?)?, point(parts.next()?)?);
    Some(portal.with_cost(parts.next().map_or(Some(1.0), |cost| cost.parse().ok())?))
}
