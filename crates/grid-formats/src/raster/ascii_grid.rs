//! Esri ASCII grids, as ArcGIS documents them, with the `dx` and `dy` of GDAL's AAIGrid driver.

use grid_core::Grid;
use grid_geometry::Size;

use super::{Raster, blank, place_by_prj, reserve};
use crate::choices::Format;
use crate::error::FormatError;
use crate::note::Log;
use crate::number::parse_number;
use crate::resolver::Files;

/// The no-data value of a header that names none.
pub(super) const USUAL_NODATA: f64 = -9999.0;
/// How far down a file its header is looked for.
const MOST_HEADER_LINES: usize = 32;
const KEYS: [&str; 11] = [
    "ncols",
    "nrows",
    "xllcorner",
    "yllcorner",
    "xllcenter",
    "yllcenter",
    "cellsize",
    "dx",
    "dy",
    "nodata_value",
    "nodata",
];

/// Whether `head`, the start of a text, has such a header.
pub(crate) fn is_one(head: &str) -> bool {
    let has = |key: &str| {
        let mut lines =
            head.split(['\n', '\r']).filter(|line| !line.is_empty()).take(MOST_HEADER_LINES);
        lines.any(|line| {
            key_of(line).is_some() && fields(line, true).any(|word| word.eq_ignore_ascii_case(key))
        })
    };
    has("ncols") && has("nrows")
}

pub(crate) fn read(text: &str, files: &mut dyn Files, log: &Log) -> Result<Raster, FormatError> {
    let lines = (1..).zip(text.split(if text.contains('\n') { '\n' } else { '\r' }));
    let mut lines = lines.skip_while(|(_, line)| key_of(line).is_none()).peekable();
    let &(first, line) = lines.peek().ok_or_else(|| invalid("it has no header"))?;
    if text.lines().take(first - 1).any(|line| fields(line, true).next().is_some()) {
        log.remark(format_args!("all above line {first} is skipped as a heading"));
    }
    // A spreadsheet puts a comma after the key. Anywhere else a comma is a decimal mark.
    let by_commas = line
        .trim_start_matches(|symbol: char| symbol.is_alphabetic() || symbol == '"')
        .starts_with(',');
    let filled = lines.filter(|(_, line)| !line.trim_start().starts_with('#'));
    let mut words = filled
        .flat_map(|(at, line)| fields(line, by_commas).map(move |word| (at, word)))
        .peekable();

    let mut header = Header([None; KEYS.len()]);
    while let Some((line, key)) = words.next_if(|(_, word)| value_of(word).is_none()) {
        header.set(line, key, words.next().map_or("", |(_, value)| value))?;
    }
    let size = header.size()?;
    if text.len() / 2 < size.area() {
        return Err(invalid(format_args!("it ends before all its {size} cells")));
    }
    let (mut values, mut last_line) = (reserve(size)?, first);
    for (line, word) in words.by_ref().take(size.area()) {
        values.push(value_of(word).ok_or_else(|| FormatError::expected(line, "a number", word))?);
        last_line = line;
    }
    match words.next().filter(|(_, word)| value_of(word).is_some()) {
        Some((line, _)) if line == last_line => {
            return Err(invalid(format_args!(
                "line {line} goes on past the header's {size} cells"
            )));
        }
        Some((line, _)) => log.remark(format_args!(
            "the numbers from line {line} on are skipped, as the header says {size} cells"
        )),
        None => {}
    }
    let (count, nodata) = (values.len(), header.get("nodata_value").or(header.get("nodata")));
    blank(&mut values, nodata.unwrap_or(USUAL_NODATA));
    let values = Grid::from_vec(size, values)
        .ok_or_else(|| invalid(format_args!("it has {count} numbers, too few for {size} cells")))?;
    let place = header.transform(size)?.map(|transform| {
        place_by_prj(Format::AsciiGrid, size, transform, files, log)?
            .ok_or_else(|| invalid("its place is not finite"))
    });
    Ok(Raster { format: Format::AsciiGrid, values, nodata, place: place.transpose()? })
}

/// The value of each of [`KEYS`].
struct Header([Option<f64>; KEYS.len()]);

impl Header {
    fn set(&mut self, line: usize, key: &str, value: &str) -> Result<(), FormatError> {
        let expected = "a number, or a key such as ncols, cellsize or NODATA_value";
        let at = position_of(key).ok_or_else(|| FormatError::expected(line, expected, key))?;
        let number =
            value_of(value).ok_or_else(|| FormatError::expected(line, "a number", value))?;
        match self.0[at].replace(number) {
            Some(_) => Err(invalid(format_args!("line {line} gives {key} a second time"))),
            None => Ok(()),
        }
    }

    fn get(&self, key: &str) -> Option<f64> {
        self.0[position_of(key)?]
    }

    fn size(&self) -> Result<Size, FormatError> {
        let side = |key| match self.get(key) {
            Some(side) if side >= 0.0 && side.fract() == 0.0 => Ok(side as u64),
            _ => Err(invalid(format_args!("its header needs {key}, a whole number"))),
        };
        Ok(Size::from_u64(side("ncols")?, side("nrows")?)?)
    }

    /// `None` if the header says nothing of where the grid is.
    fn transform(&self, size: Size) -> Result<Option<[f64; 6]>, FormatError> {
        let has_place = KEYS[2..9].iter().any(|key| self.get(key).is_some());
        let (width, height) = match ["dx", "dy"].map(|key| self.get("cellsize").or(self.get(key))) {
            [Some(width), Some(height)] if width > 0.0 && height > 0.0 => (width, height),
            _ if has_place => return Err(invalid("its header needs a cellsize above 0")),
            _ => return Ok(None),
        };
        let edge = |corner, center, side: f64| {
            self.get(corner).or(self.get(center).map(|center| center - side / 2.0))
        };
        let (left, bottom) =
            match (edge("xllcorner", "xllcenter", width), edge("yllcorner", "yllcenter", height)) {
                (Some(left), Some(bottom)) => (left, bottom),
                (None, None) => (0.0, 0.0),
                _ => return Err(invalid("its header needs both xllcorner and yllcorner")),
            };
        Ok(Some([left, width, 0.0, bottom + f64::from(size.height()) * height, 0.0, -height]))
    }
}

fn fields(line: &str, by_commas: bool) -> impl Iterator<Item = &str> {
    let parts = move |symbol: char| {
        symbol.is_whitespace()
            || matches!(symbol, ';' | '"' | '=' | ':' | '\u{1a}')
            || by_commas && symbol == ','
    };
    line.split(parts).filter(|field| !field.is_empty())
}

fn key_of(line: &str) -> Option<usize> {
    position_of(fields(line, true).next()?)
}

fn position_of(key: &str) -> Option<usize> {
    KEYS.iter().position(|known| known.eq_ignore_ascii_case(key))
}

/// GRASS writes `*` for a missing cell, R `NA`, and others `null`.
fn value_of(word: &str) -> Option<f64> {
    let is_missing = || ["*", "na", "null"].iter().any(|name| name.eq_ignore_ascii_case(word));
    parse_number(word).or_else(|| is_missing().then_some(f64::NAN))
}

fn invalid(cause: impl std::fmt::Display) -> FormatError {
    FormatError::invalid(Format::AsciiGrid, format_args!("cannot read the ASCII grid: {cause}"))
}
