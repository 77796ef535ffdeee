//! Objects of options as movements and queries.

use maze_search::{Algorithm, Diagonals, Direction8, FieldQuery, Movement, Query};
use values::{JsPoint, Result, named};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type JsMovement;

    #[wasm_bindgen(method, getter)]
    fn diagonals(this: &JsMovement) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = diagonalCost)]
    fn diagonal_cost(this: &JsMovement) -> Option<f64>;
    #[wasm_bindgen(method, getter, js_name = turnCost)]
    fn turn_cost(this: &JsMovement) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn facing(this: &JsMovement) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = agentSize)]
    fn agent_size(this: &JsMovement) -> Option<u32>;
    #[wasm_bindgen(method, getter)]
    fn clearance(this: &JsMovement) -> Option<f64>;

    #[wasm_bindgen(extends = JsMovement)]
    pub type JsQuery;

    #[wasm_bindgen(method, getter)]
    fn algorithm(this: &JsQuery) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn via(this: &JsQuery) -> Option<Vec<JsPoint>>;
    #[wasm_bindgen(method, getter)]
    fn closest(this: &JsQuery) -> bool;
    #[wasm_bindgen(method, getter, js_name = leaveBlockedStart)]
    fn leave_blocked_start(this: &JsQuery) -> bool;
    #[wasm_bindgen(method, getter, js_name = enterBlockedEnd)]
    fn enter_blocked_end(this: &JsQuery) -> bool;
    #[wasm_bindgen(method, getter, js_name = stopBesideEnd)]
    fn stop_beside_end(this: &JsQuery) -> bool;
    #[wasm_bindgen(method, getter)]
    fn within(this: &JsQuery) -> Option<u32>;
    #[wasm_bindgen(method, getter, js_name = maxCost)]
    fn max_cost(this: &JsQuery) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn straight(this: &JsQuery) -> bool;
    #[wasm_bindgen(method, getter, js_name = allBest)]
    fn all_best(this: &JsQuery) -> bool;
    #[wasm_bindgen(method, getter)]
    fn budget(this: &JsQuery) -> Option<f64>;

    #[wasm_bindgen(extends = JsMovement)]
    pub type JsFieldQuery;

    #[wasm_bindgen(method, getter)]
    fn toward(this: &JsFieldQuery) -> Option<Vec<JsPoint>>;
    #[wasm_bindgen(method, getter, js_name = outwardFrom)]
    fn outward_from(this: &JsFieldQuery) -> Option<Vec<JsPoint>>;
    #[wasm_bindgen(method, getter)]
    fn range(this: &JsFieldQuery) -> Option<f64>;
    #[wasm_bindgen(method, getter, js_name = blockedSources)]
    fn blocked_sources(this: &JsFieldQuery) -> bool;
}

pub fn diagonals(name: Option<String>) -> Result<Diagonals> {
    name.map_or(Ok(Diagonals::Never), |name| {
        named("diagonals", &name, Diagonals::ALL, Diagonals::name)
    })
}

impl JsMovement {
    pub fn movement(&self) -> Result<Movement> {
        let facing = |name: String| named("facing", &name, &Direction8::ALL, Direction8::name);
        let facing = self.facing().map(facing).transpose()?;
        let movement = Movement::from(diagonals(self.diagonals())?);
        let movement = facing.into_iter().fold(movement, Movement::facing);
        let movement = self.diagonal_cost().into_iter().fold(movement, Movement::diagonal_cost);
        let movement = self.turn_cost().into_iter().fold(movement, Movement::turn_cost);
        let movement = self.agent_size().into_iter().fold(movement, Movement::agent_size);
        Ok(self.clearance().into_iter().fold(movement, Movement::clearance))
    }
}

impl JsQuery {
    pub fn query(&self, start: &JsPoint, ends: &[JsPoint]) -> Result<Query> {
        let algorithm = |name: String| named("algorithm", &name, Algorithm::ALL, Algorithm::name);
        let query = Query::any(start.point(), ends.iter().map(JsPoint::point))
            .algorithm(self.algorithm().map_or(Ok(Algorithm::Auto), algorithm)?)
            .movement(self.movement()?)
            .closest(self.closest())
            .leave_blocked_start(self.leave_blocked_start())
            .enter_blocked_end(self.enter_blocked_end())
            .stop_beside_end(self.stop_beside_end())
            .max_cost(self.max_cost().unwrap_or(f64::INFINITY))
            .straight(self.straight())
            .all_best(self.all_best());
        let query = self.via().iter().flatten().map(JsPoint::point).fold(query, Query::via);
        let query = self.within().into_iter().fold(query, Query::within);
        Ok(self.budget().into_iter().fold(query, |query, budget| query.budget(budget as u64)))
    }
}

impl JsFieldQuery {
    pub fn query(&self) -> Result<FieldQuery> {
        let (query, sources) = match (self.toward(), self.outward_from()) {
            (Some(sources), None) => (FieldQuery::toward([]), sources),
            (None, Some(sources)) => (FieldQuery::outward_from([]), sources),
            _ => {
                return Err(JsError::new(
                    "a field needs either toward or outwardFrom, and not both",
                ));
            }
        };
        let query = sources.iter().fold(query, |query, source| {
            query.source(source.point(), source.value().unwrap_or(0.0))
        });
        Ok(query
            .movement(self.movement()?)
            .range(self.range().unwrap_or(f64::INFINITY))
            .blocked_sources(self.blocked_sources()))
    }
}
