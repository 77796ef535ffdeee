//! The four and the eight directions.

use crate::Offset;

/// One of the four straight directions, as seen on the screen.
///
/// ```
/// use grid_geometry::Direction;
///
/// assert_eq!(Direction::from_letter('u').map(Direction::opposite), Some(Direction::Down));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Direction {
    /// Toward smaller `y`.
    Up,
    /// Toward larger `y`.
    Down,
    /// Toward smaller `x`.
    Left,
    /// Toward larger `x`.
    Right,
}

impl Direction {
    /// Up, down, left and right, in that order.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// One step this way.
    #[inline]
    pub const fn offset(self) -> Offset {
        Direction8::ALL[self as usize].offset()
    }

    /// The direction of a single straight step, if `offset` is one.
    pub fn from_offset(offset: Offset) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// The direction that `U`, `D`, `L` or `R` names, in either case.
    #[inline]
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'U' | 'u' => Some(Self::Up),
            'D' | 'd' => Some(Self::Down),
            'L' | 'l' => Some(Self::Left),
            'R' | 'r' => Some(Self::Right),
            _ => None,
        }
    }

    /// `U`, `D`, `L` or `R`.
    pub const fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }
}

/// One of the eight directions, as seen on the screen.
///
/// ```
/// use grid_geometry::{Direction8, Point};
///
/// let step = Point::new(3, 1) - Point::new(2, 2);
/// assert_eq!(Direction8::from_offset(step), Some(Direction8::UpRight));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
pub enum Direction8 {
    /// Toward smaller `y`.
    Up,
    /// Toward larger `y`.
    Down,
    /// Toward smaller `x`.
    Left,
    /// Toward larger `x`.
    Right,
    /// Up and left at once.
    UpLeft,
    /// Down and right at once.
    DownRight,
    /// Up and right at once.
    UpRight,
    /// Down and left at once.
    DownLeft,
}

impl Direction8 {
    /// The four of [`Direction::ALL`], then the diagonals. Opposites stand in pairs.
    pub const ALL: [Self; 8] = [
        Self::Up,
        Self::Down,
        Self::Left,
        Self::Right,
        Self::UpLeft,
        Self::DownRight,
        Self::UpRight,
        Self::DownLeft,
    ];

    /// One step this way.
    #[inline]
    pub const fn offset(self) -> Offset {
        // A `match` would compile to a jump, which a search's directions make hard to predict.
        const STEPS: [[i8; 2]; 8] =
            [[0, -1], [0, 1], [-1, 0], [1, 0], [-1, -1], [1, 1], [1, -1], [-1, 1]];
        let [dx, dy] = STEPS[self as usize];
        Offset::new(dx as i64, dy as i64)
    }

    /// The direction of a single step, if `offset` is one.
    pub fn from_offset(offset: Offset) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.offset() == offset)
    }

    /// The way back.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// Its name in files and flags, such as `up-left`.
    pub const fn name(self) -> &'static str {
        ["up", "down", "left", "right", "up-left", "down-right", "up-right", "down-left"]
            [self as usize]
    }

    /// Whether a step this way changes both `x` and `y`.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= Direction::ALL.len()
    }

    /// The same direction among the four, unless it is diagonal.
    pub fn to_straight(self) -> Option<Direction> {
        Direction::ALL.get(self as usize).copied()
    }
}

impl From<Direction> for Direction8 {
    #[inline]
    fn from(direction: Direction) -> Self {
        Self::ALL[direction as usize]
    }
}

impl From<Direction> for Offset {
    #[inline]
    fn from(direction: Direction) -> Self {
        direction.offset()
    }
}

impl From<Direction8> for Offset {
    #[inline]
    fn from(direction: Direction8) -> Self {
        direction.offset()
    }
}
