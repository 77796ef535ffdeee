//! The cells of a level, as its layers are painted onto them from the lowest up.

use grid_core::Map;
use grid_geometry::{Bounds, Offset, Point, Size};

use super::lattice::Lattice;
use super::raster::Hit;
use crate::error::FormatError;
use crate::legend::{Legend, Meaning};
use crate::memory::filled;
use crate::rows::Rows;

/// Of two neighbours, squares or hexagons, one is at one of these steps from the other.
const ONWARD: [Offset; 4] =
    [Offset::new(1, 0), Offset::new(-1, 1), Offset::new(0, 1), Offset::new(1, 1)];

/// A later one shows through an earlier, whichever layer it is on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Paint {
    Blank,
    /// A tile of a layer that is not read.
    Unread,
    Open,
    Wall,
    End,
    Start,
}

pub(super) struct Canvas {
    /// In the editor's own coordinates, which all points here are in.
    pub(super) bounds: Bounds,
    size: Size,
    cells: Vec<Paint>,
    /// Empty until a cell has one, as are the areas. Of two, the upper layer's holds.
    costs: Vec<f64>,
    areas: Vec<u8>,
    /// A bit for each of the steps [`ONWARD`] that is blocked. Empty until there is a shape.
    thin_walls: Vec<u8>,
}

impl Canvas {
    pub(super) fn new(bounds: Bounds) -> Result<Self, FormatError> {
        let size = Size::from_u64(bounds.width(), bounds.height())?;
        let (cells, costs, areas, thin_walls) = Default::default();
        let mut canvas = Self { bounds, size, cells, costs, areas, thin_walls };
        allocate(&mut canvas.cells, size, Paint::Blank)?;
        Ok(canvas)
    }

    /// From the editor's coordinates to the map's.
    pub(super) fn shift(&self) -> Offset {
        Point::ZERO - self.bounds.top_left()
    }

    fn index_of(&self, cell: Point) -> Option<usize> {
        self.size.index_of(cell + self.shift())
    }

    /// Makes room for what `meaning` needs, before it is painted.
    pub(super) fn prepare(&mut self, meaning: Meaning) -> Result<(), FormatError> {
        if meaning.cost().is_some() {
            allocate(&mut self.costs, self.size, 1.0)?;
        }
        if matches!(meaning, Meaning::Area { .. }) {
            allocate(&mut self.areas, self.size, 0)?;
        }
        Ok(())
    }

    /// Makes room for the walls between cells, before a shape is painted.
    pub(super) fn prepare_thin_walls(&mut self) -> Result<(), FormatError> {
        allocate(&mut self.thin_walls, self.size, 0)
    }

    fn block(&mut self, from: Point, to: Point) {
        let way = ONWARD.iter().position(|&step| from + step == to);
        if let (Some(way), Some(at), Some(_)) = (way, self.index_of(from), self.index_of(to)) {
            self.thin_walls[at] |= 1 << way;
        }
    }

    /// With no `meaning`, it only records that a tile is there.
    pub(super) fn paint(&mut self, hit: Hit, meaning: Option<Meaning>) {
        let at = match hit {
            Hit::Cell(cell) => self.index_of(cell),
            Hit::Border(one, other) if meaning == Some(Meaning::Wall) => {
                self.block(one, other);
                return self.block(other, one);
            }
            Hit::Border(..) => None,
        };
        let Some(at) = at else { return };
        if let Some(cost) = meaning.and_then(Meaning::cost) {
            self.costs[at] = cost;
        }
        if let Some(Meaning::Area { area, .. }) = meaning {
            self.areas[at] = area;
        }
        self.cells[at] = self.cells[at].max(match meaning {
            None => Paint::Unread,
            Some(Meaning::Wall) => Paint::Wall,
            Some(Meaning::Start) => Paint::Start,
            Some(Meaning::End) => Paint::End,
            Some(_) => Paint::Open,
        });
    }

    /// Walls off what an infinite map leaves unpainted, and returns whether there was any.
    ///
    /// A level that is painted on no ground, as a side view is, keeps the blanks among its tiles.
    /// `marks` stay open, and a `start` on a blank shows that there is no ground.
    pub(super) fn close_blanks(
        &mut self,
        marks: &[Point],
        start: Option<Point>,
        always: bool,
    ) -> bool {
        let count =
            |paints: &[Paint]| self.cells.iter().filter(|cell| paints.contains(cell)).count();
        let is_blank = |cell| self.index_of(cell).is_some_and(|at| self.cells[at] == Paint::Blank);
        let has_ground = always
            || count(&[Paint::Unread, Paint::Open]) * WALLS_TO_A_FLOOR >= count(&[Paint::Wall])
                && !start.is_some_and(is_blank);
        for &mark in marks {
            self.paint(Hit::Cell(mark), None);
        }
        let cells = || self.size.points().zip(&self.cells);
        let painted =
            Bounds::around(cells().filter(|(_, paint)| **paint != Paint::Blank).map(|(at, _)| at));
        let mut is_any = false;
        for (at, paint) in self.size.points().zip(&mut self.cells) {
            if *paint == Paint::Blank
                && (has_ground || painted.is_some_and(|all| !all.contains(at)))
            {
                (*paint, is_any) = (Paint::Wall, true);
            }
        }
        is_any
    }

    /// A cell that no layer fills has the id 0, unless `has_tile_zero`.
    pub(super) fn into_map(
        self,
        lattice: &Lattice,
        has_tile_zero: bool,
        legend: &Legend<'_>,
    ) -> Result<Map, FormatError> {
        let mut blank = has_tile_zero.then(|| legend.blank());
        let mut map = Rows::fill(self.size, legend, |x, y, _| {
            let at = y * self.size.width() as usize + x;
            let cost = self.costs.get(at).copied().filter(|&cost| cost != 1.0);
            Ok(match (self.cells[at], self.areas.get(at)) {
                (Paint::Blank | Paint::Unread, _) => {
                    *blank.get_or_insert_with(|| legend.named_number(0.0).unwrap_or(legend.blank()))
                }
                (Paint::Open, Some(&area @ 1..)) => {
                    Meaning::Area { area, cost: cost.unwrap_or(1.0) }
                }
                (Paint::Open, _) => cost.map_or(Meaning::Open, Meaning::Cost),
                (Paint::Wall, _) => Meaning::Wall,
                (Paint::Start, _) => Meaning::Start,
                (Paint::End, _) => Meaning::End,
            })
        })?;
        if lattice.shape(&mut map)? {
            legend.log().remark("staggered diamonds are read as hexagons with two sides walled");
        }
        for (one, bits) in self.size.points().zip(self.thin_walls).filter(|&(_, bits)| bits != 0) {
            for (_, step) in (0..).zip(ONWARD).filter(|(way, _)| bits >> way & 1 == 1) {
                if map.is_open(one) || map.is_open(one + step) {
                    map.set_thin_wall(one, one + step, true)?;
                }
            }
        }
        Ok(map)
    }
}

/// With more walls than this to each other tile, the other tiles are ornaments and no ground.
const WALLS_TO_A_FLOOR: usize = 4;

fn allocate<T: Clone>(cells: &mut Vec<T>, size: Size, value: T) -> Result<(), FormatError> {
    if cells.is_empty() {
        *cells = filled(size.area(), value)?;
    }
    Ok(())
}
