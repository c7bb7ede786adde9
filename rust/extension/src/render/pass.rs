//! A canvas item that is drawn with a shader.

use godot::prelude::*;

use super::item::Item;
use super::material::Material;
use super::shaders::Program;

pub struct Pass {
    pub item: Item,
    pub material: Material,
}

impl Pass {
    /// Its material has no shader until one is set. See `Item::new` for the arguments.
    pub fn new(parent: Rid, index: i32) -> Self {
        let item = Item::new(parent, index);
        let material = Material::default();
        item.set_material(material.rid());
        Self { item, material }
    }
}

/// A pass that is made when it is first shown, so that its shader is never compiled if it isn't.
pub struct LazyPass {
    parent: Rid,
    index: i32,
    program: Program,
    pass: Option<Pass>,
}

impl LazyPass {
    pub fn new(parent: Rid, index: i32, program: Program) -> Self {
        Self { parent, index, program, pass: None }
    }

    pub fn hide(&mut self) {
        if let Some(pass) = &mut self.pass {
            pass.item.show(false);
        }
    }

    /// Shows it on these rectangles.
    pub fn cover(&mut self, rects: &[Rect2]) -> &mut Pass {
        let pass = self.pass.get_or_insert_with(|| Pass::new(self.parent, self.index));
        pass.material.set_shader(self.program);
        pass.item.show(true);
        pass.item.cover(rects);
        pass
    }
}
