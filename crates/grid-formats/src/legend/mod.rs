//! What each symbol and number means, the same in every kind of file.

mod census;
mod meaning;
mod names;
mod numbers;
mod rules;

use std::cell::{Cell, RefCell};

use self::census::Census;
pub(crate) use self::meaning::{Dialect, Meaning};
use self::names::Name;
use self::rules::Rules;
use crate::encoding::check_decoded;
use crate::error::FormatError;
use crate::note::Log;
use crate::number::{is_cell_like, parse_number};
use crate::options::ReadOptions;
use crate::symbols::lone_symbol;

/// Where a cell stands in its file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

pub(crate) struct Legend<'a> {
    options: &'a ReadOptions,
    log: &'a Log,
    dialect: Dialect,
    rules: Rules<'a>,
    /// Each ASCII symbol's meaning, once it has been met.
    ascii: [Cell<Option<Meaning>>; 128],
    census: RefCell<Census>,
    has_walled_zero: Cell<bool>,
    /// Some dash stands between spaces or separators, or beside a `#`.
    has_lone_dash: bool,
}

impl<'a> Legend<'a> {
    pub(crate) fn new(
        options: &'a ReadOptions,
        text: &str,
        dialect: Dialect,
        log: &'a Log,
    ) -> Result<Self, FormatError> {
        let (rules, ascii) = (
            Rules::new(options, text, options.has_costs() && dialect != Dialect::Ids)?,
            [const { Cell::new(None) }; 128],
        );
        let (census, has_walled_zero) = Default::default();
        let has_lone_dash = text.contains('-')
            && ["- ", " -", "-,", "-;", "-\t", "-#", "#-"].iter().any(|pair| text.contains(pair));
        Ok(Self { options, log, dialect, rules, ascii, census, has_walled_zero, has_lone_dash })
    }

    /// For a file whose cells are all numbers.
    pub(crate) fn for_numbers(options: &'a ReadOptions, log: &'a Log) -> Result<Self, FormatError> {
        Self::new(options, "", Dialect::Text, log)
    }

    /// For a level, whose numbers are ids and never costs.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub(crate) fn for_ids(options: &'a ReadOptions, log: &'a Log) -> Result<Self, FormatError> {
        Self::new(options, "", Dialect::Ids, log)
    }

    pub(crate) fn options(&self) -> &'a ReadOptions {
        self.options
    }

    pub(crate) fn log(&self) -> &'a Log {
        self.log
    }

    pub(crate) fn dialect(&self) -> Dialect {
        self.dialect
    }

    #[inline]
    pub(crate) fn ascii(&self, byte: u8, place: Place) -> Result<Meaning, FormatError> {
        match self.ascii[usize::from(byte & 127)].get() {
            Some(meaning) => Ok(meaning),
            None => self.look_up(char::from(byte).encode_utf8(&mut [0; 4]), place),
        }
    }

    #[inline]
    pub(crate) fn symbol(&self, symbol: &str, place: Place) -> Result<Meaning, FormatError> {
        match *symbol.as_bytes() {
            [byte] => self.ascii(byte, place),
            _ => self.look_up(symbol, place),
        }
    }

    /// A cell of a table or an array, which may be a number of any length, or a word.
    #[inline]
    pub(crate) fn field(&self, field: &str, place: Place) -> Result<Meaning, FormatError> {
        if let Some(symbol) = lone_symbol(field) {
            return self.symbol(symbol, place);
        }
        if let Some(number) = parse_number(field) {
            return self.number(number, place);
        }
        check_decoded(field, place.line)?;
        Ok(match self.named(field) {
            Some(meaning) => meaning,
            // JavaScript writes infinity into JSON so.
            None if field == "null" && self.options.has_costs() => Meaning::Wall,
            None if self.options.names_cells() && !field.is_empty() => self.blank(),
            None => self.unknown(field, place),
        })
    }

    /// What a cell is that no rule names, if the walls or the floor are named; or one left out.
    pub(crate) fn blank(&self) -> Meaning {
        if self.options.open.is_some() { Meaning::Wall } else { Meaning::Open }
    }

    /// What fills out a short row, whose spaces an editor may have trimmed.
    pub(crate) fn padding(&self) -> Meaning {
        let named = self.rules.peek(Name::Symbol(" "));
        named.filter(|&meaning| meaning != Meaning::Wall).unwrap_or(self.blank())
    }

    pub(crate) fn named_number(&self, number: f64) -> Option<Meaning> {
        self.rules.meet(Name::Number(number))
    }

    pub(crate) fn named(&self, name: &str) -> Option<Meaning> {
        self.rules.meet(Name::single(name))
    }

    /// As [`Self::named`], where only a meaning that `counts` is met.
    #[cfg(any(feature = "tiled", feature = "ldtk"))]
    pub(crate) fn named_if(&self, name: &str, counts: impl Fn(Meaning) -> bool) -> Option<Meaning> {
        self.rules
            .peek(Name::single(name))
            .filter(|&meaning| counts(meaning))
            .and_then(|_| self.named(name))
    }

    /// Whether the caller has given `symbol` a meaning.
    pub(crate) fn is_named(&self, symbol: char) -> bool {
        self.rules.peek(Name::single(symbol.encode_utf8(&mut [0; 4]))).is_some()
    }

    pub(crate) fn names_words(&self) -> bool {
        self.rules.has_words()
    }

    /// Whether a field has the shape of a cell, as a word does only if some word is named.
    pub(crate) fn is_cell(&self, field: &str) -> bool {
        is_cell_like(field)
            || self.rules.has_words()
                && field.chars().all(|letter| letter.is_alphabetic() || letter == '_')
    }

    /// Whether `field` writes out a plain open cell. It does not count as met.
    pub(crate) fn is_floor(&self, field: &str) -> bool {
        let (name, is_named) = (Name::single(field), self.options.names_cells());
        let meaning = self.rules.peek(name).or_else(|| match name {
            Name::Number(number) => self.plain_number(number).ok(),
            Name::Symbol(symbol) => self.usual(symbol),
            Name::Word(_) => is_named.then(|| self.blank()),
        });
        meaning == Some(Meaning::Open)
    }

    fn look_up(&self, symbol: &str, place: Place) -> Result<Meaning, FormatError> {
        check_decoded(symbol, place.line)?;
        let has_numbers = self.dialect == Dialect::Text || self.options.has_costs();
        let number = match *symbol.as_bytes() {
            [digit @ b'0'..=b'9'] => Some(f64::from(digit - b'0')),
            _ => (symbol == "∞").then_some(f64::INFINITY),
        };
        let named = self.rules.meet(number.map_or(Name::Symbol(symbol), Name::Number));
        let meaning = match (number.filter(|_| has_numbers), named.or_else(|| self.usual(symbol))) {
            (Some(number), _) => self.number(number, place)?,
            (None, Some(meaning)) => meaning,
            (None, None) => return Ok(self.unknown(symbol, place)),
        };
        self.count(symbol, meaning);
        if let [byte] = *symbol.as_bytes() {
            self.ascii[usize::from(byte)].set(Some(meaning));
        }
        Ok(meaning)
    }

    /// What `symbol` means if no rule names it. A marker that another replaces is open.
    fn usual(&self, symbol: &str) -> Option<Meaning> {
        match symbol.parse().ok().and_then(|symbol| self.dialect.meaning(symbol)) {
            Some(Meaning::Start) if self.options.start_mark.is_some() => Some(self.blank()),
            Some(Meaning::End) if self.options.end_mark.is_some() => Some(self.blank()),
            marker @ Some(Meaning::Start | Meaning::End) => marker,
            _ if self.options.names_cells() => Some(self.blank()),
            usual => usual,
        }
    }
}
