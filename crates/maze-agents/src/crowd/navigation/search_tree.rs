//! A tree of paths from one root or a few, in time that follows the cells that it reaches.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::pibt::{Cell, NONE};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Node {
    pub(crate) cell: Cell,
    /// A place in [`SearchTree::nodes`], or `NONE` for a root.
    pub(crate) parent: u32,
    pub(crate) cost: f64,
}

/// A sparse set: a cell's place counts only if the node there names that cell, so clearing is free.
#[derive(Clone, Debug, Default)]
pub(crate) struct SearchTree {
    pub(crate) nodes: Vec<Node>,
    places: Vec<u32>,
    /// For [`SearchTree::search`]: the bits of a priority, which order as it does, and a node.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
}

impl SearchTree {
    /// Empties it, for a maze of so many cells.
    pub(crate) fn clear(&mut self, cells: usize) {
        if self.places.len() != cells {
            self.places = vec![0; cells];
        }
        self.nodes.clear();
    }

    /// The place of a cell's node.
    #[inline]
    pub(crate) fn find(&self, cell: Cell) -> Option<usize> {
        let place = self.places[cell as usize] as usize;
        self.nodes.get(place).is_some_and(|node| node.cell == cell).then_some(place)
    }

    /// Takes `node` and gives its place, unless its cell has one that is as cheap.
    #[inline]
    pub(crate) fn offer(&mut self, node: Node) -> Option<u32> {
        match self.find(node.cell) {
            Some(place) if self.nodes[place].cost <= node.cost => return None,
            Some(place) => self.nodes[place] = node,
            None => {
                self.places[node.cell as usize] = self.nodes.len() as u32;
                self.nodes.push(node);
            }
        }
        Some(self.places[node.cell as usize])
    }

    /// Empties it, and gives it one root.
    pub(crate) fn reset_to(&mut self, cells: usize, root: Cell) {
        self.clear(cells);
        self.offer(Node { cell: root, parent: NONE, cost: 0.0 });
    }

    /// A step of breadth-first search: adds `cell` one move past the node at `parent`.
    #[inline]
    pub(crate) fn branch(&mut self, parent: usize, cell: Cell) {
        self.offer(Node { cell, parent: parent as u32, cost: self.nodes[parent].cost + 1.0 });
    }

    /// The cells from the node at `place` to its root.
    pub(crate) fn path(&self, place: usize) -> impl Iterator<Item = Cell> + Clone {
        let parent = |node: &&Node| self.nodes.get(node.parent as usize);
        core::iter::successors(self.nodes.get(place), parent).map(|node| node.cell)
    }

    /// A* from the root, until it takes a node that `problem` accepts or has `limit` nodes.
    pub(crate) fn search(&mut self, problem: &mut impl Problem, limit: usize) -> Option<usize> {
        self.queue.clear();
        self.queue.push(Reverse((problem.estimate(self.nodes[0].cell).to_bits(), 0)));
        let mut moves = Vec::new();
        while let Some(Reverse((priority, parent))) = self.queue.pop() {
            let node = self.nodes[parent as usize];
            if priority != (node.cost + problem.estimate(node.cell)).to_bits() {
                continue;
            }
            if problem.is_end(node) {
                return Some(parent as usize);
            }
            if self.nodes.len() >= limit {
                break;
            }
            problem.moves(node, &mut moves);
            for (cell, cost) in moves.drain(..) {
                let cost = node.cost + cost;
                let is_better = self.find(cell).is_none_or(|known| cost < self.nodes[known].cost);
                let Some(penalty) = is_better.then(|| problem.penalty(cell)).flatten() else {
                    continue;
                };
                if let Some(place) = self.offer(Node { cell, parent, cost: cost + penalty }) {
                    let priority = cost + penalty + problem.estimate(cell);
                    self.queue.push(Reverse((priority.to_bits(), place)));
                }
            }
        }
        None
    }
}

/// What [`SearchTree::search`] looks for.
pub(crate) trait Problem {
    /// Appends the moves out of `node`, with their costs.
    fn moves(&mut self, node: Node, moves: &mut Vec<(Cell, f64)>);

    /// What it costs besides to enter `cell`, if that is allowed.
    fn penalty(&self, cell: Cell) -> Option<f64>;

    fn is_end(&mut self, node: Node) -> bool;

    fn estimate(&self, _cell: Cell) -> f64 {
        0.0
    }
}
