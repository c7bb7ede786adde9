//! The one switch for the whole game. It is a project setting, so it can also be set from the start.

use godot::classes::ProjectSettings;
use godot::prelude::*;

const SETTING: &str = "limelight/film/reduced_motion";

pub fn is_on() -> bool {
    ProjectSettings::singleton().get_setting(SETTING).booleanize()
}

pub fn set(on: bool) {
    ProjectSettings::singleton().set_setting(SETTING, &on.to_variant());
}

/// Lists it in the Project Settings dialog. At its default it stays out of project.godot.
pub fn register_setting() {
    set(is_on());
    let mut settings = ProjectSettings::singleton();
    settings.set_initial_value(SETTING, &false.to_variant());
    settings.set_as_basic(SETTING, true);
}
