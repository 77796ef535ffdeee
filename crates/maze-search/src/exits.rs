//! For every cell, which of its eight neighbours are open.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use grid_core::BitGrid;
use grid_geometry::{Direction8, Point};

use crate::cells::{Numbering, Spot, Ways};

/// A byte for every cell, wall or not. No exit leads off the grid.
#[derive(Clone, Debug)]
pub(crate) struct Exits(Vec<u8>);

/// Rows are read in strips of this many cells, so that a very wide map needs no long buffers.
const STRIP: usize = 4096;

impl Exits {
    pub(crate) fn new(walls: &BitGrid) -> Self {
        let (width, height) = (walls.size().width() as usize, walls.size().height() as usize);
        let mut exits = vec![0; width * height];
        for left in (0..width).step_by(STRIP) {
            let span = STRIP.min(width - left);
            let [mut above, mut here, mut below] = [(); 3].map(|()| vec![0; span + 2]);
            read_open(walls, Point::new(left as i64, 0), &mut below);
            for (y, row) in exits.chunks_exact_mut(width).enumerate() {
                mem::swap(&mut above, &mut here);
                mem::swap(&mut here, &mut below);
                read_open(walls, Point::new(left as i64, y as i64 + 1), &mut below);
                let row = &mut row[left..left + span];
                for way in Direction8::ALL {
                    let Spot { x, y } = Spot { x: 1, y: 1 }.step(way, 1);
                    let open = &[&above, &here, &below][y as usize][x as usize..];
                    let bit = Ways::only(way).0;
                    row.iter_mut().zip(open).for_each(|(exits, open)| *exits |= open & bit);
                }
            }
        }
        Self(exits)
    }

    #[inline]
    pub(crate) fn of(&self, cell: u32) -> Ways {
        Ways(self.0[cell as usize])
    }

    pub(crate) fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub(crate) fn set_open(&mut self, numbering: &Numbering, spot: Spot, is_open: bool) {
        for way in Direction8::ALL {
            if let Some(neighbor) = numbering.size.index_of(spot.step(way, 1).point()) {
                let (ways, back) = (Ways(self.0[neighbor]), way.opposite());
                self.0[neighbor] = if is_open { ways.with(back) } else { ways.without(back) }.0;
            }
        }
    }
}

/// Sets a byte of `open` to all ones for each open cell, from the one before `first` rightward.
fn read_open(walls: &BitGrid, first: Point, open: &mut [u8]) {
    let is_open = |x| {
        let point = Point::new(x, first.y);
        if walls.size().contains(point) && !walls.get(point) { u8::MAX } else { 0 }
    };
    if !walls.size().contains(first) {
        return open.fill(0);
    }
    let last = open.len() - 1;
    (open[0], open[last]) = (is_open(first.x - 1), is_open(first.x + last as i64 - 1));
    for (x, bytes) in (first.x..).step_by(64).zip(open[1..last].chunks_mut(64)) {
        let bits = (!walls.word(Point::new(x, first.y))).to_le_bytes();
        for (eight, bits) in bytes.chunks_mut(8).zip(bits) {
            eight.iter_mut().zip(SPREAD[usize::from(bits)]).for_each(|(byte, all)| *byte = all);
        }
    }
}

/// Each bit of a byte, as a whole byte.
const SPREAD: [[u8; 8]; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0;
    while at < 256 * 8 {
        table[at / 8][at % 8] = (((at / 8) >> (at % 8)) as u8 & 1) * u8::MAX;
        at += 1;
    }
    table
};
