//! The compact forms that searches use inside: a cell's number, its place, and a set of directions.

use grid_geometry::{Direction8, Point, Size};

/// A point that is on the grid or next to it, so plain 32-bit arithmetic cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub(crate) x: i32,
    pub(crate) y: i32,
}

impl Spot {
    #[inline]
    pub(crate) fn of(point: Point) -> Self {
        Self { x: point.x as i32, y: point.y as i32 }
    }

    #[inline]
    pub(crate) fn point(self) -> Point {
        Point::new(self.x.into(), self.y.into())
    }

    #[inline]
    pub(crate) fn step(self, way: Direction8, count: i32) -> Self {
        let offset = way.offset();
        Self { x: self.x + offset.dx as i32 * count, y: self.y + offset.dy as i32 * count }
    }
}

/// Numbers a grid's cells row by row, so that a move is one addition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Numbering {
    pub(crate) size: Size,
    strides: [i32; 8],
}

impl Numbering {
    pub(crate) fn new(size: Size) -> Self {
        let stride = |way| {
            let Spot { x, y } = Spot::default().step(way, 1);
            y * size.width() as i32 + x
        };
        Self { size, strides: Direction8::ALL.map(stride) }
    }

    #[inline]
    pub(crate) fn cell(&self, spot: Spot) -> u32 {
        spot.y as u32 * self.size.width() + spot.x as u32
    }

    #[inline]
    pub(crate) fn spot(&self, cell: u32) -> Spot {
        let width = self.size.width();
        Spot { x: (cell % width) as i32, y: (cell / width) as i32 }
    }

    /// The neighbour of `cell`, which must be on the grid.
    #[inline]
    pub(crate) fn step(&self, cell: u32, way: Direction8) -> u32 {
        cell.wrapping_add_signed(self.strides[way as usize])
    }
}

impl Default for Numbering {
    fn default() -> Self {
        Self::new(Size::ONE)
    }
}

/// A set of directions, with a bit for each of [`Direction8::ALL`]. It iterates in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Ways(pub(crate) u8);

impl Ways {
    pub(crate) const STRAIGHT: Self = Self(0b1111);
    pub(crate) const ALL: Self = Self(u8::MAX);

    #[inline]
    pub(crate) const fn only(way: Direction8) -> Self {
        Self(1 << way as u8)
    }

    #[inline]
    pub(crate) const fn has(self, way: Direction8) -> bool {
        self.0 >> way as u8 & 1 == 1
    }

    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) const fn with(self, way: Direction8) -> Self {
        Self(self.0 | Self::only(way).0)
    }

    #[inline]
    pub(crate) const fn without(self, way: Direction8) -> Self {
        Self(self.0 & !Self::only(way).0)
    }

    #[inline]
    pub(crate) fn keep(self, mut is_kept: impl FnMut(Direction8) -> bool) -> Self {
        self.filter(|&way| is_kept(way)).fold(Self::default(), Self::with)
    }
}

impl Iterator for Ways {
    type Item = Direction8;

    #[inline]
    fn next(&mut self) -> Option<Direction8> {
        let first = (self.0 != 0).then(|| way_at(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

/// The direction that the low three bits of `bits` number.
#[inline]
pub(crate) const fn way_at(bits: u8) -> Direction8 {
    // Unlike a table lookup, this compiles to nothing.
    match bits & 7 {
        0 => Direction8::Up,
        1 => Direction8::Down,
        2 => Direction8::Left,
        3 => Direction8::Right,
        4 => Direction8::UpLeft,
        5 => Direction8::DownRight,
        6 => Direction8::UpRight,
        _ => Direction8::DownLeft,
    }
}

/// The two straight directions that a diagonal is made of. For a straight one, those to its sides.
#[inline]
pub(crate) const fn flanks(way: Direction8) -> [Direction8; 2] {
    use Direction8::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    match way {
        Up | Down => [Left, Right],
        Left | Right => [Up, Down],
        UpLeft => [Up, Left],
        DownRight => [Down, Right],
        UpRight => [Up, Right],
        DownLeft => [Down, Left],
    }
}
