//! The spot light's class.

mod aiming;
mod asking;
mod clicking;

use std::rc::Rc;

use godot::classes::light_3d::Param;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Engine, GeometryInstance3D, ISpotLight3D, Shader, SpotLight3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use limelight_core::blur::Renderer;
use limelight_core::projector::UNPINNED;

use self::asking::Asking;
use self::clicking::Clicking;
use super::describe::{Description, LightPlacement};
use super::outline::PictureSizes;
use super::renderer::SpotRenderer;
use super::screen::{Moment, Screen};
use super::warm_up::LightWarmUp;
use super::warnings;
use crate::projector::framed_picture::GATE;
use crate::projector::real_light::{atlas, engine_fault};
use crate::projector::scene::has_shadow_atlas;
use crate::projector::settings::{
    Backend, BeamSettings, FrameFilter, FrameFit, FrameOptions, FrameShape, Occlusion, ProjectorSettings, Shading,
};
use crate::projector::source::properties::projector_properties;
use crate::projector::source::{FixedFrame, PictureOptions, Reading, SourceHost, TextureDraw};
use crate::projector::state::{ProjectorState, UnheardState};
use crate::property::rules::CanvasShader;
use crate::property::{Checks, InspectorWatch, hide_exactly};
use crate::render::warm_up::{self, WarmUpTimer};
use crate::render::{LastValue, ShaderChoice, draws_on_demand, renderer, request_frame, server, vec2, vector2};
use crate::runtime::{FrameNode, engine_is_at_least, follow_tree, is_in_tree, refuse_off_main_thread};

const CLASS: &str = "ProjectorSpotLight";

/// A spot light that projects a live picture: a SubViewport, a scene, a video or any texture.
///
/// The whole picture shows at its own aspect, with its corners on the light's cone. Transparent
/// and black parts give no light. Shadows and the viewport's update mode are taken care of.
#[derive(GodotClass)]
#[class(tool, base = SpotLight3D)]
pub struct ProjectorSpotLight {
    properties: Properties,
    renderer: Option<SpotRenderer>,
    host: Rc<SourceHost>,
    /// `frame_screen`, as it was last measured.
    screen: Screen,
    asking: Asking,
    clicking: Clicking,
    warm_up: Option<LightWarmUp>,
    warm_up_timer: WarmUpTimer,
    /// The physics tick of the last teleport, which Godot 4.4's `get_global_transform_interpolated` misses.
    teleported_on_tick: Option<u64>,
    /// Whether every camera that saw the last frame has a shadow atlas.
    had_shadow_atlas: Option<bool>,
    unheard: LastValue<Option<UnheardState>>,
    /// These two are for the editor's gizmo.
    picture_sizes: Option<PictureSizes>,
    shown_outline: LastValue<(Vec<Vector3>, Transform3D)>,
    checks: Checks,
    inspector: InspectorWatch,
    base: Base<SpotLight3D>,
}

#[godot_api]
impl ProjectorSpotLight {
    /// The back end that draws: `BACKEND_ENGINE` or `BACKEND_DIRECT`.
    #[func]
    fn get_active_backend(&self) -> Choice<Backend> {
        if refuse_off_main_thread(CLASS, "get_active_backend") {
            return self.properties.backend;
        }
        if self.is_direct() { Backend::Direct.into() } else { Backend::Engine.into() }
    }

    /// Whether the engine back end draws, and writes each redraw straight into the decal atlas. If it doesn't, a redraw rebuilds the atlas and shows a frame late.
    #[func]
    fn is_updated_in_place(&self) -> bool {
        if refuse_off_main_thread(CLASS, "is_updated_in_place") {
            return false;
        }
        !self.is_direct() && atlas::writes_in_place()
    }

    /// The warnings that the editor shows on this node.
    #[func(gd_self)]
    fn get_setup_warnings(mut this: Gd<Self>) -> PackedStringArray {
        if refuse_off_main_thread(CLASS, "get_setup_warnings") {
            return PackedStringArray::new();
        }
        Self::measure_screen(&mut this, Moment::Now);
        if this.is_instance_valid() { this.bind().setup_warnings() } else { PackedStringArray::new() }
    }

    /// Compiles the shaders of the light, its beam, its bounce and its glare, so that turning any on never stutters. Await it behind a loading screen, once the level has its camera. The light does so by itself for the parts that are on.
    #[func]
    fn warm_up(&mut self) -> Signal {
        if refuse_off_main_thread(CLASS, "warm_up") {
            return warm_up::refused();
        }
        self.warm_up_picture();
        if warm_up::is_useful() && self.base().is_inside_tree() {
            self.warm_up = Some(LightWarmUp::of_all_parts());
        }
        let id = self.base().instance_id();
        warm_up::finished(move || match Gd::<Self>::try_from_instance_id(id) {
            Ok(light) => light.bind().warm_up.is_none(),
            Err(_) => true,
        })
    }
}

projector_properties! {
    class ProjectorSpotLight, content_size Vector2i::new(1024, 576);

    /// Lets the mouse, a finger, or the middle of the screen under a captured mouse work the Controls in the picture, and gives keys to one that is typed in. What is in shadow, hidden from the camera or under the HUD gets nothing. See also [method push_input_at].
    var interactive: bool = false;
    /// How far from the camera the picture can be worked. At 0 there is no limit.
    var interactive_distance: f32 = 0.0, rule range(0.0, 20.0, 0.01).up_to(4096.0).suffix("m"), shown_if Self::interactive;

    group "Rendering";
    /// How the light is drawn.
    var backend: Choice<Backend> = Backend::Auto;
    /// How the direct back end shades surfaces. It is matte unless [member occlusion_mode] is live, and for all but four lights in view.
    var direct_shading: Choice<Shading> = Shading::Full, shown_if Self::can_shade_fully;
    /// How the direct back end and the beam find shadows and surface colours.
    var occlusion_mode: Choice<Occlusion> = Occlusion::Live, shown_if Self::finds_own_shadows;
    /// The view from the lens has at most as many pixels as a square with this side. More gives sharper shadows and surface colours.
    var occlusion_resolution: i64 = 384, rule range(64.0, 2048.0, 1.0).suffix("px"), shown_if Self::has_lens_view;
    /// A `canvas_item` shader that replaces `projector_gate.gdshader`, which frames the picture.
    var shader_override: Held<Shader> = None, rule CanvasShader;

    group "Frame", prefix "frame_";
    /// A mesh or a Sprite3D whose face the picture fills, undistorted, wherever either moves. The face is that of its bounding box. It takes the place of the angle, the aspect, the keystone and the corners.
    var frame_screen: NodeRef<GeometryInstance3D> = None;
    /// The outline of the light.
    var frame_shape: Choice<FrameShape> = FrameShape::Rectangle;
    /// The frame's width over its height, such as 1.78. At 0 it takes the picture's.
    var frame_aspect: f32 = 0.0, rule range(0.0, 4.0, 0.001).up_to(64.0), shown_if Self::has_no_screen;
    /// How a picture of another shape meets [member frame_aspect] or [member frame_screen].
    var frame_fit: Choice<FrameFit> = FrameFit::Fit, shown_if Self::has_fixed_frame;
    /// How the picture is enlarged.
    var frame_filter: Choice<FrameFilter> = FrameFilter::Linear;
    /// How far the edge fades inwards: 0 is crisp, and 1 reaches the middle.
    var frame_softness: f32 = 0.02, rule range(0.0, 1.0, 0.001);
    /// Blurs the picture like a lens out of focus: 0 is sharp.
    var frame_defocus: f32 = 0.0, rule range(0.0, 1.0, 0.001);
    /// Tapers the frame as a tilted projector does, from -1 to 1. At an x of 1 the bottom is about half as wide as the top; at a y of 1 the left side is about half as tall as the right. The frame shrinks to stay inside the cone, and moves towards its long side.
    var frame_keystone: Vector2 = Vector2::ZERO, rule range(-1.0, 1.0, 0.001), shown_if Self::has_no_screen;
    /// Pins the frame's four corners, clockwise from the top left, in the UV of the frame as it would be without them. Values beyond 0 and 1 shift the lens. The 3D editor has a handle for each.
    var frame_corners: PackedVector2Array = UNPINNED.map(vector2).into(), shown_if Self::has_no_screen;
    /// Mirrors the picture left to right, for rear projection.
    var frame_flip_h: bool = false;
    /// Turns the picture upside down.
    var frame_flip_v: bool = false;
    /// The longest side of the texture that holds the framed picture. Up to 992 it fits a decal atlas a quarter of the size that more needs.
    var frame_resolution: i64 = 992, rule range(64.0, 4064.0, 1.0).suffix("px");

    group "Beam", prefix "beam_";
    /// Shows the light in the air, as shafts in the picture's colours.
    var beam_enabled: bool = false;
    /// How much light the air catches: 0 is none.
    var beam_density: f32 = 0.25, rule range(0.0, 1.0, 0.001), shown_if Self::beam_enabled;
    /// The amount of drifting haze and motes: 0 is clean air.
    var beam_dust: f32 = 0.5, rule range(0.0, 1.0, 0.01), shown_if Self::beam_enabled;
    /// Samples along each ray. More is smoother and slower.
    var beam_steps: i64 = 16, rule range(4.0, 64.0, 1.0), shown_if Self::beam_enabled;
    /// How far from the lens the beam has faded away. At 0 it reaches as far as the light.
    var beam_length: f32 = 0.0, rule range(0.0, 50.0, 0.01).up_to(4096.0).suffix("m"), shown_if Self::beam_enabled;
    /// The beam thins out within this distance of the camera, so that a player who holds it or stands in it still sees the room.
    var beam_near_fade: f32 = 0.0, rule range(0.0, 10.0, 0.01).up_to(4096.0).suffix("m"), shown_if Self::beam_enabled;
    /// The beam's radius where it leaves the lens, and the glare's.
    var beam_lens_radius: f32 = 0.0, rule range(0.0, 0.5, 0.001).up_to(16.0).suffix("m"), shown_if Self::shows_lens;

    group "Spill";
    /// How much the lit surface lights the room, in the picture's colour: 1 is what a white wall gives back.
    var bounce_energy: f32 = 0.0, rule range(0.0, 8.0, 0.01).up_to(1000.0);
    /// How much the lens shines, in the colour of the part of the picture that is aimed at the viewer.
    var lens_glare: f32 = 0.0, rule range(0.0, 4.0, 0.01).up_to(1000.0);
}

#[godot_api]
impl ISpotLight3D for ProjectorSpotLight {
    fn init(base: Base<SpotLight3D>) -> Self {
        let mut light = base.to_init_gd();
        // The renderer draws in place of the node's own light, so no property of the user's has to change.
        server().instance_set_base(light.get_instance(), Rid::Invalid);
        // At SpotLight3D's defaults the frame's corners are out of range on any wall.
        light.set_param(Param::SPOT_ANGLE, 30.0);
        light.set_param(Param::RANGE, 12.0);
        light.set_shadow(true);
        Self {
            properties: Properties::default(),
            renderer: None,
            host: SourceHost::new(Checks::of_node(CLASS, &base)),
            screen: None,
            asking: Asking::default(),
            clicking: Clicking::default(),
            warm_up: None,
            warm_up_timer: WarmUpTimer::default(),
            teleported_on_tick: None,
            had_shadow_atlas: None,
            unheard: LastValue::default(),
            picture_sizes: None,
            shown_outline: LastValue::default(),
            checks: Checks::of_node(CLASS, &base),
            inspector: InspectorWatch::default(),
            base,
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::EXIT_WORLD => {
                self.asking.rest();
                self.clicking.stop();
                self.renderer = None;
                self.warm_up = None;
                self.had_shadow_atlas = None;
                self.unheard = LastValue::default();
            }
            Node3DNotification::RESET_PHYSICS_INTERPOLATION if !engine_is_at_least(4, 5) => {
                self.teleported_on_tick = Some(Engine::singleton().get_physics_frames());
            }
            Node3DNotification::PREDELETE => self.release_resources(),
            _ => {}
        }
        follow_tree(self, what.into());
        self.host.notify(what.into(), || self.to_gd().upcast());
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_exactly(property, &self.properties_without_effect());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.setup_warnings()
    }
}

impl FrameNode for ProjectorSpotLight {
    fn tick(this: Gd<Self>) {
        if this.bind().dozes_through_tick() {
            return;
        }
        let Some(mut this) = Self::with_sources_updated(this) else { return };
        Self::route_input(&mut this);
        if !is_in_tree(&this) {
            return;
        }
        Self::prepare_headless_answers(&mut this);
        if !is_in_tree(&this) {
            return;
        }
        let reading = if draws_on_demand() { Self::look(&mut this, Moment::Drawn) } else { None };
        if is_in_tree(&this) {
            this.bind_mut().advance(reading.as_ref());
        }
    }

    fn pre_draw(mut this: Gd<Self>) {
        if this.bind().dozes_through_draw() {
            return;
        }
        let reading = Self::look(&mut this, Moment::Drawn);
        if !is_in_tree(&this) {
            return;
        }
        let texture_draw = this.bind_mut().draw(reading.as_ref());
        if let Some(texture_draw) = texture_draw {
            texture_draw.run();
        }
    }
}

impl ProjectorSpotLight {
    fn setup_warnings(&self) -> PackedStringArray {
        let fault = if self.properties.backend == Backend::Engine.into() { self.engine_fault() } else { None };
        let refreshes = self.properties.refresh_mode != RefreshMode::Manual.into();
        let rebuilds_atlas = refreshes && !self.is_direct() && !atlas::writes_in_place();
        let mut all = self.sources().warnings();
        all.extend_array(&warnings::warnings(&self.base(), fault, rebuilds_atlas));
        all.extend(self.aim_warning().as_deref().map(GString::from));
        all
    }

    fn has_teleported(&self) -> bool {
        self.teleported_on_tick.is_some_and(|tick| tick == Engine::singleton().get_physics_frames())
    }

    fn settings(&self) -> ProjectorSettings {
        let frame = FrameOptions {
            is_round: self.frame_shape() == FrameShape::Round,
            is_nearest: self.frame_filter() == FrameFilter::Nearest,
            softness: self.frame_softness(),
            defocus: self.frame_defocus(),
            keystone: vec2(self.frame_keystone()),
            corners: self.corners(),
            screen: self.screen_face(),
            flip_h: self.frame_flip_h(),
            flip_v: self.frame_flip_v(),
            resolution: self.frame_resolution() as f32,
            shader_override: self.shader_override(),
        };
        let has_beam = self.beam_density() > 0.0 && self.beam_enabled();
        let beam = has_beam.then(|| BeamSettings {
            density: self.beam_density(),
            dust: self.beam_dust(),
            steps: self.beam_steps() as i32,
            length: self.beam_length(),
            near_fade: self.beam_near_fade(),
        });
        ProjectorSettings {
            backend: self.backend(),
            shading: self.direct_shading(),
            occlusion: self.occlusion_mode(),
            occlusion_resolution: self.occlusion_resolution() as f32,
            frame,
            beam,
            lens_radius: self.beam_lens_radius(),
            glare: self.lens_glare(),
            bounce: self.bounce_energy(),
        }
    }

    /// Whether it gives no light, and has nothing else to draw.
    fn is_idle(&self) -> bool {
        self.warm_up.is_none() && !(self.base().is_visible_in_tree() && self.base().get_param(Param::ENERGY) > 0.0)
    }

    fn picture_options(&self) -> PictureOptions {
        let aspect = self.screen_face().map_or(self.frame_aspect(), |face| face.aspect());
        let fixed_frame = (aspect > 0.0).then(|| FixedFrame {
            aspect: aspect.clamp(1.0 / 64.0, 64.0),
            is_filled: self.frame_fit() == FrameFit::Fill,
        });
        PictureOptions {
            last_resort: self.base().get_projector(),
            is_nearest: self.frame_filter() == FrameFilter::Nearest,
            fixed_frame,
        }
    }

    /// `None` while the light is hidden or dark, or has no picture.
    fn state(&self, reading: Option<&Reading>) -> Option<ProjectorState> {
        self.description(self.settings(), self.placement(), reading?).state()
    }

    fn placement(&self) -> LightPlacement {
        if self.has_teleported() { LightPlacement::Teleported } else { LightPlacement::Interpolated }
    }

    fn description<'a>(
        &'a self,
        settings: ProjectorSettings,
        placement: LightPlacement,
        reading: &'a Reading,
    ) -> Description<'a> {
        let light = self.to_gd().upcast();
        Description { light, settings, placement, reading, refresh: self.wanted_refresh(), checks: &self.checks }
    }

    /// The tick's work. `reading` is given only where frames are drawn on demand.
    fn advance(&mut self, reading: Option<&Reading>) {
        let is_live = self.is_live();
        if is_live && self.base().can_process() {
            self.host.advance_time();
        }
        if self.warm_up_timer.is_due() {
            self.warm_up_picture();
            self.warm_up_light();
        }
        self.pass_on_refresh();
        let needs_frame = self.renderer.as_mut().is_none_or(|renderer| renderer.rest(is_live));
        if draws_on_demand() {
            let seen = self.state(reading).filter(|state| state.seen_by.is_some());
            let has_changed = self.unheard.changes_to(&seen.map(|state| state.unheard()));
            if needs_frame || has_changed || self.asking.needs_frame() || self.clicking.needs_frame() {
                request_frame();
            }
        }
        if in_editor() {
            self.update_editor(reading);
        }
    }

    fn draw(&mut self, reading: Option<&Reading>) -> Option<TextureDraw> {
        self.pass_on_refresh();
        let state = self.state(reading);
        self.had_shadow_atlas = state.as_ref().and_then(|state| Some(state.seen_by.as_ref()?.all_have_shadow_atlas));
        if state.is_some()
            && !in_editor()
            && let Some(warning) = self.screen_warning()
        {
            self.checks.warn_once("frame_screen", || warning);
        }
        self.draw_warm_up();
        let id = self.base().instance_id();
        let renderer = self.renderer.get_or_insert_with(SpotRenderer::new);
        renderer.feed.steer(reading.map(|reading| &reading.source), id);
        renderer.draw(state.as_ref());
        self.draw_probes(state.as_ref(), reading);
        self.renderer.as_mut()?.feed.take_texture_draw()
    }

    fn pass_on_refresh(&mut self) {
        if !self.host.take_refresh() {
            return;
        }
        self.asking.refresh();
        if let Some(renderer) = &mut self.renderer {
            renderer.refresh();
        }
    }

    fn warm_up_picture(&self) {
        let shader = ShaderChoice::from(GATE).overridden_by(&self.shader_override());
        self.sources().warm_up(shader, self.warm_up_timer.is_early());
    }

    /// Starts to warm up the parts that are on, unless they have been drawn or warmed up before.
    fn warm_up_light(&mut self) {
        let settings = self.settings();
        let has_drawn = self.renderer.as_ref().is_some_and(|renderer| renderer.has_drawn(&settings));
        if self.warm_up.is_none()
            && !has_drawn
            && let Some(viewport) = self.base().get_viewport()
        {
            self.warm_up = LightWarmUp::if_first(&settings, self.is_direct(), &viewport);
        }
    }

    fn draw_warm_up(&mut self) {
        let Some(mut warm_up) = self.warm_up.take() else { return };
        let Some(viewport) = self.base().get_viewport() else { return };
        let mut settings = self.settings();
        let Some(place) = warm_up.next_frame(&mut settings, &viewport) else { return };
        let reading = Reading::empty(settings.frame.is_nearest);
        warm_up.draw(self.description(settings, LightPlacement::WarmUp(place), &reading).state().as_ref());
        self.warm_up = Some(warm_up);
    }

    fn update_editor(&mut self, reading: Option<&Reading>) {
        let warnings = self.inspector.warnings_are_due().then(|| self.setup_warnings());
        self.inspector.update(self.to_gd().upcast(), self.properties_without_effect(), warnings);
        self.picture_sizes = reading.map(|reading| PictureSizes { frame: reading.size, source: reading.source_size });
        // The corners' handles lie on the scene, so they change with the light's place too.
        let outline = (self.outline(), self.base().get_global_transform());
        if self.shown_outline.changes_to(&outline) {
            self.base_mut().update_gizmos();
        }
    }

    /// Why the engine's light can't project here, if it can't.
    fn engine_fault(&self) -> Option<&'static str> {
        let own_has_atlas = || self.base().get_viewport().is_none_or(|own| has_shadow_atlas(&own));
        engine_fault(self.had_shadow_atlas.unwrap_or_else(own_has_atlas))
    }

    fn is_direct(&self) -> bool {
        self.properties.backend == Backend::Direct.into() || self.engine_fault().is_some()
    }

    fn can_shade_fully(&self) -> bool {
        self.is_direct() && self.properties.occlusion_mode == Occlusion::Live.into()
    }

    fn finds_own_shadows(&self) -> bool {
        self.is_direct() || self.beam_enabled()
    }

    fn has_lens_view(&self) -> bool {
        self.finds_own_shadows() && self.properties.occlusion_mode != Occlusion::Off.into()
    }

    fn has_fixed_frame(&self) -> bool {
        self.properties.frame_aspect > 0.0 || !self.has_no_screen()
    }

    fn has_no_screen(&self) -> bool {
        self.frame_screen().get::<Node>().is_none()
    }

    fn shows_lens(&self) -> bool {
        self.beam_enabled() || self.properties.lens_glare > 0.0
    }

    /// The table's hidden properties, and those of SpotLight3D's that have no effect now.
    fn properties_without_effect(&self) -> Vec<&'static str> {
        let mut names = self.hidden_properties();
        names.extend(["shadow_enabled", "spot_angle_attenuation"]);
        if self.base().get_projector().is_none() {
            names.push("light_projector");
        }
        if !self.is_direct() {
            return names;
        }
        names.push("distance_fade_shadow");
        if renderer() != Renderer::ForwardPlus {
            names.extend(["light_indirect_energy", "light_volumetric_fog_energy"]);
        }
        let is_matte = !self.can_shade_fully() || self.properties.direct_shading == Shading::Matte.into();
        if is_matte {
            names.extend(["light_specular", "light_size"]);
        }
        if is_matte || renderer() == Renderer::Compatibility {
            names.extend(["shadow_bias", "shadow_normal_bias", "shadow_reverse_cull_face"]);
            names.extend(["shadow_transmittance_bias", "shadow_blur"]);
        }
        names
    }
}
