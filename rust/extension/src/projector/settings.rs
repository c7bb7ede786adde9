//! The projector's own properties as plain values, and how they and a SpotLight3D's make a state.

use std::sync::OnceLock;

use glam::Vec2;
use godot::classes::light_3d::Param;
use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::classes::{ProjectSettings, Shader, SpotLight3D};
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::{Frame, FrameSettings, Refresh};

use super::cameras;
use super::source::Reading;
use super::state::{BeamSettings, DistanceFade, Framing, LightOptions, Occlusion, Pose, ProjectorState, Shading};
use crate::node::{Checks, class_enum, in_editor};
use crate::render::{renderer, vec2, vector3};

pub const WIDEST_ANGLE: f32 = 80.0;

const PASSED_ON: [Param; 13] = [
    Param::INDIRECT_ENERGY,
    Param::VOLUMETRIC_FOG_ENERGY,
    Param::SPECULAR,
    Param::SIZE,
    Param::SHADOW_MAX_DISTANCE,
    Param::SHADOW_FADE_START,
    Param::SHADOW_NORMAL_BIAS,
    Param::SHADOW_BIAS,
    Param::SHADOW_PANCAKE_SIZE,
    Param::SHADOW_OPACITY,
    Param::SHADOW_BLUR,
    Param::TRANSMITTANCE_BIAS,
    Param::INTENSITY,
];

class_enum! {
    pub enum Backend {
        /// The engine's light wherever that can project; otherwise direct.
        Auto = BACKEND_AUTO "Auto",
        /// A real spot light. It can't project on Compatibility, with no shadow atlas or with forced vertex shading, and then direct is used.
        Engine = BACKEND_ENGINE "Engine",
        /// A shader that adds the light to the scene, on any renderer.
        Direct = BACKEND_DIRECT "Direct",
    }
}

class_enum! {
    pub enum FrameShape {
        /// The whole picture.
        Rectangle = FRAME_RECTANGLE "Rectangle",
        /// The largest circle in the picture's middle, filling the cone.
        Round = FRAME_ROUND "Round",
    }
}

class_enum! {
    pub enum FrameFilter {
        /// Blends between the picture's pixels.
        Linear = FILTER_LINEAR "Linear",
        /// Shows the picture's pixels as sharp squares, for pixel art.
        Nearest = FILTER_NEAREST "Nearest",
    }
}

class_enum! {
    pub enum FrameFit {
        /// Shows the whole picture, and leaves the rest of the frame dark.
        Fit = FIT_INSIDE "Fit",
        /// Fills the frame, and crops the picture.
        Fill = FIT_FILL "Fill",
    }
}

/// Why the engine's light can show no picture in this game.
pub fn engine_fault(has_shadow_atlas: bool) -> Option<&'static str> {
    static FORCES_VERTEX_SHADING: OnceLock<bool> = OnceLock::new();
    if renderer() == Renderer::Compatibility {
        Some("on Compatibility")
    } else if *FORCES_VERTEX_SHADING.get_or_init(|| is_on("rendering/shading/overrides/force_vertex_shading")) {
        Some("with Force Vertex Shading")
    } else {
        // It projects through the shadow's matrix.
        (!has_shadow_atlas).then_some("without a positional shadow atlas")
    }
}

/// For settings that take effect only on a restart.
fn is_on(setting: &str) -> bool {
    ProjectSettings::singleton().get_setting_with_override(setting).booleanize()
}

pub struct Settings {
    pub refresh: Refresh,
    pub backend: Backend,
    pub shading: Shading,
    pub occlusion: Occlusion,
    pub occlusion_resolution: f32,
    pub shader_override: Option<Gd<Shader>>,
    pub shape: FrameShape,
    pub filter: FrameFilter,
    pub softness: f32,
    pub defocus: f32,
    pub keystone: Vec2,
    pub flip_h: bool,
    pub flip_v: bool,
    pub resolution: f32,
    pub beam: Option<BeamSettings>,
    pub lens_radius: f32,
    pub glare: f32,
    pub bounce: f32,
}

impl Settings {
    /// `None` when the light is hidden or dark. With `rehearsal_place` it is there instead, and has no energy.
    pub fn state(
        self,
        mut light: Gd<SpotLight3D>,
        has_teleported: bool,
        rehearsal_place: Option<Transform3D>,
        reading: &Reading,
        checks: &Checks,
    ) -> Option<ProjectorState> {
        let energy = checks.number("light_energy", light.get_param(Param::ENERGY).clamp(0.0, f32::MAX), 0.0..=1e6);
        let mut color = checks.color("light_color", light.get_color());
        let range = checks.number("spot_range", light.get_param(Param::RANGE), 0.0..=4096.0);
        let shown = light.is_visible_in_tree() && (in_editor() || !light.is_editor_only());
        let is_dark = !shown || energy * color.r.max(color.g).max(color.b) == 0.0;
        if (is_dark && rehearsal_place.is_none()) || range < 0.05 {
            return None;
        }
        let transform =
            if has_teleported { light.get_global_transform() } else { light.get_global_transform_interpolated() };
        let (transform, energy) = rehearsal_place.map_or((transform, energy), |place| (place, 0.0));
        if !transform.is_finite() || !transform.basis.determinant().is_normal() {
            return None;
        }
        let pose = Pose {
            scenario: light.get_world_3d()?.get_scenario(),
            transform: transform.orthonormalized(),
            range,
            layers: light.get_layer_mask(),
            cull_mask: light.get_cull_mask(),
        };
        let options = options_of(&light);
        if options.physical_units {
            color = (color.srgb_to_linear() * light.get_correlated_color().srgb_to_linear()).linear_to_srgb();
        }

        let frame = self.frame(&light, reading.size, checks);
        let attenuation = checks.number("spot_attenuation", light.get_param(Param::ATTENUATION), -10.0..=10.0);
        let own_viewport = light.get_viewport()?;
        // Light that is taken away neither shines nor bounces.
        let [glare, bounce] = [self.glare, self.bounce].map(|amount| if options.negative { 0.0 } else { amount });
        let spill = if bounce > 0.0 { range } else { 0.0 };
        let viewers = cameras::viewers(own_viewport.clone(), &pose, &frame, spill, reading.source.id());
        let has_shadow_atlas = (viewers.as_ref())
            .map_or_else(|| cameras::has_shadow_atlas(&own_viewport), |viewers| viewers.all_have_shadow_atlas);
        let needs_direct = engine_fault(has_shadow_atlas).is_some();
        let state = ProjectorState {
            direct: self.backend == Backend::Direct || needs_direct,
            refresh: if self.shader_override.is_none() { reading.refresh(self.refresh) } else { self.refresh },
            framing: Framing {
                edge_gain: frame.edge_gain(attenuation),
                frame,
                picture_size: reading.size,
                round: self.shape == FrameShape::Round,
                nearest: self.filter == FrameFilter::Nearest,
                softness: self.softness,
                defocus: self.defocus,
                resolution: self.resolution,
                shader_override: self.shader_override,
            },
            shading: self.shading,
            occlusion: self.occlusion,
            occlusion_resolution: self.occlusion_resolution,
            beam: self.beam.filter(|_| !options.negative),
            lens_radius: self.lens_radius,
            glare,
            bounce,
            reading: reading.clone(),
            viewers,
            pose,
            color,
            energy,
            attenuation,
            options,
        };
        let Some(fault) = state.viewers.as_ref().and_then(|viewers| viewers.depth_fault) else { return Some(state) };
        if rehearsal_place.is_none() && (state.direct || state.beam.is_some() || state.glare > 0.0) {
            checks.warn_once("depth", || {
                format!("the direct back end, the beam and the glare are off, since this Godot has no depth texture {fault}, or use Godot 4.6 or newer.")
            });
        }
        (!needs_direct).then_some(ProjectorState { direct: false, beam: None, glare: 0.0, ..state })
    }

    /// The edges of the frame's pyramid in the light's space, and the picture's, as pairs of points.
    pub fn outline(&self, light: &Gd<SpotLight3D>, [size, source_size]: [Vector2; 2], checks: &Checks) -> Vec<Vector3> {
        let (range, frame) = (light.get_param(Param::RANGE), self.frame(light, size, checks));
        let far = frame.corners.map(|corner| vector3(corner.extend(-1.0).normalize() * range));
        let mut lines: Vec<_> =
            (0..4).flat_map(|index| [Vector3::ZERO, far[index], far[index], far[(index + 1) % 4]]).collect();

        // A wall usually hides the far end, so the picture is drawn near the lens, with a roof on its top edge.
        let shown = if self.shape == FrameShape::Round { frame.proportions.recip() } else { Vec2::ONE };
        let half = vec2(source_size / size).min(shown);
        let path =
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (-0.3, -1.0), (0.0, -1.4), (0.3, -1.0)];
        let path = path.map(|point| {
            let on_lens = frame.lens_to_picture.inverse() * (Vec2::from(point) * half).extend(1.0);
            vector3((on_lens.truncate() / on_lens.z).extend(-1.0) * (range / 4.0).min(1.0))
        });
        lines.extend(path.windows(2).flatten());
        lines
    }

    fn frame(&self, light: &Gd<SpotLight3D>, picture_size: Vector2, checks: &Checks) -> Frame {
        let angle = light.get_param(Param::SPOT_ANGLE).clamp(0.05, 180.0);
        Frame::new(&FrameSettings {
            half_angle: checks.number("spot_angle", angle, 0.0..=WIDEST_ANGLE).max(0.05),
            aspect: picture_size.aspect().clamp(1.0 / 64.0, 64.0),
            round: self.shape == FrameShape::Round,
            flip_h: self.flip_h,
            flip_v: self.flip_v,
            keystone: self.keystone,
        })
    }
}

fn options_of(light: &Gd<SpotLight3D>) -> LightOptions {
    static PHYSICAL_UNITS: OnceLock<bool> = OnceLock::new();
    let params = PASSED_ON.map(|param| (LightParam::from_ord(param.ord()), light.get_param(param)));
    LightOptions {
        params: params.into_iter().filter(|(_, value)| value.is_finite()).collect(),
        physical_units: *PHYSICAL_UNITS.get_or_init(|| is_on("rendering/lights_and_shadows/use_physical_light_units")),
        negative: light.is_negative(),
        reverse_cull: light.get_shadow_reverse_cull_face(),
        caster_mask: light.get_shadow_caster_mask(),
        bake_mode: LightBakeMode::from_ord(light.get_bake_mode().ord().clamp(0, 2)),
        distance_fade: light
            .is_distance_fade_enabled()
            .then(|| DistanceFade { begin: light.get_distance_fade_begin(), length: light.get_distance_fade_length() }),
    }
}
