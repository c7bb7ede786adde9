//! Any number of copies of one picture, in one draw call.

use glam::Vec2;
use godot::classes::ArrayMesh;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::rendering_server::{CanvasItemTextureFilter as Filter, MultimeshTransformFormat};
use godot::prelude::*;

use crate::focus::overlay::textures::Sprite;
use crate::render::warm_up::Geometry;
use crate::render::{Item, LastValue, Owned, server};

/// Two rows of a transform, and a colour.
type Instance = [f32; 12];
const EVERYWHERE: f32 = 1e6;

/// For compiling its pipeline in advance.
pub const GEOMETRY: Geometry = Geometry("markers", |item| {
    let mut batch = Batch::new(item.rid(), 0);
    batch.add(Vec2::ONE, Vec2::ONE, Vec2::X, Color::WHITE);
    batch.send(Sprite { sheet: Rid::Invalid, region: glam::Vec4::ONE, size: Vec2::ONE }, false);
    Box::new(batch)
});

pub struct Batch {
    item: Item,
    multimesh: Owned,
    mesh: Gd<ArrayMesh>,
    look: LastValue<(Rid, glam::Vec4, bool)>,
    copies: Vec<Instance>,
    sent: Vec<Instance>,
    capacity: usize,
}

impl Batch {
    pub fn new(parent: Rid, index: i32) -> Self {
        let (item, multimesh) = (Item::new(parent, index), Owned(server().multimesh_create()));
        let everywhere = Rect2::new(Vector2::splat(-EVERYWHERE), Vector2::splat(2.0 * EVERYWHERE));
        server().canvas_item_set_custom_rect_ex(item.rid(), true).rect(everywhere).done();
        Self {
            item,
            multimesh,
            mesh: ArrayMesh::new_gd(),
            look: LastValue::default(),
            copies: Vec::new(),
            sent: Vec::new(),
            capacity: 0,
        }
    }

    /// `x_axis` is a unit vector.
    pub fn add(&mut self, center: Vec2, size: Vec2, x_axis: Vec2, color: Color) {
        let (x, y) = (x_axis * size.x, x_axis.perp() * size.y);
        self.copies.push([x.x, y.x, 0.0, center.x, x.y, y.y, 0.0, center.y, color.r, color.g, color.b, color.a]);
    }

    /// Shows what has been added since the last call. Returns whether there was anything.
    pub fn send(&mut self, sprite: Sprite, is_nearest: bool) -> bool {
        let (mut server, multimesh) = (server(), self.multimesh.0);
        self.item.show(!self.copies.is_empty());
        if self.look.changes_to(&(sprite.sheet, sprite.region, is_nearest)) {
            let mesh = quad(sprite);
            server.multimesh_set_mesh(multimesh, mesh.get_rid());
            self.mesh = mesh;
            server.canvas_item_clear(self.item.rid());
            server.canvas_item_add_multimesh_ex(self.item.rid(), multimesh).texture(sprite.sheet).done();
            server.canvas_item_set_default_texture_filter(
                self.item.rid(),
                if is_nearest { Filter::NEAREST } else { Filter::LINEAR_WITH_MIPMAPS },
            );
        }
        if self.copies != self.sent && !self.copies.is_empty() {
            if self.copies.len() > self.capacity || self.copies.len() * 4 < self.capacity {
                self.capacity = self.copies.len() + self.copies.len() / 4 + 1;
                server
                    .multimesh_allocate_data_ex(multimesh, self.capacity as i32, MultimeshTransformFormat::TRANSFORM_2D)
                    .color_format(true)
                    .done();
                // Or the engine would work the bounds out on every frame.
                server.multimesh_set_custom_aabb(
                    multimesh,
                    Aabb::new(Vector3::splat(-EVERYWHERE), Vector3::splat(2.0 * EVERYWHERE)),
                );
            }
            let mut buffer = PackedFloat32Array::from(self.copies.as_flattened());
            buffer.resize(self.capacity * 12);
            // What a resize adds is not cleared in every version.
            buffer.as_mut_slice()[self.copies.len() * 12..].fill(0.0);
            server.multimesh_set_visible_instances(multimesh, self.copies.len() as i32);
            server.multimesh_set_buffer(multimesh, &buffer);
        }
        std::mem::swap(&mut self.copies, &mut self.sent);
        self.copies.clear();
        !self.sent.is_empty()
    }
}

/// One unit a side, around the origin.
fn quad(sprite: Sprite) -> Gd<ArrayMesh> {
    let corners =
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| Vector2::new(x, y));
    let (start, size) =
        (Vector2::new(sprite.region.x, sprite.region.y), Vector2::new(sprite.region.z, sprite.region.w));
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(
        ArrayType::VERTEX.ord() as usize,
        &PackedVector2Array::from(corners.map(|at| at - Vector2::splat(0.5))).to_variant(),
    );
    arrays.set(
        ArrayType::TEX_UV.ord() as usize,
        &PackedVector2Array::from(corners.map(|at| start + at * size)).to_variant(),
    );
    arrays.set(ArrayType::COLOR.ord() as usize, &PackedColorArray::from([Color::WHITE; 6]).to_variant());
    let mut mesh = ArrayMesh::new_gd();
    mesh.add_surface_from_arrays(PrimitiveType::TRIANGLES, &arrays);
    mesh
}
