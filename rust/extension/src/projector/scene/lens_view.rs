//! One unshaded view from the lens, which holds depth and may hold surface colours.

use std::rc::Rc;

use glam::Vec2;
use godot::classes::rendering_server::{ViewportDebugDraw, ViewportRenderInfo, ViewportRenderInfoType};
use godot::prelude::*;
use limelight_core::projector::lens_detail;

use super::layers;
use super::meshes::quads_mesh;
use super::surroundings::Surroundings;
use crate::projector::settings::Occlusion;
use crate::projector::state::{Pose, ProjectorState};
use crate::render::{LastValue, Material, MeshPass, Offscreen3D, Program, server};
use crate::runtime::clock;

const NEAR: f32 = 0.025;
/// The view has this many pixels around the frame, so that filtering never reads outside it.
const PADDING: f32 = 3.0;
/// What a surface counts as if the view has its depth but not its colour.
const PLAIN_ALBEDO: Color = Color::from_rgb(0.85, 0.85, 0.85);
/// A light that is off keeps its view for this many frames.
const PATIENCE: u32 = 120;
const DEPTH_WRITER: Program = Program("projector_lens_depth.gdshader");
const DEPTH_AND_COLOR_WRITER: Program = Program("projector_lens.gdshader");
/// Only the stand-ins are drawn after the depth is written.
const DEPTH_WRITER_PRIORITY: i32 = 126;
/// The share of `occlusion_resolution` that is enough for the air.
const AIR_SHARE: f32 = 0.5;
const BOUNCE_RESOLUTION: f32 = 24.0;
const FRAMES_BETWEEN_BOUNCE_VIEWS: u64 = 6;
const LONGEST_SIDE: f32 = 4000.0;

/// What is needed of a lens view. Each covers the ones before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LensUse {
    /// A few depths: now and then, and whenever the light moves.
    Bounce,
    /// Depths for the beam and the fog, whose own picture is small.
    Air,
    Depth,
    Colors,
}

/// When any of this changes, the view's camera is set up again.
#[derive(Clone, PartialEq)]
struct LensAim {
    pose: Pose,
    extent: Vec2,
    resolution: f32,
    cull_mask: u32,
}

pub struct LensView {
    view: Offscreen3D,
    texture: Rid,
    /// From the lens plane to the view's pixels: a scale, then an offset.
    to_pixel: Vector4,
    size: Vector2i,
    /// A quad in front of the lens, which writes the depth into the view's colours.
    depth_writer: MeshPass,
    has_colors: bool,
    /// The share of `occlusion_resolution` that the view has now.
    detail: f32,
    frames_unused: u32,
    _permit: Rc<()>,
    aim: LastValue<LensAim>,
}

impl LensView {
    /// `None` while the world has all the lens views that it may.
    pub fn new(surroundings: &Surroundings) -> Option<Self> {
        let permit = surroundings.lens_permit()?;
        let view = Offscreen3D::new(surroundings.lens_parent());
        server().environment_set_bg_color(view.environment(), PLAIN_ALBEDO);
        server().viewport_set_debug_draw(view.viewport.rid(), ViewportDebugDraw::UNSHADED);

        let mut depth_writer = MeshPass::new(quads_mesh(1), Material::new(DEPTH_WRITER));
        depth_writer.material.set_priority(DEPTH_WRITER_PRIORITY);
        depth_writer
            .instance
            .set_bounds(Aabb::new(Vector3::new(-NEAR, -NEAR, -2.0 * NEAR), Vector3::splat(2.0 * NEAR)));
        Some(Self {
            texture: view.viewport.texture(),
            view,
            to_pixel: Vector4::ONE,
            size: Vector2i::ZERO,
            depth_writer,
            has_colors: false,
            detail: 1.0,
            frames_unused: 0,
            _permit: permit,
            aim: LastValue::default(),
        })
    }

    /// One that holds colours too, when it is drawn by `draw_from`.
    pub fn of_colors(surroundings: &Surroundings) -> Option<Self> {
        Some(Self { has_colors: true, ..Self::new(surroundings)? })
    }

    pub fn texture(&self) -> Rid {
        self.texture
    }

    /// Sets the lens view's uniforms in `projector_light.gdshaderinc`.
    pub fn describe(lens: Option<&Self>, material: &mut Material) {
        material.set("occlusion", lens.is_some());
        material.set("lens_has_colors", lens.is_some_and(|lens| lens.has_colors));
        material.set("lens_view", lens.map_or(Rid::Invalid, |lens| lens.texture));
        material.set("lens_to_pixel", lens.map_or(Vector4::ONE, |lens| lens.to_pixel));
    }

    /// Where it was last drawn from.
    pub fn transform(&self) -> Option<Transform3D> {
        Some(self.aim.last()?.pose.transform)
    }

    /// How many surfaces it drew the last time, besides its own depth writer. It waits for the render thread.
    pub fn surfaces_drawn(&self) -> i32 {
        let (kind, info) = (ViewportRenderInfoType::VISIBLE, ViewportRenderInfo::OBJECTS_IN_FRAME);
        server().viewport_get_render_info(self.view.viewport.rid(), kind, info) - 1
    }

    /// Whether the view reaches this point of the world.
    pub fn holds(&self, point: Vector3) -> bool {
        let Some(LensAim { pose, .. }) = self.aim.last() else { return false };
        let point = pose.transform.affine_inverse() * point;
        let distance = -point.z;
        let extent = self.size.to_vector2() / 2.0 / self.to_pixel.x * distance * 1.05;
        distance < pose.range * 1.01 && point.x.abs() < extent.x && point.y.abs() < extent.y
    }

    /// Call it on each frame without a `draw`. Returns whether to give the view up.
    pub fn has_rested_too_long(&mut self) -> bool {
        self.frames_unused += 1;
        self.frames_unused > PATIENCE
    }

    /// Has a static view drawn again.
    pub fn refresh(&mut self) {
        self.aim = LastValue::default();
    }

    pub fn draw(&mut self, state: &ProjectorState, surroundings: &Surroundings, needed: LensUse, size_on_screen: f32) {
        let occlusion = state.settings.occlusion;
        // A static view is drawn once, for wherever the camera may go.
        self.detail = if occlusion == Occlusion::Live { lens_detail(self.detail, size_on_screen) } else { 1.0 };
        let mut resolution = state.settings.occlusion_resolution * self.detail;
        if needed == LensUse::Bounce {
            if self.transform() == Some(state.pose.transform)
                && !clock().ticks.is_multiple_of(FRAMES_BETWEEN_BOUNCE_VIEWS)
            {
                return;
            }
            resolution = BOUNCE_RESOLUTION;
        } else if needed == LensUse::Air {
            resolution *= AIR_SHARE;
        }
        self.has_colors = needed == LensUse::Colors;
        self.draw_from(state.pose.clone(), state.framing.frame.extent, resolution, state, surroundings);
    }

    /// Draws it from any pose, with the light's own shadow settings. `extent` is half of what it spans, one unit ahead.
    pub fn draw_from(
        &mut self,
        pose: Pose,
        extent: Vec2,
        resolution: f32,
        state: &ProjectorState,
        surroundings: &Surroundings,
    ) {
        self.frames_unused = 0;
        let casters = state.pose.cull_mask & state.options.caster_mask & surroundings.seen_layers();
        let own_layers = if self.has_colors { layers::LENS | layers::LENS_COLORS } else { layers::LENS };
        let aim = LensAim { pose, extent, resolution, cull_mask: casters | own_layers };
        let has_moved = self.aim.changes_to(&aim);
        if has_moved {
            self.take_aim(&aim);
        }
        if has_moved || state.settings.occlusion != Occlusion::Static {
            let z_clip = surroundings.z_clip(aim.pose.transform.origin, NEAR, aim.pose.range);
            self.depth_writer.material.set("z_clip", z_clip);
            self.view.draw(state.pose.scenario, self.size);
            surroundings.prepare_for_lens();
        }
    }

    fn take_aim(&mut self, LensAim { pose, extent, resolution, cull_mask }: &LensAim) {
        // It has the same number of pixels, and so the same cost, at any aspect.
        let pixels_per_unit = resolution / 2.0 / extent.element_product().sqrt();
        let pixels_per_unit = pixels_per_unit.min(LONGEST_SIDE / 2.0 / extent.max_element());
        // An even width keeps the chequerboard's pairs whole. An odd height keeps it the same on renderers that draw
        // upside down.
        let size = (extent * pixels_per_unit + PADDING).round() * 2.0 + Vec2::Y;
        let center = size / 2.0 - 0.5;
        self.to_pixel = Vector4::new(pixels_per_unit, -pixels_per_unit, center.x, center.y);
        self.size = Vector2i::new(size.x as i32, size.y as i32);

        let mut server = server();
        let camera = self.view.camera();
        let field_of_view = 2.0 * (size.y / 2.0 / pixels_per_unit).atan().to_degrees();
        server.camera_set_perspective(camera, field_of_view, NEAR, pose.range);
        server.camera_set_transform(camera, pose.transform);
        server.camera_set_cull_mask(camera, *cull_mask);
        let (writer, layer) =
            if self.has_colors { (DEPTH_AND_COLOR_WRITER, layers::LENS_COLORS) } else { (DEPTH_WRITER, layers::LENS) };
        self.depth_writer.material.set_shader(writer);
        self.depth_writer.instance.place(pose.scenario, pose.transform, layer);
    }
}
