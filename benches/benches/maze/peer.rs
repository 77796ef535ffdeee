//! The peer of the maze benchmarks: the `pathfinding` crate's A*, written as a careful user would.
//!
//! It has a flat `Vec<bool>`, successors on the stack, integer costs, and the Manhattan or octile
//! estimate. Costs are `u32`, which holds a route of over a million moves.

use std::f64::consts::SQRT_2;

use arrayvec::ArrayVec;
use grid_core::Map;
use grid_geometry::Point;
use maze_search::Diagonals;
use pathfinding::directed::astar::astar;

const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

/// A column and a row, in the plain form that `pathfinding` hashes quickly.
type Cell = (i32, i32);

/// A map's walls, ready for `pathfinding` to search under one diagonal rule.
pub(crate) struct Peer {
    width: i32,
    height: i32,
    open: Vec<bool>,
    moves_diagonally: bool,
}

/// Every cell of a shortest route.
pub(crate) struct PeerRoute(Vec<Cell>);

impl Peer {
    /// The rule must be `Never` or `NoCorners`.
    pub(crate) fn new(map: &Map, diagonals: Diagonals) -> Self {
        assert!(matches!(diagonals, Diagonals::Never | Diagonals::NoCorners));
        let size = map.size();
        Self {
            width: size.width() as i32,
            height: size.height() as i32,
            open: size.points().map(|point| map.is_open(point)).collect(),
            moves_diagonally: diagonals == Diagonals::NoCorners,
        }
    }

    /// A shortest route, if there is one. This is the call to time.
    pub(crate) fn route(&self, start: Point, end: Point) -> Option<PeerRoute> {
        let (start, end) = ((start.x as i32, start.y as i32), (end.x as i32, end.y as i32));
        let is_end = |&cell: &Cell| cell == end;
        let found = if self.moves_diagonally {
            astar(&start, |&cell| self.eight_moves(cell), |&cell| octile(cell, end), is_end)
        } else {
            astar(&start, |&cell| self.four_moves(cell), |&cell| manhattan(cell, end), is_end)
        };
        found.map(|(cells, _)| PeerRoute(cells))
    }

    fn is_open(&self, (x, y): Cell) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.open[(y * self.width + x) as usize]
    }

    fn four_moves(&self, (x, y): Cell) -> ArrayVec<(Cell, u32), 4> {
        let mut moves = ArrayVec::new();
        for next in [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)] {
            if self.is_open(next) {
                moves.push((next, 1));
            }
        }
        moves
    }

    fn eight_moves(&self, (x, y): Cell) -> ArrayVec<(Cell, u32), 8> {
        let mut moves = ArrayVec::new();
        let sides = [(x, y - 1), (x, y + 1), (x - 1, y), (x + 1, y)];
        let open = sides.map(|side| self.is_open(side));
        for (side, is_open) in sides.into_iter().zip(open) {
            if is_open {
                moves.push((side, STRAIGHT));
            }
        }
        for (vertical, horizontal) in [(0, 2), (0, 3), (1, 2), (1, 3)] {
            let next = (sides[horizontal].0, sides[vertical].1);
            if open[vertical] && open[horizontal] && self.is_open(next) {
                moves.push((next, DIAGONAL));
            }
        }
        moves
    }
}

impl PeerRoute {
    /// The cost as `maze-search` states it, for checking answers outside the timed part.
    pub(crate) fn cost(&self) -> f64 {
        let is_diagonal = |pair: &[Cell]| pair[0].0 != pair[1].0 && pair[0].1 != pair[1].1;
        self.0.windows(2).map(|pair| if is_diagonal(pair) { SQRT_2 } else { 1.0 }).sum()
    }
}

fn manhattan(from: Cell, to: Cell) -> u32 {
    from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
}

fn octile(from: Cell, to: Cell) -> u32 {
    let (across, down) = (from.0.abs_diff(to.0), from.1.abs_diff(to.1));
    across.max(down) * STRAIGHT + across.min(down) * (DIAGONAL - STRAIGHT)
}
