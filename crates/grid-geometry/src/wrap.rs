//! Which edges of a grid are joined to the opposite ones.

use core::fmt;
use core::str::FromStr;

use crate::{Point, Size};

/// The axes on which a move off one edge comes in at the opposite one.
///
/// ```
/// use grid_geometry::{Point, Size, Wrap};
///
/// assert_eq!(Wrap::X.apply(Size::new(5, 3)?, Point::new(-1, 3)), Point::new(4, 3));
/// assert_eq!(Wrap::from(true), Wrap::Both);
/// # Ok::<(), grid_geometry::SizeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Wrap {
    /// A flat grid.
    #[default]
    None,
    /// The left edge joins the right, as on a map of the world.
    X,
    /// The top edge joins the bottom.
    Y,
    /// A torus.
    Both,
}

/// A name that is no [`Wrap`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("wrap is one of none, x, y and both")]
#[non_exhaustive]
pub struct ParseWrapError;

impl Wrap {
    /// Every way to wrap.
    pub const ALL: [Self; 4] = [Self::None, Self::X, Self::Y, Self::Both];

    /// Wraps on each axis that is `true`.
    pub const fn new(x: bool, y: bool) -> Self {
        Self::ALL[x as usize + 2 * y as usize]
    }

    /// `none`, `x`, `y` or `both`.
    pub const fn name(self) -> &'static str {
        ["none", "x", "y", "both"][self as usize]
    }

    /// Whether the left edge joins the right.
    #[inline]
    pub const fn x(self) -> bool {
        matches!(self, Self::X | Self::Both)
    }

    /// Whether the top edge joins the bottom.
    #[inline]
    pub const fn y(self) -> bool {
        matches!(self, Self::Y | Self::Both)
    }

    /// Wraps on every axis on which either does.
    #[must_use]
    pub const fn union(self, other: Self) -> Self {
        Self::new(self.x() || other.x(), self.y() || other.y())
    }

    /// `point` modulo `size` on the axes that wrap. On any other it may still lie outside.
    #[inline]
    pub const fn apply(self, size: Size, point: Point) -> Point {
        if size.contains(point) {
            return point;
        }
        let wrapped = size.wrap(point);
        Point::new(
            if self.x() { wrapped.x } else { point.x },
            if self.y() { wrapped.y } else { point.y },
        )
    }
}

impl From<bool> for Wrap {
    fn from(wraps: bool) -> Self {
        Self::new(wraps, wraps)
    }
}

impl FromStr for Wrap {
    type Err = ParseWrapError;

    fn from_str(name: &str) -> Result<Self, ParseWrapError> {
        Self::ALL.into_iter().find(|wrap| wrap.name() == name).ok_or(ParseWrapError)
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
