//! Tells which of the addon's demos and examples a game can do without.
//!
//! The engine knows what each resource depends on. It doesn't know what a script loads, or of a path that is kept as a
//! string, so a file that only names a sample counts as using it too.

use std::collections::HashSet;

use godot::builtin::AnyArray;
use godot::classes::{EditorInterface, FileAccess, ProjectSettings, ResourceLoader, ResourceUid};
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use limelight_core::export::SAMPLE_FOLDERS;

/// Files whose strings can be read as they are.
const TEXT_ENDINGS: [&str; 7] = ["gd", "cs", "tscn", "tres", "gdshader", "gdshaderinc", "json"];
/// Binary files of these classes may hold scripts and paths. They are usually compressed, and so have to be loaded.
const LOADED_CLASSES: [&str; 2] = ["PackedScene", "Resource"];

/// The folders in `addon` that none of the user's files and settings needs.
pub fn unused_folders(addon: &GString) -> Vec<String> {
    let mut unused: Vec<_> = SAMPLE_FOLDERS.iter().map(|folder| format!("{addon}/{folder}")).collect();
    let mut unread = project_files();
    // A folder that is used is exported whole, so what its files need is needed too.
    while let Some(index) = unread.iter().rposition(|file| !unused.iter().any(|folder| file.path.begins_with(folder))) {
        if unused.is_empty() {
            break;
        }
        let mentions = unread.swap_remove(index).mentions();
        unused.retain(|folder| !mentions.iter().any(|text| text.contains(short_name(folder))));
    }
    unused
}

/// The last two parts of a folder's path, which a relative path has too.
fn short_name(folder: &str) -> &str {
    let folder = folder.trim_end_matches('/');
    folder.rmatch_indices('/').nth(1).map_or(folder, |(slash, _)| &folder[slash + 1..])
}

struct ProjectFile {
    path: GString,
    /// The class of its resource.
    class: StringName,
}

fn project_files() -> Vec<ProjectFile> {
    let settings = ProjectSettings::singleton().localize_path("project.godot");
    let mut files = vec![ProjectFile { path: settings, class: StringName::default() }];
    let file_system = EditorInterface::singleton().get_resource_filesystem();
    let mut pending = Vec::from_iter(file_system.and_then(|files| files.get_filesystem()));
    while let Some(folder) = pending.pop() {
        pending.extend((0..folder.get_subdir_count()).filter_map(|index| folder.get_subdir(index)));
        for index in 0..folder.get_file_count() {
            files.push(ProjectFile { path: folder.get_file_path(index), class: folder.get_file_type(index) });
        }
    }
    files
}

impl ProjectFile {
    /// Texts that hold the path of every file that it may need.
    fn mentions(&self) -> Vec<String> {
        let dependencies = ResourceLoader::singleton().get_dependencies(&self.path);
        let mut texts: Vec<_> = dependencies.as_slice().iter().map(GString::to_string).collect();
        let ending = self.path.get_extension().to_string();
        if ending == "godot" || TEXT_ENDINGS.contains(&ending.as_str()) {
            texts.push(String::from_utf8_lossy(FileAccess::get_file_as_bytes(&self.path).as_slice()).into_owned());
        } else if ["scn", "res"].contains(&ending.as_str()) && LOADED_CLASSES.iter().any(|&class| self.class == class) {
            texts.extend(ResourceLoader::singleton().load(&self.path).map(strings_in).unwrap_or_default());
        }
        let uids = texts.iter().flat_map(|text| text.split("uid://").skip(1));
        let paths: Vec<_> = uids.filter_map(path_of_uid).collect();
        texts.extend(paths);
        texts
    }
}

/// The strings that are stored in the resource's own file.
fn strings_in(resource: Gd<Resource>) -> Vec<String> {
    let mut strings = Vec::new();
    let mut seen = HashSet::from([resource.instance_id()]);
    let mut pending = stored_values(&resource);
    while let Some(value) = pending.pop() {
        if let Ok(list) = value.try_to::<AnyArray>() {
            pending.extend(list.iter_shared());
        } else if let Ok(map) = value.try_to::<AnyDictionary>() {
            pending.extend(map.iter_shared().flat_map(|(key, value)| [key, value]));
        } else if let Ok(inner) = value.try_to::<Gd<Resource>>() {
            if inner.is_built_in() && seen.insert(inner.instance_id()) {
                pending.extend(stored_values(&inner));
            }
        } else if value.try_to_relaxed::<GString>().is_ok() || value.try_to::<PackedStringArray>().is_ok() {
            strings.push(value.to_string());
        }
    }
    strings
}

fn stored_values(resource: &Gd<Resource>) -> Vec<Variant> {
    let mut values = Vec::new();
    for property in resource.get_property_list().iter_shared() {
        let usage = property.get_or_nil("usage").try_to::<i64>().unwrap_or_default();
        if usage as u64 & PropertyUsageFlags::STORAGE.ord() != 0 {
            values.push(resource.get(&property.get_or_nil("name").to_string()));
        }
    }
    values
}

/// `text` is what follows a `uid://`.
fn path_of_uid(text: &str) -> Option<String> {
    let uids = ResourceUid::singleton();
    let digits = text.split(|letter: char| !letter.is_ascii_alphanumeric()).next()?;
    let id = uids.text_to_id(&format!("uid://{digits}"));
    uids.has_id(id).then(|| uids.get_id_path(id).to_string())
}
