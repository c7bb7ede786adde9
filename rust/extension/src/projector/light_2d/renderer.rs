//! Draws a 2D light's picture when it is due.

use std::rc::Rc;
use std::sync::Arc;

use godot::prelude::*;
use limelight_core::projector::{Pacer, Refresh};

use crate::projector::engine::{LightTexture, PictureKey, PictureShape, TexturePlan, TextureUser, atlas};
use crate::projector::source::{DrawOrder, Feed, Source, TextureDraw, rounds};
use crate::render::Program;

const LONGEST_SIDE: f32 = 4096.0;
/// Transparent texels round the picture: one for the atlas's mark, and one that keeps filtering off that.
const BORDER: f32 = 2.0;

/// What the light is asked to draw on one frame.
pub struct Light2DState {
    pub source: Source,
    pub picture_size: Vector2,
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

    pub fn texture(&self) -> Option<Rc<LightTexture>> {
        self.user.texture()
    }

    /// `None` for a light whose source is gone.
    pub fn draw(&mut self, state: Option<&Light2DState>, light: InstanceId) -> Option<TextureDraw> {
        self.feed.hold(state.map(|state| &state.source), light);
        self.seen = state.is_some_and(|state| state.is_seen);
        let Some(state) = state else {
            self.user = TextureUser::default();
            return None;
        };
        self.refresh = state.refresh;
        let is_due = self.pacer.redraws(state.refresh, rounds::now(), self.seen);
        if !self.seen {
            self.user.rest(self.pacer.is_stale());
        } else if self
            .user
            .claim(PictureKey::new(&state.source, PictureShape::Flat(state.picture_size), state.refresh), is_due)
        {
            let picture = self.feed.draw(&state.source, state.picture_size, &self.order);
            self.user.draw(&plan(state.picture_size), self.order.framed_parent(), |material| {
                material.choose(Program("projector_2d.gdshader"), None);
                material.set("picture", picture.texture);
                material.set("picture_is_linear", picture.linear);
            });
        }
        self.feed.take_texture_draw()
    }
}

/// The picture, texel for texel, in the middle of the texture.
fn plan(picture: Vector2) -> TexturePlan {
    let picture = (picture * (LONGEST_SIDE / picture.x.max(picture.y)).min(1.0)).round().coord_max(Vector2::ONE);
    let padded = |side: f32| {
        let mut sides = (0..32_u8).map(|extra| side + 2.0 * (BORDER + f32::from(extra)));
        sides.find(|&side| atlas::fitting_side(side) == side).unwrap_or(side)
    };
    let size = Vector2::new(padded(picture.x), padded(picture.y));
    let quad = Rect2::new((size - picture) / 2.0, picture);
    TexturePlan { size, quad, lit: quad, mipmaps: false }
}
