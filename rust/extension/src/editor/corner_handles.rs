//! Handles in the 3D editor that pin the corners of a projector's frame.
//!
//! A handle sits where its corner lands on the scene's meshes, and goes to the point of them that is under the mouse.

use glam::Vec2;
use godot::classes::{Camera3D, EditorInterface, EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin};
use godot::prelude::*;

use super::mesh_ray::first_hit;
use crate::projector::ProjectorSpotLight;
use crate::render::{vec3, vector2, vector3};

const MATERIAL: &str = "handles";
const PROPERTY: &str = "frame_corners";
const NAMES: [&str; 4] = ["Top Left Corner", "Top Right Corner", "Bottom Right Corner", "Bottom Left Corner"];
/// What is nearer to the lens than this many metres is the projector's own housing.
const HOUSING: f32 = 0.3;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub struct LimelightCornerHandles {
    has_material: bool,
    base: Base<EditorNode3DGizmoPlugin>,
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for LimelightCornerHandles {
    fn get_gizmo_name(&self) -> GString {
        "ProjectorSpotLight Corners".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| node.try_cast::<ProjectorSpotLight>().is_ok())
    }

    fn redraw(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>) {
        let Some(mut gizmo) = gizmo else { return };
        gizmo.clear();
        let Some(light) = light_of(Some(&gizmo)).filter(is_selected) else { return };
        let Some(places) = handle_places(&light) else { return };
        if !self.has_material {
            self.has_material = true;
            // A diamond tells them from the handles of the light's range and angle.
            let theme = EditorInterface::singleton().get_editor_theme();
            let icon = theme.and_then(|theme| theme.get_icon("EditorPathSharpHandle", "EditorIcons"));
            self.base_mut().create_handle_material_ex(MATERIAL).texture(icon.as_ref()).done();
        }
        let Some(material) = self.base_mut().get_material_ex(MATERIAL).gizmo(&gizmo).done() else { return };
        gizmo.add_handles(&places.into(), &material, &PackedInt32Array::new());
    }

    fn get_handle_name(&self, _: Option<Gd<EditorNode3DGizmo>>, handle: i32, _: bool) -> GString {
        NAMES.get(handle as usize).copied().unwrap_or_default().into()
    }

    fn get_handle_value(&self, gizmo: Option<Gd<EditorNode3DGizmo>>, _: i32, _: bool) -> Variant {
        light_of(gizmo.as_ref()).map_or(Variant::nil(), |light| light.get(PROPERTY))
    }

    fn set_handle(
        &mut self,
        gizmo: Option<Gd<EditorNode3DGizmo>>,
        handle: i32,
        _: bool,
        camera: Option<Gd<Camera3D>>,
        mouse: Vector2,
    ) {
        let (Some(mut light), Some(camera)) = (light_of(gizmo.as_ref()), camera) else { return };
        if let Some(pins) = dragged_pins(&light, handle as usize, &camera, mouse) {
            light.set(PROPERTY, &PackedVector2Array::from(pins.map(vector2)).to_variant());
        }
    }

    fn commit_handle(&mut self, gizmo: Option<Gd<EditorNode3DGizmo>>, _: i32, _: bool, before: Variant, cancel: bool) {
        let Some(mut light) = light_of(gizmo.as_ref()) else { return };
        if cancel {
            light.set(PROPERTY, &before);
            return;
        }
        let Some(mut history) = EditorInterface::singleton().get_editor_undo_redo() else { return };
        let _reentrant = self.base_mut();
        history.create_action_ex("Pin Projector Corner").custom_context(&light).done();
        history.add_do_property(&light, PROPERTY, &light.get(PROPERTY));
        history.add_undo_property(&light, PROPERTY, &before);
        history.commit_action();
    }
}

fn light_of(gizmo: Option<&Gd<EditorNode3DGizmo>>) -> Option<Gd<ProjectorSpotLight>> {
    gizmo?.get_node_3d()?.try_cast().ok()
}

fn is_selected(light: &Gd<ProjectorSpotLight>) -> bool {
    let selection = EditorInterface::singleton().get_selection();
    selection.is_some_and(|selection| selection.get_selected_nodes().contains(&light.clone().upcast::<Node>()))
}

/// In the light's space. A corner that lands on nothing has its handle at the far end of the outline.
fn handle_places(light: &Gd<ProjectorSpotLight>) -> Option<[Vector3; 4]> {
    let pinning = light.bind().pinning()?;
    let place = light.get_global_transform();
    Some(pinning.rays().map(vector3).map(|ray| {
        let hit = first_hit(place * (ray * HOUSING), place.basis * ray).map(|point| point.distance_to(place.origin));
        ray * hit.unwrap_or(pinning.range).min(pinning.range)
    }))
}

/// `None` where the corner can't go.
fn dragged_pins(
    light: &Gd<ProjectorSpotLight>,
    corner: usize,
    camera: &Gd<Camera3D>,
    mouse: Vector2,
) -> Option<[Vec2; 4]> {
    let place = light.get_global_transform();
    let (origin, direction) = (camera.project_ray_origin(mouse), camera.project_ray_normal(mouse));
    let handle = *handle_places(light)?.get(corner)?;
    let pinning = light.bind().pinning()?;
    let to_light = place.affine_inverse();
    // Off the scene's meshes, it moves across the light at the depth that it has.
    let across = || Plane::new(Vector3::BACK, handle.z).intersect_ray(to_light * origin, to_light.basis * direction);
    let hit = first_hit(origin, direction).map(|point| to_light * point).filter(|point| point.length() < pinning.range);
    pinning.moved(corner, vec3(hit.or_else(across)?))
}
