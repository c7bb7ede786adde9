//! Keeps a node's warnings and visible fields current in the editor.

use godot::classes::Time;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

/// Warnings depend on other nodes too, so they are polled.
const WARNING_INTERVAL_MSEC: u64 = 400;

#[derive(Default)]
pub struct InspectorWatch {
    hidden: Vec<&'static str>,
    warnings: PackedStringArray,
    next_poll: u64,
}

impl InspectorWatch {
    pub fn warnings_are_due(&self) -> bool {
        Time::singleton().get_ticks_msec() >= self.next_poll
    }

    /// Tells the editor only about changes, which lets it idle. Returns whether the warnings have changed.
    pub fn update(
        &mut self,
        mut node: Gd<Node>,
        hidden: Vec<&'static str>,
        warnings: Option<PackedStringArray>,
    ) -> bool {
        if hidden != self.hidden {
            self.hidden = hidden;
            node.call_deferred("notify_property_list_changed", &[]);
        }
        let Some(warnings) = warnings else { return false };
        self.next_poll = Time::singleton().get_ticks_msec() + WARNING_INTERVAL_MSEC;
        if warnings == self.warnings {
            return false;
        }
        self.warnings = warnings;
        node.call_deferred("update_configuration_warnings", &[]);
        true
    }
}

/// Hides the property if it has one of these names. Its value is still saved.
pub fn hide_exactly(property: &mut PropertyInfo, names: &[&str]) {
    if names.contains(&property.property_name.to_string().as_str()) {
        remove_usage(property, PropertyUsageFlags::EDITOR);
    }
}

pub fn remove_usage(property: &mut PropertyInfo, usage: PropertyUsageFlags) {
    property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !usage.ord());
}

/// Of names that each come with whether it applies, those that don't.
pub fn inapplicable(fields: &[(&'static str, bool)]) -> Vec<&'static str> {
    fields.iter().filter(|(_, applies)| !applies).map(|(prefix, _)| *prefix).collect()
}
