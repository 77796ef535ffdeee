//! What the engine calls when it loads the library.

#![expect(unsafe_code, reason = "the `godot` crate marks the entry point so")]

use godot::prelude::*;

use crate::{crowd, grid};

struct Gridtrail;

#[gdextension]
unsafe impl ExtensionLibrary for Gridtrail {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            grid::register();
            crowd::register();
        }
    }
}
