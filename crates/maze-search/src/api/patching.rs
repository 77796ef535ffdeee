//! The view of a maze for a query that changes some of its cells.

use super::maze::Maze;
use super::query::Query;
use crate::cells::Spot;
use crate::layer::{LayerRef, Patches, View};
use crate::movement::{Agent, Gait};
use crate::space::Graph;
use crate::{Overlay, SearchError};

impl Maze {
    #[inline]
    pub(super) fn patched_view<'a>(
        &'a self,
        layer: &'a LayerRef<'_>,
        (gait, overlay): (&Gait, Option<&Overlay>),
        patches: &'a mut Patches,
    ) -> Result<View<'a>, SearchError> {
        let view = self.view(layer, gait);
        if overlay.is_none() {
            return Ok(view);
        }
        patches.lay(&self.ground, layer, overlay)?;
        Ok(view.with_patch(patches.latest()))
    }

    /// With the query's overlay, and the way clear of walls if its agent starts too near them.
    #[inline]
    pub(super) fn view_for_route<'a>(
        &'a self,
        layer: &'a LayerRef<'_>,
        query: &Query,
        patches: &'a mut Patches,
    ) -> Result<View<'a>, SearchError> {
        let (Query { movement, leave_blocked_start, .. }, overlay) =
            (query, query.overlay.as_ref());
        let start = Spot::of(query.start);
        let must_escape = *leave_blocked_start
            && layer.space.profile.clearance > 0
            && self.size().contains(query.start)
            && !self.patched_view(layer, (movement, overlay), patches)?.graph.fits(start);
        let view = if must_escape {
            self.view_with_escape(layer, query, patches)?
        } else {
            self.patched_view(layer, (movement, overlay), patches)?
        };
        Ok(view.leaving_blocked_start(*leave_blocked_start))
    }

    #[cold]
    fn view_with_escape<'a>(
        &'a self,
        layer: &'a LayerRef<'_>,
        query: &Query,
        patches: &'a mut Patches,
    ) -> Result<View<'a>, SearchError> {
        let gait = Gait { clearance: 0.0, ..query.movement };
        let open = self.layer(Agent { gait: &gait, ..query.agent() })?;
        let views = [self.view(layer, &query.movement), self.view(&open, &gait)];
        let view = self.view(layer, &query.movement);
        patches.lay_with_escape(
            &self.ground,
            views,
            query.overlay.as_ref(),
            Spot::of(query.start),
        )?;
        Ok(view.with_patch(patches.latest()))
    }
}
