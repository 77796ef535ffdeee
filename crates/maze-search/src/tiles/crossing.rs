//! How a search crosses a tile by its table.

use fearless_simd::Simd;

use super::frontier::Frontier;
use super::lanes::{Line, NUDGE, Number, Vector};
use super::ports::{LINKS, Ports};
use super::search::{Context, Search};
use super::table::{FACES, Table};
use crate::cells::ones;
use crate::space::tiling::SIDE;
use crate::vectors::prefetch;

/// A table's visit takes the cells within so many of the tile's cheapest moves of the most promising.
const WINDOW: f64 = 48.0;

impl<N: Number> Search<N> {
    /// Asks memory now for what the end of a visit reads, so that the waits overlap.
    #[inline(always)]
    pub(super) fn prefetch(&self, context: Context<'_, N>, ports: &Ports<'_>) {
        let Some(tables) = context.tables else { return };
        for port in (0..LINKS).filter_map(|face| ports.get(face)) {
            if self.frontier.ports.place_of(port.number).is_none() {
                self.estimate.prefetch(&tables.landmarks, port.number);
                port.beyond
                    .into_iter()
                    .for_each(|beyond| tables.tables[beyond as usize].prefetch());
            }
        }
    }

    /// The table to cross a tile by, if it has one that holds for this search.
    #[inline(always)]
    pub(super) fn table_of<'a>(
        &mut self,
        context: Context<'a, N>,
        place: usize,
    ) -> Option<&'a Table<N>> {
        let (tile, state) =
            (self.frontier.tiles.numbers[place], &self.frontier.tiles.values[place]);
        let table = context.tables?.tables.get(tile as usize)?;
        if state.has_goal
            || self.start_tiles.iter().any(|start| start.0 == tile)
            || context.graph.patch.is_some_and(|patch| patch.touches(tile))
        {
            return None;
        } else if !table.is_fresh {
            self.work.lacked.push(tile);
        }
        (table.is_fresh && state.interior.is_none() && !state.is_unsettled).then_some(table)
    }

    /// Offers each port the ways to those waiting cells that are due, and leaves the rest for later.
    /// It says whether any was due.
    #[inline(always)]
    pub(super) fn cross<S: Simd>(
        &mut self,
        simd: S,
        (place, key): (usize, N),
        ports: &Ports<'_>,
        table: &Table<N>,
        offers: &mut [Line<N>; FACES],
    ) -> bool {
        self.work.crossings += 1;
        let Frontier { ports: known, tiles, .. } = &mut self.frontier;
        let (state, window) = (&mut tiles.values[place], N::weight(WINDOW * table.cheapest.into()));
        let limit = N::Vector::splat(simd, key.after(window).lesser(self.best));
        let infinite = N::Vector::splat(simd, N::INFINITE);
        let (mut later, mut due_rows, mut due_count) =
            (infinite, [(N::INFINITE, &[][..]); FACES * SIDE], 0);
        for face in 0..FACES {
            let mut lanes = state.waiting[face] & table.nodes.open[face];
            state.waiting[face] = 0;
            let port = ports.get(face).filter(|_| lanes != 0);
            let Some(port) = port.and_then(|port| known.get(port.number)) else { continue };
            let labels = N::Vector::load(simd, &port.labels.0);
            if face != LINKS {
                lanes &= table.undominated(simd, face, labels);
            }
            let totals = labels.plus(N::Vector::load(simd, &port.estimates.0));
            let due = lanes & totals.below(limit);
            state.waiting[face] = lanes & !due;
            state.relaxed[face] |= due;
            later = later.lesser(totals.only(lanes & !due));
            for lane in ones(due) {
                let row = table.row(face, lane);
                row[..LINKS].iter().for_each(prefetch);
                due_rows[due_count] = (port.labels.0[lane % SIDE], row);
                due_count += 1;
            }
        }
        let mut best = [infinite; FACES];
        for &(label, row) in &due_rows[..due_count] {
            let label = N::Vector::splat(simd, label);
            for side in 0..LINKS {
                best[side] = best[side].lesser(label.plus(N::Vector::load(simd, &row[side].0)));
            }
            if let Some(links) = row.get(LINKS) {
                best[LINKS] = best[LINKS].lesser(label.plus(N::Vector::load(simd, &links.0)));
            }
        }
        for face in 0..FACES {
            best[face].nudged(NUDGE).store(&mut offers[face].0);
        }
        let later = later.least();
        if later < self.best {
            self.frontier.push(place, later);
        }
        due_count > 0
    }
}
