//! ScreenFocusMarker. All of the game's markers are laid out and drawn together, for each viewport that shows them. So a
//! marker has no work of its own on a frame.

mod figure;
mod icon_item;
mod icons;
mod in_view;
mod label;
mod labelling;
mod layout;
mod lettering;
mod membership;
mod node;
mod occlusion;
mod registry;
mod sheet;
mod shown;
mod sizes;
mod state;
mod styles;
mod view;

pub use node::ScreenFocusMarker;
