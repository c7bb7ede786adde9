//! The fog and tonemap that added light has to follow, as uniforms of `projector_volume.gdshaderinc`.

use godot::classes::environment::{AmbientSource, BgMode, FogMode, ToneMapper};
use godot::classes::{Environment, ProjectSettings, Viewport};
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::ToneCurve;

use crate::render::{Material, renderer, smoothstep_edges};
use crate::runtime::engine_is_at_least;

#[derive(Clone)]
pub struct ViewEnvironment {
    fog_density: Vector3,
    fog_depth: Vector4,
    fog_height: Vector2,
    curve: ToneCurve,
    exposure: f32,
    screen_gain: f32,
    /// The ambient light, in linear colour. What a sky adds is unknown, and left out.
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
            ambient: Color::BLACK,
        };
        let Some(environment) = environment_of(viewport) else {
            return Self { ambient: clear_color().srgb_to_linear(), ..view };
        };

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

    /// The options that take what this view doesn't need out of `projector_volume.gdshaderinc`.
    pub fn shader_options(&self) -> Vec<&'static str> {
        let mut options = Vec::new();
        if self.fog_density == Vector3::ZERO && self.fog_depth.w == 0.0 && self.fog_height.y == 0.0 {
            options.push("NO_FOG");
        }
        if self.curve == ToneCurve::LINEAR && self.exposure == 1.0 {
            options.push("LINEAR_TONES");
        }
        options
    }

    pub fn describe(&self, material: &mut Material) {
        material.set("fog_density", self.fog_density);
        material.set("fog_depth", self.fog_depth);
        material.set("fog_height", self.fog_height);
        material.set("tone_numerator", Vector2::from_array(self.curve.numerator));
        material.set("tone_denominator", Vector3::from_array(self.curve.denominator));
        material.set("tone_exposure", self.exposure);
        material.set("screen_gain", self.screen_gain);
    }
}

/// The camera's own, or else its world's.
pub fn environment_of(viewport: &Gd<Viewport>) -> Option<Gd<Environment>> {
    if let Some(environment) = viewport.get_camera_3d().and_then(|camera| camera.get_environment()) {
        return Some(environment);
    }
    let world = viewport.find_world_3d()?;
    world.get_environment().or_else(|| world.get_fallback_environment())
}

/// It is read from the settings, since asking the server would wait for its thread.
fn clear_color() -> Color {
    let setting = ProjectSettings::singleton().get_setting("rendering/environment/defaults/default_clear_color");
    setting.try_to().unwrap_or(Color::BLACK)
}

/// The bounce divides by this to find a surface's colour, so too much would put it out. Too little only makes it paler.
fn ambient_light(environment: &Gd<Environment>) -> Color {
    let own = environment.get_ambient_light_color().srgb_to_linear() * environment.get_ambient_light_energy();
    let background = |color: Color| color.srgb_to_linear() * environment.get_bg_energy_multiplier();
    match (environment.get_ambient_source(), environment.get_background()) {
        (AmbientSource::COLOR, _) => own,
        (AmbientSource::BG, BgMode::COLOR) => background(environment.get_bg_color()),
        (AmbientSource::BG, BgMode::CLEAR_COLOR) => background(clear_color()),
        (AmbientSource::BG, BgMode::SKY) | (AmbientSource::SKY, _) => {
            own * (1.0 - environment.get_ambient_light_sky_contribution())
        }
        _ => Color::BLACK,
    }
}

/// The tone curve that Compatibility applies to each surface before it blends that in.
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
