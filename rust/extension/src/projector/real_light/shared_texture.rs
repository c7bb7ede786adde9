//! Lets the lights that show the same picture share one texture, so that it is drawn and copied once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::atlas;
use super::light_texture::{LightTexture, TexturePlan};
use crate::projector::source::{PictureId, Reading};
use crate::projector::state::Framing;
use crate::render::Material;
use crate::runtime::{clock, shared_for_phase};

#[derive(Clone, PartialEq)]
pub enum PictureShape {
    /// A spot light's picture.
    Cone(Box<Framing>),
    /// A 2D light's picture.
    Flat { size: Vector2, is_nearest: bool },
}

/// It is equal for lights whose pictures are the same on every frame.
#[derive(Clone, PartialEq)]
pub struct PictureKey {
    picture: PictureId,
    shape: PictureShape,
    refresh: Refresh,
    /// False for a picture that is refreshed by hand, which is its light's own.
    is_shared: bool,
}

impl PictureKey {
    pub fn new(reading: &Reading, shape: PictureShape, refresh: Refresh) -> Self {
        let is_shared = refresh != Refresh::Manual || reading.source.is_still();
        Self { picture: reading.picture_id(), shape, refresh, is_shared }
    }
}

/// The first light that claims it on a frame decides what it shows. So a light whose frame is animated keeps its
/// texture, as do several that are animated alike.
#[derive(Default)]
struct SharedTexture {
    key: Option<PictureKey>,
    /// The clock's phase at the last claim, and at the last drawing.
    claimed_in: u64,
    drawn_in: u64,
    newest: Option<Rc<LightTexture>>,
    /// Where a redraw is a frame late, the texture from before a resize is shown until then.
    shown: Option<Rc<LightTexture>>,
    awaits_repack: bool,
}

impl SharedTexture {
    /// Returns whether that is another picture than it had.
    fn claim(&mut self, key: PictureKey) -> bool {
        self.claimed_in = clock().phase;
        // The atlas is repacked before viewports draw, so it can only take the last frame's picture.
        if self.awaits_repack {
            self.awaits_repack = false;
            self.shown = self.newest.clone();
            if let Some(texture) = &self.shown {
                texture.repack();
            }
        }
        let is_other = self.key.as_ref() != Some(&key);
        self.key = Some(key);
        is_other
    }
}

/// The textures that have been claimed on this frame and may be joined, by their source.
#[derive(Default)]
struct Claims(RefCell<BTreeMap<Option<InstanceId>, Vec<WeakTexture>>>);

type WeakTexture = Weak<RefCell<SharedTexture>>;

impl Claims {
    fn find(&self, key: &PictureKey) -> Option<Rc<RefCell<SharedTexture>>> {
        let claims = self.0.borrow();
        let mut candidates = claims.get(&key.picture.source)?.iter().filter_map(Weak::upgrade);
        candidates.find(|shared| shared.borrow().key.as_ref() == Some(key))
    }

    fn add(&self, key: &PictureKey, texture: &Rc<RefCell<SharedTexture>>) {
        self.0.borrow_mut().entry(key.picture.source).or_default().push(Rc::downgrade(texture));
    }
}

/// One light's use of a texture.
#[derive(Default)]
pub struct TextureUser(Option<Rc<RefCell<SharedTexture>>>);

impl TextureUser {
    /// Call it on each frame in which the light is seen. Returns whether this light has to `draw`.
    pub fn claim(&mut self, key: PictureKey, is_due: bool) -> bool {
        atlas::follow_up();
        let phase = clock().phase;
        let claims = shared_for_phase(Claims::default);
        if let Some(joined) = claims.find(&key) {
            let is_drawn = joined.borrow().drawn_in == phase;
            self.0 = Some(joined);
            return is_due && !is_drawn;
        }
        // It keeps its texture, unless another light has claimed that first, or it needs one of its own.
        let can_keep = |own: &Rc<RefCell<SharedTexture>>| {
            own.borrow().claimed_in != phase && (key.is_shared || Rc::strong_count(own) == 1)
        };
        let texture = self.0.take().filter(can_keep).unwrap_or_default();
        if key.is_shared {
            claims.add(&key, &texture);
        }
        let is_other_picture = texture.borrow_mut().claim(key);
        self.0 = Some(texture);
        is_due || is_other_picture
    }

    /// `plan` is given the share of the full size to plan for. A new texture is drawn before the viewport `parent`.
    pub fn draw(&mut self, plan: impl Fn(f32) -> TexturePlan, parent: Rid, paint: impl FnOnce(&mut Material)) {
        let Some(shared) = &self.0 else { return };
        let mut shared = shared.borrow_mut();
        let wanted = plan(1.0).size;
        let fitting = shared.newest.take().filter(|old| old.wanted == wanted && old.size() == plan(old.share).size);
        let texture = fitting.unwrap_or_else(|| {
            let share = atlas::room_for(wanted);
            Rc::new(LightTexture::new(plan(share).size, wanted, share, parent))
        });
        let shows_at_once = texture.redraw(&plan(texture.share), paint);
        if shows_at_once {
            shared.shown = Some(texture.clone());
        } else {
            shared.awaits_repack = true;
        }
        shared.newest = Some(texture);
        shared.drawn_in = clock().phase;
    }

    /// The texture that the light should hold, and keep until it holds another.
    pub fn texture(&self) -> Option<Rc<LightTexture>> {
        self.0.as_ref()?.borrow().shown.clone()
    }

    pub fn has_picture(&self) -> bool {
        self.0.is_some()
    }

    pub fn needs_frame(&self) -> bool {
        self.0.as_ref().is_some_and(|shared| shared.borrow().awaits_repack)
    }

    /// Call it on each frame in which the light is not seen. It may let go of a picture that `is_stale`: where a redraw
    /// is a frame late, a dark frame on waking is better than an old picture, and other lights' repacks needn't copy it.
    pub fn rest(&mut self, is_stale: bool) {
        if self.0.is_some() && is_stale && !atlas::keeps_unused_textures() {
            self.0 = None;
        }
    }
}
