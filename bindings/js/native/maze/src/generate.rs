//! Making mazes.

use maze_search::{Generator, Size, Style};
use values::{Result, Thrown, map_value, named};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn generate(
    width: u32,
    height: u32,
    style: &str,
    seed: u64,
    spacing: Option<u32>,
    density: Option<u8>,
) -> Result<JsValue> {
    let style = named("style", style, Style::ALL, Style::name)?;
    if density.is_some() && style != Style::Blocks {
        return Err(Thrown::new("only the style \"blocks\" has a density"));
    }
    if spacing.is_some() && style == Style::Blocks {
        return Err(Thrown::new("the style \"blocks\" has no spacing"));
    }
    let generator = Generator::new(Size::new(width, height)?)?.style(style).seed(seed);
    let generator = spacing.into_iter().fold(generator, Generator::spacing);
    Ok(map_value(&density.into_iter().fold(generator, Generator::density).generate(), None))
}
