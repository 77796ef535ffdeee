//! One visit to a tile of a surface: it sweeps the tile, and writes back the distances that fell.

use core::cmp::Reverse;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, mask8x16, u8x16};

use super::{Surface, SurfaceSweeper, UNROUTED};
use crate::cells::ones;
use crate::space::tiling::{BOTTOM, LEFT, Local, RIGHT, SIDE, TOP, Window};
use crate::space::{Flow, Graph, MazeGraph};
use crate::tiles::lanes::{Number, Square, Vector};
use crate::tiles::scale::Scale;
use crate::tiles::sweep::{Axis, Steps, Sweeper};
use crate::tiles::wide::Wide;
use crate::vectors;

impl SurfaceSweeper {
    pub(super) fn visit(
        &mut self,
        surface: &mut Surface,
        graph: &MazeGraph<'_>,
        tile: u32,
        sweeper: &mut Sweeper<f64>,
    ) {
        let (window, mut before) = (graph.space.tiling.window(tile), Square::INFINITE);
        window.gather(&surface.distances, f64::INFINITY, &mut before.0);
        let mut labels = before;
        sweeper.load(graph, tile, self.flow, Scale::EXACT);
        if let Some(&Reverse((_, next))) = self.queue.peek() {
            let tiling = &graph.space.tiling;
            [graph.costs, &surface.distances]
                .into_iter()
                .for_each(|all| tiling.prefetch(next, all));
            [&graph.space.moves, &surface.steps]
                .into_iter()
                .for_each(|all| tiling.prefetch(next, all));
        }
        // The labels come from the side that is lowest, and the first sweeps should run away from it.
        let middle = |face: usize| before[window.on_side(face, window.last[face % 2] / 2)];
        let is_across = middle(LEFT).lesser(middle(RIGHT)) < middle(TOP).lesser(middle(BOTTOM));
        sweeper.solve(&mut labels, if is_across { Axis::Horizontal } else { Axis::Vertical }, 1.0);
        let open = self.open_cells(graph, tile, &window);
        let [fallen, improved] =
            dispatch!(vectors::level(), simd => self.compare(simd, &before, &mut labels, open));
        let rows = fallen.iter().rfold(0, |rows, &cells| rows << 1 | u16::from(cells != 0));
        if rows != 0 {
            let steps = sweeper.steps(&labels, rows);
            self.has_unrouted |= (0..SIDE).any(|y| fallen[y] & !steps[y][3] != 0);
            dispatch!(vectors::level(), simd => write(simd, surface, &window, (&labels, &steps), fallen));
            self.wake_beyond(graph, (tile, &window), &labels, improved);
        }
        for group in graph.space.links.groups_of(tile) {
            for &end in &graph.space.links.groups[group].ends {
                self.relax(surface, graph, window.spot(end), |edge| edge.heading.is_none());
            }
        }
    }

    /// The cells of a tile that may have a distance. Backward sweeps label blocked cells too.
    fn open_cells(&self, graph: &MazeGraph<'_>, tile: u32, window: &Window) -> [u16; SIDE] {
        let mut open = [if self.flow == Flow::Forward { u16::MAX } else { 0 }; SIDE];
        if self.flow == Flow::Forward {
            return open;
        } else if window.has_whole_rows() && !graph.patch.is_some_and(|patch| patch.touches(tile)) {
            for (y, row) in open.iter_mut().enumerate().take(window.last[1] + 1) {
                *row = !graph.space.blocked.word(window.spot((y * SIDE) as Local).point()) as u16;
            }
            return open;
        }
        for local in window.locals().filter(|&local| graph.fits(window.spot(local))) {
            open[usize::from(local) / SIDE] |= 1 << (usize::from(local) % SIDE);
        }
        open
    }

    /// Puts back the `labels` that may not fall. It gives the cells that have fallen, and those that
    /// have by more than rounding.
    #[inline(always)]
    fn compare<S: Simd>(
        &self,
        simd: S,
        before: &Square<f64>,
        labels: &mut Square<f64>,
        open: [u16; SIDE],
    ) -> [[u16; SIDE]; 2] {
        let ([mut fallen, mut improved], range) = ([[0; SIDE]; 2], Wide::splat(simd, self.range));
        for y in 0..SIDE {
            let (old, mut new) = (Wide::load(simd, &before.0[y]), Wide::load(simd, &labels.0[y]));
            if open[y] != u16::MAX || self.range < f64::INFINITY {
                new = new.only(open[y] & !range.below(new)).lesser(old);
                new.store(&mut labels.0[y]);
            }
            (fallen[y], improved[y]) = (new.below(old), new.improves(old));
        }
        [fallen, improved]
    }

    /// Queues the tiles that share the `improved` cells.
    fn wake_beyond(
        &mut self,
        graph: &MazeGraph<'_>,
        (tile, window): (u32, &Window),
        labels: &Square<f64>,
        improved: [u16; SIDE],
    ) {
        let key = |local: Local| match improved[usize::from(local) / SIDE]
            >> (usize::from(local) % SIDE)
            & 1
        {
            1 => labels[local],
            _ => f64::INFINITY,
        };
        let column = |x: usize| improved.iter().rfold(0, |lanes, row| lanes << 1 | row >> x & 1);
        let sides = [
            improved[0],
            column(0),
            improved[window.last[1] % SIDE],
            column(window.last[0] % SIDE),
        ];
        for (face, border) in graph.space.tiling.borders(tile).into_iter().enumerate() {
            let Some(border) = border.filter(|_| sides[face] != 0) else { continue };
            let keys = ones(sides[face]).map(|lane| labels[window.on_side(face, lane)]);
            self.push(border.beyond, keys.fold(f64::INFINITY, Number::lesser));
            if face == TOP || face == BOTTOM {
                let beyond = graph.space.tiling.borders(border.beyond);
                for (corner, lane) in [(beyond[LEFT], 0), (beyond[RIGHT], window.last[0])] {
                    corner.into_iter().for_each(|corner| {
                        self.push(corner.beyond, key(window.on_side(face, lane)))
                    });
                }
            }
        }
    }
}

/// Copies the `fallen` cells of a tile into the surface.
#[inline(always)]
fn write<S: Simd>(
    simd: S,
    surface: &mut Surface,
    window: &Window,
    (labels, steps): (&Square<f64>, &[Steps; SIDE]),
    fallen: [u16; SIDE],
) {
    for y in (0..SIDE).filter(|&y| fallen[y] != 0) {
        let mut bytes = u8x16::splat(simd, 0);
        for (bit, &word) in steps[y][..3].iter().enumerate() {
            bytes = mask8x16::from_bitmask(simd, word.into()).select(bytes | 1 << bit, bytes);
        }
        let unrouted = u8x16::splat(simd, UNROUTED);
        bytes = mask8x16::from_bitmask(simd, steps[y][3].into()).select(bytes, unrouted);
        if window.has_whole_rows() && !window.meets_itself() {
            let row = window.row_start(y)..window.row_start(y) + SIDE;
            surface.distances[row.clone()].copy_from_slice(&labels.0[y]);
            let (kept, is_new) =
                (&mut surface.steps[row], mask8x16::from_bitmask(simd, fallen[y].into()));
            is_new.select(bytes, u8x16::from_slice(simd, kept)).store_slice(kept);
            continue;
        }
        for x in ones(fallen[y]) {
            let cell = window.cell((y * SIDE + x) as Local) as usize;
            if labels.0[y][x] < surface.distances[cell] {
                (surface.distances[cell], surface.steps[cell]) = (labels.0[y][x], bytes[x]);
            }
        }
    }
}
