//! The meshes whose pixels the depth buffer tells wrongly of: blended ones, and those with Z Clip Scale.

use std::collections::BTreeMap;

use godot::prelude::*;

use super::mesh_box::MeshBox;
use super::special_meshes::MeshTraits;

/// Each is looked at on every frame, so there are only this many of a kind.
const MOST: usize = 128;
/// An animated mesh may reach this many times as far as its bounds do.
const REACH: f32 = 1.5;
/// The uniform of `projector_z_clip.gdshaderinc` that changes no depth.
pub const NO_Z_CLIP: Vector2 = Vector2::new(2.0, 1.0);

#[derive(Default)]
pub struct WatchedMeshes {
    /// For each, whether it turns to face the camera.
    blended: BTreeMap<InstanceId, bool>,
    z_clip_scales: BTreeMap<InstanceId, f32>,
}

impl WatchedMeshes {
    pub fn note(&mut self, mesh: InstanceId, traits: &MeshTraits) {
        note(&mut self.blended, mesh, traits.is_blended.then_some(traits.is_billboard));
        note(&mut self.z_clip_scales, mesh, traits.z_clip_scale);
    }

    pub fn forget_freed(&mut self) {
        self.blended.retain(|mesh, _| mesh.lookup_validity());
        self.z_clip_scales.retain(|mesh, _| mesh.lookup_validity());
    }

    pub fn blended(&self, scenario: Rid) -> Vec<MeshBox> {
        let mut boxes = Vec::new();
        for (&mesh, &is_billboard) in &self.blended {
            if let Some(found) = MeshBox::of(mesh, scenario) {
                boxes.push(if is_billboard { found.turned_any_way() } else { found });
            }
        }
        boxes
    }

    /// The uniform of `projector_z_clip.gdshaderinc` for a perspective view from `eye`. It undoes one scale: that of the
    /// nearest mesh.
    pub fn z_clip(&self, scenario: Rid, eye: Vector3, near: f32, far: f32) -> Vector2 {
        let from_world = Transform3D::IDENTITY.translated(-eye);
        let mut reaches = Vec::new();
        for (&mesh, &scale) in &self.z_clip_scales {
            if let Some(found) = MeshBox::of(mesh, scenario) {
                let reach = found.corners(from_world).iter().map(|corner| corner.length()).fold(near, f32::max);
                reaches.push((reach * REACH, scale));
            }
        }
        let Some(&(_, scale)) = reaches.iter().min_by(|a, b| a.0.total_cmp(&b.0)) else { return NO_Z_CLIP };
        let reach = reaches.iter().filter(|other| other.1 == scale).map(|other| other.0).fold(near, f32::max);
        let depth = (near * (far - reach) / (reach * (far - near))).max(0.0);
        Vector2::new(1.0 - scale + scale * depth, 1.0 / scale)
    }
}

fn note<T>(meshes: &mut BTreeMap<InstanceId, T>, mesh: InstanceId, value: Option<T>) {
    meshes.remove(&mesh);
    if let Some(value) = value
        && meshes.len() < MOST
    {
        meshes.insert(mesh, value);
    }
}
