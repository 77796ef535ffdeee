//! Errors, as JavaScript throws them.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type TypeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> TypeError;

    #[wasm_bindgen(js_namespace = Reflect)]
    fn set(target: &JsValue, key: &str, value: &JsValue);

    /// A few words for `value`, to quote in an error.
    #[wasm_bindgen(js_namespace = host)]
    pub fn shown(value: &JsValue) -> String;
}

/// A value, or the `Error` to throw.
pub type Result<T = ()> = std::result::Result<T, Thrown>;

pub struct Thrown(JsValue);

impl Thrown {
    pub fn new(message: &str) -> Self {
        Self(JsError::new(message).into())
    }

    /// The same error, with one more property.
    pub fn with(self, key: &str, value: &JsValue) -> Self {
        set(&self.0, key, value);
        self
    }

    pub fn type_error(message: &str) -> Self {
        Self(TypeError::new(message).into())
    }
}

impl<E: std::error::Error> From<E> for Thrown {
    fn from(error: E) -> Self {
        Self::new(&error.to_string())
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}
