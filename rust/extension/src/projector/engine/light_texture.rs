//! A texture that the engine's lights can hold while it is redrawn.

use std::cell::{Cell, RefCell};

use godot::prelude::*;

use super::atlas::Entry;
use crate::render::{Item, Material, Offscreen, server};

pub struct TexturePlan {
    /// Each side a `fitting_side`.
    pub size: Vector2,
    /// What the material's UV spans.
    pub quad: Rect2,
    /// The part that may give light. The rest is transparent, and costs nothing.
    pub lit: Rect2,
    pub mipmaps: bool,
}

pub struct LightTexture {
    /// The size that was wanted, and the share of it that the atlas had room for.
    pub wanted: Vector2,
    pub share: f32,
    item: Item,
    material: RefCell<Material>,
    last_lit: Cell<Option<Rect2>>,
    /// Before the entry, so that a repack on dropping that finds the texture gone.
    target: Offscreen,
    entry: RefCell<Entry>,
}

impl LightTexture {
    pub(super) fn new(size: Vector2, wanted: Vector2, share: f32, parent: Rid) -> Self {
        let (target, material) = (Offscreen::new(size, parent), Material::default());
        let item = Item::new(target.item.rid(), 0);
        server().canvas_item_set_clip(item.rid(), true);
        Self {
            wanted,
            share,
            item,
            material: material.into(),
            last_lit: Cell::default(),
            target,
            entry: Entry::new(size).into(),
        }
    }

    pub fn texture(&self) -> Rid {
        self.target.texture
    }

    pub fn size(&self) -> Vector2 {
        self.target.size
    }

    /// Returns whether the lights see the new picture in this frame, and so need no `repack`.
    pub(super) fn redraw(&self, plan: &TexturePlan, paint: impl FnOnce(&mut Material)) -> bool {
        paint(&mut self.material.borrow_mut());
        let last_lit = self.last_lit.replace(Some(plan.lit));
        if last_lit != Some(plan.lit) {
            self.item.set_material(self.material.borrow().rid());
            self.item.cover(&[plan.quad]);
            server().canvas_item_set_custom_rect_ex(self.item.rid(), true).rect(plan.lit).done();
        }
        self.target.redraw();
        let changed = last_lit.map_or(plan.lit, |last| last.merge(plan.lit));
        let (from, to) = ((changed.position / 16.0).floor() * 16.0, (changed.end() / 16.0).ceil() * 16.0);
        let area = Rect2i::new(from.to_vector2i(), (to - from).to_vector2i());
        self.entry.borrow_mut().write_in_place(&self.target, area, plan.mipmaps)
    }

    pub(super) fn repack(&self) {
        self.entry.borrow().repack();
    }
}
