//! The focus classes, each in a folder of its own, and the parts that they share. A part knows no class: it owns its
//! state, and is handed its settings as values.

mod controller;
mod fade;
mod input;
pub mod marker;
mod overlay;
mod relay;
mod tour;
mod tracking;
mod transition;

pub use tracking::LimelightMotionProbe;

pub fn register_enums() {
    controller::register_enums();
    tour::register_enums();
    transition::register_enums();
}
