//! The project setting that allows writing in place.

use godot::classes::ProjectSettings;
use godot::prelude::*;
use godot::register::info::PropertyHint;

const SETTING: &str = "limelight/projector/atlas_updates";
const IN_PLACE: i64 = 0;
/// Means the same as `IN_PLACE`. Projects made with 0.2.0 may hold it.
const IN_PLACE_ON_ANY_VERSION: i64 = 2;

fn choice() -> i64 {
    let settings = ProjectSettings::singleton();
    let choice = settings.has_setting(SETTING).then(|| settings.get_setting_with_override(SETTING).try_to().ok());
    choice.flatten().unwrap_or(IN_PLACE)
}

pub fn allows_in_place() -> bool {
    matches!(choice(), IN_PLACE | IN_PLACE_ON_ANY_VERSION)
}

/// Lists it in the Project Settings dialog. At its default it stays out of project.godot.
pub fn register_setting() {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(SETTING) {
        settings.set_setting(SETTING, &IN_PLACE.to_variant());
    }
    settings.set_initial_value(SETTING, &IN_PLACE.to_variant());
    settings.set_as_basic(SETTING, true);
    let older_choice = if choice() == IN_PLACE_ON_ANY_VERSION { ",In Place on Any Version" } else { "" };
    let info = vdict! {
        "name" => SETTING,
        "type" => VariantType::INT.ord(),
        "hint" => PropertyHint::ENUM.ord(),
        "hint_string" => format!("In Place,Rebuild{older_choice}"),
    };
    settings.add_property_info(&info);
}
