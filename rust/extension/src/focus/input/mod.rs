//! Watches the pointer, and keeps input from what a wipe covers or a modal spotlight leaves dark.
//!
//! The engine hands out input in three places, so there are three helpers: `tap` for events,
//! `shield` for hover and tooltips, and `veil` for embedded windows.

mod focus_trap;
mod gate;
mod opening;
mod rule;
mod shield;
mod tap;
mod veil;

pub use focus_trap::FocusMove;
pub use gate::InputGate;
pub use opening::Opening;
pub use rule::is_shown;
