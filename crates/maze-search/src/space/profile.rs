//! The part of a movement that decides where an agent fits, which moves it has, and what cells cost it.

use alloc::boxed::Box;

use crate::kernel::ROUNDING;
use crate::movement::{Agent, AreaCosts, Gait};
use crate::{Diagonals, SearchError};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Profile {
    pub(crate) diagonals: Diagonals,
    pub(crate) side: i32,
    /// The diameter squared, rounded down, which tells any two cells' centres apart.
    pub(crate) clearance: u32,
    pub(super) max_climb: f64,
    pub(super) max_drop: f64,
    area_costs: Option<Box<AreaCosts>>,
}

impl Profile {
    pub(crate) fn of(agent: Agent<'_>) -> Result<Self, SearchError> {
        let Gait { diagonals, agent_size, max_climb, max_drop, .. } = *agent.gait;
        agent.area_costs.map(AreaCosts::check).transpose()?;
        Ok(Self {
            diagonals,
            side: agent_size as i32,
            clearance: squared_clearance(agent.gait),
            max_climb,
            max_drop,
            area_costs: agent.area_costs.map(|costs| Box::new(*costs)),
        })
    }

    #[inline]
    pub(crate) fn is_of(&self, Agent { gait, area_costs }: Agent<'_>) -> bool {
        (self.diagonals, self.side, self.clearance)
            == (gait.diagonals, gait.agent_size as i32, squared_clearance(gait))
            && (self.max_climb, self.max_drop) == (gait.max_climb, gait.max_drop)
            && self.area_costs() == area_costs
    }

    #[inline]
    pub(crate) fn area_costs(&self) -> Option<&AreaCosts> {
        self.area_costs.as_deref()
    }

    /// Whether a step can be too high or too deep for it.
    #[inline]
    pub(crate) fn limits_steps(&self) -> bool {
        self.max_climb < f64::INFINITY || self.max_drop < f64::INFINITY
    }

    /// Whether it can go down a step that it cannot go up, or the reverse.
    #[inline]
    pub(crate) fn has_one_way_steps(&self) -> bool {
        self.max_climb != self.max_drop
    }
}

#[inline]
fn squared_clearance(gait: &Gait) -> u32 {
    (4.0 * gait.clearance * gait.clearance * ROUNDING) as u32 / 4 * 4
}
