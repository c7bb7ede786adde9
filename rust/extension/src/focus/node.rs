//! The controller's public face.

use godot::classes::notify::NodeNotification;
use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{Control, Shader, ShaderMaterial, Texture2D, Viewport};
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use limelight_core::focus::transition::Pace;
use limelight_core::focus::{Area, TrackedTarget};

use super::callout::{self, Callout, CalloutSide};
use super::effects::{
    Blur, Crosshair, Effect, Frame, Look, Marker, PatternCache, Spotlight, Wipe, WipePattern, WipeShape,
};
use super::input::{FocusMove, InputGate, Opening, is_shown};
use super::material_feed::MaterialFeed;
use super::readings::{Readings, Wanted};
use super::renderer::FocusRenderer;
use super::scrolling::Scrolling;
use super::settings::{Following, OffScreenMode, Source};
use super::smoothing_clock::SmoothingClock;
use super::state::{FocusState, Subject};
use super::target::Target;
use super::tracking::Tracker;
use super::transition::{Curve, Destination, Driver, Host, LoadSettings, Transition};
use super::warnings::Setup;
use crate::node::{
    Checks, Choice, Held, Helper, InspectorWatch, Lifecycle, ObjectList, Receiver, WeakNode, hide, in_editor,
    lifecycle, register_enum,
};
use crate::render::{Screen, draws_on_demand, is_linear, vec2, vector2};

/// The engine draws embedded windows on this layer.
const DIALOG_LAYER: i32 = 1024;
/// Comes after `PREDELETE`, and after the `EXIT_TREE` that freeing a node in the tree causes.
const NOTIFICATION_PREDELETE_CLEANUP: i32 = 3;

pub fn register_enums() {
    register_enum::<ScreenFocusController, Effect>();
    register_enum::<ScreenFocusController, OffScreenMode>();
    register_enum::<ScreenFocusController, WipeShape>();
    register_enum::<ScreenFocusController, WipePattern>();
    register_enum::<ScreenFocusController, CalloutSide>();
}

/// A crosshair, blur, wipe, spotlight or marker that stays on a moving node.
///
/// It covers the viewport that it is in, under any parent. The effects' lengths are in pixels of a
/// screen whose shorter side is 1080, so they look the same at any resolution.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusController {
    /// What is drawn.
    #[export]
    #[var(get)]
    effect: Choice<Effect>,
    /// At 0 nothing is drawn. For the wipe, 0 is open and 1 is fully covered. Setting it ends a fade.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(get, set)]
    intensity: PhantomVar<f32>,
    /// While it is off nothing is drawn, blocked or paused. Fades and scene changes still run.
    #[export]
    #[var(get = is_visible, set)]
    #[init(val = true)]
    visible: bool,
    /// The node to follow: a Node2D, a Control or a Node3D. If it is freed, the effect stays where it was.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "Node2D,Control,Node3D")]
    target: PhantomVar<Option<Gd<Node>>>,
    /// `target` as a path from this node, which an AnimationPlayer can key. The node is followed from when it exists.
    #[export]
    #[var(get, set, hint = NODE_PATH_VALID_TYPES, hint_string = "Node2D,Control,Node3D")]
    target_path: PhantomVar<NodePath>,
    /// Follows the mouse, or the first finger, in place of `target`.
    #[export]
    follow_mouse: bool,
    /// The place on the screen, from (0, 0) to (1, 1), that is used when there is nothing to follow.
    #[export]
    #[init(val = Vector2::splat(0.5))]
    fixed_point: Vector2,
    /// More nodes to follow, up to 8 targets in all.
    #[export]
    extra_targets: ObjectList<Node>,
    /// Draws the effect in the 2D editor, inside the outline of the game's window.
    #[export]
    #[init(val = true)]
    editor_preview: bool,

    /// Moves the focus, in a 2D target's own coordinates. For other targets, in the viewport's 2D units.
    #[export_group(name = "Following")]
    #[export]
    #[var(hint = NONE, hint_string = "suffix:px")]
    offset: Vector2,
    /// Moves the focus, in a 3D target's own coordinates: from a character's feet to its head, say.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:m")]
    offset_3d: Vector3,
    /// How long the focus takes to close 63% of the way to its target. At 0 it is exactly on it.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    smoothing: f32,
    /// How long the focus takes to travel to a new target and take its size. It is exactly on it from then on.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    glide_duration: f32,
    /// Takes a Node2D or a Node3D as the box around its sprites and meshes, its children's included, and not as a point.
    #[export]
    use_drawn_bounds: bool,
    /// Scrolls the ScrollContainers around a new first target until it shows. The player may then scroll away.
    #[export]
    scroll_into_view: bool,
    /// What happens when a target leaves the screen.
    #[export]
    #[var(get)]
    off_screen_mode: Choice<OffScreenMode>,

    /// The colour of the lines.
    #[export_group(name = "Crosshair", prefix = "crosshair_")]
    #[export]
    #[init(val = Color::WHITE)]
    crosshair_color: Color,
    /// The width of the lines. They are never drawn thinner than a pixel.
    #[export(range = (0.0, 40.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 3.0)]
    crosshair_thickness: f32,
    /// How far the glow reaches to each side of a line.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 16.0)]
    crosshair_glow: f32,
    /// How far from the target the lines begin.
    #[export(range = (0.0, 400.0, 0.1, or_greater, suffix = "px"))]
    crosshair_gap: f32,

    /// The standard deviation of the blur at full intensity.
    #[export_group(name = "Blur", prefix = "blur_")]
    #[export(range = (0.0, 100.0, 0.1, suffix = "px"))]
    #[init(val = 12.0)]
    blur_strength: f32,
    /// The radius that stays sharp around a target.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 140.0)]
    blur_radius: f32,
    /// The distance beyond the sharp radius over which the blur grows to its full strength.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 260.0)]
    blur_falloff: f32,

    /// The shape of the hole, or another way to cover the screen.
    #[export_group(name = "Wipe", prefix = "wipe_")]
    #[export]
    #[var(get)]
    wipe_shape: Choice<WipeShape>,
    /// The hole for `WIPE_MASK`: opaque on transparent, or white on black. It must cover the picture's centre.
    #[export]
    wipe_mask: Held<Texture2D>,
    /// Where the edge of `WIPE_LINE` travels as it covers, in degrees: 0 is to the right, and 90 is down.
    #[export(range = (-180.0, 180.0, 0.1, or_greater, or_less, degrees))]
    wipe_angle: f32,
    /// A greyscale picture for `WIPE_GRADIENT`, stretched over the screen. Its darkest parts are covered first.
    #[export]
    wipe_gradient: Held<Texture2D>,
    /// What `WIPE_GRADIENT` uses when there is no `wipe_gradient`.
    #[export]
    #[var(get)]
    wipe_pattern: Choice<WipePattern>,
    /// Makes `WIPE_GRADIENT` cover the screen in the opposite order.
    #[export]
    wipe_invert: bool,
    /// The colour that covers the screen.
    #[export]
    #[init(val = Color::BLACK)]
    wipe_color: Color,
    /// The width of the soft edge. At 0 the edge is crisp and antialiased.
    #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
    wipe_softness: f32,
    /// The width of a rim around the hole.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    wipe_border: f32,
    /// The colour of the rim.
    #[export]
    #[init(val = Color::WHITE)]
    wipe_border_color: Color,

    /// The colour of the shade. Its alpha is how much it dims.
    #[export_group(name = "Spotlight", prefix = "spotlight_")]
    #[export]
    #[init(val = Color::from_rgba(0.0, 0.0, 0.0, 0.7))]
    spotlight_color: Color,
    /// How much colour the shade drains. Above 0 it reads the screen, which costs more.
    #[export(range = (0.0, 1.0, 0.01))]
    spotlight_desaturation: f32,
    /// The radius of the light on a target that is not a Control.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 140.0)]
    spotlight_radius: f32,
    /// The margin of light around a Control.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 14.0)]
    spotlight_padding: f32,
    /// The radius of the corners of the light around a Control.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 20.0)]
    spotlight_corner_radius: f32,
    /// The width of the light's soft edge.
    #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 20.0)]
    spotlight_softness: f32,
    /// Lets clicks, touches and the keyboard's or gamepad's focus reach only what is lit, and `callout`. Other keys pass. With nothing lit and no callout, everything does.
    #[export]
    spotlight_modal: bool,
    /// Controls that stay usable in the dark of a modal spotlight, such as a Skip button.
    #[export]
    spotlight_exceptions: ObjectList<Control>,

    /// The colour of the built-in mark and arrow. Textures keep their own colours, and take its alpha.
    #[export_group(name = "Marker", prefix = "marker_")]
    #[export]
    #[init(val = Color::from_rgb(1.0, 0.82, 0.3))]
    marker_color: Color,
    /// The colour of the line around the built-in mark and arrow, which sets them off from any background.
    #[export]
    #[init(val = Color::from_rgba(0.06, 0.05, 0.1, 0.85))]
    marker_outline_color: Color,
    /// The size of a mark or an arrow. For a texture, that of its longer side.
    #[export(range = (0.0, 300.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 64.0)]
    marker_size: f32,
    /// The gap between an arrow and the screen's edge.
    #[export(range = (0.0, 300.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 24.0)]
    marker_margin: f32,
    /// Replaces the mark over a target that is on the screen.
    #[export]
    marker_texture: Held<Texture2D>,
    /// Replaces the arrow. Draw it pointing to the right.
    #[export]
    marker_arrow_texture: Held<Texture2D>,

    /// A Control of yours that is kept beside the first target, whole on the screen, and drawn over the effect. It is moved only in a running game.
    #[export_group(name = "Callout", prefix = "callout_")]
    #[export]
    #[var(get, set)]
    callout: PhantomVar<Option<Gd<Control>>>,
    /// The side of the target that the callout takes if there is room.
    #[export]
    #[var(get)]
    callout_preferred_side: Choice<CalloutSide>,
    /// The space between the callout and the light around the target, or the screen's edge.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 28.0)]
    callout_gap: f32,

    /// The length of `toggle()`, and of fades that are given none.
    #[export_group(name = "Fade", prefix = "fade_")]
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.6)]
    fade_duration: f32,
    /// The curve of a fade: one of Tween's `TRANS_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Linear,Sine,Quint,Quart,Quad,Expo,Elastic,Cubic,Circ,Bounce,Back,Spring")]
    #[init(val = TransitionType::SINE.ord())]
    fade_transition: i32,
    /// Which ends of a fade are eased: one of Tween's `EASE_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "In,Out,In Out,Out In")]
    #[init(val = EaseType::IN_OUT.ord())]
    fade_ease: i32,

    /// Loads a scene file on another thread while the wipe closes. Otherwise, and where there are no threads, it loads under cover.
    #[export_group(name = "Scene Change")]
    #[export]
    #[init(val = true)]
    load_in_background: bool,
    /// Shown over the shut wipe if a scene change has to wait. A Range in it named Progress follows the load.
    #[export]
    loading_scene: Held<PackedScene>,
    /// How long a wait must be before `loading_scene` shows.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.25)]
    loading_delay: f32,

    /// The overlay's place among CanvasLayers. The default covers an ordinary HUD.
    #[export_group(name = "Overlay")]
    #[export(range = (-128.0, 128.0, or_greater, or_less))]
    #[init(val = 100)]
    layer: i32,
    /// Draws the effect over embedded dialogs, popups and tooltips too, whatever `layer` is.
    #[export]
    cover_dialogs: bool,
    /// Stops input events, hover, tooltips and embedded dialogs while the wipe covers any of the screen. Releases pass, and polling `Input` still works.
    #[export]
    block_input: bool,
    /// Pauses the tree while the wipe covers any of the screen. A game that was paused already stays so.
    #[export]
    pause_while_covered: bool,
    /// A `canvas_item` shader that replaces the effect's own, and gets its uniforms.
    #[export]
    shader_override: Held<Shader>,
    /// Your own materials. They get `target`, `intensity`, `targets`, `target_sizes`, `target_weights`, `target_count` and `screen_size`.
    #[export]
    materials: ObjectList<ShaderMaterial>,

    first_target: Target,
    tracker: Tracker,
    readings: Readings,
    /// Whether `readings` are lent out.
    is_reading: bool,
    patterns: PatternCache,
    callout_node: WeakNode,
    callout_keeper: Callout,
    scrolling: Scrolling,
    gate: Option<InputGate>,
    renderer: Option<FocusRenderer>,
    feed: MaterialFeed,
    #[init(val = Transition::new(&base))]
    transition: Transition,
    undrawn_seconds: f32,
    #[init(val = Checks::of_node("ScreenFocusController", &base))]
    checks: Checks,
    was_drawn: bool,
    /// While in the tree. Asking the engine for these on every frame would take longer than following a target.
    place: Option<(Gd<Viewport>, Gd<SceneTree>)>,
    clock: SmoothingClock,
    watch: InspectorWatch,
    base: Base<Node>,
}

#[godot_api]
impl INode for ScreenFocusController {
    fn on_notification(&mut self, what: NodeNotification) {
        match lifecycle(self, what.into()) {
            Some(Lifecycle::Start) => {
                let node = self.base().clone();
                self.place = node.get_viewport().zip(node.get_tree_or_null());
                self.transition.enter_tree();
            }
            Some(Lifecycle::Stop) => {
                (self.callout_keeper, self.renderer, self.gate, self.clock) = Default::default();
                self.place = None;
                self.tracker.tend_probes(&[]);
                self.transition.exit_tree();
            }
            None if i32::from(what) == NOTIFICATION_PREDELETE_CLEANUP => {
                let node = self.base().clone().upcast();
                self.transition.die(&node);
            }
            None if what == NodeNotification::PREDELETE => self.release_resources(),
            None => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide(property, &self.setup().hidden_properties());
        if property.property_name == if self.first_target.is_path() { "target" } else { "target_path" } {
            property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::STORAGE.ord());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl ScreenFocusController {
    /// A fade has ended: it finished, was interrupted, or the node left the tree. Outside the tree it comes two frames late, when a scene that is being freed has gone.
    #[signal]
    fn fade_finished();
    /// A fade has reached its goal. It comes just before `fade_finished`.
    #[signal]
    fn fade_completed();
    /// The wipe of a scene change is shut, and the old scene is still there. See `hold_scene_change()`.
    #[signal]
    fn scene_covered();
    /// The load of a scene change has advanced. `ratio` rises to 1.
    #[signal]
    fn scene_load_progress(ratio: f32);
    /// The new scene's root has entered the tree, under cover and before any `_ready`. Set it up here.
    #[signal]
    fn scene_entered(scene: Gd<Node>);
    /// A scene change is over. `error` is `OK`, `ERR_SKIP` if it was interrupted before the swap, or why it failed.
    #[signal]
    fn scene_change_finished(error: i32);
    /// The player clicked or touched the dark of a modal spotlight, at `position` in the viewport's 2D units.
    #[signal]
    fn spotlight_pressed_outside(position: Vector2);
    /// `visible` has changed.
    #[signal]
    fn visibility_changed();
    /// A target was freed.
    #[signal]
    fn target_lost();
    /// The first target has left the screen, or began outside it.
    #[signal]
    fn target_left_screen();
    /// The first target is back on the screen.
    #[signal]
    fn target_entered_screen();
    /// The callout has taken its first side of the target, or another. See `get_callout_side()`.
    #[signal]
    fn callout_side_changed();

    /// Where the effect is on a target, from (0, 0) at the top left to (1, 1), after clamping and smoothing. `index` counts `target` first, then `extra_targets`.
    #[func(gd_self)]
    fn get_target_uv(this: Gd<Self>, #[opt(default = 0)] index: i64) -> Vector2 {
        vector2(Self::look_up(this, index).unwrap_or_default().0.center)
    }

    /// Whether a target is on the screen and, in 3D, in front of the camera. A Control is if any of it shows.
    #[func(gd_self)]
    fn is_target_on_screen(this: Gd<Self>, #[opt(default = 0)] index: i64) -> bool {
        Self::look_up(this, index).is_some_and(|(target, _)| target.on_screen)
    }

    /// The part of a target that shows, in the viewport's 2D units, after clamping and smoothing. It has no size for a point or a hidden Control.
    #[func(gd_self)]
    fn get_target_rect(this: Gd<Self>, #[opt(default = 0)] index: i64) -> Rect2 {
        let Some((target, uv_to_units)) = Self::look_up(this, index) else { return Rect2::default() };
        let area = target.area().mapped(|uv| vec2(uv_to_units * vector2(uv)));
        Rect2::new(vector2(area.near), vector2(area.size()))
    }

    /// The way from the screen's centre to a target, as a unit vector with y down. Behind the camera, it is the way to turn. Zero for a target right on the centre.
    #[func(gd_self)]
    fn get_target_direction(this: Gd<Self>, #[opt(default = 0)] index: i64) -> Vector2 {
        let direction = |(target, uv_to_units): (TrackedTarget, Transform2D)| {
            vector2(vec2(uv_to_units.basis_xform(vector2(target.bearing))).normalize_or_zero())
        };
        Self::look_up(this, index).map(direction).unwrap_or_default()
    }

    /// The side of the target that the callout was last put on, for drawing a pointer.
    #[func]
    fn get_callout_side(&self) -> Choice<CalloutSide> {
        self.callout_keeper.side().into()
    }

    /// Eases `intensity` to a value in real time, also while paused. Negative `seconds` means `fade_duration`. Returns `fade_finished`, to await.
    #[func(gd_self)]
    fn fade_to(this: Gd<Self>, intensity: f32, #[opt(default = -1.0)] seconds: f32) -> Signal {
        let finished = Signal::from_object_signal(&this, "fade_finished");
        Driver(this).fade_to(intensity, None, seconds);
        finished
    }

    /// Eases the wipe until its hole has this radius, and keeps it so as the target moves. Another effect gives way to an open wipe. Returns `fade_finished`, to await.
    #[func(gd_self)]
    fn fade_to_radius(mut this: Gd<Self>, radius: f32, #[opt(default = -1.0)] seconds: f32) -> Signal {
        let finished = Signal::from_object_signal(&this, "fade_finished");
        let radius = this.bind().checks.number("the radius of a fade", radius, 0.0..=100_000.0);
        Driver(this.clone()).fade_to(0.0, Some(radius), seconds);
        if Self::take_readings(&mut this, false) {
            let mut node = this.bind_mut();
            node.screen().iter().for_each(|screen| node.track(screen, 0.0));
        }
        finished
    }

    /// Fades to 0 or 1: away from where the intensity is, or is heading. Returns `fade_finished`, to await.
    #[func(gd_self)]
    fn toggle(this: Gd<Self>) -> Signal {
        let goal = f32::from(this.bind().transition.heading() < 0.5);
        Self::fade_to(this, goal, -1.0)
    }

    /// Whether a fade is running.
    #[func]
    fn is_fading(&self) -> bool {
        self.transition.is_fading()
    }

    /// Closes the wipe, changes to the scene at `path`, and opens on `next_target`, a path from that scene's root. Each half takes `seconds`. With no scene at `path` it returns the error, and a wipe reopens. A controller in the old scene is freed at the end.
    #[func(gd_self)]
    fn change_scene(
        this: Gd<Self>,
        path: GString,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        Driver(this).change_scene(Destination::Path(path), &next_target, seconds)
    }

    /// As `change_scene()`, to a scene that is loaded already.
    #[func(gd_self)]
    fn change_scene_to_packed(
        this: Gd<Self>,
        scene: Option<Gd<PackedScene>>,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        Driver(this).change_scene(Destination::Packed(scene), &next_target, seconds)
    }

    /// As `change_scene()`, to a new copy of the current scene.
    #[func(gd_self)]
    fn reload_scene(
        this: Gd<Self>,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        Driver(this).change_scene(Destination::CurrentScene, &next_target, seconds)
    }

    /// Keeps a scene change under cover until `release_scene_change()`: before the swap, or if that is done, before the opening. Holds add up.
    #[func]
    fn hold_scene_change(&mut self) {
        self.transition.hold();
    }

    /// Ends one `hold_scene_change()`.
    #[func]
    fn release_scene_change(&mut self) {
        if !self.transition.release() {
            self.checks.warn_once("release", || {
                "release_scene_change() has no hold to end. Call it once for each hold_scene_change().".into()
            });
        }
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let mut warnings = Vec::new();
        if let Some(screen) = self.screen() {
            warnings = self.tracker.warnings(&self.following(&screen), &screen);
            warnings.extend(self.with_look(|look| look.warning(&screen)).flatten());
            let first_target = self.target_ids().first().copied();
            warnings.extend(self.get_callout().and_then(|callout| callout::fault(&callout, &screen, first_target)));
        }
        warnings.into_iter().chain(self.setup().warnings()).map(GString::from).collect()
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        self.first_target.node(&self.base())
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.first_target = Target::of_node(target.as_ref());
    }

    #[func]
    fn get_target_path(&self) -> NodePath {
        self.first_target.path(&self.base())
    }

    #[func]
    fn set_target_path(&mut self, path: NodePath) {
        let target = Target::of_path(path, &self.base());
        self.first_target = target;
    }

    #[func]
    fn get_callout(&self) -> Option<Gd<Control>> {
        self.callout_node.get()
    }

    #[func]
    fn set_callout(&mut self, callout: Option<Gd<Control>>) {
        self.callout_node = WeakNode::new(callout.as_ref());
    }

    #[func]
    fn get_intensity(&self) -> f32 {
        self.transition.intensity()
    }

    #[func(gd_self)]
    fn set_intensity(this: impl Receiver<Self>, intensity: f32) {
        Driver(this.into_gd()).set_intensity(intensity);
    }

    #[func]
    fn is_visible(&self) -> bool {
        self.visible
    }

    #[func(gd_self)]
    fn set_visible(this: impl Receiver<Self>, visible: bool) {
        let mut this = this.into_gd();
        if std::mem::replace(&mut this.bind_mut().visible, visible) != visible {
            this.bind_mut().follow_transition();
            Self::emit(&this, "visibility_changed", &[]);
        }
    }

    #[func]
    fn get_effect(&self) -> Choice<Effect> {
        self.effect
    }

    #[func]
    fn get_off_screen_mode(&self) -> Choice<OffScreenMode> {
        self.off_screen_mode
    }

    #[func]
    fn get_wipe_shape(&self) -> Choice<WipeShape> {
        self.wipe_shape
    }

    #[func]
    fn get_wipe_pattern(&self) -> Choice<WipePattern> {
        self.wipe_pattern
    }

    #[func]
    fn get_callout_preferred_side(&self) -> Choice<CalloutSide> {
        self.callout_preferred_side
    }

    #[func(gd_self)]
    fn _limelight_node_entered_root(this: Gd<Self>, node: Option<Gd<Node>>) {
        if let Some(node) = node {
            Driver(this).node_entered_root(node);
        }
    }

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if this.bind_mut().skips_tick() {
            return;
        }
        if !this.is_inside_tree() || Driver(this.clone()).tick().is_none() || !this.is_instance_valid() {
            return;
        }
        let (focus_move, helpers, was_drawn) = {
            let mut node = this.bind_mut();
            node.look_up_target();
            (node.tend_gate(), node.tend_helpers(), std::mem::take(&mut node.was_drawn))
        };
        for (helper, parent) in helpers {
            if helper.is_instance_valid() && parent.is_instance_valid() {
                Helper::attach(&helper, &parent);
            }
        }
        focus_move.into_iter().for_each(FocusMove::carry_out);
        Self::scroll(&mut this);
        if !was_drawn || draws_on_demand() {
            Self::show(&mut this);
        }
        let Some((events, presses)) = this.is_instance_valid().then(|| this.bind_mut().end_tick()) else { return };
        events.into_iter().for_each(|signal| Self::emit(&this, signal, &[]));
        presses.into_iter().for_each(|position| Self::emit(&this, "spotlight_pressed_outside", vslice![position]));
    }

    #[func(gd_self)]
    fn _limelight_pre_draw(mut this: Gd<Self>) {
        let mut node = this.bind_mut();
        node.was_drawn = true;
        // Ending a borrow takes a system call or two, so the usual frame makes do with one.
        if node.callout_node.0.is_none() && node.readings_to_take(true).is_none() {
            node.track_and_draw();
        } else {
            drop(node);
            Self::show(&mut this);
        }
    }
}

/// The steps that run users' code. They hold no borrow meanwhile, and the node may be gone after each.
impl ScreenFocusController {
    fn show(this: &mut Gd<Self>) {
        let callout_move = Self::take_readings(this, true).then(|| this.bind_mut().track_and_draw());
        let Some(mut callout_move) = callout_move.flatten() else { return };
        callout_move.carry_out();
        if callout_move.changes_side {
            Self::emit(this, "callout_side_changed", &[]);
        }
    }

    fn emit(this: &Gd<Self>, signal: &str, arguments: &[Variant]) {
        if this.is_instance_valid() {
            this.clone().upcast::<Object>().emit_signal(signal, arguments);
        }
    }

    fn scroll(this: &mut Gd<Self>) {
        let scroll = this.is_instance_valid().then(|| {
            let mut node = this.bind_mut();
            let scrolls = node.scroll_into_view && node.drawn_intensity() > 0.0 && !in_editor();
            let target = scrolls.then(|| node.target_ids().first().copied()).flatten();
            node.scrolling.step(target)
        });
        scroll.flatten().into_iter().for_each(|scroll| scroll.carry_out());
    }

    /// Their scripts may call the controller, so they must go while it is still whole.
    fn release_resources(&mut self) {
        let textures =
            [&mut self.wipe_mask, &mut self.wipe_gradient, &mut self.marker_texture, &mut self.marker_arrow_texture];
        let textures = (textures.map(|texture| texture.0.take()), std::mem::take(&mut self.readings));
        let shaders = (self.shader_override.0.take(), std::mem::take(&mut self.materials), self.renderer.take());
        let _reentrant = self.base_mut();
        drop((textures, shaders));
    }

    /// Whether the node is still there.
    fn take_readings(this: &mut Gd<Self>, to_draw: bool) -> bool {
        if !this.is_instance_valid() {
            return false;
        }
        let mut node = this.bind_mut();
        let Some((wanted, with_textures)) = node.readings_to_take(to_draw) else { return true };
        node.is_reading = true;
        let mut readings = std::mem::take(&mut node.readings);
        drop(node);
        readings.take(wanted, with_textures);
        if this.is_instance_valid() {
            let mut node = this.bind_mut();
            (node.readings, node.is_reading) = (readings, false);
        }
        this.is_instance_valid()
    }

    /// A target as it is now, and the transform from UV to the viewport's 2D units.
    fn look_up(mut this: Gd<Self>, index: i64) -> Option<(TrackedTarget, Transform2D)> {
        let mut node = Self::take_readings(&mut this, false).then(|| this.bind_mut())?;
        let screen = node.screen();
        screen.iter().for_each(|screen| node.track(screen, 0.0));
        let target = usize::try_from(index).ok().and_then(|index| node.tracker.target(index));
        if target.is_none() && screen.is_some() {
            node.checks.warn_once("index", || {
                format!("there is no target {index}. Count from 0: first `target`, then each of `extra_targets`.")
            });
        }
        let uv_to_units = screen.map(|screen| screen.to_pixels.affine_inverse().scaled_local(screen.size));
        Some((target?, uv_to_units.unwrap_or(Transform2D::IDENTITY)))
    }
}

/// The properties, handed to the parts as values.
impl ScreenFocusController {
    fn effect(&self) -> Effect {
        self.checks.variant("effect", self.effect)
    }

    /// `None` for `EFFECT_NONE`.
    fn with_look<T>(&self, read: impl FnOnce(&dyn Look) -> T) -> Option<T> {
        Some(match self.effect() {
            Effect::Crosshair => read(&Crosshair {
                color: self.crosshair_color,
                thickness: self.crosshair_thickness,
                glow: self.crosshair_glow,
                gap: self.crosshair_gap,
            }),
            Effect::Blur => {
                read(&Blur { strength: self.blur_strength, radius: self.blur_radius, falloff: self.blur_falloff })
            }
            Effect::Wipe => read(&self.wipe()),
            Effect::Spotlight => read(&self.spotlight()),
            Effect::None => return None,
            Effect::Marker => read(&Marker {
                color: self.marker_color,
                outline_color: self.marker_outline_color,
                size: self.marker_size,
                margin: self.marker_margin,
                texture: self.readings.marker.as_ref(),
                arrow_texture: self.readings.arrow.as_ref(),
            }),
        })
    }

    fn wipe(&self) -> Wipe<'_> {
        Wipe {
            shape: self.checks.variant("wipe_shape", self.wipe_shape),
            color: self.wipe_color,
            softness: self.wipe_softness,
            border: self.wipe_border,
            border_color: self.wipe_border_color,
            has_mask: self.wipe_mask.0.is_some(),
            mask: self.readings.mask.as_ref(),
            angle: self.wipe_angle,
            gradient: self.readings.gradient.as_ref(),
            pattern: self.wipe_pattern,
            patterns: &self.patterns,
            invert: self.wipe_invert,
        }
    }

    fn spotlight(&self) -> Spotlight {
        Spotlight {
            color: self.spotlight_color,
            desaturation: self.spotlight_desaturation,
            radius: self.spotlight_radius,
            padding: self.spotlight_padding,
            corner_radius: self.spotlight_corner_radius,
            softness: self.spotlight_softness,
        }
    }

    /// What to read, and whether that includes the textures. `None` if nothing is out of date.
    fn readings_to_take(&self, to_draw: bool) -> Option<(Wanted, bool)> {
        let (wanted, with_textures) = (self.wanted_readings(), to_draw && self.drawn_intensity() > 0.0);
        (!self.is_reading && !self.readings.are_current(&wanted, with_textures)).then_some((wanted, with_textures))
    }

    fn wanted_readings(&self) -> Wanted {
        let wipes_with = |shape: WipeShape| self.effect == Effect::Wipe.into() && self.wipe_shape == shape.into();
        let marks = self.effect == Effect::Marker.into();
        Wanted {
            mask: self.wipe_mask.0.as_ref().filter(|_| wipes_with(WipeShape::Mask)).cloned(),
            gradient: self.wipe_gradient.0.as_ref().filter(|_| wipes_with(WipeShape::Gradient)).cloned(),
            marker: self.marker_texture.0.as_ref().filter(|_| marks).cloned(),
            arrow: self.marker_arrow_texture.0.as_ref().filter(|_| marks).cloned(),
            outlined: if self.use_drawn_bounds { self.target_ids() } else { Vec::new() },
        }
    }

    fn target_ids(&self) -> Vec<InstanceId> {
        let first = self.first_target.id().filter(|_| !self.follow_mouse);
        let ids = first.into_iter().chain(self.extra_targets.ids()).collect();
        // Other effects stay on a freed target's last place, and so still use it.
        if self.effect == Effect::Marker.into() { self.tracker.make_room(ids, self.follow_mouse) } else { ids }
    }

    fn following(&self, screen: &Screen) -> Following {
        let pointer = self.follow_mouse.then(|| Source::Pointer(self.pointer(screen)));
        let mut sources: Vec<_> = pointer.into_iter().chain(self.target_ids().into_iter().map(Source::Node)).collect();
        if sources.is_empty() {
            sources.push(Source::Fixed(self.fixed_point));
        }
        let off_screen = match (self.effect(), self.checks.variant("off_screen_mode", self.off_screen_mode)) {
            // A wipe that faded out would uncover what it is there to hide, and markers have their arrows.
            (Effect::Wipe | Effect::Marker, OffScreenMode::Fade) => OffScreenMode::Clamp,
            (_, mode) => mode,
        };
        let Self { offset, offset_3d, smoothing, glide_duration, .. } = *self;
        Following { sources, offset, offset_3d, off_screen, smoothing, glide_duration }.checked(&self.checks)
    }

    fn setup(&self) -> Setup<'_> {
        Setup {
            effect: self.effect(),
            wipe_shape: self.checks.variant("wipe_shape", self.wipe_shape),
            has_gradient: self.wipe_gradient.0.is_some(),
            follow_mouse: self.follow_mouse,
            targets: self.target_ids(),
            has_loading_scene: self.loading_scene.0.is_some(),
            is_modal: self.spotlight_modal,
            has_dead_path: self.first_target.dead_end().is_some() && self.get_target().is_none(),
            has_callout: self.callout_node.0.is_some(),
            materials: self.materials.ids(),
            shader_override: &self.shader_override.0,
        }
    }

    /// The intensity that is shown: 0 while nothing is.
    fn drawn_intensity(&self) -> f32 {
        let is_hidden = !self.visible || (!self.editor_preview && in_editor());
        if is_hidden { 0.0 } else { self.checks.intensity(self.transition.intensity()) }
    }

    fn drawn_layer(&self) -> i32 {
        if self.cover_dialogs { self.layer.max(DIALOG_LAYER + 1) } else { self.layer }
    }

    /// Whether a player can see this effect, or is about to.
    fn shows(&self, effect: Effect) -> bool {
        self.visible
            && self.effect == effect.into()
            && self.transition.is_showing()
            && !in_editor()
            && self.base().get_viewport().is_some_and(is_shown)
    }

    fn frame<'a>(&'a self, screen: &'a Screen) -> Frame<'a> {
        let subject = Subject::new(self.tracker.targets(), self.drawn_intensity(), vec2(screen.size));
        Frame {
            linear: subject.intensity > 0.0 && is_linear(&screen.viewport),
            subject,
            screen,
            checks: &self.checks,
            is_overridden: self.checks.shader_override(&self.shader_override.0).is_some(),
        }
    }
}

/// A frame's work.
impl ScreenFocusController {
    fn screen(&self) -> Option<Screen> {
        let screen = Screen::of(self.place.as_ref()?.0.clone());
        (screen.size.x >= 1.0 && screen.size.y >= 1.0 && screen.to_pixels.determinant().is_normal()).then_some(screen)
    }

    /// In the viewport's 2D units.
    fn pointer(&self, screen: &Screen) -> Vector2 {
        if in_editor() {
            return screen.to_pixels.affine_inverse() * (screen.size / 2.0);
        }
        let tapped = self.gate.as_ref().and_then(InputGate::pointer);
        tapped.unwrap_or_else(|| screen.viewport.get_mouse_position())
    }

    fn track(&mut self, screen: &Screen, seconds: f32) {
        let following = self.following(screen);
        self.tracker.update(&following, screen, &self.readings.outlines, seconds, &self.checks);
        if let Some(radius) = self.transition.held_radius().filter(|_| self.is_wipe()) {
            let intensity = self.wipe().intensity_for_radius(radius, &self.frame(screen));
            self.transition.fit_radius(intensity);
        }
    }

    fn track_and_draw(&mut self) -> Option<callout::Move> {
        let screen = self.screen()?;
        let seconds = std::mem::take(&mut self.undrawn_seconds);
        self.track(&screen, seconds);
        let frame = self.frame(&screen);
        let (state, mut request, subject) = (self.state(&frame), self.callout_request(&frame), frame.subject);
        self.feed.update(self.materials.ids(), &subject);
        match state {
            Some(state) => {
                let renderer = self.renderer.get_or_insert_with(|| FocusRenderer::new(&screen.viewport));
                // A wipe is there to cover everything.
                if let Some(request) = request.as_mut().filter(|_| self.effect != Effect::Wipe.into()) {
                    request.overlay = Some((renderer.canvas(), state.stacking.0));
                }
                renderer.draw(state);
            }
            None => self.renderer.iter_mut().for_each(FocusRenderer::hide),
        }
        if self.spotlight_modal && self.shows(Effect::Spotlight) {
            self.update_opening(&screen);
        }
        self.callout_keeper.update(request, &screen, &self.tracker)
    }

    /// In the editor there is none, since the callout's position would be saved.
    fn callout_request(&self, frame: &Frame) -> Option<callout::Request> {
        self.callout_node.0.filter(|_| !in_editor())?;
        let control = self.get_callout();
        let fault = match &control {
            Some(control) => callout::fault(control, frame.screen, self.target_ids().first().copied()),
            None => (frame.subject.intensity > 0.0 && self.effect() != Effect::Wipe).then_some(callout::FREED),
        };
        fault.into_iter().for_each(|fault| self.checks.warn_once(fault, || fault.into()));
        let first = &frame.subject.targets[0];
        let target = first.area().mapped(|uv| uv * frame.size());
        let halo = self.with_look(|look| look.halo(first, frame)).unwrap_or_default();
        Some(callout::Request {
            control: control.filter(|control| fault.is_none() && control.is_inside_tree())?,
            target,
            halo: Area::centered(target.center(), target.size().max(halo * 2.0)),
            wish: self.checks.variant("callout_preferred_side", self.callout_preferred_side),
            gap: frame.length("callout_gap", self.callout_gap),
            overlay: None,
        })
    }

    /// What the spotlight leaves lit around the targets as they were last found: each shape's centre, and its half
    /// size and corner radius, in the screen's pixels. A hidden or clipped Control has none.
    fn lit_shapes(&self, screen: &Screen) -> Vec<(glam::Vec2, glam::Vec3)> {
        let (frame, spotlight) = (self.frame(screen), self.spotlight());
        let lit = frame.subject.targets.iter().filter(|target| target.weight > 0.0);
        lit.filter_map(|target| Some((target.center * frame.size(), spotlight.light(target, &frame)?))).collect()
    }

    /// `None` if there is nothing to draw.
    fn state(&self, frame: &Frame) -> Option<FocusState> {
        let mut drawing = (frame.subject.intensity > 0.0).then(|| self.with_look(|look| look.draw(frame)))??;
        if frame.is_overridden {
            (drawing.main.patches, drawing.backing) = (frame.whole_screen(), None);
        }
        Some(FocusState {
            drawing,
            shader_override: self.shader_override.0.clone().filter(|_| frame.is_overridden),
            stacking: (self.drawn_layer(), self.base().get_index_ex().include_internal(true).done()),
            to_pixels: frame.screen.to_pixels,
            linear: frame.linear,
        })
    }

    fn look_up_target(&mut self) {
        if !self.first_target.is_path() {
            return;
        }
        let node = self.base().clone();
        self.first_target.look_up(&node);
        if let Some(path) = self.first_target.dead_end().filter(|_| !in_editor() && self.drawn_intensity() > 0.0) {
            self.checks.warn_once("target_path", || {
                format!(
                    "target_path \"{path}\" leads to no node, so fixed_point is used. Give a path from the controller."
                )
            });
        }
    }

    fn update_opening(&mut self, screen: &Screen) {
        let (lights, exceptions) = (self.lit_shapes(screen), self.spotlight_exceptions.ids());
        let opening = Opening::new(lights, screen.to_pixels, self.target_ids(), self.callout_node.0, exceptions);
        if let Some(gate) = &mut self.gate {
            gate.set_opening(opening);
        }
    }

    fn tend_gate(&mut self) -> Option<FocusMove> {
        let has_business = self.follow_mouse || self.block_input || self.spotlight_modal;
        self.gate.take_if(|gate| !has_business && gate.is_open());
        if has_business && self.gate.is_none() && !in_editor() {
            let viewport = self.base().get_viewport();
            self.gate = viewport.map(InputGate::new);
            self.follow_transition();
        }
        self.gate.as_mut()?.tend_focus()
    }

    /// Keeps the nodes that watch input and physics for the controller. Gives the new ones, with their parents.
    fn tend_helpers(&mut self) -> Vec<(Gd<Node>, Gd<Node>)> {
        if in_editor() {
            return Vec::new();
        }
        let interpolated = if self.interpolates() { self.target_ids() } else { Vec::new() };
        let mut new = self.tracker.tend_probes(&interpolated);
        let covers_dialogs = self.drawn_layer() > DIALOG_LAYER;
        new.extend(self.gate.iter_mut().flat_map(|gate| gate.tend(covers_dialogs)));
        new
    }

    fn interpolates(&self) -> bool {
        self.place.as_ref().is_some_and(|(_, tree)| tree.is_physics_interpolation_enabled())
    }

    /// A controller that only follows and draws has nothing to do before pre-draw, if that has been coming.
    fn skips_tick(&mut self) -> bool {
        let has_input_work = self.follow_mouse || self.block_input || self.spotlight_modal || self.gate.is_some();
        let needs_time =
            self.smoothing != 0.0 || self.glide_duration != 0.0 || self.off_screen_mode == OffScreenMode::Fade.into();
        let has_work = has_input_work
            || needs_time
            || self.pause_while_covered
            || self.scroll_into_view
            || self.first_target.is_path()
            || !self.transition.is_at_rest()
            || self.tracker.needs_tick();
        let skips = self.was_drawn && !has_work && !self.interpolates() && !draws_on_demand();
        if skips {
            (self.was_drawn, self.clock) = Default::default();
        }
        skips
    }

    /// Gives the tracker's signals that are due, and the presses outside a modal spotlight.
    fn end_tick(&mut self) -> (Vec<&'static str>, Vec<Vector2>) {
        let delta = self.base().get_process_delta_time();
        self.undrawn_seconds = self.clock.tick(delta);
        if in_editor() {
            let (node, hidden) = (self.to_gd().upcast(), self.setup().hidden_properties());
            let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
            self.watch.update(node, hidden, warnings);
        }
        (self.tracker.take_events(), self.gate.as_mut().map(InputGate::take_presses_outside).unwrap_or_default())
    }
}

impl Host for ScreenFocusController {
    fn transition(&mut self) -> &mut Transition {
        &mut self.transition
    }

    fn checks(&self) -> &Checks {
        &self.checks
    }

    fn pace(&self, seconds: f32) -> Pace<Curve> {
        let seconds = if seconds < 0.0 { self.fade_duration } else { seconds };
        Pace {
            seconds: self.checks.number("the length of a fade", seconds, 0.0..=3600.0),
            easing: Curve(
                self.checks.choice("fade_transition", self.fade_transition, TransitionType::values()),
                self.checks.choice("fade_ease", self.fade_ease, EaseType::values()),
            ),
        }
    }

    fn load_settings(&self) -> LoadSettings {
        LoadSettings {
            in_background: self.load_in_background,
            loading_scene: self.loading_scene.0.clone(),
            loading_delay: self.checks.number("loading_delay", self.loading_delay, 0.0..=3600.0),
            wipe_layer: self.drawn_layer(),
        }
    }

    fn is_wipe(&self) -> bool {
        self.effect == Effect::Wipe.into()
    }

    fn switch_to_wipe(&mut self) {
        self.effect = Effect::Wipe.into();
    }

    fn follow_transition(&mut self) -> bool {
        let covers = (self.block_input || self.pause_while_covered) && self.shows(Effect::Wipe);
        let lifts_modal = self.gate.is_some() && !(self.spotlight_modal && self.shows(Effect::Spotlight));
        if let Some(gate) = &mut self.gate {
            gate.set_shut(self.block_input && covers);
            if lifts_modal {
                gate.set_opening(None);
            }
        }
        self.pause_while_covered && covers
    }

    fn forget_targets(&mut self, is_gone: &dyn Fn(InstanceId) -> bool) {
        // A path would no longer lead there from a controller that has moved.
        let kept = self.first_target.id().filter(|&id| !is_gone(id));
        self.first_target = Target::of_node(WeakNode(kept).get().as_ref());
        self.extra_targets.remove(is_gone);
        self.callout_node.0.take_if(|&mut id| is_gone(id));
    }

    fn aim_at(&mut self, target: Option<&Gd<Node>>) {
        (self.first_target, self.follow_mouse) = (Target::of_node(target), false);
    }

    fn restart_tracking(&mut self) {
        self.tracker.restart();
    }
}
