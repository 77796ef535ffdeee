//! What the symbols of a file were taken for, and the errors and notes that this calls for.

use std::collections::BTreeSet;

use super::{Legend, Meaning, Place};
use crate::choices::Setting;
use crate::error::{FormatError, excerpt};

/// How many different symbols a message lists.
const MOST_LISTED: usize = 12;

/// What the symbols met so far have been taken for.
#[derive(Default)]
pub(super) struct Census {
    first_unknown: Option<Place>,
    unknown: Vec<(String, u64)>,
    walls: BTreeSet<char>,
    /// The usual letters that have marked an end, in upper case.
    ends: BTreeSet<String>,
}

impl Legend<'_> {
    pub(super) fn count(&self, symbol: &str, meaning: Meaning) {
        let Census { walls, ends, .. } = &mut *self.census.borrow_mut();
        match meaning {
            Meaning::Wall if !self.options.names_cells() => walls.extend(symbol.chars().next()),
            Meaning::End => ends.extend([symbol.to_ascii_uppercase()]),
            _ => {}
        }
    }

    /// Counts a symbol that means nothing. Reading goes on, so that the error can list them all.
    pub(super) fn unknown(&self, symbol: &str, place: Place) -> Meaning {
        let Census { first_unknown, unknown, .. } = &mut *self.census.borrow_mut();
        first_unknown.get_or_insert(place);
        match unknown.iter().position(|(known, _)| known == symbol) {
            Some(at) => unknown[at].1 += 1,
            None if unknown.len() < MOST_LISTED => unknown.push((excerpt(symbol, 40), 1)),
            None => {}
        }
        Meaning::Open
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
