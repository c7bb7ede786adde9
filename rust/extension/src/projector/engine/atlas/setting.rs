//! The project setting that allows writing in place.

use std::ops::RangeInclusive;
use std::sync::OnceLock;

use godot::classes::{Engine, ProjectSettings};
use godot::prelude::*;
use godot::register::info::PropertyHint;

const SETTING: &str = "limelight/projector/atlas_updates";
const CHOICES: &str = "In Place on Checked Versions,Rebuild,In Place on Any Version";
const ON_CHECKED_VERSIONS: i64 = 0;
const ON_ANY_VERSION: i64 = 2;
/// As in `Engine.get_version_info().hex`. docs/projector-engine.md lists what to check in another version.
const CHECKED_VERSIONS: RangeInclusive<i64> = 0x04_06_00..=0x04_06_ff;

pub fn allows_in_place() -> bool {
    static IS_CHECKED: OnceLock<bool> = OnceLock::new();
    let version = || Engine::singleton().get_version_info().get_or_nil("hex").try_to().unwrap_or(0);
    let settings = ProjectSettings::singleton();
    let choice = settings.has_setting(SETTING).then(|| settings.get_setting_with_override(SETTING).try_to().ok());
    match choice.flatten().unwrap_or(ON_CHECKED_VERSIONS) {
        ON_CHECKED_VERSIONS => *IS_CHECKED.get_or_init(|| CHECKED_VERSIONS.contains(&version())),
        choice => choice == ON_ANY_VERSION,
    }
}

/// Lists it in the Project Settings dialog. At its default it stays out of project.godot.
pub fn register_setting() {
    let mut settings = ProjectSettings::singleton();
    if !settings.has_setting(SETTING) {
        settings.set_setting(SETTING, &ON_CHECKED_VERSIONS.to_variant());
    }
    settings.set_initial_value(SETTING, &ON_CHECKED_VERSIONS.to_variant());
    settings.set_as_basic(SETTING, true);
    let info = vdict! {
        "name" => SETTING,
        "type" => VariantType::INT.ord(),
        "hint" => PropertyHint::ENUM.ord(),
        "hint_string" => CHOICES,
    };
    settings.add_property_info(&info);
}
