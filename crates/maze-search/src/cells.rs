//! The compact forms that searches use inside: a cell's number, its place, and a set of directions.

use grid_geometry::{Direction8, Point, Size};

/// A point that is on the grid or near it, so plain 32-bit arithmetic cannot overflow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    pub(crate) fn moved(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    #[inline]
    pub(crate) fn step(self, direction: Direction8, count: i32) -> Self {
        let offset = direction.offset();
        self.moved(offset.dx as i32 * count, offset.dy as i32 * count)
    }
}

/// The spots from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub(crate) low: Spot,
    pub(crate) high: Spot,
}

impl Rect {
    /// Every cell of a grid.
    pub(crate) fn of(size: Size) -> Self {
        Self { low: Spot::default(), high: Spot::of(size.bounds().bottom_right()) }
    }

    #[inline]
    pub(crate) fn at(spot: Spot) -> Self {
        Self { low: spot, high: spot }
    }

    /// Larger by `before` up and to the left, and by `after` down and to the right.
    #[inline]
    pub(crate) fn grown(self, before: i32, after: i32) -> Self {
        Self { low: self.low.moved(-before, -before), high: self.high.moved(after, after) }
    }

    #[inline]
    pub(crate) fn union(self, Self { low, high }: Self) -> Self {
        Self {
            low: Spot { x: self.low.x.min(low.x), y: self.low.y.min(low.y) },
            high: Spot { x: self.high.x.max(high.x), y: self.high.y.max(high.y) },
        }
    }

    /// The part that is inside `other`.
    pub(crate) fn clipped(self, Self { low, high }: Self) -> Self {
        Self {
            low: Spot { x: self.low.x.max(low.x), y: self.low.y.max(low.y) },
            high: Spot { x: self.high.x.min(high.x), y: self.high.y.min(high.y) },
        }
    }

    #[inline]
    pub(crate) fn contains(self, Spot { x, y }: Spot) -> bool {
        (self.low.x <= x) & (x <= self.high.x) & (self.low.y <= y) & (y <= self.high.y)
    }

    /// Its width and its height.
    #[inline]
    pub(crate) fn sides(self) -> [usize; 2] {
        [self.high.x - self.low.x, self.high.y - self.low.y].map(|gap| gap as usize + 1)
    }

    /// Row by row.
    pub(crate) fn spots(self) -> impl Iterator<Item = Spot> + Clone {
        let Self { low, high } = self;
        (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| Spot { x, y }))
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
        let stride = |direction| {
            let Spot { x, y } = Spot::default().step(direction, 1);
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
    pub(crate) fn step(&self, cell: u32, direction: Direction8) -> u32 {
        cell.wrapping_add_signed(self.strides[direction as usize])
    }
}

impl Default for Numbering {
    fn default() -> Self {
        Self::new(Size::ONE)
    }
}

/// A set of directions, with a bit for each of [`Direction8::ALL`]. It iterates in that order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DirectionSet(pub(crate) u8);

impl DirectionSet {
    pub(crate) const STRAIGHT: Self = Self(0b1111);
    pub(crate) const ALL: Self = Self(u8::MAX);

    #[inline]
    pub(crate) const fn has(self, direction: Direction8) -> bool {
        self.0 >> direction as u8 & 1 == 1
    }

    #[inline]
    pub(crate) const fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    #[inline]
    pub(crate) const fn with(self, direction: Direction8) -> Self {
        Self(self.0 | 1 << direction as u8)
    }

    #[inline]
    pub(crate) const fn without(self, direction: Direction8) -> Self {
        Self(self.0 & !(1 << direction as u8))
    }

    #[inline]
    pub(crate) fn keep(self, mut is_kept: impl FnMut(Direction8) -> bool) -> Self {
        self.filter(|&direction| is_kept(direction)).fold(Self::default(), Self::with)
    }
}

impl Iterator for DirectionSet {
    type Item = Direction8;

    #[inline]
    fn next(&mut self) -> Option<Direction8> {
        let first = (self.0 != 0).then(|| direction_at(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl DoubleEndedIterator for DirectionSet {
    #[inline]
    fn next_back(&mut self) -> Option<Direction8> {
        let last = direction_at(self.0.checked_ilog2()? as u8);
        *self = self.without(last);
        Some(last)
    }
}

/// The direction that the low three bits of `bits` number.
#[inline]
pub(crate) const fn direction_at(bits: u8) -> Direction8 {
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
pub(crate) const fn flanks(direction: Direction8) -> [Direction8; 2] {
    use Direction8::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
    match direction {
        Up | Down => [Left, Right],
        Left | Right => [Up, Down],
        UpLeft => [Up, Left],
        DownRight => [Down, Right],
        UpRight => [Up, Right],
        DownLeft => [Down, Left],
    }
}

/// The diagonal between two straight directions at right angles.
#[inline]
pub(crate) fn between(one: Direction8, other: Direction8) -> Direction8 {
    use Direction8::{DownLeft, DownRight, UpLeft, UpRight};
    let (vertical, horizontal) =
        ((one as usize).min(other as usize), (one as usize).max(other as usize));
    [[UpLeft, UpRight], [DownLeft, DownRight]][vertical % 2][horizontal % 2]
}

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut bits: u64 = bits.into();
    core::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// The direction of a move between neighbours, which may be across a seam.
pub(crate) fn direction_of(from: Spot, to: Spot) -> Option<Direction8> {
    let step = |gap: i32| i64::from(if gap.abs() > 1 { -gap.signum() } else { gap });
    Direction8::from_offset(grid_geometry::Offset::new(step(to.x - from.x), step(to.y - from.y)))
}
