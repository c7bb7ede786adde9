//! The controller's work on each frame, and as it enters and leaves the tree.

use godot::classes::Control;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use limelight_core::focus::MAX_TARGETS;

use super::ScreenFocusController;
use super::callout::{self, Callout, CalloutRequest};
use super::input::ControllerInput;
use super::opening::Opening;
use crate::focus::fade::Driver;
use crate::focus::input::Claim;
use crate::focus::nap::Nap;
use crate::focus::overlay::{Lights, OverlaySettings};
use crate::focus::relay::NOTIFICATION_PREDELETE_CLEANUP;
use crate::focus::tracking::Scrolling;
use crate::property::hide_exactly;
use crate::render::Screen;
use crate::runtime::{FrameNode, Lifecycle, UserCalls, follow_tree, in_editor, step};

#[godot_api]
impl INode for ScreenFocusController {
    fn on_notification(&mut self, what: NodeNotification) {
        match follow_tree(self, what.into()) {
            Some(Lifecycle::Start) => {
                self.overlay.enter_tree(&self.to_gd().upcast(), reads_screen);
                self.fader.enter_tree();
                Claim::prepare();
            }
            Some(Lifecycle::Stop) => {
                self.placed_callout = Callout::default();
                self.scrolling = Scrolling::default();
                self.input = ControllerInput::default();
                self.rest.leave(&self.base().clone());
                self.overlay.exit_tree();
                self.fader.exit_tree();
            }
            None if what == NodeNotification::PREDELETE => {
                self.overlay.release_resources();
                self.release_resources();
            }
            None if i32::from(what) == NOTIFICATION_PREDELETE_CLEANUP => {
                let node = self.base().clone().upcast();
                self.fader.end(&node);
            }
            None => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_exactly(property, &self.unused_properties());
        self.first_target.save_only_one(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

fn reads_screen(id: InstanceId) -> bool {
    let Ok(this) = Gd::<ScreenFocusController>::try_from_instance_id(id) else { return false };
    let node = this.bind();
    node.overlay.reads_screen(&node.overlay_settings())
}

impl FrameNode for ScreenFocusController {
    fn tick(mut this: Gd<Self>) {
        if Nap::goes_on(this.instance_id_unchecked()) || !this.bind_mut().begin_tick() {
            return;
        }
        Driver(this.clone()).tick();
        let draws_now = step(&mut this, Self::advance);
        if draws_now == Some(true) {
            Self::with_readings(&mut this, true, Self::draw);
        }
        step(&mut this, Self::announce);
    }

    fn pre_draw(mut this: Gd<Self>) {
        if Nap::holds(this.instance_id_unchecked()) {
            return;
        }
        Self::with_readings(&mut this, true, |node, settings, calls| {
            node.overlay.note_pre_draw();
            node.draw(settings, calls);
        });
    }
}

/// The tick.
impl ScreenFocusController {
    /// Returns whether there is more to do before the pre-draw.
    fn begin_tick(&mut self) -> bool {
        if self.warm_up_timer.is_due()
            && let Some(effect) = self.effect_named(self.effect())
        {
            self.overlay.warm_up(&*effect, &self.shader_override());
        }
        let is_needed = self.overlay.needs_tick()
            || self.fader.needs_tick(self.is_wipe())
            || self.input.needs_tick(self.watches_input())
            || self.scroll_into_view()
            || self.first_target.is_path();
        if !is_needed {
            self.overlay.skip_tick();
        }
        is_needed
    }

    pub(super) fn wake(&mut self) {
        self.rest.end();
    }

    /// Whether nothing that a player can see depends on where the targets are.
    fn may_rest(&self) -> bool {
        let is_unseen = !self.is_visible || self.fader.machine().intensity() <= 0.0;
        let seeks_target =
            self.first_target.is_path() && !self.first_target.id().is_some_and(|id| id.lookup_validity());
        is_unseen
            && !seeks_target
            && !self.fader.needs_tick(self.is_wipe())
            && self.fader.machine().held_radius().is_none()
            && self.properties.materials.len() == 0
            && !self.has_callout()
            && !in_editor()
    }

    /// Returns whether to draw now.
    fn advance(&mut self, calls: &mut UserCalls) -> bool {
        let is_changing_scene = self.fader.machine().change().is_some();
        if !is_changing_scene {
            self.is_on_next_target = false;
        }
        if !self.is_on_next_target {
            self.first_target.look_up(&self.to_gd().upcast());
        }
        let settings = self.overlay_settings();
        let shows_in_game = settings.intensity > 0.0 && !in_editor();
        if let Some(path) = self.first_target.dead_end()
            && shows_in_game
            && !is_changing_scene
        {
            self.checks.warn_once("target_path", || {
                format!(
                    "target_path \"{path}\" leads to no node, so fixed_point is used. Give a path from the controller."
                )
            });
        }
        let is_modal = self.is_modal();
        if !is_modal {
            self.input.set_opening(None);
        }
        let watched = if self.watches_input() { self.overlay.viewport() } else { None };
        self.input.update(watched, calls);
        // Under a modal spotlight the player couldn't scroll back to the target.
        let scrolls_back = is_modal && self.overlay.tracker.target(0).is_some_and(|target| !target.is_present);
        let target = if shows_in_game { settings.following.nodes().next() } else { None };
        self.scrolling.step(target, self.scroll_into_view(), scrolls_back, calls);
        self.overlay.tick(&settings.following, calls)
    }

    fn announce(&mut self, calls: &mut UserCalls) {
        let node = self.to_gd().upcast();
        self.overlay.tracker.announce(&node, calls);
        for position in self.input.take_presses_outside() {
            calls.emit(&node, "spotlight_pressed_outside", vslice![position]);
        }
        if in_editor() {
            self.update_inspector();
        }
    }
}

/// Tracking and drawing.
impl ScreenFocusController {
    /// Finds the targets as they are now, between two frames.
    pub(super) fn track(this: &mut Gd<Self>) {
        Self::with_readings(this, false, |node, settings, _| {
            // A script may ask on each frame, and smoothing must then go on.
            node.wake();
            if let Some(screen) = node.overlay.track(&settings, false, &node.checks) {
                node.fit_radius(settings, &screen);
            }
        });
    }

    /// Does `work` once the user's textures and meshes have been read. Ending a borrow takes a system call or two, so
    /// the usual frame, which has none to read, makes do with one.
    fn with_readings(this: &mut Gd<Self>, to_draw: bool, work: impl Fn(&mut Self, OverlaySettings, &mut UserCalls)) {
        let has_read = step(this, |node, calls| {
            node.drop_freed_targets();
            let settings = node.overlay_settings();
            let has_read = node.overlay.read(&settings, to_draw, calls);
            if !has_read {
                work(node, settings, calls);
            }
            has_read
        });
        if has_read == Some(true) {
            step(this, |node, calls| work(node, node.overlay_settings(), calls));
        }
    }

    fn draw(&mut self, settings: OverlaySettings, calls: &mut UserCalls) {
        let Some(screen) = self.overlay.track(&settings, true, &self.checks) else { return };
        let settings = self.fit_radius(settings, &screen);
        self.overlay.draw(&settings, &screen, &self.checks);
        if self.is_modal() {
            self.input.set_opening(self.opening(&settings, &screen));
        }
        let request = self.callout_request(&settings, &screen);
        let has_changed_side = self.placed_callout.update(request, &screen, &self.overlay.tracker, calls);
        if has_changed_side {
            calls.emit(&self.to_gd().upcast(), "callout_side_changed", &[]);
        }
        if self.may_rest() && !self.overlay.tracker.has_news() {
            let lists = [Var::var_get(&self.properties.extra_targets), Var::var_get(&self.properties.materials)];
            self.rest.begin(&self.base().clone(), &self.followed(), lists, self.overlay.time_passing());
        } else {
            self.wake();
        }
    }

    /// Markers drop freed targets once there are too many. Other effects keep those that they follow, to stay at their
    /// last position.
    fn drop_freed_targets(&mut self) {
        let has_first = self.follows_mouse() || self.first_target.id().is_some();
        let room = if has_first { MAX_TARGETS - 1 } else { MAX_TARGETS };
        if self.properties.extra_targets.len() <= room || in_editor() {
            return;
        }
        if self.is_marker() {
            self.properties.extra_targets.drop_freed(|_, id| self.overlay.tracker.follows(id));
        } else {
            self.properties.extra_targets.drop_freed(|place, _| place < room);
        }
    }

    /// Keeps the hole of `fade_to_radius` at its size, and gives the settings that result.
    fn fit_radius(&mut self, settings: OverlaySettings, screen: &Screen) -> OverlaySettings {
        let (Some(radius), Some(effect)) = (self.fader.machine().held_radius(), &settings.effect) else {
            return settings;
        };
        let fitted = effect.intensity_for_radius(radius, &self.overlay.frame(&settings, screen));
        let Some(intensity) = fitted else { return settings };
        self.fader.fit_radius(intensity);
        self.overlay_settings()
    }

    /// What a modal spotlight lets the player reach.
    fn opening(&self, settings: &OverlaySettings, screen: &Screen) -> Option<Opening> {
        let lights = Lights::of(settings.effect.as_deref()?, &self.overlay.frame(settings, screen));
        Opening::new(lights, settings.following.nodes().collect(), self.callout().0, self.spotlight_exceptions())
    }

    /// Where the callout should be. In the editor it stays where it is, since its position would be saved.
    fn callout_request(&self, settings: &OverlaySettings, screen: &Screen) -> Option<CalloutRequest> {
        if !self.has_callout() || in_editor() {
            return None;
        }
        let frame = self.overlay.frame(settings, screen);
        let is_wanted = frame.subject.intensity > 0.0 && !self.is_wipe();
        let Some(control) = self.callout().get::<Control>() else {
            if is_wanted {
                self.checks.warn_once(callout::FREED, || callout::FREED.into());
            }
            return None;
        };
        if let Some(fault) = callout::fault(&control, screen, settings.following.nodes().next()) {
            self.checks.warn_once(fault, || fault.into());
            return None;
        }
        if !control.is_inside_tree() {
            return None;
        }
        let first = &frame.subject.targets[0];
        let (target, halo) = match &settings.effect {
            Some(effect) => effect.extent(first, &frame),
            None => (frame.area_of(first), frame.area_of(first)),
        };
        let dimming_canvas = if is_wanted && self.has_effect() { self.overlay.canvas() } else { None };
        Some(CalloutRequest {
            control,
            target,
            halo,
            wish: self.callout_preferred_side(),
            gap: frame.pixels(self.callout_gap()),
            overlay: dimming_canvas.map(|canvas| (canvas, settings.layer)),
        })
    }
}
