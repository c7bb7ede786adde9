//! ScreenFocusController, which has all the parts.

use godot::classes::notify::NodeNotification;
use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{Control, Shader, ShaderMaterial, Texture2D};
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use limelight_core::focus::transition::{Goal, Pace};
use limelight_core::focus::{MAX_TARGETS, TrackedTarget};

use super::guide::{self, Guide, GuideSettings};
use super::input::ControllerInput;
use crate::focus::fade::{
    CoverSettings, Destination, Driver, Host, Order, SignalNames, Transition, TransitionSettings, pace,
};
use crate::focus::input::{Claim, is_shown};
use crate::focus::overlay::CalloutSide;
use crate::focus::overlay::effects::wipe::{WipePattern, WipeShape};
use crate::focus::overlay::{DIALOG_LAYER, Overlay, OverlaySettings, effects};
use crate::focus::relay::NOTIFICATION_PREDELETE_CLEANUP;
use crate::focus::tracking::{FirstTarget, Followed, Following, OffScreenMode, TOO_MANY_TARGETS};
use crate::node::{
    Checks, Choice, Held, InspectorWatch, Lifecycle, ObjectList, Receiver, UserCalls, WeakNode, hide, in_editor,
    inapplicable, lifecycle, register_enum, step,
};
use crate::render::{vec2, vector2};

effects::effect_list! {
    Effect for ScreenFocusController {
        /// Two lines that cross on the target.
        Crosshair = EFFECT_CROSSHAIR "Crosshair" crosshair { color, thickness, glow, gap },
        /// Blurs all but a circle around the target.
        Blur = EFFECT_BLUR "Blur" blur { strength, radius, falloff },
        /// Covers the screen, closing on the target.
        Wipe = EFFECT_WIPE "Wipe" wipe {
            shape, mask, angle, gradient, pattern, invert, color, softness, border, border_color, pixel_size
        },
        /// Dims all but the targets.
        Spotlight = EFFECT_SPOTLIGHT "Spotlight" spotlight {
            color, desaturation, radius, padding, corner_radius, softness, outline, outline_color
        },
        /// Draws nothing, and still follows the targets and feeds [member materials].
        None = EFFECT_NONE "None",
        /// A mark over each target, and an arrow at the screen's edge towards each that is off screen.
        Marker = EFFECT_MARKER "Marker" marker { color, outline_color, size, margin, texture, arrow_texture },
    }
}

const SIGNALS: SignalNames = SignalNames {
    fade_completed: Some("fade_completed"),
    load_progress: "scene_load_progress",
    covered: "scene_covered",
    change_finished: "scene_change_finished",
};

pub fn register_enums() {
    register_enum::<ScreenFocusController, Effect>();
    register_enum::<ScreenFocusController, OffScreenMode>();
    register_enum::<ScreenFocusController, WipeShape>();
    register_enum::<ScreenFocusController, WipePattern>();
    register_enum::<ScreenFocusController, CalloutSide>();
}

/// A crosshair, blur, wipe, spotlight or marker that stays on a moving node.
///
/// For scene changes, tutorials and markers, ScreenFocusTransition, ScreenFocusTour and ScreenFocusMarker need less set-up.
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
    /// While it is off nothing is drawn, blocked or frozen. Fades and scene changes still run.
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
    /// The side of a pixel-art game's pixel, in the viewport's 2D units. Above 0 the wipe is drawn in whole ones.
    #[export(range = (0.0, 32.0, 0.01, or_greater, suffix = "px"))]
    wipe_pixel_size: f32,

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
    /// The width of a line around the light.
    #[export(range = (0.0, 40.0, 0.1, or_greater, suffix = "px"))]
    spotlight_outline: f32,
    /// The colour of that line.
    #[export]
    #[init(val = Color::WHITE)]
    spotlight_outline_color: Color,
    /// Lets clicks, touches and the keyboard's or gamepad's focus reach only the targets, what lies within them, and `callout`. Other keys pass. With nothing lit and no callout, everything does.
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
    /// Shown over the shut wipe if a scene change has to wait. A progress bar in it follows the load.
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
    /// Keeps input from the game while the wipe covers any of the screen, also from embedded dialogs and from scripts that poll `Input`. The game is told that held keys are released.
    #[export]
    block_input: bool,
    /// Freezes the current scene and the physics until the wipe opens, when the game and its input run again. Sound plays on, and the tree is not paused. A scene change then also ends the game's pause.
    #[export]
    pause_while_covered: bool,
    /// A `canvas_item` shader that replaces the effect's own, and gets its uniforms.
    #[export]
    shader_override: Held<Shader>,
    /// Your own materials. They get `target`, `intensity`, `targets`, `target_sizes`, `target_weights`, `target_count` and `screen_size`.
    #[export]
    materials: ObjectList<ShaderMaterial>,

    first_target: FirstTarget,
    /// The opening of a scene change is on its `next_target`, also with `follow_mouse`.
    is_on_next_target: bool,
    callout_node: WeakNode,
    overlay: Overlay,
    guide: Guide,
    input: ControllerInput,
    #[init(val = Transition::new(&base, 1.0, &SIGNALS))]
    transition: Transition,
    #[init(val = Checks::of_node("ScreenFocusController", &base))]
    checks: Checks,
    watch: InspectorWatch,
    base: Base<Node>,
}

#[godot_api]
impl INode for ScreenFocusController {
    fn on_notification(&mut self, what: NodeNotification) {
        match lifecycle(self, what.into()) {
            Some(Lifecycle::Start) => {
                let reads_screen = |id| {
                    let this = Gd::<Self>::try_from_instance_id(id).ok();
                    this.is_some_and(|this| this.bind().overlay.reads_screen(&this.bind().overlay_settings()))
                };
                self.overlay.enter_tree(&self.to_gd().upcast(), reads_screen);
                self.transition.enter_tree();
                Claim::prepare();
            }
            Some(Lifecycle::Stop) => {
                (self.guide, self.input) = Default::default();
                self.overlay.exit_tree();
                self.transition.exit_tree();
            }
            None if i32::from(what) == NOTIFICATION_PREDELETE_CLEANUP => {
                let node = self.base().clone().upcast();
                self.transition.end(&node);
            }
            None if what == NodeNotification::PREDELETE => self.release_resources(),
            None => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide(property, &self.hidden_properties());
        self.first_target.save_only_one(property);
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

    /// The side of the target that the callout was last put on, for drawing a pointer. `CALLOUT_AUTO` before that.
    #[func]
    fn get_callout_side(&self) -> Choice<CalloutSide> {
        self.guide.callout_side().into()
    }

    /// Eases `intensity` to a value in real time, also while paused. Negative `seconds` means `fade_duration`. Returns `fade_finished`, to await.
    #[func(gd_self)]
    fn fade_to(this: Gd<Self>, intensity: f32, #[opt(default = -1.0)] seconds: f32) -> Signal {
        let goal = Goal::Intensity(this.bind().checks.intensity(intensity));
        Driver(this).fade_to(goal, given(seconds))
    }

    /// Eases the wipe until its hole has this radius, and keeps it so as the target moves. Another effect gives way to an open wipe. Returns `fade_finished`, to await.
    #[func(gd_self)]
    fn fade_to_radius(mut this: Gd<Self>, radius: f32, #[opt(default = -1.0)] seconds: f32) -> Signal {
        let radius = this.bind().checks.number("the radius of a fade", radius, 0.0..=100_000.0);
        let finished = Driver(this.clone()).fade_to(Goal::Radius(radius), given(seconds));
        if godot::init::is_main_thread() {
            Self::track(&mut this);
        }
        finished
    }

    /// Fades to 0 or 1: away from where the intensity is, or is heading. Returns `fade_finished`, to await.
    #[func(gd_self)]
    fn toggle(this: Gd<Self>) -> Signal {
        let goal = f32::from(this.bind().transition.machine().heading() < 0.5);
        Self::fade_to(this, goal, -1.0)
    }

    /// Whether a fade is running.
    #[func]
    fn is_fading(&self) -> bool {
        self.transition.machine().is_fading()
    }

    /// Closes the wipe, changes to the scene at `path`, and opens on `next_target`, a path from that scene's root. Each half takes `seconds`. With no scene at `path` it returns the error, and a wipe reopens. A controller in the old scene is freed at the end.
    #[func(gd_self)]
    fn change_scene(
        this: Gd<Self>,
        path: GString,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        Driver(this).change_scene(Destination::Path(path), order(&next_target, seconds)).0
    }

    /// As `change_scene()`, to a scene that is loaded already.
    #[func(gd_self)]
    fn change_scene_to_packed(
        this: Gd<Self>,
        scene: Option<Gd<PackedScene>>,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        Driver(this).change_scene(Destination::Packed(scene), order(&next_target, seconds)).0
    }

    /// As `change_scene()`, to a new copy of the current scene.
    #[func(gd_self)]
    fn reload_scene(
        this: Gd<Self>,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        Driver(this).change_scene(Destination::CurrentScene, order(&next_target, seconds)).0
    }

    /// Keeps a scene change under cover until `release_scene_change()`: before the swap, or if that is done, before the opening. Holds add up. They lapse if the change fails, or their scene leaves by other means.
    #[func]
    fn hold_scene_change(&mut self) {
        self.transition.hold();
    }

    /// Ends one `hold_scene_change()`.
    #[func]
    fn release_scene_change(&mut self) {
        self.transition.release(&self.checks);
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let settings = self.overlay_settings();
        let own = [
            (
                self.first_target.dead_end().is_some() && self.first_target.node(&self.base()).is_none(),
                "Target Path leads to no node. Give a path from this node.",
            ),
            (self.followed().len() > MAX_TARGETS, TOO_MANY_TARGETS),
            (
                Checks::is_unusable_override(&self.shader_override.0),
                "Shader Override is ignored. Start it with `shader_type canvas_item;`.",
            ),
        ];
        let mut warnings = self.overlay.warnings(&settings, &self.checks);
        warnings.extend(Guide::warning(&self.guide_settings(), &self.overlay, &settings));
        warnings.extend(own.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)));
        warnings.into_iter().map(GString::from).collect()
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        // The inspector would show, and its undo would set, each of the two as the other.
        if in_editor() { self.first_target.given_node() } else { self.first_target.node(&self.base()) }
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        if !in_editor() {
            self.first_target = FirstTarget::default();
        }
        self.first_target.set_node(target.as_ref());
    }

    #[func]
    fn get_target_path(&self) -> NodePath {
        if in_editor() { self.first_target.given_path() } else { self.first_target.path(&self.base()) }
    }

    #[func]
    fn set_target_path(&mut self, path: NodePath) {
        if !in_editor() {
            self.first_target = FirstTarget::default();
        }
        let node = self.base().clone();
        self.first_target.set_path(path, &node);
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
        self.transition.machine().intensity()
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
        step(&mut this.into_gd(), |node, calls| {
            if std::mem::replace(&mut node.visible, visible) == visible {
                return;
            }
            if godot::init::is_main_thread() {
                calls.emit(&node.to_gd().upcast(), "visibility_changed", &[]);
            } else {
                node.base_mut().call_deferred("emit_signal", vslice!["visibility_changed"]);
            }
        });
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

    /// Compiles the shaders of these `EFFECT_` constants, as this node has them set, so that showing them never stutters. Await it behind a loading screen. The node does so by itself for its own `effect`.
    #[func]
    fn warm_up(&self, effects: PackedInt32Array) -> Signal {
        for &effect in effects.as_slice() {
            let effect = self.effect_named(self.checks.choice(
                "an effect to warm up",
                effect,
                <Effect as crate::node::ClassEnum>::VARIANTS,
            ));
            self.overlay.warm_up(effect.as_deref(), None);
        }
        crate::render::warm_up::finished(|| true)
    }

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if this.bind_mut().skips_tick() || !this.is_inside_tree() {
            return;
        }
        Driver(this.clone()).tick();
        if step(&mut this, Self::tick) == Some(true) {
            Self::show(&mut this, false);
        }
        step(&mut this, Self::announce);
    }

    #[func(gd_self)]
    fn _limelight_pre_draw(mut this: Gd<Self>) {
        Self::show(&mut this, true);
    }
}

/// A negative length stands for the node's own.
fn given(seconds: f32) -> Option<f32> {
    (seconds >= 0.0 || seconds.is_nan()).then_some(seconds)
}

fn order(next_target: &GString, seconds: f32) -> Order {
    Order { next_target: next_target.into(), seconds: given(seconds), ..Order::default() }
}

/// The properties, handed to the parts as values.
impl ScreenFocusController {
    fn follows_mouse(&self) -> bool {
        self.follow_mouse && !self.is_on_next_target
    }

    fn followed(&self) -> Vec<Followed> {
        let first = if self.follows_mouse() {
            Some(Followed::Pointer(self.input.pointer()))
        } else {
            self.first_target.id().map(Followed::Node)
        };
        let followed: Vec<_> =
            first.into_iter().chain(self.extra_targets.ids().into_iter().map(Followed::Node)).collect();
        if followed.is_empty() { vec![Followed::Fixed(self.fixed_point)] } else { followed }
    }

    fn overlay_settings(&self) -> OverlaySettings {
        let (effect, checks) = (self.chosen_effect(), &self.checks);
        let following = Following {
            followed: self.followed(),
            offset: self.offset,
            offset_3d: self.offset_3d,
            off_screen: checks.variant("off_screen_mode", self.off_screen_mode),
            smoothing: self.smoothing,
            glide_duration: self.glide_duration,
            uses_bounds: self.use_drawn_bounds,
            marks_targets: false,
        };
        let is_hidden = !self.visible || (!self.editor_preview && in_editor());
        let intensity = if is_hidden { 0.0 } else { checks.intensity(self.transition.machine().intensity()) };
        OverlaySettings {
            shader_override: checks.shader_override(&self.shader_override.0),
            materials: self.materials.ids(),
            ..OverlaySettings::new(effect, intensity, following.checked(checks), self.drawn_layer())
        }
    }

    fn guide_settings(&self) -> GuideSettings {
        let Self { callout_node: callout, callout_preferred_side: preferred_side, callout_gap: gap, .. } = *self;
        GuideSettings { callout, preferred_side, gap, scrolls: self.scroll_into_view }
    }

    fn drawn_layer(&self) -> i32 {
        if self.cover_dialogs { self.layer.max(DIALOG_LAYER + 1) } else { self.layer }
    }

    fn filters_input(&self) -> bool {
        self.follow_mouse || self.spotlight_modal
    }

    /// The effect, if a player can see it or is about to.
    fn shown_effect(&self) -> Option<Box<dyn effects::Effect>> {
        let shows = self.visible
            && self.transition.machine().covers()
            && !in_editor()
            && self.overlay.viewport().is_some_and(is_shown);
        shows.then(|| self.chosen_effect())?
    }

    fn is_modal(&self) -> bool {
        self.spotlight_modal && self.shown_effect().is_some_and(|effect| effect.lights_targets())
    }

    /// The starts of their names.
    fn hidden_properties(&self) -> Vec<&'static str> {
        let (followed, draws) = (self.followed(), self.chosen_effect().is_some());
        let is_3d =
            |one: &Followed| matches!(*one, Followed::Node(id) if Gd::<Node3D>::try_from_instance_id(id).is_ok());
        let own = inapplicable(&[
            ("spotlight_exceptions", self.spotlight_modal),
            ("loading_delay", self.loading_scene.0.is_some()),
            ("callout_", self.callout_node.0.is_some()),
            ("layer", draws),
            ("cover_dialogs", draws),
            ("shader_override", draws),
            ("target", !self.follow_mouse),
            ("fixed_point", matches!(followed[..], [Followed::Fixed(_)])),
            ("offset_3d", followed.iter().any(is_3d)),
        ]);
        [own, self.hidden_effect_properties()].concat()
    }

    /// Their scripts may call the controller, so they must go while it is still whole.
    fn release_resources(&mut self) {
        let textures =
            [&mut self.wipe_mask, &mut self.wipe_gradient, &mut self.marker_texture, &mut self.marker_arrow_texture];
        let textures = textures.map(|texture| texture.0.take());
        let others =
            (self.shader_override.0.take(), std::mem::take(&mut self.materials), self.overlay.take_resources());
        let _reentrant = self.base_mut();
        drop((textures, others));
    }
}

/// A frame's work.
impl ScreenFocusController {
    fn skips_tick(&mut self) -> bool {
        if self.overlay.warm_up_reminder.is_due() {
            self.overlay.warm_up(
                self.chosen_effect().as_deref(),
                self.checks.shader_override(&self.shader_override.0).as_ref(),
            );
        }
        let is_needed = self.overlay.needs_tick()
            || self.transition.needs_tick(self.effect == Effect::Wipe.into())
            || self.input.needs_tick(self.filters_input())
            || Guide::needs_tick(&self.guide_settings())
            || self.first_target.is_path();
        (!is_needed).then(|| self.overlay.skip_tick()).is_some()
    }

    /// Returns whether to draw now.
    fn tick(&mut self, calls: &mut UserCalls) -> bool {
        let (node, is_changing) = (self.to_gd().upcast(), self.transition.machine().change().is_some());
        self.is_on_next_target &= is_changing;
        if !self.is_on_next_target {
            self.first_target.look_up(&node);
        }
        let settings = self.overlay_settings();
        if let Some(path) =
            self.first_target.dead_end().filter(|_| !in_editor() && !is_changing && settings.intensity > 0.0)
        {
            self.checks.warn_once("target_path", || {
                format!(
                    "target_path \"{path}\" leads to no node, so fixed_point is used. Give a path from the controller."
                )
            });
        }
        if !self.is_modal() {
            self.input.set_opening(None);
        }
        self.input.update(self.overlay.viewport().filter(|_| self.filters_input()), calls);
        self.guide.scroll(self.scroll_into_view, self.is_modal(), &self.overlay, &settings, calls);
        self.overlay.tick(&settings.following, calls)
    }

    fn announce(&mut self, calls: &mut UserCalls) {
        let node = self.to_gd().upcast();
        self.overlay.tracker.announce(&node, calls);
        for position in self.input.take_presses_outside() {
            calls.emit(&node, "spotlight_pressed_outside", vslice![position]);
        }
        if in_editor() {
            let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
            self.watch.update(node, self.hidden_properties(), warnings);
        }
    }

    fn show(this: &mut Gd<Self>, is_pre_draw: bool) {
        Self::with_readings(this, true, |node, settings, calls| {
            node.overlay.note_draw(is_pre_draw);
            let screen = node.overlay.track(&settings, true, &node.checks)?;
            let settings = node.fit_radius(settings, &screen);
            node.overlay.draw(&settings, &screen, &node.checks);
            let (guide, is_modal) = (node.guide_settings(), node.is_modal());
            let frame = node.overlay.frame(&settings, &screen, &node.checks);
            if is_modal {
                node.input.set_opening(guide::opening(
                    &settings,
                    &frame,
                    guide.callout.0,
                    node.spotlight_exceptions.ids(),
                ));
            }
            let changes_side = node.guide.place_callout(&guide, &node.overlay, &settings, &frame, calls);
            changes_side.then(|| calls.emit(&node.to_gd().upcast(), "callout_side_changed", &[]))
        });
    }

    fn track(this: &mut Gd<Self>) {
        Self::with_readings(this, false, |node, settings, _| {
            node.overlay.track(&settings, false, &node.checks).map(|screen| drop(node.fit_radius(settings, &screen)))
        });
    }

    /// Does `work` once the user's textures and meshes have been read. Ending a borrow takes a system call or two, so
    /// the usual frame, which has none to read, makes do with one.
    fn with_readings(
        this: &mut Gd<Self>,
        to_draw: bool,
        work: impl Fn(&mut Self, OverlaySettings, &mut UserCalls) -> Option<()>,
    ) {
        let has_read = step(this, |node, calls| {
            node.drop_freed_targets();
            let settings = node.overlay_settings();
            let has_read = node.overlay.read(&settings, to_draw, calls);
            (!has_read).then(|| work(node, settings, calls));
            has_read
        });
        if has_read == Some(true) {
            step(this, |node, calls| work(node, node.overlay_settings(), calls));
        }
    }

    /// Markers drop freed targets once there are too many. Other effects keep those that they follow, to stay at
    /// their last position.
    fn drop_freed_targets(&mut self) {
        let room = MAX_TARGETS - usize::from(self.follows_mouse() || self.first_target.id().is_some());
        if self.extra_targets.len() > room && !in_editor() {
            let (marks, tracker) =
                (self.chosen_effect().is_some_and(|effect| effect.marks_targets()), &self.overlay.tracker);
            self.extra_targets.drop_freed(|place, id| if marks { tracker.follows(id) } else { place < room });
        }
    }

    /// Keeps the hole of `fade_to_radius` at its size, and gives the settings that result.
    fn fit_radius(&mut self, settings: OverlaySettings, screen: &crate::render::Screen) -> OverlaySettings {
        let fitted = self.transition.machine().held_radius().and_then(|radius| {
            settings.effect.as_ref()?.intensity_for_radius(radius, &self.overlay.frame(&settings, screen, &self.checks))
        });
        fitted.map_or(settings, |intensity| {
            self.transition.fit_radius(intensity);
            self.overlay_settings()
        })
    }

    /// A target as it is now, and the transform from UV to the viewport's 2D units.
    fn look_up(mut this: Gd<Self>, index: i64) -> Option<(TrackedTarget, Transform2D)> {
        Self::track(&mut this);
        let node = this.is_instance_valid().then(|| this.bind())?;
        let target = usize::try_from(index).ok().and_then(|index| node.overlay.target(index));
        if target.is_none() && node.overlay.screen().is_some() {
            node.checks.warn_once("index", || {
                format!("there is no target {index}. Count from 0: first `target`, then each of `extra_targets`.")
            });
        }
        target
    }
}

impl Host for ScreenFocusController {
    fn transition(&mut self) -> &mut Transition {
        &mut self.transition
    }

    fn checks(&self) -> &Checks {
        &self.checks
    }

    fn transition_settings(&self, seconds: Option<f32>) -> TransitionSettings {
        let (curve, ends) = (("fade_transition", self.fade_transition), ("fade_ease", self.fade_ease));
        TransitionSettings {
            pace: Pace {
                settles: self.pause_while_covered && self.is_wipe(),
                ..pace(&self.checks, seconds.unwrap_or(self.fade_duration), curve, ends)
            },
            lifts_pause: self.pause_while_covered,
            skips_needless_closing: false,
            loads_in_background: self.load_in_background,
            loading_scene: self.loading_scene.0.clone(),
            loading_delay: self.checks.number("loading_delay", self.loading_delay, 0.0..=3600.0),
            layer: self.drawn_layer(),
        }
    }

    fn cover_settings(&self) -> Option<CoverSettings> {
        if !self.visible || !self.is_wipe() {
            return None;
        }
        Some(CoverSettings {
            viewport: self.overlay.viewport()?,
            blocks_input: self.block_input,
            freezes: self.pause_while_covered,
            covers_dialogs: self.drawn_layer() > DIALOG_LAYER,
        })
    }

    fn forget_targets(&mut self, is_gone: &dyn Fn(InstanceId) -> bool) {
        self.first_target.forget_if(is_gone);
        self.extra_targets.remove(is_gone);
        self.callout_node.0.take_if(|&mut id| is_gone(id));
    }

    fn open_on(&mut self, next_target: &NodePath, node: Option<Gd<Node>>) {
        self.is_on_next_target = !next_target.is_empty();
        if self.is_on_next_target {
            self.first_target.aim_at(node.as_ref());
        }
        if self.is_on_next_target && node.is_none() {
            let message = format!(
                "the new scene has no \"{next_target}\", so the wipe opens on fixed_point. Give a path from the scene's root."
            );
            godot_warn!("{}", self.checks.signed(&message));
        }
        self.overlay.tracker.restart();
    }

    fn is_wipe(&self) -> bool {
        self.chosen_effect().is_some_and(|effect| effect.covers_screen())
    }

    fn switch_to_wipe(&mut self) {
        self.effect = Effect::Wipe.into();
    }
}
