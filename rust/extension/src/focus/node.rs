//! The controller's public face.

use godot::classes::notify::NodeNotification;
use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{Shader, ShaderMaterial, Texture2D};
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::fade::{Clock, Fade};
use super::input_tap::LimelightInputTap;
use super::interpolation::Probes;
use super::outbox::Outbox;
use super::overlay::Overlay;
use super::scene_change::SceneChange;
use super::tracker::Tracker;
use super::uniforms::MaterialFeed;
use crate::node::{Checks, Helper, InspectorWatch, Lifecycle, ObjectList, WeakNode, hide, in_editor, lifecycle};
use crate::render::{draws_on_demand, vector2};

/// A crosshair, blur, wipe or spotlight that stays on a moving node.
///
/// It covers the viewport that it is in, under any parent. The effects' lengths are in pixels of a
/// screen whose shorter side is 1080, so they look the same at any resolution.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusController {
    /// What is drawn: one of the `EFFECT_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Crosshair,Blur,Wipe,Spotlight,None")]
    pub(super) effect: i32,
    /// At 0 nothing is drawn. For the wipe, 0 is open and 1 is fully covered. Setting it ends a fade.
    #[export(range = (0.0, 1.0, 0.001))]
    #[var(set)]
    #[init(val = 1.0)]
    pub(super) intensity: f32,
    /// The node to follow: a Node2D, a Control or a Node3D. If it is freed, the effect stays where it was.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "Node2D,Control,Node3D")]
    target: PhantomVar<Option<Gd<Node>>>,
    /// Follows the mouse, or the first finger, in place of `target`.
    #[export]
    pub(super) follow_mouse: bool,
    /// The place on the screen, from (0, 0) to (1, 1), that is used when there is nothing to follow.
    #[export]
    #[init(val = Vector2::splat(0.5))]
    pub(super) fixed_point: Vector2,
    /// More nodes to follow, up to 8 targets in all.
    #[export]
    pub(super) extra_targets: ObjectList<Node>,
    /// Draws the effect in the 2D editor, inside the outline of the game's window.
    #[export]
    #[init(val = true)]
    pub(super) editor_preview: bool,

    /// Moves the focus, in a 2D target's own coordinates. For other targets, in the viewport's 2D units.
    #[export_group(name = "Following")]
    #[export]
    #[var(hint = NONE, hint_string = "suffix:px")]
    pub(super) offset: Vector2,
    /// Moves the focus, in a 3D target's own coordinates: from a character's feet to its head, say.
    #[export]
    #[var(hint = NONE, hint_string = "suffix:m")]
    pub(super) offset_3d: Vector3,
    /// How long the focus takes to close 63% of the way to its target. At 0 it is exactly on it.
    #[export(range = (0.0, 2.0, 0.001, or_greater, suffix = "s"))]
    pub(super) smoothing: f32,
    /// What happens when a target leaves the screen: one of the `OFF_SCREEN_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Clamp,Follow,Fade")]
    pub(super) off_screen_mode: i32,

    /// The colour of the lines.
    #[export_group(name = "Crosshair", prefix = "crosshair_")]
    #[export]
    #[init(val = Color::WHITE)]
    pub(super) crosshair_color: Color,
    /// The width of the lines. They are never drawn thinner than a pixel.
    #[export(range = (0.0, 40.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 3.0)]
    pub(super) crosshair_thickness: f32,
    /// How far the glow reaches to each side of a line.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 16.0)]
    pub(super) crosshair_glow: f32,
    /// How far from the target the lines begin.
    #[export(range = (0.0, 400.0, 0.1, or_greater, suffix = "px"))]
    pub(super) crosshair_gap: f32,

    /// The standard deviation of the blur at full intensity.
    #[export_group(name = "Blur", prefix = "blur_")]
    #[export(range = (0.0, 100.0, 0.1, suffix = "px"))]
    #[init(val = 12.0)]
    pub(super) blur_strength: f32,
    /// The radius that stays sharp around a target.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 140.0)]
    pub(super) blur_radius: f32,
    /// The distance beyond the sharp radius over which the blur grows to its full strength.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 260.0)]
    pub(super) blur_falloff: f32,

    /// The shape of the hole: one of the `WIPE_` constants.
    #[export_group(name = "Wipe", prefix = "wipe_")]
    #[export]
    #[var(hint = ENUM, hint_string = "Circle,Diamond,Box,Mask")]
    pub(super) wipe_shape: i32,
    /// The hole for `WIPE_MASK`: opaque on transparent, or white on black. It must cover the picture's centre.
    #[export]
    pub(super) wipe_mask: Option<Gd<Texture2D>>,
    /// The colour that covers the screen.
    #[export]
    #[init(val = Color::BLACK)]
    pub(super) wipe_color: Color,
    /// The width of the soft edge. At 0 the edge is crisp and antialiased.
    #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
    pub(super) wipe_softness: f32,
    /// The width of a rim around the hole.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    pub(super) wipe_border: f32,
    /// The colour of the rim.
    #[export]
    #[init(val = Color::WHITE)]
    pub(super) wipe_border_color: Color,

    /// The colour of the shade. Its alpha is how much it dims.
    #[export_group(name = "Spotlight", prefix = "spotlight_")]
    #[export]
    #[init(val = Color::from_rgba(0.0, 0.0, 0.0, 0.7))]
    pub(super) spotlight_color: Color,
    /// How much colour the shade drains. Above 0 it reads the screen, which costs more.
    #[export(range = (0.0, 1.0, 0.01))]
    pub(super) spotlight_desaturation: f32,
    /// The radius of the light on a target that is not a Control.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 140.0)]
    pub(super) spotlight_radius: f32,
    /// The margin of light around a Control.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 14.0)]
    pub(super) spotlight_padding: f32,
    /// The radius of the corners of the light around a Control.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 20.0)]
    pub(super) spotlight_corner_radius: f32,
    /// The width of the light's soft edge.
    #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 20.0)]
    pub(super) spotlight_softness: f32,

    /// The length of `toggle()`, and of fades that are given none.
    #[export_group(name = "Fade", prefix = "fade_")]
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.6)]
    pub(super) fade_duration: f32,
    /// The curve of a fade: one of Tween's `TRANS_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "Linear,Sine,Quint,Quart,Quad,Expo,Elastic,Cubic,Circ,Bounce,Back,Spring")]
    #[init(val = TransitionType::SINE.ord())]
    pub(super) fade_transition: i32,
    /// Which ends of a fade are eased: one of Tween's `EASE_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "In,Out,In Out,Out In")]
    #[init(val = EaseType::IN_OUT.ord())]
    pub(super) fade_ease: i32,

    /// The overlay's place among CanvasLayers. The default covers an ordinary HUD.
    #[export_group(name = "Overlay")]
    #[export(range = (-128.0, 128.0, or_greater, or_less))]
    #[init(val = 100)]
    pub(super) layer: i32,
    /// Stops input events, except releases, while the wipe covers any of the screen. Polling `Input` still works.
    #[export]
    pub(super) block_input: bool,
    /// A `canvas_item` shader that replaces the effect's own, and gets its uniforms.
    #[export]
    pub(super) shader_override: Option<Gd<Shader>>,
    /// Your own materials. They get `target`, `intensity`, `targets`, `target_sizes`, `target_weights`, `target_count` and `screen_size`.
    #[export]
    pub(super) materials: ObjectList<ShaderMaterial>,

    pub(super) target_node: WeakNode,
    pub(super) tracker: Tracker,
    pub(super) probes: Probes,
    pub(super) input_tap: Option<Helper<LimelightInputTap>>,
    pub(super) overlay: Option<Overlay>,
    pub(super) feed: MaterialFeed,
    pub(super) fade: Option<Fade>,
    pub(super) scene_change: Option<SceneChange>,
    pub(super) outbox: Outbox,
    pub(super) undrawn_seconds: f32,
    #[init(val = Checks::of_node("ScreenFocusController", &base))]
    pub(super) checks: Checks,
    was_drawn: bool,
    clock: Clock,
    watch: InspectorWatch,
    base: Base<Node>,
}

#[godot_api]
impl INode for ScreenFocusController {
    fn on_notification(&mut self, what: NodeNotification) {
        if let Some(Lifecycle::Stop) = lifecycle(self, what.into()) {
            (self.overlay, self.input_tap, self.probes, self.clock) = Default::default();
            if !self.scene_change.as_ref().is_some_and(SceneChange::is_swapping) {
                self.intensity = self.heading();
                self.interrupt();
                self.deliver_borrowed();
            }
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
impl ScreenFocusController {
    /// Two lines that cross on the target.
    #[constant]
    pub const EFFECT_CROSSHAIR: i32 = 0;
    /// Blurs all but a circle around the target.
    #[constant]
    pub const EFFECT_BLUR: i32 = 1;
    /// Covers the screen, closing on the target.
    #[constant]
    pub const EFFECT_WIPE: i32 = 2;
    /// Dims all but the targets.
    #[constant]
    pub const EFFECT_SPOTLIGHT: i32 = 3;
    /// Draws nothing, and still follows the targets and feeds `materials`.
    #[constant]
    pub const EFFECT_NONE: i32 = 4;
    /// The effect waits at the screen's edge.
    #[constant]
    const OFF_SCREEN_CLAMP: i32 = 0;
    /// The effect leaves with the target.
    #[constant]
    const OFF_SCREEN_FOLLOW: i32 = 1;
    /// The effect fades out at the screen's edge. A wipe clamps instead.
    #[constant]
    const OFF_SCREEN_FADE: i32 = 2;
    /// A round hole.
    #[constant]
    const WIPE_CIRCLE: i32 = 0;
    /// A square hole standing on a corner.
    #[constant]
    pub const WIPE_DIAMOND: i32 = 1;
    /// A square hole.
    #[constant]
    pub const WIPE_BOX: i32 = 2;
    /// A hole in the shape of `wipe_mask`.
    #[constant]
    pub const WIPE_MASK: i32 = 3;

    /// A fade has ended: it finished, was interrupted, or the node left the tree.
    #[signal]
    fn fade_finished();
    /// `change_scene()` is over. `error` is `OK`, `ERR_SKIP` if a fade interrupted it before the swap, or why it failed.
    #[signal]
    fn scene_change_finished(error: i32);
    /// A target was freed.
    #[signal]
    fn target_lost();
    /// The first target has left the screen, or began outside it.
    #[signal]
    fn target_left_screen();
    /// The first target is back on the screen.
    #[signal]
    fn target_entered_screen();

    /// Where the effect is on its first target, from (0, 0) at the top left to (1, 1), after clamping and smoothing.
    #[func]
    fn get_target_uv(&mut self) -> Vector2 {
        self.catch_up();
        vector2(self.tracker.marks()[0].center)
    }

    /// Whether the first target's centre is on the screen and, in 3D, in front of the camera.
    #[func]
    fn is_target_on_screen(&mut self) -> bool {
        self.catch_up();
        self.tracker.is_on_screen()
    }

    /// Eases `intensity` to a value in real time, also while paused. Negative `seconds` means `fade_duration`. Returns `fade_finished`, to await.
    #[func(gd_self)]
    fn fade_to(mut this: Gd<Self>, intensity: f32, #[opt(default = -1.0)] seconds: f32) -> Signal {
        let finished = Signal::from_object_signal(&this, "fade_finished");
        // The old fade's waiters go first, so that nothing they do can end the new one unawaited.
        this.bind_mut().interrupt();
        if let Some(mut this) = Self::deliver(this) {
            this.bind_mut().start_fade(intensity, seconds);
        }
        finished
    }

    /// Fades to 0 or 1: away from where the intensity is, or is heading. Returns `fade_finished`, to await.
    #[func(gd_self)]
    fn toggle(this: Gd<Self>) -> Signal {
        let goal = f32::from(this.bind().heading() < 0.5);
        Self::fade_to(this, goal, -1.0)
    }

    /// Whether a fade is running.
    #[func]
    fn is_fading(&self) -> bool {
        self.fade.is_some()
    }

    /// Closes the wipe, changes to the scene at `path`, and opens on `next_target`, a path from that scene's root. Each half takes `seconds`. With no scene at `path` it reopens and returns the error. A controller in the old scene is freed at the end.
    #[func(gd_self)]
    fn change_scene(
        this: Gd<Self>,
        path: GString,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        Self::begin_scene_change(this, path, NodePath::from(&next_target), seconds)
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        self.warnings().into_iter().map(GString::from).collect()
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        self.target_node.get()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.target_node = WeakNode::new(target.as_ref());
    }

    #[func]
    fn set_intensity(&mut self, intensity: f32) {
        self.intensity = intensity;
        self.interrupt();
        self.update_blocking();
        self.deliver_borrowed();
    }

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if this.is_inside_tree() {
            this.bind_mut().tick();
            Self::deliver(this);
        }
    }

    #[func]
    fn _limelight_pre_draw(&mut self) {
        self.was_drawn = true;
        self.track_and_draw();
    }
}

impl ScreenFocusController {
    fn tick(&mut self) {
        let seconds = self.clock.tick(self.base().get_process_delta_time());
        self.advance_scene_change();
        self.advance_fade(seconds);
        self.tend_helpers();
        if !std::mem::take(&mut self.was_drawn) || draws_on_demand() {
            self.track_and_draw();
        }
        self.undrawn_seconds = seconds;
        for signal in self.tracker.take_events() {
            self.outbox.post(signal, &[]);
        }
        if in_editor() {
            let (node, hidden) = (self.to_gd().upcast(), self.hidden_properties());
            let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
            self.watch.update(node, hidden, warnings);
        }
    }

    fn catch_up(&mut self) {
        if let Some(screen) = self.screen() {
            self.track(&screen, 0.0);
        }
    }
}
