//! Shows a projector's frame in the 3D editor.

use godot::classes::{EditorInterface, EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin};
use godot::prelude::*;

use crate::projector::{ProjectorDirectionalLight, ProjectorSpotLight};

const CLASSES: [&str; 2] = ["ProjectorSpotLight", "ProjectorDirectionalLight"];
const MATERIAL: &str = "frame";

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct LimelightProjectorGizmos {
    has_material: bool,
    base: Base<EditorNode3DGizmoPlugin>,
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for LimelightProjectorGizmos {
    fn get_gizmo_name(&self) -> GString {
        "ProjectorSpotLight".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| CLASSES.iter().any(|&class| node.is_class(class)))
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        if !self.has_material {
            self.has_material = true;
            self.base_mut().create_material(MATERIAL, Color::from_rgb(0.75, 1.0, 0.35));
        }
        let Some(node) = gizmo.get_node_3d() else { return };
        let Some(material) = self.base_mut().get_material_ex(MATERIAL).gizmo(&gizmo).done() else { return };
        gizmo.add_lines(&PackedVector3Array::from(outline(node)), &material);
    }
}

fn outline(node: Gd<Node3D>) -> Vec<Vector3> {
    match node.try_cast::<ProjectorSpotLight>() {
        Ok(spot) => spot.bind().outline(),
        Err(node) => node.cast::<ProjectorDirectionalLight>().bind().outline(),
    }
}

/// Gives the open scene's projectors their gizmos again. A hot reload takes ours away, and a node asks for gizmos only
/// while it has none.
pub fn renew_in_open_scene() {
    let Some(scene) = EditorInterface::singleton().get_edited_scene_root() else { return };
    let mut projectors = Array::new();
    for class in CLASSES {
        projectors.extend_array(&scene.find_children_ex("*").type_(class).done());
        if scene.is_class(class) {
            projectors.push(&scene);
        }
    }
    for node in projectors.iter_shared() {
        let mut projector = node.cast::<Node3D>();
        projector.clear_gizmos();
        projector.update_gizmos();
    }
}
