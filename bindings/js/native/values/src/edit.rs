//! The reading and editing of a map, which a maze and a crowd share.

use grid_core::{Map, Zero};
use grid_geometry::Point;

use crate::{JsMap, Result, Thrown};

/// What an edit makes of one cell. `None` leaves that part as it is.
#[derive(Clone, Copy, Default)]
pub struct Change {
    pub is_wall: Option<bool>,
    pub cost: Option<f64>,
}

impl Change {
    pub fn wall(is_wall: bool) -> Self {
        Self { is_wall: Some(is_wall), ..Self::default() }
    }

    /// Infinity puts up a wall, under which the cell keeps its cost.
    pub fn cost(cost: f64) -> Self {
        match cost {
            f64::INFINITY => Self::wall(true),
            _ => Self { cost: Some(cost), ..Self::default() },
        }
    }

    /// Whether it would do nothing. A point outside has no cost, and is left for the edit to refuse.
    fn is_idle(self, map: &Map, point: Point) -> bool {
        map.cost(point).is_some_and(|cost| self.cost.is_none_or(|new| new == cost))
            && self.is_wall.is_none_or(|new| new == map.is_wall(point))
    }
}

/// A cell as it was, in few bytes, since an edit may change every cell.
struct Before {
    cell: [u32; 2],
    is_wall: bool,
    cost: f64,
}

/// An engine that holds a map. [`map_methods`](crate::map_methods) implements it.
pub trait Editable {
    fn edited(&self) -> &Map;
    fn change(&mut self, point: Point, change: Change) -> Result;
}

/// Makes every change or, if one is refused, none.
pub fn change_all(
    engine: &mut impl Editable,
    mut changes: impl Iterator<Item = (Point, Change)>,
) -> Result {
    let mut made = Vec::new();
    let result = changes.try_for_each(|(point, change)| {
        let map = engine.edited();
        if change.is_idle(map, point) {
            return Ok(());
        }
        if let Some(cost) = map.cost(point) {
            made.try_reserve(1)
                .map_err(|_| Thrown::new("there is not enough memory for this edit"))?;
            let cell = [point.x as u32, point.y as u32];
            made.push(Before { cell, is_wall: map.is_wall(point), cost });
        }
        engine.change(point, change)
    });
    if result.is_err() {
        for Before { cell: [x, y], is_wall, cost } in made.into_iter().rev() {
            let change = Change { is_wall: Some(is_wall), cost: Some(cost) };
            engine.change(Point::new(x.into(), y.into()), change)?;
        }
    }
    result
}

/// Edits the cells that differ from the grids of `map`, which is of the engine's size.
pub fn update(engine: &mut impl Editable, map: &JsMap) -> Result {
    let (walls, costs) = (map.walls().unwrap_or_default(), map.costs().unwrap_or_default());
    let (size, is_free) = (engine.edited().size(), engine.edited().zero() == Zero::Free);
    let is_open = |cost: f64| cost > 0.0 || cost == 0.0 && is_free;
    // A cell with no height stays a wall.
    let heights = engine.edited().heights().map_or(&[][..], |heights| heights.as_slice());
    let voids = Vec::from_iter(heights.iter().map(|height| height.is_nan()));
    let changes = size.points().enumerate().map(|(index, point)| {
        let cost = costs.get(index).map(|&cost| if is_open(cost) { cost } else { f64::INFINITY });
        let change = cost.map(Change::cost).unwrap_or_default();
        let is_wall = change.is_wall.is_some()
            || voids.get(index) == Some(&true)
            || walls.get(index).is_some_and(|&cell| cell != 0);
        (point, Change { is_wall: Some(is_wall), ..change })
    });
    change_all(engine, changes)
}

/// The points in a flat list of `x, y, x, y…`.
pub fn pairs(list: &[f64]) -> impl Iterator<Item = Point> {
    list.chunks_exact(2).map(|pair| Point::new(pair[0] as i64, pair[1] as i64))
}

/// Each cell with its value, of which there may be one for all. An edit that would be refused goes
/// first, so that none is made.
pub fn refused_first<'a, T: Copy>(
    cells: &'a [f64],
    values: &'a [T],
    is_refused: &dyn Fn(Point, T) -> bool,
) -> impl Iterator<Item = (Point, T)> + use<'a, T> {
    let edits = || pairs(cells).zip(values.iter().copied().cycle());
    edits().find(|&(cell, value)| is_refused(cell, value)).into_iter().chain(edits())
}

/// Exports the methods of the package's `Terrain` on `$engine`. That needs the fields `inner`, which
/// has a `Maze`'s edits, and `resolution`, and the methods `map`, `is_occupied` and `admits_area`.
#[macro_export]
macro_rules! map_methods {
    ($engine:ident) => {
        impl $crate::Editable for $engine {
            fn edited(&self) -> &Map {
                self.map()
            }

            fn change(&mut self, point: Point, change: $crate::Change) -> Result {
                change.cost.map(|cost| self.inner.set_cost(point, cost)).transpose()?;
                change.is_wall.map(|is_wall| self.inner.set_wall(point, is_wall)).transpose()?;
                Ok(())
            }
        }

        #[wasm_bindgen]
        impl $engine {
            #[wasm_bindgen(js_name = toMap)]
            pub fn to_map(&self) -> JsValue {
                $crate::map_value(self.map(), self.resolution)
            }

            #[wasm_bindgen(js_name = isWall)]
            pub fn is_wall(&self, point: &JsPoint) -> Result<bool> {
                self.cost(point).map(|_| self.map().is_wall(point.point()))
            }

            pub fn cost(&self, point: &JsPoint) -> Result<f64> {
                let (point, size) = (point.point(), self.map().size());
                let outside = || Thrown::new(&format!("{point} is outside the {size} map"));
                self.map().cost(point).ok_or_else(outside)
            }

            #[wasm_bindgen(js_name = setWalls)]
            pub fn set_walls(&mut self, cells: &[f64], is_wall: bool) -> Result {
                let change = $crate::Change::wall(is_wall);
                $crate::change_all(self, $crate::pairs(cells).map(|point| (point, change)))
            }

            /// There is one cost for each cell, or one for all.
            #[wasm_bindgen(js_name = setCosts)]
            pub fn set_costs(&mut self, cells: &[f64], costs: &[f64]) -> Result {
                let changes = costs.iter().copied().map($crate::Change::cost).cycle();
                $crate::change_all(self, $crate::pairs(cells).zip(changes))
            }

            #[wasm_bindgen(js_name = setHeights)]
            pub fn set_heights(&mut self, cells: &[f64], heights: &[f64]) -> Result {
                let mut edits = $crate::refused_first(cells, heights, &|cell, height| {
                    !self.map().size().contains(cell)
                        || height.abs() > Map::MAX_HEIGHT
                        || height.is_nan() && self.is_occupied(cell)
                });
                Ok(edits.try_for_each(|(cell, height)| self.inner.set_height(cell, height))?)
            }

            pub fn area(&self, point: &JsPoint) -> Result<u8> {
                self.cost(point).map(|_| self.map().area(point.point()).unwrap_or(0))
            }

            #[wasm_bindgen(js_name = setAreas)]
            pub fn set_areas(&mut self, cells: &[f64], areas: &[u8]) -> Result {
                let mut edits = $crate::refused_first(cells, areas, &|cell, area| {
                    !self.map().size().contains(cell) || !self.admits_area(cell, area)
                });
                Ok(edits.try_for_each(|(cell, area)| self.inner.set_area(cell, area))?)
            }

            /// Sets the edge, or else removes it.
            #[wasm_bindgen(js_name = setEdgeCost)]
            pub fn set_edge_cost(&mut self, edge: &$crate::JsLink, is_set: bool) -> Result {
                let ((from, to), inner) = (edge.ends(), &mut self.inner);
                Ok(match (is_set, edge.is_one_way()) {
                    (true, true) => inner.set_one_way_edge_cost(from, to, edge.edge_cost()),
                    (true, false) => inner.set_edge_cost(from, to, edge.edge_cost()),
                    (false, true) => inner.remove_one_way_edge_cost(from, to),
                    (false, false) => inner.remove_edge_cost(from, to),
                }?)
            }

            #[wasm_bindgen(js_name = setEdgeCosts)]
            pub fn set_edge_costs(&mut self, way: &str, scales: &[f64], extras: &[f64]) -> Result {
                let (direction, edges) = $crate::edges_in(self.map(), way, scales, extras)?;
                Ok(self.inner.set_edge_costs(direction, &edges)?)
            }

            pub fn update(&mut self, map: &JsMap) -> Result {
                $crate::update(self, map)
            }

            #[wasm_bindgen(js_name = setThinWall)]
            pub fn set_thin_wall(&mut self, wall: &$crate::JsLink, is_wall: bool) -> Result {
                let (from, to) = wall.ends();
                match wall.is_one_way() {
                    true => Ok(self.inner.set_one_way_wall(from, to, is_wall)?),
                    false => Ok(self.inner.set_thin_wall(from, to, is_wall)?),
                }
            }

            #[wasm_bindgen(js_name = addPortal)]
            pub fn add_portal(&mut self, portal: &$crate::JsLink) -> Result {
                Ok(self.inner.add_portal(portal.portal())?)
            }

            #[wasm_bindgen(js_name = removePortal)]
            pub fn remove_portal(&mut self, from: &JsPoint, to: &JsPoint) -> Result<bool> {
                Ok(self.inner.remove_portal(from.point(), to.point())?)
            }
        }
    };
}
