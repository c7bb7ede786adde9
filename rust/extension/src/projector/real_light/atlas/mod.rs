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
use std::rc::Rc;

use godot::prelude::*;
use limelight_core::projector::shrink_to_fit;
pub use setting::register_setting;

use self::in_place::{Mark, Writer};
use self::trigger::RepackTrigger;
use crate::render::{Offscreen, Owned, largest_texture, server, vec2};
use crate::runtime::{shared_if_used, shared_while_used};

/// While the atlas holds no more of our texels than this, a light that nobody sees keeps its place there.
const ROOMY: f32 = 16.0 * 1024.0 * 1024.0;
/// Where redraws are late, lights that are off keep a picture while all our textures have no more texels than this.
const WAITING_ROOM: f32 = 4.0 * 1024.0 * 1024.0;
/// What the engine adds to each side of a texture in the atlas.
const BORDER: f32 = 32.0;

/// Our account of the engine's atlas. It goes with the last entry.
struct Atlas {
    writer: RefCell<Option<Writer>>,
    trigger: RepackTrigger,
    /// The room that our textures take.
    texels: Cell<f32>,
    /// The room of those that are gone, which the engine keeps until the next repack.
    idle_texels: Cell<f32>,
    has_warned: Cell<bool>,
    _trigger_parts: [Owned; 2],
}

impl Atlas {
    fn new() -> Self {
        let light = Owned(server().canvas_light_create());
        let texture = Owned(server().texture_2d_placeholder_create());
        Self {
            writer: RefCell::default(),
            trigger: RepackTrigger::new(light.0, texture.0),
            texels: Cell::default(),
            idle_texels: Cell::default(),
            has_warned: Cell::default(),
            _trigger_parts: [light, texture],
        }
    }
}

fn used_texels() -> f32 {
    shared_if_used::<Atlas>().map_or(0.0, |atlas| atlas.texels.get())
}

/// Whether a redraw reaches the lights in the same frame, with no repack.
pub fn writes_in_place() -> bool {
    let has_given_up = |atlas: Rc<Atlas>| atlas.writer.borrow().as_ref().is_some_and(Writer::has_given_up);
    Writer::is_possible() && setting::allows_in_place() && !shared_if_used().is_some_and(has_given_up)
}

/// Call it on each frame in which a light is seen, before that is redrawn.
pub fn follow_up() {
    if let Some(atlas) = shared_if_used::<Atlas>()
        && let Some(writer) = atlas.writer.borrow_mut().as_mut()
    {
        writer.follow_up();
    }
}

/// Whether a texture that no light shows is worth its room, so that showing it again needs no repack.
pub fn keeps_unused_textures() -> bool {
    writes_in_place() && used_texels() <= ROOMY
}

/// Whether a light that is off may keep a picture, if that takes a new texture of this size.
pub fn has_room_to_wait(size: Vector2) -> bool {
    used_texels() + (size.x + BORDER) * (size.y + BORDER) <= WAITING_ROOM
}

/// The share of `size` that a new texture can have. An atlas that outgrew the device's largest texture would blank the
/// whole view.
pub fn room_for(size: Vector2) -> f32 {
    let share = shrink_to_fit(vec2(size), used_texels(), largest_texture());
    if share < 1.0 {
        warn_of_no_room();
    }
    share
}

fn warn_of_no_room() {
    if let Some(atlas) = shared_if_used::<Atlas>() {
        if atlas.has_warned.get() {
            return;
        }
        atlas.has_warned.set(true);
    }
    godot_warn!(
        "Limelight: the projectors' pictures don't fit into this device's largest texture, so some are drawn smaller. \
         Lower frame_resolution, use smaller sources, or show fewer different pictures at once."
    );
}

/// An offscreen texture's place in the atlas. The first four texels of its top row and the last four
/// of its bottom row must give no light.
pub struct AtlasEntry {
    atlas: Rc<Atlas>,
    texels: f32,
    /// It has one while it is written in place.
    mark: Option<Mark>,
}

impl AtlasEntry {
    pub fn new(size: Vector2) -> Self {
        let atlas = shared_while_used(|| Rc::new(Atlas::new()));
        let texels = (size.x + BORDER) * (size.y + BORDER);
        atlas.texels.set(atlas.texels.get() + texels);
        atlas.idle_texels.set(0.0);
        Self { atlas, texels, mark: None }
    }

    /// Call it when `area` of the target is about to be redrawn. Unless this returns true, the lights see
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

impl Drop for AtlasEntry {
    fn drop(&mut self) {
        let atlas = &self.atlas;
        atlas.texels.set(atlas.texels.get() - self.texels);
        atlas.idle_texels.set(atlas.idle_texels.get() + self.texels);
        // Once three quarters of our room is idle, a repack gives it back.
        if atlas.idle_texels.get() > 3.0 * atlas.texels.get() {
            atlas.idle_texels.set(0.0);
            self.repack();
        }
    }
}
