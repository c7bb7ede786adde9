//! Draws the scratches, blotches, dust and hairs of one frame, each as a small quad.

use glam::{Vec2, Vec4};
use godot::prelude::*;
use limelight_core::film::DamageMark;
use limelight_core::film::mask_layout::{BLOTCH_WINDOW, SCRATCH_WINDOW};

use super::state::FilmState;
use super::textures::DamageMask;
use crate::render::warm_up::Geometry;
use crate::render::{Item, Pass, server, vec2, vector2};

/// The marks' kind of geometry, for compiling their pipelines in advance.
pub const TRIANGLES: Geometry = Geometry("marks", |item| {
    let points = vec![Vector2::ZERO, Vector2::RIGHT * 4.0, Vector2::DOWN * 4.0];
    add_triangles(item, vec![0, 1, 2], points, vec![Vector2::ZERO; 3]);
    Box::new(())
});

pub fn draw_marks(pass: &mut Pass, marks: &[&DamageMark], mask: &DamageMask, state: &FilmState) {
    // Marks are measured in picture heights, from the middle.
    let size = vec2(state.picture.size);
    let middle = size / size.y / 2.0;
    let (mut points, mut uvs, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    let (mut looks, mut axes, mut centers) = (Vec::new(), Vec::new(), Vec::new());
    for (index, mark) in (0..).zip(marks) {
        points.extend(mark.corners(state.view.art_pixel).map(|corner| vector2((middle + corner) * size.y)));
        // The UV tells the shader which mark a quad is.
        uvs.extend([Vector2::new(index as f32, 0.0); 4]);
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corner + 4 * index));
        looks.push(Vec4::new(f32::from(mark.shape as u8), mark.opacity, mark.variation.x, mark.variation.y));
        axes.push(Vec4::from_array(mark.axes().inverse().to_cols_array()));
        centers.push(middle + mark.center);
    }
    let Pass { item, material } = pass;
    item.clear();
    add_triangles(item, indices, points, uvs);
    material.set("marks", looks);
    material.set("mark_axes", axes);
    material.set("mark_centers", centers);
    material.set("picture_height", size.y);
    material.set("art_pixel", state.view.art_pixel.unwrap_or(0.0));
    material.set("damage_mask", mask.texture.to_variant());
    material.set("mask_windows", Vec2::new(SCRATCH_WINDOW, BLOTCH_WINDOW));
    material.set("linear_canvas", state.linear);
}

fn add_triangles(item: &Item, indices: Vec<i32>, points: Vec<Vector2>, uvs: Vec<Vector2>) {
    let colors = PackedColorArray::from([Color::TRANSPARENT_WHITE]);
    server()
        .canvas_item_add_triangle_array_ex(item.rid(), &indices.into(), &points.into(), &colors)
        .uvs(&uvs.into())
        .done();
}
