//! What the nodes share as nodes.

mod change_watch;
mod checks;
mod class_enum;
mod deferred_task;
mod held;
mod hooks;
mod inspector;
mod object_list;
mod properties_argument;
mod receiver;
mod references;
mod tree_search;
mod unscaled_clock;
mod user_calls;

pub use change_watch::ChangeWatch;
pub use checks::Checks;
pub(crate) use class_enum::class_enum;
pub use class_enum::{Choice, ClassEnum, register_enum};
pub use deferred_task::{run_on, run_until_done, scene_tree};
pub use held::{Held, release_later};
pub use hooks::{Lifecycle, lifecycle};
pub use inspector::{InspectorWatch, hide, inapplicable};
pub use object_list::ObjectList;
pub use properties_argument::PropertiesArgument;
pub use receiver::Receiver;
pub use references::{Helper, WeakNode, discard_copied_helpers};
pub use tree_search::TreeSearch;
pub use unscaled_clock::UnscaledClock;
pub use user_calls::{UserCalls, step};

use godot::classes::{Control, EditorInterface, Engine};
use godot::obj::Singleton;

pub fn in_editor() -> bool {
    static IN_EDITOR: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
    *IN_EDITOR.get_or_init(|| Engine::singleton().is_editor_hint())
}

/// For what differs between versions and can't be asked about.
pub fn engine_is_at_least(major: u8, minor: u8) -> bool {
    let (running_major, running_minor, _) = godot::init::GdextBuild::godot_runtime_version_triple();
    (running_major, running_minor) >= (major, minor)
}

/// Whether the 2D or the 3D editor is showing. On its other screens, previews rest and it can idle.
pub fn editor_shows_scene() -> bool {
    let editor = EditorInterface::singleton();
    let views = [editor.get_editor_viewport_2d(), editor.get_editor_viewport_3d()];
    let mut containers = views.into_iter().filter_map(|view| view?.get_parent()?.try_cast::<Control>().ok());
    containers.any(|container| container.is_visible_in_tree())
}
