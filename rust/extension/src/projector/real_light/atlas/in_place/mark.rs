//! Eight texels that tell a texture apart in the atlas. They are transparent, so they give no light.

use std::hash::{DefaultHasher, Hash, Hasher};

use godot::prelude::*;

use crate::render::{Offscreen, Pass, Program, server};

/// A texture and its mark: four texels from its top left, then four from its bottom right.
#[derive(Clone, Copy)]
pub struct MarkedTexture {
    pub texture: Rid,
    pub size: Vector2i,
    pub texels: [[u8; 4]; 8],
}

/// Draws the mark over whatever else the texture holds.
pub struct Mark {
    marked: MarkedTexture,
    _pass: Pass,
}

impl Mark {
    pub fn new(target: &Offscreen) -> Self {
        let mut pass = Pass::new(target.item.rid(), 1);
        pass.material.set_shader(Program("projector_mark.gdshader"));
        let texels = std::array::from_fn(|index| texel(target.texture, index));
        for (index, [r, g, b, a]) in texels.into_iter().enumerate() {
            let step = Vector2::new((index % 4) as f32, 0.0);
            let place = if index < 4 { step } else { target.size - Vector2::ONE - step };
            server().canvas_item_add_rect(
                pass.item.rid(),
                Rect2::new(place, Vector2::ONE),
                Color::from_rgba8(r, g, b, a),
            );
        }
        Self { marked: MarkedTexture { texture: target.texture, size: target.size.to_vector2i(), texels }, _pass: pass }
    }

    pub fn marked(&self) -> MarkedTexture {
        self.marked
    }
}

/// One texel of a texture's mark. Each channel has one of sixteen levels, which no rounding on the way can confuse.
fn texel(texture: Rid, index: usize) -> [u8; 4] {
    let mut hasher = DefaultHasher::new();
    (texture, index).hash(&mut hasher);
    let [r, g, b, ..] = hasher.finish().to_le_bytes().map(|byte| byte % 16 * 17);
    [r, g, b, 0]
}
