//! The meanings that the caller has given to symbols, numbers and words.

use std::cell::Cell;
use std::collections::BTreeMap;

use grid_core::Map;

use super::meaning::Meaning;
use super::names::{self, Name};
use crate::choices::Setting;
use crate::error::FormatError;
use crate::note::Log;
use crate::options::ReadOptions;

struct Rule<'a> {
    name: Name<'a>,
    meaning: Meaning,
    setting: Setting,
    is_met: Cell<bool>,
}

#[derive(Default)]
pub(super) struct Rules<'a> {
    all: Vec<Rule<'a>>,
    symbols: BTreeMap<&'a str, usize>,
    numbers: BTreeMap<u64, usize>,
    /// In lower case.
    words: BTreeMap<String, usize>,
}

impl<'a> Rules<'a> {
    /// `text` is empty for a file that holds only numbers. Of two rules for a name, the later holds.
    pub(super) fn new(
        options: &'a ReadOptions,
        text: &str,
        numbers_are_costs: bool,
    ) -> Result<Self, FormatError> {
        let mut rules = Self::default();
        let are_whole = options.has_costs() || text.is_empty();
        let mut add_list = |list, are_whole, meaning, setting| {
            for name in Name::list(list, text, are_whole) {
                rules.add(name, meaning, setting);
            }
        };
        if let Some(open) = &options.open {
            add_list(open, are_whole, Meaning::Open, Setting::Open);
        }
        for terrain in &options.terrain {
            for (list, cost) in names::terrain(terrain)? {
                add_list(list, true, cost.map_or(Meaning::Wall, Meaning::Cost), Setting::Terrain);
            }
        }
        if let Some(walls) = &options.wall {
            add_list(walls, are_whole, Meaning::Wall, Setting::Walls);
        }
        for areas in &options.areas {
            for (list, area) in names::areas(areas)? {
                for name in Name::list(list, text, true) {
                    rules.add_area(name, area, numbers_are_costs);
                }
            }
        }
        if let Some(mark) = &options.end_mark {
            rules.add(Name::single(mark), Meaning::End, Setting::EndMark);
        }
        if let Some(mark) = &options.start_mark {
            rules.add(Name::single(mark), Meaning::Start, Setting::StartMark);
        }
        Ok(rules)
    }

    /// Puts what `name` already means in an area, unless that is a wall.
    fn add_area(&mut self, name: Name<'a>, area: u8, numbers_are_costs: bool) {
        let cost = match (self.peek(name), name) {
            (Some(Meaning::Wall), _) => return,
            (Some(Meaning::Cost(cost) | Meaning::Area { cost, .. }), _) => cost,
            (_, Name::Number(cost)) if numbers_are_costs => cost,
            _ => 1.0,
        };
        if cost > 0.0 && cost <= Map::MAX_COST {
            self.add(name, Meaning::Area { area, cost }, Setting::Areas);
        }
    }

    fn add(&mut self, name: Name<'a>, meaning: Meaning, setting: Setting) {
        let at = self.all.len();
        let replaced = match name {
            Name::Symbol(symbol) => self.symbols.insert(symbol, at),
            Name::Number(number) => self.numbers.insert(key(number), at),
            Name::Word(word) => self.words.insert(word.to_ascii_lowercase(), at),
        };
        replaced.into_iter().for_each(|old| self.all[old].is_met.set(true));
        self.all.push(Rule { name, meaning, setting, is_met: Cell::new(false) });
    }

    #[inline]
    fn find(&self, name: Name<'_>) -> Option<&Rule<'a>> {
        let at = match name {
            Name::Symbol(symbol) => self.symbols.get(symbol),
            Name::Number(number) => self.numbers.get(&key(number)),
            Name::Word(word) => self.words.get(&word.to_ascii_lowercase()),
        };
        at.map(|&at| &self.all[at])
    }

    pub(super) fn peek(&self, name: Name<'_>) -> Option<Meaning> {
        self.find(name).map(|rule| rule.meaning)
    }

    /// As [`Self::peek`], for a cell that is in the file.
    #[inline]
    pub(super) fn meet(&self, name: Name<'_>) -> Option<Meaning> {
        self.find(name).inspect(|rule| rule.is_met.set(true)).map(|rule| rule.meaning)
    }

    pub(super) fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// Warns of each name that no cell had.
    pub(super) fn report(&self, log: &Log) {
        for rule in &self.all {
            log.honour(rule.setting);
            if !rule.is_met.get() {
                log.warn(format_args!("{} occurs nowhere", rule.name), rule.setting);
            }
        }
    }
}

/// One key for both zeros, and one for every NaN.
fn key(number: f64) -> u64 {
    if number.is_nan() { u64::MAX } else { (number + 0.0).to_bits() }
}
