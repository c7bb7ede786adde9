//! What a running tour has on the screen: the shade with its lights, an arrow to a target out of view, and the card.

mod drawing;
mod run;

use godot::classes::{Engine, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::tour::{Access, Game, Presence, Step, StepView, Tour};

use self::run::Run;
use super::advance::Advance;
use super::preview;
use super::settings::{Named, StepSettings, TourSettings};
use crate::focus::fade::is_covered;
use crate::focus::input::{dialogs, is_shown};
use crate::focus::overlay::Overlay;
use crate::focus::tracking::{Scrolling, TakenPart};
use crate::property::Checks;
use crate::runtime::{UserCalls, WeakNode, clock, in_editor};

/// How long the shade and the card take to fade, in seconds.
const SHADE_FADE: f32 = 0.2;
const CARD_FADE: f32 = 0.15;
/// The share of the screen on each side that counts as its edge.
const EDGE_SHARE: f32 = 0.2;
/// While a step only explains, nothing of the game works, so all of it is dimmed.
const TOP_LAYER: i32 = 1 << 20;

/// The tour's node and settings, for one frame.
pub struct TourFrame<'a> {
    pub node: Gd<Node>,
    pub tour: TourSettings,
    /// The running one.
    pub step: Option<StepSettings>,
    pub checks: &'a Checks,
}

#[derive(Default)]
pub struct Stage {
    pub shade: Overlay,
    pub arrow: Overlay,
    run: Option<Run>,
    advance: Advance,
    scrolling: Scrolling,
    view: Option<StepView>,
    /// The targets that were lit last, which stay lit while the shade fades out after the tour.
    last_lit: Vec<InstanceId>,
    /// The shade's layer, which stays while it fades out.
    last_layer: i32,
    shade_opacity: f32,
    card_opacity: f32,
    has_arrow: bool,
    /// Where the arrow is, so that markers keep off it.
    arrow_part: Option<TakenPart>,
    /// The length of this frame.
    seconds: f32,
}

/// What a tour that has left the tree still has to do, once deferred calls are made.
pub struct Leftovers {
    run: Option<Run>,
    advance: Advance,
    viewport: WeakNode,
}

impl Leftovers {
    /// Gives the game back what is its own, and returns whether what the step waited for has come. Runs users' code.
    pub fn finish(self) -> bool {
        if let Some(run) = self.run {
            run.mouse.give_back();
            run.guide.close(self.viewport);
        }
        self.advance.has_come()
    }
}

/// Starting and ending.
impl Stage {
    pub fn is_empty(&self) -> bool {
        self.shade_opacity == 0.0 && self.run.is_none()
    }

    /// Whether the step's signal or action has come.
    pub fn has_advanced(&self) -> bool {
        self.advance.has_come()
    }

    /// Call when the step changes.
    pub fn begin_step(&mut self, step: Option<&StepSettings>) {
        self.advance.begin_step();
        if let Some(step) = step
            && !in_editor()
        {
            self.advance.listen(step);
        }
        self.card_opacity = 0.0;
        self.scrolling = Scrolling::default();
        if let Some(run) = &self.run {
            run.guide.end_step();
        }
    }

    /// Gives the game its input, its focus and its mouse back. The shade fades out from here.
    pub fn close(&mut self, calls: &mut UserCalls) {
        let leftovers = self.leave();
        calls.add(move || _ = leftovers.finish());
    }

    /// Ends the run. Input opens at once.
    pub fn leave(&mut self) -> Leftovers {
        let mut run = self.run.take();
        if let Some(run) = &mut run {
            run.let_game_go();
        }
        self.view = None;
        self.card_opacity = 0.0;
        self.has_arrow = false;
        self.arrow.hide();
        self.arrow_part = None;
        let viewport = WeakNode::new(self.shade.viewport().as_ref());
        Leftovers { run, advance: std::mem::take(&mut self.advance), viewport }
    }
}

/// The tick.
impl Stage {
    /// Call first on each frame, and before the tour leaves the tree.
    pub fn count_actions(&mut self, step: &StepSettings, seconds: f32) {
        let (Some(run), Some(view)) = (&self.run, self.view) else { return };
        let saw_press = run.guide.take_action();
        if run.guide.has_pointer_on_card() && !saw_press {
            self.advance.ignore_actions();
        } else if view.access != Access::Nothing && !view.is_away && !run.guide.is_in_card() {
            self.advance.count_actions(step, saw_press, seconds);
        }
    }

    /// Gives the seconds since the last frame.
    pub fn read_clock(&mut self) -> f32 {
        self.seconds = if in_editor() { 1.0 } else { clock().unscaled_delta.min(0.1) as f32 };
        self.seconds
    }

    /// Call once a frame. Returns whether to draw now.
    pub fn tick(&mut self, machine: &mut Tour, now: &TourFrame, calls: &mut UserCalls) -> bool {
        if in_editor() {
            self.shade.preview_origin = preview::origin(now.step.as_ref(), &self.shade);
        }
        let settings = self.shade_settings(now);
        self.shade.track(&settings, false, now.checks);
        self.view = None;
        if let (Some(step), Some(viewport)) = (&now.step, self.shade.viewport()) {
            let game = self.game(step, &viewport);
            let state = Step {
                target: self.presence(step),
                is_interactive: step.is_interactive,
                waits: step.waits(),
                is_stuck: step.is_stuck(game.is_paused),
            };
            self.view = machine.view(state, game, self.seconds);
            self.run_step(step, &viewport, now, calls);
        }
        self.fade(machine, now);
        if self.has_arrow {
            self.arrow.tick(&self.arrow_settings(now).following, calls);
        }
        self.shade.tick(&settings.following, calls)
    }

    fn presence(&self, step: &StepSettings) -> Presence {
        let shown = self.shade.tracker.target(0).filter(|first| first.is_present && first.on_screen);
        let is_at_edge = shown.is_some_and(|first| (first.center - 0.5).abs().max_element() > 0.5 - EDGE_SHARE);
        match step.target {
            Named::Nobody if step.extra_targets.is_empty() => Presence::NoTarget,
            Named::Node(_) if is_at_edge && step.has_target_in_world() && !in_editor() => Presence::AtEdge,
            Named::Nobody | Named::Node(_) if shown.is_some() => Presence::Shown,
            _ => Presence::Missing,
        }
    }

    fn game(&self, step: &StepSettings, viewport: &Gd<Viewport>) -> Game {
        if in_editor() {
            return Game::default();
        }
        let guide = self.run.as_ref().map(|run| &run.guide);
        let is_busy = guide.is_some_and(|guide| guide.is_in_menu() || guide.rules().is_some_and(|it| it.frees_drag()));
        // A shade over the target's dialog would also dim a list that opens from it.
        let has_list = self
            .dialog_of(step)
            .is_some_and(|own| dialogs(viewport).last().is_some_and(|top| top.is_class("Popup") && *top != own));
        Game {
            is_covered: is_covered(viewport) || !is_shown(viewport.clone()),
            is_paused: viewport.get_tree().is_paused() || Engine::singleton().get_time_scale() == 0.0,
            needs_whole_screen: is_busy || has_list,
        }
    }

    fn run_step(&mut self, step: &StepSettings, viewport: &Gd<Viewport>, now: &TourFrame, calls: &mut UserCalls) {
        let Some(view) = self.view else { return };
        let dialog = self.lit_dialog(step, view);
        self.last_lit = if view.lights_target { step.targets() } else { Vec::new() };
        if view.access != Access::All {
            let covers_dialogs = view.access == Access::Nothing || dialog.is_some();
            self.last_layer = if covers_dialogs { now.tour.layer.max(TOP_LAYER) } else { now.tour.layer };
        }
        let run = self.run.get_or_insert_with(|| Run::new(&now.node));
        if in_editor() {
            return;
        }
        for fault in step.faults() {
            now.checks.warn_once(fault, || format!("in step {}, {fault}", view.index + 1));
        }
        self.advance.listen(step);
        let scrolls_back = !view.lights_target && !view.is_away;
        self.scrolling.step(step.targets().first().copied(), true, scrolls_back, calls);
        run.claim_input(view, viewport, dialog, calls);
        run.freeze_scene(step.freezes_scene && view.access == Access::Nothing);
        run.place_shield(self.last_layer, &now.node, calls);
    }

    fn fade(&mut self, machine: &Tour, now: &TourFrame) {
        let approach = |value: f32, is_on: bool, time: f32| {
            let change = if is_on { self.seconds } else { -self.seconds } / time;
            (value + change).clamp(0.0, 1.0)
        };
        let is_away = self.view.is_some_and(|view| view.is_away);
        let dims = self.view.is_some_and(|view| view.access != Access::All);
        self.shade_opacity = approach(self.shade_opacity, dims, SHADE_FADE);
        // Drawing stops when the shade is gone, so the last faint frame would stay on the screen.
        if self.shade_opacity == 0.0 {
            self.shade.hide();
        }
        // The card comes in as the light arrives, and keeps out of the way of a drag.
        let has_arrived = machine.seconds() >= now.tour.glide_duration * 0.6 || machine.index() == Some(0);
        let is_dragging = !in_editor() && self.shade.viewport().is_some_and(|viewport| viewport.gui_is_dragging());
        let shows_card = self.view.is_some_and(|view| view.shows_card);
        self.card_opacity = approach(self.card_opacity, shows_card && has_arrived && !is_dragging, CARD_FADE);
        if is_away {
            self.card_opacity = 0.0;
        }
        let is_off_screen = self.shade.tracker.target(0).is_some_and(|first| first.is_present && !first.on_screen);
        let has_target = now.step.as_ref().is_some_and(|step| !matches!(step.target, Named::Missing));
        self.has_arrow = shows_card && has_target && is_off_screen && !in_editor();
    }

    fn lit_dialog(&self, step: &StepSettings, view: StepView) -> Option<Gd<Window>> {
        if view.lights_target { self.dialog_of(step) } else { None }
    }

    /// The embedded window that the target is in, unless the tour is in that too.
    fn dialog_of(&self, step: &StepSettings) -> Option<Gd<Window>> {
        let own = self.shade.viewport()?;
        let window = step.target.node()?.get_window()?;
        let holds_tour = window.instance_id() == own.instance_id() || window.is_ancestor_of(&own);
        if window.is_embedded() && !holds_tour { Some(window) } else { None }
    }
}
