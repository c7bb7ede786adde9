//! Softens the picture in a copy of half its size, which takes the place of the screen's copy. The picture's pass then
//! reads it with one tap instead of four. See `film_soft_copy.gdshader`.

use godot::prelude::*;
use limelight_core::film::{FilmFrame, softness};

use super::shaders::SOFT_COPY;
use super::state::FilmState;
use crate::render::{Material, Pass};

/// A smaller part, in pixels, has no room for the glow beside the copy.
const LEAST_SIDE: f32 = 256.0;
/// How far the copy goes on past its edge, in its own pixels, so that no read of it takes in anything else.
const MARGIN: f32 = 1.0;
/// A glow that is shrunk towards this share of the part lies under the copy, and clear of it.
const GLOW_PLACE: Vector2 = Vector2::new(0.25, 0.7);

/// It lies in the top left quarter of the part that it is of. Lengths are in pixels of the render target.
pub struct SoftCopy {
    part: Rect2,
    reach: f32,
}

impl SoftCopy {
    /// `None` where the pass has to soften the picture itself.
    pub fn of(frame: &FilmFrame, state: &FilmState) -> Option<Self> {
        if !state.can_draw_copies() || state.view.art_pixel.is_some() || !state.area.is_upright() {
            return None;
        }
        let reach = softness::copy_reach(softness::radius(&frame.stock, state.view.pixel_height))?;
        let shown = state.picture_to_pixels() * state.shown_rect;
        let part = Rect2::from_position_end(shown.position.round(), shown.end().round());
        let part = part.intersect(Rect2::new(Vector2::ZERO, state.target_size))?;
        (part.size.x.min(part.size.y) >= LEAST_SIDE).then_some(Self { part, reach })
    }

    /// One pixel of the part, in the picture's units. The mask needs to copy no more, since nothing that it copies is read.
    pub fn least_copy(&self, state: &FilmState) -> Rect2 {
        state.picture_to_pixels().affine_inverse() * Rect2::new(self.part.center(), Vector2::ONE)
    }

    /// See `Glow::shrunk_towards`.
    pub fn glow_center(&self, state: &FilmState) -> Vector2 {
        state.picture_to_pixels().affine_inverse() * (self.part.position + self.part.size * GLOW_PLACE)
    }

    /// Has `pass` draw it. It has to be a child of the picture's pass, while that is a mask.
    pub fn draw(&self, pass: &mut Pass, state: &FilmState) {
        let size = (self.part.size / 2.0).ceil() + Vector2::splat(2.0 * MARGIN);
        pass.item.set_transform(state.picture_to_pixels().affine_inverse());
        pass.item.cover(&[Rect2::new(self.part.position, size)]);
        // A mask copies what is under its children's bounds too.
        pass.item.set_bounds(Rect2::new(self.part.center(), Vector2::ONE));
        pass.item.show(true);
        let limits = self.part.grow(-0.5 - self.reach);
        let (near, far) = (limits.position, limits.end());
        let material = &mut pass.material;
        material.set_shader(SOFT_COPY);
        material.set("copy_offset", self.offset());
        material.set("copy_limits", Vector4::new(near.x, near.y, far.x, far.y));
        material.set("copy_reach", self.reach);
        if let Some(texture) = state.own_texture {
            material.set("screen", texture);
        }
    }

    /// Tells the picture's pass where to read it, if there is one.
    pub fn set_uniforms(copy: Option<&Self>, material: &mut Material, state: &FilmState) {
        material.set("has_soft_copy", copy.is_some());
        if let Some(copy) = copy {
            material.set("soft_copy_offset", copy.offset() / state.target_size);
        }
    }

    /// A pixel of the screen is at half its place plus this.
    fn offset(&self) -> Vector2 {
        self.part.position / 2.0 + Vector2::splat(MARGIN)
    }
}
