//! Which tours this player has been through.

use godot::classes::{ConfigFile, FileAccess};
use godot::global::Error;
use godot::prelude::*;

use crate::node::Checks;

const FILE: &str = "user://limelight_tours.cfg";
const SECTION: &str = "completed";

/// Whether it was completed, or else skipped. `None` if it has not been shown.
pub fn recall(name: &GString) -> Option<bool> {
    let file = (!name.is_empty()).then(read)?;
    file.has_section_key(SECTION, name).then(|| file.get_value(SECTION, name).booleanize())
}

/// `None` forgets it.
pub fn store(name: &GString, completed: Option<bool>, checks: &Checks) {
    if name.is_empty() || recall(name) == completed {
        return;
    }
    let mut file = read();
    file.set_value(SECTION, name, &completed.map(|it| it.to_variant()).unwrap_or_default());
    if file.save(FILE) != Error::OK {
        checks.warn_once("remember_as", || {
            format!("can't write {FILE}, so the tour will show again. Make that folder writable.")
        });
    }
}

fn read() -> Gd<ConfigFile> {
    let mut file = ConfigFile::new_gd();
    if FileAccess::file_exists(FILE) {
        file.load(FILE);
    }
    file
}
