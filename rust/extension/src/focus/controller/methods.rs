//! The controller's methods that scripts call.

use godot::global::Error;
use godot::prelude::*;
use limelight_core::focus::TrackedTarget;
use limelight_core::focus::transition::Goal;

use super::effect::Effect;
use super::{CLASS, ScreenFocusController};
use crate::focus::fade::{Destination, Driver, FadeHost, Order, any_fade_finished};
use crate::focus::overlay::CalloutSide;
use crate::focus::tracking::FirstTarget;
use crate::property::{Choice, ClassEnum, Receiver};
use crate::render::{vec2, vector2, warm_up};
use crate::runtime::{Held, defer_off_main_thread, in_editor, refuse_off_main_thread, step};

#[godot_api(secondary)]
impl ScreenFocusController {
    /// Where the effect is on a target, from (0, 0) at the top left to (1, 1), after clamping and smoothing. `index` counts `target` first, then `extra_targets`.
    #[func(gd_self)]
    fn get_target_uv(this: Gd<Self>, #[opt(default = 0)] index: i64) -> Vector2 {
        let (target, _) = Self::look_up(this, "get_target_uv", index).unwrap_or_default();
        vector2(target.center)
    }

    /// Whether a target is on the screen and, in 3D, in front of the camera. A Control is if any of it shows.
    #[func(gd_self)]
    fn is_target_on_screen(this: Gd<Self>, #[opt(default = 0)] index: i64) -> bool {
        Self::look_up(this, "is_target_on_screen", index).is_some_and(|(target, _)| target.on_screen)
    }

    /// The part of a target that shows, in the viewport's 2D units, after clamping and smoothing. It has no size for a point or a hidden Control.
    #[func(gd_self)]
    fn get_target_rect(this: Gd<Self>, #[opt(default = 0)] index: i64) -> Rect2 {
        let Some((target, uv_to_units)) = Self::look_up(this, "get_target_rect", index) else {
            return Rect2::default();
        };
        let area = target.area().mapped(|uv| vec2(uv_to_units * vector2(uv)));
        Rect2::new(vector2(area.near), vector2(area.size()))
    }

    /// The way from the screen's centre to a target, as a unit vector with y down. Behind the camera, it is the way to turn. Zero for a target right on the centre.
    #[func(gd_self)]
    fn get_target_direction(this: Gd<Self>, #[opt(default = 0)] index: i64) -> Vector2 {
        let Some((target, uv_to_units)) = Self::look_up(this, "get_target_direction", index) else {
            return Vector2::ZERO;
        };
        vector2(vec2(uv_to_units.basis_xform(vector2(target.bearing))).normalize_or_zero())
    }

    /// The side of the target that the callout was last put on, for drawing a pointer. `CALLOUT_AUTO` before that.
    #[func]
    fn get_callout_side(&self) -> Choice<CalloutSide> {
        self.placed_callout.side().into()
    }

    /// Eases `intensity` to a value in real time, also while paused. Negative `seconds` means `fade_duration`. Await the call for its end.
    #[func(gd_self)]
    fn fade_to(this: Gd<Self>, intensity: f32, #[opt(default = -1.0)] seconds: f32) -> Signal {
        if defer_off_main_thread(&this, "fade_to", vslice![intensity, seconds]) {
            return any_fade_finished(&this);
        }
        let goal = Goal::Intensity(this.bind().checks.intensity(intensity));
        Driver(this).fade_to(goal, given_length(seconds))
    }

    /// Eases the wipe until its hole has this radius, and keeps it so as the target moves. Another effect gives way to an open wipe. Await the call for its end.
    #[func(gd_self)]
    fn fade_to_radius(mut this: Gd<Self>, radius: f32, #[opt(default = -1.0)] seconds: f32) -> Signal {
        if defer_off_main_thread(&this, "fade_to_radius", vslice![radius, seconds]) {
            return any_fade_finished(&this);
        }
        let radius = this.bind().checks.number("the radius of a fade", radius, 0.0..=100_000.0);
        let finished = Driver(this.clone()).fade_to(Goal::Radius(radius), given_length(seconds));
        Self::track(&mut this);
        finished
    }

    /// Fades to 0 or 1: away from where the intensity is, or is heading. Await the call for its end.
    #[func(gd_self)]
    fn toggle(this: Gd<Self>) -> Signal {
        if defer_off_main_thread(&this, "toggle", &[]) {
            return any_fade_finished(&this);
        }
        let goal = if this.bind().fader.machine().heading() < 0.5 { 1.0 } else { 0.0 };
        Self::fade_to(this, goal, -1.0)
    }

    #[func(gd_self)]
    fn _limelight_track(mut this: Gd<Self>) {
        if this.bind().rest.is_on() {
            Self::track(&mut this);
        }
    }

    /// Whether a fade is running.
    #[func]
    fn is_fading(&self) -> bool {
        self.fader.machine().is_fading()
    }

    /// Closes the wipe, changes to the scene at `path`, and opens on `next_target`, a path from that scene's root. Each half takes `seconds`. With no scene at `path` it returns the error, and a wipe reopens. A controller in the old scene is freed at the end.
    #[func(gd_self)]
    fn change_scene(
        this: Gd<Self>,
        path: GString,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        if defer_off_main_thread(&this, "change_scene", vslice![path, next_target, seconds]) {
            return Error::OK;
        }
        Self::change(this, Destination::Path(path), &next_target, seconds)
    }

    /// As `change_scene()`, to a scene that is loaded already.
    #[func(gd_self)]
    fn change_scene_to_packed(
        this: Gd<Self>,
        scene: Option<Gd<PackedScene>>,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        if defer_off_main_thread(&this, "change_scene_to_packed", vslice![scene, next_target, seconds]) {
            return Error::OK;
        }
        Self::change(this, Destination::Packed(scene), &next_target, seconds)
    }

    /// As `change_scene()`, to a new copy of the current scene.
    #[func(gd_self)]
    fn reload_scene(
        this: Gd<Self>,
        #[opt(default = "")] next_target: GString,
        #[opt(default = -1.0)] seconds: f32,
    ) -> Error {
        if defer_off_main_thread(&this, "reload_scene", vslice![next_target, seconds]) {
            return Error::OK;
        }
        Self::change(this, Destination::CurrentScene, &next_target, seconds)
    }

    /// Keeps a scene change under cover until `release_scene_change()`: before the swap, or if that is done, before the opening. Holds add up. They lapse if the change fails, or their scene leaves by other means.
    #[func]
    fn hold_scene_change(&mut self) {
        if !defer_off_main_thread(&self.to_gd(), "hold_scene_change", &[]) {
            self.fader().hold();
        }
    }

    /// Ends one `hold_scene_change()`.
    #[func]
    fn release_scene_change(&mut self) {
        if !defer_off_main_thread(&self.to_gd(), "release_scene_change", &[]) {
            self.fader.release(&self.checks);
        }
    }

    /// Compiles the shaders of these `EFFECT_` constants, as this node has them set, so that showing them never stutters. Await it behind a loading screen. The node does so by itself for its own `effect`.
    #[func]
    fn warm_up(&self, effects: PackedInt32Array) -> Signal {
        if refuse_off_main_thread(CLASS, "warm_up") {
            return warm_up::refused();
        }
        for &number in effects.as_slice() {
            let named = self.checks.choice("an effect to warm up", number, Effect::VARIANTS);
            if let Some(effect) = self.effect_named(named) {
                self.overlay.warm_up(&*effect, &Held::NONE);
            }
        }
        warm_up::finished(|| true)
    }

    /// The warnings that the editor shows on this node.
    #[func]
    pub(super) fn get_setup_warnings(&self) -> PackedStringArray {
        if refuse_off_main_thread(CLASS, "get_setup_warnings") {
            return PackedStringArray::new();
        }
        self.warnings()
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        // The inspector would show, and its undo would set, each of the two as the other.
        if in_editor() { self.first_target.given_node() } else { self.first_target.node(&self.base()) }
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.wake();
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
        self.wake();
        if !in_editor() {
            self.first_target = FirstTarget::default();
        }
        let node = self.base().clone();
        self.first_target.set_path(path, &node);
    }

    #[func]
    fn get_intensity(&self) -> f32 {
        self.fader.machine().intensity()
    }

    #[func(gd_self)]
    fn set_intensity(this: impl Receiver<Self>, intensity: f32) {
        Driver(this.into_gd()).set_intensity(intensity);
    }

    #[func]
    fn is_visible(&self) -> bool {
        self.is_visible
    }

    #[func(gd_self)]
    fn set_visible(this: impl Receiver<Self>, visible: bool) {
        step(&mut this.into_gd(), |node, calls| {
            if std::mem::replace(&mut node.is_visible, visible) == visible {
                return;
            }
            node.wake();
            if godot::init::is_main_thread() {
                calls.emit(&node.to_gd().upcast(), "visibility_changed", &[]);
            } else {
                node.base_mut().call_deferred("emit_signal", vslice!["visibility_changed"]);
            }
        });
    }
}

impl ScreenFocusController {
    fn change(this: Gd<Self>, destination: Destination, next_target: &GString, seconds: f32) -> Error {
        let order = Order { next_target: next_target.into(), seconds: given_length(seconds), ..Order::default() };
        Driver(this).change_scene(destination, order).error
    }

    /// A target as it is now, and the transform from UV to the viewport's 2D units. `method` is the one that asks.
    fn look_up(mut this: Gd<Self>, method: &'static str, index: i64) -> Option<(TrackedTarget, Transform2D)> {
        if refuse_off_main_thread(CLASS, method) {
            return None;
        }
        Self::track(&mut this);
        if !this.is_instance_valid() {
            return None;
        }
        let node = this.bind();
        let target = usize::try_from(index).ok().and_then(|index| node.overlay.target(index));
        if target.is_none() && node.overlay.screen().is_some() {
            node.checks.warn_once("index", || {
                format!("there is no target {index}. Count from 0: first `target`, then each of `extra_targets`.")
            });
        }
        target
    }
}

/// A negative length stands for the node's own, which is `None`.
fn given_length(seconds: f32) -> Option<f32> {
    if seconds < 0.0 { None } else { Some(seconds) }
}
