//! ScreenFocusTour and ScreenFocusStep.
//!
//! Core's machine keeps the order of the steps. A `Stage` shows the running one, and a `Guide` deals with the player.

mod acting;
mod advance;
mod card;
mod ending;
mod focus;
mod guide;
mod keys;
mod memory;
mod mouse;
mod name_list;
mod node;
mod presses;
mod preview;
mod prompts;
mod rules;
mod settings;
mod stage;
mod step;
mod turns;
mod waking;

pub use node::ScreenFocusTour;
pub use step::ScreenFocusStep;
