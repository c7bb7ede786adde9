//! ScreenFocusController, and what only it needs: the callout and the modal spotlight.

mod callout;
mod focus_trap;
mod guide;
mod input;
mod modal;
mod node;
mod opening;

pub use node::register_enums;
