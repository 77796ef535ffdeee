//! The units in which a search counts costs, and the proof that a route found in them is cheapest.
//!
//! Narrow weights are rounded down, so the label of the best route is a lower bound on every route's
//! true cost. If that route's own true cost is within [`TOLERANCE`] of its label, it is cheapest. So a
//! poor choice of units wastes time, and the search is made again with wide labels, but it never gives
//! a wrong answer.

use grid_geometry::Direction8;

use super::lanes::Number;
use crate::space::{BIAS, Graph, MazeGraph};

/// Just under the one part in a million that "cheapest" allows.
const TOLERANCE: f64 = 1.0 + 9e-7;
/// What rounding may take from a sampled weight. The rest of the tolerance is for costs not sampled.
const MOST_LOST: f64 = 4e-7;
/// The units to try, each times a power of two. 1393 / 985 is just under √2, and the factors make
/// whole numbers of tenths, hundredths and thirds.
const BASES: [f64; 6] = [985.0, 985.0 * 5.0, 985.0 * 25.0, 985.0 * 15.0, 1.0, 25.0];
/// The labels must have room for a typical move so many times along the map's width and height.
const DETOUR: f64 = 2.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Scale {
    /// How many a cost of 1 has.
    pub(super) units: f64,
    /// What a diagonal's weight is multiplied by.
    pub(super) bias: f64,
}

impl Scale {
    /// Wide labels with no bias, which are distances as they stand.
    pub(super) const EXACT: Self = Self { units: 1.0, bias: 1.0 };

    pub(super) fn wide(graph: &MazeGraph<'_>) -> Self {
        Self { units: 1.0, bias: if has_tied_diagonals(graph) { BIAS } else { 1.0 } }
    }

    /// Units for narrow labels, if any suit the costs of so many `SAMPLES` of the maze's cells.
    pub(super) fn narrow<const SAMPLES: usize>(graph: &MazeGraph<'_>) -> Option<Self> {
        let (mut costs, size) = ([1.0; SAMPLES], graph.map.size());
        let costs = sample(graph, &mut costs);
        let typical = *costs.select_nth_unstable_by_key(costs.len() / 2, |cost| cost.to_bits()).1;
        let lengths = &graph.formula.lengths[..if graph.has_diagonals() { 3 } else { 2 }];
        let longest = lengths.iter().copied().fold(0.0, f64::max);
        let span = f64::from(size.width()) + f64::from(size.height());
        let most = f64::from(u32::INFINITE) / (typical * longest * span * DETOUR);
        let mut scales = BASES.into_iter().map(|base| {
            let power_of_two = f64::from_bits((most / base).to_bits() >> 52 << 52);
            Self { units: base * power_of_two, bias: 1.0 }
        });
        scales.find(|scale| {
            let loses = |units: f64| units * (1.0 - MOST_LOST) > u32::at_most(units).into();
            let inexact = costs
                .iter()
                .filter(|&cost| lengths.iter().any(|length| loses(cost * length * scale.units)));
            scale.suits(graph) && inexact.count() <= SAMPLES / 100
        })
    }

    /// Whether narrow weights are lower bounds in these units: none but an outlier's is raised to 1.
    pub(super) fn suits(self, graph: &MazeGraph<'_>) -> bool {
        let least = graph.least.of_any_move().min(graph.space.links.cheapest.unwrap_or(f64::MAX));
        (1.0..f64::INFINITY).contains(&(least * self.units)) && !has_tied_diagonals(graph)
    }

    #[inline(always)]
    pub(super) fn of(self, direction: Direction8) -> f64 {
        if direction.is_diagonal() { self.units * self.bias } else { self.units }
    }

    /// The least that any route can cost, if the best has this `label`.
    pub(super) fn lower_bound<N: Number>(self, graph: &MazeGraph<'_>, label: N) -> f64 {
        // A move into an outlier, and one out of it, may each have been raised to the least weight.
        let raised = 2.0 * f64::from(graph.least.outliers) * N::weight(0.0).into();
        (label.into() - raised).max(0.0) / (self.units * self.bias)
    }

    pub(super) fn proves_cheapest(cost: f64, lower_bound: f64) -> bool {
        cost <= lower_bound * TOLERANCE
    }
}

/// Whether a diagonal is as long as a straight move. Only wide labels can break that tie.
fn has_tied_diagonals(graph: &MazeGraph<'_>) -> bool {
    graph.map.hex().is_none() && graph.formula.lengths == [1.0; 3]
}

/// Fills `costs` with those of open cells from all over the maze, and gives the part that it filled.
fn sample<'a>(graph: &MazeGraph<'_>, costs: &'a mut [f64]) -> &'a mut [f64] {
    let cells = graph.space.sample(if graph.costs.is_empty() { 0 } else { costs.len() });
    let count =
        costs.iter_mut().zip(cells).map(|(cost, cell)| *cost = graph.costs[cell as usize]).count();
    &mut costs[..count.max(1)]
}
