//! The maze as four bitboards, one for each straight direction, in which a scan always runs toward
//! higher bits. One load and a count of zeros find the next stop among 56 cells.
//!
//! Invariant: every row ends in a blocked bit, and all that lies outside the board reads as blocked,
//! so a scan needs no test for the edge. Rows are not padded further, so a thin maze stays small.

use alloc::vec;
use alloc::vec::Vec;

use grid_core::BitGrid;
use grid_geometry::{Direction8, Point};

use super::metric::{Line, Metric};
use super::scan_window::{Cursor, WINDOW, load};
use crate::cells::Spot;

/// Blocked bits before the first row, so that a load which starts outside holds no cell.
const LEAD_IN: i32 = 64;

/// The open cells at which a scan stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StopAt {
    /// Those just past the end of a wall on either side, where a shortest route may turn.
    JumpPoints,
    /// Those beside the last cell of a wall, where a route that may cut its corner does.
    CutCorners,
    /// Those that touch the outside corner of a wall.
    Corners,
}

impl StopAt {
    /// The stops among some cells. `blocked` gives the walls so many rows across and cells along from them.
    #[inline(always)]
    fn among(self, blocked: impl Fn(i32, i32) -> u64) -> u64 {
        blocked(0, 0) | self.beside(1, &blocked) | self.beside(-1, &blocked)
    }

    /// Those that the row on one `side` makes.
    #[inline(always)]
    fn beside(self, side: i32, blocked: &impl Fn(i32, i32) -> u64) -> u64 {
        match self {
            Self::JumpPoints => !blocked(side, 0) & blocked(side, -1),
            Self::CutCorners => blocked(side, 0) & !blocked(side, 1),
            Self::Corners => {
                !blocked(side, 0)
                    & (blocked(side, -1) & !blocked(0, -1) | blocked(side, 1) & !blocked(0, 1))
            }
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Bitboard {
    blocked: Vec<u8>,
    /// The cells where a scan stops, blocked ones included.
    stops: Vec<u8>,
    origin: i32,
    /// What a step in `x` and in `y` adds to a position.
    per: Spot,
    /// From a row to the next, which is the one below or to the right.
    stride: u32,
}

impl Bitboard {
    /// Its rows are those of `open`, read backward if `is_mirrored`.
    fn new(open: &BitGrid, is_transposed: bool, is_mirrored: bool, stop_at: StopAt) -> Self {
        let (length, rows) = (open.size().width() as i32, open.size().height() as i32);
        let stride = length + 1;
        let mut blocked = vec![u64::MAX; (LEAD_IN + stride * rows) as usize / 64 + 3];
        for row in 0..rows {
            for along in (0..length).step_by(64) {
                let span = (length - along).min(64);
                let first = if is_mirrored { length - along - span } else { along };
                let bits = open.word(Point::new(first.into(), row.into())) << (64 - span);
                if bits == 0 {
                    continue;
                }
                let bits = if is_mirrored { bits.reverse_bits() } else { bits >> (64 - span) };
                let position = (LEAD_IN + row * stride + along) as usize;
                let bits = u128::from(bits) << (position % 64);
                blocked[position / 64] &= !bits as u64;
                blocked[position / 64 + 1] &= !(bits >> 64) as u64;
            }
        }
        let stops = (0..blocked.len()).map(|at| match blocked[at] {
            u64::MAX => u64::MAX,
            _ => stop_at.among(|across, along| word_at(&blocked, at, across * stride + along)),
        });
        let (stops, blocked) = (bytes_of(stops), bytes_of(blocked.iter().copied()));
        let (origin, along) = if is_mirrored { (LEAD_IN + length - 1, -1) } else { (LEAD_IN, 1) };
        let per =
            if is_transposed { Spot { x: stride, y: along } } else { Spot { x: along, y: stride } };
        Self { blocked, stops, origin, per, stride: stride as u32 }
    }

    /// Works out the seven bytes of stops from `byte` on.
    fn refresh_stops(&mut self, byte: u32, stop_at: StopAt) {
        let stops = stop_at.among(|across, along| {
            load(&self.blocked, (byte * 8).wrapping_add_signed(across * self.stride as i32 + along))
        });
        if let Some(bytes) = self.stops.get_mut(byte as usize..byte as usize + 7) {
            bytes.copy_from_slice(&stops.to_le_bytes()[..7]);
        }
    }

    #[inline]
    pub(crate) fn position(&self, spot: Spot) -> u32 {
        (self.origin + self.shift(spot)) as u32
    }

    /// What moving by `step` adds to a position.
    #[inline]
    pub(crate) fn shift(&self, step: Spot) -> i32 {
        step.x * self.per.x + step.y * self.per.y
    }

    #[inline]
    pub(crate) fn is_blocked(&self, position: u32) -> bool {
        load(&self.blocked, position) & 1 == 1
    }

    #[inline]
    pub(crate) fn is_stop(&self, position: u32) -> bool {
        load(&self.stops, position) & 1 == 1
    }

    /// Whether `cells` in a row from `position` on are all open.
    #[inline]
    fn is_open_for(&self, position: u32, cells: u32) -> bool {
        (0..cells).step_by(WINDOW as usize).all(|passed| {
            load(&self.blocked, position + passed).trailing_zeros() >= (cells - passed).min(WINDOW)
        })
    }

    /// The moves from `position` to the next stop or, if there is none near, to an open cell a
    /// little past `horizon`.
    #[inline]
    pub(crate) fn scan(&self, position: u32, horizon: u32) -> u32 {
        self.scan_on(position, 0, horizon)
    }

    /// As [`Bitboard::scan`], when the first `passed` moves are known to have no stop.
    #[inline]
    pub(super) fn scan_on(&self, position: u32, mut passed: u32, horizon: u32) -> u32 {
        while passed <= horizon {
            let stops = load(&self.stops, position + passed + 1);
            if stops != 0 {
                return passed + 1 + stops.trailing_zeros();
            }
            passed += WINDOW;
        }
        passed
    }

    /// A cursor at `spot` that moves by `step`.
    #[inline]
    pub(crate) fn cursor(&self, spot: Spot, step: Spot) -> Cursor<'_> {
        Cursor::new(&self.blocked, &self.stops, self.position(spot), self.shift(step))
    }

    /// For each of the two [`flanks`](crate::cells::flanks), whether a wall ends between the cell there
    /// and the next.
    #[inline]
    pub(super) fn openings(&self, position: u32) -> [bool; 2] {
        [self.stride.wrapping_neg(), self.stride]
            .map(|side| load(&self.blocked, position.wrapping_add(side)) & 0b11 == 0b01)
    }

    /// The open cells and the stops among them, in the seven bytes from each of `bytes` on.
    fn tally(&self, bytes: impl Iterator<Item = u32>) -> Tally {
        bytes.fold(Tally::default(), |Tally { open, stops }, byte| {
            let bits = !load(&self.blocked, byte.saturating_mul(8)) << 8;
            let stopping = bits & load(&self.stops, byte.saturating_mul(8)) << 8;
            Tally {
                open: open + i64::from(bits.count_ones()),
                stops: stops + i64::from(stopping.count_ones()),
            }
        })
    }
}

/// The 64 bits that begin `shift` bits after word `at`. All that is outside `words` is blocked.
#[inline(always)]
fn word_at(words: &[u64], at: usize, shift: i32) -> u64 {
    let word = |more: i32| {
        let at = at.wrapping_add_signed((shift.div_euclid(64) + more) as isize);
        u128::from(words.get(at).copied().unwrap_or(u64::MAX))
    };
    ((word(1) << 64 | word(0)) >> shift.rem_euclid(64)) as u64
}

#[inline(always)]
fn bytes_of(words: impl Iterator<Item = u64>) -> Vec<u8> {
    Vec::from_iter(words.map(u64::to_le_bytes)).into_flattened()
}

#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    open: i64,
    stops: i64,
}

#[derive(Clone, Debug)]
pub(crate) struct Bitboards {
    /// Up, down, left and right.
    boards: [Bitboard; 4],
    stop_at: StopAt,
    /// Counted on the board whose scans run right.
    tally: Tally,
}

impl Bitboards {
    pub(crate) fn new(open: &BitGrid, stop_at: StopAt) -> Self {
        let columns = open.transposed();
        let boards = [
            (&columns, true, true),
            (&columns, true, false),
            (open, false, true),
            (open, false, false),
        ]
        .map(|(open, is_transposed, is_mirrored)| {
            Bitboard::new(open, is_transposed, is_mirrored, stop_at)
        });
        let tally = boards[3].tally((0..boards[3].stops.len() as u32).step_by(7));
        Self { boards, stop_at, tally }
    }

    /// The board of a straight direction.
    #[inline]
    pub(crate) fn board(&self, direction: Direction8) -> &Bitboard {
        &self.boards[direction as usize % 4]
    }

    pub(super) fn set_open(&mut self, spot: Spot, is_open: bool) {
        if self.boards[3].is_blocked(self.boards[3].position(spot)) != is_open {
            return;
        }
        for (direction, board) in Direction8::ALL.into_iter().zip(&mut self.boards) {
            let position = board.position(spot);
            let rows = [board.stride.wrapping_neg(), 0, board.stride];
            let mut bytes = rows.map(|row| position.wrapping_add(row).wrapping_sub(1) / 8);
            // In a narrow maze the three stretches overlap, and must not be tallied twice.
            for at in 1..3 {
                if bytes[at - 1] < board.stops.len() as u32 {
                    bytes[at] = bytes[at].max(bytes[at - 1] + 7);
                }
            }
            let before = board.tally(bytes.into_iter());
            let (byte, bit) = (&mut board.blocked[position as usize / 8], 1 << (position % 8));
            *byte = if is_open { *byte & !bit } else { *byte | bit };
            bytes.into_iter().for_each(|byte| board.refresh_stops(byte, self.stop_at));
            if direction == Direction8::Right {
                let after = board.tally(bytes.into_iter());
                self.tally.open += after.open - before.open;
                self.tally.stops += after.stops - before.stops;
            }
        }
    }

    /// Whether stepping from cell to cell is quicker than jumping, without diagonals. It is where jumps
    /// are very short, and where they are short because of scattered walls that barely bend a route.
    pub(super) fn is_cluttered(&self, cells: usize) -> bool {
        let Tally { open, stops } = self.tally;
        let is_scattered = stops > cells as i64 - open;
        stops * if is_scattered { 20 } else { 5 } > open
    }

    /// Whether the route that [`Metric::lines`] gives between two open cells is open.
    #[inline]
    pub(crate) fn is_line_open(&self, metric: Metric, [from, to]: [Spot; 2]) -> bool {
        let [first, last] = metric.lines(from, to);
        let is_open = |end: Spot, Line { step, moves }| {
            // Either way along the line will do, so its board is the one that runs down or right.
            let board = self.board(if step.x == 0 { Direction8::Down } else { Direction8::Right });
            let shift = board.shift(step) * moves;
            board.is_open_for(
                board.position(end).wrapping_add_signed(-shift.max(0)),
                moves as u32 + 1,
            )
        };
        if !is_open(to, last) {
            return false;
        }
        let Line { step, moves } = first;
        if metric == Metric::Manhattan {
            return is_open(Spot { x: from.x, y: to.y }, first);
        }
        let board = self.board(Direction8::Right);
        let (mut position, down) = (board.position(from), board.shift(Spot { x: 0, ..step }));
        (0..moves).all(|_| {
            let left = position.wrapping_add_signed(step.x.min(0));
            position = position.wrapping_add_signed(down + step.x);
            board.is_open_for(left, 2) & board.is_open_for(left.wrapping_add_signed(down), 2)
        })
    }

    pub(crate) fn memory(&self) -> usize {
        self.boards.iter().map(|board| board.blocked.len() + board.stops.len()).sum()
    }
}
