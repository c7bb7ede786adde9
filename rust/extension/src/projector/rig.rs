//! Everything that draws one projector, and the order in which it happens.

use std::sync::Arc;

use godot::classes::SpotLight3D;
use godot::prelude::*;
use limelight_core::projector::{Pacer, Refresh};

use super::beam::Beam;
use super::clock;
use super::direct::{DirectLight, LensView, ViewEnvironment};
use super::draw_order::DrawOrder;
use super::engine_light::EngineLight;
use super::feed::Feed;
use super::shot::{Framing, Occlusion, Shot, Source};
use crate::render::LastValue;

pub struct Rig {
    engine: Option<EngineLight>,
    direct: Option<DirectLight>,
    beam: Option<Beam>,
    lens: Option<LensView>,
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

impl Rig {
    pub fn new() -> Self {
        Self {
            engine: None,
            direct: None,
            beam: None,
            lens: None,
            feed: Feed::default(),
            order: DrawOrder::shared(),
            pacer: Pacer::default(),
            refresh: Refresh::Manual,
            drawn_for: LastValue::default(),
            seen: false,
        }
    }

    pub fn picture_size(&self, source: &Source) -> Option<Vector2> {
        self.feed.size(source)
    }

    /// Call before each `draw`, whether or not the light is on.
    pub fn hold(&mut self, source: Option<&Source>, light: &Gd<SpotLight3D>) {
        self.feed.hold(source, light);
    }

    pub fn refresh(&mut self) {
        self.pacer.request();
        self.feed.retry();
        self.lens.iter_mut().for_each(LensView::refresh);
    }

    /// Call before each frame. Returns whether a picture is waiting to be drawn.
    pub fn rest(&mut self) -> bool {
        self.feed.rest();
        self.seen
            && (self.pacer.is_due(self.refresh, clock::now())
                || self.engine.as_ref().is_some_and(EngineLight::needs_frame))
    }

    pub fn is_moving(&self) -> bool {
        self.seen && self.drawn_for.last().is_some_and(|&(_, _, _, has_beam)| has_beam)
    }

    /// `None` for a light that is hidden or dark.
    pub fn draw(&mut self, shot: Option<&Shot>) {
        if let Some(shot) = shot {
            let changed =
                self.drawn_for.changes_to(&(shot.source.id(), shot.framing.clone(), shot.direct, shot.beam.is_some()));
            if changed || shot.refresh != self.refresh {
                self.pacer.request();
            }
            self.refresh = shot.refresh;
        }
        let seen = shot.and_then(|shot| Some((shot, shot.audience.as_ref()?)));
        self.seen = seen.is_some();
        let redraws = self.pacer.redraws(self.refresh, clock::now(), self.seen);
        self.engine.iter_mut().for_each(|engine| {
            if self.seen { engine.take_last_frames_picture() } else { engine.rest(self.pacer.is_stale()) }
        });

        if seen.is_none_or(|(shot, _)| shot.beam.is_none()) {
            self.beam.iter_mut().for_each(Beam::hide);
        }
        let Some((shot, audience)) = seen else {
            self.direct.iter_mut().for_each(DirectLight::hide);
            return;
        };
        let parent = self.order.gate_parent();
        let uses_shaders = shot.direct || shot.beam.is_some();
        keep(&mut self.engine, !shot.direct, EngineLight::new);
        keep(&mut self.direct, shot.direct, DirectLight::new);
        // A beam that is switched off stays, so that its shaders needn't compile again.
        let mut beam = shot.beam.map(|_| self.beam.get_or_insert_with(Beam::new));
        keep(&mut self.lens, uses_shaders && shot.occlusion != Occlusion::Off, || {
            LensView::new(self.order.lens_parent())
        });

        if redraws {
            let picture = self.feed.draw(shot, &self.order);
            self.engine.iter_mut().for_each(|engine| engine.draw_picture(shot, picture, parent));
            self.direct.iter_mut().for_each(|direct| direct.draw_picture(shot, picture, parent));
            beam.iter_mut().for_each(|beam| beam.draw_picture(shot, picture, parent));
        }
        self.engine.iter_mut().for_each(|engine| engine.show(shot));
        if uses_shaders {
            let view = ViewEnvironment::of(&audience.viewport);
            self.lens.iter_mut().for_each(|lens| lens.draw(shot, audience.frame_size));
            self.direct.iter_mut().for_each(|direct| direct.show(shot, &view, self.lens.as_ref()));
            if let Some((beam, settings)) = beam.zip(shot.beam) {
                beam.show(shot, settings, &view, self.lens.as_ref());
            }
        }
    }
}
