//! What only the editor loads. The plugin registers itself, so there is nothing to enable.

mod export;
mod film_preview;
mod new_projector;
mod projector_gizmo;
mod projector_presets;
mod samples;
mod stock_picker;

use export::LimelightExportCheck;
use godot::classes::{EditorInspectorPlugin, EditorPlugin, IEditorPlugin, MenuButton};
use godot::prelude::*;
use new_projector::LimelightNewProjectors;
use projector_gizmo::LimelightProjectorGizmos;
use projector_presets::LimelightProjectorInspector;
use stock_picker::LimelightFilmInspector;

type Parts = (Gd<LimelightProjectorGizmos>, [Gd<EditorInspectorPlugin>; 2], Gd<LimelightExportCheck>);

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct LimelightEditorPlugin {
    parts: Option<Parts>,
    new_projectors: Option<Gd<LimelightNewProjectors>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl LimelightEditorPlugin {
    /// The manual's reference is made from this. The engine gives scripts no way to read an extension's help.
    #[func]
    fn get_help_xml() -> PackedStringArray {
        crate::property::help::pages().iter().map(GString::from).collect()
    }
}

#[godot_api]
impl IEditorPlugin for LimelightEditorPlugin {
    fn enter_tree(&mut self) {
        crate::film::register_setting();
        crate::projector::register_setting();
        self.new_projectors = Some(LimelightNewProjectors::start());
        let gizmos = LimelightProjectorGizmos::new_gd();
        let inspectors = [LimelightFilmInspector::new_gd().upcast(), LimelightProjectorInspector::new_gd().upcast()];
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        inspectors.iter().for_each(|inspector| self.base_mut().add_inspector_plugin(inspector));
        let export_check = LimelightExportCheck::new_gd();
        self.base_mut().add_export_plugin(&export_check);
        self.parts = Some((gizmos, inspectors, export_check));
        projector_gizmo::renew_in_open_scene();
    }

    fn exit_tree(&mut self) {
        self.new_projectors = None;
        if let Some((gizmos, inspectors, export_check)) = self.parts.take() {
            self.base_mut().remove_export_plugin(&export_check);
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            inspectors.iter().for_each(|inspector| self.base_mut().remove_inspector_plugin(inspector));
        }
    }
}

/// For the inspector. `on_chosen` is given the item's index.
fn menu_button(
    text: &str,
    tooltip: &str,
    items: impl IntoIterator<Item = GString>,
    on_chosen: &Callable,
) -> Gd<MenuButton> {
    let mut menu = MenuButton::new_alloc();
    menu.set_text(text);
    menu.set_tooltip_text(tooltip);
    menu.set_flat(false);
    menu.set_theme_type_variation("InspectorActionButton");
    if let Some(mut popup) = menu.get_popup() {
        items.into_iter().for_each(|item| popup.add_item(&item));
        popup.connect("index_pressed", on_chosen);
    }
    menu
}
