//! `GridtrailOverlay`.

use std::sync::{Mutex, PoisonError};

use godot::prelude::*;
use maze_search::Overlay;

use crate::error::{Error, Report, Result};
use crate::frame::{Frame, narrow, widen};

/// Costs and walls that one search adds to a grid without editing it: other units, say, or danger.
///
/// Give it as the option `overlay` of [method GridtrailGrid2D.find_route], or of a field. Keep it from frame to frame, and
/// use it for any number of searches.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub(crate) struct GridtrailOverlay {
    by_id: Overlay,
    /// The same in the points of the grid last searched. A searcher reuses its work on an unchanged overlay.
    by_point: Mutex<Option<(Frame, Overlay)>>,
}

#[godot_api]
impl GridtrailOverlay {
    /// Adds `cost` to the point's weight, in place of what the overlay had there. `INF` makes it solid, and 0 takes it out.
    #[func]
    fn set_point_cost(&mut self, id: Vector2i, cost: f64) {
        self.by_point = Mutex::default();
        self.by_id.set(widen(id), cost).map_err(Error::from).or_report();
    }

    /// What the overlay adds at the point.
    #[func]
    fn get_point_cost(&self, id: Vector2i) -> f64 {
        self.by_id.get(widen(id))
    }

    /// Takes every point out.
    #[func]
    fn clear(&mut self) {
        self.by_point = Mutex::default();
        self.by_id.clear();
    }

    pub(crate) fn on(&self, frame: &Frame) -> Result<Overlay> {
        let mut by_point = self.by_point.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, overlay)) = by_point.as_ref().filter(|(its, _)| its == frame) {
            return Ok(overlay.clone());
        }
        let mut overlay = Overlay::new();
        for (id, cost) in self.by_id.iter() {
            overlay.set(frame.point(narrow(id))?, cost)?;
        }
        *by_point = Some((*frame, overlay.clone()));
        Ok(overlay)
    }
}
