//! ScreenFocusController. `tracking` finds the targets, one of `effects` describes the picture as a
//! `FocusState`, and the `FocusRenderer` draws what changed.

mod callout;
mod change_watch;
mod effects;
mod fade;
mod input_tap;
mod material_feed;
mod node;
mod outbox;
mod readings;
mod renderer;
mod scene_change;
mod scrolling;
mod settings;
mod state;
mod textures;
mod tracking;
mod warnings;

pub use node::register_enums;
