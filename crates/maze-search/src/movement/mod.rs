//! How an agent moves.

mod cost_rules;
mod diagonals;
mod gait;
#[cfg(feature = "serde")]
mod wire;

use alloc::sync::Arc;

use grid_geometry::Direction8;

pub use self::cost_rules::{Slope, StepCost};
pub use self::diagonals::Diagonals;
pub(crate) use self::gait::{Agent, AreaCosts, Gait};

/// How an agent moves, for a [`Query`](crate::Query) or a [`FieldQuery`](crate::FieldQuery).
///
/// By default it is one cell large, moves in four directions and turns for free.
///
/// ```
/// use maze_search::{Diagonals, Direction, Movement, Slope, StepCost};
///
/// let roguelike = Movement::from(Diagonals::Always).diagonal_cost(1.0);
/// let tank = Movement::new().agent_size(2).turn_cost(0.5).facing(Direction::Down);
///
/// let (road, water) = (1, 2);
/// let cart = Movement::new().area_cost(road, 0.5).area_cost(water, f64::INFINITY);
/// let hiker = Movement::from(Diagonals::Always).step_cost(StepCost::Mean).slope(Slope::Tobler);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Movement {
    gait: Gait,
    area_costs: Option<AreaCosts>,
}

impl Movement {
    /// The most cells on an agent's side.
    pub const MAX_AGENT_SIZE: u32 = gait::MAX_AGENT_SIZE;
    /// The widest clearance, in cells.
    pub const MAX_CLEARANCE: f64 = gait::MAX_CLEARANCE;

    /// The default movement.
    #[inline]
    pub const fn new() -> Self {
        Self { gait: Gait::DEFAULT, area_costs: None }
    }

    /// When a move may be diagonal.
    #[inline]
    pub const fn diagonals(mut self, diagonals: Diagonals) -> Self {
        self.gait.diagonals = diagonals;
        self
    }

    /// What a diagonal move multiplies its cost by: √2 unless set. Roguelikes use 1.
    pub const fn diagonal_cost(mut self, diagonal_cost: f64) -> Self {
        self.gait.diagonal_cost = diagonal_cost;
        self
    }

    /// Added at each change of heading, whatever the angle. A tiny one, such as 0.001, gives the
    /// shortest route with the fewest turns.
    pub const fn turn_cost(mut self, turn_cost: f64) -> Self {
        self.gait.turn_cost = turn_cost;
        self
    }

    /// The heading before the first move. Without one, the first move is no turn.
    ///
    /// On hexagons it is one of the six that they have: the four diagonals, with left and right if
    /// rows are shoved, or with up and down if columns are.
    pub fn facing(mut self, facing: impl Into<Direction8>) -> Self {
        self.gait.facing = Some(facing.into());
        self
    }

    /// Makes the agent a square of this many cells a side, whose point is its top-left cell. Every
    /// point where it does not fit counts as a wall, and it pays for the costliest cell that it covers.
    pub const fn agent_size(mut self, agent_size: u32) -> Self {
        self.gait.agent_size = agent_size;
        self
    }

    /// Makes a wall of every cell whose centre is at most `radius` from a wall's. The map's edge and
    /// thin walls do not count.
    #[doc(alias = "inflation")]
    pub const fn clearance(mut self, radius: f64) -> Self {
        self.gait.clearance = radius;
        self
    }

    /// Multiplies the cost of every cell in an [area](crate::Map::set_area) by `cost`, which is 1
    /// unless set. Infinity makes those cells walls for this agent.
    pub const fn area_cost(mut self, area: u8, cost: f64) -> Self {
        let mut costs = match self.area_costs {
            Some(costs) => costs,
            None => AreaCosts([1.0; 256]),
        };
        costs.0[area as usize] = cost;
        self.area_costs = Some(costs);
        self
    }

    /// Whether a move pays for the cell that it enters, or for the mean of its two cells.
    pub const fn step_cost(mut self, step_cost: StepCost) -> Self {
        self.gait.step_cost = step_cost;
        self
    }

    /// How the gradient between two [heights](crate::Map::set_heights) scales a move's cost.
    pub const fn slope(mut self, slope: Slope) -> Self {
        self.gait.slope = slope;
        self
    }

    /// Added for each unit of height that a move gains.
    pub const fn climb_cost(mut self, climb_cost: f64) -> Self {
        self.gait.climb_cost = climb_cost;
        self
    }

    /// Blocks every move that gains more than `height`.
    pub const fn max_climb(mut self, height: f64) -> Self {
        self.gait.max_climb = height;
        self
    }

    /// Blocks every move that loses more than `height`.
    pub const fn max_drop(mut self, height: f64) -> Self {
        self.gait.max_drop = height;
        self
    }

    #[inline]
    pub(crate) fn agent(&self) -> Agent<'_> {
        Agent { gait: &self.gait, area_costs: self.area_costs.as_ref() }
    }

    /// The form in which a query keeps it.
    #[inline]
    pub(crate) fn split(&self) -> (Gait, Option<Arc<AreaCosts>>) {
        (self.gait, self.area_costs.as_ref().map(|costs| Arc::new(*costs)))
    }
}

impl Default for Movement {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}

impl From<Diagonals> for Movement {
    #[inline]
    fn from(diagonals: Diagonals) -> Self {
        Self::new().diagonals(diagonals)
    }
}
