//! A map as a scene.

use grid_geometry::{Direction8, Point};

use super::Map;
use crate::scene::{Cell, Role, Scene};

impl Map {
    /// Draws the costs, the walls, the start and the ends, and gives the scene the map's shape.
    ///
    /// A map with heights, a cell size or many costs is drawn as a raster, with a [key](Scene::key).
    pub fn draw(&self, scene: &mut Scene) {
        scene.set_hex(self.hex());
        scene.set_wrap(self.wrap(), self.size());
        if self.is_raster() {
            self.draw_raster(scene)
        } else {
            self.draw_costs(scene)
        }
        scene.draw_bits(&self.walls, Role::Wall);
        self.draw_thin_walls(scene);
        let width = i64::from(self.floor_size().width());
        (1..self.floor_count() as i64).for_each(|floor| scene.draw_floor_boundary(floor * width));
        for (number, portal) in self.portals.iter().enumerate() {
            scene.draw_portal(portal.exit(), number, portal.is_two_way());
            scene.draw_portal(portal.entrance(), number, true);
        }
        self.start.iter().for_each(|&start| scene.draw_cell(start, Role::Start));
        self.ends.iter().for_each(|&end| scene.draw_cell(end, Role::End));
    }

    /// Shades each open cell that costs more than the cheapest.
    fn draw_costs(&self, scene: &mut Scene) {
        let Some(costs) = &self.costs else { return };
        let open_costs = || {
            let cells = self.size().points().zip(costs.as_slice().iter().copied());
            cells.filter(|&(point, _)| !self.is_wall(point))
        };
        let least = open_costs().map(|(_, cost)| cost).fold(f64::INFINITY, f64::min);
        let most = open_costs().map(|(_, cost)| cost).fold(0.0, f64::max);
        for (point, cost) in open_costs().filter(|&(_, cost)| cost > least) {
            let shade = (cost - least) / (most - least) * 255.0;
            scene.draw_cell(point, Cell::shaded(Role::Terrain, shade as u8));
        }
    }

    /// Among thin walls an edge with no line would look open, so a flat map gets a frame too.
    fn draw_thin_walls(&self, scene: &mut Scene) {
        if !self.has_thin_walls_on_floors() || scene.scale() > 1 {
            return;
        }
        self.thin_walls().for_each(|(from, to)| scene.draw_thin_wall(from, to));
        let is_side = |way: &Direction8| self.hex().is_some() || !way.is_diagonal();
        let last = self.size().bounds().bottom_right();
        let is_on_edge = |&Point { x, y }: &Point| x == 0 || y == 0 || x == last.x || y == last.y;
        let is_outside =
            |&next: &Point| !self.size().contains(self.wrap().apply(self.size(), next));
        for point in self.size().points().filter(is_on_edge) {
            let beyond = scene.directions_from(point).filter(is_side).map(|way| point + way);
            for outside in beyond.filter(is_outside) {
                scene.draw_thin_wall(point, outside);
                scene.draw_thin_wall(outside, point);
            }
        }
    }
}
