//! Fills the card.

use godot::classes::node::AutoTranslateMode;
use godot::classes::{Button, Control, Range, RichTextLabel};
use godot::prelude::*;

use super::nodes::Card;

/// DisplayServer's `LIVE_POLITE`.
const ANNOUNCE_CHANGES: i32 = 1;

/// All its texts are translated.
#[derive(Clone, PartialEq)]
pub struct Content {
    pub title: GString,
    pub text: GString,
    pub uses_bbcode: bool,
    /// As in "2 of 5".
    pub progress: GString,
    /// Says which key leads to the card's buttons, or back to the game.
    pub hint: GString,
    /// A player who uses touch has no use for the hint. It keeps its room, so that the buttons don't move under a finger.
    pub shows_hint: bool,
    pub index: usize,
    pub count: usize,
    pub has_next: bool,
    pub is_skippable: bool,
    /// How much of the step's hold is done.
    pub held: Option<f32>,
}

impl Card {
    pub fn fill(&self, content: &Content) {
        let is_last = content.index + 1 == content.count;
        self.write("Title", &content.title, content.uses_bbcode);
        self.write("Text", &content.text, content.uses_bbcode);
        self.write("Progress", &content.progress, false);
        self.write("Hint", &content.hint, false);
        if let Some(mut bar) = self.part::<Range>("Progress") {
            bar.set_as_ratio((content.index + 1) as f64 / content.count as f64);
        }
        if let Some(mut bar) = self.part::<Range>("Hold") {
            bar.set_as_ratio(content.held.unwrap_or_default().into());
        }
        if let Some(mut hint) = self.part::<Control>("Hint") {
            hint.set_self_modulate(if content.shows_hint { Color::WHITE } else { Color::TRANSPARENT_WHITE });
        }
        if let Some(mut next) = self.part::<Button>("Next")
            && self.is_built_in
        {
            next.set_text(if is_last { "Done" } else { "Next" });
        }
        let has_back = content.index > 0;
        let has_skip = content.is_skippable && !(is_last && content.has_next);
        let has_buttons = has_back || has_skip || content.has_next;
        let shown = [
            ("Back", has_back),
            ("Next", content.has_next),
            ("Skip", has_skip),
            ("Text", !content.text.is_empty()),
            ("Progress", content.count > 1),
            ("Hint", has_buttons && !content.hint.is_empty()),
            ("Hold", content.held.is_some()),
        ];
        for (name, shows) in shown {
            if let Some(mut part) = self.part::<Control>(name) {
                part.set_visible(shows);
            }
        }
        if let Some(mut row) = self.part::<Control>("Buttons")
            && self.is_built_in
        {
            row.set_visible(has_buttons);
        }
        self.announce(content);
    }

    fn write(&self, name: &str, text: &GString, uses_bbcode: bool) {
        let Some(mut part) = self.part::<Control>(name) else { return };
        part.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        if let Ok(mut label) = part.clone().try_cast::<RichTextLabel>()
            && label.is_using_bbcode() != uses_bbcode
        {
            // The label would read the text that it has in the new way.
            label.set_text("");
            label.set_use_bbcode(uses_bbcode);
        }
        if part.is_instance_valid() && part.get("text") != text.to_variant() {
            part.set("text", &text.to_variant());
            if let Some(mut label) = self.part::<RichTextLabel>(name).and_then(|label| label.get_v_scroll_bar()) {
                label.set_value(0.0);
            }
        }
    }

    /// Has a screen reader say each step, also one that leaves the focus in the game. Godot 4.4 has no such properties.
    fn announce(&self, content: &Content) {
        if !self.is_whole() {
            return;
        }
        let text = self.part::<RichTextLabel>("Text").map_or(content.text.clone(), |text| text.get_parsed_text());
        let mut root = self.root.clone();
        root.set("accessibility_live", &ANNOUNCE_CHANGES.to_variant());
        root.set("accessibility_name", &format!("{}\n{text}", content.title).trim().to_variant());
    }
}
