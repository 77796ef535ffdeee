//! What a crowd tells its caller about a unit.

use core::fmt;

use grid_geometry::Point;

/// Names a unit of a [`Crowd`](crate::Crowd). Units are numbered from 0 as they are added, and no
/// number is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Unit(u64);

impl Unit {
    /// The unit with this number.
    pub const fn new(number: u64) -> Self {
        Self(number)
    }

    /// Its number.
    pub const fn number(self) -> u64 {
        self.0
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unit {}", self.0)
    }
}

/// A move that a unit has made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// The unit.
    pub unit: Unit,
    /// The cell that it left.
    pub from: Point,
    /// The cell that it is now on.
    pub to: Point,
}

/// How a unit is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has no goal. It steps aside for others, and stays where that leaves it.
    Idle,
    /// It is on its way.
    Moving,
    /// It is on its goal. If it steps aside, it comes back.
    Arrived,
    /// Others take up its goal, and it rests as near as there is room. It moves up when one leaves.
    Settled,
    /// No route that it fits through leads to its goal, or held units block them all. It stands as
    /// if idle, and sets out when one opens.
    Unreachable,
    /// It has a route, but other units have kept it from getting any nearer for
    /// [`Crowd::PATIENCE`](crate::Crowd::PATIENCE) ticks. It keeps trying.
    Stuck,
    /// It has no route yet, because the last tick's [budget](crate::Crowd::set_budget) ran out.
    Waiting,
    /// It has been told to [hold](crate::Crowd::hold) its place.
    Held,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Idle => "idle",
            Self::Moving => "moving",
            Self::Arrived => "arrived",
            Self::Settled => "settled",
            Self::Unreachable => "unreachable",
            Self::Stuck => "stuck",
            Self::Waiting => "waiting",
            Self::Held => "held",
        })
    }
}
