//! Asks the engine for a repack.

use godot::prelude::*;

use crate::render::server;

#[derive(Clone, Copy)]
pub struct RepackTrigger {
    light: Rid,
    texture: Rid,
}

impl RepackTrigger {
    /// It needs a 2D light that is in no canvas, and a texture that nothing else uses.
    pub fn new(light: Rid, texture: Rid) -> Self {
        Self { light, texture }
    }

    /// A texture that is new to the atlas makes a repack due, even if it is gone again by then.
    pub fn pull(self) {
        server().canvas_light_set_texture(self.light, self.texture);
        server().canvas_light_set_texture(self.light, Rid::Invalid);
    }
}
