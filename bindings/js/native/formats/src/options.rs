//! An object of options as a reader's.

use grid_formats::{Format, Margin, ReadOptions, UnknownSpace};
use values::{JsPoint, Result, named};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type JsReadOptions;

    #[wasm_bindgen(method, indexing_getter)]
    fn text(this: &JsReadOptions, key: &str) -> Option<String>;
    #[wasm_bindgen(method, indexing_getter)]
    fn flag(this: &JsReadOptions, key: &str) -> bool;
    #[wasm_bindgen(method, getter)]
    fn threshold(this: &JsReadOptions) -> Option<u8>;
    #[wasm_bindgen(method, getter)]
    fn layer(this: &JsReadOptions) -> Option<Vec<String>>;
    #[wasm_bindgen(method, getter)]
    fn start(this: &JsReadOptions) -> Option<JsPoint>;
    #[wasm_bindgen(method, getter)]
    fn end(this: &JsReadOptions) -> Option<Vec<JsPoint>>;
}

type Setter = fn(ReadOptions, &str) -> ReadOptions;

const TEXTS: [(&str, Setter); 7] = [
    ("wall", ReadOptions::walls),
    ("open", ReadOptions::open),
    ("terrain", ReadOptions::terrain),
    ("startMark", ReadOptions::start_mark),
    ("endMark", ReadOptions::end_mark),
    ("ldtkLevel", ReadOptions::ldtk_level),
    ("root", |options, folder| options.root(folder)),
];

impl JsReadOptions {
    pub fn options(&self) -> Result<ReadOptions> {
        let format = self.choice("inputFormat", Format::ALL, Format::name)?;
        let margin = self.choice("margin", Margin::ALL, Margin::name)?;
        let unknown = self.choice("unknown", UnknownSpace::ALL, UnknownSpace::name)?;
        let mut options = ReadOptions::new()
            .costs(self.flag("costs"))
            .invert(self.flag("invert"))
            .no_header(self.flag("noHeader"));
        options = format.into_iter().fold(options, ReadOptions::format);
        options = margin.into_iter().fold(options, ReadOptions::margin);
        options = unknown.into_iter().fold(options, ReadOptions::unknown);
        options = self.threshold().into_iter().fold(options, ReadOptions::threshold);
        for (key, set) in TEXTS {
            options = self.text(key).as_deref().into_iter().fold(options, set);
        }
        for layer in self.layer().unwrap_or_default() {
            options = options.layer(&layer);
        }
        if let Some(start) = self.start().as_ref().map(JsPoint::point) {
            options = options.start(start.x, start.y);
        }
        for end in self.end().iter().flatten().map(JsPoint::point) {
            options = options.end(end.x, end.y);
        }
        Ok(options)
    }

    fn choice<T: Copy>(
        &self,
        key: &str,
        all: &[T],
        name: fn(T) -> &'static str,
    ) -> Result<Option<T>> {
        self.text(key).map(|text| named(key, &text, all, name)).transpose()
    }
}
