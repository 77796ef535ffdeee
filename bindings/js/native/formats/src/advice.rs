//! A reader's errors and notes, told with the options that answer them.

use grid_formats::{FormatError, Note};
use values::{Thrown, array, object};
use wasm_bindgen::JsValue;

use crate::options::option_name;

pub fn note_value(note: &Note) -> JsValue {
    object(&[
        ("text", note.to_string().into()),
        ("option", note.setting().map(option_name).map_or(JsValue::NULL, JsValue::from)),
        ("value", note.value().map_or(JsValue::NULL, JsValue::from)),
        ("isWarning", note.is_warning().into()),
    ])
}

pub fn explain(error: FormatError) -> Thrown {
    let options = match &error {
        FormatError::UnknownSymbol { .. } => "wall, open, startMark or endMark",
        FormatError::UnexpectedCost { .. } => "costs, wall, open, startMark or endMark",
        FormatError::SecondStart { .. } => "start or startMark",
        FormatError::Ambiguous { .. } => "inputFormat",
        FormatError::Option { setting, .. } => &option_name(*setting),
        _ => return error.into(),
    };
    let thrown = Thrown::new(&format!("{error} (see the option {options})"));
    match &error {
        FormatError::Option { layers, .. } if !layers.is_empty() => {
            thrown.with("layers", &array(layers.iter().map(JsValue::from)))
        }
        _ => thrown,
    }
}
