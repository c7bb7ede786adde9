//! Puts the node's own settings and those of a SpotLight3D together into a state.

use std::sync::OnceLock;

use godot::classes::SpotLight3D;
use godot::classes::light_3d::Param;
use godot::classes::rendering_server::{LightBakeMode, LightParam};
use godot::prelude::*;
use limelight_core::projector::{AimFault, Frame, FrameSettings, Refresh};

use crate::projector::real_light::engine_fault;
use crate::projector::scene::{has_shadow_atlas, seen_by};
use crate::projector::settings::{Backend, FrameOptions, ProjectorSettings};
use crate::projector::source::Reading;
use crate::projector::state::{DistanceFade, Framing, LightOptions, Pose, ProjectorState};
use crate::property::Checks;
use crate::render::basis;
use crate::runtime::{in_editor, is_setting_on};

/// A flat picture can't fill a wider cone.
pub const WIDEST_ANGLE: f32 = 80.0;
const NARROWEST_ANGLE: f32 = 0.05;
/// A light with less range is not drawn.
const LEAST_RANGE: f32 = 0.05;

/// The node's parameters that our own lights take as they are.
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

/// Where the light is drawn.
#[derive(Clone, Copy)]
pub enum LightPlacement {
    /// Where the engine draws the node, which may be between two physics ticks.
    Interpolated,
    /// Exactly where the node is.
    Teleported,
    /// Here, with no energy, even if the node is hidden.
    WarmUp(Transform3D),
}

pub struct Description<'a> {
    pub light: Gd<SpotLight3D>,
    pub settings: ProjectorSettings,
    pub placement: LightPlacement,
    pub reading: &'a Reading,
    pub refresh: Refresh,
    pub checks: &'a Checks,
}

impl Description<'_> {
    /// `None` when the light is hidden or dark, or can't be drawn.
    pub fn state(self) -> Option<ProjectorState> {
        let is_warm_up = matches!(self.placement, LightPlacement::WarmUp(_));
        let (color, energy) = if is_warm_up { (Color::WHITE, 0.0) } else { shine_of(&self.light, self.checks)? };
        self.state_with(color, energy)
    }

    /// The state with no energy, whether the light is on or off.
    pub fn state_in_the_dark(self) -> Option<ProjectorState> {
        self.state_with(Color::WHITE, 0.0)
    }

    fn state_with(self, color: Color, energy: f32) -> Option<ProjectorState> {
        let Self { light, mut settings, placement, reading, mut refresh, checks } = self;
        let is_warm_up = matches!(placement, LightPlacement::WarmUp(_));
        let mut pose = pose_of(&light, placement, checks)?;
        let options = options_of(&light);
        if options.negative {
            // Light that is taken away neither shows in the air nor bounces.
            settings.beam = None;
            settings.glare = 0.0;
            settings.bounce = 0.0;
        }
        // A user's shader may animate a still picture.
        if settings.frame.shader_override.is_none() {
            refresh = reading.refresh(refresh);
        }

        let frame = frame_of(&light, &settings.frame, reading.size, checks);
        pose.transform.basis = pose.transform.basis * basis(frame.turn);
        let own_viewport = light.get_viewport()?;
        let reach_of_bounce = if settings.bounce > 0.0 { pose.range } else { 0.0 };
        let seen_by = seen_by(own_viewport.clone(), &pose, &frame, reach_of_bounce, reading.source.id());
        let has_atlas = match &seen_by {
            Some(cameras) => cameras.all_have_shadow_atlas,
            None => has_shadow_atlas(&own_viewport),
        };
        let needs_direct = engine_fault(has_atlas).is_some();
        let mut is_direct = needs_direct || settings.backend == Backend::Direct;

        if let Some(fault) = seen_by.as_ref().and_then(|cameras| cameras.depth_fault) {
            if !is_warm_up && (is_direct || settings.beam.is_some() || settings.glare > 0.0) {
                checks.warn_once("depth", || {
                    format!(
                        "the direct back end, the beam and the glare are off, since this Godot has no depth texture \
                         {fault}, or use Godot 4.6 or newer."
                    )
                });
            }
            if needs_direct {
                return None;
            }
            is_direct = false;
            settings.beam = None;
            settings.glare = 0.0;
        }

        let attenuation = checks.number("spot_attenuation", light.get_param(Param::ATTENUATION), -10.0..=10.0);
        let framing = Framing {
            edge_gain: frame.edge_gain(attenuation),
            frame,
            picture_size: reading.size,
            options: settings.frame.clone(),
        };
        let reading = reading.clone();
        Some(ProjectorState {
            settings,
            reading,
            framing,
            pose,
            seen_by,
            color,
            energy,
            attenuation,
            options,
            is_direct,
            refresh,
        })
    }
}

/// The frame for a picture of this size.
pub fn frame_of(light: &Gd<SpotLight3D>, options: &FrameOptions, picture_size: Vector2, checks: &Checks) -> Frame {
    let settings = frame_settings(light, options, picture_size, checks);
    if let Some(screen) = &options.screen {
        return Frame::on_screen(&settings, screen);
    }
    Frame::pinned(&settings, options.corners).unwrap_or_else(|fault| {
        checks.warn_once("frame_corners", || corners_warning(fault).into());
        Frame::new(&settings)
    })
}

pub fn corners_warning(fault: AimFault) -> &'static str {
    if fault == AimFault::TooWide {
        "frame_corners are too far apart for a cone to hold them, so the plain frame is used. Move them nearer to 0 and 1."
    } else {
        "frame_corners cross or make a dent, so the plain frame is used. Put them clockwise from the top left."
    }
}

pub fn frame_settings(
    light: &Gd<SpotLight3D>,
    options: &FrameOptions,
    picture_size: Vector2,
    checks: &Checks,
) -> FrameSettings {
    let angle = light.get_param(Param::SPOT_ANGLE).clamp(NARROWEST_ANGLE, 180.0);
    FrameSettings {
        half_angle: checks.number("spot_angle", angle, 0.0..=WIDEST_ANGLE).max(NARROWEST_ANGLE),
        aspect: picture_size.aspect().clamp(1.0 / 64.0, 64.0),
        round: options.is_round,
        flip_h: options.flip_h,
        flip_v: options.flip_v,
        keystone: options.keystone,
    }
}

/// The light's colour and energy. `None` if it is hidden or dark.
pub fn shine_of(light: &Gd<SpotLight3D>, checks: &Checks) -> Option<(Color, f32)> {
    let energy = energy_of(light, checks)?;
    Some((color_of(light, checks)?, energy))
}

/// `None` if the light is hidden or has none.
pub fn energy_of(light: &Gd<SpotLight3D>, checks: &Checks) -> Option<f32> {
    if !light.is_visible_in_tree() {
        return None;
    }
    // A flicker that dips below 0 is no fault.
    let energy = light.get_param(Param::ENERGY).clamp(0.0, f32::MAX);
    let energy = checks.number("light_energy", energy, 0.0..=1e6);
    (energy > 0.0).then_some(energy)
}

/// `None` if the light is black, or is only for the editor.
pub fn color_of(light: &Gd<SpotLight3D>, checks: &Checks) -> Option<Color> {
    if light.is_editor_only() && !in_editor() {
        return None;
    }
    let mut color = checks.color("light_color", light.get_color());
    if has_physical_units() {
        color = (color.srgb_to_linear() * light.get_correlated_color().srgb_to_linear()).linear_to_srgb();
    }
    (color.r.max(color.g).max(color.b) > 0.0).then_some(color)
}

fn pose_of(light: &Gd<SpotLight3D>, placement: LightPlacement, checks: &Checks) -> Option<Pose> {
    let range = checks.number("spot_range", light.get_param(Param::RANGE), 0.0..=4096.0);
    let transform = match placement {
        LightPlacement::Interpolated => light.clone().get_global_transform_interpolated(),
        LightPlacement::Teleported => light.get_global_transform(),
        LightPlacement::WarmUp(place) => place,
    };
    if range < LEAST_RANGE || !transform.is_finite() || !transform.basis.determinant().is_normal() {
        return None;
    }
    Some(Pose {
        scenario: light.get_world_3d()?.get_scenario(),
        transform: transform.orthonormalized(),
        range,
        layers: light.get_layer_mask(),
        cull_mask: light.get_cull_mask(),
    })
}

fn has_physical_units() -> bool {
    // The engine reads this setting only as it starts.
    static PHYSICAL_UNITS: OnceLock<bool> = OnceLock::new();
    *PHYSICAL_UNITS.get_or_init(|| is_setting_on("rendering/lights_and_shadows/use_physical_light_units"))
}

fn options_of(light: &Gd<SpotLight3D>) -> LightOptions {
    let params = PASSED_ON.map(|param| (LightParam::from_ord(param.ord()), light.get_param(param)));
    LightOptions {
        params: params.into_iter().filter(|(_, value)| value.is_finite()).collect(),
        physical_units: has_physical_units(),
        negative: light.is_negative(),
        reverse_cull: light.get_shadow_reverse_cull_face(),
        caster_mask: light.get_shadow_caster_mask(),
        bake_mode: LightBakeMode::from_ord(light.get_bake_mode().ord().clamp(0, 2)),
        distance_fade: light
            .is_distance_fade_enabled()
            .then(|| DistanceFade { begin: light.get_distance_fade_begin(), length: light.get_distance_fade_length() }),
    }
}
