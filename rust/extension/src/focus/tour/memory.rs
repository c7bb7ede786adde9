//! Which tours this player has been through.

use std::fs::{self, File};
use std::io;

use godot::classes::file_access::ModeFlags;
use godot::classes::{ConfigFile, FileAccess, ProjectSettings};
use godot::prelude::*;

use crate::property::Checks;

const FILE: &str = "user://limelight_tours.cfg";
/// It takes the file's place once it is whole, so a full disk or a kill leaves the file as it was.
const DRAFT: &str = "user://limelight_tours.cfg.new";
/// Copies of the game take turns by locking this.
const LOCK: &str = "user://limelight_tours.lock";
const SECTION: &str = "completed";

/// Whether it was completed, or else skipped. `None` if it has not been shown.
pub fn recall(name: &GString) -> Option<bool> {
    if name.is_empty() {
        return None;
    }
    let file = read();
    if file.has_section_key(SECTION, name) { Some(file.get_value(SECTION, name).booleanize()) } else { None }
}

/// `None` forgets it.
pub fn store(name: &GString, completed: Option<bool>, checks: &Checks) {
    if name.is_empty() || recall(name) == completed {
        return;
    }
    if let Err(error) = write(name, completed) {
        checks.warn_once("remember_as", || {
            format!(
                "can't write {FILE}, which is left as it was: {error}. Check that the folder is writable and has room."
            )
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

fn write(name: &GString, completed: Option<bool>) -> io::Result<()> {
    let lock = File::create(on_disk(LOCK))?;
    // Some file systems, the web's among them, have no locks.
    let _ = lock.lock();
    let mut file = read();
    file.set_value(SECTION, name, &completed.map(|it| it.to_variant()).unwrap_or_default());
    let text = file.encode_to_text();
    // Through the engine, which then has a browser store the folder.
    if let Some(mut draft) = FileAccess::open(DRAFT, ModeFlags::WRITE) {
        draft.store_string(&text);
    }
    // The engine reports no error that arises when a file is flushed or closed.
    if fs::read(on_disk(DRAFT))? != text.to_string().as_bytes() {
        fs::remove_file(on_disk(DRAFT))?;
        return Err(io::ErrorKind::StorageFull.into());
    }
    // The engine's own renaming first removes the old file on Windows.
    fs::rename(on_disk(DRAFT), on_disk(FILE))
}

fn on_disk(path: &str) -> String {
    ProjectSettings::singleton().globalize_path(path).to_string()
}
