//! The focus classes, each in a folder of its own, and the parts that they share. A part knows no class: it owns its
//! state, and is handed its settings as values.

mod controller;
mod fade;
mod input;
mod lent_mode;
mod marker;
mod nap;
mod overlay;
mod relay;
mod rules;
mod tour;
mod tracking;
mod transition;

pub use tracking::LimelightMotionProbe;

pub fn register_properties() {
    controller::ScreenFocusController::register_properties();
    marker::ScreenFocusMarker::register_properties();
    tour::ScreenFocusStep::register_properties();
    tour::ScreenFocusTour::register_properties();
    transition::ScreenFocusTransition::register_properties();
}
