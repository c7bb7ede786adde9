//! Lets the lights that show the same picture share one plate, so that it is drawn and copied once.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use godot::prelude::*;
use limelight_core::projector::Refresh;

use super::atlas;
use super::plate::{Plate, PlatePlan};
use crate::projector::source::{Source, clock};
use crate::projector::state::Framing;
use crate::render::Material;

#[derive(Clone, PartialEq)]
pub enum Look {
    Cone(Framing),
    /// A 2D light's picture, of this size.
    Flat(Vector2),
}

/// Equal for lights whose pictures are the same on every frame.
#[derive(Clone, PartialEq)]
pub struct SlideKey {
    source: Option<InstanceId>,
    look: Look,
    refresh: Refresh,
    /// A picture that is refreshed by hand is its light's own.
    is_shared: bool,
}

impl SlideKey {
    pub fn new(source: &Source, look: Look, refresh: Refresh) -> Self {
        Self { source: source.id(), look, refresh, is_shared: refresh != Refresh::Manual || source.is_still() }
    }
}

/// The first light to come in a round decides what a slide shows. So a light whose frame is animated
/// keeps its plate, as do several that are animated alike.
#[derive(Default)]
struct Slide {
    key: Option<SlideKey>,
    claimed_in: u64,
    drawn_in: u64,
    newest: Option<Rc<Plate>>,
    /// Where a redraw is a frame late, a resized plate's forerunner is shown until then.
    shown: Option<Rc<Plate>>,
    awaits_repack: bool,
}

type SlidesBySource = BTreeMap<Option<InstanceId>, Vec<Weak<RefCell<Slide>>>>;

thread_local! {
    /// A round, and the shared slides that have been claimed in it.
    static CLAIMED: RefCell<(u64, SlidesBySource)> = const { RefCell::new((0, BTreeMap::new())) };
}

#[derive(Default)]
pub struct SlideHolder(Option<Rc<RefCell<Slide>>>);

impl SlideHolder {
    /// Call on each frame in which the light is seen. Returns whether this light has to `draw`.
    pub fn claim(&mut self, key: SlideKey, is_due: bool) -> bool {
        atlas::follow_up();
        let round = clock::round();
        let joined = claimed_by_another(&key, round);
        let is_first = joined.is_none();
        let own = self
            .0
            .take()
            .filter(|own| own.borrow().claimed_in != round && (key.is_shared || Rc::strong_count(own) == 1));
        let shared = self.0.insert(joined.or(own).unwrap_or_default());
        let mut slide = shared.borrow_mut();
        if !is_first {
            return is_due && slide.drawn_in != round;
        }
        if key.is_shared {
            CLAIMED.with_borrow_mut(|(_, slides)| slides.entry(key.source).or_default().push(Rc::downgrade(shared)));
        }
        slide.claimed_in = round;
        // The atlas is repacked before viewports draw, so it can only take the last frame's picture.
        if std::mem::take(&mut slide.awaits_repack) {
            slide.shown = slide.newest.clone();
            slide.shown.iter().for_each(|plate| plate.repack());
        }
        let is_other = slide.key.as_ref() != Some(&key);
        slide.key = Some(key);
        is_due || is_other
    }

    /// A new plate is drawn before the viewport `parent`.
    pub fn draw(&mut self, plan: &PlatePlan, parent: Rid, paint: impl FnOnce(&mut Material)) {
        let Some(mut slide) = self.0.as_ref().map(|slide| slide.borrow_mut()) else { return };
        let fitting = slide.newest.take().filter(|plate| plate.size() == plan.size);
        let plate = fitting.unwrap_or_else(|| Rc::new(Plate::new(plan.size, parent)));
        if plate.redraw(plan, paint) {
            slide.shown = Some(plate.clone());
        } else {
            slide.awaits_repack = true;
        }
        (slide.newest, slide.drawn_in) = (Some(plate), clock::round());
    }

    /// What the light should hold, and keep until it holds another.
    pub fn plate(&self) -> Option<Rc<Plate>> {
        self.0.as_ref()?.borrow().shown.clone()
    }

    pub fn needs_frame(&self) -> bool {
        self.0.as_ref().is_some_and(|slide| slide.borrow().awaits_repack)
    }

    /// Call on each frame in which the light is not seen. Where a redraw is a frame late, a dark frame
    /// on waking is better than a `stale` picture, and other lights' repacks needn't copy it.
    pub fn rest(&mut self, stale: bool) {
        self.0.take_if(|_| stale && !atlas::keeps_sleepers());
    }
}

fn claimed_by_another(key: &SlideKey, round: u64) -> Option<Rc<RefCell<Slide>>> {
    CLAIMED.with_borrow_mut(|(of_round, slides)| {
        if std::mem::replace(of_round, round) != round {
            slides.clear();
        }
        let mut candidates = slides.get(&key.source).filter(|_| key.is_shared)?.iter().filter_map(Weak::upgrade);
        candidates.find(|slide| slide.borrow().key.as_ref() == Some(key))
    })
}
