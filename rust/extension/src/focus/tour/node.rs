//! ScreenFocusTour: core's order of steps, and a stage that shows the running one.

use std::rc::Rc;

use godot::classes::Theme;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use limelight_core::focus::tour::{Command, Report, Tour};

use super::card::theme_above;
use super::ending::LateEnd;
use super::settings::{StepSettings, TourSettings};
use super::stage::{Context, Stage};
use super::step::ScreenFocusStep;
use super::turns::Turn;
use super::{memory, preview};
use crate::focus::fade::is_covered;
use crate::focus::input::Claim;
use crate::focus::overlay::effects::spotlight::Spotlight;
use crate::focus::relay::{FRAMES_OF_TEARDOWN, NOTIFICATION_PREDELETE_CLEANUP};
use crate::node::{
    Checks, Held, InspectorWatch, Lifecycle, UserCalls, discard_copied_helpers, in_editor, lifecycle, scene_tree, step,
};
use crate::runtime::{WeakNode, run_next_tick};

/// Handlers that keep turning the tour back and forth go on in the next frame.
const MOST_REPORTS_AT_ONCE: usize = 64;

/// A tutorial or guided tour that lights one thing after another, with a card beside each.
///
/// Give it a ScreenFocusStep child for each step, and turn on `autostart` or call `start()`. Mouse, touch, keyboard and
/// gamepad all work. Tours take turns, and wait for a wipe to open. One also runs in a game that was paused for it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusTour {
    /// Starts the tour when its scene is ready.
    #[export]
    autostart: bool,
    /// A name under which the player's device remembers that the tour was finished or skipped. It then doesn't start again until `forget()`.
    #[export]
    remember_as: GString,
    /// Whether the player may end the tour early, with the Skip button or with cancel. A script always may.
    #[export]
    #[init(val = true)]
    skippable: bool,
    /// Shows the selected step in the 2D editor.
    #[export]
    #[init(val = true)]
    editor_preview: bool,
    /// Adds a step at the end, and selects it.
    #[export_tool_button(fn = Self::press_add_step, name = "Add Step", icon = "Add")]
    add_step_button: PhantomVar<Callable>,
    /// Lets the tour show again on this computer, as `forget()` does.
    #[export_tool_button(fn = Self::press_forget, name = "Forget", icon = "Clear")]
    forget_button: PhantomVar<Callable>,

    /// The card's theme. With none, that of a Control above the tour or one of its targets is used, and then the project's.
    #[export_group(name = "Card")]
    #[export]
    theme: Held<Theme>,
    /// Replaces the card. Its root is a Control. Nodes in it named Title, Text, Progress, Hint and Hold are filled, and buttons named Back, Next and Skip are connected.
    #[export]
    card_scene: Held<PackedScene>,
    /// The text that counts the steps, with `{step}` and `{count}` in it. It is translated.
    #[export]
    #[init(val = GString::from("{step} of {count}"))]
    progress_format: GString,

    /// The colour of the shade. Its alpha is how much it dims.
    #[export_group(name = "Light")]
    #[export]
    #[init(val = Color::from_rgba(0.02, 0.02, 0.06, 0.66))]
    shade_color: Color,
    /// The colour of the line around the light.
    #[export]
    #[init(val = Color::WHITE)]
    outline_color: Color,
    /// The width of that line, in pixels of a screen whose shorter side is 1080, as are the next three.
    #[export(range = (0.0, 40.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 4.0)]
    outline_width: f32,
    /// The margin of light around the target.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 12.0)]
    padding: f32,
    /// The radius of the light's corners.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    #[init(val = 16.0)]
    corner_radius: f32,
    /// The radius of the light on a target that draws nothing.
    #[export(range = (0.0, 1000.0, 1.0, or_greater, suffix = "px"))]
    #[init(val = 110.0)]
    radius: f32,
    /// How long the light takes to travel to the next step.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.35)]
    glide_duration: f32,
    /// The shade's place among CanvasLayers while the player acts. What is on a higher layer stays bright, and works. A step that only explains dims every layer.
    #[export(range = (-128.0, 128.0, or_greater, or_less))]
    #[init(val = 100)]
    layer: i32,

    tour: Tour,
    stage: Stage,
    /// Its place among the tours, from `start()` until it ends.
    turn: Option<Turn>,
    late_ends: Vec<Rc<LateEnd>>,
    is_reporting: bool,
    /// While `start()` runs, `finished` waits, since the caller has yet to await it.
    is_starting: bool,
    #[init(val = Checks::of_node("ScreenFocusTour", &base))]
    checks: Checks,
    watch: InspectorWatch,
    base: Base<Node>,
}

#[godot_api]
impl INode for ScreenFocusTour {
    fn on_notification(&mut self, what: NodeNotification) {
        match lifecycle(self, what.into()) {
            Some(Lifecycle::Start) => {
                let reads_screen = |id| {
                    let this = Gd::<Self>::try_from_instance_id(id).ok();
                    this.is_some_and(|this| this.bind().reads_screen())
                };
                self.stage.shade.enter_tree(&self.to_gd().upcast(), reads_screen);
                self.stage.arrow.enter_tree(&self.to_gd().upcast(), reads_screen);
                Claim::prepare();
            }
            Some(Lifecycle::Stop) => self.stop(),
            None if what == NodeNotification::READY && !in_editor() => {
                // Later, so that the scene's own `_ready` can connect to the signals first.
                self.base_mut().call_deferred("_limelight_ready", &[]);
            }
            None if i32::from(what) == NOTIFICATION_PREDELETE_CLEANUP => {
                LateEnd::outlive(&self.late_ends, &self.base().clone().upcast());
            }
            None => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl ScreenFocusTour {
    /// A step has begun. `index` counts from 0.
    #[signal]
    fn step_changed(index: i32);
    /// The tour is over, once for each run. `completed` is false if it was skipped, or if it left the tree or was freed before the player had done the last step. It then comes two frames late, when a scene that is being freed has gone.
    #[signal]
    fn finished(completed: bool);

    /// Shows `step`, which counts from 0, once no other tour runs and no wipe covers the screen. Returns `finished`, to await. A tour that is remembered shows nothing, and finishes on the next frame as it did before.
    #[func(gd_self)]
    fn start(mut this: Gd<Self>, #[opt(default = 0)] step: i64) -> Signal {
        let finished = Signal::from_object_signal(&this, "finished");
        if !godot::init::is_main_thread() {
            this.call_deferred("start", vslice![step]);
            return finished;
        }
        let first = usize::try_from(step).unwrap_or_else(|_| {
            this.bind().checks.warn_once("start", || format!("there is no step {step}, so 0 is used. Count from 0."));
            0
        });
        Self::begin(&mut this, first);
        finished
    }

    /// Goes on to the next step, or completes the tour.
    #[func(gd_self)]
    fn next(this: Gd<Self>) {
        Self::command(this, Command::Next);
    }

    /// Goes back a step.
    #[func(gd_self)]
    fn back(this: Gd<Self>) {
        Self::command(this, Command::Back);
    }

    /// Ends the tour without completing it.
    #[func(gd_self)]
    fn skip(this: Gd<Self>) {
        Self::command(this, Command::Skip);
    }

    /// The running step's place among the steps, or -1 if the tour isn't running or is waiting for its turn.
    #[func]
    fn get_step_index(&self) -> i32 {
        self.tour.index().map_or(-1, |index| index as i32)
    }

    /// Adds a step at the end, and returns it. `target` is a node, a path from the tour to one that may come later, or null.
    #[func(gd_self)]
    fn add_step(
        this: Gd<Self>,
        target: Variant,
        #[opt(default = "")] title: GString,
        #[opt(default = "")] text: GString,
    ) -> Option<Gd<ScreenFocusStep>> {
        let mut step = ScreenFocusStep::new_alloc();
        let mut new = step.bind_mut();
        (new.title, new.text) = (title, text);
        match target.get_type() {
            VariantType::NODE_PATH | VariantType::STRING | VariantType::STRING_NAME => {
                let path = target.stringify();
                let from_step =
                    if path.begins_with("/") || path.is_empty() { path } else { GString::from(&format!("../{path}")) };
                new.set_target_path(NodePath::from(&from_step));
            }
            _ => new.set_target(target.try_to().ok()),
        }
        drop(new);
        this.upcast::<Node>().add_child_ex(&step).force_readable_name(true).done();
        step.is_instance_valid().then_some(step)
    }

    /// Whether the player has finished or skipped the tour that `remember_as` names.
    #[func]
    fn is_remembered(&self) -> bool {
        memory::recall(&self.remember_as).is_some()
    }

    /// Lets the tour that `remember_as` names be shown again.
    #[func]
    fn forget(&self) {
        memory::store(&self.remember_as, None, &self.checks);
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let mut warnings = PackedStringArray::new();
        if self.steps().is_empty() {
            warnings.push("It has no steps. Press Add Step, or add a ScreenFocusStep child for each.");
        }
        warnings
    }

    #[func(gd_self)]
    fn _limelight_ready(this: Gd<Self>) {
        discard_copied_helpers(&this.clone().upcast());
        if this.is_instance_valid() && this.is_inside_tree() && this.bind().autostart && !this.bind().has_started() {
            Self::start(this, 0);
        }
    }

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if this.bind_mut().stage.shade.warm_up_reminder.is_due() {
            this.bind().stage.warm_up(&this.bind().spotlight());
        }
        if this.bind().is_idle() {
            return;
        }
        step(&mut this, |node, calls| {
            let seconds = node.stage.read_clock(&node.base().clone());
            if let Some(step) = node.running_step().filter(|_| !in_editor()) {
                node.stage.count_actions(&step, seconds);
            }
            node.obey(if node.stage.has_advanced() { Some(Command::Next) } else { None }, calls);
        });
        Self::report(&mut this);
        Self::show_step(&mut this);
    }

    #[func(gd_self)]
    fn _limelight_pre_draw(mut this: Gd<Self>) {
        if !this.bind().is_idle() {
            Self::draw(&mut this, true);
        }
    }
}

impl ScreenFocusTour {
    fn steps(&self) -> Vec<Gd<ScreenFocusStep>> {
        let children = self.base().get_children();
        children
            .iter_shared()
            .filter(|child| !child.is_queued_for_deletion())
            .filter_map(|child| child.try_cast().ok())
            .collect()
    }

    fn running_step(&self) -> Option<StepSettings> {
        let step =
            Gd::<ScreenFocusStep>::try_from_instance_id(InstanceId::try_from_i64(self.tour.step_id()? as i64)?).ok()?;
        Some(step.bind().settings())
    }

    fn spotlight(&self) -> Spotlight {
        let checks = &self.checks;
        let length = |name, value| checks.number(name, value, 0.0..=4000.0);
        Spotlight {
            color: checks.color("shade_color", self.shade_color),
            desaturation: 0.0,
            radius: length("radius", self.radius),
            padding: length("padding", self.padding),
            corner_radius: length("corner_radius", self.corner_radius),
            softness: 0.0,
            outline: length("outline_width", self.outline_width),
            outline_color: checks.color("outline_color", self.outline_color),
        }
    }

    fn settings(&self) -> TourSettings {
        let checks = &self.checks;
        TourSettings {
            spotlight: self.spotlight(),
            glide_duration: if in_editor() {
                0.0
            } else {
                checks.number("glide_duration", self.glide_duration, 0.0..=10.0)
            },
            layer: self.layer,
            theme: self.card_theme(),
            card_scene: self.card_scene.0.clone(),
            progress_format: self.base().atr(&self.progress_format),
            is_skippable: self.skippable,
        }
    }

    /// The same for every step, so that the card keeps its look.
    fn card_theme(&self) -> Option<Gd<Theme>> {
        let above_a_target = || self.steps().iter().find_map(|step| theme_above(step.bind().target_node()?));
        self.theme.0.clone().or_else(|| theme_above(self.to_gd().upcast())).or_else(above_a_target)
    }

    fn context<'a>(&self, checks: &'a Checks) -> Context<'a> {
        Context { node: self.base().clone(), tour: self.settings(), step: self.running_step(), checks }
    }

    fn has_started(&self) -> bool {
        self.tour.index().is_some() || self.tour.is_waiting()
    }

    fn is_idle(&self) -> bool {
        !self.has_started() && self.stage.is_empty() && !self.tour.has_reports() && !in_editor()
    }

    fn reads_screen(&self) -> bool {
        !self.is_idle() && self.stage.shade.reads_screen(&self.stage.shade_settings(&self.context(&self.checks)))
    }

    fn begin(this: &mut Gd<Self>, first: usize) {
        // Whoever awaits this run must not get the end of the last one.
        Self::report(this);
        step(this, |node, calls| {
            for end in node.late_ends.drain(..) {
                calls.add(move || end.emit());
            }
        });
        let was_starting = step(this, |node, calls| {
            node.obey(if in_editor() { None } else { Some(Command::Start(first)) }, calls);
            std::mem::replace(&mut node.is_starting, true)
        });
        Self::report(this);
        step(this, |node, _| node.is_starting = was_starting == Some(true));
    }

    fn command(mut this: Gd<Self>, command: Command) {
        if !godot::init::is_main_thread() {
            let method = format!("{command:?}").to_lowercase();
            this.call_deferred(&method, &[]);
            return;
        }
        step(&mut this, |node, calls| node.obey(if in_editor() { None } else { Some(command) }, calls));
        Self::report(&mut this);
    }

    fn obey(&mut self, command: Option<Command>, calls: &mut UserCalls) {
        let before = self.tour.step_id();
        self.tour.set_steps(self.steps().iter().map(|step| step.instance_id().to_i64() as u64).collect());
        if let Some(command) = command {
            self.tour.command(command);
        }
        if in_editor() {
            self.follow_selection();
        } else {
            self.take_turn();
        }
        let after = self.tour.step_id();
        if before.is_some() && after.is_none() {
            self.stage.close(calls);
        } else if after != before || matches!(command, Some(Command::Start(_))) {
            let step = self.running_step();
            self.stage.begin_step(step.as_ref());
        }
    }

    fn take_turn(&mut self) {
        if self.tour.is_waiting() {
            let (id, viewport) = (self.base().instance_id(), self.base().get_viewport());
            // Asked on the first frame, and again when its turn comes: another tour of that name may have ended.
            let is_first_try = self.turn.is_none();
            if viewport.is_some() && is_first_try {
                self.turn = Some(Turn::join(id));
            }
            let has_turn = self.turn.as_ref().is_some_and(Turn::has_come);
            let may_begin = has_turn && viewport.is_some_and(|viewport| !is_covered(&viewport));
            let earlier_end = if is_first_try || may_begin { memory::recall(&self.remember_as) } else { None };
            if let Some(completed) = earlier_end {
                self.tour.stop_waiting();
                self.late_ends.push(LateEnd::after_frames(0, id, completed));
            } else if may_begin || self.steps().is_empty() {
                self.tour.take_turn();
            }
        }
        if !self.has_started() {
            self.turn = None;
        }
    }

    /// Emits one signal at a time, in order, whatever their handlers do.
    fn report(this: &mut Gd<Self>) {
        if step(this, |node, _| std::mem::replace(&mut node.is_reporting, true)) != Some(false) {
            return;
        }
        for _ in 0..MOST_REPORTS_AT_ONCE {
            if step(this, Self::report_next).flatten().is_none() {
                break;
            }
        }
        step(this, |node, _| node.is_reporting = false);
    }

    fn report_next(&mut self, calls: &mut UserCalls) -> Option<()> {
        if self.is_starting && matches!(self.tour.peek_report()?, Report::Finished(_)) {
            return None;
        }
        let node = self.base().clone();
        match self.tour.next_report()? {
            Report::StepChanged(index) => calls.emit(&node, "step_changed", vslice![index as i32]),
            Report::Finished(completed) => {
                self.remember(completed);
                calls.emit(&node, "finished", vslice![completed]);
            }
        }
        Some(())
    }

    /// A tour whose steps have yet to be added has not been seen.
    fn remember(&self, completed: bool) {
        if !self.steps().is_empty() {
            memory::store(&self.remember_as, Some(completed), &self.checks);
        }
    }

    fn show_step(this: &mut Gd<Self>) {
        let draws_now = step(this, |node, calls| {
            if in_editor() {
                node.update_inspector();
            }
            let context = node.context(&node.checks);
            context.node.is_inside_tree() && node.stage.tick(&mut node.tour, &context, calls)
        });
        if draws_now == Some(true) {
            Self::draw(this, false);
        }
    }

    fn draw(this: &mut Gd<Self>, is_pre_draw: bool) {
        step(this, |node, calls| {
            node.stage.shade.note_draw(is_pre_draw);
            node.stage.shade.read(&node.stage.shade_settings(&node.context(&node.checks)), true, calls)
        });
        step(this, |node, calls| node.stage.draw(&node.context(&node.checks), calls));
    }

    /// Ends the run as the tour leaves the tree. It is remembered only if the player has done the last step.
    fn stop(&mut self) {
        let (id, step) = (self.base().instance_id(), self.running_step().filter(|_| !in_editor()));
        if let Some(step) = &step {
            self.stage.count_actions(step, 0.0);
        }
        let (had_started, is_last) = (self.has_started(), self.tour.is_on_last_step());
        let mut tour = std::mem::take(&mut self.tour);
        let leftovers = self.stage.leave();
        self.stage.shade.exit_tree();
        self.stage.arrow.exit_tree();
        self.stage = Stage::default();
        self.turn = None;
        if in_editor() {
            return;
        }
        self.late_ends.retain(|end| end.is_owed());
        while let Some(report) = tour.next_report() {
            if let Report::Finished(completed) = report {
                self.remember(completed);
                self.late_ends.push(LateEnd::after_frames(FRAMES_OF_TEARDOWN, id, completed));
            }
        }
        if !had_started {
            return;
        }
        let end = LateEnd::after_frames(FRAMES_OF_TEARDOWN, id, false);
        self.late_ends.push(end.clone());
        // With nothing to wait for, leaving the scene is how the player goes on.
        let is_left_by_play = step.is_some_and(|step| step.is_interactive && !step.waits());
        let (name, checks, mut leftovers) = (self.remember_as.clone(), self.checks.signer(), Some(leftovers));
        // Later, since the game's own handler of the awaited signal may be what has removed the tour.
        let finish = Callable::from_fn("limelight_end_tour", move |_| {
            let is_quitting = scene_tree().and_then(|tree| tree.get_root()).is_none();
            let has_come = leftovers.take().is_some_and(|leftovers| !is_quitting && leftovers.finish());
            if is_last && !is_quitting && (has_come || is_left_by_play) && end.is_owed() {
                end.completed.set(Some(true));
                memory::store(&name, Some(true), &checks);
            }
        });
        finish.call_deferred(&[]);
    }
}

/// In the editor.
impl ScreenFocusTour {
    fn press_add_step(&mut self) {
        let tour = WeakNode::new(Some(&self.base()));
        // Later, since showing the new step frees the button that is being pressed.
        run_next_tick(move || {
            if let Some(tour) = tour.get().filter(|_| in_editor()) {
                preview::add_step(&tour, ScreenFocusStep::new_alloc().upcast());
            }
        });
    }

    fn press_forget(&mut self) {
        self.forget();
    }

    fn follow_selection(&mut self) {
        let steps = self.steps().into_iter().map(Gd::upcast);
        let index = if self.editor_preview { preview::selected_among(steps) } else { None };
        if index != self.tour.index() {
            self.tour.command(index.map_or(Command::Skip, Command::Start));
            self.tour.take_turn();
        }
        while self.tour.next_report().is_some() {}
    }

    /// The steps' warnings are polled with the tour's.
    fn update_inspector(&mut self) {
        let mut warnings = None;
        if self.watch.warnings_are_due() {
            let all = warnings.insert(self.get_setup_warnings());
            for step in self.steps() {
                all.extend_array(&step.bind().get_setup_warnings());
            }
        }
        if self.watch.update(self.to_gd().upcast(), Vec::new(), warnings) {
            for mut step in self.steps() {
                step.call_deferred("update_configuration_warnings", &[]);
            }
        }
    }
}
