//! The `pathfinding` crate's A* on a map of any shape and with any costs, written as a careful user
//! would: flat lists, successors on the stack, and costs in fixed point.

use std::f64::consts::SQRT_2;

use arrayvec::ArrayVec;
use maze_search::{Diagonals, Map, Point};
use pathfinding::prelude::astar;

/// What a cost of 1 is.
const UNIT: f64 = (1_u64 << 32) as f64;

type Cell = (i32, i32);

pub(crate) struct ShapedPeer {
    size: Cell,
    floor_width: i32,
    /// Of a straight move and of a diagonal one into each cell. 0 is a wall.
    costs: Vec<[u64; 2]>,
    least: [u64; 2],
    /// Where each cell's portal leads. All are two-way and cost 1, and no two share a cell.
    exits: Vec<Option<Cell>>,
    portal_ends: Vec<Cell>,
    /// Hexagons are `odd-r`, and a map that wraps does so on both axes.
    is_hex: bool,
    wraps: bool,
    moves_diagonally: bool,
}

fn cell(point: Point) -> Cell {
    (point.x as i32, point.y as i32)
}

impl ShapedPeer {
    /// The rule is `Never` or `NoCorners`.
    pub(crate) fn new(map: &Map, diagonals: Diagonals) -> Self {
        let (size, fixed) =
            (map.size(), |cost: f64| [1.0, SQRT_2].map(|length| (cost * length * UNIT) as u64));
        let cost = |point| map.cost(point).filter(|_| map.is_open(point));
        let mut exits = vec![None; size.area()];
        for portal in map.portals() {
            for (near, far) in
                [(portal.entrance(), portal.exit()), (portal.exit(), portal.entrance())]
            {
                exits[size.index_of(near).unwrap()] = Some(cell(far));
            }
        }
        Self {
            size: (size.width() as i32, size.height() as i32),
            floor_width: map.floor_size().width() as i32,
            costs: size.points().map(|point| fixed(cost(point).unwrap_or(0.0))).collect(),
            least: fixed(size.points().filter_map(cost).fold(f64::INFINITY, f64::min)),
            portal_ends: exits.iter().flatten().copied().collect(),
            exits,
            is_hex: map.hex().is_some(),
            wraps: map.wraps(),
            moves_diagonally: diagonals == Diagonals::NoCorners,
        }
    }

    /// Its estimate is the distance on open ground or, if less, from the portal nearest the end. Stairs
    /// join the same cell of two floors, so on floors it is the distance as seen from above.
    pub(crate) fn route(&self, ends: [Point; 2]) -> f64 {
        let [start, end] = ends.map(cell);
        let others = self.portal_ends.iter().filter(|_| self.floor_width == self.size.0);
        let by_portal = others.map(|&exit| UNIT as u64 + self.distance(exit, end)).min();
        let estimate = |&at: &Cell| self.distance(at, end).min(by_portal.unwrap_or(u64::MAX));
        let found = astar(&start, |&at| self.moves(at), estimate, |&at| at == end);
        found.map_or(f64::INFINITY, |(_, cost)| cost as f64 / UNIT)
    }

    fn distance(&self, (x, y): Cell, (u, v): Cell) -> u64 {
        let [straight, diagonal] = self.least;
        let gap = |gap: u32, period: i32| {
            u64::from(if self.wraps { gap.min(period as u32 - gap) } else { gap })
        };
        let down = gap(y.abs_diff(v), self.size.1);
        if self.is_hex {
            let across = gap((2 * x + (y & 1)).abs_diff(2 * u + (v & 1)), 2 * self.size.0);
            return down.max((across + down) / 2) * straight;
        }
        let across = gap(self.column(x).abs_diff(self.column(u)), self.size.0);
        let corner = if self.moves_diagonally { diagonal } else { 2 * straight };
        across.abs_diff(down) * straight + across.min(down) * corner
    }

    fn column(&self, x: i32) -> i32 {
        if self.floor_width == self.size.0 { x } else { x % self.floor_width }
    }

    fn moves(&self, (x, y): Cell) -> ArrayVec<(Cell, u64), 9> {
        let ((width, height), column) = (self.size, self.column(x));
        let exit = self.exits[(y * width + x) as usize].map(|exit| (exit, UNIT as u64));
        let mut moves = ArrayVec::from_iter(exit);
        let mut enter = |dx: i32, dy: i32, length: usize| {
            let is_inside =
                (0..self.floor_width).contains(&(column + dx)) && (0..height).contains(&(y + dy));
            let to = match is_inside {
                true => (x + dx, y + dy),
                false if self.wraps => ((x + dx).rem_euclid(width), (y + dy).rem_euclid(height)),
                false => return false,
            };
            let cost = self.costs[(to.1 * width + to.0) as usize][length];
            moves.extend((cost > 0).then_some((to, cost)));
            cost > 0
        };
        let [up, down] = [-1, 1].map(|dy| enter(0, dy, 0));
        let [left, right] = [-1, 1].map(|dx| enter(dx, 0, 0));
        for (dy, is_open) in [(-1, up), (1, down)] {
            if self.is_hex {
                enter(2 * (y & 1) - 1, dy, 0);
            } else if self.moves_diagonally && is_open {
                let _ = [left && enter(-1, dy, 1), right && enter(1, dy, 1)];
            }
        }
        moves
    }
}
