//! What the caller's name for the walls means: symbols, numbers or one word.

use crate::legend::parse_number;

#[derive(Debug)]
pub(crate) struct NamedWalls<'a> {
    /// Digits count as numbers, and not here.
    symbols: &'a str,
    numbers: Vec<f64>,
    /// Set if the cells are whole words, such as `wall` and `open`.
    word: Option<&'a str>,
}

impl<'a> NamedWalls<'a> {
    /// `23` is the digits 2 and 3, unless `text` has a 23 or its numbers are costs.
    pub(crate) fn new(name: &'a str, text: &str, costs: bool) -> Self {
        let cells =
            || text.split(|symbol: char| symbol.is_whitespace() || ",;|[]{}()\"'".contains(symbol));
        let digits: Vec<f64> =
            name.chars().filter_map(|digit| digit.to_digit(10)).map(f64::from).collect();
        let is_digit_set = digits.len() == name.len()
            && (1..digits.len().min(11)).all(|at| !digits[..at].contains(&digits[at]));
        let listed: Option<Vec<f64>> =
            name.split(',').map(|item| parse_number(item.trim())).collect();
        let listed = listed.filter(|listed| {
            let is_in_text = || cells().any(|cell| parse_number(cell) == Some(listed[0]));
            !is_digit_set || costs || digits.len() > 1 && is_in_text()
        });
        let is_word = name.len() > 1
            && name.chars().all(char::is_alphabetic)
            && text.contains([',', ';', '\t'])
            && cells().any(|cell| cell.eq_ignore_ascii_case(name));
        Self {
            symbols: if listed.is_some() && !digits.is_empty() { "" } else { name },
            word: Some(name).filter(|_| is_word),
            numbers: listed.unwrap_or(digits),
        }
    }

    pub(crate) fn has_symbol(&self, symbol: char) -> bool {
        match symbol.to_digit(10) {
            Some(digit) => self.has_number(digit.into()),
            None => self.symbols.contains(symbol),
        }
    }

    pub(crate) fn has_number(&self, number: f64) -> bool {
        self.numbers.iter().any(|&wall| wall == number || wall.is_nan() && number.is_nan())
    }

    pub(crate) fn has_word(&self, field: &str) -> bool {
        self.word.is_some_and(|word| word.eq_ignore_ascii_case(field))
    }

    pub(crate) fn are_words(&self) -> bool {
        self.word.is_some()
    }
}
