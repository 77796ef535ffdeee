//! The trees of corridors that hang off a maze's loops. A perfect maze is nothing else.
//!
//! Invariant: beside a cell in a dead end, the only open cells are its parent and its children. So a
//! route that does not start or finish in a dead end never enters one, and a route that does has no
//! choices there. No such cell is part of an open 2 × 2 square, so this holds for `no-corners` too.
//!
//! An edit never makes a new dead end of the core. That loses a little speed, and keeps edits cheap.

use alloc::vec::Vec;

use grid_core::BitGrid;
use grid_geometry::{Direction8, Point, Size};

use crate::cells::{Numbering, Ways, way_at};
use crate::exits::Exits;

/// Set in the byte of a wall or of a cell in a dead end.
const OUTSIDE_CORE: u8 = 0x80;

/// A byte for each cell. Its low bits are the straight moves to the rest of the core or, in a dead
/// end, the one move to the parent. A wall has none, and nor has the root of a tree with no loop.
#[derive(Clone, Debug)]
pub(crate) struct DeadEnds(Vec<u8>);

impl DeadEnds {
    pub(crate) fn new(numbering: &Numbering, walls: &BitGrid, exits: &Exits) -> Self {
        let mut links: Vec<u8> =
            exits.as_bytes().iter().map(|open| open & Ways::STRAIGHT.0).collect();
        let width = walls.size().width() as usize;
        for (y, row) in (0..).zip(links.chunks_exact_mut(width)) {
            for (x, bytes) in (0..).step_by(64).zip(row.chunks_mut(64)) {
                let mut bits = walls.word(Point::new(x, y));
                while bits != 0 {
                    bytes[bits.trailing_zeros() as usize] = OUTSIDE_CORE;
                    bits &= bits - 1;
                }
            }
        }
        // Peel each tip, and follow its corridor for as long as that leaves a new tip.
        let is_tip = |links: u8| links < OUTSIDE_CORE && links & links.wrapping_sub(1) == 0;
        for first in 0..links.len() as u32 {
            let (mut cell, mut left) = (first, links[first as usize]);
            while is_tip(left) {
                links[cell as usize] = left | OUTSIDE_CORE;
                let Some(way) = Ways(left).next() else { break };
                cell = numbering.step(cell, way);
                left = Ways(links[cell as usize]).without(way.opposite()).0;
                links[cell as usize] = left;
            }
        }
        Self(links)
    }

    pub(crate) fn core(&self, size: Size) -> BitGrid {
        let mut core = BitGrid::new(size);
        for (y, row) in (0..).zip(self.0.chunks_exact(size.width() as usize)) {
            for (x, bytes) in (0..).step_by(64).zip(row.chunks(64)) {
                let bits =
                    bytes.iter().rev().fold(0, |bits, &links| bits << 1 | u64::from(links >> 7));
                core.set_word(Point::new(x, y), !bits);
            }
        }
        core
    }

    #[inline]
    pub(crate) fn is_core(&self, cell: u32) -> bool {
        self.0[cell as usize] < OUTSIDE_CORE
    }

    /// The straight moves from a cell of the core to others.
    #[inline]
    pub(super) fn core_moves(&self, cell: u32) -> Ways {
        Ways(self.0[cell as usize])
    }

    /// The move toward the core, or toward the root of a tree that has none.
    #[inline]
    pub(crate) fn way_up(&self, cell: u32) -> Option<Direction8> {
        let links = self.0[cell as usize];
        (links > OUTSIDE_CORE).then(|| way_at(links.trailing_zeros() as u8))
    }

    /// Makes `cell` a wall. Its children become roots.
    pub(super) fn close(&mut self, numbering: &Numbering, cell: u32, open: Ways) {
        self.0[cell as usize] = OUTSIDE_CORE;
        for way in open.and(Ways::STRAIGHT) {
            let links = &mut self.0[numbering.step(cell, way) as usize];
            *links = Ways(*links).without(way.opposite()).0;
        }
    }

    /// Opens `cell`. If that may close a loop, all the way up from each neighbour joins the core.
    pub(super) fn open(
        &mut self,
        numbering: &Numbering,
        cell: u32,
        open: Ways,
        mut join_core: impl FnMut(u32),
    ) {
        let sides = open.and(Ways::STRAIGHT);
        if sides.0.count_ones() <= 1 {
            self.0[cell as usize] = sides.0 | OUTSIDE_CORE;
            return;
        }
        self.0[cell as usize] = sides.0;
        join_core(cell);
        for side in sides {
            let (mut at, mut onward) = (cell, Some(side));
            while let Some(way) = onward {
                at = numbering.step(at, way);
                onward = self.way_up(at);
                if !self.is_core(at) {
                    join_core(at);
                }
                self.0[at as usize] =
                    Ways(self.0[at as usize] & !OUTSIDE_CORE).with(way.opposite()).0;
            }
        }
    }
}
