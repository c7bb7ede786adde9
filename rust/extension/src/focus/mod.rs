//! ScreenFocusController. `tracking` finds the targets, one of `effects` describes the picture as a
//! `FocusState`, and the `FocusRenderer` draws what changed. `transition` moves the intensity and
//! changes scenes, and `input` keeps the player from what is covered.

mod callout;
mod change_watch;
mod effects;
mod input;
mod material_feed;
mod node;
mod readings;
mod renderer;
mod scrolling;
mod settings;
mod smoothing_clock;
mod state;
mod target;
mod textures;
mod tracking;
mod transition;
mod warnings;

pub use node::register_enums;
pub use tracking::LimelightMotionProbe;
