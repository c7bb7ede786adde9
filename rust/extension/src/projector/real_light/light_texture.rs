//! A texture that the engine's lights can hold while it is redrawn.

use std::cell::{Cell, RefCell};

use godot::prelude::*;

use super::atlas::AtlasEntry;
use crate::render::{Material, Offscreen, Pass};

/// What is written into the atlas starts and ends on a multiple of this, which is one texel of its last level.
const WRITE_GRID: f32 = 16.0;

pub struct TexturePlan {
    /// Each side is a `fitting_side`.
    pub size: Vector2,
    /// The rectangle that the material's UV spans.
    pub quad: Rect2,
    /// The part that may give light. The rest is transparent, and costs nothing.
    pub lit: Rect2,
    pub mipmaps: bool,
}

pub struct LightTexture {
    /// The size that was wanted.
    pub wanted: Vector2,
    /// The share of that size that the atlas had room for.
    pub share: f32,
    pass: RefCell<Pass>,
    last_lit: Cell<Option<Rect2>>,
    /// It is dropped before the entry, so that a repack on dropping that finds the texture gone.
    target: Offscreen,
    entry: RefCell<AtlasEntry>,
}

impl LightTexture {
    pub(super) fn new(size: Vector2, wanted: Vector2, share: f32, parent: Rid) -> Self {
        let target = Offscreen::new(size, parent);
        let pass = RefCell::new(Pass::new(target.item.rid(), 0));
        Self { wanted, share, pass, last_lit: Cell::default(), target, entry: RefCell::new(AtlasEntry::new(size)) }
    }

    pub fn texture(&self) -> Rid {
        self.target.texture
    }

    pub fn size(&self) -> Vector2 {
        self.target.size
    }

    /// Returns whether the lights see the new picture in this frame, and so need no `repack`.
    pub(super) fn redraw(&self, plan: &TexturePlan, paint: impl FnOnce(&mut Material)) -> bool {
        let mut pass = self.pass.borrow_mut();
        paint(&mut pass.material);
        let last_lit = self.last_lit.replace(Some(plan.lit));
        if last_lit != Some(plan.lit) {
            pass.item.cover(&[plan.quad]);
            pass.item.clip_to(plan.lit);
        }
        self.target.redraw();
        let changed = last_lit.map_or(plan.lit, |last| last.merge(plan.lit));
        let start = (changed.position / WRITE_GRID).floor() * WRITE_GRID;
        let end = (changed.end() / WRITE_GRID).ceil() * WRITE_GRID;
        let area = Rect2::from_position_end(start, end).to_rect2i();
        self.entry.borrow_mut().write_in_place(&self.target, area, plan.mipmaps)
    }

    pub(super) fn repack(&self) {
        self.entry.borrow().repack();
    }
}
