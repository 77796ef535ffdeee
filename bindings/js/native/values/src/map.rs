//! Maps as plain objects.

use grid_core::{CellSize, Grid, Map, Portal, Zero};
use grid_geometry::{HexLayout, Point, Size, Wrap};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::edge::edges_value;
use crate::grid::{areas_value, costs_value, walls_value};
use crate::name::named;
use crate::object::{array, object};
use crate::point::{JsPoint, point_value, points_value};

#[wasm_bindgen]
extern "C" {
    /// A map whose grids are flat, and of its size.
    pub type JsMap;

    #[wasm_bindgen(method, getter)]
    fn width(this: &JsMap) -> u32;
    #[wasm_bindgen(method, getter)]
    fn height(this: &JsMap) -> u32;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn walls(this: &JsMap) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn costs(this: &JsMap) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, getter)]
    fn heights(this: &JsMap) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, getter, js_name = cellSize)]
    fn cell_size(this: &JsMap) -> Option<JsCellSize>;
    #[wasm_bindgen(method, getter)]
    fn zero(this: &JsMap) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn hex(this: &JsMap) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn wrap(this: &JsMap) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn areas(this: &JsMap) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter, js_name = floorCount)]
    fn floor_count(this: &JsMap) -> Option<usize>;
    #[wasm_bindgen(method, getter)]
    fn edges(this: &JsMap) -> Option<Vec<JsLink>>;
    #[wasm_bindgen(method, getter)]
    fn portals(this: &JsMap) -> Option<Vec<JsLink>>;
    #[wasm_bindgen(method, getter, js_name = thinWalls)]
    fn thin_walls(this: &JsMap) -> Option<Vec<JsLink>>;
    #[wasm_bindgen(method, getter)]
    fn start(this: &JsMap) -> Option<JsPoint>;
    #[wasm_bindgen(method, getter)]
    fn ends(this: &JsMap) -> Option<Vec<JsPoint>>;
    #[wasm_bindgen(method, getter)]
    pub fn resolution(this: &JsMap) -> Option<f64>;

    type JsCellSize;

    #[wasm_bindgen(method, getter, js_name = width)]
    fn across(this: &JsCellSize) -> f64;
    #[wasm_bindgen(method, getter, js_name = height)]
    fn down(this: &JsCellSize) -> f64;

    /// A portal, a thin wall or an edge.
    pub type JsLink;

    #[wasm_bindgen(method, getter, js_name = from)]
    fn near(this: &JsLink) -> JsPoint;
    #[wasm_bindgen(method, getter, js_name = to)]
    fn far(this: &JsLink) -> JsPoint;
    #[wasm_bindgen(method, getter)]
    fn cost(this: &JsLink) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn scale(this: &JsLink) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn extra(this: &JsLink) -> Option<f64>;
    #[wasm_bindgen(method, getter, js_name = oneWay)]
    pub fn is_one_way(this: &JsLink) -> bool;
}

impl JsLink {
    pub fn ends(&self) -> (Point, Point) {
        (self.near().point(), self.far().point())
    }

    pub fn portal(&self) -> Portal {
        let (from, to) = self.ends();
        let portal = if self.is_one_way() { Portal::one_way } else { Portal::two_way };
        self.cost().into_iter().fold(portal(from, to), Portal::with_cost)
    }
}

impl JsMap {
    pub fn map(&self) -> Result<Map> {
        let zero = self.zero().map(|zero| named("zero", &zero, &Zero::ALL, Zero::name));
        let zero = zero.transpose()?.unwrap_or_default();
        let mut map = self.cells(zero)?;
        map.set_zero(zero);
        if let Some(heights) = self.heights().and_then(|cells| Grid::from_vec(map.size(), cells)) {
            map.set_heights(heights)?;
        }
        map.set_cell_size(
            self.cell_size().map(|it| CellSize { width: it.across(), height: it.down() }),
        )?;
        let hex = self.hex().map(|hex| named("hex", &hex, &HexLayout::ALL, HexLayout::name));
        map.set_hex(hex.transpose()?)?;
        map.set_wrap(self.wrap().and_then(|name| name.parse::<Wrap>().ok()).unwrap_or_default())?;
        map.set_floor_count(self.floor_count().unwrap_or(1))?;
        if let Some(areas) = self.areas().and_then(|cells| Grid::from_vec(map.size(), cells)) {
            map.set_areas(areas)?;
        }
        for edge in self.edges().unwrap_or_default() {
            let (from, to) = edge.ends();
            let set =
                if edge.is_one_way() { Map::set_one_way_edge_cost } else { Map::set_edge_cost };
            set(&mut map, from, to, edge.edge_cost())?;
        }
        for wall in self.thin_walls().unwrap_or_default() {
            let (from, to) = wall.ends();
            let set = if wall.is_one_way() { Map::set_one_way_wall } else { Map::set_thin_wall };
            set(&mut map, from, to, true)?;
        }
        for portal in self.portals().unwrap_or_default() {
            map.add_portal(portal.portal())?;
        }
        if let Some(start) = self.start() {
            map.set_start(start.point())?;
        }
        for end in self.ends().unwrap_or_default() {
            map.add_end(end.point())?;
        }
        Ok(map)
    }

    fn cells(&self, zero: Zero) -> Result<Map> {
        let size = Size::new(self.width(), self.height())?;
        let mut walls = self.walls().unwrap_or_default().into_iter().map(|cell| cell != 0);
        let Some(costs) = self.costs().and_then(|costs| Grid::from_vec(size, costs)) else {
            return Ok(Map::from_fn(size, |_| walls.next().unwrap_or(false)));
        };
        let mut map = Map::from_raster(costs, zero, Some(f64::NAN))?;
        for (point, _) in size.points().zip(walls).filter(|&(_, is_wall)| is_wall) {
            map.set_wall(point, true)?;
        }
        Ok(map)
    }
}

fn cell_size_value(size: CellSize) -> JsValue {
    object(&[("width", size.width.into()), ("height", size.height.into())])
}

fn wrap_value(wrap: Wrap) -> JsValue {
    if wrap.x() == wrap.y() { wrap.x().into() } else { wrap.name().into() }
}

#[wasm_bindgen(js_name = joinFloors)]
pub fn join_floors(floors: Vec<JsMap>) -> Result<JsValue> {
    let map = Map::from_floors(floors.iter().map(JsMap::map).collect::<Result<Vec<_>>>()?)?;
    Ok(map_value(&map, floors.first().and_then(JsMap::resolution)))
}

/// Refuses a size before JavaScript makes a grid of it.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(width: f64, height: f64) -> Result {
    Size::from_u64(width as u64, height as u64)?;
    Ok(())
}

/// The package's `GridMap`. It allocates nothing here, so it can rescue a map from a full memory.
pub fn map_value(map: &Map, resolution: Option<f64>) -> JsValue {
    let size = map.size();
    let portals = map.portals().iter().map(|portal| {
        object(&[
            ("from", point_value(portal.entrance())),
            ("to", point_value(portal.exit())),
            ("cost", portal.cost().into()),
            ("oneWay", (!portal.is_two_way()).into()),
        ])
    });
    let is_on_a_floor = |&(from, to): &(Point, Point)| map.floor_bounds(from).contains(to);
    let thin_walls = map.thin_walls().filter(is_on_a_floor).filter_map(|(from, to)| {
        let is_one_way = !map.has_thin_wall(to, from);
        (is_one_way || size.index_of(from) <= size.index_of(to)).then(|| {
            object(&[
                ("from", point_value(from)),
                ("to", point_value(to)),
                ("oneWay", is_one_way.into()),
            ])
        })
    });
    let fields = [
        ("width", size.width().into()),
        ("height", size.height().into()),
        ("walls", walls_value(map)),
        ("costs", map.costs().map_or(JsValue::NULL, |costs| costs_value(costs.as_slice()))),
        ("hex", map.hex().map_or(JsValue::NULL, |hex| hex.name().into())),
        ("wrap", wrap_value(map.wrap())),
        ("areas", map.areas().map_or(JsValue::UNDEFINED, |cells| areas_value(cells.as_slice()))),
        ("floorCount", Some(map.floor_count() as u32).filter(|&count| count > 1).into()),
        ("edges", edges_value(map)),
        ("portals", array(portals)),
        ("thinWalls", array(thin_walls)),
        ("start", point_value(map.start())),
        ("ends", points_value(map.ends().iter().copied())),
        ("resolution", resolution.into()),
        (
            "heights",
            map.heights().map_or(JsValue::UNDEFINED, |cells| costs_value(cells.as_slice())),
        ),
        ("cellSize", map.cell_size().map_or(JsValue::UNDEFINED, cell_size_value)),
        ("zero", (map.zero() == Zero::Free).then(|| Zero::Free.name()).into()),
    ];
    object(&fields)
}
