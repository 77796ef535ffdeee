//! A movement's serialised form, kept apart from its private fields so that they can change.
//!
//! It lists by name what differs from the default, so an option can be added in any format. No
//! number in it is infinite, since JSON has none.

use alloc::string::String;
use alloc::vec::Vec;

use grid_geometry::Direction8;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Gait, Movement};

/// Stored data: add variants only at the end.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Setting {
    Diagonals(String),
    DiagonalCost(f64),
    TurnCost(f64),
    Facing(Option<Direction8>),
    AgentSize(u32),
    Clearance(f64),
    StepCost(String),
    Slope(String),
    ClimbCost(f64),
    MaxClimb(f64),
    MaxDrop(f64),
    /// With no cost, the area is a wall.
    AreaCost(u8, Option<f64>),
}

fn settings(gait: Gait) -> [Setting; 11] {
    let Gait {
        diagonals,
        diagonal_cost,
        turn_cost,
        facing,
        agent_size,
        clearance,
        step_cost,
        slope,
        climb_cost,
        max_climb,
        max_drop,
    } = gait;
    [
        Setting::Diagonals(diagonals.name().into()),
        Setting::DiagonalCost(diagonal_cost),
        Setting::TurnCost(turn_cost),
        Setting::Facing(facing),
        Setting::AgentSize(agent_size),
        Setting::Clearance(clearance),
        Setting::StepCost(step_cost.name().into()),
        Setting::Slope(slope.name().into()),
        Setting::ClimbCost(climb_cost),
        Setting::MaxClimb(max_climb),
        Setting::MaxDrop(max_drop),
    ]
}

impl Serialize for Movement {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let defaults = settings(Gait::DEFAULT);
        let changed = settings(self.gait).into_iter().filter(|setting| !defaults.contains(setting));
        let areas = self.area_costs.iter().flat_map(|costs| (0..=u8::MAX).zip(costs.0));
        // Area 0 is always listed, so that a table of ones comes back as a table.
        let areas = areas.filter(|&(area, cost)| area == 0 || cost != 1.0);
        let areas = areas
            .map(|(area, cost)| Setting::AreaCost(area, (cost != f64::INFINITY).then_some(cost)));
        changed.chain(areas).collect::<Vec<_>>().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Movement {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut movement = Self::new();
        for setting in Vec::deserialize(deserializer)? {
            movement = match setting {
                Setting::Diagonals(name) => {
                    movement.diagonals(name.parse().map_err(Error::custom)?)
                }
                Setting::DiagonalCost(cost) => movement.diagonal_cost(cost),
                Setting::TurnCost(cost) => movement.turn_cost(cost),
                Setting::Facing(facing) => {
                    facing.map_or(movement, |facing| movement.facing(facing))
                }
                Setting::AgentSize(size) => movement.agent_size(size),
                Setting::Clearance(radius) => movement.clearance(radius),
                Setting::StepCost(name) => movement.step_cost(name.parse().map_err(Error::custom)?),
                Setting::Slope(name) => movement.slope(name.parse().map_err(Error::custom)?),
                Setting::ClimbCost(cost) => movement.climb_cost(cost),
                Setting::MaxClimb(height) => movement.max_climb(height),
                Setting::MaxDrop(height) => movement.max_drop(height),
                Setting::AreaCost(area, cost) => {
                    movement.area_cost(area, cost.unwrap_or(f64::INFINITY))
                }
            };
        }
        Ok(movement)
    }
}
