//! The bounds of what a node and its descendants draw. A texture or a mesh may be a script that frees
//! any node when asked for its size, so nodes are held by id and asked first.

use godot::classes::{
    AnimatedSprite2D, CanvasItem, Control, CpuParticles3D, GeometryInstance3D, GpuParticles3D, Line2D, Mesh,
    MeshInstance2D, MeshInstance3D, Polygon2D, Sprite2D, Texture2D,
};
use godot::prelude::*;

/// How many of a target's nodes are measured. More would take too long on every frame.
const MOST_NODES: usize = 256;

/// For each target, the eight corners of a box for each part, in the target's own coordinates.
#[derive(Default)]
pub struct Outlines(Vec<(InstanceId, Vec<Vector3>)>);

impl Outlines {
    /// Runs users' code.
    pub fn measure(targets: Vec<InstanceId>) -> Self {
        Self(targets.into_iter().map(|target| (target, corners(target))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, target: InstanceId) -> &[Vector3] {
        self.0.iter().find(|(id, _)| *id == target).map_or(&[], |(_, corners)| corners)
    }
}

fn corners(target: InstanceId) -> Vec<Vector3> {
    let mut parts = vec![(target, Transform3D::IDENTITY)];
    let mut corners = Vec::new();
    for index in 0..MOST_NODES {
        let Some(&(id, transform)) = parts.get(index) else { break };
        let Ok(node) = Gd::<Node>::try_from_instance_id(id) else { continue };
        let count = node.get_child_count().min(MOST_NODES as i32);
        for child in (0..count).filter_map(|index| node.get_child(index)) {
            if let Some(local) = carried_transform(&node, &child) {
                parts.push((child.instance_id(), transform * local));
            }
        }
        if let Some(bounds) = own_bounds(node).filter(|bounds| bounds.is_finite() && bounds.size != Vector3::ZERO) {
            let pick = |corner: u8| Vector3::from_array([1, 2, 4].map(|bit| f32::from(corner & bit != 0)));
            corners.extend((0..8).map(|corner| transform * (bounds.position + bounds.size * pick(corner))));
        }
    }
    corners
}

/// `None` unless the child shows, and moves with its parent.
fn carried_transform(parent: &Gd<Node>, child: &Gd<Node>) -> Option<Transform3D> {
    if parent.is_class("Node3D") {
        let child = child.clone().try_cast::<Node3D>().ok()?;
        return if child.is_visible() && !child.is_set_as_top_level() { Some(child.get_transform()) } else { None };
    }
    let child = child.clone().try_cast::<CanvasItem>().ok()?;
    if !child.is_visible() || child.is_set_as_top_level() {
        return None;
    }
    let flat = child.get_transform();
    let basis = Basis::from_cols(lifted(flat.a), lifted(flat.b), Vector3::BACK);
    Some(Transform3D::new(basis, lifted(flat.origin)))
}

fn own_bounds(node: Gd<Node>) -> Option<Aabb> {
    match_class! { node,
        sprite @ Sprite2D => {
            let frames = Vector2i::new(sprite.get_hframes(), sprite.get_vframes()).to_vector2();
            let region = if sprite.is_region_enabled() { Some(sprite.get_region_rect().size) } else { None };
            let (offset, is_centered, texture) = (sprite.get_offset(), sprite.is_centered(), sprite.get_texture()?);
            Some(sprite_bounds(region.unwrap_or_else(|| texture.get_size()) / frames, offset, is_centered))
        },
        sprite @ AnimatedSprite2D => {
            let (offset, is_centered) = (sprite.get_offset(), sprite.is_centered());
            Some(sprite_bounds(current_frame(&sprite)?.get_size(), offset, is_centered))
        },
        polygon @ Polygon2D => {
            let bounds = around(polygon.get_polygon().as_slice())?;
            Some(Aabb::new(bounds.position + lifted(polygon.get_offset()), bounds.size))
        },
        line @ Line2D => Some(around(line.get_points().as_slice())?.grow(line.get_width() / 2.0)),
        control @ Control => Some(Aabb::new(Vector3::ZERO, lifted(control.get_size()))),
        instance @ MeshInstance2D => instance.get_mesh().as_ref().map(mesh_bounds),
        instance @ MeshInstance3D => instance.get_mesh().as_ref().map(mesh_bounds),
        // Their boxes are for culling, and far larger than what shows.
        _ @ GpuParticles3D => None,
        _ @ CpuParticles3D => None,
        geometry @ GeometryInstance3D => Some(geometry.get_aabb()),
        _ => None,
    }
}

fn current_frame(sprite: &Gd<AnimatedSprite2D>) -> Option<Gd<Texture2D>> {
    let animation = sprite.get_animation();
    let frames = sprite.get_sprite_frames().filter(|frames| frames.has_animation(&animation))?;
    frames.get_frame_texture(&animation, sprite.get_frame())
}

fn mesh_bounds(mesh: &Gd<Mesh>) -> Aabb {
    mesh.get_aabb()
}

fn sprite_bounds(size: Vector2, offset: Vector2, is_centered: bool) -> Aabb {
    Aabb::new(lifted(if is_centered { offset - size / 2.0 } else { offset }), lifted(size))
}

fn around(points: &[Vector2]) -> Option<Aabb> {
    let near = points.iter().copied().reduce(Vector2::coord_min)?;
    let far = points.iter().copied().reduce(Vector2::coord_max)?;
    Some(Aabb::new(lifted(near), lifted(far - near)))
}

fn lifted(point: Vector2) -> Vector3 {
    Vector3::new(point.x, point.y, 0.0)
}
