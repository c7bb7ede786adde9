//! ScreenFocusTour: core's order of steps, and a stage that shows the running one.

use godot::classes::notify::NodeNotification;
use godot::classes::{EditorInterface, Theme};
use godot::prelude::*;
use limelight_core::focus::tour::{Command, Report, Tour};

use super::step::ScreenFocusStep;
use crate::focus::guide::{Stage, StepSettings, TourSettings, memory, theme_above};
use crate::focus::overlay::effects::spotlight::Spotlight;
use crate::focus::tracking::FirstTarget;
use crate::node::{
    Checks, Held, InspectorWatch, Lifecycle, UserCalls, discard_copied_helpers, in_editor, lifecycle, run_until_done,
    step,
};

/// Handlers that keep turning the tour back and forth go on in the next frame.
const MOST_REPORTS_AT_ONCE: usize = 64;

/// A guided tour that lights one thing after another, with a card beside each.
///
/// Give it a ScreenFocusStep child for each step, and turn on `autostart` or call `start()`. Mouse, touch, keyboard and
/// gamepad all work: accept goes on, and cancel skips. It runs while the game is paused.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusTour {
    /// Starts the tour when its scene is ready.
    #[export]
    autostart: bool,
    /// A name under which the player's device remembers that the tour was finished or skipped. It then doesn't start again until `forget()`.
    #[export]
    remember_as: GString,
    /// Shows the selected step in the 2D editor.
    #[export]
    #[init(val = true)]
    editor_preview: bool,

    /// The card's theme. With none, that of a Control above the tour or one of its targets is used, and then the project's.
    #[export_group(name = "Card")]
    #[export]
    theme: Held<Theme>,
    /// Replaces the card. Its root is a Control. Nodes in it named Title, Text and Progress are filled, and buttons named Back, Next and Skip are connected.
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
    /// The shade's place among CanvasLayers in an interactive step. Otherwise it covers dialogs too, and the card always does.
    #[export(range = (-128.0, 128.0, or_greater, or_less))]
    #[init(val = 100)]
    layer: i32,

    tour: Tour,
    stage: Stage,
    is_reporting: bool,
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
                self.stage.overlay.enter_tree(&self.to_gd().upcast(), reads_screen);
            }
            Some(Lifecycle::Stop) => self.stop(),
            None if what == NodeNotification::READY && !in_editor() => {
                // Later, so that the scene's own `_ready` can connect to the signals first.
                self.base_mut().call_deferred("_limelight_ready", &[]);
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
    /// The tour is over, once for each run. `completed` is false if it was skipped, or left the tree.
    #[signal]
    fn finished(completed: bool);

    /// Shows the first step. Returns `finished`, to await. A tour that is remembered shows nothing, and finishes on the next frame as it did before.
    #[func(gd_self)]
    fn start(this: Gd<Self>) -> Signal {
        let finished = Signal::from_object_signal(&this, "finished");
        let node = this.bind();
        let earlier_end = memory::recall(&node.remember_as).or(node.steps().is_empty().then_some(true));
        let earlier_end = earlier_end.filter(|_| node.tour.index().is_none());
        drop(node);
        match earlier_end {
            Some(completed) => emit_soon(&this, completed),
            None => Self::command(this, Command::Start),
        }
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

    /// The running step's place among the steps, or -1 if the tour isn't running.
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
            _ => new.first_target = FirstTarget::of_node(target.try_to().ok().as_ref()),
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
        self.steps()
            .is_empty()
            .then(|| GString::from("It has no steps. Add a ScreenFocusStep child for each."))
            .into_iter()
            .collect()
    }

    #[func(gd_self)]
    fn _limelight_ready(this: Gd<Self>) {
        discard_copied_helpers(&this.clone().upcast());
        if this.is_instance_valid()
            && this.is_inside_tree()
            && this.bind().autostart
            && this.bind().tour.index().is_none()
        {
            Self::start(this);
        }
    }

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if this.bind_mut().stage.overlay.warm_up_reminder.is_due() {
            this.bind().stage.warm_up(&this.bind().spotlight());
        }
        if this.bind().is_idle() {
            return;
        }
        step(&mut this, |node, calls| {
            let advances = node.stage.has_advanced();
            node.obey(advances.then_some(Command::Next), calls);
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

/// On the next frame, since the caller has yet to await it.
fn emit_soon(tour: &Gd<ScreenFocusTour>, completed: bool) {
    let tour = tour.instance_id();
    run_until_done(move || {
        Gd::<Node>::try_from_instance_id(tour)
            .into_iter()
            .for_each(|mut tour| _ = tour.emit_signal("finished", vslice![completed]));
        true
    });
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
        }
    }

    /// The same for every step, so that the card keeps its look.
    fn card_theme(&self) -> Option<Gd<Theme>> {
        let above_a_target = || self.steps().iter().find_map(|step| theme_above(step.bind().get_target()?));
        self.theme.0.clone().or_else(|| theme_above(self.to_gd().upcast())).or_else(above_a_target)
    }

    fn is_idle(&self) -> bool {
        self.tour.index().is_none() && self.stage.is_empty() && !self.tour.has_reports() && !in_editor()
    }

    fn reads_screen(&self) -> bool {
        !self.is_idle() && self.stage.overlay.reads_screen(&self.stage.overlay_settings(&self.settings(), None))
    }

    fn command(mut this: Gd<Self>, command: Command) {
        if !godot::init::is_main_thread() {
            let method = format!("{command:?}").to_lowercase();
            this.call_deferred(&method, &[]);
            return;
        }
        step(&mut this, |node, calls| node.obey(Some(command).filter(|_| !in_editor()), calls));
        Self::report(&mut this);
    }

    fn obey(&mut self, command: Option<Command>, calls: &mut UserCalls) {
        let before = self.tour.step_id();
        self.tour.set_steps(self.steps().iter().map(|step| step.instance_id().to_i64() as u64).collect());
        command.into_iter().for_each(|command| self.tour.command(command));
        if in_editor() {
            self.follow_selection();
        }
        match self.tour.step_id() {
            None if before.is_some() => self.stage.close(calls),
            after if after != before || command == Some(Command::Start) => self.stage.end_step(),
            _ => {}
        }
    }

    /// Emits one signal at a time, in order, whatever their handlers do.
    fn report(this: &mut Gd<Self>) {
        if step(this, |node, _| std::mem::replace(&mut node.is_reporting, true)) != Some(false) {
            return;
        }
        let emit_next = |node: &mut Self, calls: &mut UserCalls| {
            let (signal, argument) = match node.tour.next_report()? {
                Report::StepChanged(index) => ("step_changed", (index as i32).to_variant()),
                Report::Finished(completed) => {
                    memory::store(&node.remember_as, Some(completed), &node.checks);
                    ("finished", completed.to_variant())
                }
            };
            calls.emit(&node.to_gd().upcast(), signal, &[argument]);
            Some(())
        };
        (0..MOST_REPORTS_AT_ONCE).try_for_each(|_| step(this, emit_next).flatten());
        step(this, |node, _| node.is_reporting = false);
    }

    fn show_step(this: &mut Gd<Self>) {
        let draws_now = step(this, |node, calls| {
            let (tour, step, this) = (node.settings(), node.running_step(), node.to_gd().upcast::<Node>());
            if in_editor() {
                node.update_inspector();
            }
            this.is_inside_tree() && node.stage.tick(&mut node.tour, &tour, step.as_ref(), &this, &node.checks, calls)
        });
        if draws_now == Some(true) {
            Self::draw(this, false);
        }
    }

    fn draw(this: &mut Gd<Self>, is_pre_draw: bool) {
        step(this, |node, calls| {
            node.stage.overlay.note_draw(is_pre_draw);
            node.stage.overlay.read(
                &node.stage.overlay_settings(&node.settings(), node.running_step().as_ref()),
                true,
                calls,
            )
        });
        step(this, |node, calls| {
            let (tour, step, this) = (node.settings(), node.running_step(), node.to_gd().upcast());
            node.stage.draw(&tour, step.as_ref(), &this, &node.checks, calls)
        });
    }

    /// A tour that leaves the tree has not been seen to its end, so it isn't remembered.
    fn stop(&mut self) {
        let was_running = std::mem::take(&mut self.tour).index().is_some();
        let mut calls = UserCalls::default();
        self.stage.close(&mut calls);
        self.stage.overlay.exit_tree();
        self.stage = Stage::default();
        let mut calls = Some(calls);
        run_until_done(move || calls.take().map(UserCalls::run).is_some());
        if was_running && !in_editor() {
            emit_soon(&self.to_gd(), false);
        }
    }

    fn follow_selection(&mut self) {
        let selected = EditorInterface::singleton()
            .get_selection()
            .map(|selection| selection.get_selected_nodes())
            .unwrap_or_default();
        let index = self
            .steps()
            .into_iter()
            .position(|step| selected.contains(&step.upcast::<Node>()))
            .filter(|_| self.editor_preview);
        if index != self.tour.index() {
            self.tour.command(if index.is_some() { Command::Start } else { Command::Skip });
            (0..index.unwrap_or(0)).for_each(|_| self.tour.command(Command::Next));
        }
        while self.tour.next_report().is_some() {}
    }

    /// The steps' warnings are polled with the tour's.
    fn update_inspector(&mut self) {
        let mut all = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
        all.iter_mut()
            .for_each(|all| self.steps().iter().for_each(|step| all.extend_array(&step.bind().get_setup_warnings())));
        if self.watch.update(self.to_gd().upcast(), Vec::new(), all) {
            self.steps().into_iter().for_each(|mut step| _ = step.call_deferred("update_configuration_warnings", &[]));
        }
    }
}
