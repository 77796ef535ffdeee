use alloc::sync::Arc;
use alloc::vec::Vec;

use grid_core::{Grid, Map};
use grid_geometry::Point;

use crate::movement::{Agent, AreaCosts, Gait};
use crate::movement_points::MovementPoints;
use crate::space::{Flow, Graph};
use crate::trip::{check_points, check_turns};
use crate::{Movement, Overlay, Place, SearchError};

/// Which distances a [`Field`](crate::Field) is to hold.
///
/// A move pays for the cell that it enters, so with costs the way there and the way back differ.
///
/// ```
/// use maze_search::{Diagonals, FieldQuery, Point};
///
/// let (gold, potion) = (Point::new(3, 1), Point::new(9, 4));
/// // The potion is worth five steps more than the gold.
/// let desire = FieldQuery::toward([gold]).source(potion, -5.0).movement(Diagonals::Always);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct FieldQuery {
    /// Each with its starting value.
    pub(crate) sources: Vec<(Point, f64)>,
    pub(crate) flow: Flow,
    pub(crate) movement: Gait,
    pub(crate) area_costs: Option<Arc<AreaCosts>>,
    pub(crate) overlay: Option<Overlay>,
    pub(crate) movement_points: MovementPoints,
    pub(crate) range: f64,
    pub(crate) blocked_sources: bool,
    pub(crate) allow_no_goal: bool,
}

impl FieldQuery {
    /// The cost from each cell to the nearest of `sources`: a flow field for a crowd to follow.
    pub fn toward(sources: impl IntoIterator<Item = Point>) -> Self {
        Self {
            sources: sources.into_iter().map(|source| (source, 0.0)).collect(),
            flow: Flow::Backward,
            movement: Gait::DEFAULT,
            area_costs: None,
            overlay: None,
            movement_points: MovementPoints::default(),
            range: f64::INFINITY,
            blocked_sources: false,
            allow_no_goal: false,
        }
    }

    /// The cost to each cell from the nearest of `sources`: where a unit can go.
    pub fn outward_from(sources: impl IntoIterator<Item = Point>) -> Self {
        Self { flow: Flow::Forward, ..Self::toward(sources) }
    }

    /// Adds a source whose own distance is `value`, and not 0. A negative one draws from farther off.
    pub fn source(mut self, source: Point, value: f64) -> Self {
        self.sources.push((source, value));
        self
    }

    /// Adds a source, row by row, at each cell whose value is neither NaN nor infinity. For a mask, give
    /// [`BitGrid::points`](crate::BitGrid::points) as the sources.
    pub fn starting_values(mut self, values: &Grid<f64>) -> Self {
        let cells = values.size().points().zip(values.as_slice().iter().copied());
        self.sources.extend(cells.filter(|&(_, value)| value < f64::INFINITY));
        self
    }

    /// How the agent moves: a [`Movement`], or just a [`Diagonals`](crate::Diagonals) rule.
    #[inline]
    pub fn movement(mut self, movement: impl Into<Movement>) -> Self {
        (self.movement, self.area_costs) = movement.into().split();
        self
    }

    /// Adds the costs and walls of `overlay`, as it is now, to those of the maze.
    pub fn overlay(self, overlay: &Overlay) -> Self {
        Self { overlay: overlay.unless_empty(), ..self }
    }

    /// As [`Query::movement_points`](crate::Query::movement_points), for a field outward from its
    /// sources. A repair builds it again.
    pub fn movement_points(mut self, points: f64) -> Self {
        self.movement_points.per_turn = Some(points);
        self
    }

    /// The movement points that are already gone from the first turn. Costs leave them out.
    pub fn points_spent(mut self, points: f64) -> Self {
        self.movement_points.spent = points;
        self
    }

    /// Makes a move into any of `cells` use up the turn's movement points.
    pub fn zones_of_control(mut self, cells: impl IntoIterator<Item = Point>) -> Self {
        self.movement_points.set_zones(cells);
        self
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

    /// Gives a field in which no cell is reached, and not an error, if every source is blocked or there
    /// is none.
    pub fn allow_no_goal(self, allow_no_goal: bool) -> Self {
        Self { allow_no_goal, ..self }
    }

    #[inline]
    pub(crate) fn agent(&self) -> Agent<'_> {
        Agent { gait: &self.movement, area_costs: self.area_costs.as_deref() }
    }

    /// The lowest starting value, or 0 if that is lower.
    pub(crate) fn least_value(&self) -> f64 {
        self.sources.iter().fold(0.0, |least, &(_, value)| value.min(least))
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.sources.clone_from(&other.sources);
        let (area_costs, overlay) = (other.area_costs.clone(), other.overlay.clone());
        let (sources, movement_points) =
            (core::mem::take(&mut self.sources), other.movement_points.clone());
        *self = Self { sources, area_costs, overlay, movement_points, ..*other };
    }

    pub(crate) fn check(&self, graph: &impl Graph) -> Result<(), SearchError> {
        let limit = Map::MAX_COST;
        if self.range.is_nan() || self.range < 0.0 {
            return Err(SearchError::Range { range: self.range });
        }
        if let Some(&(point, value)) =
            self.sources.iter().find(|(_, value)| !(-limit..=limit).contains(value))
        {
            return Err(SearchError::SourceValue { point, value, limit });
        }
        let sources = self.sources.iter().map(|&(source, _)| source);
        if !(self.allow_no_goal && self.sources.is_empty()) {
            let may_be_blocked = self.blocked_sources || self.allow_no_goal;
            check_points(graph, Place::Source, sources, &self.movement, may_be_blocked)?;
        }
        check_turns(graph, &self.movement)
    }
}
