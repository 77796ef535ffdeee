//! A query's overlay, which JavaScript keeps and sends whole.

use maze_search::{Overlay, Point};
use values::Result;

/// The overlay that came last. Queries that bring the same one share it, and so the work of laying it.
#[derive(Default)]
pub struct LastOverlay {
    packed: Vec<f64>,
    overlay: Overlay,
}

impl LastOverlay {
    /// `packed` is `x, y, cost…`.
    pub fn of(&mut self, packed: Vec<f64>) -> Result<&Overlay> {
        if packed != self.packed {
            let mut overlay = Overlay::new();
            for cell in packed.chunks_exact(3) {
                overlay.set(Point::new(cell[0] as i64, cell[1] as i64), cell[2])?;
            }
            *self = Self { packed, overlay };
        }
        Ok(&self.overlay)
    }
}
