//! The inspector of a ProjectorSpotLight: a menu that sets it up for one job.

use godot::classes::{EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin};
use godot::global::type_convert;
use godot::prelude::*;

use super::inspector_menu::menu_button;
use crate::film::FilmStock;

const NAMES: [&str; 4] = ["Cinema", "Slide", "Torch", "Monitor"];
const STOCKS: [Option<&str>; 4] = [Some("35mm"), None, None, None];
const COLORS: [Color; 4] =
    [Color::WHITE, Color::from_rgb(1.0, 0.95, 0.86), Color::from_rgb(1.0, 0.96, 0.9), Color::from_rgb(0.88, 0.95, 1.0)];
/// Each property, with its value in each preset. Every preset sets them all, so that none leaves anything of another.
/// The angle, the range and the aspect are the user's aim, and no preset has them.
const NUMBERS: [(&str, [f64; 4]); 13] = [
    ("light_energy", [5.0, 4.0, 5.0, 2.5]),
    ("spot_attenuation", [0.5, 0.6, 0.9, 1.0]),
    ("frame_shape", [0.0, 0.0, 1.0, 0.0]),
    ("frame_softness", [0.02, 0.03, 0.55, 0.9]),
    ("frame_defocus", [0.0, 0.0, 0.1, 1.0]),
    ("beam_enabled", [1.0, 1.0, 1.0, 0.0]),
    ("beam_density", [0.5, 0.25, 0.1, 0.25]),
    ("beam_dust", [0.6, 0.7, 0.8, 0.5]),
    ("beam_length", [0.0, 0.0, 9.0, 0.0]),
    ("beam_near_fade", [2.0, 1.0, 3.0, 0.0]),
    ("beam_lens_radius", [0.04, 0.025, 0.03, 0.0]),
    ("bounce_energy", [3.0, 2.0, 1.5, 1.0]),
    ("lens_glare", [1.0, 0.8, 1.0, 0.0]),
];

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct LimelightProjectorInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for LimelightProjectorInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.is_class("ProjectorSpotLight"))
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let on_chosen = self.base().callable("_on_preset_chosen").bind(vslice![object]);
        let tooltip = "Sets the light, its frame, its beam and its spill for one job. Its source and its aim stay.";
        let menu = menu_button("Use Preset...", tooltip, &NAMES.map(GString::from), &on_chosen);
        self.base_mut().add_custom_control(&menu);
    }
}

#[godot_api]
impl LimelightProjectorInspector {
    #[func]
    fn _on_preset_chosen(index: u8, light: Gd<Object>) {
        let index = usize::from(index);
        let Some(name) = NAMES.get(index) else { return };
        let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo() else { return };
        history.create_action_ex(&format!("Use Projector Preset {name}")).custom_context(&light).done();
        for (property, value) in preset_values(index, &light) {
            history.add_do_property(&light, property, &value);
            history.add_undo_property(&light, property, &light.get(property));
        }
        history.commit_action();
    }
}

/// The properties that a preset sets, with values of the types that the light has for them.
fn preset_values(index: usize, light: &Gd<Object>) -> Vec<(&'static str, Variant)> {
    let mut values = Vec::new();
    for (property, numbers) in NUMBERS {
        let property_type = light.get(property).get_type();
        values.push((property, type_convert(&numbers[index].to_variant(), property_type.ord().into())));
    }
    values.push(("light_color", COLORS[index].to_variant()));
    let stock = STOCKS[index].map(|name| FilmStock::built_in(name.into()));
    values.push(("film_stock", stock.to_variant()));
    values
}
