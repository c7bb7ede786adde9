//! The focus classes. Each in `nodes` puts together some of the other modules, which own their state and are
//! handed their settings as values.

mod guide;
mod input;
pub mod marker;
mod nodes;
mod overlay;
mod tracking;
mod transition;

pub use nodes::register_enums;
pub use tracking::LimelightMotionProbe;
