use alloc::vec::Vec;

use grid_core::{Cell, Grid, Role, Scene};
use grid_geometry::{Direction8, Point};

use super::field_query::FieldQuery;
use crate::SearchError;
use crate::cells::{Spot, direction_of};
use crate::field::Labels;
use crate::space::Flow;

/// Every cell's distance from or toward some sources, and its next step.
///
/// It takes ten bytes a cell or, with a short range, memory that follows the cells that it reaches. After edits,
/// [`Searcher::repair`](crate::Searcher::repair) brings it up to date.
///
/// ```
/// use maze_search::{Direction8, FieldQuery, Maze, Point, Searcher};
///
/// let (maze, mut searcher) = (Maze::new("...\n.#.".parse()?), Searcher::new());
/// let field = searcher.field(&maze, &FieldQuery::toward([Point::new(0, 1)]))?;
/// assert_eq!(field.distance(Point::new(2, 1)), Some(4.0));
/// assert_eq!(field.step_toward(Point::new(2, 1)), Some(Direction8::Up));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "flow field", alias = "Dijkstra map")]
#[derive(Clone, Debug)]
pub struct Field {
    pub(super) query: FieldQuery,
    /// The stamp that its maze had when it was last built or repaired.
    pub(super) stamp: Option<u64>,
    pub(super) labels: Labels,
    pub(super) is_by_rule: bool,
}

impl Field {
    /// The cost between `point` and its nearest source, if it is reached and within range.
    #[inline]
    pub fn distance(&self, point: Point) -> Option<f64> {
        self.labels.distance(self.cell(point)?)
    }

    /// The next cell of a cheapest route to a source. `None` on a source, or with no distance.
    ///
    /// In a field [`outward_from`](FieldQuery::outward_from) the sources, it retraces the cheapest way out.
    #[inline]
    pub fn next_toward(&self, point: Point) -> Option<Point> {
        Some(self.labels.next(self.cell(point)?)?.0.point())
    }

    /// The move to [`Field::next_toward`], unless that is through a portal.
    #[inline]
    pub fn step_toward(&self, point: Point) -> Option<Direction8> {
        let (next, is_by_portal) = self.labels.next(self.cell(point)?)?;
        direction_of(Spot::of(point), next).filter(|_| !is_by_portal)
    }

    /// The move to the farthest neighbour, to flee by. A neighbour with no distance, such as one
    /// out of range, is farthest of all. `None` if no neighbour is farther than `point`.
    pub fn step_away(&self, point: Point) -> Option<Direction8> {
        self.step_away_by(point, |cell| self.distance(cell))
    }

    /// As [`Field::step_away`], by other distances, such as those that were [taken](Field::take_distances).
    #[doc(hidden)]
    pub fn step_away_by(
        &self,
        point: Point,
        distance: impl Fn(Point) -> Option<f64>,
    ) -> Option<Direction8> {
        let (mut farthest, mut best) = (distance(point)?, None);
        for direction in self.labels.moves(self.reached_cell(point)?) {
            let neighbor = self.labels.numbering.size.wrap(point + direction);
            let distance = distance(neighbor).unwrap_or(f64::INFINITY);
            if distance > farthest {
                (farthest, best) = (distance, Some(direction));
            }
        }
        best
    }

    /// Every cell of a cheapest route between `point` and its nearest source, in the direction of
    /// travel, if it is reached. It is exact with a turn cost too.
    ///
    /// ```
    /// use maze_search::{FieldQuery, Maze, Point, Searcher};
    ///
    /// let (maze, mut searcher) = (Maze::new(".....".parse()?), Searcher::new());
    /// let field = searcher.field(&maze, &FieldQuery::outward_from([Point::new(0, 0), Point::new(4, 0)]))?;
    /// assert_eq!(field.path(Point::new(3, 0)), Some(vec![Point::new(4, 0), Point::new(3, 0)]));
    /// assert_eq!(field.nearest(Point::new(3, 0)), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "traceback", alias = "least-cost path")]
    pub fn path(&self, point: Point) -> Option<Vec<Point>> {
        let cells = self.labels.way_back(self.reached_cell(point)?);
        let mut path = Vec::from_iter(cells.map(|cell| self.labels.numbering.spot(cell).point()));
        if self.query.flow == Flow::Forward {
            path.reverse();
        }
        Some(path)
    }

    /// The source of [`Field::path`], as its place among the query's sources.
    pub fn nearest(&self, point: Point) -> Option<usize> {
        let source = self
            .labels
            .numbering
            .spot(self.labels.way_back(self.reached_cell(point)?).last()?)
            .point();
        let given = self.query.sources.iter().enumerate().filter(|(_, given)| given.0 == source);
        given
            .reduce(|best, other| if other.1.1 < best.1.1 { other } else { best })
            .map(|best| best.0)
    }

    /// Every cell that is reached, row by row, with its [`nearest`](Field::nearest) source, in time that
    /// follows their number.
    ///
    /// # Errors
    ///
    /// If there is no memory for four bytes a cell.
    #[doc(alias = "cost allocation", alias = "Voronoi")]
    pub fn nearest_sources(&self) -> Result<impl Iterator<Item = (Point, usize)>, SearchError> {
        let cells = self.labels.nearest(&self.query.sources)?;
        Ok(cells.map(|(cell, source)| (self.labels.numbering.spot(cell).point(), source)))
    }

    /// Every cell's distance, or infinity. A field that covers its maze gives up its own table, which
    /// spares a copy. It then keeps its steps, paths and nearest sources, but has no distances until it
    /// is [repaired](crate::Searcher::repair), which builds it again.
    ///
    /// # Errors
    ///
    /// If a copy is needed, and there is no memory for it.
    pub fn take_distances(&mut self) -> Result<Grid<f64>, SearchError> {
        self.stamp = None;
        let distances = self.labels.take_distances()?;
        Grid::from_vec(self.labels.numbering.size, distances).ok_or(SearchError::OutOfMemory)
    }

    /// Every cell that has a distance, row by row, with that distance.
    pub fn reached(&self) -> impl Iterator<Item = (Point, f64)> + Clone {
        let point = |cell| self.labels.numbering.spot(cell).point();
        self.labels.cells().filter_map(move |cell| Some((point(cell), self.labels.distance(cell)?)))
    }

    /// Draws the distances as a heat map.
    pub fn draw(&self, scene: &mut Scene) {
        let farthest =
            self.reached().map(|(_, distance)| distance - self.labels.offset).fold(0.0, f64::max);
        for (point, distance) in self.reached() {
            let shade = (distance - self.labels.offset) / farthest * 255.0;
            scene.draw_cell(point, Cell::shaded(Role::Heat, shade as u8));
        }
    }

    fn reached_cell(&self, point: Point) -> Option<u32> {
        self.cell(point).filter(|&cell| self.labels.is_reached(cell))
    }

    #[inline]
    fn cell(&self, point: Point) -> Option<u32> {
        self.labels.numbering.size.index_of(point).map(|cell| cell as u32)
    }
}

/// A field in which no cell is reached.
impl Default for Field {
    fn default() -> Self {
        Self {
            query: FieldQuery::toward([]),
            stamp: None,
            labels: Labels::default(),
            is_by_rule: false,
        }
    }
}

/// Two fields are equal if they give the same distances and the same steps.
impl PartialEq for Field {
    fn eq(&self, other: &Self) -> bool {
        let steps = |field: &Self, point| (field.next_toward(point), field.step_away(point));
        self.reached().eq(other.reached())
            && self.reached().all(|(point, _)| steps(self, point) == steps(other, point))
    }
}
