//! Everything that draws one projector, and the order in which it happens.

use std::sync::Arc;

use godot::prelude::*;
use limelight_core::projector::{Pacer, Refresh};

use super::beam::Beam;
use super::bounce::Bounce;
use super::direct::{DirectLight, LensUse, LensView, SharedScene, Surroundings};
use super::engine::EngineLight;
use super::framed_picture::{FramedPicture, FramingPlan};
use super::glare::Glare;
use super::settings::Settings;
use super::source::{DrawOrder, Feed, Source, TextureDraw, rounds};
use super::state::{Occlusion, PictureId, ProjectorState};
use crate::render::LastValue;

pub struct ProjectorRenderer {
    engine: Option<EngineLight>,
    direct: Option<DirectLight>,
    beam: Option<Beam>,
    glare: Option<Glare>,
    bounce: Option<Bounce>,
    /// For the glare and the bounce.
    colors: Option<FramedPicture>,
    lens: Option<LensView>,
    scene: Option<SharedScene>,
    feed: Feed,
    order: Arc<DrawOrder>,
    pacer: Pacer,
    refresh: Refresh,
    /// What the picture was drawn for: itself, and whether for direct, a beam and `colors`.
    drawn_for: LastValue<(PictureId, [bool; 3])>,
    seen: bool,
}

/// Keeps a part for as long as it is `wanted`.
fn keep<T>(slot: &mut Option<T>, wanted: bool, create: impl FnOnce() -> T) {
    *slot = wanted.then(|| slot.take().unwrap_or_else(create));
}

impl ProjectorRenderer {
    pub fn new() -> Self {
        Self {
            engine: None,
            direct: None,
            beam: None,
            glare: None,
            bounce: None,
            colors: None,
            lens: None,
            scene: None,
            feed: Feed::default(),
            order: DrawOrder::shared(),
            pacer: Pacer::default(),
            refresh: Refresh::Manual,
            drawn_for: LastValue::default(),
            seen: false,
        }
    }

    /// Call before each `draw`, whether or not the light is on.
    pub fn hold(&mut self, source: Option<&Source>, light: InstanceId) {
        self.feed.hold(source, light);
    }

    pub fn refresh(&mut self) {
        self.pacer.request();
        self.lens.iter_mut().for_each(LensView::refresh);
    }

    /// Call before each frame. Returns whether a picture is waiting to be drawn.
    pub fn rest(&mut self) -> bool {
        self.feed.rest();
        self.seen
            && (self.pacer.is_due(self.refresh, rounds::now())
                || self.engine.as_ref().is_some_and(EngineLight::needs_frame))
    }

    /// Call after each `draw`.
    pub fn take_texture_draw(&mut self) -> Option<TextureDraw> {
        self.feed.take_texture_draw()
    }

    /// Whether it has drawn with these parts, and so compiled their shaders. The glare may never have faced a camera.
    pub fn has_drawn(&self, settings: &Settings) -> bool {
        let parts = [(settings.beam.is_some(), self.beam.is_some()), (settings.bounce > 0.0, self.bounce.is_some())];
        (self.engine.is_some() || self.direct.is_some())
            && settings.glare == 0.0
            && parts.iter().all(|&(is_on, has)| has || !is_on)
    }

    pub fn is_moving(&self) -> bool {
        self.seen && (self.bounce.is_some() || self.drawn_for.last().is_some_and(|(_, [_, has_beam, _])| *has_beam))
    }

    /// `None` for a light that is hidden or dark.
    pub fn draw(&mut self, state: Option<&ProjectorState>) {
        if let Some(state) = state {
            let users = [state.direct, state.beam.is_some(), state.glare + state.bounce > 0.0];
            let changed = self.drawn_for.changes_to(&(state.picture_id(), users));
            if changed || state.refresh != self.refresh {
                self.pacer.request();
            }
            self.refresh = state.refresh;
        }
        let seen = state.and_then(|state| Some((state, state.viewers.as_ref()?)));
        self.seen = seen.is_some();
        let redraws = self.pacer.redraws(self.refresh, rounds::now(), self.seen);
        let Some((state, viewers)) = seen else {
            self.engine.iter_mut().for_each(|engine| engine.rest(self.pacer.is_stale()));
            self.direct.iter_mut().for_each(DirectLight::hide);
            self.beam.iter_mut().for_each(Beam::hide);
            self.glare.iter_mut().for_each(Glare::hide);
            self.bounce.iter_mut().for_each(Bounce::hide);
            self.lens.take_if(LensView::rest);
            return;
        };
        keep(&mut self.engine, !state.direct, EngineLight::new);
        keep(&mut self.direct, state.direct, DirectLight::new);
        keep(&mut self.beam, state.beam.is_some(), Beam::new);
        keep(&mut self.glare, state.glare > 0.0, Glare::new);
        keep(&mut self.bounce, state.bounce > 0.0, || Bounce::new(self.order.last_parent()));
        let has_spill = self.glare.is_some() || self.bounce.is_some();
        self.colors.take_if(|_| !has_spill);
        let uses_shaders = state.direct || self.beam.is_some() || has_spill;

        self.draw_pictures(state, redraws, uses_shaders);
        self.engine.iter_mut().for_each(|engine| engine.show(state));
        keep(&mut self.scene, uses_shaders, SharedScene::get);
        match self.scene.as_ref().map(|scene| Surroundings::of(state, viewers, scene)) {
            Some(surroundings) => self.show_shaders(state, &surroundings, viewers.frame_size),
            None => self.lens = None,
        }
    }

    fn draw_pictures(&mut self, state: &ProjectorState, is_due: bool, uses_shaders: bool) {
        let engine_redraws = self.engine.as_mut().is_some_and(|engine| engine.wants_picture(state, is_due));
        if !(engine_redraws || is_due && uses_shaders) {
            return;
        }
        let (picture, parent) = (self.feed.draw(&state.reading, &self.order), self.order.framed_parent());
        if engine_redraws {
            self.engine.iter_mut().for_each(|engine| engine.draw_picture(state, picture, parent));
        }
        if is_due {
            self.direct.iter_mut().for_each(|direct| direct.draw_picture(state, picture, parent));
            self.beam.iter_mut().for_each(|beam| beam.draw_picture(state, picture, parent));
            if self.glare.is_some() || self.bounce.is_some() {
                let plan = FramingPlan::colors(&state.framing);
                FramedPicture::draw(&mut self.colors, &plan, &state.framing, picture, parent);
            }
        }
    }

    fn show_shaders(&mut self, state: &ProjectorState, surroundings: &Surroundings, size_on_screen: f32) {
        let for_direct = self.direct.as_mut().and_then(|direct| direct.prepare(state, surroundings));
        let for_shadows = for_direct.max(self.beam.as_ref().map(|_| LensUse::Depth));
        let for_shadows = for_shadows.filter(|_| state.occlusion != Occlusion::Off);
        let lens_use = for_shadows.max(self.bounce.as_ref().map(|_| LensUse::Bounce));
        self.lens = lens_use.and_then(|_| self.lens.take().or_else(|| LensView::new(surroundings)));
        if let Some((lens, lens_use)) = self.lens.as_mut().zip(lens_use) {
            lens.draw(state, surroundings, lens_use, size_on_screen);
        }

        let shadows = self.lens.as_ref().filter(|_| for_shadows.is_some());
        let shafts = self.beam.as_ref().filter(|_| !Beam::draws_own_shafts());
        self.direct.iter_mut().for_each(|direct| direct.show(state, surroundings, shadows, shafts));
        self.beam.iter_mut().for_each(|beam| beam.show(state, surroundings, shadows));
        let Some(colors) = self.colors.as_ref().map(FramedPicture::texture) else { return };
        self.glare.iter_mut().for_each(|glare| glare.show(state, surroundings, colors));
        if let Some((bounce, lens)) = self.bounce.as_mut().zip(self.lens.as_ref()) {
            bounce.show(state, surroundings, lens, colors);
        }
    }
}
