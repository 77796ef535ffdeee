//! The cost of every move in a tile, as eight planes of weights: the step cost's form for vectors.
//!
//! Invariant: each weight is what [`MazeGraph::move_cost`] gives, in the search's units, or infinity
//! if there is no such move. `tests.rs` holds the two equal.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use grid_geometry::Direction8::{self, Left, Right};
use grid_geometry::Offset;

use super::lanes::{Number, Padded, Square, Vector};
use super::scale::Scale;
use crate::StepCost;
use crate::cells::{Rect, between, flanks, ones};
use crate::space::tiling::{Local, SIDE, Window};
use crate::space::{Flow, Graph, MazeGraph, Patch, inside};

/// For each direction and row, the cells that have a move.
type Moves = [[u16; SIDE]; 8];

/// For each direction, what it costs a cell to take its label from the neighbour that way. So in a
/// backward search it is the move to that neighbour, and in a forward one the move from it.
#[derive(Clone, Debug)]
pub(super) struct Weights<N> {
    pub(super) planes: [Square<N>; 8],
    /// How many planes are in use: 4 or 8.
    pub(super) directions: usize,
    moves: Moves,
    costs: Padded<f64>,
    heights: Padded<f64>,
    /// What entering each cell weighs, by a move of one length.
    entered: Padded<N>,
}

impl<N: Number> Weights<N> {
    pub(super) const fn new() -> Self {
        Self {
            planes: [Square::INFINITE; 8],
            directions: 4,
            moves: [[0; SIDE]; 8],
            costs: Padded::new(1.0),
            heights: Padded::new(0.0),
            entered: Padded::new(N::INFINITE),
        }
    }

    #[inline(always)]
    pub(super) fn fill<S: Simd>(
        &mut self,
        simd: S,
        graph: &MazeGraph<'_>,
        (tile, flow): (u32, Flow),
        scale: Scale,
    ) {
        let (window, formula) = (graph.space.tiling.window(tile), graph.formula);
        self.directions = if graph.has_diagonals() { 8 } else { 4 };
        let mut bytes = [[0; SIDE]; SIDE];
        window.gather(&graph.space.moves, 0, &mut bytes);
        match graph.costs {
            [] => self.costs.rows_mut().fill([1.0; SIDE]),
            costs => window.gather(costs, 1.0, self.costs.rows_mut()),
        }
        if let Some(patch) = graph.patch.filter(|patch| patch.touches(tile)) {
            self.apply_patch(patch, (tile, &window), &mut bytes);
        }
        let moves = moves_by_direction(simd, &bytes, &window, flow, self.directions);
        self.moves = moves;
        let heights = formula.heights(graph.map);
        if formula.step_cost == StepCost::Entered && heights.is_none() {
            self.fill_by_cell(simd, graph, &moves, flow, scale);
        } else {
            heights.into_iter().for_each(|all| window.gather(all, 0.0, self.heights.rows_mut()));
            self.fill_by_move(simd, graph, &moves, flow, scale);
        }
        if graph.has_relief {
            self.reprice_exceptions(graph, &window, (&moves, flow), scale);
        }
    }

    /// After a backward fill, the cells that some move of the tile enters, as rows of bits.
    #[inline]
    pub(super) fn enterable(&self) -> [u16; SIDE] {
        let entered = as_met_by(self.moves, Flow::Forward, self.directions);
        core::array::from_fn(|y| entered.iter().fold(0, |bits, rows| bits | rows[y]))
    }

    #[inline(never)]
    fn apply_patch(
        &mut self,
        patch: &Patch,
        (tile, window): (u32, &Window),
        moves: &mut [[u8; SIDE]],
    ) {
        for (x, y) in patch.cells_in(tile).filter(|&(x, y)| window.holds(x, y)) {
            if let Some(patched) = patch.get(window.cell((y * SIDE + x) as Local)) {
                (self.costs.rows_mut()[y][x], moves[y][x]) = (patched.cost, patched.moves.0);
            }
        }
    }

    /// Where a move costs its length times the cell entered, each cell is converted once a length.
    #[inline(always)]
    fn fill_by_cell<S: Simd>(
        &mut self,
        simd: S,
        graph: &MazeGraph<'_>,
        moves: &Moves,
        flow: Flow,
        scale: Scale,
    ) {
        let mut converted_at = f64::NAN;
        for &direction in &Direction8::ALL[..self.directions] {
            let units = scale.of(direction) * graph.formula.length(direction);
            if units != converted_at {
                for (costs, entered) in self.costs.rows_mut().iter().zip(self.entered.rows_mut()) {
                    N::Vector::convert(simd, costs, units, true).store(entered);
                }
                converted_at = units;
            }
            let rows = self.entered.shifted(ends_of(direction, flow)[1]);
            let (plane, moves) =
                (&mut self.planes[direction as usize].0, &moves[direction as usize]);
            for y in 0..SIDE {
                N::Vector::load(simd, &rows[y]).only(moves[y]).store(&mut plane[y]);
            }
        }
    }

    #[inline(always)]
    fn fill_by_move<S: Simd>(
        &mut self,
        simd: S,
        graph: &MazeGraph<'_>,
        moves: &Moves,
        flow: Flow,
        scale: Scale,
    ) {
        const CELLS: usize = SIDE * SIDE;
        let (formula, mut costs) = (graph.formula, [[0.0; SIDE]; SIDE]);
        for &direction in &Direction8::ALL[..self.directions] {
            let ([from, to], length) = (ends_of(direction, flow), formula.length(direction));
            let left = &self.costs.shifted(from).as_flattened()[..CELLS];
            let entered = &self.costs.shifted(to).as_flattened()[..CELLS];
            let priced = costs.as_flattened_mut();
            for at in 0..CELLS {
                priced[at] = length * formula.ground(left[at], entered[at]);
            }
            if formula.heights(graph.map).is_some() {
                let left = &self.heights.shifted(from).as_flattened()[..CELLS];
                let entered = &self.heights.shifted(to).as_flattened()[..CELLS];
                for at in 0..CELLS {
                    priced[at] = formula.uphill(priced[at], entered[at] - left[at], length);
                }
            }
            let (plane, moves) =
                (&mut self.planes[direction as usize].0, &moves[direction as usize]);
            for y in 0..SIDE {
                let weights = N::Vector::convert(simd, &costs[y], scale.of(direction), true);
                weights.only(moves[y]).store(&mut plane[y]);
            }
        }
    }

    /// Prices one by one the moves that an edge bears on, or all those of a large agent on a slope.
    #[inline(never)]
    fn reprice_exceptions(
        &mut self,
        graph: &MazeGraph<'_>,
        window: &Window,
        (moves, flow): (&Moves, Flow),
        scale: Scale,
    ) {
        let exceptions = match graph.space.profile.side {
            1 => moves_with_edges(graph, window),
            _ if graph.formula.heights(graph.map).is_some() => [[u16::MAX; SIDE]; 8],
            _ => [cells_near_edges(graph, window); 8],
        };
        let exceptions = as_met_by(exceptions, flow, self.directions);
        for &toward in &Direction8::ALL[..self.directions] {
            let (Offset { dx, dy }, plane) = (toward.offset(), toward as usize);
            for y in 0..SIDE {
                for x in ones(exceptions[plane][y] & moves[plane][y]) {
                    let [u, v] = [x.wrapping_add_signed(dx as _), y.wrapping_add_signed(dy as _)];
                    if !window.holds(u, v) {
                        continue;
                    }
                    let [own, other] = [(x, y), (u, v)].map(|(x, y)| (y * SIDE + x) as Local);
                    let [own, other] = [own, other].map(|local| window.cell(local));
                    let cost = match flow {
                        Flow::Backward => graph.move_cost(own, toward, other),
                        Flow::Forward => graph.move_cost(other, toward.opposite(), own),
                    };
                    self.planes[plane].0[y][x] = N::weight(cost * scale.of(toward));
                }
            }
        }
    }
}

/// The cell that a plane's move leaves and the cell that it enters, from the cell that has its weight.
#[inline(always)]
fn ends_of(plane: Direction8, flow: Flow) -> [Offset; 2] {
    let (own, other) = (Offset::new(0, 0), plane.offset());
    if flow == Flow::Backward { [own, other] } else { [other, own] }
}

/// The moves whose cost an edge may change, by the cell that they leave.
fn moves_with_edges(graph: &MazeGraph<'_>, window: &Window) -> Moves {
    let mut moves = Direction8::ALL.map(|direction| {
        graph.map.edge_costs(direction).map_or([0; SIDE], |edges| {
            let mut rows = [[None; SIDE]; SIDE];
            window.gather(edges.as_slice(), None, &mut rows);
            rows.map(|row| row.iter().rfold(0, |bits, edge| bits << 1 | u16::from(edge.is_some())))
        })
    });
    // A diagonal pays an extra only if both ways round have one, so it is enough to look at one way.
    for across in [Left, Right].into_iter().filter(|_| graph.map.hex().is_none()) {
        for down in flanks(across) {
            let legs = moves[across as usize].into_iter().zip(moves[down as usize]);
            for (row, (first, then)) in moves[between(across, down) as usize].iter_mut().zip(legs) {
                *row |= first | shifted(then, across.offset().dx);
            }
        }
    }
    moves
}

/// The cells from which a large agent may cover an edge, or go round a corner that has one.
fn cells_near_edges(graph: &MazeGraph<'_>, window: &Window) -> [u16; SIDE] {
    let (map, mut rows) = (graph.map, [0; SIDE]);
    let has_edge = |spot| {
        inside(map, spot).and_then(|spot| map.edge_directions()?.get(spot.point())) > Some(&0)
    };
    let (corner, side) = (window.spot(0), graph.space.profile.side);
    let tile = Rect::at(corner).grown(0, SIDE as i32 - 1);
    for spot in tile.grown(1, side).spots().filter(|&spot| has_edge(spot)) {
        let Rect { low, high } = Rect::at(spot).grown(side, 1).clipped(tile);
        let columns = u16::MAX >> (SIDE as i32 - 1 - (high.x - low.x)) << (low.x - corner.x);
        (low.y..=high.y).for_each(|y| rows[(y - corner.y) as usize] |= columns);
    }
    rows
}

/// Turns each cell's byte of moves into each direction's rows of bits, as a search meets them. It leaves
/// out those that cross the left side or the right.
#[inline(always)]
fn moves_by_direction<S: Simd>(
    simd: S,
    bytes: &[[u8; SIDE]; SIDE],
    window: &Window,
    flow: Flow,
    directions: usize,
) -> Moves {
    const EACH_ROW: u64 = 0x0001_0001_0001_0001;
    let mut moves = [[0; SIDE]; 8];
    for (quarter, bytes) in bytes.as_flattened().as_chunks::<64>().0.iter().enumerate() {
        let bytes = u8x64::load_array_ref(simd, bytes);
        for (bit, rows) in moves.iter_mut().enumerate().take(directions) {
            let within = u64::from(shifted(u16::MAX, Direction8::ALL[bit].offset().dx)) * EACH_ROW;
            let bits = (bytes & 1 << bit).simd_eq(1 << bit).to_bitmask() & within;
            for row in 0..4 {
                rows[4 * quarter + row] = (bits >> (16 * row)) as u16;
            }
        }
    }
    let mut moves = as_met_by(moves, flow, directions);
    if flow == Flow::Forward && window.last != [SIDE - 1; 2] {
        for (at, row) in moves.as_flattened_mut().iter_mut().enumerate() {
            *row &= if window.holds(0, at % SIDE) { !(!1 << window.last[0]) } else { 0 };
        }
    }
    moves
}

/// Takes moves by the cell that they leave. A forward search meets each at the cell that it enters.
#[inline(always)]
fn as_met_by(moves: Moves, flow: Flow, directions: usize) -> Moves {
    if flow == Flow::Backward {
        return moves;
    }
    let mut met = [[0; SIDE]; 8];
    for &toward in &Direction8::ALL[..directions] {
        let (Offset { dx, dy }, mut padded) = (toward.offset(), [0; SIDE + 2]);
        padded[1..=SIDE].copy_from_slice(&moves[toward.opposite() as usize]);
        for (row, &from) in met[toward as usize].iter_mut().zip(&padded[(1 + dy) as usize..]) {
            *row = shifted(from, dx);
        }
    }
    met
}

/// Each bit takes the one `dx` after it, which is from −1 to 1.
#[inline(always)]
fn shifted(bits: u16, dx: i64) -> u16 {
    (u32::from(bits) << 1 >> (1 + dx)) as u16
}
