//! What each symbol and number means, the same in every kind of text.

use grid_core::Map;

use crate::error::excerpt;
use crate::named_walls::NamedWalls;
use crate::{FormatError, ReadOptions};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Open,
    Wall,
    Cost(f64),
    Start,
    End,
}

/// Where a cell stands in its file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

pub(crate) struct Legend<'a> {
    options: &'a ReadOptions,
    walls: Option<NamedWalls<'a>>,
    /// Those of the ASCII symbols that have one, worked out once.
    ascii: [Option<Meaning>; 128],
}

impl<'a> Legend<'a> {
    pub(crate) fn new(options: &'a ReadOptions, text: &str) -> Self {
        let walls = options.walls.as_ref().map(|name| NamedWalls::new(name, text, options.costs));
        let mut legend = Self { options, walls, ascii: [None; 128] };
        let place = Place { line: 0, column: 0 };
        legend.ascii =
            std::array::from_fn(|byte| legend.look_up(char::from(byte as u8), place).ok());
        legend
    }

    pub(crate) fn options(&self) -> &ReadOptions {
        self.options
    }

    #[inline]
    pub(crate) fn symbol(&self, symbol: char, place: Place) -> Result<Meaning, FormatError> {
        match self.ascii.get(symbol as usize) {
            Some(&Some(meaning)) => Ok(meaning),
            _ => self.look_up(symbol, place),
        }
    }

    /// A cell of a table or an array, which may be a number of any length.
    #[inline]
    pub(crate) fn field(&self, field: &str, place: Place) -> Result<Meaning, FormatError> {
        if let Some(symbol) = lone_symbol(field) {
            return self.symbol(symbol, place);
        }
        match (parse_number(field), &self.walls) {
            (Some(number), _) => self.number(number, place),
            (None, Some(walls)) if walls.has_word(field) => Ok(Meaning::Wall),
            (None, Some(_)) if !field.is_empty() => Ok(Meaning::Open),
            (None, _) => Err(unknown(field, place)),
        }
    }

    pub(crate) fn is_named_wall(&self, symbol: char) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls.has_symbol(symbol))
    }

    /// Whether a field has the shape of a cell, as a word does only if the walls are one.
    pub(crate) fn is_cell(&self, field: &str) -> bool {
        let are_words = self.walls.as_ref().is_some_and(NamedWalls::are_words);
        is_cell_like(field) || are_words && field.chars().all(char::is_alphabetic)
    }

    fn look_up(&self, symbol: char, place: Place) -> Result<Meaning, FormatError> {
        match symbol {
            '0'..='9' => self.number(f64::from(symbol as u8 - b'0'), place),
            _ if self.is_named_wall(symbol) => Ok(Meaning::Wall),
            'S' | 's' => Ok(Meaning::Start),
            _ if is_marker(symbol) => Ok(Meaning::End),
            _ if self.options.walls.is_some() => Ok(Meaning::Open),
            '.' | ' ' | '\u{a0}' | '\u{3000}' => Ok(Meaning::Open),
            '#' | '█' | '+' | '-' | '|' | '\u{2500}'..='\u{257f}' => Ok(Meaning::Wall),
            _ => Err(unknown(symbol.encode_utf8(&mut [0; 4]), place)),
        }
    }

    fn number(&self, number: f64, Place { line, column }: Place) -> Result<Meaning, FormatError> {
        let ReadOptions { costs, invert, .. } = *self.options;
        if let Some(walls) = &self.walls {
            let is_wall = walls.has_number(number);
            if is_wall || !costs {
                return Ok(if is_wall { Meaning::Wall } else { Meaning::Open });
            }
        }
        let number = if invert && (number == 0.0 || number == 1.0) { 1.0 - number } else { number };
        match (number, costs) {
            (0.0, false) | (1.0, true) => Ok(Meaning::Open),
            (1.0, false) | (0.0, true) => Ok(Meaning::Wall),
            (_, false) => Err(FormatError::UnexpectedCost { line, column, number }),
            (0.0..=Map::MAX_COST, true) => Ok(Meaning::Cost(number)),
            (cost, true) => Err(FormatError::Cost { line, column, cost, limit: Map::MAX_COST }),
        }
    }
}

fn unknown(symbol: &str, Place { line, column }: Place) -> FormatError {
    FormatError::UnknownSymbol { line, column, symbol: excerpt(symbol) }
}

pub(crate) fn is_marker(symbol: char) -> bool {
    matches!(symbol.to_ascii_uppercase(), 'S' | 'E' | 'G' | 'F')
}

/// The characters of `text` that a reader sees, so that a composed emoji is one.
pub(crate) fn symbols(text: &str) -> impl Iterator<Item = char> {
    let mut is_joined = false;
    text.chars().filter(move |&symbol| {
        let is_attached = matches!(
            symbol,
            '\u{300}'..='\u{36f}' | '\u{200b}'..='\u{200f}' | '\u{20e3}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '🏻'..='🏿'
        );
        !std::mem::replace(&mut is_joined, symbol == '\u{200d}') && !is_attached
    })
}

#[inline]
pub(crate) fn lone_symbol(field: &str) -> Option<char> {
    if let &[byte] = field.as_bytes() {
        return Some(byte.into());
    }
    let mut symbols = symbols(field);
    symbols.next().filter(|_| symbols.next().is_none())
}

/// A number as programs and spreadsheets write it: `1`, `1.`, `1.0e+00`, `1,5` or `True`.
pub(crate) fn parse_number(field: &str) -> Option<f64> {
    let truth = || ["false", "true"].iter().position(|word| word.eq_ignore_ascii_case(field));
    let with_comma = || field.contains(',').then(|| field.replace(',', ".").parse().ok())?;
    field.parse().ok().or_else(|| Some(truth()? as f64)).or_else(with_comma)
}

/// Whether a field has the shape of a cell, and is not a word.
pub(crate) fn is_cell_like(field: &str) -> bool {
    lone_symbol(field).is_some() || parse_number(field).is_some()
}
