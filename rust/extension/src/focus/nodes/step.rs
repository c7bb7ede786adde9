//! ScreenFocusStep, which only holds properties for its tour.

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::focus::guide::{CalloutSide, StepSettings};
use crate::focus::tracking::FirstTarget;
use crate::node::{Checks, Choice, register_enum};

pub fn register_enums() {
    register_enum::<ScreenFocusStep, CalloutSide>();
}

/// One step of a ScreenFocusTour: a lit target, and a card about it.
///
/// Add one child to the tour for each step, in order. A step only explains, and keeps all input from the game, unless
/// it is `interactive` or waits for a signal or an action.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusStep {
    /// The node to light: a Control, a Node2D or a Node3D. With none, the card is centred. While it is hidden or out of view, the player can go on with Next.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "Node2D,Control,Node3D")]
    target: PhantomVar<Option<Gd<Node>>>,
    /// `target` as a path from this node, for one that is made later. The game runs on until it shows.
    #[export]
    #[var(get, set, hint = NODE_PATH_VALID_TYPES, hint_string = "Node2D,Control,Node3D")]
    target_path: PhantomVar<NodePath>,
    /// The card's heading. It is translated as a Label's text is.
    #[export]
    pub title: GString,
    /// The card's text. It is translated as a Label's is.
    #[export(multiline)]
    pub text: GString,
    /// Reads `text` as BBCode.
    #[export]
    bbcode_enabled: bool,
    /// The side of the target that the card takes if there is room.
    #[export]
    #[var(get)]
    preferred_side: Choice<CalloutSide>,

    /// Lets the player use the target, and the game get keys. Next still goes on.
    #[export_group(name = "Going On")]
    #[export]
    interactive: bool,
    /// A signal of the target, such as `pressed`, that ends the step in place of Next. The step is then interactive.
    #[export]
    advance_signal: StringName,
    /// An input action that ends the step in place of Next. The game gets it too, and the step is then interactive.
    #[export]
    advance_action: StringName,

    pub first_target: FirstTarget,
    #[init(val = Checks::of_node("ScreenFocusStep", &base))]
    checks: Checks,
    base: Base<Node>,
}

#[godot_api]
impl INode for ScreenFocusStep {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PARENTED && crate::node::in_editor() {
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.first_target.save_only_one(property);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

#[godot_api]
impl ScreenFocusStep {
    /// The warnings that the editor shows on this node.
    #[func]
    pub fn get_setup_warnings(&self) -> PackedStringArray {
        let is_stray =
            self.base().get_parent().is_some_and(|parent| parent.try_cast::<super::tour::ScreenFocusTour>().is_err());
        let has_no_position =
            self.get_target().is_some_and(|target| !target.is_class("CanvasItem") && !target.is_class("Node3D"));
        let warnings = [
            is_stray.then_some("A step does nothing by itself. Make it a child of a ScreenFocusTour."),
            has_no_position.then_some("Target has no position. Choose a Node2D, a Control or a Node3D."),
            self.settings().fault(),
        ];
        warnings.into_iter().flatten().map(GString::from).collect()
    }

    #[func]
    pub fn get_target(&self) -> Option<Gd<Node>> {
        self.first_target.node(&self.base())
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.first_target = FirstTarget::of_node(target.as_ref());
    }

    #[func]
    fn get_target_path(&self) -> NodePath {
        self.first_target.path(&self.base())
    }

    #[func]
    pub fn set_target_path(&mut self, path: NodePath) {
        let target = FirstTarget::of_path(path, &self.base());
        self.first_target = target;
    }

    #[func]
    fn get_preferred_side(&self) -> Choice<CalloutSide> {
        self.preferred_side
    }
}

impl ScreenFocusStep {
    pub fn settings(&self) -> StepSettings {
        StepSettings {
            has_target: self.first_target.is_path() || self.first_target.id().is_some(),
            target: self.get_target(),
            title: self.title.clone(),
            text: self.text.clone(),
            uses_bbcode: self.bbcode_enabled,
            is_interactive: self.interactive,
            advance_signal: self.advance_signal.clone(),
            advance_action: self.advance_action.clone(),
            side: self.checks.variant("preferred_side", self.preferred_side),
        }
    }
}
