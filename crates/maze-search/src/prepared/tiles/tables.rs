//! The overlay and its landmarks in one kind of number: making them, repairing them, and routes.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::ends::Ends;
use super::graph::Graph;
use super::landmarks::Landmarks;
use super::layout::{Layout, SIDE, STEPS, Spot, spot_of, steps};
use super::overlay::{Overlay, rows_needed};
use super::refusal::Refusal;
use super::scale::Scale;
use super::search::{Leg, Search, State};
use super::weight::Weight;

/// Unless many edits pay for more, new tables are made in so many shares, or this many tiles a time.
const SHARES: usize = 64;
const SMALL_SHARE: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Tables<W: Weight> {
    pub(super) overlay: Overlay<W>,
    pub(super) landmarks: Landmarks<W>,
    /// The tiles that have never been worked out.
    unmade: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct Scratch<W: Weight> {
    ends: Ends<W>,
    state: State<W>,
    legs: Vec<Leg>,
    /// Places in `Direction8::ALL`.
    moves: Vec<u8>,
}

impl<W: Weight> Default for Scratch<W> {
    fn default() -> Self {
        Self { ends: Ends::default(), state: State::default(), legs: Vec::new(), moves: Vec::new() }
    }
}

impl<W: Weight> Tables<W> {
    /// Empty tables, or else the bytes that full ones would take, if that is too many.
    pub(super) fn new(graph: Graph<'_>, scale: Scale, budget: usize) -> Result<Box<Self>, u64> {
        let layout = Layout::new(graph.size);
        let bytes = Self::bytes(layout, rows_needed(graph, layout));
        if bytes > budget as u64 {
            return Err(bytes);
        }
        let overlay = Overlay::new(layout, scale).map_err(|_| bytes)?;
        let landmarks = Landmarks::new(layout).map_err(|_| bytes)?;
        Ok(Box::new(Self { overlay, landmarks, unmade: layout.tiles().collect() }))
    }

    /// The bytes that tables take with so many rows.
    fn bytes(layout: Layout, rows: usize) -> u64 {
        Overlay::<W>::bytes(layout, rows) + Landmarks::<W>::bytes(layout)
    }

    pub(super) fn memory(&self) -> u64 {
        Self::bytes(self.overlay.layout, self.overlay.rows)
    }

    pub(super) fn has_work_left(&self) -> bool {
        !self.unmade.is_empty() || self.landmarks.has_work_left()
    }

    /// Takes in so many `edits`, which were made in these tiles.
    pub(super) fn repair(
        &mut self,
        graph: Graph<'_>,
        tiles: &[usize],
        edits: usize,
    ) -> Result<(), Refusal> {
        let mut has_lengthened = false;
        for &tile in tiles {
            let change = self.overlay.customize(graph, tile)?;
            has_lengthened |= change.is_longer;
            if change.is_shorter {
                self.landmarks.recheck(tile);
            }
        }
        let shares = edits.div_ceil(4).max(1);
        let share = SMALL_SHARE.max(self.overlay.layout.len() / SHARES);
        let left = self.unmade.len().saturating_sub(share.saturating_mul(shares));
        for tile in self.unmade.drain(left..) {
            self.overlay.customize(graph, tile)?;
        }
        if left > 0 {
            return Ok(());
        }
        self.landmarks.wear(if has_lengthened { edits } else { 0 });
        self.landmarks.repair(&self.overlay, shares)
    }

    pub(super) fn warm_up(&self, scratch: &mut Scratch<W>) {
        let tiles = self.overlay.layout.len();
        scratch.state.warm_up(2 * tiles);
        scratch.legs.reserve(tiles.min(1 << 12));
        scratch.moves.reserve(tiles.min(1 << 12) * SIDE);
    }

    /// As [`super::Tiles::route`].
    pub(super) fn route(
        &self,
        graph: Graph<'_>,
        start: u32,
        goals: impl Iterator<Item = (u32, f64)>,
        scratch: &mut Scratch<W>,
        cells: &mut Vec<u32>,
    ) -> Option<(usize, f64)> {
        let (Scratch { ends, state, legs, moves }, overlay) = (scratch, &self.overlay);
        let (tables, layout, place) =
            ((overlay, &self.landmarks), overlay.layout, graph.place(start));
        self.unmade.is_empty().then_some(())?;
        ends.set_goals(graph, overlay, start, goals)?;
        let mut from = layout.locate(place);
        // A blocked cell is no node, so from one on a border the first move picks among its tiles.
        if !graph.is_open(place) && layout.covering(place, place).count() > 1 {
            let choices =
                layout.covering(place, place).map(|tile| (tile, layout.spot(tile, place)));
            from = choices
                .min_by_key(|&from| Search::run(graph, tables, from, ends, state).best.rank())?;
        }
        let search = Search::run(graph, tables, from, ends, state);
        (search.best < W::INFINITE).then_some(())?;
        legs.clear();
        moves.clear();
        let last = search.trace(legs);
        self.unpack(legs, moves);
        let goal = ends.finish(graph, overlay, last, moves);
        let is_exact =
            overlay.scale.only_breaks_ties(|| moves.iter().filter(|&&way| way >= 4).count());
        is_exact.then(|| (goal, walk(graph, start, moves, cells)))
    }

    /// Adds the moves of each leg.
    fn unpack(&self, legs: &[Leg], moves: &mut Vec<u8>) {
        let tree = |leg: &Leg| self.overlay.cliques[leg.tile].tree(leg.to);
        // Asks for all the trees at once, rather than wait for each in turn.
        let ends = legs.iter().map(|leg| tree(leg).direction(0) ^ tree(leg).direction(Spot::MAX));
        core::hint::black_box(ends.sum::<usize>());
        for leg in legs {
            let (tree, mut spot, last) = (tree(leg), leg.from, spot_of(leg.to));
            while spot != last {
                let direction = tree.direction(spot);
                moves.push(direction as u8);
                spot = spot.wrapping_add(STEPS[direction] as u8);
            }
        }
    }
}

/// Appends the cells that `moves` enter, and gives their true cost.
fn walk(graph: Graph<'_>, mut cell: u32, moves: &[u8], cells: &mut Vec<u32>) -> f64 {
    let (steps, factors, mut cost) = (steps(graph.width()), [1.0, graph.diagonal_cost], 0.0);
    cells.extend(moves.iter().map(|&direction| {
        let direction = usize::from(direction % 8);
        cell = cell.wrapping_add(steps[direction] as u32);
        cost += graph.cost(cell as usize) * factors[direction / 4];
        cell
    }));
    cost
}
