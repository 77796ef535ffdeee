//! A reader's errors and notes, told with the options that answer them.

use grid_formats::{FormatError, Note, Setting};
use values::object;
use wasm_bindgen::{JsError, JsValue};

fn option(setting: Setting) -> &'static str {
    match setting {
        Setting::Format => "inputFormat",
        Setting::Walls => "wall",
        Setting::NoHeader => "noHeader",
        Setting::StartMark => "startMark",
        Setting::EndMark => "endMark",
        Setting::LdtkLevel => "ldtkLevel",
        _ => setting.name(),
    }
}

pub fn note_value(note: &Note) -> JsValue {
    object(&[
        ("text", note.to_string().into()),
        ("option", note.setting().map(option).map_or(JsValue::NULL, JsValue::from)),
        ("value", note.value().map_or(JsValue::NULL, JsValue::from)),
        ("isWarning", note.is_warning().into()),
    ])
}

pub fn explain(error: FormatError) -> JsError {
    let options = match &error {
        FormatError::UnknownSymbol { .. } => "wall, open, startMark or endMark",
        FormatError::UnexpectedCost { .. } => "costs, wall, open, startMark or endMark",
        FormatError::SecondStart { .. } => "start or startMark",
        FormatError::Ambiguous { .. } => "inputFormat",
        FormatError::Option { setting, .. } => option(*setting),
        _ => return error.into(),
    };
    JsError::new(&format!("{error} (see the option {options})"))
}
