//! The Godot classes: their members, their help, and the handing of their properties to the parts.

mod controller;
mod step;
mod tour;
mod transition;

pub fn register_enums() {
    controller::register_enums();
    step::register_enums();
    transition::register_enums();
}
