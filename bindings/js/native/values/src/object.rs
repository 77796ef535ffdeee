//! Plain objects and arrays.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Object;

    #[wasm_bindgen(constructor)]
    fn new() -> Object;
    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Object, key: &str, value: &JsValue);

    type Array;

    #[wasm_bindgen(constructor)]
    fn new() -> Array;
    #[wasm_bindgen(method)]
    fn push(this: &Array, item: JsValue);

    /// An object of options, whose values are yet to be checked.
    pub type JsOptions;

    #[wasm_bindgen(js_namespace = Object)]
    fn keys(options: &JsOptions) -> Vec<String>;
    #[wasm_bindgen(method, indexing_getter)]
    pub fn get(this: &JsOptions, key: &str) -> JsValue;
}

impl JsOptions {
    /// Every option but those that the binding reads itself, which are `own`.
    pub fn entries(&self, own: &[&str]) -> impl Iterator<Item = (String, JsValue)> {
        Object::keys(self).into_iter().filter(|key| !own.contains(&key.as_str())).map(|key| {
            let value = self.get(&key);
            (key, value)
        })
    }
}

/// Leaves out the fields that are `undefined`.
pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (key, value) in fields.iter().filter(|(_, value)| !value.is_undefined()) {
        object.set(key, value);
    }
    object.into()
}

pub fn array(items: impl IntoIterator<Item = JsValue>) -> JsValue {
    let array = Array::new();
    items.into_iter().for_each(|item| array.push(item));
    array.into()
}
