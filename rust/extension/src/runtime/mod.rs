//! What calls the nodes on each frame, and all the state that they share.

mod change_watch;
mod clock;
mod dispatcher;
mod engine;
mod frame_node;
mod held;
mod references;
mod shared;
mod threads;
mod tree_search;
mod user_calls;

pub use change_watch::ChangeWatch;
pub use clock::clock;
pub use dispatcher::{FrameListener, add_listener, drop_released, run_deferred, run_next_tick, run_until_done};
pub use engine::{editor_shows_scene, engine_is_at_least, has_3d, in_editor, is_setting_on, scene_tree};
pub use frame_node::{FrameNode, Lifecycle, follow_tree, is_in_tree};
pub use held::{Held, release_later};
pub use references::{Helper, WeakNode, discard_copied_helpers};
pub use shared::{
    shared, shared_for_phase, shared_if_used, shared_while_used, start, stop, with_shared_across_threads,
};
pub use threads::{defer_off_main_thread, refuse_off_main_thread};
pub use tree_search::TreeSearch;
pub use user_calls::{UserCalls, step};
