//! Tells which of the addon's demos and examples a game can do without.

use godot::classes::{EditorFileSystemDirectory, EditorInterface, FileAccess, ProjectSettings, ResourceUid};
use godot::prelude::*;
use limelight_core::export::SAMPLE_FOLDERS;

/// Files that can name another by its path or its UID.
const TEXT_TYPES: [&str; 7] = ["gd", "cs", "tscn", "tres", "gdshader", "gdshaderinc", "json"];

/// The folders in `addon` that none of the user's files and settings refers to.
pub fn unused_folders(addon: &GString) -> Vec<String> {
    let mut unused: Vec<_> = SAMPLE_FOLDERS.iter().map(|folder| format!("{addon}/{folder}")).collect();
    let mut pending =
        Vec::from_iter(EditorInterface::singleton().get_resource_filesystem().and_then(|files| files.get_filesystem()));
    let mut files = vec![ProjectSettings::singleton().localize_path("project.godot")];
    while let Some(folder) = pending.pop() {
        if !unused.contains(&folder.get_path().to_string()) {
            pending.extend((0..folder.get_subdir_count()).filter_map(|index| folder.get_subdir(index)));
            files.extend(text_files(&folder));
        }
    }
    for file in files {
        let text = String::from_utf8_lossy(FileAccess::get_file_as_bytes(&file).as_slice()).into_owned();
        let by_uid: Vec<_> =
            text.match_indices("uid://").filter_map(|(start, _)| path_of_uid(&text[start..])).collect();
        unused.retain(|folder| !text.contains(folder) && !by_uid.iter().any(|path| path.starts_with(folder)));
    }
    unused
}

fn text_files(folder: &Gd<EditorFileSystemDirectory>) -> impl Iterator<Item = GString> {
    let paths = (0..folder.get_file_count()).map(|index| folder.get_file_path(index));
    paths.filter(|path| TEXT_TYPES.iter().any(|&ending| path.get_extension() == ending))
}

/// `text` starts with the UID.
fn path_of_uid(text: &str) -> Option<String> {
    let uids = ResourceUid::singleton();
    let id = uids.text_to_id(text.split(['"', '\'']).next()?);
    uids.has_id(id).then(|| uids.get_id_path(id).to_string())
}
