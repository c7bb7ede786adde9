//! The one owner of input, shared by wipes, tours and the modal spotlight.
//!
//! A node states what it needs in a `Claim`. The gate then keeps a tap and a shield in each viewport that needs them.
//! While any claim shuts the whole game, the gate also releases what the player holds and keeps `Input` silent.

#[cfg(target_family = "wasm")]
mod browser;
mod claim;
mod clicks;
mod focus;
mod gate;
mod hand;
mod listeners;
mod request;
mod shield;
mod silence;
mod source;
mod station;
mod tap;
mod viewports;

pub use claim::Claim;
pub use clicks::is_mouse_down;
pub use focus::{MOVES, Move, can_take_focus, focus_owner, is_exactly, nearest_towards};
pub use gate::with_hand;
pub use listeners::push_past;
pub use request::{Filter, InputRequest, Shut};
pub use shield::LimelightShield;
pub use source::{InputSource, PressEdge, number_of, position_of};
pub use viewports::{dialogs, is_shown, outermost, outward, transform_between, window_area};
