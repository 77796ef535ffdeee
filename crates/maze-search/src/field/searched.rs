//! A field that is built cell by cell, by Dijkstra's algorithm. It honours a turn cost and a caller's
//! rule, and its time and memory follow the cells that it reaches.

use grid_geometry::Direction8;

use crate::cells::{DirectionSet, Spot, ones};
use crate::kernel::{BestFirst, Dense, Label, Pages, Progress, ROUNDING, Store, Zero};
use crate::memory::OutOfMemory;
use crate::record::{Record, explore};
use crate::space::{FREE, Flow, Graph, Motion, TurnModel};
use crate::watch::Watch;
use crate::{FieldQuery, SearchError};

/// They take about a millisecond.
const STATES_PER_REPORT: u64 = 1 << 14;

#[derive(Clone, Debug, Default)]
pub(super) struct Searched {
    pub(super) turns: TurnModel,
    /// The heading before the first move, in a field toward the sources.
    facing: Option<Direction8>,
    /// The search itself, whose labels are the field.
    pub(super) search: BestFirst<Dense>,
    pub(super) moves: Pages<DirectionSet>,
    /// A bit for each cell that has been expanded.
    expanded: Pages<u64>,
}

impl Searched {
    /// The cost and the label of the cell's cheapest state.
    ///
    /// A backward search ends on the first move, so only now is it known whether that is a turn. Of
    /// equal totals, the least cost without that turn wins, so that steps never go round in a loop.
    #[inline]
    pub(super) fn best(&self, cell: u32) -> Option<(f64, Label)> {
        if !self.turns.has_headings() {
            let label = self.search.store.label(cell);
            let is_reached = label.is_reached() && label.cost() <= self.search.bound;
            return is_reached.then_some((label.cost(), label));
        }
        let states = self.turns.states(cell, None).map(|state| {
            let label = self.search.store.label(state);
            (label.cost() + self.turns.turn(state, self.facing), label)
        });
        let best = states.min_by_key(|(total, label)| (total.to_bits(), label.cost().to_bits()));
        best.filter(|&(total, label)| label.is_reached() && total <= self.search.bound)
    }

    /// In order, the cells that may be reached.
    pub(super) fn cells(&self) -> impl Iterator<Item = u32> + Clone {
        let cells =
            |word| ones(self.expanded.get(word)).map(move |bit| word * u64::BITS + bit as u32);
        self.expanded.numbers().flat_map(cells)
    }

    /// Leaves no cell reached.
    pub(super) fn clear(&mut self, query: &FieldQuery) {
        self.search.store.clear();
        self.moves.clear();
        self.expanded.clear();
        self.turns = TurnModel::new(&query.movement, query.flow);
        self.facing = query.movement.facing.filter(|_| query.flow == Flow::Backward);
    }

    /// Empties the queue, and puts in it the sources that have no cheaper label.
    pub(super) fn restart(&mut self, query: &FieldQuery, offset: f64, graph: &mut impl Graph) {
        let width = Motion { graph, turns: self.turns }.bucket_width(1.0);
        self.search.restart(width, (query.range - offset) * ROUNDING + FREE);
        let facing = query.movement.facing.filter(|_| query.flow == Flow::Forward);
        for &(source, value) in &query.sources {
            let spot = Spot::of(source);
            if query.blocked_sources || graph.fits(spot) {
                for state in self.turns.states(graph.numbering().cell(spot), facing) {
                    self.search.seed(state, spot, value - offset, &mut Zero);
                }
            }
        }
    }

    /// Refuses at once a search of so many `states`, if their labels would not fit.
    pub(super) fn check_room(&mut self, states: usize) -> Result<(), OutOfMemory> {
        self.search.store.clear();
        self.search.store.reserve(states)
    }

    /// Goes on from what is queued.
    pub(super) fn spread(
        &mut self,
        graph: &mut impl Graph,
        record: &mut Record,
        watch: &mut Watch<'_>,
    ) -> Result<(), SearchError> {
        let Self { turns, ref mut search, ref mut moves, ref mut expanded, .. } = *self;
        let states = graph.numbering().size.area() as f64 * turns.states(0, None).count() as f64;
        let (mut motion, mut done) = (Motion { graph, turns }, 0.0);
        while Progress::Paused
            == search.run(
                &mut motion,
                &mut Zero,
                &mut { STATES_PER_REPORT },
                |search, motion, node| {
                    if turns.is_dominated(motion.graph, &search.store, node) {
                        return Ok(false);
                    }
                    let cell = turns.cell(node.state);
                    explore(&mut record.explored, [cell])?;
                    *moves.get_mut(cell)? = motion.graph.moves(cell, turns.flow);
                    *expanded.get_mut(cell / u64::BITS)? |= 1 << (cell % u64::BITS);
                    Ok(true)
                },
            )?
        {
            done += STATES_PER_REPORT as f64;
            watch.report(done / states)?;
        }
        for &(cell, direction) in motion.graph.refusals() {
            self.moves.get_mut(cell)?.0 &= !(1 << direction as u8);
        }
        self.expanded.sort();
        Ok(())
    }
}
