use alloc::vec::Vec;

use grid_core::{Role, Scene};
use grid_geometry::{Direction8, Point};

use crate::cells::{Numbering, direction_of};

/// Set in a cell's number, or a link, to say that the move was through a portal.
pub(crate) const BY_PORTAL: u32 = 1 << 31;

/// One move of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Step {
    /// To a neighbour, which may be across the edge of a map that wraps. On hexagons too, the
    /// direction is the change in `x` and `y`.
    Move(Direction8),
    /// Through a portal, to this cell.
    Portal(Point),
}

/// The cells from a start to an end, both included, and what the moves between them cost.
///
/// A searcher that has no route to give holds an empty one, with no cells.
///
/// ```
/// use maze_search::{Direction8, Point, Step};
///
/// let route = maze_search::solve(&"S.\n#E".parse()?)?.ok_or("no route")?;
/// assert!(route.points().eq([Point::new(0, 0), Point::new(1, 0), Point::new(1, 1)]));
/// assert!(route.steps().eq([Step::Move(Direction8::Right), Step::Move(Direction8::Down)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "Path")]
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub(crate) numbering: Numbering,
    pub(crate) cells: Vec<u32>,
    pub(crate) cost: f64,
    /// The places in `cells` of those that are entered through a portal.
    portals: Vec<usize>,
}

impl Route {
    /// What the moves and turns cost. With no option set, a move costs the cell that it enters, times
    /// the diagonal cost if it is diagonal. A portal costs its own cost.
    ///
    /// An empty route costs infinity, so that no route is never the cheapest.
    pub fn cost(&self) -> f64 {
        if self.is_empty() { f64::INFINITY } else { self.cost }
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

    /// Every move.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step> + Clone {
        (1..self.cells.len().max(1)).map(|at| {
            let [from, to] = [at - 1, at].map(|at| self.numbering.spot(self.cells[at]));
            let direction = direction_of(from, to).filter(|_| !self.is_by_portal(at));
            direction.map_or(Step::Portal(to.point()), Step::Move)
        })
    }

    /// The direction of each move, up to the first portal, which has none. Where there are
    /// portals, follow [`Route::steps`].
    pub fn directions(&self) -> impl Iterator<Item = Direction8> + Clone {
        self.steps().map_while(|step| match step {
            Step::Move(direction) => Some(direction),
            Step::Portal(_) => None,
        })
    }

    /// The start, each cell where the heading changes, and the end. Straight lines join them,
    /// but for the two ends of a portal or of a move across the edge.
    pub fn corners(&self) -> impl Iterator<Item = Point> + Clone {
        let is_corner = |&at: &usize| {
            let heading = |into: usize| self.point(into) - self.point(into - 1);
            at == 0
                || at == self.moves()
                || heading(at) != heading(at + 1)
                || self.is_by_portal(at)
                || self.is_by_portal(at + 1)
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

    pub(crate) fn is_by_portal(&self, at: usize) -> bool {
        self.portals.binary_search(&at).is_ok()
    }

    /// Adds a cell, whose number may have [`BY_PORTAL`] set.
    #[inline]
    pub(crate) fn push(&mut self, cell: u32) {
        if cell & BY_PORTAL != 0 {
            self.portals.push(self.cells.len());
        }
        self.cells.push(cell & !BY_PORTAL);
    }

    /// Goes back to when it had so many `cells`, at `cost`.
    pub(crate) fn truncate(&mut self, cells: usize, cost: f64) {
        self.cells.truncate(cells);
        self.portals.truncate(self.portals.partition_point(|&at| at < cells));
        self.cost = cost;
    }
}
