use alloc::vec::Vec;

use grid_core::{Cell, Role, Scene};
use grid_geometry::{Bounds, Direction8, Offset, Point, Size};

use crate::cells::{Spot, Ways};
use crate::general::{General, Ground};
use crate::scratch::Scratch;
use crate::{Diagonals, Movement, Place, SearchError};

/// Which distances a [`Field`] is to hold.
///
/// A move pays for the cell that it enters, so with costs the way there and the way back differ.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct FieldQuery {
    sources: Vec<Point>,
    is_toward: bool,
    pub(crate) movement: Movement,
    range: f64,
    blocked_sources: bool,
}

impl FieldQuery {
    /// The cost from each cell to the nearest of `sources`: a flow field for a crowd to follow.
    pub fn toward(sources: impl IntoIterator<Item = Point>) -> Self {
        let (sources, movement) = (sources.into_iter().collect(), Movement::new());
        Self { sources, is_toward: true, movement, range: f64::INFINITY, blocked_sources: false }
    }

    /// The cost to each cell from the nearest of `sources`: where a unit can go.
    pub fn outward_from(sources: impl IntoIterator<Item = Point>) -> Self {
        Self { is_toward: false, ..Self::toward(sources) }
    }

    /// How the agent moves: a [`Movement`], or just a [`Diagonals`] rule.
    pub fn movement(self, movement: impl Into<Movement>) -> Self {
        Self { movement: movement.into(), ..self }
    }

    /// Leaves out every cell that costs more than `range`. The work then follows the range, and not
    /// the size of the maze.
    pub fn range(self, range: f64) -> Self {
        Self { range, ..self }
    }

    /// Counts sources that are on walls. Otherwise they are skipped while any is open.
    pub fn blocked_sources(self, blocked_sources: bool) -> Self {
        Self { blocked_sources, ..self }
    }

    /// A part of the grid that holds every cell within range.
    fn window(&self, ground: &impl Ground) -> Bounds {
        let size = ground.numbering().size;
        let around = Bounds::around(self.sources.iter().copied()).unwrap_or(size.bounds());
        let stretch = match self.movement.diagonals {
            Diagonals::Never => 1.0,
            _ => self.movement.diagonal_cost.min(1.0),
        };
        let moves = (self.range / ground.least_cost() / stretch + 1.0) as i64;
        let last = size.bounds().bottom_right();
        let inside = |point: Point| Point::new(point.x.clamp(0, last.x), point.y.clamp(0, last.y));
        let reach = Offset::new(moves, moves);
        Bounds::new(inside(around.top_left() + -reach), inside(around.bottom_right() + reach))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Steps {
    toward: Option<Direction8>,
    legal: Ways,
}

/// Every cell's distance from or toward some sources, and its next step.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Where the stored cells begin. No cell outside them is reached.
    corner: Point,
    window: Size,
    distances: Vec<f64>,
    steps: Vec<Steps>,
}

impl Field {
    /// The cost between `point` and its nearest source, if it is reached and within range.
    #[inline]
    pub fn distance(&self, point: Point) -> Option<f64> {
        self.distances.get(self.index_of(point)?).copied().filter(|distance| distance.is_finite())
    }

    /// The first move of a cheapest route to a source. `None` on a source, or with no distance.
    ///
    /// In a field [`outward_from`](FieldQuery::outward_from) the sources, it retraces the cheapest way out.
    #[inline]
    pub fn step_toward(&self, point: Point) -> Option<Direction8> {
        self.steps.get(self.index_of(point)?)?.toward
    }

    /// The move to the farthest neighbour, to flee by. A neighbour with no distance, such as one
    /// out of range, is farthest of all. `None` if no neighbour is farther than `point`.
    pub fn step_away(&self, point: Point) -> Option<Direction8> {
        let (mut farthest, mut best) = (self.distance(point)?, None);
        for way in self.steps[self.index_of(point)?].legal {
            let distance = self.distance(point + way).unwrap_or(f64::INFINITY);
            if distance > farthest {
                (farthest, best) = (distance, Some(way));
            }
        }
        best
    }

    /// Every cell that has a distance, row by row, with that distance.
    pub fn reached(&self) -> impl Iterator<Item = (Point, f64)> + Clone {
        let points = self.window.points().map(|point| self.corner + (point - Point::ZERO));
        points.zip(self.distances.iter().copied()).filter(|(_, distance)| distance.is_finite())
    }

    /// Draws the distances as a heat map.
    pub fn draw(&self, scene: &mut Scene) {
        let farthest = self.reached().map(|(_, distance)| distance).fold(0.0, f64::max);
        for (point, distance) in self.reached() {
            scene.draw_cell(point, Cell::shaded(Role::Heat, (distance / farthest * 255.0) as u8));
        }
    }

    #[inline]
    fn index_of(&self, point: Point) -> Option<usize> {
        self.window.index_of(Point::ZERO + (point - self.corner))
    }

    pub(crate) fn fill(
        &mut self,
        ground: &impl Ground,
        query: &FieldQuery,
        general: &mut General,
        scratch: &mut Scratch,
    ) -> Result<(), SearchError> {
        let &FieldQuery { is_toward, ref movement, range, blocked_sources, .. } = query;
        movement.check()?;
        if range.is_nan() || range < 0.0 {
            return Err(SearchError::Range { range });
        }
        ground.check(Place::Source, &query.sources, movement, blocked_sources)?;
        general.set_out(ground.numbering(), movement)?;
        let sources = query.sources.iter().copied().map(Spot::of);
        let sources = sources.filter(|&source| blocked_sources || ground.fits(source));
        general.flood(ground, scratch, sources, range, is_toward)?;

        let window = query.window(ground);
        self.corner = window.top_left();
        self.window = Size::from_u64(window.width(), window.height()).unwrap_or(Size::ONE);
        self.distances.clear();
        self.steps.clear();
        self.distances.reserve(self.window.area());
        self.steps.reserve(self.window.area());
        // A backward search ends on the first move, so only now is it known whether that is a turn.
        let facing = movement.facing.filter(|_| is_toward);
        let corner = Spot::of(self.corner);
        self.window.points().map(Spot::of).for_each(|Spot { x, y }| {
            let spot = Spot { x: corner.x + x, y: corner.y + y };
            let (cell, mut distance, mut steps) =
                (ground.numbering().cell(spot), f64::INFINITY, Steps::default());
            for reached in general.reached_in(cell) {
                let toward = reached.way.map(Direction8::opposite);
                let turn =
                    facing.zip(toward).map_or(0.0, |(facing, way)| movement.turning(facing, way));
                if reached.cost + turn < distance && (turn == 0.0 || reached.cost + turn <= range) {
                    (distance, steps) =
                        (reached.cost + turn, Steps { toward, legal: ground.exits(cell, spot) });
                }
            }
            self.distances.push(distance);
            self.steps.push(steps);
        });
        Ok(())
    }
}

/// A field in which no cell is reached.
impl Default for Field {
    fn default() -> Self {
        Self { corner: Point::ZERO, window: Size::ONE, distances: Vec::new(), steps: Vec::new() }
    }
}
