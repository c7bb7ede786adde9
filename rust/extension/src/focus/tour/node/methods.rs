//! The tour's methods that scripts call.

use godot::prelude::*;
use limelight_core::focus::tour::Command;

use super::{CLASS, ScreenFocusTour};
use crate::focus::tour::memory;
use crate::focus::tour::step::ScreenFocusStep;
use crate::runtime::{defer_off_main_thread, refuse_off_main_thread};

#[godot_api(secondary)]
impl ScreenFocusTour {
    /// Shows `step`, which counts from 0, once no other tour runs and no wipe covers the screen. Returns `finished`, to await. A tour that is remembered shows nothing, and finishes on the next frame as it did before.
    #[func(gd_self)]
    pub(super) fn start(mut this: Gd<Self>, #[opt(default = 0)] step: i64) -> Signal {
        let finished = Signal::from_object_signal(&this, "finished");
        if defer_off_main_thread(&this, "start", vslice![step]) {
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
        Self::command(this, "next", Command::Next);
    }

    /// Goes back a step.
    #[func(gd_self)]
    fn back(this: Gd<Self>) {
        Self::command(this, "back", Command::Back);
    }

    /// Ends the tour without completing it.
    #[func(gd_self)]
    fn skip(this: Gd<Self>) {
        Self::command(this, "skip", Command::Skip);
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
        if refuse_off_main_thread(CLASS, "add_step") {
            return None;
        }
        let mut step = ScreenFocusStep::with_words(title, text);
        let mut new = step.bind_mut();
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
        if step.is_instance_valid() { Some(step) } else { None }
    }

    /// Whether the player has finished or skipped the tour that `remember_as` names.
    #[func]
    fn is_remembered(&self) -> bool {
        memory::recall(&self.remember_as()).is_some()
    }

    /// Lets the tour that `remember_as` names be shown again.
    #[func]
    pub(super) fn forget(&self) {
        memory::store(&self.remember_as(), None, &self.checks);
    }

    /// The warnings that the editor shows on this node.
    #[func]
    pub(super) fn get_setup_warnings(&self) -> PackedStringArray {
        let mut warnings = PackedStringArray::new();
        if !refuse_off_main_thread(CLASS, "get_setup_warnings") && self.steps().is_empty() {
            warnings.push("It has no steps. Press Add Step, or add a ScreenFocusStep child for each.");
        }
        warnings
    }
}
