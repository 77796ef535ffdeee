//! Repairs a field that was built cell by cell, after edits and in time that follows what changed.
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

use super::searched::Searched;
use crate::cells::{Spot, direction_at};
use crate::kernel::{Dense, Label, ROUNDING, SEED, Space, Store, Zero};
use crate::record::Record;
use crate::route::BY_PORTAL;
use crate::space::{FarEnd, Graph, MazeGraph, Motion};
use crate::watch::Watch;
use crate::{FieldQuery, SearchError};

#[derive(Clone, Debug, Default)]
pub(super) struct Repairer {
    /// States, by the bits of their cost.
    suspects: BinaryHeap<Reverse<(u64, u32)>>,
}

impl Repairer {
    /// `changed` holds the cells that the edits reached, in order, and gains those that are wiped.
    pub(super) fn repair(
        &mut self,
        (field, query, offset): (&mut Searched, &FieldQuery, f64),
        mut graph: MazeGraph<'_>,
        changed: &mut Vec<u32>,
        record: &mut Record,
    ) -> Result<(), SearchError> {
        let (turns, numbering) = (field.turns, *graph.numbering());
        self.suspects.clear();
        for state in changed.iter().flat_map(|&cell| turns.states(cell, None)) {
            suspect(&mut self.suspects, &field.search.store, state);
        }
        self.wipe((field, query), &mut Motion { graph: &mut graph, turns }, changed)?;
        changed.sort_unstable();
        changed.dedup();
        field.restart(query, offset, &mut graph);
        for &cell in changed.iter() {
            let spot = numbering.spot(cell);
            if turns.states(cell, None).any(|state| field.search.store.label(state).is_reached()) {
                *field.moves.get_mut(cell)? = graph.moves_of(cell);
            }
            let before =
                graph.edges_at(spot, turns.flow.reversed(), FarEnd::Any).map(|edge| edge.cell);
            for state in before.chain([cell]).flat_map(|cell| turns.states(cell, None)) {
                field.search.reopen(state, Spot::default(), &mut Zero);
            }
        }
        field.spread(&mut graph, record, &mut Watch::default())
    }

    fn wipe(
        &mut self,
        (field, query): (&mut Searched, &FieldQuery),
        motion: &mut Motion<'_, MazeGraph<'_>>,
        changed: &mut Vec<u32>,
    ) -> Result<(), SearchError> {
        let (store, turns) = (&mut field.search.store, field.turns);
        while let Some(Reverse((_, state))) = self.suspects.pop() {
            let (label, spot) = (store.label(state), motion.position(state));
            let fits = motion.graph.fits(spot);
            if !label.is_reached() || label.link == SEED && (fits || query.blocked_sources) {
                continue;
            }
            let mut support = None;
            motion.predecessors(state, |before, _, cost, by_portal| {
                let before_cost = store.label(before).cost();
                // Rounding must not hide a turn, or the steps of a field could go round in a loop.
                let turn = turns.turn(before, Some(direction_at(state as u8)));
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
            changed.push(turns.cell(state));
            let after = motion.graph.edges_at(spot, turns.flow, FarEnd::Open).map(|edge| edge.cell);
            for child in after.flat_map(|cell| turns.states(cell, None)) {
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
