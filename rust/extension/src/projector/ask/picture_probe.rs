//! A small copy of a light's picture that the processor can read.

use godot::prelude::*;

use super::read_back::ReadBack;
use crate::render::{Material, Offscreen, OffscreenPass, vec2};

/// `T` tells how the copy lies in the world.
pub struct PictureProbe<T> {
    pub texels: ReadBack<T>,
    pass: Option<OffscreenPass>,
}

impl<T> Default for PictureProbe<T> {
    fn default() -> Self {
        Self { texels: ReadBack::default(), pass: None }
    }
}

impl<T: Clone + Send + Sync + 'static> PictureProbe<T> {
    /// Has it drawn before the viewport `parent`, with the material that is returned.
    pub fn draw(&mut self, size: Vector2, parent: Rid, drawn_for: T) -> &mut Material {
        self.pass.take_if(|old| old.target.size != size);
        let pass = self.pass.get_or_insert_with(|| OffscreenPass::new(Offscreen::new(size, parent)));
        pass.target.redraw();
        self.texels.expect(pass.target.texture, vec2(size).as_uvec2(), drawn_for);
        &mut pass.material
    }
}
