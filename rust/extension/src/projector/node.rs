//! The projector's public face.

use std::rc::Rc;

use godot::classes::light_3d::Param;
use godot::classes::notify::Node3DNotification;
use godot::classes::{
    Engine, ISpotLight3D, Shader, SpotLight3D, SubViewport, Texture2D, VideoStream, VideoStreamPlayer,
};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use limelight_core::blur::Renderer;
use limelight_core::projector::{Refresh, sane_delta};

use super::engine::atlas;
use super::renderer::ProjectorRenderer;
use super::settings::{Backend, FrameFilter, FrameShape, Settings, engine_fault};
use super::source::rounds::RoundCounter;
use super::source::{Host, RefreshMode, Source, SourceSettings, Sources, TextureDraw, VideoSettings};
use super::state::{BeamSettings, Occlusion, OwnSettings, ProjectorState, Shading};
use super::{cameras, warnings};
use crate::node::{
    Checks, Choice, Held, InspectorWatch, WeakNode, editor_shows_scene, engine_is_at_least, hide, in_editor, lifecycle,
    register_enum, release_later,
};
use crate::projector::class::projector_class;
use crate::render::{LastValue, draws_on_demand, renderer, request_frame, server};

pub fn register_enums() {
    register_enum::<ProjectorSpotLight, RefreshMode>();
    register_enum::<ProjectorSpotLight, Backend>();
    register_enum::<ProjectorSpotLight, Shading>();
    register_enum::<ProjectorSpotLight, Occlusion>();
    register_enum::<ProjectorSpotLight, FrameShape>();
    register_enum::<ProjectorSpotLight, FrameFilter>();
}

projector_class! {
    /// A spot light that projects a live picture: a SubViewport, a scene, a video or any texture.
    ///
    /// The whole picture shows at its own aspect, with its corners on the light's cone. Transparent
    /// and black parts give no light. Shadows and the viewport's update mode are taken care of.
    pub struct ProjectorSpotLight: SpotLight3D, on_init = take_over_light, content_size = Vector2i::new(1024, 576), {
        /// How the light is drawn.
        #[export_group(name = "Rendering")]
        #[export]
        #[var(get)]
        backend: Choice<Backend>,
        /// How the direct back end shades surfaces. It is matte unless [member occlusion_mode] is live, and for all but four lights in view.
        #[export]
        #[var(get)]
        direct_shading: Choice<Shading>,
        /// How the direct back end and the beam find shadows and surface colours.
        #[export]
        #[var(get)]
        occlusion_mode: Choice<Occlusion>,
        /// The view from the lens has at most as many pixels as a square with this side. More gives sharper shadows and surface colours.
        #[export(range = (64.0, 2048.0, 1.0, suffix = "px"))]
        #[init(val = 384)]
        occlusion_resolution: i64,
        /// A `canvas_item` shader that replaces `projector_gate.gdshader`, which frames the picture.
        #[export]
        #[var(set)]
        shader_override: Option<Gd<Shader>>,

        /// The outline of the light.
        #[export_group(name = "Frame", prefix = "frame_")]
        #[export]
        #[var(get)]
        frame_shape: Choice<FrameShape>,
        /// How the picture is enlarged.
        #[export]
        #[var(get)]
        frame_filter: Choice<FrameFilter>,
        /// How far the edge fades inwards: 0 is crisp, and 1 reaches the middle.
        #[export(range = (0.0, 1.0, 0.001))]
        #[init(val = 0.02)]
        frame_softness: f32,
        /// Blurs the picture like a lens out of focus: 0 is sharp.
        #[export(range = (0.0, 1.0, 0.001))]
        frame_defocus: f32,
        /// Skews the frame, from -1 to 1. Positive x widens the top; positive y makes the right side taller.
        #[export]
        #[var(hint = RANGE, hint_string = "-1,1,0.001")]
        frame_keystone: Vector2,
        /// Mirrors the picture left to right, for rear projection.
        #[export]
        frame_flip_h: bool,
        /// Turns the picture upside down.
        #[export]
        frame_flip_v: bool,
        /// The longest side of the texture that holds the framed picture. Up to 992 it fits a decal atlas a quarter of the size that more needs.
        #[export(range = (64.0, 4064.0, 1.0, suffix = "px"))]
        #[init(val = 992)]
        frame_resolution: i64,

        /// Shows the light in the air, as shafts in the picture's colours.
        #[export_group(name = "Beam", prefix = "beam_")]
        #[export]
        beam_enabled: bool,
        /// How much light the air catches: 0 is none.
        #[export(range = (0.0, 1.0, 0.001))]
        #[init(val = 0.25)]
        beam_density: f32,
        /// The amount of drifting haze and motes: 0 is clean air.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = 0.5)]
        beam_dust: f32,
        /// Samples along each ray. More is smoother and slower.
        #[export(range = (4.0, 64.0))]
        #[init(val = 16)]
        beam_steps: i64,

        renderer: Option<ProjectorRenderer>,
        /// Seconds of unpaused time, for the dust.
        dust_time: f64,
        picture_size: Option<Vector2>,
        /// Godot 4.4's `get_global_transform_interpolated` misses a teleport.
        teleported_on_tick: Option<u64>,
        /// Whether every camera that saw the last frame has a shadow atlas.
        had_shadow_atlas: Option<bool>,
        /// A shader's script would run when the renderer let go of it, while the light is borrowed.
        scripted_shaders: Vec<Gd<Shader>>,
        own_settings: LastValue<Option<OwnSettings>>,
        outline: LastValue<Vec<Vector3>>,
    }

    impl {
        /// The back end that draws: `BACKEND_ENGINE` or `BACKEND_DIRECT`.
        #[func]
        fn get_active_backend(&self) -> Choice<Backend> {
            if self.is_direct() { Backend::Direct } else { Backend::Engine }.into()
        }

        /// Whether the engine back end draws, and writes each redraw straight into the decal atlas. If it doesn't, a redraw rebuilds the atlas and shows a frame late.
        #[func]
        fn is_updated_in_place(&self) -> bool {
            !self.is_direct() && atlas::writes_in_place()
        }

        /// The warnings that the editor shows on this node.
        #[func]
        fn get_setup_warnings(&self) -> PackedStringArray {
            let fault = self.engine_fault().filter(|_| self.backend == Backend::Engine.into());
            let rebuilds_atlas =
                !self.is_direct() && !atlas::writes_in_place() && self.refresh_mode != RefreshMode::Manual.into();
            let own = warnings::warnings(&self.base(), fault, rebuilds_atlas);
            self.sources().warnings().iter().chain(&own).map(GString::from).collect()
        }

        #[func]
        fn set_shader_override(&mut self, shader_override: Option<Gd<Shader>>) {
            let old = std::mem::replace(&mut self.shader_override, shader_override);
            let old = old.filter(|old| old.get_script().is_some() && !self.scripted_shaders.contains(old));
            self.scripted_shaders.extend(old);
        }

        #[func]
        fn get_backend(&self) -> Choice<Backend> {
            self.backend
        }

        #[func]
        fn get_direct_shading(&self) -> Choice<Shading> {
            self.direct_shading
        }

        #[func]
        fn get_occlusion_mode(&self) -> Choice<Occlusion> {
            self.occlusion_mode
        }

        #[func]
        fn get_frame_shape(&self) -> Choice<FrameShape> {
            self.frame_shape
        }

        #[func]
        fn get_frame_filter(&self) -> Choice<FrameFilter> {
            self.frame_filter
        }

        #[func(gd_self)]
        fn _limelight_tick(mut this: Gd<Self>) {
            Self::sources_of(&this).update();
            let source = (draws_on_demand() && this.is_instance_valid()).then(|| Self::sources_of(&this).measure());
            if this.is_instance_valid() && this.is_inside_tree() {
                this.bind_mut().tick(source.as_ref().and_then(Option::as_ref));
            }
        }

        #[func(gd_self)]
        fn _limelight_pre_draw(mut this: Gd<Self>) {
            let source = Self::sources_of(&this).measure();
            if this.is_instance_valid() && this.is_inside_tree() {
                let texture_draw = this.bind_mut().draw(source.as_ref());
                texture_draw.into_iter().for_each(TextureDraw::run);
            }
        }
    }
}

fn take_over_light(mut light: Gd<SpotLight3D>) {
    // The renderer draws in place of the node's own light, so no property of the user's has to change.
    server().instance_set_base(light.get_instance(), Rid::Invalid);
    // At SpotLight3D's defaults the frame's corners are out of range on any wall.
    light.set_param(Param::SPOT_ANGLE, 30.0);
    light.set_param(Param::RANGE, 12.0);
    light.set_shadow(true);
}

#[godot_api]
impl ISpotLight3D for ProjectorSpotLight {
    fn on_notification(&mut self, what: Node3DNotification) {
        if what == Node3DNotification::EXIT_WORLD {
            (self.renderer, self.had_shadow_atlas) = (None, None);
        }
        if what == Node3DNotification::RESET_PHYSICS_INTERPOLATION && !engine_is_at_least(4, 5) {
            self.teleported_on_tick = Some(Engine::singleton().get_physics_frames());
        }
        lifecycle(self, what.into());
        if what == Node3DNotification::PREDELETE {
            let shaders = (self.shader_override.take(), std::mem::take(&mut self.scripted_shaders));
            self.release_resources(shaders);
        }
        self.host.notify(what.into(), || self.to_gd().upcast());
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

impl ProjectorSpotLight {
    /// The edges of the frame's pyramid in the light's space, as pairs of points.
    pub fn outline(&self) -> Vec<Vector3> {
        let size = self.picture_size.unwrap_or(self.content_size.to_vector2());
        self.settings(0.0).outline(&self.base(), size, &self.checks)
    }

    fn tick(&mut self, source: Option<&(Source, Vector2)>) {
        let live = self.is_live();
        let delta = self.base().get_process_delta_time();
        self.round_counter.tick(delta);
        if live && self.base().can_process() {
            self.dust_time += sane_delta(delta);
        }
        self.pass_on_refresh();
        let changed = draws_on_demand() && {
            let state = self.state(source, 0.0).filter(|state| state.viewers.is_some());
            self.own_settings.changes_to(&state.map(OwnSettings::from))
        };
        if self.renderer.as_mut().is_none_or(|renderer| renderer.rest() || (live && renderer.is_moving())) || changed {
            request_frame();
        }
        if in_editor() {
            self.update_inspector();
            self.picture_size = source.map(|&(_, size)| size);
            let outline = self.outline();
            if self.outline.changes_to(&outline) {
                self.base_mut().update_gizmos();
            }
        }
    }

    fn draw(&mut self, source: Option<&(Source, Vector2)>) -> Option<TextureDraw> {
        self.round_counter.pre_draw();
        self.pass_on_refresh();
        let (state, id) = (self.state(source, self.dust_time), self.base().instance_id());
        self.had_shadow_atlas = state.as_ref().and_then(|state| Some(state.viewers.as_ref()?.all_have_shadow_atlas));
        let renderer = self.renderer.get_or_insert_with(ProjectorRenderer::new);
        renderer.hold(source.map(|(source, _)| source), id);
        renderer.draw(state.as_ref());
        renderer.take_texture_draw()
    }

    fn state(&self, source: Option<&(Source, Vector2)>, dust_time: f64) -> Option<ProjectorState> {
        let has_teleported =
            self.teleported_on_tick.is_some_and(|tick| tick == Engine::singleton().get_physics_frames());
        self.settings(dust_time).state(self.to_gd().upcast(), has_teleported, source?, &self.checks)
    }

    fn settings(&self, dust_time: f64) -> Settings {
        let checks = &self.checks;
        let refresh = RefreshMode::checked(checks, self.refresh_mode, self.refresh_rate);
        let density = checks.number("beam_density", self.beam_density, 0.0..=1.0);
        Settings {
            refresh: if self.is_live() { refresh } else { Refresh::Manual },
            backend: checks.variant("backend", self.backend),
            shading: checks.variant("direct_shading", self.direct_shading),
            occlusion: checks.variant("occlusion_mode", self.occlusion_mode),
            occlusion_resolution: checks.number(
                "occlusion_resolution",
                self.occlusion_resolution as f32,
                64.0..=2048.0,
            ),
            shader_override: checks.shader_override(&self.shader_override),
            shape: checks.variant("frame_shape", self.frame_shape),
            filter: checks.variant("frame_filter", self.frame_filter),
            softness: checks.number("frame_softness", self.frame_softness, 0.0..=1.0),
            defocus: checks.number("frame_defocus", self.frame_defocus, 0.0..=1.0),
            keystone: checks.vector("frame_keystone", self.frame_keystone, 1.0),
            flip_h: self.frame_flip_h,
            flip_v: self.frame_flip_v,
            resolution: checks.number("frame_resolution", self.frame_resolution as f32, 64.0..=4064.0),
            beam: (self.beam_enabled && density > 0.0).then(|| BeamSettings {
                density,
                dust: checks.number("beam_dust", self.beam_dust, 0.0..=1.0),
                steps: checks.number("beam_steps", self.beam_steps as f32, 4.0..=64.0) as i32,
                time: dust_time,
            }),
        }
    }

    fn fallback_texture(&self) -> Option<Gd<Texture2D>> {
        self.base().get_projector()
    }

    fn is_pixel_art(&self) -> bool {
        self.frame_filter == FrameFilter::Nearest.into()
    }

    fn engine_fault(&self) -> Option<&'static str> {
        let of_own_viewport = || self.base().get_viewport().is_none_or(|own| cameras::has_shadow_atlas(&own));
        engine_fault(self.had_shadow_atlas.unwrap_or_else(of_own_viewport))
    }

    fn is_direct(&self) -> bool {
        self.backend == Backend::Direct.into() || self.engine_fault().is_some()
    }

    /// Prefixes of the properties that have no effect now.
    fn hidden_properties(&self) -> Vec<&'static str> {
        let direct = self.is_direct();
        let is_matte = self.direct_shading == Shading::Matte.into() || self.occlusion_mode != Occlusion::Live.into();
        let rules: &[(bool, &[&str])] = &[
            (true, &["shadow_enabled", "spot_angle_attenuation"]),
            (self.base().get_projector().is_none(), &["light_projector"]),
            (!self.beam_enabled, &["beam_density", "beam_dust", "beam_steps"]),
            (!direct && !self.beam_enabled, &["occlusion_"]),
            (self.occlusion_mode == Occlusion::Off.into(), &["occlusion_resolution"]),
            (!direct || self.occlusion_mode != Occlusion::Live.into(), &["direct_shading"]),
            (direct, &["distance_fade_shadow"]),
            (direct && is_matte, &["light_specular", "light_size"]),
            (
                direct && (is_matte || renderer() == Renderer::Compatibility),
                &[
                    "shadow_bias",
                    "shadow_normal_bias",
                    "shadow_reverse_cull_face",
                    "shadow_transmittance",
                    "shadow_blur",
                ],
            ),
            (direct, &["light_indirect_energy", "light_volumetric_fog_energy"]),
        ];
        rules
            .iter()
            .filter(|(hidden, _)| *hidden)
            .flat_map(|(_, names)| *names)
            .copied()
            .chain(self.hidden_source_properties())
            .collect()
    }
}
