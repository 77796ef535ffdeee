//! Repairs a field after edits, in time that follows what changed.
//!
//! First, in order of cost, each state that an edit may have cut off looks for a neighbour that
//! still gives it that cost. Those that find none are wiped, and their children look in turn. Then
//! the search goes on from the edits and from round what was wiped.
//!
//! G. Ramalingam and Thomas Reps, "An Incremental Algorithm for a Generalization of the
//! Shortest-Path Problem", Journal of Algorithms 21(2), 1996, pages 267–305.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::field::Field;
use super::history::Edit;
use crate::SearchError;
use crate::cells::{Spot, direction_at};
use crate::kernel::{Dense, Label, ROUNDING, SEED, Space, Store, Zero};
use crate::record::Record;
use crate::route::BY_PORTAL;
use crate::space::{FarEnd, Graph, MazeGraph, Motion, inside};

#[derive(Clone, Debug, Default)]
pub(super) struct Repairer {
    /// States, by the bits of their cost.
    suspects: BinaryHeap<Reverse<(u64, u32)>>,
    /// The cells that an edit reached, or in which a state was wiped.
    changed: Vec<u32>,
}

impl Repairer {
    pub(super) fn repair<'a>(
        &mut self,
        field: &mut Field,
        mut graph: MazeGraph<'_>,
        edits: impl Iterator<Item = &'a Edit>,
        record: &mut Record,
    ) -> Result<(), SearchError> {
        field.query.check(&graph)?;
        let (pace, numbering) = (field.pace, *graph.numbering());
        self.suspects.clear();
        self.changed.clear();
        for edit in edits {
            let spots =
                graph.space.reach_of(edit.spot).spots().filter_map(|spot| inside(graph.map, spot));
            for cell in spots.map(|spot| numbering.cell(spot)) {
                // A portal from a cell that was just blocked is no edge now, but may have been a link.
                let exits = graph.space.passages_at(cell, pace.flow).iter().map(|way| way.far);
                self.changed.extend(exits.chain([cell]));
            }
        }
        self.tidy();
        for state in self.changed.iter().flat_map(|&cell| pace.states(cell, None)) {
            suspect(&mut self.suspects, &field.search.store, state);
        }
        self.wipe(field, &mut Motion { graph: &mut graph, pace })?;
        self.tidy();
        field.restart(&mut graph);
        for &cell in &self.changed {
            let spot = numbering.spot(cell);
            if pace.states(cell, None).any(|state| field.search.store.label(state).is_reached()) {
                *field.moves.get_mut(cell)? = graph.moves(cell);
            }
            let before =
                graph.edges_at(spot, pace.flow.reversed(), FarEnd::Any).map(|edge| edge.cell);
            for state in before.chain([cell]).flat_map(|cell| pace.states(cell, None)) {
                field.search.reopen(state, Spot::default(), &mut Zero);
            }
        }
        field.spread(&mut graph, record)
    }

    fn tidy(&mut self) {
        self.changed.sort_unstable();
        self.changed.dedup();
    }

    fn wipe(
        &mut self,
        field: &mut Field,
        motion: &mut Motion<'_, MazeGraph<'_>>,
    ) -> Result<(), SearchError> {
        let (store, pace) = (&mut field.search.store, field.pace);
        while let Some(Reverse((_, state))) = self.suspects.pop() {
            let (label, spot) = (store.label(state), motion.place(state));
            let fits = motion.graph.fits(spot);
            if !label.is_reached() || label.link == SEED && (fits || field.query.blocked_sources) {
                continue;
            }
            let mut support = None;
            motion.predecessors(state, |before, _, cost, by_portal| {
                let before_cost = store.label(before).cost();
                // Rounding must not hide a turn, or the steps of a field could go round in a loop.
                let turn = pace.turn(before, Some(direction_at(state as u8)));
                if fits
                    && before_cost < label.cost()
                    && before_cost + turn <= label.cost()
                    && before_cost + cost <= label.cost() * ROUNDING
                {
                    support = Some(before | by_portal);
                }
            })?;
            if let Some(link) = support {
                store.label_mut(state)?.link = link;
                continue;
            }
            *store.label_mut(state)? = Label::default();
            self.changed.push(pace.cell(state));
            let after = motion.graph.edges_at(spot, pace.flow, FarEnd::Open).map(|edge| edge.cell);
            for child in after.flat_map(|cell| pace.states(cell, None)) {
                if store.label(child).link & !BY_PORTAL == state {
                    suspect(&mut self.suspects, store, child);
                }
            }
        }
        Ok(())
    }
}

fn suspect(suspects: &mut BinaryHeap<Reverse<(u64, u32)>>, store: &Dense, state: u32) {
    let label = store.label(state);
    suspects.extend(label.is_reached().then_some(Reverse((label.cost().to_bits(), state))));
}
