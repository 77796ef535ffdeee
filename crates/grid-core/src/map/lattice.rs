//! Which cells of a map are neighbours.

use grid_geometry::{Direction8, HexLayout, Point, Size, Wrap};

/// Everything that decides where a step from a cell leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Lattice {
    pub(super) size: Size,
    pub(super) hex: Option<HexLayout>,
    pub(super) wrap: Wrap,
    /// The width of one floor, which divides the map's.
    pub(super) floor_width: u32,
}

impl Lattice {
    pub(super) fn flat(size: Size) -> Self {
        Self { size, hex: None, wrap: Wrap::None, floor_width: size.width() }
    }

    /// The other cell that a step from `from` reaches, which may be on the next floor.
    #[inline]
    pub(super) fn step(&self, from: Point, way: Direction8) -> Option<Point> {
        let is_step = self.hex.is_none_or(|hex| hex.neighbors(from).contains(&(from + way)));
        let to = self.wrap.apply(self.size, from + way);
        (is_step && to != from && self.size.contains(to)).then_some(to)
    }

    /// The steps from `from` to `to`. Round a map that wraps in a cell or two there are several.
    pub(super) fn ways(self, from: Point, to: Point) -> impl Iterator<Item = Direction8> {
        Direction8::ALL.into_iter().filter(move |&way| self.step(from, way) == Some(to))
    }

    /// Those of [`Lattice::ways`] that cross a side, and not just a corner.
    pub(super) fn sides(self, from: Point, to: Point) -> impl Iterator<Item = Direction8> {
        self.ways(from, to).filter(move |way| self.hex.is_some() || !way.is_diagonal())
    }

    #[inline]
    pub(super) fn has_floors(&self) -> bool {
        self.floor_width < self.size.width()
    }

    /// Whether two cells of the map are on different floors.
    #[inline]
    pub(super) fn parts(&self, a: Point, b: Point) -> bool {
        let width = i64::from(self.floor_width);
        self.has_floors() && a.x / width != b.x / width
    }

    /// Every move across a side from one floor into the next.
    pub(super) fn floor_boundaries(self) -> impl Iterator<Item = (Point, Point)> {
        let (width, height) = (i64::from(self.size.width()), i64::from(self.size.height()));
        let firsts = (0..width).step_by(self.floor_width as usize).skip(1);
        let cells = firsts.flat_map(move |x| (0..height).map(move |y| Point::new(x, y)));
        cells.flat_map(move |cell| {
            [Direction8::Left, Direction8::UpLeft, Direction8::DownLeft]
                .into_iter()
                .filter(move |way| self.hex.is_some() || !way.is_diagonal())
                .filter_map(move |way| self.step(cell, way))
                .flat_map(move |other| [(cell, other), (other, cell)])
        })
    }
}
