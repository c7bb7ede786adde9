//! The project setting that allows writing in place.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

const SETTING: &str = "limelight/projector/atlas_updates";
const IN_PLACE: i64 = 0;
const REBUILD: i64 = 1;

pub fn allows_in_place() -> bool {
    let settings = ProjectSettings::singleton();
    !settings.has_setting(SETTING) || settings.get_setting_with_override(SETTING) != REBUILD.to_variant()
}

/// Lists it in the Project Settings dialog. At its default it stays out of project.godot.
pub fn register_setting() {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(SETTING) {
        settings.set_setting(SETTING, &IN_PLACE.to_variant());
    }
    settings.set_initial_value(SETTING, &IN_PLACE.to_variant());
    settings.set_as_basic(SETTING, true);
    let info = vdict! {
        "name" => SETTING,
        "type" => VariantType::INT.ord(),
        "hint" => PropertyHint::ENUM.ord(),
        "hint_string" => "In Place,Rebuild",
    };
    settings.add_property_info(&info);
}
