//! Jump point search, as a space whose states are the cells where a shortest route may turn.
//!
//! Invariant: of all equal routes, one takes a *spine* as early as it can: a diagonal or, with no
//! diagonals, a vertical. A sweep runs along a spine and scans to both flanks at each step, and only
//! the cells where those scans stop are states. That holds wherever a cell and its neighbours cost
//! the same, so at a [stop](Stops) nothing is pruned. A link is a parent and the last direction.
//!
//! Daniel Harabor and Alban Grastien, "Online Graph Pruning for Pathfinding on Grid Maps", AAAI 2011,
//! pages 1114–1119; and "Improving Jump Point Search", ICAPS 2014, pages 128–135, for the bitboards.

use grid_geometry::Direction8;

use super::bitboards::Bitboards;
use super::metric::Metric;
use super::scan_window::WINDOW;
use super::stops::Stops;
use crate::cells::{Numbering, Spot, between, direction_at, flanks};
use crate::kernel::{Frontier, Heuristic, Node, SEED, Space, Store};
use crate::{Diagonals, SearchError};

/// A sweep queues its cell after this many steps, since the end may be found before it matters.
const LONGEST_SWEEP: u32 = 48;
const DIRECTION_SHIFT: u32 = 28;

pub(super) fn parent_of(link: u32) -> u32 {
    link & ((1 << DIRECTION_SHIFT) - 1)
}

#[derive(Clone, Copy)]
pub(super) struct Ground<'a> {
    pub(super) boards: &'a Bitboards,
    pub(super) stops: &'a Stops,
    pub(super) numbering: Numbering,
    pub(super) diagonals: Diagonals,
    pub(super) diagonal_cost: f64,
}

/// Jump point search, compiled for no diagonals, for those that may cut corners, and for those that may not.
pub(super) struct JumpPoints<'a, const OCTILE: bool, const CUTS: bool>(pub(super) Ground<'a>);

impl<const OCTILE: bool, const CUTS: bool> Space for JumpPoints<'_, OCTILE, CUTS> {
    type Position = Spot;

    #[inline]
    fn position(&self, cell: u32) -> Spot {
        self.0.numbering.spot(cell)
    }

    #[inline]
    fn expand<S: Store, H: Heuristic<Spot>>(
        &mut self,
        node: Node<Spot>,
        frontier: &mut Frontier<'_, S, H>,
    ) -> Result<(), SearchError> {
        // Looking no farther than the route may be long keeps a short query cheap on a vast map.
        let (ground, parent, horizon) = (&self.0, node.state, node.key as u32);
        Expansion::<_, _, OCTILE, CUTS> { ground, frontier, parent, horizon }.expand(node);
        Ok(())
    }
}

struct Expansion<'a, 'b, S, H, const OCTILE: bool, const CUTS: bool> {
    ground: &'a Ground<'a>,
    frontier: &'a mut Frontier<'b, S, H>,
    parent: u32,
    horizon: u32,
}

impl<S: Store, H: Heuristic<Spot>, const OCTILE: bool, const CUTS: bool>
    Expansion<'_, '_, S, H, OCTILE, CUTS>
{
    const METRIC: Metric = if OCTILE { Metric::Octile } else { Metric::Manhattan };

    #[inline]
    fn expand(&mut self, Node { position: spot, cost, link, .. }: Node<Spot>) {
        let boards = self.ground.boards;
        let position = |direction| boards.board(direction).position(spot);
        let last = direction_at((link >> DIRECTION_SHIFT) as u8);
        if link == SEED || self.ground.stops.contains(spot) {
            for &direction in &Direction8::ALL[if OCTILE { 0 } else { 2 }..4] {
                self.scan(direction, position(direction), spot, cost);
            }
            Self::METRIC.spines().iter().for_each(|&spine| self.sweep(spine, spot, cost));
        } else if Self::METRIC.spines().contains(&last) {
            let [one, other] = flanks(last);
            for (behind, side) in [(one.opposite(), other), (other.opposite(), one)] {
                if CUTS && boards.board(behind).is_blocked(position(behind) + 1) {
                    self.sweep(between(behind, side), spot, cost);
                }
            }
            self.sweep(last, spot, cost);
        } else {
            self.scan(last, position(last), spot, cost);
            let openings = boards.board(last).openings(position(last) - u32::from(!CUTS));
            for (side, _) in flanks(last).into_iter().zip(openings).filter(|&(_, is_open)| is_open)
            {
                if OCTILE && !CUTS {
                    self.scan(side, position(side), spot, cost);
                }
                self.sweep(if OCTILE { between(last, side) } else { side }, spot, cost);
            }
        }
    }

    /// Steps along `spine`. The flanks of the cell where it ends are scanned here, unless it is a stop.
    #[inline]
    fn sweep(&mut self, spine: Direction8, mut spot: Spot, mut cost: f64) {
        let Ground { boards, stops, diagonal_cost, .. } = *self.ground;
        let rule = if CUTS { self.ground.diagonals } else { Diagonals::NoCorners };
        let (step, sides) = (Spot::default().step(spine, 1), flanks(spine));
        let mut one = boards.board(sides[0]).cursor(spot, step);
        let mut other = boards.board(sides[1]).cursor(spot, step);
        let mut windows = [one.window(), other.window()];
        for _ in 0..self.horizon.clamp(1, LONGEST_SWEEP) {
            let passes = !OCTILE || rule.passes(!windows[0].faces_wall(), !windows[1].faces_wall());
            let is_forced = CUTS && windows[0].faces_corner() | windows[1].faces_corner();
            windows = [one.advance(), other.advance()];
            if !passes | windows[0].is_blocked() {
                return;
            }
            spot = spot.moved(step.x, step.y);
            cost += if OCTILE { diagonal_cost } else { 1.0 };
            let [in_column, in_row] = stops.lines_at(spot);
            let may_see_stop = in_row | (OCTILE & in_column);
            if may_see_stop && stops.contains(spot) {
                break;
            }
            for (side, window, position) in
                [(sides[0], windows[0], one.position), (sides[1], windows[1], other.position)]
            {
                if may_see_stop {
                    self.scan(side, position, spot, cost);
                } else if !window.sees_only_wall() {
                    let board = boards.board(side);
                    let (moves, is_wall) = window.next_stop(u32::MAX).unwrap_or_else(|| {
                        let moves = board.scan_on(position, WINDOW, self.horizon);
                        (moves, board.is_blocked(position + moves))
                    });
                    if !is_wall {
                        self.reach(spot.step(side, moves as i32), cost + f64::from(moves), side);
                    }
                }
            }
            if is_forced {
                break;
            }
        }
        self.reach(spot, cost, spine);
    }

    #[inline(always)]
    fn scan(&mut self, direction: Direction8, position: u32, from: Spot, cost: f64) {
        let board = self.ground.boards.board(direction);
        let moves = self.ground.stops.ahead(from, direction, board.scan(position, self.horizon));
        if !board.is_blocked(position + moves) {
            self.reach(from.step(direction, moves as i32), cost + f64::from(moves), direction);
        }
    }

    #[inline]
    fn reach(&mut self, spot: Spot, mut cost: f64, direction: Direction8) {
        if let Some(surcharge) = self.ground.stops.surcharge(spot) {
            cost +=
                surcharge * if direction.is_diagonal() { self.ground.diagonal_cost } else { 1.0 };
        }
        let link = self.parent | (direction as u32) << DIRECTION_SHIFT;
        self.frontier.relax(self.ground.numbering.cell(spot), spot, cost, link);
    }
}
