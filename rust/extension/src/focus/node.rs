//! The controller's public face.

use godot::classes::notify::NodeNotification;
use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{Control, Shader, ShaderMaterial, Texture2D};
use godot::global::Error;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use limelight_core::focus::{Area, TrackedTarget};

use super::callout::{self, Callout, CalloutSide};
use super::effects::{
    Blur, Crosshair, Effect, Frame, Look, Marker, PatternCache, Spotlight, Wipe, WipePattern, WipeShape,
};
use super::fade::{Clock, Fade};
use super::input_tap::LimelightInputTap;
use super::material_feed::MaterialFeed;
use super::outbox::Outbox;
use super::readings::{Readings, Wanted};
use super::renderer::FocusRenderer;
use super::scene_change::SceneChange;
use super::scrolling::Scrolling;
use super::settings::{Following, OffScreenMode, Source};
use super::state::{FocusState, Subject};
use super::tracking::Tracker;
use super::warnings::Setup;
use crate::node::{
    Checks, Choice, Held, Helper, InspectorWatch, Lifecycle, ObjectList, WeakNode, hide, in_editor, lifecycle,
    register_enum,
};
use crate::render::{Screen, draws_on_demand, is_linear, vec2, vector2};

/// The engine draws embedded windows on this layer.
const DIALOG_LAYER: i32 = 1024;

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
    pub(super) effect: Choice<Effect>,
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
    fixed_point: Vector2,
    /// More nodes to follow, up to 8 targets in all.
    #[export]
    pub(super) extra_targets: ObjectList<Node>,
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
    callout_preferred_side: Choice<CalloutSide>,
    /// The space between the callout and the light around the target, or the screen's edge.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 28.0)]
    callout_gap: f32,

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
    layer: i32,
    /// Draws the effect over embedded dialogs, popups and tooltips too, whatever `layer` is.
    #[export]
    cover_dialogs: bool,
    /// Stops input events, except releases, while the wipe covers any of the screen. Polling `Input` still works.
    #[export]
    block_input: bool,
    /// A `canvas_item` shader that replaces the effect's own, and gets its uniforms.
    #[export]
    shader_override: Held<Shader>,
    /// Your own materials. They get `target`, `intensity`, `targets`, `target_sizes`, `target_weights`, `target_count` and `screen_size`.
    #[export]
    materials: ObjectList<ShaderMaterial>,

    pub(super) target_node: WeakNode,
    pub(super) tracker: Tracker,
    readings: Readings,
    /// Whether `readings` are lent out.
    is_reading: bool,
    patterns: PatternCache,
    callout_node: WeakNode,
    callout_keeper: Callout,
    scrolling: Scrolling,
    input_tap: Option<Helper<LimelightInputTap>>,
    renderer: Option<FocusRenderer>,
    feed: MaterialFeed,
    pub(super) fade: Option<Fade>,
    pub(super) scene_change: Option<SceneChange>,
    pub(super) outbox: Outbox,
    undrawn_seconds: f32,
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
            (self.callout_keeper, self.renderer, self.input_tap, self.clock) = Default::default();
            self.tracker.tend_probes(&[]);
            if !self.scene_change.as_ref().is_some_and(SceneChange::is_swapping) {
                self.intensity = self.heading();
                self.interrupt();
                self.deliver_borrowed();
            }
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide(property, &self.setup().hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl ScreenFocusController {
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
        self.target_node.get()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.target_node = WeakNode::new(target.as_ref());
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
    fn set_intensity(&mut self, intensity: f32) {
        self.intensity = intensity;
        self.interrupt();
        self.update_blocking();
        self.deliver_borrowed();
    }

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if !this.is_inside_tree() {
            return;
        }
        let (seconds, helpers, was_drawn) = {
            let mut node = this.bind_mut();
            let delta = node.base().get_process_delta_time();
            let seconds = node.clock.tick(delta);
            node.advance_scene_change();
            node.advance_fade(seconds);
            (seconds, node.tend_helpers(), std::mem::take(&mut node.was_drawn))
        };
        for (helper, parent) in helpers {
            if helper.is_instance_valid() && parent.is_instance_valid() {
                Helper::attach(&helper, &parent);
            }
        }
        Self::scroll(&mut this);
        if !was_drawn || draws_on_demand() {
            Self::show(&mut this);
        }
        if this.is_instance_valid() {
            this.bind_mut().end_tick(seconds);
            Self::deliver(this);
        }
    }

    #[func(gd_self)]
    fn _limelight_pre_draw(mut this: Gd<Self>) {
        this.bind_mut().was_drawn = true;
        Self::show(&mut this);
    }
}

/// The steps that run users' code. They hold no borrow meanwhile, and the node may be gone after each.
impl ScreenFocusController {
    fn show(this: &mut Gd<Self>) {
        let callout_move = Self::take_readings(this, true).then(|| this.bind_mut().track_and_draw());
        let Some(mut callout_move) = callout_move.flatten() else { return };
        callout_move.carry_out();
        if callout_move.changes_side && this.is_instance_valid() {
            this.clone().upcast::<Object>().emit_signal("callout_side_changed", &[]);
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

    /// Whether the node is still there.
    fn take_readings(this: &mut Gd<Self>, to_draw: bool) -> bool {
        if !this.is_instance_valid() {
            return false;
        }
        let mut node = this.bind_mut();
        let (wanted, with_textures) = (node.wanted_readings(), to_draw && node.drawn_intensity() > 0.0);
        if node.is_reading || node.readings.are_current(&wanted, with_textures) {
            return true;
        }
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
        self.target_node.0.filter(|_| !self.follow_mouse).into_iter().chain(self.extra_targets.ids()).collect()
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
            has_callout: self.callout_node.0.is_some(),
            materials: self.materials.ids(),
            shader_override: &self.shader_override.0,
        }
    }

    /// The intensity that is shown: 0 while nothing is.
    fn drawn_intensity(&self) -> f32 {
        if !self.editor_preview && in_editor() { 0.0 } else { self.checks.intensity(self.intensity) }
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
        let screen = Screen::of(self.base().get_viewport()?);
        (screen.size.x >= 1.0 && screen.size.y >= 1.0 && screen.to_pixels.determinant().is_normal()).then_some(screen)
    }

    /// In the viewport's 2D units.
    fn pointer(&self, screen: &Screen) -> Vector2 {
        if in_editor() {
            return screen.to_pixels.affine_inverse() * (screen.size / 2.0);
        }
        let tapped = self.input_tap.as_ref().and_then(Helper::get).and_then(|tap| tap.bind().pointer);
        tapped.unwrap_or_else(|| screen.viewport.get_mouse_position())
    }

    fn track(&mut self, screen: &Screen, seconds: f32) {
        let following = self.following(screen);
        self.tracker.update(&following, screen, &self.readings.outlines, seconds, &self.checks);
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
    #[allow(dead_code)]
    fn lit_shapes(&self, screen: &Screen) -> Vec<(glam::Vec2, glam::Vec3)> {
        let (frame, spotlight) = (self.frame(screen), self.spotlight());
        let lit = frame.subject.targets.iter().filter(|target| target.weight > 0.0);
        lit.filter_map(|target| Some((target.center * frame.size(), spotlight.light(target, &frame)?))).collect()
    }

    /// `None` if there is nothing to draw.
    fn state(&self, frame: &Frame) -> Option<FocusState> {
        let mut drawing = (frame.subject.intensity > 0.0).then(|| self.with_look(|look| look.draw(frame)))??;
        if frame.is_overridden {
            (drawing.patches, drawing.fill) = (frame.whole_screen(), None);
        }
        let layer = if self.cover_dialogs { self.layer.max(DIALOG_LAYER + 1) } else { self.layer };
        Some(FocusState {
            drawing,
            shader_override: self.shader_override.0.clone().filter(|_| frame.is_overridden),
            stacking: (layer, self.base().get_index_ex().include_internal(true).done()),
            to_pixels: frame.screen.to_pixels,
            linear: frame.linear,
        })
    }

    /// The intensity at which the wipe's hole has this radius around the targets as they were last found, in the
    /// effects' lengths. `None` outside the tree.
    #[allow(dead_code)]
    fn intensity_for_radius(&self, radius: f32) -> Option<f32> {
        Some(self.wipe().intensity_for_radius(radius, &self.frame(&self.screen()?)))
    }

    /// Keeps the nodes that watch input and physics for the controller. Gives the new ones, with their parents.
    fn tend_helpers(&mut self) -> Vec<(Gd<Node>, Gd<Node>)> {
        if in_editor() {
            return Vec::new();
        }
        let interpolates = self.base().get_tree_or_null().is_some_and(|tree| tree.is_physics_interpolation_enabled());
        let interpolated = if interpolates { self.target_ids() } else { Vec::new() };
        let mut new = self.tracker.tend_probes(&interpolated);

        let wants_tap = self.follow_mouse || self.block_input;
        self.input_tap.take_if(|tap| !wants_tap || tap.get().is_none());
        if wants_tap
            && self.input_tap.is_none()
            && let Some(viewport) = self.base().get_viewport()
        {
            let tap = LimelightInputTap::new_alloc();
            new.push((tap.clone().upcast(), viewport.upcast()));
            self.input_tap = Some(Helper::new(tap));
        }
        self.update_blocking();
        new
    }

    pub(super) fn update_blocking(&self) {
        if let Some(mut tap) = self.input_tap.as_ref().and_then(Helper::get) {
            let covers = self.intensity > 0.0 || self.fade.is_some();
            tap.bind_mut().blocks = self.block_input && self.effect == Effect::Wipe.into() && covers;
        }
    }

    fn end_tick(&mut self, seconds: f32) {
        self.undrawn_seconds = seconds;
        for signal in self.tracker.take_events() {
            self.outbox.post(signal, &[]);
        }
        if in_editor() {
            let (node, hidden) = (self.to_gd().upcast(), self.setup().hidden_properties());
            let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
            self.watch.update(node, hidden, warnings);
        }
    }
}
