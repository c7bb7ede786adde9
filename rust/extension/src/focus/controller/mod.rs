//! ScreenFocusController, and what only it needs: the callout and the modal spotlight. This file has its signals and properties.

mod callout;
mod each_frame;
mod effect;
mod fading;
mod focus_trap;
mod input;
mod inspector;
mod methods;
mod modal;
mod opening;
mod rest;
mod settings;

use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{Control, Shader, ShaderMaterial, Texture2D};
use godot::prelude::*;

use self::callout::Callout;
use self::effect::Effect;
use self::input::ControllerInput;
use self::rest::Rest;
use crate::focus::fade::{Fader, SignalNames};
use crate::focus::overlay::effects::WipeShape;
use crate::focus::overlay::{CalloutSide, Overlay, WipePattern};
use crate::focus::rules::{
    Angle, FadeLength, TweenCurve, TweenEnds, block_size, canvas_layer, length, path_to_target, short_time, target_node,
};
use crate::focus::tracking::{FirstTarget, OffScreenMode, Scrolling};
use crate::property::rules::{CanvasShader, intensity, range, within};
use crate::property::{Checks, Choice, InspectorWatch, NodeRef, ObjectList, properties};
use crate::render::warm_up::WarmUpTimer;
use crate::runtime::Held;

const CLASS: &str = "ScreenFocusController";
const TOO_MANY_TARGETS: &str = "Only the first 8 targets are followed. Remove some from Extra Targets.";

const SIGNALS: SignalNames = SignalNames {
    fade_completed: Some("fade_completed"),
    load_progress: "scene_load_progress",
    covered: "scene_covered",
    change_finished: "scene_change_finished",
};

/// A crosshair, blur, wipe, spotlight or marker that stays on a moving node.
///
/// For scene changes, tutorials and markers, ScreenFocusTransition, ScreenFocusTour and ScreenFocusMarker need less set-up.
///
/// It covers the viewport that it is in, under any parent. The effects' lengths are in pixels of a
/// screen whose shorter side is 1080, so they look the same at any resolution.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusController {
    properties: Properties,
    #[init(val = true)]
    is_visible: bool,
    first_target: FirstTarget,
    /// Whether a scene change is opening on its `next_target`, which comes before `follow_mouse`.
    is_on_next_target: bool,
    overlay: Overlay,
    placed_callout: Callout,
    scrolling: Scrolling,
    rest: Rest,
    input: ControllerInput,
    #[init(val = Fader::new(&base, 1.0, &SIGNALS))]
    fader: Fader,
    warm_up_timer: WarmUpTimer,
    #[init(val = Checks::of_node(CLASS, &base))]
    checks: Checks,
    inspector: InspectorWatch,
    base: Base<Node>,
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
}

properties! {
    class ScreenFocusController, on_change Self::wake;

    /// What is drawn.
    var effect: Choice<Effect> = Effect::Crosshair;
    /// At 0 nothing is drawn. For the wipe, 0 is open and 1 is fully covered. Setting it ends a fade.
    custom intensity: f32, get get_intensity, set set_intensity, rule intensity();
    /// While it is off nothing is drawn, blocked or frozen. Fades and scene changes still run.
    custom visible: bool, get is_visible, set set_visible;
    /// The node to follow: a Node2D, a Control or a Node3D. If it is freed, the effect stays where it was.
    custom target: Option<Gd<Node>>, get get_target, set set_target, rule target_node();
    /// `target` as a path from this node, which an AnimationPlayer can key. The node is followed from when it exists.
    custom target_path: NodePath, get get_target_path, set set_target_path, rule path_to_target();
    /// Follows the mouse, or the first finger, in place of `target`.
    var follow_mouse: bool = false;
    /// The place on the screen, from (0, 0) to (1, 1), that is used when there is nothing to follow.
    var fixed_point: Vector2 = Vector2::splat(0.5), rule within(100.0), shown_if Self::uses_fixed_point;
    /// More nodes to follow, up to 8 targets in all.
    var extra_targets: ObjectList<Node> = [];
    /// Draws the effect in the 2D editor, inside the outline of the game's window.
    var editor_preview: bool = true;

    group "Following";
    /// Moves the focus, in a 2D target's own coordinates. For other targets, in the viewport's 2D units.
    var offset: Vector2 = Vector2::ZERO, rule within(1e6).suffix("px");
    /// Moves the focus, in a 3D target's own coordinates: from a character's feet to its head, say.
    var offset_3d: Vector3 = Vector3::ZERO, rule within(1e6).suffix("m"), shown_if Self::follows_3d;
    /// How long the focus takes to close 63% of the way to its target. At 0 it is exactly on it.
    var smoothing: f32 = 0.0, rule short_time(0.001, 60.0);
    /// How long the focus takes to travel to a new target and take its size. It is exactly on it from then on.
    var glide_duration: f32 = 0.0, rule short_time(0.001, 60.0);
    /// Takes a Node2D or a Node3D as the box around its sprites and meshes, its children's included, and not as a point.
    var use_drawn_bounds: bool = false;
    /// Scrolls the ScrollContainers around a new first target until it shows. The player may then scroll away.
    var scroll_into_view: bool = false;
    /// What happens when a target leaves the screen.
    var off_screen_mode: Choice<OffScreenMode> = OffScreenMode::Clamp;

    group "Crosshair", prefix "crosshair_";
    /// The colour of the lines.
    var crosshair_color: Color = Color::WHITE, shown_if Self::is_crosshair;
    /// The width of the lines. They are never drawn thinner than a pixel.
    var crosshair_thickness: f32 = 3.0, rule length(40.0, 0.1), shown_if Self::is_crosshair;
    /// How far the glow reaches to each side of a line.
    var crosshair_glow: f32 = 16.0, rule length(200.0, 0.1), shown_if Self::is_crosshair;
    /// How far from the target the lines begin.
    var crosshair_gap: f32 = 0.0, rule length(400.0, 0.1), shown_if Self::is_crosshair;

    group "Blur", prefix "blur_";
    /// The standard deviation of the blur at full intensity.
    var blur_strength: f32 = 12.0, rule range(0.0, 100.0, 0.1).suffix("px"), shown_if Self::is_blur;
    /// The radius that stays sharp around a target.
    var blur_radius: f32 = 140.0, rule length(1000.0, 1.0), shown_if Self::is_blur;
    /// The distance beyond the sharp radius over which the blur grows to its full strength.
    var blur_falloff: f32 = 260.0, rule length(1000.0, 1.0), shown_if Self::is_blur;

    group "Wipe", prefix "wipe_";
    /// The shape of the hole, or another way to cover the screen.
    var wipe_shape: Choice<WipeShape> = WipeShape::Circle, shown_if Self::is_wipe;
    /// The hole for `WIPE_MASK`: opaque on transparent, or white on black. It must cover the picture's centre.
    var wipe_mask: Held<Texture2D> = None, shown_if Self::uses_mask;
    /// Where the edge of `WIPE_LINE` travels as it covers, in degrees: 0 is to the right, and 90 is down.
    var wipe_angle: f32 = 0.0, rule Angle, shown_if Self::uses_angle;
    /// A greyscale picture for `WIPE_GRADIENT`, stretched over the screen. Its darkest parts are covered first.
    var wipe_gradient: Held<Texture2D> = None, shown_if Self::uses_gradient;
    /// What `WIPE_GRADIENT` uses when there is no `wipe_gradient`.
    var wipe_pattern: Choice<WipePattern> = WipePattern::Clouds, shown_if Self::uses_pattern;
    /// Makes `WIPE_GRADIENT` cover the screen in the opposite order.
    var wipe_invert: bool = false, shown_if Self::uses_gradient;
    /// The colour that covers the screen.
    var wipe_color: Color = Color::BLACK, shown_if Self::is_wipe;
    /// The width of the soft edge. At 0 the edge is crisp and antialiased.
    var wipe_softness: f32 = 0.0, rule length(500.0, 0.1), shown_if Self::has_wipe_edge;
    /// The width of a rim around the hole.
    var wipe_border: f32 = 0.0, rule length(200.0, 0.1), shown_if Self::has_wipe_edge;
    /// The colour of the rim.
    var wipe_border_color: Color = Color::WHITE, shown_if Self::has_wipe_edge;
    /// The side of a pixel-art game's pixel, in the viewport's 2D units. Above 0 the wipe is drawn in whole ones.
    var wipe_pixel_size: f32 = 0.0, rule block_size(), shown_if Self::has_wipe_edge;

    group "Spotlight", prefix "spotlight_";
    /// The colour of the shade. Its alpha is how much it dims.
    var spotlight_color: Color = Color::from_rgba(0.0, 0.0, 0.0, 0.7), shown_if Self::is_spotlight;
    /// How much colour the shade drains. Above 0 it reads the screen, which costs more.
    var spotlight_desaturation: f32 = 0.0, rule range(0.0, 1.0, 0.01), shown_if Self::is_spotlight;
    /// The radius of the light on a target that is not a Control.
    var spotlight_radius: f32 = 140.0, rule length(1000.0, 1.0), shown_if Self::is_spotlight;
    /// The margin of light around a Control.
    var spotlight_padding: f32 = 14.0, rule length(200.0, 0.1), shown_if Self::is_spotlight;
    /// The radius of the corners of the light around a Control.
    var spotlight_corner_radius: f32 = 20.0, rule length(200.0, 0.1), shown_if Self::is_spotlight;
    /// The width of the light's soft edge.
    var spotlight_softness: f32 = 20.0, rule length(500.0, 0.1), shown_if Self::is_spotlight;
    /// The width of a line around the light.
    var spotlight_outline: f32 = 0.0, rule length(40.0, 0.1), shown_if Self::is_spotlight;
    /// The colour of that line.
    var spotlight_outline_color: Color = Color::WHITE, shown_if Self::is_spotlight;
    /// Lets clicks, touches and the keyboard's or gamepad's focus reach only the targets, what lies within them, and `callout`. Other keys pass. With nothing lit and no callout, everything does.
    var spotlight_modal: bool = false, shown_if Self::is_spotlight;
    /// Controls that stay usable in the dark of a modal spotlight, such as a Skip button.
    var spotlight_exceptions: ObjectList<Control> = [], shown_if Self::has_exceptions;

    group "Marker", prefix "marker_";
    /// The colour of the built-in mark and arrow. Textures keep their own colours, and take its alpha.
    var marker_color: Color = Color::from_rgb(1.0, 0.82, 0.3), shown_if Self::is_marker;
    /// The colour of the line around the built-in mark and arrow, which sets them off from any background.
    var marker_outline_color: Color = Color::from_rgba(0.06, 0.05, 0.1, 0.85), shown_if Self::is_marker;
    /// The size of a mark or an arrow. For a texture, that of its longer side.
    var marker_size: f32 = 64.0, rule length(300.0, 0.1), shown_if Self::is_marker;
    /// The gap between an arrow and the screen's edge.
    var marker_margin: f32 = 24.0, rule length(300.0, 0.1), shown_if Self::is_marker;
    /// Replaces the mark over a target that is on the screen.
    var marker_texture: Held<Texture2D> = None, shown_if Self::is_marker;
    /// Replaces the arrow. Draw it pointing to the right.
    var marker_arrow_texture: Held<Texture2D> = None, shown_if Self::is_marker;

    group "Callout", prefix "callout_";
    /// A Control of yours that is kept beside the first target, whole on the screen, and drawn over the effect. It is moved only in a running game.
    var callout: NodeRef<Control> = None;
    /// The side of the target that the callout takes if there is room.
    var callout_preferred_side: Choice<CalloutSide> = CalloutSide::Auto, shown_if Self::has_callout;
    /// The space between the callout and the light around the target, or the screen's edge.
    var callout_gap: f32 = 28.0, rule length(200.0, 0.1), shown_if Self::has_callout;

    group "Fade", prefix "fade_";
    /// The length of `toggle()`, and of fades that are given none.
    var fade_duration: f32 = 0.6, rule FadeLength;
    /// The curve of a fade: one of Tween's `TRANS_` constants.
    var fade_transition: i32 = TransitionType::SINE.ord(), rule TweenCurve;
    /// Which ends of a fade are eased: one of Tween's `EASE_` constants.
    var fade_ease: i32 = EaseType::IN_OUT.ord(), rule TweenEnds;

    group "Scene Change";
    /// Loads a scene file on another thread while the wipe closes. Otherwise, and where there are no threads, it loads under cover.
    var load_in_background: bool = true;
    /// Shown over the shut wipe if a scene change has to wait. A progress bar in it follows the load.
    var loading_scene: Held<PackedScene> = None;
    /// How long a wait must be before `loading_scene` shows.
    var loading_delay: f32 = 0.25, rule short_time(0.01, 3600.0), shown_if Self::has_loading_scene;

    group "Overlay";
    /// The overlay's place among CanvasLayers. The default covers an ordinary HUD.
    var layer: i32 = 100, rule canvas_layer(), shown_if Self::has_effect;
    /// Draws the effect over embedded dialogs, popups and tooltips too, whatever `layer` is.
    var cover_dialogs: bool = false, shown_if Self::has_effect;
    /// Keeps input from the game while the wipe covers any of the screen, also from embedded dialogs and from scripts that poll `Input`. The game is told that held keys are released.
    var block_input: bool = false;
    /// Freezes the current scene and the physics until the wipe opens, when the game and its input run again. Sound plays on, and the tree is not paused. A scene change then also ends the game's pause.
    var pause_while_covered: bool = false;
    /// A `canvas_item` shader that replaces the effect's own, and gets its uniforms.
    var shader_override: Held<Shader> = None, rule CanvasShader, shown_if Self::has_effect;
    /// Your own materials. They get `target`, `intensity`, `targets`, `target_sizes`, `target_weights`, `target_count` and `screen_size`.
    var materials: ObjectList<ShaderMaterial> = [];
}
