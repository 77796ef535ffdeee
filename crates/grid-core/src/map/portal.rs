//! A move between two cells that need not touch.

use grid_geometry::{Offset, Point};

/// One move between two open cells, however far apart: stairs, a ladder or a teleporter.
///
/// It costs its own cost in place of the cell's.
///
/// ```
/// use grid_core::{Map, Point, Portal};
///
/// let mut map: Map = "S#E".parse()?;
/// map.add_portal(Portal::two_way(Point::new(0, 0), Point::new(2, 0)).with_cost(3.0))?;
/// assert!(map.portals()[0].leads(Point::new(2, 0), Point::new(0, 0)));
/// # Ok::<(), grid_core::MapError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Portal {
    entrance: Point,
    exit: Point,
    cost: f64,
    two_way: bool,
}

impl Portal {
    /// A portal from `a` to `b` and back, at a cost of 1.
    pub const fn two_way(a: Point, b: Point) -> Self {
        Self { entrance: a, exit: b, cost: 1.0, two_way: true }
    }

    /// A portal with no way back, at a cost of 1.
    pub const fn one_way(from: Point, to: Point) -> Self {
        Self { entrance: from, exit: to, cost: 1.0, two_way: false }
    }

    /// The same portal at another cost, which is checked when a map takes it.
    #[must_use]
    pub const fn with_cost(self, cost: f64) -> Self {
        Self { cost, ..self }
    }

    /// The same portal with both cells moved by `shift`.
    pub(super) fn shifted(self, shift: Offset) -> Self {
        Self { entrance: self.entrance + shift, exit: self.exit + shift, ..self }
    }

    /// The cell that it leads from.
    #[inline]
    pub const fn entrance(&self) -> Point {
        self.entrance
    }

    /// The cell that it leads to.
    #[inline]
    pub const fn exit(&self) -> Point {
        self.exit
    }

    /// What it costs to go through.
    #[inline]
    pub const fn cost(&self) -> f64 {
        self.cost
    }

    /// Whether it also leads from its exit to its entrance.
    #[inline]
    pub const fn is_two_way(&self) -> bool {
        self.two_way
    }

    /// Whether it can be taken from `from` to `to`.
    #[inline]
    pub fn leads(&self, from: Point, to: Point) -> bool {
        let ends = (self.entrance, self.exit);
        ends == (from, to) || self.two_way && ends == (to, from)
    }
}
