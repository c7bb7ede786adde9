//! The fog and tonemap that added light has to follow, as uniforms of `projector_volume.gdshaderinc`.

use godot::classes::environment::{AmbientSource, BgMode, FogMode, ToneMapper};
use godot::classes::{Environment, Viewport};
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::ToneCurve;

use crate::node::engine_is_at_least;
use crate::render::{Material, renderer, smoothstep_edges};

#[derive(Clone)]
pub struct ViewEnvironment {
    fog_density: Vector3,
    fog_depth: Vector4,
    fog_height: Vector2,
    curve: ToneCurve,
    exposure: f32,
    screen_gain: f32,
    /// Linear. A guess where it comes from a sky.
    ambient: Color,
}

impl ViewEnvironment {
    pub fn of(viewport: &Gd<Viewport>) -> Self {
        let mut view = Self {
            fog_density: Vector3::ZERO,
            fog_depth: Vector4::ZERO,
            fog_height: Vector2::ZERO,
            curve: ToneCurve::LINEAR,
            exposure: 1.0,
            screen_gain: 1.0,
            ambient: Color::from_rgb(0.07, 0.07, 0.07),
        };
        let of_camera = viewport.get_camera_3d().and_then(|camera| camera.get_environment());
        let of_world =
            || viewport.find_world_3d().and_then(|world| world.get_environment().or(world.get_fallback_environment()));
        let Some(environment) = of_camera.or_else(of_world) else { return view };

        if environment.is_fog_enabled() {
            view.fog_height = Vector2::new(environment.get_fog_height(), environment.get_fog_height_density());
            if environment.get_fog_mode() == FogMode::DEPTH {
                let edges = smoothstep_edges(environment.get_fog_depth_begin(), environment.get_fog_depth_end());
                view.fog_depth =
                    Vector4::new(edges.x, edges.y, environment.get_fog_depth_curve(), environment.get_fog_density());
            } else {
                view.fog_density.x = environment.get_fog_density();
            }
        }
        if environment.is_volumetric_fog_enabled() && renderer() == Renderer::ForwardPlus {
            view.fog_density.y = environment.get_volumetric_fog_density();
            view.fog_density.z = environment.get_volumetric_fog_length();
        }
        view.curve = curve_before_blending(viewport, &environment);
        view.exposure = environment.get_tonemap_exposure().max(0.001);
        // Under glow, Compatibility stores a quarter in a 10-bit buffer. Only from 4.6 does it undo that for a reader.
        let has_ten_bits = !viewport.has_transparent_background() && !viewport.is_using_hdr_2d();
        if environment.is_glow_enabled() && has_ten_bits && !engine_is_at_least(4, 6) {
            view.screen_gain = 4.0;
        }
        view.ambient = ambient_light(&environment);
        view
    }

    pub fn ambient(&self) -> Vector3 {
        Vector3::new(self.ambient.r, self.ambient.g, self.ambient.b)
    }

    /// The options of `projector_volume.gdshaderinc`, and whether each holds.
    pub fn shader_options(&self) -> [(&'static str, bool); 2] {
        let has_fog = self.fog_density != Vector3::ZERO || self.fog_depth.w != 0.0 || self.fog_height.y != 0.0;
        [("NO_FOG", !has_fog), ("LINEAR_TONES", self.curve == ToneCurve::LINEAR && self.exposure == 1.0)]
    }

    pub fn apply(&self, material: &mut Material) {
        material.set("fog_density", self.fog_density);
        material.set("fog_depth", self.fog_depth);
        material.set("fog_height", self.fog_height);
        material.set("tone_numerator", Vector2::from_array(self.curve.numerator));
        material.set("tone_denominator", Vector3::from_array(self.curve.denominator));
        material.set("tone_exposure", self.exposure);
        material.set("screen_gain", self.screen_gain);
    }
}

fn ambient_light(environment: &Gd<Environment>) -> Color {
    match (environment.get_ambient_source(), environment.get_background()) {
        (AmbientSource::DISABLED, _) => Color::BLACK,
        (AmbientSource::COLOR, _) => {
            environment.get_ambient_light_color().srgb_to_linear() * environment.get_ambient_light_energy()
        }
        (AmbientSource::BG, BgMode::COLOR) => environment.get_bg_color().srgb_to_linear(),
        _ => Color::from_rgb(0.3, 0.3, 0.3),
    }
}

fn curve_before_blending(viewport: &Gd<Viewport>, environment: &Gd<Environment>) -> ToneCurve {
    // Any of these moves Compatibility's tonemapping to a pass of its own, after blending. It has SSAO from 4.6.
    let is_scaled = (viewport.get_scaling_3d_scale() - 1.0).abs() > 1e-4;
    if is_scaled
        || environment.is_glow_enabled()
        || (environment.is_ssao_enabled() && engine_is_at_least(4, 6))
        || environment.is_adjustment_enabled()
    {
        return ToneCurve::LINEAR;
    }
    let white = environment.get_tonemap_white();
    match environment.get_tonemapper() {
        ToneMapper::REINHARDT => ToneCurve::reinhard(white),
        ToneMapper::FILMIC => ToneCurve::filmic(white),
        ToneMapper::ACES => ToneCurve::aces(white),
        ToneMapper::AGX if engine_is_at_least(4, 6) => ToneCurve::AGX,
        ToneMapper::AGX => ToneCurve::OLD_AGX,
        _ => ToneCurve::LINEAR,
    }
}
