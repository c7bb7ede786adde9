//! What only the editor loads. The plugin registers itself, so there is nothing to enable.

mod export;
mod new_projector;
mod projector_gizmo;
mod samples;
mod stock_picker;

use export::LimelightExportCheck;
use godot::classes::{EditorPlugin, IEditorPlugin};
use godot::prelude::*;
use new_projector::LimelightNewProjectors;
use projector_gizmo::LimelightProjectorGizmos;
use stock_picker::LimelightFilmInspector;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct LimelightEditorPlugin {
    parts: Option<(Gd<LimelightProjectorGizmos>, Gd<LimelightFilmInspector>, Gd<LimelightExportCheck>)>,
    new_projectors: Option<Gd<LimelightNewProjectors>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for LimelightEditorPlugin {
    fn enter_tree(&mut self) {
        crate::film::register_setting();
        crate::projector::register_setting();
        self.new_projectors = Some(LimelightNewProjectors::start());
        let (gizmos, inspector) = (LimelightProjectorGizmos::new_gd(), LimelightFilmInspector::new_gd());
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.base_mut().add_inspector_plugin(&inspector);
        let export_check = LimelightExportCheck::new_gd();
        self.base_mut().add_export_plugin(&export_check);
        self.parts = Some((gizmos, inspector, export_check));
        projector_gizmo::renew_in_open_scene();
    }

    fn exit_tree(&mut self) {
        self.new_projectors = None;
        if let Some((gizmos, inspector, export_check)) = self.parts.take() {
            self.base_mut().remove_export_plugin(&export_check);
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            self.base_mut().remove_inspector_plugin(&inspector);
        }
    }
}
