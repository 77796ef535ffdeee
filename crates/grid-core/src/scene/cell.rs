//! What one cell of a scene shows.

/// What a cell of a [`Scene`](crate::Scene) shows.
///
/// Roles are ranked in the order listed: where two meet in one cell, the later is kept. A new
/// role may come between others, so their order lasts but their numbers do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Open ground.
    #[default]
    Floor,
    /// Ground that costs more. The shade says how much.
    Terrain,
    /// A raster's height. The shade runs from low to high.
    Height,
    /// A raster's cost. The shade runs from cheap to dear.
    Cost,
    /// A wall. In a scaled scene, the shade is the share of the block that is wall.
    Wall,
    /// A distance: the shade runs from near to far.
    Heat,
    /// A cell that a search looked at.
    Explored,
    /// A cell that something has passed over.
    Trail,
    /// A cell of a route.
    Route,
    /// A snake's body. The shade runs from the tail to the head.
    Body,
    /// A rope's knot. The shade runs from the tail to the head.
    Knot,
    /// A piece of food.
    Food,
    /// A cell that a route must pass.
    Waypoint,
    /// Where a route or a rope starts.
    Start,
    /// Where a route ends.
    End,
    /// The head of a snake or a rope.
    Head,
    /// Where one of many agents is bound. The shade is its number, which picks its colour.
    Goal,
    /// One of many agents. The shade is its number, which picks its colour.
    Agent,
}

/// A role and an optional shade. Of two cells with one role, the higher shade is kept.
///
/// ```
/// use grid_core::{Cell, Role};
///
/// let [first, second] = [0, 1].map(|number| Cell::shaded(Role::Agent, number));
/// assert_eq!([first.glyph(), second.glyph()], ["A ", "B "]);
/// assert_ne!(first.color(), second.color());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    role: Role,
    shade: Option<u8>,
}

impl Cell {
    /// `role` at a strength from 0 to 255.
    pub const fn shaded(role: Role, shade: u8) -> Self {
        Self { role, shade: Some(shade) }
    }

    /// What the cell shows.
    pub const fn role(self) -> Role {
        self.role
    }

    /// How strongly, if that was given.
    pub const fn shade(self) -> Option<u8> {
        self.shade
    }
}

impl From<Role> for Cell {
    #[inline]
    fn from(role: Role) -> Self {
        Self { role, shade: None }
    }
}
