//! Carries out the actions of core's state machine: signals, loading, the swap and the pause.
//!
//! `Transition` is the state, which lives in the node. A `Driver` works on it from outside, so that
//! users' code never runs while the node is borrowed.

mod clock;
mod curve;
mod driver;
mod errand;
mod load;
mod loading_screen;
mod pause;
mod request;
mod signals;
mod state;
mod swap;

pub use curve::Curve;
pub use driver::{Driver, Host};
pub use request::{Destination, LoadSettings};
pub use state::Transition;
