//! One unshaded view from the lens, which holds depth and may hold surface colours.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::rendering_server::ViewportDebugDraw;
use godot::classes::{ArrayMesh, Engine};
use godot::prelude::*;
use limelight_core::projector::lens_detail;

use super::layers;
use super::meshes::{quads_mesh, shadowless};
use super::offscreen_view::OffscreenView;
use super::surroundings::Surroundings;
use crate::projector::instance::Instance;
use crate::projector::state::{Occlusion, Pose, ProjectorState};
use crate::render::{LastValue, Material, Program, server};

const NEAR: f32 = 0.025;
/// Pixels round the frame, so that filtering never reads outside the view.
const PADDING: f32 = 3.0;
/// What a surface counts as if the view has its depth but not its colour.
const PLAIN_ALBEDO: Color = Color::from_rgb(0.85, 0.85, 0.85);
/// Frames for which a light that is off keeps its view.
const PATIENCE: u32 = 120;
const DEPTH_WRITER: Program = Program("projector_lens_depth.gdshader");
const DEPTH_AND_COLOR_WRITER: Program = Program("projector_lens.gdshader");
const BOUNCE_RESOLUTION: f32 = 24.0;
const FRAMES_BETWEEN_BOUNCE_VIEWS: u64 = 6;
const LONGEST_SIDE: f32 = 4000.0;

/// What is needed of a lens view. Each covers the ones before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LensUse {
    /// A few depths, now and then.
    Bounce,
    Depth,
    Colors,
}

pub struct LensView {
    view: OffscreenView,
    texture: Rid,
    /// From the lens plane to the view's pixels: a scale, then an offset.
    to_pixel: Vector4,
    size: Vector2i,
    depth_writer: Instance,
    depth_material: Material,
    _square: Gd<ArrayMesh>,
    has_colors: bool,
    detail: f32,
    frames_unused: u32,
    _permit: Rc<()>,
    drawn: LastValue<(Pose, Vec2, f32, u32)>,
}

impl LensView {
    pub fn new(surroundings: &Surroundings) -> Option<Self> {
        let permit = surroundings.lens_permit()?;
        let view = OffscreenView::new(surroundings.lens_parent());
        server().environment_set_bg_color(view.environment(), PLAIN_ALBEDO);
        server().viewport_set_debug_draw(view.viewport(), ViewportDebugDraw::UNSHADED);

        let (mut material, mesh) = (Material::new(DEPTH_WRITER), quads_mesh("quad", 1));
        // Only the stand-ins come later.
        material.set_priority(126);
        let depth_writer = shadowless(mesh.get_rid(), material.rid());
        let bounds = Aabb::new(Vector3::new(-NEAR, -NEAR, -2.0 * NEAR), Vector3::splat(2.0 * NEAR));
        server().instance_set_custom_aabb(depth_writer.rid(), bounds);
        Some(Self {
            texture: server().viewport_get_texture(view.viewport()),
            view,
            to_pixel: Vector4::ONE,
            size: Vector2i::ZERO,
            depth_writer,
            depth_material: material,
            _square: mesh,
            has_colors: false,
            detail: 1.0,
            frames_unused: 0,
            _permit: permit,
            drawn: LastValue::default(),
        })
    }

    /// The lens view's uniforms in `projector_light.gdshaderinc`.
    pub fn describe(lens: Option<&Self>, material: &mut Material) {
        material.set("occlusion", lens.is_some());
        material.set("lens_has_colors", lens.is_some_and(|lens| lens.has_colors));
        material.set("lens_view", lens.map_or(Rid::Invalid, |lens| lens.texture));
        material.set("lens_to_pixel", lens.map_or(Vector4::ONE, |lens| lens.to_pixel));
    }

    /// Whether the view reaches this point in the light's space.
    pub fn holds(&self, point: Vector3, range: f32) -> bool {
        let extent = self.size.to_vector2() / 2.0 / self.to_pixel.x * -point.z * 1.05;
        -point.z < range * 1.01 && point.x.abs() < extent.x && point.y.abs() < extent.y
    }

    /// Call on each frame without a `draw`. Returns whether to give the view up.
    pub fn rest(&mut self) -> bool {
        self.frames_unused += 1;
        self.frames_unused > PATIENCE
    }

    pub fn refresh(&mut self) {
        self.drawn = LastValue::default();
    }

    pub fn draw(&mut self, state: &ProjectorState, surroundings: &Surroundings, needed: LensUse, size_on_screen: f32) {
        self.frames_unused = 0;
        // A static view is drawn once, for wherever the camera may go.
        self.detail = if state.occlusion == Occlusion::Live { lens_detail(self.detail, size_on_screen) } else { 1.0 };
        let is_for_bounce = needed == LensUse::Bounce;
        if is_for_bounce
            && self.drawn.last().is_some()
            && !Engine::singleton().get_process_frames().is_multiple_of(FRAMES_BETWEEN_BOUNCE_VIEWS)
        {
            return;
        }
        let resolution = if is_for_bounce { BOUNCE_RESOLUTION } else { state.occlusion_resolution * self.detail };
        let (pose, extent) = (&state.pose, state.framing.frame.extent);
        self.has_colors = needed == LensUse::Colors;
        let own_layers = if self.has_colors { layers::LENS | layers::LENS_COLORS } else { layers::LENS };
        let cull_mask = pose.cull_mask & state.options.caster_mask & surroundings.seen_layers() | own_layers;
        let moved = self.drawn.changes_to(&(pose.clone(), extent, resolution, cull_mask));
        if moved {
            // The same number of pixels, and so the same cost, at any aspect.
            let pixels_per_unit =
                (resolution / 2.0 / extent.element_product().sqrt()).min(LONGEST_SIDE / 2.0 / extent.max_element());
            // An even width keeps the chequerboard's pairs whole. An odd height keeps it the same
            // on renderers that draw upside down.
            let size = (extent * pixels_per_unit + PADDING).round() * 2.0 + Vec2::Y;
            let center = size / 2.0 - 0.5;
            self.to_pixel = Vector4::new(pixels_per_unit, -pixels_per_unit, center.x, center.y);
            self.size = Vector2i::new(size.x as i32, size.y as i32);

            let field_of_view = 2.0 * (size.y / 2.0 / pixels_per_unit).atan().to_degrees();
            let (mut server, camera) = (server(), self.view.camera());
            server.camera_set_perspective(camera, field_of_view, NEAR, pose.range);
            server.camera_set_transform(camera, pose.transform);
            server.camera_set_cull_mask(camera, cull_mask);
            let writer = if self.has_colors { DEPTH_AND_COLOR_WRITER } else { DEPTH_WRITER };
            self.depth_material.choose(writer, None);
            self.depth_writer.place(pose, layers::LENS);
        }
        if moved || state.occlusion != Occlusion::Static {
            self.view.draw(pose.scenario, self.size);
            surroundings.prepare_for_lens();
        }
    }
}
