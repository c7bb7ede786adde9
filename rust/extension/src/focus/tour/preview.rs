//! What a tour does in the editor.

use godot::classes::{CanvasItem, Control, EditorInterface};
use godot::prelude::*;

use super::settings::StepSettings;
use crate::focus::overlay::Overlay;

/// The place in the level at which to show the game's window, so that it holds the step's target.
pub fn origin(step: Option<&StepSettings>, shade: &Overlay) -> Vector2 {
    let target = step.and_then(|step| Gd::<CanvasItem>::try_from_instance_id(*step.targets().first()?).ok());
    let (Some(target), Some(screen)) = (target.filter(|target| target.is_inside_tree()), shade.screen()) else {
        return Vector2::ZERO;
    };
    let size = target.clone().try_cast::<Control>().map_or(Vector2::ZERO, |control| control.get_size());
    let middle = target.get_global_transform_with_canvas() * (size / 2.0);
    let is_in_window = Rect2::new(Vector2::ZERO, screen.size).contains_point(middle);
    if is_in_window || !middle.is_finite() || target.get_viewport() != Some(screen.viewport) {
        return Vector2::ZERO;
    }
    (middle - screen.size / 2.0).round()
}

/// The place of the first of these nodes that is selected or in the inspector. Dragging a node to the inspector selects
/// that node, while the inspector stays as it is.
pub fn selected_among(nodes: impl Iterator<Item = Gd<Node>>) -> Option<usize> {
    let editor = EditorInterface::singleton();
    let selected = editor.get_selection()?.get_selected_nodes();
    let inspected = editor.get_inspector()?.get_edited_object().map(|object| object.instance_id());
    nodes.into_iter().position(|node| selected.contains(&node) || Some(node.instance_id()) == inspected)
}

/// Adds the step as the Scene dock would: it can be undone, is saved, and is selected.
pub fn add_step(tour: &Gd<Node>, mut step: Gd<Node>) {
    let mut editor = EditorInterface::singleton();
    let (Some(mut history), Some(scene)) = (editor.get_editor_undo_redo(), editor.get_edited_scene_root()) else {
        return step.free();
    };
    step.set_name("Step");
    history.create_action_ex("Add Step").custom_context(tour).done();
    history.add_do_method(tour, "add_child", vslice![step, true]);
    history.add_do_method(&step, "set_owner", vslice![scene]);
    history.add_do_reference(&step);
    history.add_undo_method(tour, "remove_child", vslice![step]);
    history.commit_action();
    if let Some(mut selection) = editor.get_selection() {
        selection.clear();
        selection.add_node(&step);
    }
    editor.edit_node(&step);
}

/// Shows a passing message in the editor's corner.
pub fn tell(message: &str) {
    if let Ok(mut toaster) = EditorInterface::singleton().call("get_editor_toaster", &[]).try_to::<Gd<Object>>() {
        toaster.call("push_toast", vslice![message]);
    }
}
