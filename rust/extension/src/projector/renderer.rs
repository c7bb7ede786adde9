//! Everything that draws one projector, and the order in which it happens.

use std::sync::Arc;

use godot::prelude::*;
use limelight_core::projector::{Pacer, Refresh};

use super::beam::Beam;
use super::direct::{DirectLight, LensUse, LensView, SharedScene, Surroundings};
use super::engine::EngineLight;
use super::source::{DrawOrder, Feed, Source, TextureDraw, rounds};
use super::state::{Framing, Occlusion, ProjectorState};
use crate::render::LastValue;

pub struct ProjectorRenderer {
    engine: Option<EngineLight>,
    direct: Option<DirectLight>,
    beam: Option<Beam>,
    lens: Option<LensView>,
    scene: Option<SharedScene>,
    feed: Feed,
    order: Arc<DrawOrder>,
    pacer: Pacer,
    refresh: Refresh,
    /// What the picture was drawn for: source, framing, direct, beam.
    drawn_for: LastValue<(Option<InstanceId>, Framing, bool, bool)>,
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

    pub fn is_moving(&self) -> bool {
        self.seen && self.drawn_for.last().is_some_and(|&(_, _, _, has_beam)| has_beam)
    }

    /// `None` for a light that is hidden or dark.
    pub fn draw(&mut self, state: Option<&ProjectorState>) {
        if let Some(state) = state {
            let changed = self.drawn_for.changes_to(&(
                state.source.id(),
                state.framing.clone(),
                state.direct,
                state.beam.is_some(),
            ));
            if changed || state.refresh != self.refresh {
                self.pacer.request();
            }
            self.refresh = state.refresh;
        }
        let seen = state.and_then(|state| Some((state, state.viewers.as_ref()?)));
        self.seen = seen.is_some();
        let redraws = self.pacer.redraws(self.refresh, rounds::now(), self.seen);
        if seen.is_none_or(|(state, _)| state.beam.is_none()) {
            self.beam.iter_mut().for_each(Beam::hide);
        }
        let Some((state, viewers)) = seen else {
            self.engine.iter_mut().for_each(|engine| engine.rest(self.pacer.is_stale()));
            self.direct.iter_mut().for_each(DirectLight::hide);
            self.lens.take_if(LensView::rest);
            return;
        };
        let parent = self.order.framed_parent();
        let uses_shaders = state.direct || state.beam.is_some();
        keep(&mut self.engine, !state.direct, EngineLight::new);
        keep(&mut self.direct, state.direct, DirectLight::new);
        // A beam that is switched off stays, so that its shaders needn't compile again.
        let mut beam = state.beam.map(|_| self.beam.get_or_insert_with(Beam::new));

        let engine_redraws = self.engine.as_mut().is_some_and(|engine| engine.wants_picture(state, redraws));
        let shaders_redraw = redraws && uses_shaders;
        if engine_redraws || shaders_redraw {
            let picture = self.feed.draw(&state.source, state.framing.picture_size, &self.order);
            if engine_redraws {
                self.engine.iter_mut().for_each(|engine| engine.draw_picture(state, picture, parent));
            }
            if shaders_redraw {
                self.direct.iter_mut().for_each(|direct| direct.draw_picture(state, picture, parent));
                beam.iter_mut().for_each(|beam| beam.draw_picture(state, picture, parent));
            }
        }
        self.engine.iter_mut().for_each(|engine| engine.show(state));
        keep(&mut self.scene, uses_shaders, SharedScene::get);
        let Some(scene) = &self.scene else { return self.lens = None };
        let surroundings = Surroundings::of(state, viewers, scene);
        let for_direct = self.direct.as_mut().and_then(|direct| direct.prepare(state, &surroundings));
        let lens_use = for_direct.max(beam.is_some().then_some(LensUse::Depth));
        let wants_lens = lens_use.is_some() && state.occlusion != Occlusion::Off;
        self.lens = wants_lens.then(|| self.lens.take().or_else(|| LensView::new(&surroundings))).flatten();
        if let Some((lens, lens_use)) = self.lens.as_mut().zip(lens_use) {
            lens.draw(state, &surroundings, lens_use, viewers.frame_size);
        }
        self.direct.iter_mut().for_each(|direct| direct.show(state, &surroundings, self.lens.as_ref()));
        if let Some((beam, settings)) = beam.zip(state.beam) {
            beam.show(state, settings, &surroundings, self.lens.as_ref());
        }
    }
}
