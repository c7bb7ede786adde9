//! Watches the pointer, and keeps input from what a wipe covers or a modal spotlight leaves dark.
//!
//! The engine hands out input in three places, so there are three helpers: `tap` for events,
//! `hover_blocker` for hover and tooltips, and `dialog_blocker` for embedded windows.

mod card_input;
mod dialog_blocker;
mod filter;
mod focus_trap;
mod hover_blocker;
mod opening;
mod rule;
mod tap;

pub use card_input::{CardInput, CardRules};
pub use filter::InputFilter;
pub use focus_trap::{can_take_focus, focus_owner};
pub use opening::{Light, Opening, controls_under};
pub use rule::is_shown;
