//! A searcher's patches. One for an overlay is kept until that or the maze changes, since many queries
//! in a tick share it.

use alloc::vec::Vec;

use super::{Ground, Layer, View};
use crate::cells::Spot;
use crate::space::{Escape, Patch, Profile};
use crate::{Overlay, SearchError};

/// The kinds of agent that can take turns under one overlay without its being laid again.
const MOST_KEPT: usize = 8;

#[derive(Clone, Debug)]
struct Kept {
    profile: Profile,
    /// The overlay that it holds and the maze's stamp, unless it holds more than that.
    of: Option<(Overlay, u64)>,
    patch: Patch,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Patches {
    /// The latest used is last.
    kept: Vec<Kept>,
    escape: Escape,
}

impl Patches {
    /// The patch that was laid last.
    pub(crate) fn latest(&self) -> Option<&Patch> {
        self.kept.last().map(|kept| &kept.patch)
    }

    /// Makes the latest patch that of `overlay`.
    pub(crate) fn lay(
        &mut self,
        ground: &Ground,
        layer: &Layer,
        overlay: Option<&Overlay>,
    ) -> Result<(), SearchError> {
        let (profile, stamp) = (&layer.space.profile, overlay.map(|_| ground.stamp()));
        match self.kept.iter().position(|kept| kept.profile == *profile) {
            Some(at) => self.kept[at..].rotate_left(1),
            None => {
                self.kept.drain(..self.kept.len().saturating_sub(MOST_KEPT - 1));
                self.kept.push(Kept {
                    profile: profile.clone(),
                    of: None,
                    patch: Patch::default(),
                });
            }
        }
        let last = self.kept.len() - 1;
        let Kept { of, patch, .. } = &mut self.kept[last];
        let is_laid = of
            .as_ref()
            .zip(overlay)
            .is_some_and(|((laid, at), overlay)| laid.is_copy_of(overlay) && Some(*at) == stamp);
        if !is_laid {
            *of = None;
            patch.lay(&ground.map, &layer.space, overlay)?;
            *of = overlay.cloned().zip(stamp);
        }
        Ok(())
    }

    /// Makes the latest patch that of `overlay`, and of the ways from `start` to where the agent is
    /// `clear` of walls. `open` is the view for the same agent with no clearance.
    pub(crate) fn lay_with_escape(
        &mut self,
        ground: &Ground,
        [clear, open]: [View<'_>; 2],
        overlay: Option<&Overlay>,
        start: Spot,
    ) -> Result<(), SearchError> {
        self.lay(ground, open.layer, overlay)?;
        self.lay(ground, clear.layer, overlay)?;
        if let [.., beneath, latest] = &mut self.kept[..] {
            let views =
                [clear.with_patch(Some(&latest.patch)), open.with_patch(Some(&beneath.patch))];
            self.escape.find(views.map(|view| view.graph), overlay, start);
            latest.of = None;
            self.escape.lay(clear.graph, &mut latest.patch)?;
        }
        Ok(())
    }
}
