//! What the caller's names for cells stand for: symbols, numbers or words.

use std::fmt;

use grid_core::Map;

use crate::choices::Setting;
use crate::error::FormatError;
use crate::number::{is_cell_like, parse_number};
use crate::symbols::{lone_symbol, symbols};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Name<'a> {
    Symbol(&'a str),
    Number(f64),
    /// A whole cell of a table, such as `wall`, in any case.
    Word(&'a str),
}

impl<'a> Name<'a> {
    /// One name, such as a marker's. In text, `1` is a number too.
    pub(super) fn single(name: &'a str) -> Self {
        let symbol = lone_symbol(name);
        match (parse_number(symbol.unwrap_or(name)), symbol) {
            (Some(number), _) => Self::Number(number),
            (None, Some(symbol)) => Self::Symbol(symbol),
            (None, None) => Self::Word(name),
        }
    }

    /// The names in `list`, going by the cells of `text`.
    ///
    /// `23` is the digits 2 and 3, unless `text` has a 23 or `numbers_are_whole`.
    pub(super) fn list(list: &'a str, text: &str, numbers_are_whole: bool) -> Vec<Self> {
        let items = || list.split(',').map(str::trim);
        let is_digit_set = (2..=10).contains(&list.len())
            && list
                .char_indices()
                .all(|(at, one)| one.is_ascii_digit() && !list[..at].contains(one));
        if let Some(numbers) = items().map(parse_number).collect::<Option<Vec<f64>>>()
            && (!is_digit_set
                || numbers_are_whole
                || cells(text).any(|cell| parse_number(cell) == Some(numbers[0])))
        {
            return numbers.into_iter().map(Self::Number).collect();
        }
        let last = text.trim_end().rsplit('\n').next().unwrap_or_default();
        let is_in_text =
            |word: &str| is_word(word) && cells(text).any(|cell| cell.eq_ignore_ascii_case(word));
        // In a table of numbers, any field can be named, such as `n/a` or `#DIV/0!`.
        let is_field = |name: &str| {
            !is_cell_like(name) && cells(text).chain(fields(text)).any(|field| field == name)
        };
        let is_spaced = last.contains(' ')
            && last
                .split_whitespace()
                .all(|cell| cell.len() == 1 || is_word(cell) && cell.contains(char::is_lowercase));
        if text.is_empty()
            || (is_spaced || text.contains([',', ';', '\t'])) && items().take(16).any(is_in_text)
            || is_row_of_numbers(last) && items().take(16).any(is_field)
        {
            return items().map(Self::single).collect();
        }
        symbols(list).map(Self::single).collect()
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Symbol(text) | Self::Word(text) => write!(f, "{text:?}"),
        }
    }
}

fn cells(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;|[]{}()\"'".contains(symbol);
    text.split(is_gap).filter(|cell| !cell.is_empty())
}

/// As [`cells`], with the spaces inside them.
fn fields(text: &str) -> impl Iterator<Item = &str> {
    let fields = text.split([',', ';', '\t', '\n']).map(|field| field.trim().trim_matches('"'));
    fields.filter(|field| !field.is_empty())
}

fn is_row_of_numbers(row: &str) -> bool {
    let (all, numbers) = (cells(row).count(), cells(row).filter_map(parse_number).count());
    all > 1 && numbers * 2 >= all
}

fn is_word(name: &str) -> bool {
    name.chars().nth(1).is_some()
        && name.chars().all(|letter| letter.is_alphabetic() || letter == '_')
}

/// Each name in `S=3,W=6,T=#` with its cost, which is `None` for a wall.
pub(super) fn terrain(list: &str) -> Result<Vec<(&str, Option<f64>)>, FormatError> {
    let cost = |value: &str| match (value, parse_number(value)) {
        ("#" | "wall", _) | (_, Some(..=0.0 | f64::INFINITY)) => Ok(None),
        (_, Some(cost @ ..=Map::MAX_COST)) => Ok(Some(cost)),
        _ => Err("a terrain's cost is a number up to 1e15, or # for a wall"),
    };
    entries(list, Setting::Terrain, "terrain is written like S=3,W=6,T=#", cost)
}

/// Each name in `W=1,door=2,3` with its area.
pub(super) fn areas(list: &str) -> Result<Vec<(&str, u8)>, FormatError> {
    let area = |value: &str| value.parse().map_err(|_| "an area is a whole number from 0 to 255");
    entries(list, Setting::Areas, "areas are written like W=1,door=2", area)
}

/// Each `name=value` in a list. A name may itself be a comma, an equals sign or a space.
fn entries<'a, T>(
    mut rest: &'a str,
    setting: Setting,
    form: &str,
    parse: impl Fn(&str) -> Result<T, &'static str>,
) -> Result<Vec<(&'a str, T)>, FormatError> {
    let mut entries = Vec::new();
    while !rest.trim().is_empty() {
        rest = Some(rest.trim_start()).filter(|rest| rest.starts_with("==")).unwrap_or(rest);
        let wrong = |cause: &str| FormatError::option(setting, rest, cause);
        let until_comma = |text: &'a str| text.split_once(',').unwrap_or((text, ""));
        let (name, (value, next)) = match until_comma(rest) {
            (bare, next) if setting == Setting::Areas && bare.trim().parse::<u64>().is_ok() => {
                (bare, (bare, next))
            }
            _ => {
                let equals = rest.char_indices().skip(1).find(|&(_, symbol)| symbol == '=');
                let (at, _) = equals.ok_or_else(|| wrong(form))?;
                (&rest[..at], until_comma(&rest[at + 1..]))
            }
        };
        let name = Some(name.trim()).filter(|name| !name.is_empty()).unwrap_or(" ");
        entries.push((name, parse(value.trim()).map_err(wrong)?));
        rest = next;
    }
    Ok(entries)
}
