//! The `pathfinding` crate's A* and Dijkstra on a map with costs, written as a careful user would.
//!
//! It has a flat `Vec<u8>`, successors on the stack, integer costs, and the Manhattan or octile
//! estimate.

use arrayvec::ArrayVec;
use maze_search::{Diagonals, Map, Point};
use pathfinding::prelude::{astar, dijkstra_all};

const STRAIGHT: u32 = 2378;
const DIAGONAL: u32 = 3363;

type Cell = (i32, i32);

/// A map with costs, ready for `pathfinding` to search under one diagonal rule.
#[derive(Debug)]
pub struct Peer {
    width: i32,
    height: i32,
    /// 0 for a wall.
    costs: Vec<u8>,
    moves_diagonally: bool,
}

impl Peer {
    /// Costs must be whole and below 256, and the rule `Never` or `NoCorners`.
    pub fn new(map: &Map, diagonals: Diagonals) -> Self {
        Self {
            width: map.size().width() as i32,
            height: map.size().height() as i32,
            costs: map.size().points().map(|point| whole_cost(map, point)).collect(),
            moves_diagonally: diagonals == Diagonals::NoCorners,
        }
    }

    /// Takes in an edit of `map` at `point`.
    pub fn update(&mut self, map: &Map, point: Point) {
        self.costs[(point.y * i64::from(self.width) + point.x) as usize] = whole_cost(map, point);
    }

    /// Finds every cell of a cheapest route, and gives its cost, if there is one.
    pub fn route(&self, ends: [Point; 2]) -> Option<f64> {
        let [start, end] = ends.map(cell);
        let corner = if self.moves_diagonally { DIAGONAL - STRAIGHT } else { STRAIGHT };
        let estimate = |&(x, y): &Cell| {
            let (across, down) = (x.abs_diff(end.0), y.abs_diff(end.1));
            across.max(down) * STRAIGHT + across.min(down) * corner
        };
        let found = astar(&start, |&cell| self.moves(cell), estimate, |&cell| cell == end);
        Some(f64::from(found?.1) / f64::from(STRAIGHT))
    }

    /// Finds the distance from the start to every cell, and gives the end's.
    pub fn field(&self, ends: [Point; 2]) -> f64 {
        let [start, end] = ends.map(cell);
        let field = dijkstra_all(&start, |&cell| self.moves(cell));
        f64::from(field.get(&end).map_or(0, |&(_, distance)| distance)) / f64::from(STRAIGHT)
    }

    fn cost(&self, (x, y): Cell) -> u32 {
        let is_inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if is_inside { self.costs[(y * self.width + x) as usize].into() } else { 0 }
    }

    fn moves(&self, (x, y): Cell) -> ArrayVec<(Cell, u32), 8> {
        let mut moves = ArrayVec::new();
        let mut enter = |cell: Cell, length: u32| {
            let cost = self.cost(cell);
            if cost > 0 {
                moves.push((cell, cost * length));
            }
            cost > 0
        };
        let [up, down] = [-1, 1].map(|dy| enter((x, y + dy), STRAIGHT));
        let [left, right] = [-1, 1].map(|dx| enter((x + dx, y), STRAIGHT));
        if self.moves_diagonally {
            let corners = [
                (up && left, -1, -1),
                (up && right, 1, -1),
                (down && left, -1, 1),
                (down && right, 1, 1),
            ];
            for (is_clear, dx, dy) in corners {
                if is_clear {
                    enter((x + dx, y + dy), DIAGONAL);
                }
            }
        }
        moves
    }
}

fn cell(point: Point) -> Cell {
    (point.x as i32, point.y as i32)
}

fn whole_cost(map: &Map, point: Point) -> u8 {
    map.cost(point).filter(|_| map.is_open(point)).unwrap_or(0.0) as u8
}
