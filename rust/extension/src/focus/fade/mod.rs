//! Carries out the actions of core's state machine: signals, loading, the swap, and holding the game still.
//!
//! A `Fader` holds the machine and the engine's objects, and lives in the node. A `Driver` works on it from outside, so
//! that users' code never runs while the node is borrowed.

mod clock;
mod cover;
mod driver;
mod fader;
mod freeze;
mod load;
mod loading_screen;
mod order;
mod pause;
mod physics;
mod scene_change;
mod settle;
mod signals;
mod swap;

pub use cover::{CoverSettings, is_covered};
pub use driver::{Driver, FadeHost, any_fade_finished};
pub use fader::Fader;
pub use freeze::Freeze;
pub use order::{Destination, FadeSettings, Order, pace};
pub use signals::SignalNames;
pub use swap::current_scene;
