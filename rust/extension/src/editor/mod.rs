//! What only the editor loads. The plugin registers itself, so there is nothing to enable.

mod corner_handles;
mod export;
mod film_preview;
mod inspector_menu;
mod mesh_ray;
mod new_projector;
mod projector_gizmo;
mod projector_presets;
mod samples;
mod stock_picker;
mod sun_presets;

use corner_handles::LimelightCornerHandles;
use export::LimelightExportCheck;
use godot::classes::{EditorInspectorPlugin, EditorPlugin, IEditorPlugin};
use godot::prelude::*;
use new_projector::LimelightNewProjectors;
use projector_gizmo::LimelightProjectorGizmos;
use projector_presets::LimelightProjectorInspector;
use stock_picker::LimelightFilmInspector;
use sun_presets::LimelightSunInspector;

/// What the plugin adds to the editor, and takes away again when it exits.
struct EditorParts {
    corner_handles: Gd<LimelightCornerHandles>,
    gizmos: Gd<LimelightProjectorGizmos>,
    inspectors: [Gd<EditorInspectorPlugin>; 3],
    export_check: Gd<LimelightExportCheck>,
    _new_projectors: Gd<LimelightNewProjectors>,
}

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct LimelightEditorPlugin {
    parts: Option<EditorParts>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl LimelightEditorPlugin {
    /// The help of our classes, from which the manual's reference is made. The engine gives scripts no way to read it.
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
        let parts = EditorParts {
            corner_handles: LimelightCornerHandles::new_gd(),
            gizmos: LimelightProjectorGizmos::new_gd(),
            inspectors: [
                LimelightFilmInspector::new_gd().upcast(),
                LimelightProjectorInspector::new_gd().upcast(),
                LimelightSunInspector::new_gd().upcast(),
            ],
            export_check: LimelightExportCheck::new_gd(),
            _new_projectors: LimelightNewProjectors::start(),
        };
        self.base_mut().add_node_3d_gizmo_plugin(&parts.corner_handles);
        self.base_mut().add_node_3d_gizmo_plugin(&parts.gizmos);
        for inspector in &parts.inspectors {
            self.base_mut().add_inspector_plugin(inspector);
        }
        self.base_mut().add_export_plugin(&parts.export_check);
        self.parts = Some(parts);
        projector_gizmo::renew_in_open_scene();
    }

    fn exit_tree(&mut self) {
        let Some(parts) = self.parts.take() else { return };
        self.base_mut().remove_export_plugin(&parts.export_check);
        self.base_mut().remove_node_3d_gizmo_plugin(&parts.corner_handles);
        self.base_mut().remove_node_3d_gizmo_plugin(&parts.gizmos);
        for inspector in &parts.inspectors {
            self.base_mut().remove_inspector_plugin(inspector);
        }
    }
}
