//! Reading a game of snake.

use grid_formats::{decode_text, strict_json};
use snake_engine::Recording;
use values::{Result, Thrown, array, direction_name, map_value, object, points_value};
use wasm_bindgen::prelude::*;

const NO_OBJECT: &str = r#"there is no JSON object here; a game is written {"rows": 3, "cols": 4, "moves": "RRD", "food": [[0, 2]]}"#;

/// The package's `Recording`.
#[wasm_bindgen(js_name = readRecording)]
pub fn read_recording(bytes: &[u8]) -> Result<JsValue> {
    let text = strict_json(&decode_text(bytes)?).ok_or_else(|| Thrown::new(NO_OBJECT))?;
    let recording: Recording = serde_json::from_str(&text)?;
    let game = recording.game();
    let board = game.board();
    let options = object(&[
        ("level", map_value(&board.level(), None)),
        ("wrap", board.rules().wraps().into()),
        ("strictTail", board.rules().has_strict_tail().into()),
        ("food", points_value(recording.food().iter().copied())),
        ("body", points_value(board.body())),
    ]);
    let names = snake_engine::Direction::ALL.map(|direction| direction_name(direction).into());
    let moves = recording.moves().iter().map(|&step| JsValue::clone(&names[step as usize]));
    Ok(object(&[("options", options), ("moves", array(moves))]))
}
