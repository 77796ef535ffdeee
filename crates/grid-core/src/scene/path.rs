//! Paths, which remember their order so that a picture can show a line and not a heap of cells.

use grid_geometry::{Direction8, Point};

use crate::{Cell, Scene};

impl Scene {
    /// Draws a route, a snake or a rope: its cells, each joined to the one before if they touch.
    pub fn draw_path(&mut self, cells: impl IntoIterator<Item = (Point, impl Into<Cell>)>) {
        let mut before: Option<(Point, Point)> = None;
        for (point, cell) in cells {
            let spot = self.spot_of(point);
            if let Some(spot) = spot {
                self.keep_highest(spot, cell.into());
                if let Some((last_point, last_spot)) = before
                    && last_spot != spot
                    && last_point.chebyshev_distance(point) == 1
                {
                    self.join(last_spot, spot);
                    self.join(spot, last_spot);
                }
            }
            before = spot.map(|spot| (point, spot));
        }
    }

    /// The directions in which a path goes on from `spot`, a point of [`Scene::cells`].
    pub fn joins(&self, spot: Point) -> impl Iterator<Item = Direction8> + use<> {
        let joins = self.beneath.get(spot).map_or(0, |beneath| beneath.joins);
        (0..8).filter(move |bit| joins >> bit & 1 == 1).map(|bit| Direction8::ALL[bit])
    }

    fn join(&mut self, from: Point, to: Point) {
        let bit = Direction8::ALL.iter().position(|way| from + way.offset() == to);
        if let (Some(bit), Some(beneath)) = (bit, self.beneath.get_mut(from)) {
            beneath.joins |= 1 << bit;
        }
    }
}
