//! What the editor points out about a film's set-up.

use godot::classes::control::MouseFilter;
use godot::classes::{Control, Shader};
use godot::prelude::*;

use super::placement::{Area, is_grouped};
use super::settings::Blend;
use crate::node::Checks;
use crate::render::Screen;

pub fn warnings(film: &Gd<Control>, blend: Blend, shader_override: &Option<Gd<Shader>>) -> PackedStringArray {
    let Some(viewport) = film.get_viewport() else { return PackedStringArray::new() };
    let warnings = [
        (Area::of(film).is_none(), "The film has no area. Give it or its parent a size, or put it in a CanvasLayer."),
        (
            film.get_parent().is_some_and(|parent| parent.is_class("Light3D") || parent.is_class("Light2D")),
            "Under a light, the film covers the whole screen. To age a projected picture, set the light's Film Stock.",
        ),
        (
            blend == Blend::Full && is_grouped(film),
            "Inside a CanvasGroup or Clip Children, the film can't read the picture and only multiplies. \
             Set Blend to Multiply, or draw the picture and the film in a SubViewport.",
        ),
        (
            blend == Blend::Full && !is_grouped(film) && Screen::of(viewport).is_transparent(),
            "The full blend makes this transparent viewport opaque. Set Blend to Multiply.",
        ),
        (
            film.get_mouse_filter() == MouseFilter::STOP,
            "The film stops the mouse from reaching what is under it. Set Mouse > Filter to Ignore.",
        ),
        (film.get_material().is_some(), "Material has no effect on the film. Use Shader Override."),
        (
            Checks::is_unusable_override(shader_override),
            "Shader Override is ignored. Start it with `shader_type canvas_item;`.",
        ),
    ];
    warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| GString::from(text)).collect()
}
