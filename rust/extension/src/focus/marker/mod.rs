//! ScreenFocusMarker. All of the game's markers are laid out and drawn together, for each viewport that shows them. So a
//! marker has no work of its own on a frame.

mod batch;
mod icons;
mod label;
mod layout;
mod node;
mod occlusion;
mod painter;
mod registry;
mod room;
mod sheet;
mod sizes;
mod state;
mod styles;
mod view;

pub use node::ScreenFocusMarker;
