//! The nodes of the built-in card.

use godot::classes::control::SizeFlags;
use godot::classes::text_server::AutowrapMode;
use godot::classes::{
    BoxContainer, Button, Control, HBoxContainer, HFlowContainer, Label, MarginContainer, PanelContainer, ProgressBar,
    RichTextLabel, Theme, VBoxContainer,
};
use godot::obj::NewAlloc;
use godot::prelude::*;

use super::theme::{self, CARD, CardSizes, HOLD, NEXT, PROGRESS, SKIP, TITLE};

pub fn built_in(themes: &[Gd<Theme>], sizes: CardSizes) -> Gd<Control> {
    let em = sizes.em;
    let mut card = PanelContainer::new_alloc();
    card.set_name("Card");
    card.set_theme(&theme::filling_gaps(themes, sizes));
    card.set_theme_type_variation(CARD);
    let mut margins = add::<MarginContainer>(&card, "Margins", "");
    for side in ["left", "top", "right", "bottom"] {
        margins.add_theme_constant_override(&format!("margin_{side}"), (em * 1.1) as i32);
    }
    let spacing = (em * 0.6) as i32;
    let mut rows = add::<VBoxContainer>(&margins, "Rows", "");
    rows.add_theme_constant_override("separation", spacing);

    let mut heading = add::<HBoxContainer>(&rows, "Heading", "");
    heading.add_theme_constant_override("separation", em as i32);
    let mut title = add::<Label>(&heading, "Title", TITLE);
    title.set_autowrap_mode(AutowrapMode::WORD_SMART);
    title.set_h_size_flags(SizeFlags::EXPAND_FILL);
    title.set_custom_minimum_size(Vector2::new(em * 4.0, 0.0));
    add::<Label>(&heading, "Progress", PROGRESS).set_v_size_flags(SizeFlags::SHRINK_CENTER);

    // The buttons are under the words, or beside them in a card that is a low strip.
    let mut body = add::<BoxContainer>(&rows, "Body", "");
    body.set_vertical(true);
    body.add_theme_constant_override("separation", spacing * 2);
    let mut words = add::<VBoxContainer>(&body, "Words", "");
    words.set_h_size_flags(SizeFlags::EXPAND_FILL);
    words.add_theme_constant_override("separation", spacing);
    add::<RichTextLabel>(&words, "Text", "").add_theme_constant_override("line_separation", (em * 0.12) as i32);
    let mut hold = add::<ProgressBar>(&words, "Hold", HOLD);
    hold.set_show_percentage(false);
    hold.set_step(0.0);
    hold.set_custom_minimum_size(Vector2::new(0.0, (em * 0.4).round()));
    add::<Label>(&words, "Hint", PROGRESS).set_autowrap_mode(AutowrapMode::WORD_SMART);

    let mut buttons = add::<HFlowContainer>(&body, "Buttons", "");
    buttons.set_v_size_flags(SizeFlags::SHRINK_END);
    buttons.add_theme_constant_override("h_separation", (em * 0.5) as i32);
    let add_button = |name: &str, variation: &str| {
        let mut button = add::<Button>(&buttons, name, variation);
        button.set_text(name);
        button.set_custom_minimum_size(Vector2::splat(sizes.button));
    };
    add_button("Skip", SKIP);
    add::<Control>(&buttons, "Space", "").set_h_size_flags(SizeFlags::EXPAND_FILL);
    add_button("Back", "");
    add_button("Next", NEXT);
    card.upcast()
}

fn add<T: Inherits<Control> + Inherits<Node> + NewAlloc>(
    parent: &Gd<impl Inherits<Node>>,
    name: &str,
    variation: &str,
) -> Gd<T> {
    let node = T::new_alloc();
    let mut control = node.clone().upcast::<Control>();
    control.set_name(name);
    control.set_theme_type_variation(variation);
    parent.clone().upcast::<Node>().add_child(&control);
    node
}
