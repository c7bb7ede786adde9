//! Keeps the engine's copy of a light's texture current.
//!
//! The engine copies the textures of lights and decals into one atlas, and only when it repacks all of
//! them. Asking for a repack always works, a frame late. `in_place` has neither the cost nor the lag,
//! and is the only code that depends on the atlas's internals.

#[cfg_attr(target_family = "wasm", path = "never_in_place.rs")]
mod in_place;
mod setting;
mod trigger;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::prelude::*;
use limelight_core::projector::shrink_to_fit;
pub use setting::register_setting;

use self::in_place::{Mark, Writer};
use self::trigger::Trigger;
use crate::render::{Offscreen, Owned, largest_texture, server, vec2};

/// While the atlas holds no more of our texels than this, a sleeping light keeps its place there.
const ROOMY: f32 = 16.0 * 1024.0 * 1024.0;

thread_local! {
    static SHARED: RefCell<Weak<Atlas>> = const { RefCell::new(Weak::new()) };
}

struct Atlas {
    writer: RefCell<Option<Writer>>,
    trigger: Trigger,
    texels: Cell<f32>,
    /// Of textures that are gone. The engine keeps their room until the next repack.
    idle_texels: Cell<f32>,
    has_warned: Cell<bool>,
    _trigger_parts: [Owned; 2],
}

impl Atlas {
    fn shared() -> Rc<Self> {
        Self::existing().unwrap_or_else(|| {
            let (light, texture) = (server().canvas_light_create(), server().texture_2d_placeholder_create());
            let atlas = Rc::new(Self {
                writer: RefCell::default(),
                trigger: Trigger::new(light, texture),
                texels: Cell::default(),
                idle_texels: Cell::default(),
                has_warned: Cell::default(),
                _trigger_parts: [Owned(light), Owned(texture)],
            });
            SHARED.set(Rc::downgrade(&atlas));
            atlas
        })
    }

    fn existing() -> Option<Rc<Self>> {
        SHARED.with_borrow(Weak::upgrade)
    }
}

/// Whether a redraw reaches the lights in the same frame, with no repack.
pub fn writes_in_place() -> bool {
    let has_given_up = |atlas: Rc<Atlas>| atlas.writer.borrow().as_ref().is_some_and(Writer::has_given_up);
    Writer::is_possible() && setting::allows_in_place() && !Atlas::existing().is_some_and(has_given_up)
}

/// Call on each frame in which a light is seen, before it is redrawn.
pub fn follow_up() {
    Atlas::existing().iter().for_each(|atlas| atlas.writer.borrow_mut().iter_mut().for_each(Writer::follow_up));
}

/// Whether a texture that no light shows is worth its room, so that waking needs no repack.
pub fn keeps_sleepers() -> bool {
    writes_in_place() && Atlas::existing().is_none_or(|atlas| atlas.texels.get() <= ROOMY)
}

/// The share of `size` that a new texture can have. An atlas that outgrew the device's largest texture would blank the
/// whole view.
pub fn room_for(size: Vector2) -> f32 {
    let atlas = Atlas::existing();
    let used = atlas.as_ref().map_or(0.0, |atlas| atlas.texels.get());
    let share = shrink_to_fit(vec2(size), used, largest_texture());
    if share < 1.0 && atlas.is_none_or(|atlas| !atlas.has_warned.replace(true)) {
        godot_warn!(
            "Limelight: the projectors' pictures don't fit into this device's largest texture, so some are drawn smaller. \
             Lower frame_resolution, use smaller sources, or show fewer different pictures at once."
        );
    }
    share
}

/// An offscreen texture's place in the atlas. The first four texels of its top row and the last four
/// of its bottom row must give no light.
pub struct Entry {
    atlas: Rc<Atlas>,
    texels: f32,
    /// While the texture is written in place.
    mark: Option<Mark>,
}

impl Entry {
    pub fn new(size: Vector2) -> Self {
        let (atlas, texels) = (Atlas::shared(), (size.x + 32.0) * (size.y + 32.0));
        atlas.texels.set(atlas.texels.get() + texels);
        atlas.idle_texels.set(0.0);
        Self { atlas, texels, mark: None }
    }

    /// Call when `area` of the target is about to be redrawn. Unless this returns true, the lights see
    /// the new picture only after a `repack` on a later frame.
    pub fn write_in_place(&mut self, target: &Offscreen, area: Rect2i, mipmaps: bool) -> bool {
        if !writes_in_place() {
            self.mark = None;
            return false;
        }
        let is_new = self.mark.is_none();
        let mark = self.mark.get_or_insert_with(|| Mark::new(target));
        let mut writer = self.atlas.writer.borrow_mut();
        writer.get_or_insert_with(|| Writer::new(self.atlas.trigger)).write(mark, area, mipmaps, is_new);
        true
    }

    /// Has the engine copy every texture again, before any viewport is next drawn.
    pub fn repack(&self) {
        self.atlas.trigger.pull();
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        let atlas = &self.atlas;
        atlas.texels.set(atlas.texels.get() - self.texels);
        atlas.idle_texels.set(atlas.idle_texels.get() + self.texels);
        if atlas.idle_texels.get() > 3.0 * atlas.texels.get() {
            atlas.idle_texels.set(0.0);
            self.repack();
        }
    }
}
