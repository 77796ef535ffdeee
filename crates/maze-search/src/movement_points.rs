//! Turn-based movement: points that do not carry over, and zones of control.

use alloc::sync::Arc;

use grid_core::Map;
use grid_geometry::{Point, Size};
use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use crate::{Move, Place, SearchError};

/// The share of a turn by which sums of thirds and the like may miss its end.
const ROUNDING: f64 = 1e-9;

/// A query's options for playing by turns.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MovementPoints {
    pub(crate) per_turn: Option<f64>,
    pub(crate) spent: f64,
    zones: Option<Arc<HashSet<Point, FxBuildHasher>>>,
}

impl MovementPoints {
    pub(crate) fn set_zones(&mut self, cells: impl IntoIterator<Item = Point>) {
        self.zones = Some(HashSet::from_iter(cells)).filter(|set| !set.is_empty()).map(Arc::new);
    }

    #[inline]
    pub(crate) fn is_set(&self) -> bool {
        self.per_turn.is_some() || self.spent != 0.0 || self.zones.is_some()
    }

    /// Refuses the first of `options` that is asked for, since none of them can go with these.
    pub(crate) fn refuse<const N: usize>(
        &self,
        options: [(bool, &'static str); N],
    ) -> Result<(), SearchError> {
        let reason = "what a move costs then depends on the moves before it";
        match options.into_iter().find(|&(is_asked, _)| is_asked && self.is_set()) {
            Some((_, option)) => {
                Err(SearchError::Conflict { option, other: "movement points", reason })
            }
            None => Ok(()),
        }
    }

    /// The rule that prices a move with the points that it wastes, on a maze of this `size`.
    pub(crate) fn rule(
        &self,
        size: Size,
    ) -> Result<impl Fn(&Move) -> Option<f64> + use<>, SearchError> {
        let (Self { per_turn, spent, zones }, limit) = (self.clone(), Map::MAX_COST);
        let Some(points) = per_turn else {
            return Err(SearchError::Conflict {
                option: "zones of control or points spent",
                other: "a query that has no movement points",
                reason: "it has no turns to end",
            });
        };
        if !(points > 0.0 && points <= limit && (0.0..=points).contains(&spent)) {
            return Err(SearchError::MovementPoints { points, spent, limit });
        }
        if let Some(&point) =
            zones.iter().flat_map(|set| set.iter()).find(|&&at| !size.contains(at))
        {
            return Err(SearchError::Outside { place: Place::Zone, point, size });
        }
        let slack = points * ROUNDING;
        Ok(move |step: &Move| {
            let (so_far, cost) = (step.so_far() + spent, step.cost());
            let left = (libm::floor((so_far + slack) / points) + 1.0) * points - so_far;
            let (wasted, left) = if cost > left + slack { (left, points) } else { (0.0, left) };
            let is_zone = zones.as_ref().is_some_and(|zones| zones.contains(&step.to()));
            (cost <= points + slack).then_some(wasted + if is_zone { left } else { cost })
        })
    }
}
