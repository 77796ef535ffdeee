use alloc::vec::Vec;

use grid_core::{Role, Scene};
use grid_geometry::{Direction8, Point};

use crate::cells::Numbering;

/// The cells from a start to an end, both included, and what the moves between them cost.
///
/// A searcher that has no route to give holds an empty one, with no cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) numbering: Numbering,
    pub(crate) cells: Vec<u32>,
    pub(crate) cost: f64,
}

impl Route {
    /// What the moves cost: for each, the cell that it enters, times the diagonal cost if it is
    /// diagonal, plus the turn cost if it turns.
    pub fn cost(&self) -> f64 {
        self.cost
    }

    /// The number of moves, which is one less than the cells.
    pub fn moves(&self) -> usize {
        self.cells.len().saturating_sub(1)
    }

    /// Whether there are no cells at all. A route whose start is its end has one.
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// Every cell, from the start to the end.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = Point> + ExactSizeIterator + Clone {
        (0..self.cells.len()).map(|at| self.point(at))
    }

    /// The direction of every move.
    pub fn directions(&self) -> impl Iterator<Item = Direction8> + Clone {
        let moves = self.points().zip(self.points().skip(1));
        moves.filter_map(|(from, to)| Direction8::from_offset(to - from))
    }

    /// The start, each cell where the heading changes, and the end. Straight lines join them.
    pub fn corners(&self) -> impl Iterator<Item = Point> + Clone {
        let is_corner = |&at: &usize| {
            let heading = |into: usize| self.point(into) - self.point(into - 1);
            at == 0 || at == self.moves() || heading(at) != heading(at + 1)
        };
        (0..self.cells.len()).filter(is_corner).map(|at| self.point(at))
    }

    /// Draws the route as a line.
    pub fn draw(&self, scene: &mut Scene) {
        scene.draw_path(self.points().map(|point| (point, Role::Route)));
    }

    fn point(&self, at: usize) -> Point {
        self.numbering.spot(self.cells[at]).point()
    }

    pub(crate) fn clear(&mut self) {
        self.cells.clear();
        self.cost = 0.0;
    }
}
