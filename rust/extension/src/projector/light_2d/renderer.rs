//! Draws a 2D light's picture when it is due.

use std::rc::Rc;
use std::sync::Arc;

use godot::prelude::*;
use limelight_core::projector::{Pacer, Refresh, enlargement, padded_side};

use crate::projector::engine::{LightTexture, PictureKey, PictureShape, TexturePlan, TextureUser};
use crate::projector::source::{DrawOrder, Feed, Reading, TextureDraw, rounds};
use crate::render::{Program, vec2};

const LONGEST_SIDE: f32 = 4096.0;

/// What the light is asked to draw on one frame.
pub struct Light2DState {
    pub reading: Reading,
    /// The texels that the texture should have for each of the picture's pixels.
    pub sharpness: f32,
    pub refresh: Refresh,
    pub is_seen: bool,
}

pub struct Light2DRenderer {
    user: TextureUser,
    feed: Feed,
    order: Arc<DrawOrder>,
    pacer: Pacer,
    refresh: Refresh,
    seen: bool,
    /// The sizes of the newest texture and of the one before, which may still show, each with its enlargement.
    factors: [(Vector2, f32); 2],
}

impl Light2DRenderer {
    pub fn new() -> Self {
        Self {
            user: TextureUser::default(),
            feed: Feed::default(),
            order: DrawOrder::shared(),
            pacer: Pacer::default(),
            refresh: Refresh::Manual,
            seen: false,
            factors: Default::default(),
        }
    }

    pub fn refresh(&mut self) {
        self.pacer.request();
    }

    /// Call before each frame. Returns whether a picture is waiting to be drawn.
    pub fn rest(&mut self) -> bool {
        self.feed.rest();
        self.seen && (self.pacer.is_due(self.refresh, rounds::now()) || self.user.needs_frame())
    }

    /// With its texels for each of the picture's pixels.
    pub fn texture(&self) -> Option<(Rc<LightTexture>, f32)> {
        let texture = self.user.texture()?;
        let factor = self.factors.iter().find(|(size, _)| *size == texture.wanted).map_or(1.0, |(_, factor)| *factor);
        Some((texture.clone(), factor * texture.share))
    }

    /// `None` for a light whose source is gone.
    pub fn draw(&mut self, state: Option<&Light2DState>, light: InstanceId) -> Option<TextureDraw> {
        self.feed.hold(state.map(|state| &state.reading.source), light);
        self.seen = state.is_some_and(|state| state.is_seen);
        let Some(state) = state else {
            self.user = TextureUser::default();
            return None;
        };
        self.refresh = state.refresh;
        let is_due = self.pacer.redraws(state.refresh, rounds::now(), self.seen);
        if !self.seen {
            self.user.rest(self.pacer.is_stale());
            return None;
        }
        let reading = &state.reading;
        let factor = enlargement(vec2(reading.size), state.sharpness);
        let size = reading.size * factor;
        if self.factors[0] != (plan(size).size, factor) {
            self.factors = [(plan(size).size, factor), self.factors[0]];
        }
        if self.user.claim(PictureKey::new(reading, PictureShape::Flat(size, reading.nearest), state.refresh), is_due) {
            let picture = self.feed.draw(reading, &self.order);
            self.user.draw(
                |share| plan(size * share),
                self.order.framed_parent(),
                |material| {
                    material.choose(Program("projector_2d.gdshader"), None);
                    material.set("picture", picture.texture);
                    material.set("original", picture.original);
                    material.set("picture_is_linear", picture.linear);
                    material.set("picture_is_nearest", reading.nearest);
                    material.set("shift", shift(factor, reading.nearest));
                },
            );
        }
        self.feed.take_texture_draw()
    }
}

/// How far an enlarged texture's picture is moved back, and its light forward, in the picture's pixels. Without it the
/// engine's filtering would smooth the picture a second time.
pub fn shift(factor: f32, nearest: bool) -> f32 {
    if factor > 1.0 && !nearest { 0.5 / factor } else { 0.0 }
}

/// A picture of this size in the middle of the texture.
fn plan(picture: Vector2) -> TexturePlan {
    let picture = (picture * (LONGEST_SIDE / picture.x.max(picture.y)).min(1.0)).round().coord_max(Vector2::ONE);
    let size = Vector2::new(padded_side(picture.x), padded_side(picture.y));
    let quad = Rect2::new((size - picture) / 2.0, picture);
    TexturePlan { size, quad, lit: quad, mipmaps: false }
}
