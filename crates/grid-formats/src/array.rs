//! Arrays of rows, as JSON, source code and numpy write them.

use grid_core::Map;

use crate::FormatError;
use crate::art::push_symbols;
use crate::encoding::Passage;
use crate::legend::{Legend, Place, is_cell_like};
use crate::rows::Rows;

/// A list of rows, each a list of cells.
const DEEPEST: u64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Token<'a> {
    Open,
    Close,
    /// MATLAB ends a row with a semicolon.
    Semicolon,
    Word(&'a str),
    Quoted(&'a str),
}

/// Skips commas, white space and comments.
#[derive(Clone)]
struct Tokens<'a> {
    rest: &'a str,
    line: usize,
}

impl<'a> Tokens<'a> {
    fn advance(&mut self, length: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(length.min(self.rest.len()));
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn advance_until(&mut self, is_end: impl Fn(char) -> bool) -> &'a str {
        self.advance(self.rest.find(is_end).unwrap_or(usize::MAX))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.advance_until(|symbol| !symbol.is_whitespace() && symbol != ',');
            let token = match self.rest.as_bytes() {
                [] => return None,
                [b'#', ..] | [b'/', b'/', ..] => {
                    self.advance_until(|symbol| symbol == '\n');
                    continue;
                }
                [b'/', b'*', ..] => {
                    self.advance(self.rest.find("*/").map_or(usize::MAX, |end| end + 2));
                    continue;
                }
                &[quote @ (b'"' | b'\'' | b'`'), ..] => {
                    self.advance(1);
                    let inside =
                        self.advance_until(|symbol| symbol == quote.into() || symbol == '\n');
                    Token::Quoted(inside)
                }
                [b'[' | b'{' | b'(', ..] => Token::Open,
                [b']' | b'}' | b')', ..] => Token::Close,
                [b';', ..] => Token::Semicolon,
                _ => {
                    let is_end =
                        |symbol: char| symbol.is_whitespace() || ",;[]{}()\"'`#".contains(symbol);
                    return Some(Token::Word(self.advance_until(is_end)));
                }
            };
            self.advance(1);
            return Some(token);
        }
    }
}

/// Moves to the bracket that opens a list of rows, if there is one: lists, or strings of symbols.
fn find_nested(mut tokens: Tokens<'_>) -> Option<Tokens<'_>> {
    loop {
        let mut here = tokens.clone();
        if tokens.next()? != Token::Open {
            continue;
        }
        here.advance(here.rest.len() - tokens.rest.len() - 1);
        let mut inside = tokens.clone();
        let is_rows = match (here.rest.as_bytes()[0], inside.next()?) {
            (b'[', Token::Quoted(row)) => !is_cell_like(row) || row.len() > 1,
            // `array([[0, 1]])` opens at its square bracket.
            (b'(', Token::Open) if !tokens.rest.trim_start().starts_with('(') => false,
            (_, Token::Open) => match inside.next()? {
                Token::Word(cell) | Token::Quoted(cell) => {
                    is_cell_like(cell) || cell.trim().is_empty()
                }
                token => {
                    token == Token::Open
                        || tokens.rest.trim_start().starts_with("[]")
                            && inside.next() != Some(Token::Open)
                }
            },
            _ => false,
        };
        if is_rows {
            return Some(here);
        }
    }
}

/// The first line that opens a bare row, as a loop prints them, or a MATLAB matrix.
fn find_flat(passage: Passage<'_>) -> Option<Tokens<'_>> {
    let (line, column) = passage.lines().find_map(|(number, line)| {
        let (before, inside) = line.split_once('[')?;
        let first = Tokens { rest: inside, line: number }.next()?;
        let is_row = matches!(first, Token::Word(cell) | Token::Quoted(cell) if is_cell_like(cell));
        (is_row && (before.trim().is_empty() || before.trim_end().ends_with('=')))
            .then_some((number, before.len()))
    })?;
    Some(Tokens { rest: &passage.after(line - 1).text[column..], line })
}

pub(crate) fn is_array(passage: Passage<'_>) -> bool {
    ['[', '{', '('].into_iter().any(|bracket| passage.text.contains(bracket))
        && find_nested(Tokens { rest: passage.text, line: 1 })
            .or_else(|| find_flat(passage))
            .is_some()
}

pub(crate) fn read(passage: Passage<'_>, legend: &Legend<'_>) -> Result<Map, FormatError> {
    let mut rows = Rows::new(legend);
    if let Some(mut tokens) = find_nested(Tokens { rest: passage.text, line: passage.first_line }) {
        tokens.next();
        read_nested(&mut tokens, &mut rows, legend)?;
        if let Some(second) = find_nested(tokens) {
            return Err(FormatError::expected(
                second.line,
                "only one array of rows in the file",
                second.rest,
            ));
        }
    } else {
        let missing =
            || FormatError::expected(passage.first_line, "an array of rows", passage.text.trim());
        let mut tokens = find_flat(passage).ok_or_else(missing)?;
        while tokens.next() == Some(Token::Open) {
            read_row(&mut tokens, &mut rows, legend)?;
        }
    }
    rows.into_map()
}

fn read_nested(
    tokens: &mut Tokens<'_>,
    rows: &mut Rows<'_>,
    legend: &Legend<'_>,
) -> Result<(), FormatError> {
    loop {
        match tokens.next() {
            Some(Token::Close) => return Ok(()),
            Some(Token::Open) => read_row(tokens, rows, legend)?,
            Some(Token::Quoted(row)) => {
                push_symbols(rows, legend, tokens.line, row, 1)?;
                rows.end_row(tokens.line)?;
            }
            Some(Token::Semicolon) => {}
            Some(Token::Word("...")) => return Err(elided(tokens.line)),
            Some(Token::Word(word)) => {
                return Err(FormatError::expected(tokens.line, "a row in brackets", word));
            }
            None => return Err(FormatError::expected(tokens.line, "a closing bracket", "")),
        }
    }
}

/// Reads up to the row's closing bracket.
fn read_row(
    tokens: &mut Tokens<'_>,
    rows: &mut Rows<'_>,
    legend: &Legend<'_>,
) -> Result<(), FormatError> {
    loop {
        let token = tokens.next();
        let place @ Place { line, .. } = Place { line: tokens.line, column: rows.row_length() + 1 };
        match token {
            Some(Token::Close) => return rows.end_row(line),
            Some(Token::Semicolon) => rows.end_row(line)?,
            Some(Token::Word("...")) => return Err(elided(line)),
            Some(Token::Word(cell) | Token::Quoted(cell)) => {
                rows.push(legend.field(cell, place)?, place)?
            }
            Some(Token::Open) => {
                return Err(FormatError::PastLimit {
                    line,
                    limit: DEEPEST,
                    things: "nested arrays",
                });
            }
            None => return Err(FormatError::expected(line, "a closing bracket", "")),
        }
    }
}

fn elided(line: usize) -> FormatError {
    FormatError::expected(line, "every cell (numpy's savetxt writes them all)", "...")
}
