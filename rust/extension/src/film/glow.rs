//! Makes the small, blurred picture that halation reads. See `film_glow.gdshader`.

use glam::Mat2;
use godot::prelude::*;
use limelight_core::film::{GlowPlan, GlowStore};

use super::shaders::glow_shader;
use super::state::FilmState;
use crate::render::{CopiedPart, LoneCopy, Material, Pass, is_compatibility, renderer, vec2, vector2};

/// The width of halation's glow, in picture heights.
pub const SIGMA: f32 = 0.013;

/// The small picture lies inside the part of the film that it is of. It so stays inside whatever clips the film,
/// and leaves the rest of the back buffer alone.
pub struct Glow {
    pub store: GlowStore,
    plan: GlowPlan,
    /// In the picture's units.
    part: Rect2,
    /// The point that the part is shrunk towards.
    center: Vector2,
}

impl Glow {
    /// `None` if too little of `part` is on the screen.
    pub fn of(store: GlowStore, part: Rect2, state: &FilmState) -> Option<Self> {
        let to_pixels = state.picture_to_pixels();
        let part = part.intersect(to_pixels.affine_inverse() * Rect2::new(Vector2::ZERO, state.target_size))?;
        let size = vec2(part.size * state.pixels_per_unit());
        let plan = GlowPlan::new(store, renderer(), SIGMA * state.view.pixel_height, size)?;
        Some(Self { store, plan, part, center: part.center() })
    }

    /// The same, out of the way of another picture in the back buffer.
    pub fn shrunk_towards(self, center: Vector2) -> Self {
        Self { center, ..self }
    }

    /// Has `pass` draw it. It has to be one that draws into the back buffer.
    pub fn draw(&self, pass: &mut Pass, state: &FilmState) {
        let to_pixels = state.picture_to_pixels();
        let pixel = Vector2::ONE / state.pixels_per_unit();
        let inset = (pixel * 2.0).coord_min(self.part.size / 2.0);
        let (near, far) = (self.part.position + inset, self.part.end() - inset);
        let taps: Vec<_> = self.plan.taps.iter().map(|&tap| tap * pixel.y).collect();
        pass.item.cover(&[self.rect(state)]);
        let material = &mut pass.material;
        material.set_shader(glow_shader(self.store));
        material.set("linear_canvas", state.linear);
        material.set("glow_center", self.center);
        material.set("glow_shrink", self.plan.shrink);
        material.set("glow_limits", Vector4::new(near.x, near.y, far.x, far.y));
        material.set("glow_tap_count", taps.len() as i32);
        material.set("glow_taps", taps);
        material.set("units_to_pixels", Mat2::from_cols(vec2(to_pixels.a), vec2(to_pixels.b)));
        if let Some(texture) = state.own_texture {
            material.set("screen", texture);
        }
    }

    /// Draws it, and has the engine carry it into the mipmaps, which a later copy of the screen leaves alone.
    pub fn draw_into_mipmap(&self, copy: &mut LoneCopy, state: &FilmState) {
        let to_pixels = state.picture_to_pixels();
        // Compatibility shifts a part whose corners are not on the mipmap's own pixels.
        let pixels = to_pixels * self.rect(state);
        let even = Rect2::from_position_end((pixels.position / 2.0).floor() * 2.0, (pixels.end() / 2.0).ceil() * 2.0);
        copy.item.set_transform(to_pixels.affine_inverse());
        let part = CopiedPart { has_mipmaps: true, ..CopiedPart::new(even, Transform2D::IDENTITY) };
        let pass = copy.take_and_draw(part);
        pass.item.set_transform(to_pixels);
        // The bounds of the two are merged, and those of the copy are to count.
        pass.item.set_bounds(Rect2::new(self.center, Vector2::ONE / state.pixels_per_unit()));
        self.draw(pass, state);
    }

    /// Tells the picture's pass where to read it.
    pub fn set_uniforms(&self, material: &mut Material, state: &FilmState) {
        // On Compatibility a mipmap of an odd size leaves out the last pixel, and elsewhere it is stretched over it.
        let is_cut = self.store == GlowStore::Mipmap && is_compatibility();
        let size = if is_cut { (state.target_size / 2.0).floor() * 2.0 } else { state.target_size };
        material.set("glow_center", self.center);
        material.set("glow_shrink", self.plan.shrink);
        material.set("glow_share", self.plan.share);
        material.set("glow_buffer_size", size);
    }

    /// Where it is drawn, in the picture's units.
    fn rect(&self, state: &FilmState) -> Rect2 {
        let size = self.part.size / self.plan.shrink + vector2(2.0 * self.plan.margin / vec2(state.pixels_per_unit()));
        let middle = self.center + (self.part.center() - self.center) / self.plan.shrink;
        Rect2::new(middle - size / 2.0, size)
    }
}
