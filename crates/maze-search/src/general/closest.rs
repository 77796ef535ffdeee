//! The reachable cells that are nearest an end in a straight line.

use alloc::vec::Vec;

use grid_geometry::Point;

use crate::cells::{Rect, Spot};
use crate::heuristic::{Anchor, Anchors};
use crate::space::Graph;

#[derive(Clone, Debug, Default)]
pub(crate) struct Closest {
    ends: Anchors,
    /// All that are equally near.
    pub(crate) cells: Vec<Point>,
}

impl Closest {
    /// Scans a window round `ends` that doubles until it holds the answer, so that the work depends
    /// on the distance and not on the size of the maze.
    pub(crate) fn find(
        &mut self,
        graph: &impl Graph,
        ends: &[Point],
        is_reachable: impl Fn(Spot) -> bool,
    ) {
        let (plane, size) = (graph.plane(), graph.numbering().size);
        let spots = ends.iter().copied().map(Spot::of);
        self.ends.leaves.clear();
        self.ends.leaves.extend(
            spots.clone().map(|end| Anchor { rect: Rect::at(plane.project(end)), cost: 0.0 }),
        );
        self.ends.build();
        let around = spots.map(Rect::at).reduce(Rect::union).unwrap_or_default();
        let whole = Rect::of(size);
        for radius in (1..=30).map(|power| 1_i32 << power) {
            let wanted = around.grown(radius, radius);
            let window = match wanted.clipped(whole) {
                window if window != wanted && plane.wraps() => whole,
                window => window,
            };
            // `squared_gap` is at least 3 r² at r cells on hexagons, and 4 r² on squares. So no cell
            // outside the window is this near.
            let mut least = if window == whole {
                f64::MAX
            } else {
                3.0 * f64::from(radius) * f64::from(radius)
            };
            self.cells.clear();
            for spot in window.spots().filter(|&spot| is_reachable(spot)) {
                let at = plane.project(spot);
                let gap = self.ends.least(least.next_up(), &|end| plane.squared_gap(at, end.rect));
                if gap < least {
                    least = gap;
                    self.cells.clear();
                }
                self.cells.extend((gap == least).then(|| spot.point()));
            }
            if !self.cells.is_empty() || window == whole {
                return;
            }
        }
    }
}
