//! A [`Movement`](crate::Movement) in two parts: [`Gait`], the scalar options, which searches copy,
//! and [`AreaCosts`], a table of 2 KiB, which they borrow.

use core::fmt;

use grid_core::Map;
use grid_geometry::Direction8;

use super::{Diagonals, Slope, StepCost};
use crate::SearchError;

pub(super) const MAX_AGENT_SIZE: u32 = 256;
pub(super) const MAX_CLEARANCE: f64 = 256.0;

/// All of a [`Movement`](crate::Movement) but its table of areas, which is too large to copy often.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gait {
    pub(crate) diagonals: Diagonals,
    pub(crate) diagonal_cost: f64,
    pub(crate) turn_cost: f64,
    pub(crate) facing: Option<Direction8>,
    pub(crate) agent_size: u32,
    pub(crate) clearance: f64,
    pub(crate) step_cost: StepCost,
    pub(crate) slope: Slope,
    pub(crate) climb_cost: f64,
    pub(crate) max_climb: f64,
    pub(crate) max_drop: f64,
}

impl Gait {
    pub(crate) const DEFAULT: Self = Self {
        diagonals: Diagonals::Never,
        diagonal_cost: core::f64::consts::SQRT_2,
        turn_cost: 0.0,
        facing: None,
        agent_size: 1,
        clearance: 0.0,
        step_cost: StepCost::Entered,
        slope: Slope::None,
        climb_cost: 0.0,
        max_climb: f64::INFINITY,
        max_drop: f64::INFINITY,
    };

    #[inline]
    pub(crate) fn check(&self) -> Result<(), SearchError> {
        let limit = Map::MAX_COST;
        if !(self.diagonal_cost > 0.0 && self.diagonal_cost <= limit) {
            Err(SearchError::DiagonalCost { cost: self.diagonal_cost, limit })
        } else if !(0.0..=limit).contains(&self.turn_cost) {
            Err(SearchError::TurnCost { cost: self.turn_cost, limit })
        } else if !(1..=MAX_AGENT_SIZE).contains(&self.agent_size) {
            Err(SearchError::AgentSize { agent_size: self.agent_size, limit: MAX_AGENT_SIZE })
        } else if !(0.0..=MAX_CLEARANCE).contains(&self.clearance) {
            Err(SearchError::Clearance { clearance: self.clearance, limit: MAX_CLEARANCE })
        } else if !(0.0..=limit).contains(&self.climb_cost) {
            Err(SearchError::ClimbCost { cost: self.climb_cost, limit })
        } else if !(0.0..).contains(&self.max_climb) {
            Err(SearchError::HeightLimit { what: "climb", height: self.max_climb })
        } else if !(0.0..).contains(&self.max_drop) {
            Err(SearchError::HeightLimit { what: "drop", height: self.max_drop })
        } else {
            Ok(())
        }
    }

    /// What a diagonal multiplies its cost by, if there are any diagonals.
    #[inline]
    pub(crate) fn diagonal(&self) -> Option<f64> {
        (self.diagonals != Diagonals::Never).then_some(self.diagonal_cost)
    }

    /// Whether heights can block a move or change its cost.
    #[inline]
    pub(crate) fn minds_heights(&self) -> bool {
        self.slope != Slope::None
            || self.climb_cost > 0.0
            || self.max_climb.min(self.max_drop) < f64::INFINITY
    }
}

/// What each area multiplies a cell's cost by. Infinity makes the cell a wall.
#[derive(Clone, Copy)]
pub(crate) struct AreaCosts(pub(super) [f64; 256]);

impl AreaCosts {
    /// What `area` multiplies a cell's cost by. It is 1 for a blocked area, so that a route that may
    /// end on a wall has a finite cost.
    #[inline]
    pub(crate) fn factor(&self, area: u8) -> f64 {
        if self.blocks(area) { 1.0 } else { self.0[usize::from(area)] }
    }

    #[inline]
    pub(crate) fn blocks(&self, area: u8) -> bool {
        self.0[usize::from(area)] == f64::INFINITY
    }

    pub(crate) fn blocks_any(&self) -> bool {
        self.0.contains(&f64::INFINITY)
    }

    pub(crate) fn changes_any_cost(&self) -> bool {
        (0..=u8::MAX).any(|area| self.factor(area) != 1.0)
    }

    fn listed(&self) -> impl Iterator<Item = (u8, f64)> {
        (0..=u8::MAX).zip(self.0).filter(|&(_, cost)| cost != 1.0)
    }

    pub(crate) fn check(&self) -> Result<(), SearchError> {
        let limit = Map::MAX_COST;
        let is_valid = |cost: f64| cost > 0.0 && cost <= limit || cost == f64::INFINITY;
        match self.listed().find(|&(_, cost)| !is_valid(cost)) {
            Some((area, cost)) => Err(SearchError::AreaCost { area, cost, limit }),
            None => Ok(()),
        }
    }
}

/// Every query compares its table with the maze's, and comparing bytes is the quickest way.
impl PartialEq for AreaCosts {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        bytemuck::cast_slice::<_, u8>(&self.0) == bytemuck::cast_slice(&other.0)
    }
}

impl fmt::Debug for AreaCosts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.listed()).finish()
    }
}

/// One kind of agent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Agent<'a> {
    pub(crate) gait: &'a Gait,
    pub(crate) area_costs: Option<&'a AreaCosts>,
}
