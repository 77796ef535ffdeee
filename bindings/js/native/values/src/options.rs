//! Objects of options, which `maze-search` declares and checks. A maze and a crowd both read them.

use maze_search::{
    Movement, MovementOptions, OptionError, OptionValue, Options, Preparation, Spelling,
};
use wasm_bindgen::prelude::*;

use crate::error::{Result, Thrown, shown};
use crate::object::{JsOptions, object};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = host)]
    fn entries(value: &JsValue) -> Option<Vec<JsValue>>;
}

pub fn movement(options: &JsOptions, own: &[&str], resolution: Option<f64>) -> Result<Movement> {
    Ok(read_options::<MovementOptions>(options, own)?.to_movement(resolution)?)
}

pub fn preparation_value(preparation: Preparation) -> JsValue {
    let needed = preparation.over_budget();
    object(&[
        ("memory", (preparation.memory() as f64).into()),
        ("overBudget", needed.map_or(JsValue::NULL, |bytes| (bytes as f64).into())),
    ])
}

/// Sets every option but those that the caller reads itself, which are `own`.
pub fn read_options<T: Options>(given: &JsOptions, own: &[&str]) -> Result<T> {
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
