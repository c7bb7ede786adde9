//! Tells which of the addon's demos and examples a game can do without.

use godot::classes::{EditorInterface, FileAccess, ProjectSettings, ResourceUid};
use godot::prelude::*;
use limelight_core::export::SAMPLE_FOLDERS;

/// The kinds of file that can name another by its path or its UID.
const TEXT_TYPES: [&str; 7] = ["gd", "cs", "tscn", "tres", "gdshader", "gdshaderinc", "json"];

/// The folders in `addon` that none of the user's files and settings refers to.
pub fn unused_folders(addon: &GString) -> Vec<String> {
    let mut unused: Vec<_> = SAMPLE_FOLDERS.iter().map(|folder| format!("{addon}/{folder}")).collect();
    for file in text_files_outside(&unused) {
        let text = String::from_utf8_lossy(FileAccess::get_file_as_bytes(&file).as_slice()).into_owned();
        unused.retain(|folder| !text.contains(folder));
        for (start, _) in text.match_indices("uid://") {
            if let Some(path) = path_of_uid(&text[start..]) {
                unused.retain(|folder| !path.starts_with(folder));
            }
        }
    }
    unused
}

/// The project's settings, and its text files but for those in `skipped_folders`.
fn text_files_outside(skipped_folders: &[String]) -> Vec<GString> {
    let mut files = vec![ProjectSettings::singleton().localize_path("project.godot")];
    let Some(file_system) = EditorInterface::singleton().get_resource_filesystem() else { return files };
    let mut folders = Vec::from_iter(file_system.get_filesystem());
    while let Some(folder) = folders.pop() {
        if skipped_folders.contains(&folder.get_path().to_string()) {
            continue;
        }
        for index in 0..folder.get_subdir_count() {
            folders.extend(folder.get_subdir(index));
        }
        for index in 0..folder.get_file_count() {
            let path = folder.get_file_path(index);
            if TEXT_TYPES.iter().any(|&ending| path.get_extension() == ending) {
                files.push(path);
            }
        }
    }
    files
}

/// The path of the UID with which `text` starts.
fn path_of_uid(text: &str) -> Option<String> {
    let uids = ResourceUid::singleton();
    let id = uids.text_to_id(text.split(['"', '\'']).next()?);
    uids.has_id(id).then(|| uids.get_id_path(id).to_string())
}
