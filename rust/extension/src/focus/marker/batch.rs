//! Any number of copies of one picture, in one draw call.

use glam::{Vec2, Vec4};
use godot::classes::ArrayMesh;
use godot::classes::mesh::ArrayType;
use godot::classes::rendering_server::{CanvasItemTextureFilter as Filter, MultimeshTransformFormat};
use godot::prelude::*;

use crate::render::warm_up::Geometry;
use crate::render::{Item, LastValue, Owned, Sprite, server, triangle_mesh};

/// A copy takes two rows of a transform, and a colour.
const FLOATS_IN_A_COPY: usize = 12;
/// Half the side of bounds that hold every copy. With these given, the engine doesn't work them out on every frame.
const EVERYWHERE: f32 = 1e6;

/// A batch's kind of geometry, for compiling its pipeline in advance.
pub const GEOMETRY: Geometry = Geometry("markers", |item| {
    let mut batch = Batch::new(item.rid(), 0);
    batch.add(Vec2::ONE, Vec2::ONE, Vec2::X, Color::WHITE);
    batch.send(Sprite { sheet: Rid::Invalid, region: Vec4::ONE, size: Vec2::ONE }, false);
    Box::new(batch)
});

pub struct Batch {
    item: Item,
    multimesh: Owned,
    mesh: Option<Gd<ArrayMesh>>,
    /// The picture, and whether it is drawn unfiltered.
    look: LastValue<(Sprite, bool)>,
    copies: Vec<[f32; FLOATS_IN_A_COPY]>,
    sent: Vec<[f32; FLOATS_IN_A_COPY]>,
    /// The number of copies that the MultiMesh has room for.
    capacity: usize,
}

impl Batch {
    pub fn new(parent: Rid, index: i32) -> Self {
        let item = Item::new(parent, index);
        item.set_bounds(Rect2::default().grow(EVERYWHERE));
        Self {
            item,
            multimesh: Owned(server().multimesh_create()),
            mesh: None,
            look: LastValue::default(),
            copies: Vec::new(),
            sent: Vec::new(),
            capacity: 0,
        }
    }

    /// Adds a copy whose x axis points along the unit vector `x_axis`.
    pub fn add(&mut self, center: Vec2, size: Vec2, x_axis: Vec2, color: Color) {
        let (x, y) = (x_axis * size.x, x_axis.perp() * size.y);
        self.copies.push([x.x, y.x, 0.0, center.x, x.y, y.y, 0.0, center.y, color.r, color.g, color.b, color.a]);
    }

    /// Whether nothing has been added since the last `send`.
    pub fn is_empty(&self) -> bool {
        self.copies.is_empty()
    }

    /// Shows what has been added since the last call.
    pub fn send(&mut self, sprite: Sprite, is_nearest: bool) {
        self.item.show(!self.is_empty());
        if self.look.changes_to(&(sprite, is_nearest)) {
            self.send_look(sprite, is_nearest);
        }
        if self.copies != self.sent && !self.is_empty() {
            self.send_copies();
        }
        std::mem::swap(&mut self.copies, &mut self.sent);
        self.copies.clear();
    }

    fn send_look(&mut self, sprite: Sprite, is_nearest: bool) {
        let mut server = server();
        let mesh = quad(sprite);
        server.multimesh_set_mesh(self.multimesh.0, mesh.get_rid());
        self.mesh = Some(mesh);
        self.item.clear();
        server.canvas_item_add_multimesh_ex(self.item.rid(), self.multimesh.0).texture(sprite.sheet).done();
        let filter = if is_nearest { Filter::NEAREST } else { Filter::LINEAR_WITH_MIPMAPS };
        server.canvas_item_set_default_texture_filter(self.item.rid(), filter);
    }

    fn send_copies(&mut self) {
        let mut server = server();
        let (multimesh, count) = (self.multimesh.0, self.copies.len());
        if count > self.capacity || count * 4 < self.capacity {
            self.capacity = count + count / 4 + 1;
            server
                .multimesh_allocate_data_ex(multimesh, self.capacity as i32, MultimeshTransformFormat::TRANSFORM_2D)
                .color_format(true)
                .done();
            server.multimesh_set_custom_aabb(multimesh, Aabb::default().grow(EVERYWHERE));
        }
        let mut buffer = PackedFloat32Array::from(self.copies.as_flattened());
        buffer.resize(self.capacity * FLOATS_IN_A_COPY);
        // What a resize adds is not cleared in every version.
        buffer.as_mut_slice()[count * FLOATS_IN_A_COPY..].fill(0.0);
        server.multimesh_set_visible_instances(multimesh, count as i32);
        server.multimesh_set_buffer(multimesh, &buffer);
    }
}

/// A square around the origin, one unit on a side, that shows the sprite.
fn quad(sprite: Sprite) -> Gd<ArrayMesh> {
    let corners =
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| Vector2::new(x, y));
    let start = Vector2::new(sprite.region.x, sprite.region.y);
    let size = Vector2::new(sprite.region.z, sprite.region.w);
    triangle_mesh(&[
        (ArrayType::VERTEX, PackedVector2Array::from(corners.map(|at| at - Vector2::splat(0.5))).to_variant()),
        (ArrayType::TEX_UV, PackedVector2Array::from(corners.map(|at| start + at * size)).to_variant()),
        (ArrayType::COLOR, PackedColorArray::from([Color::WHITE; 6]).to_variant()),
    ])
}
