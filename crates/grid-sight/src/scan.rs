//! Symmetric shadowcasting over one wedge.
//!
//! The wedge is scanned outward a row at a time, keeping the sectors that nothing has shaded. An
//! open cell is seen only if a sector holds its centre: if the line to it, nudged to one side or to
//! the other, is clear. So it sees another exactly when it is seen by it.
//!
//! Albert Ford, "Symmetric Shadowcasting", <https://www.albertford.com/shadowcasting/>.

use alloc::vec::Vec;
use core::mem;

use grid_geometry::Offset;

use crate::sector::{Sector, Slope};
use crate::viewpoint::Viewpoint;
use crate::wedge::Wedge;
use crate::world::World;

/// The lit sectors at one depth, in order, and room for those at the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scan {
    lit: Vec<Sector>,
    next: Vec<Sector>,
}

impl Scan {
    pub(crate) fn reserve(&mut self, count: usize) {
        for sectors in [&mut self.lit, &mut self.next] {
            sectors.clear();
            sectors.reserve(count);
        }
    }

    /// Calls `see` for each cell that is seen in `rows`, the lowest and highest column at each depth
    /// from 1. The cells left out must shade only others that are.
    #[inline]
    pub(crate) fn run(
        &mut self,
        viewpoint: &Viewpoint<'_, impl World>,
        wedge: Wedge,
        rows: impl Iterator<Item = [i64; 2]>,
        is_wall: impl Fn(Offset) -> bool,
        mut see: impl FnMut(Offset),
    ) {
        self.lit.clear();
        self.lit.push(wedge.rays());
        for (depth, [lowest, highest]) in (1..).zip(rows) {
            if viewpoint.has_barriers() {
                self.pass_barriers(viewpoint, wedge, depth, [lowest, highest]);
            }
            for mut sector in self.lit.drain(..) {
                let (first, last) = sector.columns(depth).into_inner();
                let mut was_wall = None;
                for column in first.max(lowest)..last.min(highest) + 1 {
                    let offset = wedge.offset(depth, column);
                    let is_wall = is_wall(offset);
                    // Any ray shows a square wall, but a hexagon is seen only at its centre.
                    if is_wall && !wedge.is_sextant || sector.holds_centre(depth, column) {
                        see(offset);
                    }
                    match (was_wall.replace(is_wall), is_wall) {
                        (Some(true), false) => sector.start = Slope::before(depth, column),
                        (Some(false), true) => {
                            self.next.push(Sector { end: Slope::before(depth, column), ..sector });
                        }
                        _ => {}
                    }
                }
                if was_wall == Some(false) {
                    self.next.push(sector);
                }
            }
            mem::swap(&mut self.lit, &mut self.next);
            if self.lit.is_empty() {
                break;
            }
        }
    }

    /// Takes out of the lit sectors what is shaded on the way to the row at `depth`.
    fn pass_barriers(
        &mut self,
        viewpoint: &Viewpoint<'_, impl World>,
        wedge: Wedge,
        depth: i64,
        [lowest, highest]: [i64; 2],
    ) {
        for sector in self.lit.drain(..) {
            let (first, last) = sector.columns(depth).into_inner();
            self.next.push(sector);
            let columns = first.max(lowest)..=last.min(highest);
            viewpoint
                .barrier_shadows(wedge, depth, columns, |shadow| shade(&mut self.next, shadow));
        }
        mem::swap(&mut self.lit, &mut self.next);
    }
}

/// Takes `shadow` out of `sectors`, which are in order. It falls near their end.
fn shade(sectors: &mut Vec<Sector>, shadow: Sector) {
    for at in (0..sectors.len()).rev() {
        let sector = sectors[at];
        if !shadow.start.is_below(sector.end) {
            break;
        }
        let Some(dark) = sector.overlap(shadow) else { continue };
        let before = Sector { end: dark.start, ..sector };
        let after = Sector { start: dark.end, ..sector };
        match [before, after].map(|part| part.start.is_below(part.end)) {
            [true, true] => {
                sectors[at] = before;
                sectors.insert(at + 1, after);
            }
            [true, false] => sectors[at] = before,
            [false, true] => sectors[at] = after,
            [false, false] => _ = sectors.remove(at),
        }
    }
}
