//! Calls off what the player has begun with the game's Controls.

use godot::classes::base_button::DrawMode;
use godot::classes::notify::{ControlNotification, NodeNotification};
use godot::classes::{BaseButton, Input, SubViewportContainer, Viewport};
use godot::prelude::*;

use super::viewports::dialogs;

/// Calls off the click, the drag and the tooltip that are under way, so that a release completes none of them.
/// These two notifications are the engine's only ways to. Runs users' code.
pub fn call_off(mut viewport: Gd<Viewport>) {
    let hovered = viewport.gui_get_hovered_control();
    // `Input` knows nothing of a press that a script has pushed into the viewport, as a pad's cursor does.
    let button = hovered.clone().and_then(|control| control.try_cast::<BaseButton>().ok());
    let is_held = is_mouse_down() || button.is_some_and(|button| button.get_draw_mode() == DrawMode::PRESSED);
    let mut inner: Vec<Gd<Viewport>> = dialogs(&viewport).into_iter().map(Gd::upcast).collect();
    if let Some(Ok(container)) = hovered.clone().map(Gd::try_cast::<SubViewportContainer>) {
        inner.extend(container.get_children().iter_shared().filter_map(|child| child.try_cast().ok()));
    }
    for control in hovered.iter().cloned().chain(viewport.gui_get_focus_owner()) {
        if control.is_instance_valid()
            && let Ok(mut button) = control.try_cast::<BaseButton>()
        {
            button.notify(ControlNotification::SCROLL_BEGIN);
        }
    }
    // With the mouse down there is no tooltip, and this would cost the Control its release.
    if hovered.is_some() && !is_held && viewport.is_instance_valid() {
        viewport.notify(NodeNotification::WM_WINDOW_FOCUS_OUT);
    }
    if viewport.is_instance_valid() && viewport.gui_is_dragging() {
        viewport.gui_cancel_drag();
    }
    for viewport in inner {
        if viewport.is_instance_valid() {
            call_off(viewport);
        }
    }
}

pub fn is_mouse_down() -> bool {
    Input::singleton().call("get_mouse_button_mask", &[]).booleanize()
}
