//! What a cell can be, and the symbols that say so when nothing else does.

use crate::symbols::is_marker;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Meaning {
    Open,
    Wall,
    Cost(f64),
    /// An open cell in an area.
    Area {
        area: u8,
        cost: f64,
    },
    Start,
    End,
}

impl Meaning {
    /// What it says that a cell costs, if it says.
    pub(crate) fn cost(self) -> Option<f64> {
        match self {
            Self::Cost(cost) => Some(cost),
            Self::Area { cost, .. } => Some(cost).filter(|&cost| cost != 1.0),
            _ => None,
        }
    }
}

/// A set of usual symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Text,
    MovingAi,
    /// None at all, in a level editor's file.
    Ids,
}

impl Dialect {
    pub(super) fn meaning(self, symbol: char) -> Option<Meaning> {
        Some(match (self, symbol.to_ascii_uppercase()) {
            (Self::Text, 'S') => Meaning::Start,
            (Self::Text, _) if is_marker(symbol) => Meaning::End,
            (Self::Text, '.' | ' ' | '\u{a0}' | '\u{3000}') => Meaning::Open,
            (Self::Text, '#' | '█' | '+' | '-' | '|' | '\u{2500}'..='\u{257f}') => Meaning::Wall,
            // `S` is swamp, or like `E` a station in a warehouse. Water cannot be entered from land.
            (Self::MovingAi, '.' | 'G' | 'S' | 'E') => Meaning::Open,
            (Self::MovingAi, '@' | 'O' | 'T' | 'W') => Meaning::Wall,
            _ => return None,
        })
    }
}
