//! Draws the sun's picture when it is due, and casts it on every frame.

use std::rc::Rc;

use godot::prelude::*;
use limelight_core::projector::{Pacer, Refresh, SunShare};

use super::caster::{Caster, Casting};
use super::pattern::{LimelightPatternTexture, PatternOptions, PatternPass};
use super::probes::Probes;
use super::slide::{Slide, SlideOptions};
use crate::projector::scene::WorldCameras;
use crate::projector::source::{DrawOrder, Feed, PictureId, Reading};
use crate::render::LastValue;
use crate::runtime::{clock, in_editor};

/// What the light is asked to draw on one frame.
#[derive(Clone, PartialEq)]
pub struct SunState {
    pub casting: Casting,
    pub content: Content,
    pub refresh: Refresh,
}

/// A change to any of these has the picture drawn again, whatever the refresh mode.
#[derive(Clone, Copy, PartialEq)]
pub struct Content {
    pub picture: PictureId,
    pub slide: SlideOptions,
    /// `None` if the source is another.
    pub pattern: Option<PatternOptions>,
}

pub struct SunRenderer {
    caster: Caster,
    slide: Option<Slide>,
    pub feed: Feed,
    pattern: PatternPass,
    order: Rc<DrawOrder>,
    pacer: Pacer,
    content: LastValue<Content>,
    /// `None` while no camera sees the picture.
    refresh: Option<Refresh>,
}

impl SunRenderer {
    pub fn new(pattern: Gd<LimelightPatternTexture>) -> Self {
        Self {
            caster: Caster::new(),
            slide: None,
            feed: Feed::default(),
            pattern: PatternPass::new(pattern),
            order: DrawOrder::shared(),
            pacer: Pacer::default(),
            content: LastValue::default(),
            refresh: None,
        }
    }

    pub fn refresh(&mut self) {
        self.pacer.request();
    }

    /// Call it on each tick. Returns whether a picture is waiting to be drawn.
    pub fn rest(&mut self) -> bool {
        self.feed.rest();
        self.refresh.is_some_and(|refresh| self.pacer.is_due(refresh, clock().game_time))
    }

    pub fn is_in_color(&self) -> bool {
        self.caster.sun_count() == SunShare::COLORS.len()
    }

    pub fn hide(&mut self) {
        self.caster.hide();
        self.refresh = None;
    }

    /// `phase` is that of the pattern. There are `probes` once the game has asked for the light, which counts as seeing it.
    pub fn draw(
        &mut self,
        state: &SunState,
        reading: &Reading,
        phase: f64,
        world: &WorldCameras,
        probes: Option<&mut Probes>,
    ) {
        let cameras: Vec<_> = world.all.iter().filter(|camera| camera.cull_mask & state.casting.layers != 0).collect();
        if self.content.changes_to(&state.content) {
            self.pacer.request();
        }
        // The editor's camera preview draws from a camera that no viewport reports.
        let is_seen = in_editor() || !cameras.is_empty() || probes.is_some();
        self.refresh = is_seen.then_some(state.refresh);
        self.slide.take_if(|slide| slide.picture_size() != reading.size);
        let is_due = self.pacer.redraws(state.refresh, clock().game_time, is_seen || self.slide.is_none());
        let slide = self.slide.get_or_insert_with(|| Slide::new(reading.size, self.order.framed_parent()));
        if is_due {
            if let Some(options) = state.content.pattern {
                self.pattern.draw(options, phase, self.order.lens_parent());
            }
            let picture = self.feed.draw(reading, &self.order);
            slide.draw(picture, state.content.slide);
            if let Some(probes) = probes {
                probes.copy_picture(picture, reading.size, state.content.slide, self.order.framed_parent());
            }
        }
        self.caster.draw(&state.casting, slide, &cameras);
    }
}
