//! A texture that holds the framed, defocused picture.

use glam::Vec2;
use godot::prelude::*;
use limelight_core::projector::EdgeGain;

use super::source::Picture;
use super::state::Framing;
use crate::render::{Material, Offscreen, OffscreenPass, Program, ShaderChoice, vector2};

pub const GATE: Program = Program("projector_gate.gdshader");
/// The blur's radius at full defocus, in halves of the picture's shorter side.
const WIDEST_DEFOCUS: f32 = 0.08;
/// The least radius for a picture of which only the broad colours are wanted.
const BROAD_BLUR: f32 = 0.045;
/// A texture's sides are multiples of this, so that animating the frame doesn't make a new texture on every frame.
const SIZE_STEP: f32 = 32.0;

/// What a framed picture's texture covers, and how.
pub struct FramingPlan {
    extent: Vec2,
    size: Vector2,
    blur_radius: f32,
    most_taps: i32,
    edge_gain: EdgeGain,
}

impl FramingPlan {
    /// The whole cone, as the engine's light wants it. The light is evened out here.
    pub fn cone(framing: &Framing) -> Self {
        let plan = Self::new(framing, Vec2::splat(framing.frame.cone_radius), framing.options.resolution, 0.0);
        Self { edge_gain: framing.edge_gain, ..plan }
    }

    /// Just the frame, with all of the picture's detail.
    pub fn frame(framing: &Framing) -> Self {
        Self::new(framing, framing.frame.extent, 4096.0, 0.0)
    }

    /// A small, soft picture with this margin on the lens plane. The air's few samples would turn fine detail into noise.
    pub fn air(framing: &Framing, margin: f32) -> Self {
        Self { most_taps: 16, ..Self::new(framing, framing.frame.extent + margin, 96.0, BROAD_BLUR) }
    }

    /// Just the picture's broad colours, for the glare and the bounce.
    pub fn colors(framing: &Framing) -> Self {
        Self::new(framing, framing.frame.extent, 32.0, BROAD_BLUR)
    }

    /// A copy that is small enough to read back on every frame.
    pub fn probe(framing: &Framing) -> Self {
        Self::new(framing, framing.frame.extent, 256.0, 0.0)
    }

    fn new(framing: &Framing, extent: Vec2, longest_side: f32, least_blur: f32) -> Self {
        let frame = &framing.frame;
        let picture_height = framing.picture_size.y;
        let defocus = (framing.options.defocus * WIDEST_DEFOCUS).max(least_blur);
        let least_height = if framing.options.is_nearest { (picture_height * 4.0).max(768.0) } else { 512.0 };
        // A blurred picture needs no more than a few texels across its blur.
        let height = picture_height.max(least_height).min(8.0 * frame.proportions.y / defocus);
        let size = (frame.texture_size(extent, height, longest_side) / SIZE_STEP).ceil() * SIZE_STEP;
        let size = size.min(Vec2::splat(longest_side.floor()));

        // A picture that is made much smaller has to be blurred, or it would shimmer.
        let shrink = frame.texture_size(extent, picture_height, f32::MAX).y / size.y;
        let texel = 2.0 * frame.proportions.y / picture_height * shrink;
        let blur_radius = if shrink > 2.0 { defocus.max(texel * 0.6) } else { defocus };
        Self { extent, size: vector2(size), blur_radius, most_taps: 64, edge_gain: EdgeGain::NONE }
    }

    pub fn size(&self) -> Vector2 {
        self.size
    }

    /// Sets up a material that draws the framed picture.
    pub fn paint(&self, material: &mut Material, framing: &Framing, picture: Picture) {
        let radius_in_texels = self.blur_radius * framing.picture_size.y / (2.0 * framing.frame.proportions.y);
        let taps = if self.blur_radius > 0.0 { (radius_in_texels.powi(2) as i32).clamp(5, self.most_taps) } else { 1 };
        material.set_shader(ShaderChoice::from(GATE).overridden_by(&framing.options.shader_override));
        set_frame(material, framing, self.edge_gain);
        material.set("picture", picture.texture);
        material.set("picture_is_linear", picture.linear);
        material.set("picture_is_nearest", framing.options.is_nearest);
        material.set("extent", self.extent);
        material.set("blur_radius", self.blur_radius);
        material.set("blur_taps", taps);
    }
}

/// It has no texture until it is drawn.
#[derive(Default)]
pub struct FramedPicture(Option<OffscreenPass>);

impl FramedPicture {
    /// Has it drawn again, before the viewport `parent`.
    pub fn draw(&mut self, plan: &FramingPlan, framing: &Framing, picture: Picture, parent: Rid) {
        if self.size() != Some(plan.size) {
            self.0 = None;
        }
        let pass = self.0.get_or_insert_with(|| OffscreenPass::new(Offscreen::new(plan.size, parent)));
        plan.paint(&mut pass.material, framing, picture);
        pass.target.redraw();
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn texture(&self) -> Option<Rid> {
        Some(self.0.as_ref()?.target.texture)
    }

    pub fn size(&self) -> Option<Vector2> {
        Some(self.0.as_ref()?.target.size)
    }
}

/// Sets the uniforms of `projector_frame.gdshaderinc`.
pub fn set_frame(material: &mut Material, framing: &Framing, edge_gain: EdgeGain) {
    material.set("lens_to_picture", framing.frame.lens_to_picture);
    material.set("proportions", framing.frame.proportions);
    material.set("round_frame", framing.options.is_round);
    material.set("softness", framing.options.softness);
    material.set("evening", edge_gain.to_vec2());
    material.set("screen_slope", edge_gain.slope);
}
