//! What the editor points out about a film's set-up.

use godot::classes::control::MouseFilter;
use godot::classes::{Control, Shader};
use godot::prelude::*;

use super::placement::{FilmArea, is_grouped};
use super::settings::Blend;
use crate::property::Checks;
use crate::runtime::Held;

pub fn warnings(film: &Gd<Control>, blend: Blend, shader_override: &Held<Shader>) -> PackedStringArray {
    let mut warnings = PackedStringArray::new();
    if !film.is_inside_tree() {
        return warnings;
    }
    if FilmArea::of(film).is_none() {
        warnings.push("The film has no area. Give it or its parent a size, or put it in a CanvasLayer.");
    }
    if film.get_parent().is_some_and(|parent| parent.is_class("Light3D") || parent.is_class("Light2D")) {
        warnings.push(
            "Under a light, the film covers the whole screen. To age a projected picture, set the light's Film Stock.",
        );
    }
    if blend == Blend::Full && is_grouped(film) {
        warnings.push(
            "Inside a CanvasGroup or Clip Children, the film can't read the picture and only multiplies. \
             Set Blend to Multiply, or draw the picture and the film in a SubViewport.",
        );
    }
    if film.get_mouse_filter() == MouseFilter::STOP {
        warnings.push("The film stops the mouse from reaching what is under it. Set Mouse > Filter to Ignore.");
    }
    if film.get_material().is_some() {
        warnings.push("Material has no effect on the film. Use Shader Override.");
    }
    if Checks::is_unusable_override(&shader_override.get().cloned()) {
        warnings.push("Shader Override is ignored. Start it with `shader_type canvas_item;`.");
    }
    warnings
}
