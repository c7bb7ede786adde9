//! Draws a 2D light's picture when it is due.

use std::rc::Rc;

use godot::prelude::*;
use limelight_core::projector::{Pacer, Refresh, enlargement, padded_side};

use crate::projector::real_light::{LightTexture, PictureKey, PictureShape, TexturePlan, TextureUser, atlas};
use crate::projector::source::{DrawOrder, Feed, Reading};
use crate::render::{Material, Program, vec2};
use crate::runtime::clock;

pub const SHADER: Program = Program("projector_2d.gdshader");

/// What the light is asked to draw on one frame.
pub struct Light2DState {
    pub reading: Reading,
    /// The texels that the texture should have for each of the picture's pixels.
    pub sharpness: f32,
    pub refresh: Refresh,
    pub is_on: bool,
    pub is_seen: bool,
}

/// The size of a texture, and its texels for each of the picture's pixels.
#[derive(Clone, Copy, Default, PartialEq)]
struct Enlargement {
    texture_size: Vector2,
    factor: f32,
}

pub struct Light2DRenderer {
    user: TextureUser,
    pub feed: Feed,
    order: Rc<DrawOrder>,
    pacer: Pacer,
    refresh: Refresh,
    is_seen: bool,
    /// Whether it is off, and keeps a picture for the frame in which it comes on.
    is_waiting: bool,
    /// Whether `refresh` has been called since the last drawing.
    is_outdated: bool,
    /// That of the newest texture, and that of the one before, which may still show.
    enlargements: [Enlargement; 2],
}

impl Light2DRenderer {
    pub fn new() -> Self {
        Self {
            user: TextureUser::default(),
            feed: Feed::default(),
            order: DrawOrder::shared(),
            pacer: Pacer::default(),
            refresh: Refresh::Manual,
            is_seen: false,
            is_waiting: false,
            is_outdated: false,
            enlargements: Default::default(),
        }
    }

    pub fn refresh(&mut self) {
        self.pacer.request();
        self.is_outdated = true;
    }

    /// Call it on each tick. Returns whether a picture is waiting to be drawn.
    pub fn rest(&mut self) -> bool {
        self.feed.rest();
        self.is_seen && (self.pacer.is_due(self.refresh, clock().game_time) || self.user.needs_frame())
    }

    /// The texture to show, and its texels for each of the picture's pixels.
    pub fn texture(&self) -> Option<(Rc<LightTexture>, f32)> {
        // The engine would copy a waiting picture again with each redraw of another light.
        if self.is_waiting {
            return None;
        }
        let texture = self.user.texture()?;
        let enlargement = self.enlargements.iter().find(|known| known.texture_size == texture.wanted);
        let factor = enlargement.map_or(1.0, |known| known.factor) * texture.share;
        Some((texture, factor))
    }

    /// `state` is `None` for a light whose source is gone. Returns whether the picture was due.
    pub fn draw(&mut self, state: Option<&Light2DState>, light: InstanceId) -> bool {
        self.feed.steer(state.map(|state| &state.reading.source), light);
        self.is_seen = state.is_some_and(|state| state.is_seen);
        let Some(state) = state else {
            self.user = TextureUser::default();
            return false;
        };
        self.refresh = state.refresh;
        let is_due = self.pacer.redraws(state.refresh, clock().game_time, self.is_seen);
        // Where a redraw shows a frame late, a flash would be over before its picture came.
        let missing = if self.user.has_picture() { Vector2::ZERO } else { texture_for(state).texture_size };
        self.is_waiting = !state.is_on && !atlas::writes_in_place() && atlas::has_room_to_wait(missing);
        if self.is_seen {
            self.draw_picture(state, is_due);
        } else if self.is_waiting {
            self.draw_picture(state, self.is_outdated);
        } else {
            self.user.rest(self.pacer.is_stale());
        }
        is_due
    }

    fn draw_picture(&mut self, state: &Light2DState, is_due: bool) {
        let reading = &state.reading;
        let newest = texture_for(state);
        let factor = newest.factor;
        let size = reading.size * factor;
        self.is_outdated = false;
        if newest != self.enlargements[0] {
            self.enlargements = [newest, self.enlargements[0]];
        }
        let shape = PictureShape::Flat { size, is_nearest: reading.is_nearest };
        if !self.user.claim(PictureKey::new(reading, shape, state.refresh), is_due) {
            return;
        }
        let picture = self.feed.draw(reading, &self.order);
        let paint = |material: &mut Material| {
            material.set_shader(SHADER);
            material.set("picture", picture.texture);
            material.set("original", picture.original);
            material.set("picture_is_linear", picture.linear);
            material.set("picture_is_nearest", reading.is_nearest);
            material.set("shift", shift(factor, reading.is_nearest));
        };
        self.user.draw(|share| plan(size * share), self.order.framed_parent(), paint);
    }
}

fn texture_for(state: &Light2DState) -> Enlargement {
    let factor = enlargement(vec2(state.reading.size), state.sharpness);
    Enlargement { texture_size: plan(state.reading.size * factor).size, factor }
}

/// How far an enlarged texture's picture is moved back, and its light forward, in the picture's pixels. Without it the
/// engine's filtering would smooth the picture a second time.
pub fn shift(factor: f32, is_nearest: bool) -> f32 {
    if factor > 1.0 && !is_nearest { 0.5 / factor } else { 0.0 }
}

/// A texture that has a picture of this size in its middle.
fn plan(picture: Vector2) -> TexturePlan {
    let picture = picture.round().coord_max(Vector2::ONE);
    let size = Vector2::new(padded_side(picture.x), padded_side(picture.y));
    let quad = Rect2::new((size - picture) / 2.0, picture);
    TexturePlan { size, quad, lit: quad, mipmaps: false }
}
