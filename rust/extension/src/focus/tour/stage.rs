//! What a running tour has on the screen: the shade with its lights, an arrow to a target out of view, and the card.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::{CanvasLayer, Engine, ThemeDb, Viewport, Window};
use godot::prelude::*;
use limelight_core::focus::tour::{Access, Game, Presence, Step, Tour, View};
use limelight_core::focus::{Area, MAX_TARGETS};

use super::advance::Advance;
use super::card::{self, CardShow, Content, Layout};
use super::guide::{DialogFilter, Guide};
use super::mouse::MouseLoan;
use super::rules::Rules;
use super::settings::{Named, StepSettings, TourSettings};
use super::{preview, prompts};
use crate::focus::fade::is_covered;
use crate::focus::input::{
    Claim, LimelightShield, Request, Shut, dialogs, focus_owner, is_shown, outermost, transform_between, window_area,
    with_hand,
};
use crate::focus::overlay::effects::marker::Marker;
use crate::focus::overlay::effects::spotlight::{Spotlight, TourSpotlight};
use crate::focus::overlay::effects::{Effect, Frame};
use crate::focus::overlay::{DIALOG_LAYER, Lights, Overlay, OverlaySettings};
use crate::focus::tracking::{Followed, Following, Scrolling};
use crate::node::{Checks, Helper, UnscaledClock, UserCalls, WeakNode, in_editor};
use crate::render::{Screen, vec2, vector2};

/// In seconds.
const SHADE_FADE: f32 = 0.2;
const CARD_FADE: f32 = 0.15;
/// While a step only explains, nothing of the game works, so all of it is dimmed.
const TOP_LAYER: i32 = 1 << 20;
const TOO_MANY_TARGETS: &str = "only the first 8 targets of a step are lit. Remove some from Extra Targets.";

/// The tour's node and settings, for one frame.
pub struct Context<'a> {
    pub node: Gd<Node>,
    pub tour: TourSettings,
    /// The running one.
    pub step: Option<StepSettings>,
    pub checks: &'a Checks,
}

/// What lasts for one run of the tour.
struct Run {
    guide: Rc<Guide>,
    claim: Claim,
    /// For a target in an embedded dialog, with that.
    dialog_claim: Option<(InstanceId, Claim)>,
    /// Keeps the pointer from the Controls that the shade dims.
    shield: Option<Helper<CanvasLayer>>,
    mouse: MouseLoan,
}

#[derive(Default)]
pub struct Stage {
    pub shade: Overlay,
    pub arrow: Overlay,
    run: Option<Run>,
    advance: Advance,
    scrolling: Scrolling,
    view: Option<View>,
    /// The targets that were lit last, which stay lit while the shade fades out after the tour.
    last_lit: Vec<InstanceId>,
    /// The shade's layer, which stays while it fades out.
    last_layer: i32,
    shade_opacity: f32,
    card_opacity: f32,
    has_arrow: bool,
    clock: UnscaledClock,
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
        if let Some(mut run) = self.run {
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

    pub fn warm_up(&self, spotlight: &Spotlight) {
        self.shade.warm_up(Some(spotlight), None);
        self.arrow.warm_up(Some(&arrow(Color::WHITE)), None);
        if let Some(viewport) = self.shade.viewport() {
            card::warm_up(&viewport);
        }
    }

    /// Whether the step's signal or action has come.
    pub fn has_advanced(&self) -> bool {
        self.advance.has_come()
    }

    /// Call when the step changes.
    pub fn begin_step(&mut self, step: Option<&StepSettings>) {
        self.advance.begin_step();
        if let Some(step) = step.filter(|_| !in_editor()) {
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
            run.guide.end_step();
            run.claim.set(None);
            run.dialog_claim = None;
        }
        self.view = None;
        self.card_opacity = 0.0;
        self.has_arrow = false;
        self.arrow.hide();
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
        if view.access != Access::Nothing && !view.is_away && !run.guide.is_in_card() {
            self.advance.count_actions(step, saw_press, seconds);
        }
    }

    /// Gives the seconds since the last frame.
    pub fn read_clock(&mut self, node: &Gd<Node>) -> f32 {
        self.seconds = if in_editor() { 1.0 } else { self.clock.tick(node.get_process_delta_time()).min(0.1) };
        self.seconds
    }

    /// Call once a frame. Returns whether to draw now.
    pub fn tick(&mut self, machine: &mut Tour, context: &Context, calls: &mut UserCalls) -> bool {
        if in_editor() {
            self.shade.preview_origin = preview::origin(context.step.as_ref(), &self.shade);
        }
        let settings = self.shade_settings(context);
        self.shade.track(&settings, false, context.checks);
        self.view = None;
        if let (Some(step), Some(viewport)) = (&context.step, self.shade.viewport()) {
            let game = self.game(step, &viewport);
            let state = Step {
                target: self.presence(step),
                is_interactive: step.is_interactive,
                waits: step.waits(),
                is_stuck: step.is_stuck(game.is_paused),
            };
            self.view = machine.view(state, game, self.seconds);
            self.run_step(step, &viewport, context, calls);
        }
        self.fade(machine, context);
        if self.has_arrow {
            self.arrow.tick(&self.arrow_settings(context).following, calls);
        }
        self.shade.tick(&settings.following, calls)
    }

    fn presence(&self, step: &StepSettings) -> Presence {
        let is_first_shown = self.shade.tracker.target(0).is_some_and(|first| first.is_present && first.on_screen);
        match step.target {
            Named::Nobody if step.extra_targets.is_empty() => Presence::NoTarget,
            Named::Nobody | Named::Node(_) if is_first_shown => Presence::Shown,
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

    fn run_step(&mut self, step: &StepSettings, viewport: &Gd<Viewport>, context: &Context, calls: &mut UserCalls) {
        let Some(view) = self.view else { return };
        let dialog = self.dialog_of(step).filter(|_| view.lights_target);
        self.last_lit = if view.lights_target { step.targets() } else { Vec::new() };
        if view.access != Access::All {
            let covers_dialogs = view.access == Access::Nothing || dialog.is_some();
            self.last_layer = if covers_dialogs { context.tour.layer.max(TOP_LAYER) } else { context.tour.layer };
        }
        let run = self.run.get_or_insert_with(|| Run {
            guide: Rc::new(Guide::new(&context.node)),
            claim: Claim::default(),
            dialog_claim: None,
            shield: None,
            mouse: MouseLoan::default(),
        });
        if in_editor() {
            return;
        }
        for fault in step.faults() {
            context.checks.warn_once(fault, || format!("in step {}, {fault}", view.index + 1));
        }
        self.advance.listen(step);
        let scrolls_back = !view.lights_target && !view.is_away;
        self.scrolling.step(step.targets().first().copied(), true, scrolls_back, calls);
        run.claim_input(view, viewport, dialog);
        run.place_shield(self.last_layer, &context.node, calls);
    }

    fn fade(&mut self, machine: &Tour, context: &Context) {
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
        let has_arrived = machine.seconds() >= context.tour.glide_duration * 0.6 || machine.index() == Some(0);
        let is_dragging = !in_editor() && self.shade.viewport().is_some_and(|viewport| viewport.gui_is_dragging());
        let shows_card = self.view.is_some_and(|view| view.shows_card);
        self.card_opacity = approach(self.card_opacity, shows_card && has_arrived && !is_dragging, CARD_FADE);
        if is_away {
            self.card_opacity = 0.0;
        }
        let is_off_screen = self.shade.tracker.target(0).is_some_and(|first| first.is_present && !first.on_screen);
        let has_target = context.step.as_ref().is_some_and(|step| !matches!(step.target, Named::Missing));
        self.has_arrow = shows_card && has_target && is_off_screen && !in_editor();
    }

    /// The embedded window that the target is in, unless the tour is in that too.
    fn dialog_of(&self, step: &StepSettings) -> Option<Gd<Window>> {
        let own = self.shade.viewport()?;
        let window = step.target.node()?.get_window()?;
        let holds_tour = window.instance_id() == own.instance_id() || window.is_ancestor_of(&own);
        if window.is_embedded() && !holds_tour { Some(window) } else { None }
    }
}

impl Run {
    fn claim_input(&mut self, view: View, viewport: &Gd<Viewport>, dialog: Option<Gd<Window>>) {
        let has_keys = view.access == Access::Nothing || (self.guide.is_in_card() && !view.is_away);
        let shut = Shut { viewport: outermost(viewport.clone()).instance_id(), covers_dialogs: true };
        self.claim.set(Some(Request {
            viewport: viewport.instance_id(),
            shut: if has_keys { Some(shut) } else { None },
            filter: Some(self.guide.clone()),
        }));
        if has_keys {
            self.mouse.show();
        } else if !is_covered(viewport) {
            // Under a wipe it waits, since the game may be leaving for a scene that shows the mouse.
            self.mouse.give_back();
        }

        let dialog = dialog.filter(|_| view.access == Access::Target);
        if self.dialog_claim.as_ref().map(|(id, _)| *id) != dialog.as_ref().map(Gd::instance_id) {
            self.dialog_claim = dialog.map(|mut dialog| {
                dialog.call_deferred("grab_focus", &[]);
                let (mut claim, filter) = (Claim::default(), Rc::new(DialogFilter(self.guide.clone())));
                claim.set(Some(Request { viewport: dialog.instance_id(), shut: None, filter: Some(filter) }));
                (dialog.instance_id(), claim)
            });
        }
    }

    /// It is on the shade's own layer, so what is drawn above the shade gets the pointer first.
    fn place_shield(&mut self, layer: i32, tour: &Gd<Node>, calls: &mut UserCalls) {
        if let Some(mut shield) = self.shield.as_ref().and_then(Helper::get) {
            if shield.get_layer() != layer {
                shield.set_layer(layer);
            }
            return;
        }
        let guide = Rc::downgrade(&self.guide);
        let (shield, _) = LimelightShield::on_layer(layer, move |point| {
            let rules = guide.upgrade().and_then(|guide| guide.rules());
            rules.is_some_and(|rules| rules.viewport().is_some_and(|viewport| rules.shields(point, &viewport)))
        });
        calls.attach(&shield.clone().upcast(), tour);
        self.shield = Some(Helper::new(shield));
    }
}

/// Drawing.
impl Stage {
    pub fn shade_settings(&self, context: &Context) -> OverlaySettings {
        let mut targets = context.step.as_ref().map_or(self.last_lit.clone(), StepSettings::targets);
        if targets.len() > MAX_TARGETS {
            context.checks.warn_once(TOO_MANY_TARGETS, || TOO_MANY_TARGETS.into());
            targets.truncate(MAX_TARGETS);
        }
        let mut following =
            Following { glide_duration: context.tour.glide_duration, uses_bounds: true, ..Following::of(None) };
        if !targets.is_empty() {
            following.followed = targets.into_iter().map(Followed::Node).collect();
        }
        let effect = TourSpotlight { spotlight: context.tour.spotlight.clone(), lights_any: !self.last_lit.is_empty() };
        OverlaySettings::new(Some(Box::new(effect)), self.shade_opacity, following, self.last_layer)
    }

    fn arrow_settings(&self, context: &Context) -> OverlaySettings {
        let target = context.step.as_ref().and_then(|step| step.targets().first().copied());
        let effect = arrow(context.tour.spotlight.outline_color.with_alpha(1.0));
        OverlaySettings::new(Some(Box::new(effect)), self.card_opacity, Following::of(target), self.card_layer(context))
    }

    /// Above the shade and any HUD. It is under dialogs and lists for as long as those may be used.
    fn card_layer(&self, context: &Context) -> i32 {
        let dims = self.view.is_some_and(|view| view.access != Access::All);
        let shade_layer = if dims { self.last_layer } else { context.tour.layer };
        shade_layer.saturating_add(1).max(DIALOG_LAYER - 1)
    }

    pub fn draw(&mut self, context: &Context, calls: &mut UserCalls) -> Option<()> {
        let settings = self.shade_settings(context);
        let screen = self.shade.track(&settings, true, context.checks)?;
        self.shade.draw(&settings, &screen, context.checks);
        let arrow = self.draw_arrow(context, &screen);
        let (step, view, guide) = (context.step.as_ref()?, self.view?, self.run.as_ref()?.guide.clone());
        let (frame, spotlight) = (self.shade.frame(&settings, &screen, context.checks), settings.effect.as_deref()?);
        guide.set_rules(Rules {
            view,
            viewport: WeakNode::new(Some(&screen.viewport)),
            dialog: WeakNode::new(self.dialog_of(step).filter(|_| view.lights_target).as_ref()),
            targets: self.last_lit.clone(),
            lights: Lights::of(spotlight, &frame),
            shade_layer: self.last_layer,
            card_layer: self.card_layer(context),
            actions: step.actions(),
            is_skippable: context.tour.is_skippable,
        });
        let mut layout = self.layout(context, view, spotlight, &frame, &guide)?;
        layout.obstacles.extend(arrow);
        let show = CardShow {
            content: self.content(context, view, &guide)?,
            layout,
            scene: context.tour.card_scene.clone(),
            themes: context.tour.theme.iter().cloned().chain(ThemeDb::singleton().get_project_theme()).collect(),
            tour: context.node.clone(),
            checks: context.checks.signer(),
        };
        let seconds = std::mem::take(&mut self.seconds);
        calls.add(move || {
            guide.slot.show(&show);
            if !in_editor() {
                guide.update(seconds);
            }
        });
        Some(())
    }

    /// Gives the area that it takes.
    fn draw_arrow(&mut self, context: &Context, screen: &Screen) -> Option<Area> {
        if !self.has_arrow {
            self.arrow.hide();
            return None;
        }
        let settings = self.arrow_settings(context);
        self.arrow.track(&settings, true, context.checks)?;
        self.arrow.draw(&settings, screen, context.checks);
        let frame = self.arrow.frame(&settings, screen, context.checks);
        let (_, area) = settings.effect.as_ref()?.extent(&frame.subject.targets[0], &frame);
        Some(in_units(area, screen))
    }

    fn layout(
        &self,
        context: &Context,
        view: View,
        effect: &dyn Effect,
        frame: &Frame,
        guide: &Guide,
    ) -> Option<Layout> {
        let (step, screen) = (context.step.as_ref()?, frame.screen);
        let lit = frame.subject.targets.iter().filter(|target| effect.light(target, frame).is_some());
        let mut extents = lit.map(|target| effect.extent(target, frame));
        let beside = extents.next().map(|(target, halo)| (in_units(target, screen), in_units(halo, screen)));
        let mut obstacles: Vec<Area> = extents.map(|(_, halo)| in_units(halo, screen)).collect();
        if view.access != Access::Nothing && !in_editor() {
            obstacles.extend(open_menus(&screen.viewport, self.dialog_of(step), guide.is_in_menu()));
        }
        Some(Layout {
            screen: screen.to_pixels.affine_inverse().basis_xform(screen.size).round(),
            beside,
            // While the game goes on, its middle has to be seen.
            anchor: Vec2::new(0.5, if view.access == Access::All { 1.0 } else { 0.5 }),
            wish: step.side.side(),
            obstacles,
            stays: guide.is_card_held(),
            is_shown: !view.is_away,
            opacity: self.card_opacity,
            layer: self.card_layer(context),
            origin: self.shade.preview_origin,
            pointer_color: context.tour.spotlight.outline_color,
        })
    }

    fn content(&self, context: &Context, view: View, guide: &Guide) -> Option<Content> {
        let step = context.step.as_ref()?;
        let progress = context.tour.progress_format.replace("{step}", &(view.index + 1).to_string());
        let mut hint = GString::new();
        if let Some(key) = guide.way_across().filter(|_| !in_editor()) {
            let format = if guide.is_in_card() { "Press {key} to play on" } else { "Press {key} to use these buttons" };
            hint = context.node.atr(format).replace("{key}", &prompts::name_of(&key));
        }
        Some(Content {
            title: prompts::fill_in(&step.title, step.uses_bbcode, context.checks),
            text: prompts::fill_in(&step.text, step.uses_bbcode, context.checks),
            uses_bbcode: step.uses_bbcode,
            progress: progress.replace("{count}", &view.count.to_string()),
            hint,
            shows_hint: !with_hand(|hand| hand.uses_touch()),
            index: view.index,
            count: view.count,
            has_next: view.has_next,
            is_skippable: context.tour.is_skippable,
            held: self.advance.held_share(step),
        })
    }
}

fn arrow(color: Color) -> Marker {
    let outline_color = Color::from_rgba(0.06, 0.05, 0.1, 0.85);
    Marker { color, outline_color, size: 110.0, margin: 30.0, texture: None, arrow_texture: None }
}

/// From the screen's pixels to the card's units.
fn in_units(area: Area, screen: &Screen) -> Area {
    let to_units = screen.to_pixels.affine_inverse();
    let origin = if in_editor() { to_units.origin } else { Vector2::ZERO };
    area.mapped(|pixel| vec2(to_units * vector2(pixel) - origin))
}

/// What the player has opened, and the card has to keep off: dialogs, lists, and the menu that has the focus.
fn open_menus(viewport: &Gd<Viewport>, targets_dialog: Option<Gd<Window>>, is_in_menu: bool) -> Vec<Area> {
    let window = outermost(viewport.clone());
    let mut rects = Vec::new();
    for dialog in dialogs(&window) {
        let holds_tour = dialog.instance_id() == viewport.instance_id() || dialog.is_ancestor_of(viewport);
        if !holds_tour && Some(&dialog) != targets_dialog.as_ref() {
            rects.push(transform_between(&window, viewport) * window_area(&dialog));
        }
    }
    if let Some(owner) = focus_owner(viewport).filter(|_| is_in_menu) {
        let menu = owner.get_parent_control().filter(|parent| parent.is_class("Container")).unwrap_or(owner);
        rects.push(menu.get_global_transform_with_canvas() * Rect2::new(Vector2::ZERO, menu.get_size()));
    }
    rects.into_iter().map(|rect| Area::new(vec2(rect.position), vec2(rect.end()))).collect()
}
