//! The inspector of a ProjectorDirectionalLight: a menu that gives it a picture, and the frame that suits that.

use godot::classes::{EditorInspectorPlugin, EditorInterface, IEditorInspectorPlugin};
use godot::prelude::*;

use super::inspector_menu::menu_button;
use crate::projector::ProjectorDirectionalLight;

/// The patterns in order, without the first, which is none.
const NAMES: [&str; 3] = ["Clouds", "Caustics", "Window"];

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorInspectorPlugin)]
pub struct LimelightSunInspector {
    base: Base<EditorInspectorPlugin>,
}

#[godot_api]
impl IEditorInspectorPlugin for LimelightSunInspector {
    fn can_handle(&self, object: Option<Gd<Object>>) -> bool {
        object.is_some_and(|object| object.is_class("ProjectorDirectionalLight"))
    }

    fn parse_begin(&mut self, object: Option<Gd<Object>>) {
        let on_chosen = self.base().callable("_on_preset_chosen").bind(vslice![object]);
        let tooltip = "Sets a picture and the frame that suits it. A source of your own stays, and is shown instead.";
        let menu = menu_button("Use Preset...", tooltip, &NAMES.map(GString::from), &on_chosen);
        self.base_mut().add_custom_control(&menu);
    }
}

#[godot_api]
impl LimelightSunInspector {
    #[func]
    fn _on_preset_chosen(index: u8, light: Gd<ProjectorDirectionalLight>) {
        let Some(name) = NAMES.get(usize::from(index)) else { return };
        let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo() else { return };
        history.create_action_ex(&format!("Use Projector Preset {name}")).custom_context(&light).done();
        for (property, value) in ProjectorDirectionalLight::preset(&light, i32::from(index) + 1) {
            history.add_do_property(&light, property, &value);
            history.add_undo_property(&light, property, &light.get(property));
        }
        history.commit_action();
    }
}
