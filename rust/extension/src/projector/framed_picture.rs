//! A texture that holds the framed, defocused picture.

use glam::Vec2;
use godot::prelude::*;
use limelight_core::projector::EdgeGain;

use super::source::Picture;
use super::state::Framing;
use crate::render::{Material, Offscreen, Program, vector2};

/// The blur's radius at full defocus, in halves of the picture's shorter side.
const WIDEST_DEFOCUS: f32 = 0.08;

/// What a framed picture's texture covers, and how.
pub struct FramingPlan {
    extent: Vec2,
    size: Vector2,
    blur_radius: f32,
    edge_gain: EdgeGain,
}

impl FramingPlan {
    /// The whole cone, as the engine's light wants it. The light is evened out here.
    pub fn cone(framing: &Framing) -> Self {
        Self {
            edge_gain: framing.edge_gain,
            ..Self::new(framing, Vec2::splat(framing.frame.cone_radius), framing.resolution, 0.0)
        }
    }

    /// Just the frame, with all of the picture's detail.
    pub fn frame(framing: &Framing) -> Self {
        Self::new(framing, framing.frame.extent, 4096.0, 0.0)
    }

    /// Small and soft, since the beam's few samples would turn fine detail into noise.
    pub fn beam(framing: &Framing) -> Self {
        Self::new(framing, framing.frame.extent, 128.0, 0.045)
    }

    /// Just its broad colours, for the glare and the bounce.
    pub fn colors(framing: &Framing) -> Self {
        Self::new(framing, framing.frame.extent, 32.0, 0.045)
    }

    pub fn size(&self) -> Vector2 {
        self.size
    }

    /// Sets up a material that draws the framed picture.
    pub fn paint(&self, material: &mut Material, framing: &Framing, picture: Picture) {
        let radius_in_texels = self.blur_radius * framing.picture_size.y / (2.0 * framing.frame.proportions.y);
        material.choose(Program("projector_gate.gdshader"), framing.shader_override.clone());
        set_frame(material, framing, self.edge_gain);
        material.set("picture", picture.texture);
        material.set("picture_is_linear", picture.linear);
        material.set("picture_is_nearest", framing.nearest);
        material.set("extent", self.extent);
        material.set("blur_radius", self.blur_radius);
        material
            .set("blur_taps", if self.blur_radius > 0.0 { (radius_in_texels.powi(2) as i32).clamp(5, 64) } else { 1 });
    }

    fn new(framing: &Framing, extent: Vec2, limit: f32, least_blur: f32) -> Self {
        let frame = &framing.frame;
        let defocus = (framing.defocus * WIDEST_DEFOCUS).max(least_blur);
        // A blurred picture needs no more than a few texels across its blur.
        let least_height = if framing.nearest { (framing.picture_size.y * 4.0).max(768.0) } else { 512.0 };
        let height = framing.picture_size.y.max(least_height).min(8.0 * frame.proportions.y / defocus);
        // In steps, so that animating the frame doesn't make a new texture every time.
        let size = ((frame.texture_size(extent, height, limit) / 32.0).ceil() * 32.0).min(Vec2::splat(limit.floor()));

        let shrink = frame.texture_size(extent, framing.picture_size.y, f32::MAX).y / size.y;
        let texel = 2.0 * frame.proportions.y / framing.picture_size.y * shrink;
        let blur_radius = if shrink > 2.0 { defocus.max(texel * 0.6) } else { defocus };
        Self { extent, size: vector2(size), blur_radius, edge_gain: EdgeGain::NONE }
    }
}

pub struct FramedPicture {
    target: Offscreen,
    material: Material,
}

impl FramedPicture {
    /// Redraws the framed picture in `slot`. If that takes a new one, returns the old.
    pub fn draw(
        slot: &mut Option<Self>,
        plan: &FramingPlan,
        framing: &Framing,
        picture: Picture,
        parent: Rid,
    ) -> Option<Self> {
        let old = slot.take_if(|framed| framed.target.size != plan.size);
        let Self { target, material } = slot.get_or_insert_with(|| {
            let framed = Self {
                target: Offscreen::new(plan.size, parent),
                material: Material::new(Program("projector_gate.gdshader")),
            };
            framed.target.item.set_material(framed.material.rid());
            framed.target.item.cover(&[framed.target.rect()]);
            framed
        });
        plan.paint(material, framing, picture);
        target.redraw();
        old
    }

    pub fn texture(&self) -> Rid {
        self.target.texture
    }

    pub fn size(&self) -> Vector2 {
        self.target.size
    }
}

/// The uniforms of `projector_frame.gdshaderinc`.
pub fn set_frame(material: &mut Material, framing: &Framing, edge_gain: EdgeGain) {
    material.set("lens_to_picture", framing.frame.lens_to_picture);
    material.set("proportions", framing.frame.proportions);
    material.set("round_frame", framing.round);
    material.set("softness", framing.softness);
    material.set("evening", edge_gain.to_vec2());
}
