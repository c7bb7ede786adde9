//! What is drawn beside the pass over the picture: the marks before it, and events after it.

use glam::Vec2;
use godot::classes::Texture;
use godot::prelude::*;
use limelight_core::film::mask_layout::{BLOTCH_WINDOW, SCRATCH_WINDOW};
use limelight_core::film::{DamageMark, EventFrame, FilmFrame};

use super::state::FilmState;
use crate::render::warm_up::Geometry;
use crate::render::{Item, Material, Program, server, vec2, vector2};

/// As marks are drawn.
pub const TRIANGLES: Geometry = Geometry("marks", |item| {
    add_triangles(
        item,
        vec![0, 1, 2],
        vec![Vector2::ZERO, Vector2::RIGHT * 4.0, Vector2::DOWN * 4.0],
        vec![Vector2::ZERO; 3],
    );
    Box::new(())
});

fn add_triangles(item: &Item, indices: Vec<i32>, points: Vec<Vector2>, uvs: Vec<Vector2>) {
    let colors = PackedColorArray::from([Color::TRANSPARENT_WHITE]);
    server()
        .canvas_item_add_triangle_array_ex(item.rid(), &indices.into(), &points.into(), &colors)
        .uvs(&uvs.into())
        .done();
}

/// An item and its material. They are made when first needed, which spares most stocks some shaders.
pub struct Layer {
    parent: Rid,
    index: i32,
    program: Program,
    made: Option<(Item, Material)>,
}

impl Layer {
    pub fn new(parent: Rid, index: i32, program: Program) -> Self {
        Self { parent, index, program, made: None }
    }

    pub fn hide(&mut self) {
        self.made.iter_mut().for_each(|(item, _)| item.show(false));
    }

    /// Shows it on these rectangles.
    pub fn cover(&mut self, rects: &[Rect2]) -> (&Item, &mut Material) {
        let (item, material) = self.made.get_or_insert_with(|| {
            let (item, material) = (Item::new(self.parent, self.index), Material::new(self.program));
            item.set_material(material.rid());
            (item, material)
        });
        item.show(true);
        item.cover(rects);
        (item, material)
    }
}

pub fn draw_marks(layer: &mut Layer, marks: &[&DamageMark], mask: &Gd<Texture>, state: &FilmState) {
    if marks.is_empty() {
        return layer.hide();
    }
    let size = vec2(state.picture.size);
    let middle = size / size.y / 2.0;
    let (mut points, mut uvs, mut indices) = (Vec::new(), Vec::new(), Vec::new());
    for (index, mark) in (0..).zip(marks) {
        points.extend(mark.corners(state.view.art_pixel).map(|corner| vector2((middle + corner) * size.y)));
        uvs.extend([Vector2::new(index as f32, 0.0); 4]);
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corner + 4 * index));
    }
    let (item, material) = layer.cover(&[]);
    add_triangles(item, indices, points, uvs);

    let each = |value: fn(&DamageMark) -> [f32; 4]| -> Vec<glam::Vec4> {
        marks.iter().map(|mark| glam::Vec4::from_array(value(mark))).collect()
    };
    material.set("marks", each(|mark| [f32::from(mark.shape as u8), mark.opacity, mark.variation.x, mark.variation.y]));
    material.set("mark_axes", each(|mark| mark.axes().inverse().to_cols_array()));
    material.set("mark_centers", marks.iter().map(|mark| middle + mark.center).collect::<Vec<_>>());
    material.set("picture_height", size.y);
    material.set("art_pixel", state.view.art_pixel.unwrap_or(0.0));
    material.set("damage_mask", mask.to_variant());
    material.set("mask_windows", Vec2::new(SCRATCH_WINDOW, BLOTCH_WINDOW));
    material.set("linear_canvas", state.linear);
}

pub fn draw_event(layer: &mut Layer, frame: &FilmFrame, state: &FilmState) {
    let Some(EventFrame { event, roll, place, opacity, spread, variation, .. }) = state.event else {
        return layer.hide();
    };
    let (_, material) = layer.cover(&[Rect2::new(Vector2::ZERO, state.picture.size)]);
    set_picture_uniforms(material, frame, state);
    material.set("event", event as i32);
    material.set("event_place", place);
    material.set("event_opacity", opacity);
    material.set("event_variation", variation);
    material.set("burn_spread", spread);
    material.set("roll", roll);
}

/// What the pass and the events both know of the picture.
pub fn set_picture_uniforms(material: &mut Material, frame: &FilmFrame, state: &FilmState) {
    material.set("picture_size", state.picture.size);
    material.set("linear_canvas", state.linear);
    material.set("art_pixel", state.view.art_pixel.unwrap_or(0.0));
    material.set("gate_strength", frame.stock.gate_strength);
    material.set("gate_closing", state.view.intensity);
    material.set("gate_radius", frame.gate_radius(state.view.aspect));
    material.set("frame_pitch", state.event.as_ref().map_or(1.0, |event| event.pitch));
}
