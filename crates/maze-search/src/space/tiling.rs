//! How a map is cut into tiles of 16 × 16 cells.
//!
//! Invariant: every move between neighbours lies within one tile. So neighbouring tiles share a line
//! of cells, and where the map wraps, the last tile ends on the first tile's first line.

use grid_core::Map;
use grid_geometry::{Size, Wrap};

use crate::cells::{Spot, ones};
use crate::vectors::prefetch;

/// The cells along a tile's side.
pub(crate) const SIDE: usize = 16;
/// From one tile's corner to the next tile's.
const STRIDE: u32 = SIDE as u32 - 1;

/// A tile's sides, in the order that every array of four has them. `face ^ 2` is the opposite one.
pub(crate) const TOP: usize = 0;
pub(crate) const LEFT: usize = 1;
pub(crate) const BOTTOM: usize = 2;
pub(crate) const RIGHT: usize = 3;

/// A cell of a tile, numbered row by row.
pub(crate) type Local = u8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Axis {
    cells: u32,
    wraps: bool,
    tiles: u32,
}

impl Axis {
    fn new(cells: u32, wraps: bool) -> Self {
        Self { cells, wraps, tiles: (cells - u32::from(!wraps)).div_ceil(STRIDE).max(1) }
    }

    /// The last line of the tile at `index`, counted from its first.
    #[inline]
    fn last(self, index: u32) -> u32 {
        (self.cells - u32::from(!self.wraps) - index * STRIDE).min(STRIDE)
    }

    #[inline]
    fn before(self, index: u32) -> Option<u32> {
        index.checked_sub(1).or(self.wraps.then_some(self.tiles - 1))
    }

    #[inline]
    fn after(self, index: u32) -> Option<u32> {
        if index + 1 < self.tiles { Some(index + 1) } else { self.wraps.then_some(0) }
    }

    /// The tile that owns a line and the one before, each with the line's place in it, and whether that
    /// second tile holds it too.
    #[inline]
    fn covering(self, line: u32) -> ([(u32, u32); 2], bool) {
        let index = (line / STRIDE).min(self.tiles - 1);
        let (place, before) = (line - index * STRIDE, self.before(index));
        let shared = before.map_or((0, 0), |before| (before, self.last(before)));
        ([(index, place), shared], place == 0 && before.is_some())
    }
}

/// Tiles are numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tiling {
    across: Axis,
    down: Axis,
}

/// Where a tile meets the next one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Border {
    /// The number of the line of cells that they share, below twice the number of tiles.
    pub(crate) side: u32,
    pub(crate) beyond: u32,
}

impl Tiling {
    pub(crate) fn of(map: &Map) -> Self {
        Self::new(map.size(), map.wrap())
    }

    fn new(size: Size, wrap: Wrap) -> Self {
        Self { across: Axis::new(size.width(), wrap.x()), down: Axis::new(size.height(), wrap.y()) }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.across.tiles as usize * self.down.tiles as usize
    }

    #[inline]
    pub(crate) fn window(&self, tile: u32) -> Window {
        let (column, row) = (tile % self.across.tiles, tile / self.across.tiles);
        Window {
            corner: [column * STRIDE, row * STRIDE],
            last: [self.across.last(column) as usize, self.down.last(row) as usize],
            map: [self.across.cells, self.down.cells],
        }
    }

    /// A side on the map's edge is no border.
    #[inline]
    pub(crate) fn borders(&self, tile: u32) -> [Option<Border>; 4] {
        let Self { across, down } = *self;
        let (column, row) = (tile % across.tiles, tile / across.tiles);
        let in_column = |row| row * across.tiles + column;
        let in_row = |column| row * across.tiles + column;
        [
            down.before(row).map(in_column).map(|beyond| Border { side: 2 * tile, beyond }),
            across.before(column).map(in_row).map(|beyond| Border { side: 2 * tile + 1, beyond }),
            down.after(row).map(in_column).map(|beyond| Border { side: 2 * beyond, beyond }),
            across.after(column).map(in_row).map(|beyond| Border { side: 2 * beyond + 1, beyond }),
        ]
    }

    /// The one to four tiles that hold a cell, each with its place there. The first *owns* the cell.
    #[inline]
    pub(crate) fn covering(&self, spot: Spot) -> impl Iterator<Item = (u32, Local)> + use<> {
        let (columns, shares_column) = self.across.covering(spot.x as u32);
        let ((rows, shares_row), tiles) = (self.down.covering(spot.y as u32), self.across.tiles);
        let in_row = 1 | u8::from(shares_column) << 1;
        ones(if shares_row { in_row | in_row << 2 } else { in_row }).map(move |at| {
            let ((row, y), (column, x)) = (rows[at / 2 % 2], columns[at % 2]);
            (row * tiles + column, (y * SIDE as u32 + x) as Local)
        })
    }

    /// Asks memory for a tile's part of a table of the map's cells, if that is too large for a cache.
    #[inline(always)]
    pub(crate) fn prefetch<T>(&self, tile: u32, cells: &[T]) {
        const CACHE_LINE: usize = 64;
        const CACHED_CELLS: usize = 1 << 22;
        if cells.len() > CACHED_CELLS {
            let rows = (self.window(tile).row_start(0)..).step_by(self.across.cells as usize);
            for row in rows.take(SIDE).map_while(|first| cells.get(first..first + SIDE)) {
                row.iter().step_by(CACHE_LINE / size_of::<T>()).for_each(prefetch);
                prefetch(&row[SIDE - 1]);
            }
        }
    }

    #[inline]
    pub(crate) fn owner(&self, spot: Spot) -> (u32, Local) {
        self.covering(spot).next().unwrap_or_default()
    }
}

impl Default for Tiling {
    fn default() -> Self {
        Self::new(Size::ONE, Wrap::None)
    }
}

/// The cells of one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    corner: [u32; 2],
    /// Its last column and row, which are before the 16th at the map's edge.
    pub(crate) last: [usize; 2],
    /// The map's width and height.
    map: [u32; 2],
}

impl Window {
    #[inline]
    pub(crate) fn spot(&self, local: Local) -> Spot {
        let line = |axis: usize, place: u8| match self.corner[axis] + u32::from(place) {
            seam if seam == self.map[axis] => 0,
            line => line as i32,
        };
        Spot { x: line(0, local % SIDE as u8), y: line(1, local / SIDE as u8) }
    }

    #[inline]
    pub(crate) fn cell(&self, local: Local) -> u32 {
        let Spot { x, y } = self.spot(local);
        y as u32 * self.map[0] + x as u32
    }

    #[inline]
    pub(crate) fn holds(&self, x: usize, y: usize) -> bool {
        x <= self.last[0] && y <= self.last[1]
    }

    pub(crate) fn locals(&self) -> impl Iterator<Item = Local> + use<> {
        let [right, bottom] = self.last;
        (0..=bottom).flat_map(move |y| (0..=right).map(move |x| (y * SIDE + x) as Local))
    }

    /// The cell in `lane` of a side, counted from the left or the top.
    #[inline]
    pub(crate) fn on_side(&self, face: usize, lane: usize) -> Local {
        let (first, step) =
            [(0, 1), (0, SIDE), (self.last[1] * SIDE, 1), (self.last[0], SIDE)][face];
        (first + lane * step) as Local
    }

    /// A side that `local` is on, and its lane there, for each such side.
    #[inline]
    pub(crate) fn sides_of(&self, local: Local) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (x, y) = (usize::from(local) % SIDE, usize::from(local) / SIDE);
        let is_on = [y == 0, x == 0, y == self.last[1], x == self.last[0]];
        (0..4).filter(move |&face| is_on[face]).map(move |face| (face, [x, y][face % 2]))
    }

    /// Whether each row is 16 cells that follow one another on the map.
    #[inline]
    pub(crate) fn has_whole_rows(&self) -> bool {
        self.corner[0] + SIDE as u32 <= self.map[0]
    }

    /// Whether it is the only tile down a map that wraps, so that its first row is also its last.
    #[inline]
    pub(crate) fn meets_itself(&self) -> bool {
        self.last[1] as u32 == self.map[1]
    }

    /// Where row `y` begins in a table of the map's cells.
    #[inline]
    pub(crate) fn row_start(&self, y: usize) -> usize {
        self.cell((y * SIDE) as Local) as usize
    }

    /// Copies its part of a table of the map's cells. What it does not hold becomes `blank`.
    #[inline(always)]
    pub(crate) fn gather<T: Copy>(&self, cells: &[T], blank: T, rows: &mut [[T; SIDE]]) {
        let run = SIDE.min((self.map[0] - self.corner[0]) as usize);
        for (y, row) in rows.iter_mut().enumerate().take(self.last[1] + 1) {
            let first = self.row_start(y);
            if self.has_whole_rows() {
                row.copy_from_slice(&cells[first..first + SIDE]);
                continue;
            }
            *row = [blank; SIDE];
            row[..run].copy_from_slice(&cells[first..first + run]);
            if run == self.last[0] {
                row[run] = cells[first - self.corner[0] as usize];
            }
        }
        rows[self.last[1] + 1..SIDE].fill([blank; SIDE]);
    }
}
