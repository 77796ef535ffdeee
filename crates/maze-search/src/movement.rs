use core::f64::consts::SQRT_2;

use grid_core::Map;
use grid_geometry::Direction8;

use crate::SearchError;
use crate::cells::{Ways, flanks};

/// When a move may be diagonal, going by the two cells that it passes between.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Diagonals {
    /// No move is diagonal.
    #[default]
    Never,
    /// Both cells must be open. This is the rule of the Moving AI benchmarks.
    NoCorners,
    /// At least one must be open.
    OneCorner,
    /// Both may be walls.
    Always,
}

impl Diagonals {
    /// The directions that the rule allows, for each set of open straight neighbours.
    pub(crate) fn table(self) -> &'static [Ways; 16] {
        match self {
            Self::Never => &[Ways::STRAIGHT; 16],
            Self::NoCorners => &const { needing_open_flanks(2) },
            Self::OneCorner => &const { needing_open_flanks(1) },
            Self::Always => &[Ways::ALL; 16],
        }
    }
}

const fn needing_open_flanks(needed: u8) -> [Ways; 16] {
    let mut table = [Ways::STRAIGHT; 16];
    let mut at = 0;
    while at < 16 * 4 {
        let (open, way) = (Ways(at as u8 / 4), Direction8::ALL[4 + at % 4]);
        let [one, other] = flanks(way);
        if open.has(one) as u8 + open.has(other) as u8 >= needed {
            table[at / 4] = table[at / 4].with(way);
        }
        at += 1;
    }
    table
}

/// How an agent moves, for a [`Query`](crate::Query) or a [`FieldQuery`](crate::FieldQuery).
///
/// By default it is one cell large, moves in four directions and turns for free.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Movement {
    pub(crate) diagonals: Diagonals,
    pub(crate) diagonal_cost: f64,
    pub(crate) turn_cost: f64,
    pub(crate) facing: Option<Direction8>,
    pub(crate) agent_size: u32,
}

impl Movement {
    /// The most cells on an agent's side.
    pub const MAX_AGENT_SIZE: u32 = 256;

    /// The default movement.
    pub const fn new() -> Self {
        let diagonals = Diagonals::Never;
        Self { diagonals, diagonal_cost: SQRT_2, turn_cost: 0.0, facing: None, agent_size: 1 }
    }

    /// When a move may be diagonal.
    pub const fn diagonals(self, diagonals: Diagonals) -> Self {
        Self { diagonals, ..self }
    }

    /// What a diagonal move multiplies its cost by: √2 unless set. Roguelikes use 1.
    pub const fn diagonal_cost(self, diagonal_cost: f64) -> Self {
        Self { diagonal_cost, ..self }
    }

    /// Added at each change of heading, whatever the angle. A tiny one, such as 0.001, gives the
    /// straightest of the shortest routes.
    pub const fn turn_cost(self, turn_cost: f64) -> Self {
        Self { turn_cost, ..self }
    }

    /// The heading before the first move. Without one, the first move is no turn.
    pub fn facing(self, facing: impl Into<Direction8>) -> Self {
        Self { facing: Some(facing.into()), ..self }
    }

    /// Makes the agent a square of this many cells a side, whose point is its top-left cell. Every
    /// point where it does not fit counts as a wall.
    pub const fn agent_size(self, agent_size: u32) -> Self {
        Self { agent_size, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), SearchError> {
        let limit = Map::MAX_COST;
        if !(self.diagonal_cost > 0.0 && self.diagonal_cost <= limit) {
            Err(SearchError::DiagonalCost { cost: self.diagonal_cost, limit })
        } else if !(0.0..=limit).contains(&self.turn_cost) {
            Err(SearchError::TurnCost { cost: self.turn_cost, limit })
        } else if !(1..=Self::MAX_AGENT_SIZE).contains(&self.agent_size) {
            Err(SearchError::AgentSize { agent_size: self.agent_size, limit: Self::MAX_AGENT_SIZE })
        } else {
            Ok(())
        }
    }

    /// What a move this way multiplies its cost by.
    #[inline]
    pub(crate) fn stretch(&self, way: Direction8) -> f64 {
        [1.0, self.diagonal_cost][usize::from(way.is_diagonal())]
    }

    /// What it costs to head `way` after `heading`.
    #[inline]
    pub(crate) fn turning(&self, heading: Direction8, way: Direction8) -> f64 {
        if heading == way { 0.0 } else { self.turn_cost }
    }
}

impl Default for Movement {
    fn default() -> Self {
        Self::new()
    }
}

impl From<Diagonals> for Movement {
    fn from(diagonals: Diagonals) -> Self {
        Self::new().diagonals(diagonals)
    }
}
