//! Lets the lights that show the same picture share one texture, so that it is drawn and copied once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::atlas;
use super::light_texture::{LightTexture, TexturePlan};
use crate::projector::source::{Reading, TreatmentKey, rounds};
use crate::projector::state::Framing;
use crate::render::Material;

#[derive(Clone, PartialEq)]
pub enum PictureShape {
    Cone(Framing),
    /// A 2D light's picture, of this size, and whether its pixels show as squares.
    Flat(Vector2, bool),
}

/// Equal for lights whose pictures are the same on every frame.
#[derive(Clone, PartialEq)]
pub struct PictureKey {
    source: Option<InstanceId>,
    treatment: TreatmentKey,
    shape: PictureShape,
    refresh: Refresh,
    /// A picture that is refreshed by hand is its light's own.
    is_shared: bool,
}

impl PictureKey {
    pub fn new(reading: &Reading, shape: PictureShape, refresh: Refresh) -> Self {
        let is_shared = refresh != Refresh::Manual || reading.source.is_still();
        Self { source: reading.source.id(), treatment: reading.treatment_key(), shape, refresh, is_shared }
    }
}

/// The first light to come in a round decides what it shows. So a light whose frame is animated
/// keeps its texture, as do several that are animated alike.
#[derive(Default)]
struct SharedTexture {
    key: Option<PictureKey>,
    claimed_in: u64,
    drawn_in: u64,
    newest: Option<Rc<LightTexture>>,
    /// Where a redraw is a frame late, the texture from before a resize is shown until then.
    shown: Option<Rc<LightTexture>>,
    awaits_repack: bool,
}

type TexturesBySource = BTreeMap<Option<InstanceId>, Vec<Weak<RefCell<SharedTexture>>>>;

thread_local! {
    /// A round, and the shared textures that have been claimed in it.
    static CLAIMED: RefCell<(u64, TexturesBySource)> = const { RefCell::new((0, BTreeMap::new())) };
}

#[derive(Default)]
pub struct TextureUser(Option<Rc<RefCell<SharedTexture>>>);

impl TextureUser {
    /// Call on each frame in which the light is seen. Returns whether this light has to `draw`.
    pub fn claim(&mut self, key: PictureKey, is_due: bool) -> bool {
        atlas::follow_up();
        let round = rounds::round();
        let joined = claimed_by_another(&key, round);
        let is_first = joined.is_none();
        let own = self
            .0
            .take()
            .filter(|own| own.borrow().claimed_in != round && (key.is_shared || Rc::strong_count(own) == 1));
        let cell = self.0.insert(joined.or(own).unwrap_or_default());
        let mut shared = cell.borrow_mut();
        if !is_first {
            return is_due && shared.drawn_in != round;
        }
        if key.is_shared {
            CLAIMED.with_borrow_mut(|(_, textures)| textures.entry(key.source).or_default().push(Rc::downgrade(cell)));
        }
        shared.claimed_in = round;
        // The atlas is repacked before viewports draw, so it can only take the last frame's picture.
        if std::mem::take(&mut shared.awaits_repack) {
            shared.shown = shared.newest.clone();
            shared.shown.iter().for_each(|texture| texture.repack());
        }
        let is_other = shared.key.as_ref() != Some(&key);
        shared.key = Some(key);
        is_due || is_other
    }

    /// `plan` is given the share of the full size to plan for. A new texture is drawn before the viewport `parent`.
    pub fn draw(&mut self, plan: impl Fn(f32) -> TexturePlan, parent: Rid, paint: impl FnOnce(&mut Material)) {
        let Some(mut shared) = self.0.as_ref().map(|shared| shared.borrow_mut()) else { return };
        let wanted = plan(1.0).size;
        let fitting = shared.newest.take().filter(|old| old.wanted == wanted && old.size() == plan(old.share).size);
        let texture = fitting.unwrap_or_else(|| {
            let share = atlas::room_for(wanted);
            Rc::new(LightTexture::new(plan(share).size, wanted, share, parent))
        });
        if texture.redraw(&plan(texture.share), paint) {
            shared.shown = Some(texture.clone());
        } else {
            shared.awaits_repack = true;
        }
        (shared.newest, shared.drawn_in) = (Some(texture), rounds::round());
    }

    /// What the light should hold, and keep until it holds another.
    pub fn texture(&self) -> Option<Rc<LightTexture>> {
        self.0.as_ref()?.borrow().shown.clone()
    }

    pub fn needs_frame(&self) -> bool {
        self.0.as_ref().is_some_and(|shared| shared.borrow().awaits_repack)
    }

    /// Call on each frame in which the light is not seen. Where a redraw is a frame late, a dark frame
    /// on waking is better than a `stale` picture, and other lights' repacks needn't copy it.
    pub fn rest(&mut self, stale: bool) {
        self.0.take_if(|_| stale && !atlas::keeps_sleepers());
    }
}

fn claimed_by_another(key: &PictureKey, round: u64) -> Option<Rc<RefCell<SharedTexture>>> {
    CLAIMED.with_borrow_mut(|(of_round, textures)| {
        if std::mem::replace(of_round, round) != round {
            textures.clear();
        }
        let mut candidates = textures.get(&key.source).filter(|_| key.is_shared)?.iter().filter_map(Weak::upgrade);
        candidates.find(|shared| shared.borrow().key.as_ref() == Some(key))
    })
}
