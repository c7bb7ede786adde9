//! ScreenFocusStep, which only holds properties for its tour.

use godot::classes::ProjectSettings;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo};

use super::name_list::NameList;
use super::settings::{Named, StepSettings};
use crate::focus::overlay::CalloutSide;
use crate::focus::rules::{path_to_target, target_node};
use crate::focus::tracking::FirstTarget;
use crate::property::rules::{hint, range};
use crate::property::{Checks, Choice, NodeRef, ObjectList, properties};
use crate::runtime::{in_editor, refuse_off_main_thread};

const CLASS: &str = "ScreenFocusStep";

/// One step of a ScreenFocusTour: a lit target, and a card about it.
///
/// Add one child to the tour for each step, in order. A step only explains, and keeps all input from the game, unless
/// it is `interactive` or waits for a signal or an action.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusStep {
    properties: Properties,
    first_target: FirstTarget,
    #[init(val = Checks::of_node(CLASS, &base))]
    checks: Checks,
    base: Base<Node>,
}

properties! {
    class ScreenFocusStep;

    /// The node to light: a Control, a Node2D or a Node3D. With none, the card is centred. While it is hidden or out of view, the player can go on with Next, and an arrow points to one that is off screen.
    custom target: Option<Gd<Node>>, get get_target, set set_target, rule target_node();
    /// In place of `target`, a path from this node to one that is made later. The game runs on until it shows. Of the two, the one that was set last counts.
    custom target_path: NodePath, get get_target_path, set set_target_path, rule path_to_target();
    /// More nodes to light, up to 8 in all, such as the slot that an item is dragged to. The card keeps off them.
    var extra_targets: ObjectList<Node> = [];
    /// The card's heading. It is translated as a Label's text is, and may have `{action:jump}` in it.
    var title: GString = "";
    /// The card's text. It is translated as a Label's is. `{action:jump}` shows the key or the pad button that the player uses for that action.
    var text: GString = "", rule hint(PropertyHint::MULTILINE_TEXT, "");
    /// Reads `text` as BBCode.
    var bbcode_enabled: bool = false;
    /// The side of the target that the card takes if there is room. With Auto, it goes to an edge of the screen while the player acts on a 2D or 3D node.
    var preferred_side: Choice<CalloutSide> = CalloutSide::Auto;
    /// Freezes the current scene and the physics while the step explains, so that nothing can hurt a player who is reading. Sound plays on, and the tree is not paused.
    var freeze_scene: bool = false;

    group "Going On";
    /// Lets the player use the target, and the game get keys. Next still goes on.
    var interactive: bool = false;
    /// A signal of the target or of `advance_source`, such as `pressed`, that ends the step in place of Next. The step is then interactive.
    var advance_signal: StringName = "";
    /// The node whose `advance_signal` ends the step, if that is not the target. It may be any node.
    var advance_source: NodeRef<Node> = None, set Self::change_source;
    /// An input action that ends the step in place of Next. The game gets it too, and the step is then interactive.
    var advance_action: StringName = "";
    /// More actions, any of which ends the step, such as the four ways to walk.
    var extra_advance_actions: NameList = [];
    /// How long the actions have to be held, in all. At 0 one press ends the step.
    var advance_hold: f32 = 0.0, rule range(0.0, 10.0, 0.05).up_to(3600.0).suffix("s");
}

#[godot_api]
impl INode for ScreenFocusStep {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::PARENTED && in_editor() {
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        } else if what == NodeNotification::PREDELETE {
            self.release_resources();
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        self.first_target.save_only_one(property);
        if in_editor() {
            self.suggest_names(property);
        }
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
        if refuse_off_main_thread(CLASS, "get_setup_warnings") {
            return PackedStringArray::new();
        }
        let settings = self.settings();
        let mut warnings = Vec::new();
        if self.base().get_parent().is_some_and(|parent| !parent.is_class("ScreenFocusTour")) {
            warnings.push("A step does nothing by itself. Make it a child of a ScreenFocusTour.");
        }
        let mut targets = settings.targets().into_iter().filter_map(|id| Gd::<Node>::try_from_instance_id(id).ok());
        if targets.any(|target| !target.is_class("CanvasItem") && !target.is_class("Node3D")) {
            warnings.push("Target has no position. Choose a Node2D, a Control or a Node3D.");
        }
        warnings.extend(settings.faults());
        warnings.into_iter().map(GString::from).collect()
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        self.first_target.given_node()
    }

    #[func]
    pub fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.first_target.set_node(target.as_ref());
        self.renew_suggestions();
    }

    #[func]
    fn get_target_path(&self) -> NodePath {
        self.first_target.given_path()
    }

    #[func]
    pub fn set_target_path(&mut self, path: NodePath) {
        let node = self.base().clone();
        self.first_target.set_path(path, &node);
        self.renew_suggestions();
    }
}

impl ScreenFocusStep {
    pub fn with_words(title: GString, text: GString) -> Gd<Self> {
        let mut step = Self::new_alloc();
        step.bind_mut().set_title(title);
        step.bind_mut().set_text(text);
        step
    }

    pub fn target_node(&self) -> Option<Gd<Node>> {
        self.first_target.node(&self.base())
    }

    pub fn settings(&self) -> StepSettings {
        let target = named(self.first_target.is_set(), self.target_node());
        let mut extra_targets = self.extra_targets();
        extra_targets.retain(|id| id.lookup_validity());
        let actions = [self.advance_action()].into_iter().chain(self.extra_advance_actions());
        let source = self.advance_source();
        StepSettings {
            source: if source.0.is_some() { named(true, source.get()) } else { target.clone() },
            target,
            extra_targets,
            title: self.base().atr(&self.title()),
            text: self.base().atr(&self.text()),
            uses_bbcode: self.bbcode_enabled(),
            freezes_scene: self.freeze_scene(),
            is_interactive: self.interactive(),
            advance_signal: self.advance_signal(),
            advance_actions: actions.filter(|action| !action.is_empty()).collect(),
            advance_hold: self.advance_hold(),
            side: self.preferred_side(),
        }
    }

    /// Gives the signal and the actions a drop-down each. Any other name may still be typed.
    fn suggest_names(&self, property: &mut PropertyInfo) {
        let suggestion = PropertyHint::ENUM_SUGGESTION;
        let (hint, hint_string) = match property.property_name.to_string().as_str() {
            "advance_signal" => (suggestion, self.signal_names()),
            "advance_action" => (suggestion, action_names()),
            "extra_advance_actions" => {
                let element = format!("{}/{}", VariantType::STRING_NAME.ord(), suggestion.ord());
                (PropertyHint::TYPE_STRING, format!("{element}:{}", action_names()))
            }
            _ => return,
        };
        property.hint_info = PropertyHintInfo { hint, hint_string: GString::from(&hint_string) };
    }

    /// The source's signals, with commas between them. The script's come first, and then those of the node's own class.
    fn signal_names(&self) -> String {
        let Some(source) = self.advance_source().get::<Node>().or_else(|| self.target_node()) else {
            return String::new();
        };
        let signals = source.get_signal_list();
        signals.iter_shared().map(|signal| signal.get_or_nil("name").to_string()).collect::<Vec<_>>().join(",")
    }

    fn change_source(&mut self, source: Option<Gd<Node>>) {
        self.properties.advance_source = NodeRef::new(source.as_ref());
        self.renew_suggestions();
    }

    fn renew_suggestions(&mut self) {
        if in_editor() && self.base().is_inside_tree() {
            self.base_mut().call_deferred("notify_property_list_changed", &[]);
        }
    }
}

fn named(is_set: bool, node: Option<Gd<Node>>) -> Named {
    match node {
        Some(node) => Named::Node(node),
        None if is_set => Named::Missing,
        None => Named::Nobody,
    }
}

/// The project's input actions, with commas between them. The game's own come first.
fn action_names() -> String {
    let settings = ProjectSettings::singleton().get_property_list();
    let names = settings.iter_shared().map(|setting| setting.get_or_nil("name").to_string());
    let mut actions: Vec<String> = names.filter_map(|name| Some(name.strip_prefix("input/")?.to_owned())).collect();
    // A name with a dot overrides an action on one platform.
    actions.retain(|action| !action.contains('.'));
    actions.sort_by_key(|action| action.starts_with("ui_"));
    actions.join(",")
}
