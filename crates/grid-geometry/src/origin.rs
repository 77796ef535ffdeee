use crate::{Point, Size};

/// The corner that someone's `[x, y]` counts from, for programs that let their users choose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Origin {
    /// `y` grows down, as in a [`Point`].
    #[default]
    TopLeft,
    /// `y` grows up, as on a graph.
    BottomLeft,
}

impl Origin {
    /// The cell that `[x, y]` means in a grid of `size`.
    pub const fn point(self, x: i64, y: i64, size: Size) -> Point {
        match self {
            Self::TopLeft => Point::new(x, y),
            Self::BottomLeft => Point::from_bottom_left(x, y, size),
        }
    }

    /// `point` written `[x, y]` from this corner of a grid of `size`.
    pub const fn x_y(self, point: Point, size: Size) -> [i64; 2] {
        match self {
            Self::TopLeft => [point.x, point.y],
            Self::BottomLeft => point.to_bottom_left(size),
        }
    }
}
