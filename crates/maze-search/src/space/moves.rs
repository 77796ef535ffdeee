//! Each cell's moves to its open neighbours, worked out 64 cells at a time.

use alloc::vec;
use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};
use grid_core::BitGrid;
use grid_geometry::{Direction8, HexLayout, Offset, Point};

use crate::Diagonals;
use crate::cells::{Spot, between, flanks};
use crate::vectors::{self, store_run};

/// The shape of the cells, and the rule for corners if they are squares.
type Lattice = (Option<HexLayout>, Diagonals);

/// Gives each cell a bit for each direction, as if there were no seam, thin wall or height.
pub(super) fn fill(moves: &mut [u8], blocked: &BitGrid, lattice: Lattice) {
    dispatch!(vectors::level(), simd => fill_with(simd, moves, blocked, lattice));
}

#[inline(always)]
fn fill_with<S: Simd>(simd: S, moves: &mut [u8], blocked: &BitGrid, (hex, diagonals): Lattice) {
    let width = blocked.size().width() as usize;
    let has_diagonals = hex.is_some() || diagonals != Diagonals::Never;
    // The open cells above, in and below a row, with a closed word at either end.
    let mut rows: [Vec<u64>; 3] = core::array::from_fn(|_| vec![0; width.div_ceil(64) + 2]);
    read_open(blocked, 0, &mut rows[2]);
    for (y, row) in (0..).zip(moves.chunks_exact_mut(width)) {
        let [above, own, below] = &mut rows;
        core::mem::swap(above, own);
        core::mem::swap(own, below);
        read_open(blocked, y + 1, below);
        let on_hexagons = hex.map(|hex| Direction8::ALL.map(|way| hexagons_with(hex, y, way)));
        for (at, run) in row.chunks_mut(64).enumerate() {
            let open = [0, 1, 2].map(|dy| {
                let [before, here, after] = [0, 1, 2].map(|dx| rows[dy][at + dx]);
                [here << 1 | before >> 63, here, here >> 1 | after << 63]
            });
            let open = |direction: Direction8| {
                let Offset { dx, dy } = direction.offset();
                open[(dy + 1) as usize][(dx + 1) as usize]
            };
            let mut bytes = u8x64::splat(simd, 0);
            for bit in 0..8 {
                let direction = Direction8::ALL[bit];
                let [one, other] = flanks(direction);
                let allowed = match on_hexagons {
                    _ if direction.is_diagonal() && !has_diagonals => break,
                    Some(cells) => cells[bit],
                    None if direction.is_diagonal() => diagonals.passes(open(one), open(other)),
                    None => u64::MAX,
                };
                let cells = mask8x64::from_bitmask(simd, open(direction) & allowed);
                bytes = cells.select(bytes | 1 << bit, bytes);
            }
            store_run(bytes, run);
        }
    }
}

/// Puts the open cells of row `y` in all `words` but the first and the last.
#[inline(always)]
fn read_open(blocked: &BitGrid, y: i64, words: &mut [u64]) {
    let size = blocked.size();
    let width = i64::from(size.width());
    for (x, word) in (0..width).step_by(64).zip(&mut words[1..]) {
        let first = Point::new(x, y);
        let inside = if size.contains(first) { u64::MAX >> (64 - (width - x).min(64)) } else { 0 };
        *word = !blocked.word(first) & inside;
    }
}

/// The cells of row `y` that have a neighbouring hexagon in `direction`, from an even column on.
fn hexagons_with(hex: HexLayout, y: i64, direction: Direction8) -> u64 {
    const EVEN_COLUMNS: u64 = 0x5555_5555_5555_5555;
    let has = |x| hex_heading(hex, Spot::of(Point::new(x, y)), direction).is_some();
    (0..2).filter(|&x| has(x)).map(|x| EVEN_COLUMNS << x).sum()
}

/// Which way a change of coordinates goes on the screen, if it leads to a neighbouring hexagon.
#[inline]
pub(super) fn hex_heading(hex: HexLayout, from: Spot, direction: Direction8) -> Option<Direction8> {
    use Direction8::{Down, Left, Right, Up};
    let [back, on] = if hex.shoves_rows() { [Left, Right] } else { [Up, Down] };
    let (own_side, other_side) = if hex.is_shoved(from.point()) { (on, back) } else { (back, on) };
    if direction.is_diagonal() {
        flanks(direction).contains(&own_side).then_some(direction)
    } else if direction == back || direction == on {
        Some(direction)
    } else {
        Some(between(direction, other_side))
    }
}
