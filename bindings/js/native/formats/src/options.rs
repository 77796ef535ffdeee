//! An object of options as a reader's. `grid-formats` declares and checks the options; only the
//! points are read here.

use grid_formats::{ReadOptions, Setting};
use serde_json::{Value, from_value, json};
use values::{JsOptions, JsPoint, Result, Thrown, shown};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(extends = JsOptions)]
    pub type JsReadOptions;

    #[wasm_bindgen(method, getter)]
    fn start(this: &JsReadOptions) -> Option<JsPoint>;
    #[wasm_bindgen(method, getter)]
    fn end(this: &JsReadOptions) -> Option<Vec<JsPoint>>;

    /// It throws on a bigint or a cycle, and gives nothing for a function.
    #[wasm_bindgen(js_namespace = JSON, catch)]
    fn stringify(value: &JsValue) -> std::result::Result<Option<String>, JsValue>;
}

/// The setting's name in camel case.
pub fn option_name(setting: Setting) -> String {
    let mut words = setting.name().split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
}

impl JsReadOptions {
    pub fn options(&self) -> Result<ReadOptions> {
        let mut given = json!({});
        for (name, value) in self.entries(&["start", "end", "heights", "resolve"]) {
            let key = setting(&name)?.name();
            if !value.is_null_or_undefined() {
                given[key] = checked(key, &value).map_err(|cause| {
                    Thrown::type_error(&format!("{name} is {}{cause}", shown(&value)))
                })?;
            }
        }
        let mut options: ReadOptions = from_value(given)?;
        if let Some(start) = self.start().as_ref().map(JsPoint::point) {
            options = options.start(start.x, start.y);
        }
        for end in self.end().iter().flatten().map(JsPoint::point) {
            options = options.end(end.x, end.y);
        }
        Ok(options)
    }
}

fn setting(name: &str) -> Result<Setting> {
    let all = || Setting::ALL.iter().copied();
    all().find(|&setting| option_name(setting) == name).ok_or_else(|| {
        let (name, known) =
            (shown(&name.into()), Vec::from_iter(all().map(option_name)).join(", "));
        Thrown::type_error(&format!(
            "{name} is not an option; it must be one of {known}, heights, resolve"
        ))
    })
}

/// Tries one option alone, since serde's errors do not name the field. An error ends a sentence.
fn checked(key: &str, value: &JsValue) -> std::result::Result<Value, String> {
    let json = stringify(value).ok().flatten().and_then(|text| text.parse::<Value>().ok());
    // NaN and the infinities come out as null.
    let json = json.filter(|json| !json.is_null()).ok_or(", which no option takes")?;
    from_value::<ReadOptions>(json!({ key: json })).map(|_| json).map_err(|error| {
        let cause = error.to_string();
        match cause.rsplit_once("expected ") {
            Some((_, "u8")) => "; it must be a whole number from 0 to 255".into(),
            Some((_, wanted)) => format!("; it must be {wanted}"),
            None => format!("; {cause}"),
        }
    })
}
