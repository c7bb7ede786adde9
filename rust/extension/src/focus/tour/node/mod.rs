//! ScreenFocusTour: core's order of steps, and a stage that shows the running one. This file has its signals and properties.

mod each_frame;
mod editing;
mod methods;
mod running;

use std::rc::Rc;

use godot::classes::Theme;
use godot::prelude::*;
use limelight_core::focus::tour::Tour;

use super::card::theme_above;
use super::ending::LateEnd;
use super::settings::{StepSettings, TourSettings};
use super::stage::{Stage, TourFrame};
use super::step::ScreenFocusStep;
use super::turns::Turn;
use crate::focus::nap::Nap;
use crate::focus::overlay::effects::{LitTargets, Spotlight};
use crate::focus::rules::{canvas_layer, length, short_time};
use crate::property::{Checks, InspectorWatch, properties};
use crate::render::warm_up::WarmUpTimer;
use crate::runtime::{Held, in_editor};

const CLASS: &str = "ScreenFocusTour";

/// A tutorial or guided tour that lights one thing after another, with a card beside each.
///
/// Give it a ScreenFocusStep child for each step, and turn on `autostart` or call `start()`. Mouse, touch, keyboard and
/// gamepad all work. Tours take turns, and wait for a wipe to open. One also runs in a game that was paused for it.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusTour {
    properties: Properties,
    tour: Tour,
    stage: Stage,
    /// Its place among the tours, from `start()` until it ends.
    turn: Option<Turn>,
    late_ends: Vec<Rc<LateEnd>>,
    is_reporting: bool,
    /// While `start()` runs, `finished` waits, since the caller has yet to await it.
    is_starting: bool,
    warm_up_timer: WarmUpTimer,
    nap: Nap,
    #[init(val = Checks::of_node(CLASS, &base))]
    checks: Checks,
    inspector: InspectorWatch,
    base: Base<Node>,
}

#[godot_api]
impl ScreenFocusTour {
    /// A step has begun. `index` counts from 0.
    #[signal]
    fn step_changed(index: i32);
    /// The tour is over, once for each run. `completed` is false if it was skipped, or if it left the tree or was freed before the player had done the last step. It then comes two frames late, when a scene that is being freed has gone.
    #[signal]
    fn finished(completed: bool);
}

properties! {
    class ScreenFocusTour, on_change Self::wake;

    /// Starts the tour when its scene is ready.
    var autostart: bool = false;
    /// A name under which the player's device remembers that the tour was finished or skipped. It then doesn't start again until `forget()`.
    var remember_as: GString = "";
    /// Whether the player may end the tour early, with the Skip button or with cancel. A script always may.
    var skippable: bool = true;
    /// Shows the selected step in the 2D editor.
    var editor_preview: bool = true;
    /// Adds a step at the end, and selects it.
    button add_step_button: "Add Step", icon "Add", press Self::press_add_step;
    /// Lets the tour show again on this computer, as `forget()` does.
    button forget_button: "Forget", icon "Clear", press Self::press_forget;

    group "Card";
    /// The card's theme. With none, that of a Control above the tour or one of its targets is used, and then the project's.
    var theme: Held<Theme> = None;
    /// Replaces the card. Its root is a Control. Nodes in it named Title, Text, Progress, Hint and Hold are filled, and buttons named Back, Next and Skip are connected.
    var card_scene: Held<PackedScene> = None;
    /// The text that counts the steps, with `{step}` and `{count}` in it. It is translated.
    var progress_format: GString = "{step} of {count}";

    group "Light";
    /// The colour of the shade. Its alpha is how much it dims.
    var shade_color: Color = Color::from_rgba(0.02, 0.02, 0.06, 0.66);
    /// The colour of the line around the light.
    var outline_color: Color = Color::WHITE;
    /// The width of that line, in pixels of a screen whose shorter side is 1080, as are the next three.
    var outline_width: f32 = 4.0, rule length(40.0, 0.1);
    /// The margin of light around the target.
    var padding: f32 = 12.0, rule length(200.0, 0.1);
    /// The radius of the light's corners.
    var corner_radius: f32 = 16.0, rule length(200.0, 0.1);
    /// The radius of the light on a target that draws nothing.
    var radius: f32 = 110.0, rule length(1000.0, 1.0);
    /// How long the light takes to travel to the next step.
    var glide_duration: f32 = 0.35, rule short_time(0.01, 10.0);
    /// The shade's place among CanvasLayers while the player acts. What is on a higher layer stays bright, and works. A step that only explains dims every layer.
    var layer: i32 = 100, rule canvas_layer();
}

/// The properties and the steps, handed to the stage as values.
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
        Spotlight {
            color: self.shade_color(),
            desaturation: 0.0,
            radius: self.radius(),
            padding: self.padding(),
            corner_radius: self.corner_radius(),
            softness: 0.0,
            outline: self.outline_width(),
            outline_color: self.outline_color(),
            lit_targets: LitTargets::InView,
        }
    }

    fn settings(&self) -> TourSettings {
        TourSettings {
            spotlight: self.spotlight(),
            glide_duration: if in_editor() { 0.0 } else { self.glide_duration() },
            layer: self.layer(),
            theme: self.card_theme(),
            card_scene: self.card_scene().get().cloned(),
            progress_format: self.base().atr(&self.progress_format()),
            is_skippable: self.skippable(),
        }
    }

    /// The card's theme. It is the same for every step, so that the card keeps its look.
    fn card_theme(&self) -> Option<Gd<Theme>> {
        let above_a_target = || self.steps().iter().find_map(|step| theme_above(step.bind().target_node()?));
        self.theme().get().cloned().or_else(|| theme_above(self.to_gd().upcast())).or_else(above_a_target)
    }

    fn frame<'a>(&self, checks: &'a Checks) -> TourFrame<'a> {
        TourFrame { node: self.base().clone(), tour: self.settings(), step: self.running_step(), checks }
    }
}
