//! Eight texels that tell a texture apart in the atlas. They are transparent, so they give no light.

use std::hash::{DefaultHasher, Hash, Hasher};

use godot::prelude::*;

use crate::render::{Item, Material, Offscreen, Program, server};

/// A texture and its mark: four texels from its top left, then four from its bottom right.
#[derive(Clone, Copy)]
pub struct Marked {
    pub texture: Rid,
    pub size: Vector2i,
    pub texels: [[u8; 4]; 8],
}

/// Draws the mark over whatever else the texture holds.
pub struct Mark {
    marked: Marked,
    _item: Item,
    _material: Material,
}

impl Mark {
    pub fn new(target: &Offscreen) -> Self {
        let (item, material) = (Item::new(target.item.rid(), 1), Material::new(Program("projector_mark.gdshader")));
        item.set_material(material.rid());
        let texels = std::array::from_fn(|index| {
            let mut hasher = DefaultHasher::new();
            (target.texture, index).hash(&mut hasher);
            // Sixteen levels, which no rounding on the way can confuse.
            let [r, g, b, ..] = hasher.finish().to_le_bytes().map(|byte| byte % 16 * 17);
            let step = Vector2::new((index % 4) as f32, 0.0);
            let place = if index < 4 { step } else { target.size - Vector2::ONE - step };
            server().canvas_item_add_rect(item.rid(), Rect2::new(place, Vector2::ONE), Color::from_rgba8(r, g, b, 0));
            [r, g, b, 0]
        });
        let marked = Marked { texture: target.texture, size: target.size.to_vector2i(), texels };
        Self { marked, _item: item, _material: material }
    }

    pub fn marked(&self) -> Marked {
        self.marked
    }
}
