//! Draws a frame of film: the marks first, then one pass over the picture, which sways and tones them too.

use glam::{Vec2, Vec3};
use godot::classes::Shader;
use godot::prelude::*;
use limelight_core::blur::BlurPlan;
use limelight_core::film::mask_layout::{BLOTCH_WINDOW, SCRATCH_WINDOW};
use limelight_core::film::{FilmFrame, Grade, Grain, MAX_MARKS, Mark, REFERENCE_HEIGHT, Screening, Stock};

use super::damage_mask::{DamageMask, MaskSource};
use crate::node::Checks;
use crate::render::{Item, LastValue, Material, Program, renderer, server, vec2, vector2};

/// In picture heights.
const HALATION_SIGMA: f32 = 0.013;
const MAX_SOFTNESS: f32 = 2.0 / REFERENCE_HEIGHT;

/// All that the picture depends on.
#[derive(Clone, PartialEq)]
pub struct Showing {
    pub stock: Stock,
    pub damage_mask: MaskSource,
    pub screening: Screening,
    pub frame: i64,
    pub multiply: bool,
    pub shader_override: Option<Gd<Shader>>,
    pub size: Vector2,
    /// From the picture to the node.
    pub transform: Transform2D,
    /// In pixels.
    pub target_size: Vector2,
    pub linear: bool,
    pub copy_after: bool,
}

impl Showing {
    fn program(&self) -> Program {
        match (self.multiply, self.stock.halation_strength > 0.0) {
            (true, _) => Program("film_multiply.gdshader"),
            (false, false) => Program("film_full.gdshader"),
            (false, true) => Program("film_halation.gdshader"),
        }
    }
}

pub struct Print {
    dark_marks: Layer,
    /// Most stocks have none, and are spared its shader.
    light_marks: Option<Layer>,
    copy_before: Item,
    pass: Layer,
    copy_after: Item,
    root: Item,
    mask: Option<DamageMask>,
    shown: LastValue<Showing>,
}

struct Layer {
    item: Item,
    material: Material,
}

impl Print {
    pub fn new(canvas_item: Rid, showing: &Showing) -> Self {
        // Under the node's own children, whose indices begin at 0.
        let root = Item::new(canvas_item, -1);
        server().canvas_item_set_clip(root.rid(), true);
        let screen_copy = |index| {
            let item = Item::new(root.rid(), index);
            server().canvas_item_set_copy_to_backbuffer(item.rid(), true, Rect2::default());
            item
        };
        Self {
            dark_marks: Layer::new(&root, 0, Program("film_dark_marks.gdshader")),
            light_marks: None,
            copy_before: screen_copy(2),
            pass: Layer::new(&root, 3, showing.program()),
            copy_after: screen_copy(4),
            root,
            mask: None,
            shown: LastValue::default(),
        }
    }

    pub fn hide(&mut self) {
        self.root.show(false);
    }

    pub fn draw(&mut self, showing: &Showing, checks: &Checks) {
        self.root.show(true);
        if !self.shown.changes_to(showing) {
            return;
        }
        let rect = Rect2::new(Vector2::ZERO, showing.size);
        server().canvas_item_set_transform(self.root.rid(), showing.transform);
        server().canvas_item_set_custom_rect_ex(self.root.rid(), true).rect(rect).done();

        self.mask.take_if(|mask| mask.source != showing.damage_mask);
        let mask = self.mask.get_or_insert_with(|| DamageMask::new(showing.damage_mask.clone(), checks));
        let frame = FilmFrame::new(&showing.stock, &showing.screening, &mask.layout, showing.frame);
        let (light, dark): (Vec<_>, Vec<_>) = frame.marks.iter().partition(|mark| mark.light);
        self.dark_marks.draw_marks(&dark, mask, showing);
        // Light marks would show on a transparent viewport.
        let light = if showing.multiply { &[] } else { &light[..] };
        if !light.is_empty() || self.light_marks.is_some() {
            let layer =
                self.light_marks.get_or_insert_with(|| Layer::new(&self.root, 1, Program("film_light_marks.gdshader")));
            layer.draw_marks(light, mask, showing);
        }

        let passes = frame.changes_whole_picture() || showing.shader_override.is_some();
        self.pass.item.show(passes);
        self.copy_before.show(passes && (!showing.multiply || showing.shader_override.is_some()));
        self.copy_after.show(showing.copy_after);
        if passes {
            self.pass.item.cover(&[rect]);
            set_pass_uniforms(&mut self.pass.material, &frame, showing);
        }
    }
}

impl Layer {
    fn new(parent: &Item, index: i32, program: Program) -> Self {
        let (item, material) = (Item::new(parent.rid(), index), Material::new(program));
        item.set_material(material.rid());
        Self { item, material }
    }

    fn draw_marks(&mut self, marks: &[&Mark], mask: &DamageMask, showing: &Showing) {
        self.item.show(!marks.is_empty());
        if marks.is_empty() {
            return;
        }
        let size = vec2(showing.size);
        let (mut points, mut uvs, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        let mut shapes = [Vector4::ZERO; MAX_MARKS];
        for ((index, mark), shape) in (0..).zip(marks).zip(&mut shapes) {
            points.extend(mark.corners().map(|corner| vector2(size / 2.0 + corner * size.y)));
            let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
            uvs.extend(corners.map(|(x, y)| Vector2::new(x + 2.0 * index as f32, y)));
            indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corner + 4 * index));
            *shape = Vector4::new(f32::from(mark.shape as u8), mark.opacity, mark.variation.x, mark.variation.y);
        }
        self.item.cover(&[]);
        let colors = PackedColorArray::from([Color::TRANSPARENT_WHITE]);
        server()
            .canvas_item_add_triangle_array_ex(self.item.rid(), &indices.into(), &points.into(), &colors)
            .uvs(&uvs.into())
            .done();
        self.material.set("marks", PackedVector4Array::from(shapes));
        self.material.set("damage_mask", mask.texture.to_variant());
        self.material.set("mask_windows", Vec2::new(SCRATCH_WINDOW, BLOTCH_WINDOW));
        self.material.set("linear_canvas", showing.linear);
    }
}

fn set_pass_uniforms(material: &mut Material, frame: &FilmFrame, showing: &Showing) {
    let FilmFrame { stock, exposure, .. } = frame;
    material.choose(showing.program(), showing.shader_override.clone());

    let (grain, grade) = (Grain::new(stock), Grade::new(stock));
    material.set("picture_size", showing.size);
    material.set("linear_canvas", showing.linear);
    material.set("gain", exposure.gain);
    material.set("grain_strength", stock.grain_strength);
    material.set("grain_grid", grain.grid);
    material.set("grain_seed", exposure.grain_seed);
    material.set("grain_mix", grain.mix);
    material.set("vignette_strength", stock.vignette_strength);
    material.set("gate_strength", stock.gate_strength);
    material.set("gate_radius", frame.gate_radius(showing.screening.aspect));
    if showing.multiply {
        return material.set("tone_filter", grade.filter);
    }

    material.set("grain_response", grain.response);
    material.set("weave_offset", exposure.weave_offset);
    material.set("weave_scale", exposure.weave_scale);
    material.set("softness", stock.softness_strength as f32 * MAX_SOFTNESS * showing.screening.pixel_height);
    material.set("toned", grade.changes_colors() || stock.tone_contrast > 0.0);
    material.set("tone_contrast", stock.tone_contrast);
    material.set("tone_matrix", grade.matrix);
    material.set("tone_lift", grade.lift);
    material.set("tone_bend", grade.bend);
    material.set("leak_color", exposure.leak.as_ref().map_or(Vec3::ZERO, |leak| leak.color));
    if let Some(leak) = &exposure.leak {
        material.set("leak_center", leak.center);
        material.set("leak_radius", leak.radius);
    }
    let sigma = HALATION_SIGMA * showing.screening.pixel_height;
    material.set("halation_color", grade.halation_color);
    material.set("halation_sigma", sigma);
    material.set_blur(&BlurPlan::new(renderer(), sigma, vec2(showing.target_size)));
}
