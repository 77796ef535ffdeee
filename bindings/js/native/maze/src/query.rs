//! Objects of options as movements and queries. `maze-search` declares and checks the options; only
//! the points and the budgets are read here.

use maze_search::{
    FieldOptions, FieldQuery, Movement, MovementOptions, OptionError, OptionValue, Options, Query,
    RouteOptions, Spelling,
};
use values::{JsOptions, JsPoint, Result, Thrown, pairs, shown};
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

    #[wasm_bindgen(js_namespace = host)]
    fn entries(value: &JsValue) -> Option<Vec<JsValue>>;
}

pub fn movement(options: &JsOptions, own: &[&str], resolution: Option<f64>) -> Result<Movement> {
    Ok(read::<MovementOptions>(options, own)?.to_movement(resolution)?)
}

impl JsQuery {
    /// Adds these options to `query`. It has a budget only if it `can_pause`.
    pub fn route(
        &self,
        query: Query,
        can_pause: bool,
        resolution: Option<f64>,
        last: &mut LastOverlay,
    ) -> Result<Query> {
        let own = &["overlay", "zonesOfControl", "via", "budget"][..3 + usize::from(can_pause)];
        let query = read::<RouteOptions>(self, own)?.apply(query, resolution)?;
        let query = query.zones_of_control(pairs(&self.zones().unwrap_or_default()));
        let query = match self.overlay() {
            Some(packed) => query.overlay(last.of(packed)?),
            None => query,
        };
        let query = self.via().iter().flatten().map(JsPoint::point).fold(query, Query::via);
        Ok(self.budget().into_iter().fold(query, |query, budget| query.budget(budget as u64)))
    }

    pub fn field(&self, resolution: Option<f64>, last: &mut LastOverlay) -> Result<FieldQuery> {
        let options =
            read::<FieldOptions>(self, &["overlay", "zonesOfControl", "toward", "outwardFrom"])?;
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

/// Sets every option but those that the caller reads itself, which are `own`.
fn read<T: Options>(given: &JsOptions, own: &[&str]) -> Result<T> {
    let mut options = T::default();
    for (name, value) in given.entries(own) {
        let result = options.set(&name, &option_value(&value), Spelling::Camel);
        result.map_err(|error| refusal(error, own))?;
    }
    Ok(options)
}

fn option_value(value: &JsValue) -> OptionValue {
    let value_alone = scalar(value);
    let flat = matches!(value_alone, OptionValue::Other(_)).then(|| entries(value)).flatten();
    flat.map_or(value_alone, |flat| {
        let pairs = flat.chunks_exact(2).map(|pair| (scalar(&pair[0]), scalar(&pair[1])));
        OptionValue::Table(pairs.collect())
    })
}

fn scalar(value: &JsValue) -> OptionValue {
    if value.is_null_or_undefined() {
        return OptionValue::Unset;
    }
    let known = value.as_string().map(OptionValue::Text);
    let known = known.or_else(|| value.as_f64().map(OptionValue::Number));
    let known = known.or_else(|| value.as_bool().map(OptionValue::Flag));
    known.unwrap_or_else(|| OptionValue::Other(shown(value)))
}

fn refusal(mut error: OptionError, own: &[&str]) -> Thrown {
    if let OptionError::Unknown { known, .. } = &mut error {
        known.extend(own.iter().copied().map(String::from));
    }
    if error.is_type_error() { Thrown::type_error(&error.to_string()) } else { error.into() }
}
