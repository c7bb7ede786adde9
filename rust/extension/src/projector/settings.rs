//! Reads the projector's properties into a [`Shot`].

use godot::classes::light_3d::Param;
use godot::classes::{CompressedTexture2D, SpotLight3D, SubViewport};
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::{Frame, FrameSettings, Refresh};

use super::ProjectorSpotLight;
use super::audience::Audience;
use super::content::Content;
use super::rig::Rig;
use super::shot::{BeamSettings, Framing, Occlusion, Pose, Shot, Source};
use crate::node::{editor_shows_scene, in_editor};
use crate::render::renderer;

pub const WIDEST_ANGLE: f32 = 80.0;

impl ProjectorSpotLight {
    pub(super) fn is_direct(&self) -> bool {
        self.checks.choice("backend", self.backend, &[false, false, true]) || renderer() == Renderer::Compatibility
    }

    /// `None` when the source has been freed or is out of the tree.
    pub(super) fn chosen_source(&self) -> Option<Source> {
        let viewport = if let Some(viewport) = self.source.get() {
            Some(viewport)
        } else if self.content_scene.is_some() {
            self.content.as_ref().and_then(Content::viewport)
        } else if let Some(texture) = self.source_texture.clone() {
            return Some(Source::Texture(texture));
        } else if let Some(child) =
            self.base().get_children().iter_shared().find_map(|child| child.try_cast::<SubViewport>().ok())
        {
            Some(child)
        } else if let Some(texture) = self.base().get_projector() {
            return Some(Source::Texture(texture));
        } else {
            return (!self.had_source).then(|| Source::EmptyFrame(self.content_size.to_vector2()));
        };
        viewport.filter(|viewport| viewport.is_inside_tree()).map(Source::Viewport)
    }

    pub(super) fn is_live(&self) -> bool {
        !in_editor() || (self.editor_preview && editor_shows_scene())
    }

    fn is_round(&self) -> bool {
        self.checks.choice("frame_shape", self.frame_shape, &[false, true])
    }

    pub(super) fn frame(&self, picture_size: Vector2) -> Frame {
        Frame::new(&FrameSettings {
            half_angle: self
                .checks
                .number("spot_angle", self.base().get_param(Param::SPOT_ANGLE).clamp(0.05, 180.0), 0.0..=WIDEST_ANGLE)
                .max(0.05),
            aspect: picture_size.aspect().clamp(1.0 / 64.0, 64.0),
            round: self.is_round(),
            flip_h: self.frame_flip_h,
            flip_v: self.frame_flip_v,
            keystone: self.checks.vector("frame_keystone", self.frame_keystone, 1.0),
        })
    }

    fn refresh_of(&self, source: &Source) -> Refresh {
        let still = match source {
            Source::Texture(texture) => !in_editor() && texture.clone().try_cast::<CompressedTexture2D>().is_ok(),
            other => other.is_empty_frame(),
        };
        if (still && self.shader_override.is_none()) || !self.is_live() {
            return Refresh::Manual;
        }
        let rate = self.checks.number("refresh_rate", self.refresh_rate, 0.1..=240.0);
        self.checks.choice(
            "refresh_mode",
            self.refresh_mode,
            &[Refresh::EveryFrame, Refresh::FixedRate(rate.into()), Refresh::Manual],
        )
    }

    /// `None` when the light is hidden or dark.
    pub(super) fn shot(&self, source: Source, rig: &Rig, dust_time: f64) -> Option<Shot> {
        let checks = &self.checks;
        let mut light = self.to_gd().upcast::<SpotLight3D>();
        let energy = checks.number("light_energy", light.get_param(Param::ENERGY).clamp(0.0, f32::MAX), 0.0..=1e6);
        let color = checks.color("light_color", light.get_color());
        let range = checks.number("spot_range", light.get_param(Param::RANGE), 0.0..=4096.0);
        let shown = light.is_visible_in_tree() && (in_editor() || !light.is_editor_only());
        if !shown || energy * color.r.max(color.g).max(color.b) == 0.0 || range < 0.05 {
            return None;
        }
        let transform = light.get_global_transform_interpolated();
        if !transform.is_finite() || !transform.basis.determinant().is_normal() {
            return None;
        }
        let world = light.get_world_3d()?;
        let pose = Pose {
            scenario: world.get_scenario(),
            transform: transform.orthonormalized(),
            range,
            layers: light.get_layer_mask(),
            cull_mask: light.get_cull_mask(),
        };

        let picture_size = rig.picture_size(&source)?;
        let frame = self.frame(picture_size);
        let attenuation = checks.number("spot_attenuation", light.get_param(Param::ATTENUATION), -10.0..=10.0);
        let density = checks.number("beam_density", self.beam_density, 0.0..=1.0);
        Some(Shot {
            audience: Audience::find(&light, &world, &pose, &frame, &source),
            framing: Framing {
                evening: frame.evening(attenuation),
                frame,
                picture_size,
                round: self.is_round(),
                softness: checks.number("frame_softness", self.frame_softness, 0.0..=1.0),
                defocus: checks.number("frame_defocus", self.frame_defocus, 0.0..=1.0),
                resolution: checks.number("frame_resolution", self.frame_resolution as f32, 64.0..=4064.0),
                shader_override: checks.shader_override(&self.shader_override),
            },
            direct: self.is_direct(),
            refresh: self.refresh_of(&source),
            occlusion: checks.choice(
                "occlusion_mode",
                self.occlusion_mode,
                &[Occlusion::Live, Occlusion::Static, Occlusion::Off],
            ),
            occlusion_resolution: checks.number(
                "occlusion_resolution",
                self.occlusion_resolution as f32,
                64.0..=2048.0,
            ),
            beam: (self.beam_enabled && density > 0.0).then(|| BeamSettings {
                density,
                dust: checks.number("beam_dust", self.beam_dust, 0.0..=1.0),
                steps: checks.number("beam_steps", self.beam_steps as f32, 4.0..=64.0) as i32,
                time: dust_time,
            }),
            light,
            source,
            pose,
            color,
            energy,
            attenuation,
        })
    }

    /// Prefixes of the properties that have no effect now.
    pub(super) fn hidden_properties(&self) -> Vec<&'static str> {
        let direct = self.is_direct();
        let rules: [(bool, &[&str]); 9] = [
            (true, &["shadow_enabled", "spot_angle_attenuation"]),
            (self.base().get_projector().is_none(), &["light_projector"]),
            (self.content_scene.is_none(), &["content_size"]),
            (self.refresh_mode != 1, &["refresh_rate"]),
            (!self.beam_enabled, &["beam_density", "beam_dust", "beam_steps"]),
            (!direct && !self.beam_enabled, &["occlusion_"]),
            (self.occlusion_mode == 2, &["occlusion_resolution"]),
            (direct, &["shadow_", "distance_fade_", "light_specular", "light_size", "light_negative"]),
            (direct, &["light_indirect_energy", "light_volumetric_fog_energy"]),
        ];
        rules.into_iter().filter(|(hidden, _)| *hidden).flat_map(|(_, names)| names).copied().collect()
    }
}
