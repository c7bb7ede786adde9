//! The Godot classes: their members, their help, and the handing of their properties to the parts.

mod controller;
mod transition;

pub fn register_enums() {
    controller::register_enums();
    transition::register_enums();
}
