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
use limelight_core::projector::Refresh;

use super::engine::atlas;
use super::rehearsal::Rehearsal;
use super::renderer::ProjectorRenderer;
use super::settings::{Backend, FrameFilter, FrameFit, FrameShape, Settings, engine_fault};
use super::source::rounds::RoundCounter;
use super::source::{Host, Reading, RefreshMode, SourceSettings, Sources, TextureDraw, VideoSettings};
use super::state::{BeamSettings, Occlusion, OwnSettings, ProjectorState, Shading};
use super::{cameras, warnings};
use crate::node::{
    Checks, Choice, Held, InspectorWatch, WeakNode, editor_shows_scene, engine_is_at_least, hide, in_editor, lifecycle,
    register_enum, release_later,
};
use crate::projector::class::projector_class;
use crate::render::{LastValue, draws_on_demand, renderer, request_frame, server, warm_up};

pub fn register_enums() {
    register_enum::<ProjectorSpotLight, RefreshMode>();
    register_enum::<ProjectorSpotLight, Backend>();
    register_enum::<ProjectorSpotLight, Shading>();
    register_enum::<ProjectorSpotLight, Occlusion>();
    register_enum::<ProjectorSpotLight, FrameShape>();
    register_enum::<ProjectorSpotLight, FrameFilter>();
    register_enum::<ProjectorSpotLight, FrameFit>();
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
        /// The frame's width over its height, such as 1.78. At 0 it takes the picture's.
        #[export(range = (0.0, 4.0, 0.001, or_greater))]
        frame_aspect: f32,
        /// How a picture of another shape meets [member frame_aspect].
        #[export]
        #[var(get)]
        frame_fit: Choice<FrameFit>,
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
        /// How far from the lens the beam has faded away. At 0 it reaches as far as the light.
        #[export(range = (0.0, 50.0, 0.01, or_greater, suffix = "m"))]
        beam_length: f32,
        /// The beam thins out within this distance of the camera, so that a player who holds it or stands in it still sees the room.
        #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
        beam_near_fade: f32,
        /// The beam's radius where it leaves the lens, and the glare's.
        #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "m"))]
        beam_lens_radius: f32,

        /// How much the lit surface lights the room, in the picture's colour: 1 is what a white wall gives back.
        #[export_group(name = "Spill")]
        #[export(range = (0.0, 8.0, 0.01, or_greater))]
        bounce_energy: f32,
        /// How much the lens shines, in the colour of the part of the picture that is aimed at the viewer.
        #[export(range = (0.0, 4.0, 0.01, or_greater))]
        lens_glare: f32,

        renderer: Option<ProjectorRenderer>,
        rehearsal: Option<Rehearsal>,
        /// Of the frame and of the source, for the gizmo.
        picture_sizes: Option<[Vector2; 2]>,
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

        /// Compiles the shaders of the light, its beam, its bounce and its glare, so that turning any on never stutters. Await it behind a loading screen, once the level has its camera. The light does so by itself for the parts that are on.
        #[func]
        fn warm_up(&mut self) -> Signal {
            self.warm_up_picture();
            self.rehearsal = (warm_up::is_useful() && self.base().is_inside_tree()).then(|| Rehearsal::new(true));
            let id = self.base().instance_id();
            warm_up::finished(move || !Gd::<Self>::try_from_instance_id(id).is_ok_and(|light| light.bind().rehearsal.is_some()))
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
        fn get_frame_fit(&self) -> Choice<FrameFit> {
            self.frame_fit
        }

        #[func]
        fn get_frame_filter(&self) -> Choice<FrameFilter> {
            self.frame_filter
        }

        #[func(gd_self)]
        fn _limelight_tick(mut this: Gd<Self>) {
            Self::sources_of(&this).update();
            let source = (draws_on_demand() && this.is_instance_valid()).then(|| Self::sources_of(&this).read());
            if this.is_instance_valid() && this.is_inside_tree() {
                this.bind_mut().tick(source.as_ref().and_then(Option::as_ref));
            }
        }

        #[func(gd_self)]
        fn _limelight_pre_draw(mut this: Gd<Self>) {
            let source = Self::sources_of(&this).read();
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
            (self.renderer, self.rehearsal, self.had_shadow_atlas) = (None, None, None);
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
        let sizes = self.picture_sizes.unwrap_or([self.content_size.to_vector2(); 2]);
        self.settings(0.0).outline(&self.base(), sizes, &self.checks)
    }

    fn tick(&mut self, source: Option<&Reading>) {
        let live = self.is_live();
        self.advance_time();
        if self.warm_up_if_due() && self.rehearsal.is_none() {
            let settings = self.settings(0.0);
            let viewport = self
                .base()
                .get_viewport()
                .filter(|_| !self.renderer.as_ref().is_some_and(|it| it.has_drawn(&settings)));
            self.rehearsal = viewport.and_then(|viewport| Rehearsal::if_first(&settings, self.is_direct(), &viewport));
        }
        self.pass_on_refresh();
        let changed = draws_on_demand() && {
            let state = self.state(source, 0.0).filter(|state| state.viewers.is_some());
            self.own_settings.changes_to(&state.map(|state| state.own_settings()))
        };
        if self.renderer.as_mut().is_none_or(|renderer| renderer.rest() || (live && renderer.is_moving())) || changed {
            request_frame();
        }
        if in_editor() {
            self.update_inspector();
            self.picture_sizes = source.map(|reading| [reading.size, reading.source_size]);
            let outline = self.outline();
            if self.outline.changes_to(&outline) {
                self.base_mut().update_gizmos();
            }
        }
    }

    fn draw(&mut self, source: Option<&Reading>) -> Option<TextureDraw> {
        self.round_counter.pre_draw();
        self.pass_on_refresh();
        let (state, id) = (self.state(source, self.time), self.base().instance_id());
        self.had_shadow_atlas = state.as_ref().and_then(|state| Some(state.viewers.as_ref()?.all_have_shadow_atlas));
        self.rehearsal = self.rehearsal.take().and_then(|rehearsal| self.rehearse(rehearsal));
        let renderer = self.renderer.get_or_insert_with(ProjectorRenderer::new);
        renderer.hold(source.map(|reading| &reading.source), id);
        renderer.draw(state.as_ref());
        renderer.take_texture_draw()
    }

    /// Gives it back until it is over.
    fn rehearse(&self, mut rehearsal: Rehearsal) -> Option<Rehearsal> {
        let mut settings = self.settings(0.0);
        let place = rehearsal.prepare(&mut settings, &self.base().get_viewport()?)?;
        let reading = Reading::empty(self.is_pixel_art());
        rehearsal.draw(settings.state(self.to_gd().upcast(), true, Some(place), &reading, &self.checks).as_ref());
        Some(rehearsal)
    }

    fn state(&self, source: Option<&Reading>, dust_time: f64) -> Option<ProjectorState> {
        let has_teleported =
            self.teleported_on_tick.is_some_and(|tick| tick == Engine::singleton().get_physics_frames());
        self.settings(dust_time).state(self.to_gd().upcast(), has_teleported, None, source?, &self.checks)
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
                length: checks.number("beam_length", self.beam_length, 0.0..=4096.0),
                near_fade: checks.number("beam_near_fade", self.beam_near_fade, 0.0..=4096.0),
            }),
            lens_radius: checks.number("beam_lens_radius", self.beam_lens_radius, 0.0..=16.0),
            glare: checks.number("lens_glare", self.lens_glare, 0.0..=1000.0),
            bounce: checks.number("bounce_energy", self.bounce_energy, 0.0..=1000.0),
        }
    }

    fn fallback_texture(&self) -> Option<Gd<Texture2D>> {
        self.base().get_projector()
    }

    fn fixed_frame(&self) -> Option<(f32, bool)> {
        let aspect = self.checks.number("frame_aspect", self.frame_aspect, 0.0..=64.0);
        (aspect > 0.0)
            .then(|| (aspect.max(1.0 / 64.0), self.checks.variant("frame_fit", self.frame_fit) == FrameFit::Fill))
    }

    fn picture_shader(&self) -> &'static str {
        "projector_gate.gdshader"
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
            (!self.beam_enabled, &["beam_density", "beam_dust", "beam_steps", "beam_length", "beam_near_fade"]),
            (!self.beam_enabled && self.lens_glare <= 0.0, &["beam_lens_radius"]),
            (self.frame_aspect <= 0.0, &["frame_fit"]),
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
