//! Draws an effect on a canvas of its own. The engine copies the screen anew for each canvas, so
//! the overlay and other screen readers never erase each other.

use glam::Vec2;
use godot::classes::Shader;
use godot::prelude::*;
use limelight_core::blur::BlurPlan;
use limelight_core::focus::cover::{self, Patch};
use limelight_core::focus::{Hole, HoleMask, HoleShape, MAX_TARGETS};

use super::look::{Look, Spotlight, Wipe};
use super::node::ScreenFocusController;
use super::uniforms::Uniforms;
use super::wipe_mask::{self, WipeMask};
use crate::node::Checks;
use crate::render::{
    Item, LastValue, Material, Owned, Program, Screen, can_read_screen, pixel_size, renderer, server, vec2, vector2,
};

/// All that the picture depends on.
#[derive(Clone, PartialEq)]
pub struct Scene {
    pub look: Look,
    pub uniforms: Uniforms,
    pub shader_override: Option<Gd<Shader>>,
    /// The layer, and the place among canvases of the same layer.
    pub stacking: (i32, i32),
}

pub struct Overlay {
    item: Item,
    material: Material,
    canvas: Owned,
    mask: Option<WipeMask>,
    drawn: LastValue<(Scene, Transform2D, f32)>,
    stacking: LastValue<(i32, i32)>,
    patches: LastValue<Vec<Patch>>,
}

impl Overlay {
    pub fn new(screen: &Screen) -> Self {
        let canvas = Owned(server().canvas_create());
        server().viewport_attach_canvas(screen.viewport.get_viewport_rid(), canvas.0);
        let (item, material) = (Item::new(canvas.0, 0), Material::default());
        item.set_material(material.rid());
        Self {
            item,
            material,
            canvas,
            mask: None,
            drawn: LastValue::default(),
            stacking: LastValue::default(),
            patches: LastValue::default(),
        }
    }

    pub fn hide(&mut self) {
        self.item.show(false);
    }

    pub fn has_unusable_mask(&self) -> bool {
        self.mask.as_ref().is_some_and(|mask| mask.traced.is_none())
    }

    pub fn draw(&mut self, scene: Scene, screen: &Screen, checks: &Checks) {
        self.item.show(true);
        let state = (scene, screen.to_pixels, screen.zoom());
        if !self.drawn.changes_to(&state) {
            return;
        }
        let (scene, viewport) = (state.0, screen.viewport.get_viewport_rid());
        if self.stacking.changes_to(&scene.stacking) {
            server().viewport_set_canvas_stacking(viewport, self.canvas.0, scene.stacking.0, scene.stacking.1);
        }
        server().viewport_set_canvas_transform(viewport, self.canvas.0, screen.to_pixels.affine_inverse());

        let (uniforms, size) = (&scene.uniforms, vec2(screen.size));
        uniforms.values().into_iter().for_each(|(name, value)| self.material.set(name, value));
        let centers: Vec<Vec2> = uniforms.marks.iter().map(|mark| mark.center * size).collect();
        let whole = vec![[Vec2::ZERO, size]];
        let target_size = pixel_size(&screen.viewport);
        let (program, patches) = match &scene.look {
            &Look::Crosshair { color, thickness, glow, gap } => {
                self.material.set("color", color);
                self.material.set("thickness", thickness);
                self.material.set("glow", glow);
                self.material.set("gap", gap);
                (Program("focus_crosshair.gdshader"), cover::crosses(&centers, thickness / 2.0 + glow + 0.5, size))
            }
            &Look::Blur { sigma, radius, falloff } => {
                let sigma = sigma * uniforms.intensity * screen.zoom();
                self.material.set("sigma", sigma);
                self.material.set("sharp_radius", radius);
                self.material.set("falloff", falloff);
                self.material.set_blur(&BlurPlan::new(renderer(), sigma, vec2(target_size)));
                let sharp = HoleShape::Circle.clear_corners(radius * uniforms.marks[0].weight.floor());
                let blurs = sigma > 0.0 && can_read_screen(target_size);
                (
                    Program("focus_blur.gdshader"),
                    if blurs { cover::around(centers[0], &sharp, size) } else { Vec::new() },
                )
            }
            Look::Wipe(wipe) => self.set_wipe(wipe, uniforms, &centers, checks),
            Look::Spotlight(spotlight) => {
                self.set_spotlight(spotlight, uniforms);
                let drains = spotlight.desaturation > 0.0 && can_read_screen(target_size);
                (
                    if drains { Program("focus_desaturate.gdshader") } else { Program("focus_spotlight.gdshader") },
                    whole.clone(),
                )
            }
        };
        let patches = if scene.shader_override.is_some() { whole } else { patches };
        self.material.choose(program, scene.shader_override);
        if self.patches.changes_to(&patches) {
            let rects: Vec<_> =
                patches.iter().map(|&[near, far]| Rect2::from_position_end(vector2(near), vector2(far))).collect();
            self.item.cover(&rects);
        }
    }

    fn set_wipe(
        &mut self,
        wipe: &Wipe,
        uniforms: &Uniforms,
        centers: &[Vec2],
        checks: &Checks,
    ) -> (Program, Vec<Patch>) {
        if self.mask.as_ref().map(|mask| &mask.picture) != wipe.mask.as_ref() {
            self.mask = wipe.mask.clone().map(WipeMask::new);
            if self.has_unusable_mask() {
                checks.warn_once("wipe_mask", || wipe_mask::FAULT.into());
            }
        }
        let (program, shape) = match (self.mask.as_ref().and_then(|mask| mask.traced.as_ref()), wipe.shape) {
            (Some((mask, field)), _) => {
                self.material.set("field", field.to_variant());
                self.material.set("field_extent", HoleMask::EXTENT);
                (Program("focus_wipe_mask.gdshader"), HoleShape::Mask(mask))
            }
            (None, ScreenFocusController::WIPE_DIAMOND) => (Program("focus_wipe.gdshader"), HoleShape::Diamond),
            (None, ScreenFocusController::WIPE_BOX) => (Program("focus_wipe.gdshader"), HoleShape::Box),
            (None, _) => (Program("focus_wipe.gdshader"), HoleShape::Circle),
        };
        let size = vec2(uniforms.screen_size);
        let hole = Hole::new(shape, centers, size, uniforms.intensity, wipe.softness, wipe.border);
        self.material.set("shape", wipe.shape % ScreenFocusController::WIPE_MASK);
        self.material.set("radius", hole.radius);
        self.material.set("softness", hole.softness);
        self.material.set("border", hole.border);
        self.material.set("color", wipe.color);
        self.material.set("border_color", wipe.border_color);
        self.material.set("shut", uniforms.intensity >= 1.0);
        (program, cover::around(centers[0], &shape.clear_corners(hole.radius), size))
    }

    fn set_spotlight(&mut self, spotlight: &Spotlight, uniforms: &Uniforms) {
        let mut boxes = [Vector3::ZERO; MAX_TARGETS];
        for (shape, mark) in boxes.iter_mut().zip(&uniforms.marks) {
            let half_size = mark.size * vec2(uniforms.screen_size) / 2.0;
            let padded = half_size + spotlight.padding;
            let rounded_box = padded.extend(spotlight.corner_radius.min(padded.min_element()));
            let circle = glam::Vec3::splat(spotlight.radius);
            // While smoothing takes a Control's size to a point's, the box turns into the circle.
            *shape = crate::render::vector3(circle.lerp(rounded_box, (half_size.max_element() / 2.0).min(1.0)));
        }
        self.material.set("boxes", PackedVector3Array::from(boxes));
        self.material.set("color", spotlight.color);
        self.material.set("desaturation", spotlight.desaturation);
        self.material.set("softness", spotlight.softness);
    }
}
