//! What the three nodes share as nodes.

mod checks;
mod hooks;
mod inspector;
mod object_list;
mod references;

pub use checks::Checks;
pub use hooks::{Lifecycle, lifecycle};
pub use inspector::{InspectorWatch, hide};
pub use object_list::ObjectList;
pub use references::{Helper, WeakNode};

use godot::classes::Engine;
use godot::obj::Singleton;

pub fn in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}
