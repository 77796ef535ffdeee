//! The trees of corridors that hang off a maze's loops. A perfect maze is nothing else.
//!
//! Invariant: beside a cell in a dead end, the only open cells are its parent and its children, and
//! each diagonal move from it cuts the corner of one of those. So a route that does not start or
//! finish in a dead end never enters one, and a route that does has no choices there.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x64, u8x64};
use grid_core::BitGrid;
use grid_geometry::{Direction8, Point, Size};

use crate::Diagonals;
use crate::cells::{DirectionSet, Rect, Spot, direction_at, flanks, ones};
use crate::memory::{OutOfMemory, zeros};
use crate::space::ConfigSpace;
use crate::vectors::{self, load_run, store_run};

/// Set in the byte of a wall or of a cell in a dead end.
const OUTSIDE_CORE: u8 = 0x80;
/// A bit for each of the four sets of links that have one member.
const HAS_ONE_LINK: u16 = 1 << 1 | 1 << 2 | 1 << 4 | 1 << 8;
/// The corridors that are peeled together. More would not fit in the cache.
const TIPS_AT_ONCE: usize = 1 << 12;

/// A byte for each cell. Its low bits are the straight moves to the rest of the core or, in a dead
/// end, the one move to the parent. A wall has none, and nor has the root of a tree with no loop.
#[derive(Clone, Debug)]
pub(crate) struct DeadEnds(Vec<u8>);

impl DeadEnds {
    pub(super) fn new(space: &ConfigSpace) -> Result<Self, OutOfMemory> {
        let mut dead_ends = Self(zeros(space.moves.len())?);
        dispatch!(vectors::level(), simd => dead_ends.peel_all(simd, space));
        Ok(dead_ends)
    }

    #[inline(always)]
    fn peel_all<S: Simd>(&mut self, simd: S, space: &ConfigSpace) {
        let width = space.numbering.size.width() as usize;
        let rows = self.0.chunks_exact_mut(width).zip(space.moves.chunks_exact(width));
        for (y, (row, moves)) in (0..).zip(rows) {
            for (x, (run, moves)) in (0..).step_by(64).zip(row.chunks_mut(64).zip(moves.chunks(64)))
            {
                let walls = mask8x64::from_bitmask(simd, space.blocked.word(Point::new(x, y)));
                let links = load_run(simd, moves) & DirectionSet::STRAIGHT.0;
                store_run(walls.select(u8x64::splat(simd, OUTSIDE_CORE), links), run);
            }
        }
        let mut tips = Vec::new();
        for first in (0..self.0.len()).step_by(64) {
            let count = (self.0.len() - first).min(64);
            let links = load_run(simd, &self.0[first..first + count]);
            let are_tips = links.simd_lt(OUTSIDE_CORE) & (links & (links - 1)).simd_eq(0);
            let are_tips = are_tips.to_bitmask() & u64::MAX >> (64 - count);
            tips.extend(ones(are_tips).map(|at| (first + at) as u32));
            if tips.len() >= TIPS_AT_ONCE {
                self.peel_in_turns(space, &mut tips);
            }
        }
        self.peel_in_turns(space, &mut tips);
    }

    /// Peels one cell of each corridor in turn, which has no branch to guess wrong, until no tip is left.
    fn peel_in_turns(&mut self, space: &ConfigSpace, tips: &mut Vec<u32>) {
        let may_squeeze = space.profile.diagonals == Diagonals::Always;
        // By a tip's links: the step to its parent, and the parent's link back. A root has neither.
        let ways: [(u32, u8); 16] = core::array::from_fn(|links| {
            DirectionSet(links as u8).next().map_or((0, 0), |direction| {
                let step = space.numbering.step(0, direction);
                (step, DirectionSet::default().with(direction.opposite()).0)
            })
        });
        let bytes = &mut self.0[..];
        while !tips.is_empty() {
            let (queue, mut kept) = (&mut tips[..], 0);
            for at in 0..queue.len() {
                let (cell, links) = (queue[at], bytes[queue[at] as usize]);
                if may_squeeze && squeezes(space, cell) {
                    continue;
                }
                bytes[cell as usize] = links | OUTSIDE_CORE;
                let (step, back) = ways[usize::from(links % 16)];
                let parent = cell.wrapping_add(step);
                let left = bytes[parent as usize] & !back;
                (bytes[parent as usize], queue[kept]) = (left, parent);
                kept += usize::from(HAS_ONE_LINK >> (left % 16) & 1 == 1);
            }
            tips.truncate(kept);
        }
    }

    /// If `cell` is a tip of the core, peels it, and its corridor for as long as that leaves a tip.
    #[inline]
    fn peel(&mut self, space: &ConfigSpace, mut cell: u32, mut peeled: impl FnMut(u32)) {
        let is_tip = |links: u8| links < OUTSIDE_CORE && links & links.wrapping_sub(1) == 0;
        let mut left = self.0[cell as usize];
        while is_tip(left) && !squeezes(space, cell) {
            self.0[cell as usize] = left | OUTSIDE_CORE;
            peeled(cell);
            let Some(direction) = DirectionSet(left).next() else { break };
            cell = space.numbering.step(cell, direction);
            left = DirectionSet(self.0[cell as usize]).without(direction.opposite()).0;
            self.0[cell as usize] = left;
        }
    }

    pub(crate) fn core(&self, size: Size) -> BitGrid {
        let mut core = BitGrid::new(size);
        core.fill_from(&self.0, |links| links < OUTSIDE_CORE);
        core
    }

    #[inline]
    pub(crate) fn is_core(&self, cell: u32) -> bool {
        self.0[cell as usize] < OUTSIDE_CORE
    }

    /// The straight moves from a cell of the core to others.
    #[inline]
    pub(super) fn core_moves(&self, cell: u32) -> DirectionSet {
        DirectionSet(self.0[cell as usize])
    }

    /// The move toward the core, or toward the root of a tree that has none.
    #[inline]
    pub(crate) fn toward_parent(&self, cell: u32) -> Option<Direction8> {
        let links = self.0[cell as usize];
        (links > OUTSIDE_CORE).then(|| direction_at(links.trailing_zeros() as u8))
    }

    /// Takes in that `spot` was opened or blocked, and lists the cells that may have joined the core
    /// or left it.
    pub(super) fn update(&mut self, space: &ConfigSpace, spot: Spot, changed: &mut Vec<u32>) {
        let (numbering, cell) = (&space.numbering, space.numbering.cell(spot));
        let sides = space.moves_of(cell).and(DirectionSet::STRAIGHT);
        let closes_loop = space.fits(spot) && sides.count() > 1;
        self.0[cell as usize] = match space.fits(spot) {
            true if closes_loop => sides.0,
            true => sides.0 | OUTSIDE_CORE,
            false => OUTSIDE_CORE,
        };
        for side in sides {
            let (neighbor, back) = (numbering.step(cell, side), side.opposite());
            if closes_loop {
                self.promote(space, neighbor, changed);
            }
            let links = DirectionSet(self.0[neighbor as usize]);
            self.0[neighbor as usize] =
                if closes_loop { links.with(back) } else { links.without(back) }.0;
        }
        let around = Rect::at(spot).grown(1, 1).spots().filter(|&spot| space.fits(spot));
        let around = around.map(|spot| numbering.cell(spot));
        for cell in around.clone().filter(|&cell| squeezes(space, cell)) {
            self.promote(space, cell, changed);
        }
        for at in 0..changed.len() {
            self.peel(space, changed[at], |cell| changed.push(cell));
        }
        around.for_each(|cell| self.peel(space, cell, |cell| changed.push(cell)));
    }

    /// Makes the way up from `cell` part of the core.
    fn promote(&mut self, space: &ConfigSpace, mut cell: u32, changed: &mut Vec<u32>) {
        let mut below = DirectionSet::default();
        loop {
            let (parent, was_core) = (self.toward_parent(cell), self.is_core(cell));
            self.0[cell as usize] = self.0[cell as usize] & !OUTSIDE_CORE | below.0;
            changed.extend((!was_core).then_some(cell));
            let Some(parent) = parent else { return };
            cell = space.numbering.step(cell, parent);
            below = DirectionSet::default().with(parent.opposite());
        }
    }
}

/// Whether a diagonal move from `cell` passes between two walls.
#[inline]
fn squeezes(space: &ConfigSpace, cell: u32) -> bool {
    let moves = space.moves_of(cell);
    let mut diagonals = DirectionSet(moves.0 & !DirectionSet::STRAIGHT.0);
    diagonals.any(|diagonal| flanks(diagonal).into_iter().all(|side| !moves.has(side)))
}
