//! What each symbol and number means, the same in every kind of file.

mod meaning;
mod names;
mod rules;

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use grid_core::{Map, Zero};

pub(crate) use self::meaning::{Dialect, Meaning};
use self::names::Name;
use self::rules::Rules;
use crate::choices::Setting;
use crate::encoding::check_decoded;
use crate::error::{FormatError, excerpt};
use crate::note::Log;
use crate::number::{is_cell_like, parse_number};
use crate::options::ReadOptions;
use crate::raster::is_nodata;
use crate::symbols::lone_symbol;

/// How many different symbols a message lists.
const MOST_LISTED: usize = 12;

/// Where a cell stands in its file.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

/// What the symbols met so far have been taken for.
#[derive(Default)]
struct Census {
    first_unknown: Option<Place>,
    unknown: Vec<(String, u64)>,
    walls: BTreeSet<char>,
    /// The usual letters that have marked an end, in upper case.
    ends: BTreeSet<String>,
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
        let Census { walls, ends, .. } = &mut *self.census.borrow_mut();
        match meaning {
            Meaning::Wall if !self.options.names_cells() => walls.extend(symbol.chars().next()),
            Meaning::End => ends.extend([symbol.to_ascii_uppercase()]),
            _ => {}
        }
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

    /// Counts a symbol that means nothing. Reading goes on, so that the error can list them all.
    fn unknown(&self, symbol: &str, place: Place) -> Meaning {
        let Census { first_unknown, unknown, .. } = &mut *self.census.borrow_mut();
        first_unknown.get_or_insert(place);
        match unknown.iter().position(|(known, _)| known == symbol) {
            Some(at) => unknown[at].1 += 1,
            None if unknown.len() < MOST_LISTED => unknown.push((excerpt(symbol, 40), 1)),
            None => {}
        }
        Meaning::Open
    }

    #[inline]
    pub(crate) fn number(&self, number: f64, place: Place) -> Result<Meaning, FormatError> {
        if let Some(meaning) = self.raster_number(number) {
            return Ok(meaning);
        }
        let costs = self.options.has_costs();
        if costs {
            self.log.honour(Setting::Costs);
        }
        match self.named_number(number) {
            Some(Meaning::Open) if costs && number > 0.0 && number <= Map::MAX_COST => {
                return Ok(Meaning::Cost(number));
            }
            Some(meaning) => return Ok(meaning),
            None => {}
        }
        let Place { line, column } = place;
        let meaning = self.plain_number(number).map_err(|cost| match costs {
            true => FormatError::Cost { line, column, cost, limit: Map::MAX_COST },
            false => FormatError::UnexpectedCost { line, column, number },
        })?;
        if number == 0.0 && meaning == Meaning::Wall && self.options.open.is_none() {
            self.has_walled_zero.set(true);
        }
        Ok(meaning)
    }

    /// What `number` means as no data, a height or a free cell, unless a rule names it.
    #[inline]
    fn raster_number(&self, number: f64) -> Option<Meaning> {
        let ReadOptions { nodata, zero, as_heights, .. } = *self.options;
        if nodata.is_some() {
            self.log.honour(Setting::Nodata);
        }
        let zero = zero.filter(|_| self.options.has_costs() && !as_heights);
        if zero.is_some() {
            self.log.honour(Setting::Zero);
        }
        let is_free = number == 0.0 && zero == Some(Zero::Free) && self.options.open.is_none();
        let meaning = match nodata.is_some_and(|nodata| is_nodata(number, nodata)) {
            true => Meaning::Wall,
            false if as_heights || is_free => Meaning::Cost(number),
            false => return None,
        };
        Some(meaning).filter(|_| self.rules.peek(Name::Number(number)).is_none())
    }

    /// What a number means if no rule names it, or else the number back.
    #[inline]
    fn plain_number(&self, mut number: f64) -> Result<Meaning, f64> {
        let costs = self.options.has_costs();
        if self.options.open.is_some() || self.options.wall.is_some() && !costs {
            return Ok(self.blank());
        }
        if self.options.invert && (number == 0.0 || number == 1.0) {
            self.log.honour(Setting::Invert);
            number = 1.0 - number;
        }
        let one_is_wall =
            || !self.options.costs && self.rules.peek(Name::Number(1.0)) == Some(Meaning::Wall);
        match (number, costs) {
            (0.0, false) | (1.0, true) => Ok(Meaning::Open),
            (0.0, true) if one_is_wall() => Ok(Meaning::Open),
            (1.0, false) | (..=0.0 | f64::INFINITY, true) => Ok(Meaning::Wall),
            (..=Map::MAX_COST, true) => Ok(Meaning::Cost(number)),
            _ => Err(number),
        }
    }

    /// `read`, unless a symbol meant nothing, which is the likelier cause of any other error.
    pub(crate) fn finish<T>(self, read: Result<T, FormatError>) -> Result<T, FormatError> {
        let Census { first_unknown, unknown, walls, ends } = self.census.into_inner();
        let has_terrain = !self.options.terrain.is_empty();
        if let Some(Place { line, column }) = first_unknown {
            if !has_terrain {
                let (symbol, walls) = (unknown[0].0.clone(), walls.into_iter().collect());
                return Err(FormatError::UnknownSymbol { line, column, symbol, unknown, walls });
            }
            let names: Vec<_> = unknown.iter().map(|(name, _)| format!("{name:?}")).collect();
            let text = format!("with no terrain named, {} is floor", names.join(", "));
            self.log.guess(text, Setting::Terrain);
        }
        if has_terrain && !self.options.costs && self.has_walled_zero.get() {
            self.log.offer("numbers are costs, so 0 is a wall", Setting::Terrain, "0=1");
        }
        // In a drawing of lines, a dash is plainly a wall.
        if self.has_lone_dash
            && walls.contains(&'-')
            && !walls.contains(&'+')
            && !walls.contains(&'|')
        {
            let text = "a dash is a wall, though it may be the floor";
            match String::from_iter(walls.iter().filter(|&&wall| wall != '-')) {
                others if others.is_empty() => self.log.offer(text, Setting::Open, '-'),
                others => self.log.offer(text, Setting::Walls, others),
            }
        }
        if ends.len() > 1 && self.options.ends.is_empty() {
            let letters = Vec::from_iter(ends).join(" and every ");
            self.log.guess(format_args!("every {letters} is an end"), Setting::EndMark);
        }
        self.rules.report(self.log);
        read
    }
}
