//! Facts about the engine that the library runs in.

use std::sync::OnceLock;

use godot::classes::{Control, EditorInterface, Engine, ProjectSettings};
use godot::prelude::*;

pub fn scene_tree() -> Option<Gd<SceneTree>> {
    Engine::singleton().get_main_loop()?.try_cast().ok()
}

pub fn in_editor() -> bool {
    static IN_EDITOR: OnceLock<bool> = OnceLock::new();
    *IN_EDITOR.get_or_init(|| Engine::singleton().is_editor_hint())
}

/// Whether the 2D or the 3D editor is showing. On its other screens previews rest, so that it can idle.
pub fn editor_shows_scene() -> bool {
    let editor = EditorInterface::singleton();
    let viewports = [editor.get_editor_viewport_2d(), editor.get_editor_viewport_3d()];
    let mut containers =
        viewports.into_iter().filter_map(|viewport| viewport?.get_parent()?.try_cast::<Control>().ok());
    containers.any(|container| container.is_visible_in_tree())
}

/// Whether the running engine has this version or a later one. Use it only for differences that can't be asked about.
pub fn engine_is_at_least(major: u8, minor: u8) -> bool {
    let (running_major, running_minor, _) = godot::init::GdextBuild::godot_runtime_version_triple();
    (running_major, running_minor) >= (major, minor)
}

/// False in an engine that was built with `disable_3d`.
#[allow(unsafe_code, reason = "it is needed before gdext can call ClassDB's own methods")]
pub fn has_3d() -> bool {
    static HAS_3D: OnceLock<bool> = OnceLock::new();
    *HAS_3D.get_or_init(|| {
        let class = StringName::from("Node3D");
        // SAFETY: the name outlives the call.
        let tag = unsafe { godot::sys::interface_fn!(classdb_get_class_tag)(class.string_sys()) };
        !tag.is_null()
    })
}

/// Whether a project setting is on for this platform.
pub fn is_setting_on(name: &str) -> bool {
    ProjectSettings::singleton().get_setting_with_override(name).booleanize()
}
