//! Objects of options as queries. `maze-search` declares and checks the options; only
//! the points and the budgets are read here.

use maze_search::{FieldOptions, FieldQuery, Query, RouteOptions, SearchOptions};
use values::{JsOptions, JsPoint, Result, Thrown, pairs, read_options};
use wasm_bindgen::prelude::*;

use crate::overlay::LastOverlay;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = JsOptions)]
    pub type JsQuery;

    #[wasm_bindgen(method, getter)]
    fn via(this: &JsQuery) -> Option<Vec<JsPoint>>;
    #[wasm_bindgen(method, getter)]
    fn budget(this: &JsQuery) -> Option<f64>;
    #[wasm_bindgen(method, getter)]
    fn overlay(this: &JsQuery) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, getter, js_name = zonesOfControl)]
    fn zones(this: &JsQuery) -> Option<Vec<f64>>;
    #[wasm_bindgen(method, getter)]
    fn toward(this: &JsQuery) -> Option<Vec<JsPoint>>;
    #[wasm_bindgen(method, getter, js_name = outwardFrom)]
    fn outward_from(this: &JsQuery) -> Option<Vec<JsPoint>>;
}

impl JsQuery {
    /// Adds these options to `query`. It takes those of a paused search only if it `can_pause`.
    pub fn route(
        &self,
        query: Query,
        can_pause: bool,
        resolution: Option<f64>,
        last: &mut LastOverlay,
    ) -> Result<Query> {
        let own = ["overlay", "zonesOfControl", "via", "budget"];
        let query = match can_pause {
            true => read_options::<SearchOptions>(self, &own)?.apply(query, resolution)?,
            false => read_options::<RouteOptions>(self, &own[..3])?.apply(query, resolution)?,
        };
        let query = query.zones_of_control(pairs(&self.zones().unwrap_or_default()));
        let query = match self.overlay() {
            Some(packed) => query.overlay(last.of(packed)?),
            None => query,
        };
        let query = self.via().iter().flatten().map(JsPoint::point).fold(query, Query::via);
        Ok(self.budget().into_iter().fold(query, |query, budget| query.budget(budget as u64)))
    }

    pub fn field(&self, resolution: Option<f64>, last: &mut LastOverlay) -> Result<FieldQuery> {
        let options = read_options::<FieldOptions>(
            self,
            &["overlay", "zonesOfControl", "toward", "outwardFrom"],
        )?;
        let (query, sources) = match (self.toward(), self.outward_from()) {
            (Some(sources), None) => (FieldQuery::toward([]), sources),
            (None, Some(sources)) => (FieldQuery::outward_from([]), sources),
            _ => {
                return Err(Thrown::new(
                    "a field needs either toward or outwardFrom, and not both",
                ));
            }
        };
        let query = sources.iter().fold(query, |query, source| {
            query.source(source.point(), source.value().unwrap_or(0.0))
        });
        let query = query.overlay(last.of(self.overlay().unwrap_or_default())?);
        let query = query.zones_of_control(pairs(&self.zones().unwrap_or_default()));
        Ok(options.apply(query, resolution)?)
    }
}
