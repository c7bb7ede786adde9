//! The projector's public face.

use godot::classes::light_3d::Param;
use godot::classes::notify::Node3DNotification;
use godot::classes::{ISpotLight3D, Shader, SpotLight3D, SubViewport, Texture2D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::clock;
use super::content::{self, Content};
use super::rig::Rig;
use super::shot::OwnSettings;
use crate::node::{Checks, Helper, InspectorWatch, Lifecycle, WeakNode, hide, in_editor, lifecycle};
use crate::render::{LastValue, draws_on_demand, request_frame, server};

/// A spot light that projects a live picture: a SubViewport, a scene or any texture.
///
/// The whole picture shows at its own aspect, with its corners on the light's cone. Transparent
/// and black parts give no light. Shadows and the viewport's update mode are taken care of.
#[derive(GodotClass)]
#[class(tool, init, base = SpotLight3D)]
pub struct ProjectorSpotLight {
    /// The viewport to project. If no source is set, the first SubViewport child is used.
    #[export]
    #[var(get, set)]
    source_viewport: PhantomVar<Option<Gd<SubViewport>>>,
    /// A scene to project, which the light hosts in a viewport of its own; see `get_content()`. Used when `source_viewport` is empty.
    #[export]
    #[var(set)]
    pub(super) content_scene: Option<Gd<PackedScene>>,
    /// The size of the viewport that hosts `content_scene`: from 2 to 4096 on each side.
    #[export]
    #[var(set, hint = NONE, hint_string = "suffix:px")]
    #[init(val = Vector2i::new(1024, 576))]
    pub(super) content_size: Vector2i,
    /// A texture to project, still or animated. Used when `source_viewport` and `content_scene` are empty.
    #[export]
    pub(super) source_texture: Option<Gd<Texture2D>>,

    /// When the picture is redrawn: one of the `REFRESH_` constants. Nothing is redrawn while no camera can see the light.
    #[export]
    #[var(hint = ENUM, hint_string = "Every Frame,Fixed Rate,Manual")]
    pub(super) refresh_mode: i32,
    /// Redraws per second of game time, with `REFRESH_FIXED_RATE`.
    #[export(range = (0.1, 240.0, 0.1, suffix = "fps"))]
    #[init(val = 24.0)]
    pub(super) refresh_rate: f32,
    /// Calls `refresh()`.
    #[export_tool_button(fn = Self::refresh, name = "Refresh", icon = "Reload")]
    refresh_button: PhantomVar<Callable>,
    /// Keeps the picture live in the editor. When off, the editor shows a still and can idle.
    #[export]
    #[init(val = true)]
    pub(super) editor_preview: bool,

    /// How the light is drawn: one of the `BACKEND_` constants.
    #[export_group(name = "Rendering")]
    #[export]
    #[var(hint = ENUM, hint_string = "Auto,Engine,Direct")]
    pub(super) backend: i32,
    /// How the direct back end and the beam find shadows and surface colours: one of the `OCCLUSION_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Live,Static,Off")]
    pub(super) occlusion_mode: i32,
    /// The view from the lens has at most as many pixels as a square with this side. More gives sharper shadows and surface colours.
    #[export(range = (64.0, 2048.0, 1.0, suffix = "px"))]
    #[init(val = 384)]
    pub(super) occlusion_resolution: i32,
    /// A `canvas_item` shader that replaces `projector_gate.gdshader`, which frames the picture.
    #[export]
    pub(super) shader_override: Option<Gd<Shader>>,

    /// The outline of the light: one of the `FRAME_` constants.
    #[export_group(name = "Frame", prefix = "frame_")]
    #[export]
    #[var(hint = ENUM, hint_string = "Rectangle,Round")]
    pub(super) frame_shape: i32,
    /// How far the edge fades inwards: 0 is crisp, and 1 reaches the middle.
    #[export(range = (0.0, 1.0, 0.001))]
    #[init(val = 0.02)]
    pub(super) frame_softness: f32,
    /// Blurs the picture like a lens out of focus: 0 is sharp.
    #[export(range = (0.0, 1.0, 0.001))]
    pub(super) frame_defocus: f32,
    /// Skews the frame, from -1 to 1. Positive x widens the top; positive y makes the right side taller.
    #[export]
    #[var(hint = RANGE, hint_string = "-1,1,0.001")]
    pub(super) frame_keystone: Vector2,
    /// Mirrors the picture left to right, for rear projection.
    #[export]
    pub(super) frame_flip_h: bool,
    /// Turns the picture upside down.
    #[export]
    pub(super) frame_flip_v: bool,
    /// The longest side of the texture that holds the framed picture. Up to 992 it fits a decal atlas a quarter of the size that more needs.
    #[export(range = (64.0, 4064.0, 1.0, suffix = "px"))]
    #[init(val = 992)]
    pub(super) frame_resolution: i32,

    /// Shows the light in the air, as shafts in the picture's colours.
    #[export_group(name = "Beam", prefix = "beam_")]
    #[export]
    pub(super) beam_enabled: bool,
    /// How much light the air catches: 0 is none.
    #[export(range = (0.0, 1.0, 0.001))]
    #[init(val = 0.25)]
    pub(super) beam_density: f32,
    /// The amount of drifting haze and motes: 0 is clean air.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.5)]
    pub(super) beam_dust: f32,
    /// Samples along each ray. More is smoother and slower.
    #[export(range = (4.0, 64.0))]
    #[init(val = 16)]
    pub(super) beam_steps: i32,

    pub(super) source: WeakNode,
    pub(super) content: Option<Content>,
    /// A light whose source is gone stays dark; one that never had any shows an empty frame.
    pub(super) had_source: bool,
    #[init(val = Checks::of_node("ProjectorSpotLight", &base))]
    pub(super) checks: Checks,
    rig: Option<Rig>,
    /// Seconds of unpaused time, for the dust.
    dust_time: f64,
    own_settings: LastValue<Option<OwnSettings>>,
    outline: LastValue<Vec<Vector3>>,
    watch: InspectorWatch,
    #[init(val = take_over_light(base.to_init_gd()))]
    _light_taken_over: (),
    base: Base<SpotLight3D>,
}

fn take_over_light(mut light: Gd<SpotLight3D>) {
    // The rig draws in place of the node's own light, so no property of the user's has to change.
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
            self.rig = None;
        }
        if let Some(Lifecycle::Start) = lifecycle(self, what.into()) {
            self.host_content();
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl ProjectorSpotLight {
    /// Redraws the picture on every frame.
    #[constant]
    const REFRESH_EVERY_FRAME: i32 = 0;
    /// Redraws the picture `refresh_rate` times a second.
    #[constant]
    const REFRESH_FIXED_RATE: i32 = 1;
    /// Redraws the picture after `refresh()`, and when its source or frame is changed.
    #[constant]
    const REFRESH_MANUAL: i32 = 2;
    /// The engine's light on Forward+ and Mobile; direct on Compatibility.
    #[constant]
    const BACKEND_AUTO: i32 = 0;
    /// A real spot light, with specular and normal maps. One frame late, and each redraw rebuilds the decal atlas.
    #[constant]
    const BACKEND_ENGINE: i32 = 1;
    /// A shader that adds diffuse light to opaque surfaces, on any renderer, with no lag and no atlas.
    #[constant]
    const BACKEND_DIRECT: i32 = 2;
    /// Looks through the lens on every frame, so shadows follow moving objects.
    #[constant]
    const OCCLUSION_LIVE: i32 = 0;
    /// Looks through the lens when the light moves and after `refresh()`.
    #[constant]
    const OCCLUSION_STATIC: i32 = 1;
    /// No shadows, and every surface is taken as light grey.
    #[constant]
    const OCCLUSION_OFF: i32 = 2;
    /// The whole picture.
    #[constant]
    const FRAME_RECTANGLE: i32 = 0;
    /// The largest circle in the picture's middle, filling the cone.
    #[constant]
    const FRAME_ROUND: i32 = 1;

    /// Redraws the picture, and static occlusion, on the next frame in which the light is seen.
    #[func]
    fn refresh(&mut self) {
        if let Some(rig) = &mut self.rig {
            rig.refresh();
        }
    }

    /// The root of the hosted `content_scene`, or null.
    #[func]
    fn get_content(&mut self) -> Option<Gd<Node>> {
        self.host_content();
        self.content.as_ref()?.root()
    }

    /// The back end that draws: `BACKEND_ENGINE` or `BACKEND_DIRECT`.
    #[func]
    fn get_active_backend(&self) -> i32 {
        if self.is_direct() { Self::BACKEND_DIRECT } else { Self::BACKEND_ENGINE }
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        self.warnings().iter().map(GString::from).collect()
    }

    #[func]
    fn get_source_viewport(&self) -> Option<Gd<SubViewport>> {
        self.source.get()
    }

    #[func]
    fn set_source_viewport(&mut self, viewport: Option<Gd<SubViewport>>) {
        self.source = WeakNode::new(viewport.as_ref());
        self.had_source |= viewport.is_some();
    }

    #[func]
    fn set_content_scene(&mut self, scene: Option<Gd<PackedScene>>) {
        if scene != self.content_scene {
            self.content_scene = scene;
            self.content = None;
        }
        if self.base().is_inside_tree() {
            self.host_content();
        }
    }

    #[func]
    fn set_content_size(&mut self, size: Vector2i) {
        if !(content::SIDES.contains(&size.x) && content::SIDES.contains(&size.y)) {
            let (min, max) = content::SIDES.into_inner();
            return self.checks.warn_once("content_size", || {
                format!("content_size {size} is refused. Keep each side from {min} to {max}.")
            });
        }
        self.content_size = size;
        if let Some(mut viewport) = self.content.as_ref().and_then(Content::viewport) {
            let _reentrant = self.base_mut();
            viewport.set_size(size);
        }
    }

    #[func]
    fn _limelight_tick(&mut self) {
        let live = self.is_live();
        let delta = self.base().get_process_delta_time();
        clock::advance(delta);
        if live && self.base().can_process() {
            self.dust_time += delta;
        }
        let changed = draws_on_demand() && self.settings_changed();
        if self.rig.as_mut().is_none_or(|rig| rig.rest() || (live && rig.is_moving())) || changed {
            request_frame();
        }
        if in_editor() {
            let (node, hidden) = (self.to_gd().upcast(), self.hidden_properties());
            let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
            self.watch.update(node, hidden, warnings);
            let outline = self.outline();
            if self.outline.changes_to(&outline) {
                self.base_mut().update_gizmos();
            }
        }
    }

    #[func]
    fn _limelight_pre_draw(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        let source = self.chosen_source();
        self.had_source |= source.as_ref().is_some_and(|source| !source.is_empty_frame());
        let mut rig = self.rig.take().unwrap_or_else(Rig::new);
        rig.hold(source.as_ref(), &self.base());
        let shot = source.and_then(|source| self.shot(source, &rig, self.dust_time));
        rig.draw(shot.as_ref());
        self.rig = Some(rig);
    }
}

impl ProjectorSpotLight {
    fn settings_changed(&mut self) -> bool {
        let parts = self.chosen_source().zip(self.rig.as_ref());
        let shot = parts.and_then(|(source, rig)| self.shot(source, rig, 0.0)).filter(|shot| shot.audience.is_some());
        self.own_settings.changes_to(&shot.map(OwnSettings::from))
    }

    fn host_content(&mut self) {
        let Some(scene) = self.content_scene.clone().filter(|_| self.content.is_none()) else { return };
        let light = self.to_gd().upcast::<Node>();
        if let Some(fault) = Content::fault(&light, &scene) {
            return self.checks.warn_once("content_scene", || fault.into());
        }
        let (content, viewport) = Content::new(&scene, self.content_size);
        self.content = Some(content);
        // The scene's scripts run now, and may call this node.
        let _reentrant = self.base_mut();
        Helper::attach(&viewport, &light);
        Content::fill(viewport, &scene);
    }

    /// The edges of the frame's pyramid in the light's space, as pairs of points.
    pub fn outline(&self) -> Vec<Vector3> {
        let size = self.chosen_source().zip(self.rig.as_ref()).and_then(|(source, rig)| rig.picture_size(&source));
        let frame = self.frame(size.unwrap_or(self.content_size.to_vector2()));
        let range = self.base().get_param(Param::RANGE);
        let far = frame.corners.map(|corner| crate::render::vector3(corner.extend(-1.0).normalize() * range));
        // A roof on the top edge shows which way is up.
        let peak = (far[0] + far[1]) / 2.0 + (far[0] - far[3]) * 0.15;
        let roof = [far[0].lerp(far[1], 0.4), peak, peak, far[0].lerp(far[1], 0.6)];
        (0..4).flat_map(|index| [Vector3::ZERO, far[index], far[index], far[(index + 1) % 4]]).chain(roof).collect()
    }
}
