//! A button with a menu, for the inspector.

use godot::classes::MenuButton;
use godot::prelude::*;

/// Makes the button. `on_chosen` is called with the index of the chosen item.
pub fn menu_button(text: &str, tooltip: &str, items: &[GString], on_chosen: &Callable) -> Gd<MenuButton> {
    let mut menu = MenuButton::new_alloc();
    menu.set_text(text);
    menu.set_tooltip_text(tooltip);
    menu.set_flat(false);
    menu.set_theme_type_variation("InspectorActionButton");
    if let Some(mut popup) = menu.get_popup() {
        for item in items {
            popup.add_item(item);
        }
        popup.connect("index_pressed", on_chosen);
    }
    menu
}
