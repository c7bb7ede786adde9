//! One unshaded view from the lens, which holds both surface colours and depth.

use glam::Vec2;
use godot::classes::rendering_server::{EnvironmentBg, ViewportDebugDraw, ViewportUpdateMode};
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::lens_detail;

use super::volume::{LensMap, Volume, quads_mesh};
use crate::projector::state::{Occlusion, Pose, ProjectorState};
use crate::render::{LastValue, Owned, Program, renderer, server};

const NEAR: f32 = 0.025;
/// Beyond the 20 layers of a game and those of the editor. `is_lens_camera` in the shaders tests for it.
const LENS_LAYER: u32 = 1 << 31;
pub const GAME_LAYERS: u32 = (1 << 20) - 1;
/// Pixels round the frame, so that filtering never reads outside the view.
const PADDING: f32 = 3.0;
/// What a surface counts as if the view has its depth but not its colour; see `DrawOrder::lens_parent`.
const PLAIN_ALBEDO: Color = Color::from_rgb(0.85, 0.85, 0.85);
const LONGEST_SIDE: f32 = 4000.0;

pub struct LensView {
    texture: Rid,
    to_pixel: Vector4,
    viewport: Owned,
    camera: Owned,
    depth_writer: Volume,
    detail: f32,
    drawn: LastValue<(Pose, Vec2, f32)>,
    primer: Option<Primer>,
    _neutral_settings: [Owned; 3],
}

impl LensView {
    pub fn new(parent: Rid) -> Self {
        let mut server = server();
        let (viewport, camera) = (Owned(server.viewport_create()), Owned(server.camera_create()));
        // These keep the game's tonemap, fog, exposure and effects out of the view.
        let neutral = [server.environment_create(), server.camera_attributes_create(), server.compositor_create()];
        server.environment_set_background(neutral[0], EnvironmentBg::COLOR);
        server.environment_set_bg_color(neutral[0], PLAIN_ALBEDO);
        server.camera_set_environment(camera.0, neutral[0]);
        server.camera_set_camera_attributes(camera.0, neutral[1]);
        server.camera_set_compositor(camera.0, neutral[2]);
        server.viewport_attach_camera(viewport.0, camera.0);
        server.viewport_set_debug_draw(viewport.0, ViewportDebugDraw::UNSHADED);
        server.viewport_set_disable_2d(viewport.0, true);
        server.viewport_set_positional_shadow_atlas_size(viewport.0, 0);
        server.viewport_set_update_mode(viewport.0, ViewportUpdateMode::DISABLED);
        server.viewport_set_parent_viewport(viewport.0, parent);
        // Viewports with one parent are drawn in the order in which they became active.
        let primer = (renderer() == Renderer::Compatibility).then(|| Primer::new(camera.0, neutral[0], parent));
        server.viewport_set_active(viewport.0, true);

        let mut depth_writer = Volume::new(quads_mesh("quad", 1), Program("projector_lens.gdshader"), 127);
        depth_writer.set_bounds(Aabb::new(Vector3::new(-NEAR, -NEAR, -2.0 * NEAR), Vector3::splat(2.0 * NEAR)));
        Self {
            texture: server.viewport_get_texture(viewport.0),
            to_pixel: Vector4::ONE,
            viewport,
            camera,
            depth_writer,
            detail: 1.0,
            drawn: LastValue::default(),
            primer,
            _neutral_settings: neutral.map(Owned),
        }
    }

    pub fn map(&self) -> LensMap {
        LensMap { texture: self.texture, to_pixel: self.to_pixel }
    }

    pub fn refresh(&mut self) {
        self.drawn = LastValue::default();
    }

    pub fn draw(&mut self, state: &ProjectorState, size_on_screen: f32) {
        // A static view is drawn once, for wherever the camera may go.
        self.detail = if state.occlusion == Occlusion::Live { lens_detail(self.detail, size_on_screen) } else { 1.0 };
        let resolution = state.occlusion_resolution * self.detail;
        let (pose, extent) = (&state.pose, state.framing.frame.extent);
        let old_scenario = self.drawn.last().map(|(pose, _, _)| pose.scenario);
        let moved = self.drawn.changes_to(&(pose.clone(), extent, resolution));
        let mut server = server();
        if moved {
            // The same number of pixels, and so the same cost, at any aspect.
            let pixels_per_unit =
                (resolution / 2.0 / extent.element_product().sqrt()).min(LONGEST_SIDE / 2.0 / extent.max_element());
            // An even width keeps the chequerboard's pairs whole. An odd height keeps it the same
            // on renderers that draw upside down.
            let size = (extent * pixels_per_unit + PADDING).round() * 2.0 + Vec2::Y;
            let center = size / 2.0 - 0.5;
            self.to_pixel = Vector4::new(pixels_per_unit, -pixels_per_unit, center.x, center.y);

            let field_of_view = 2.0 * (size.y / 2.0 / pixels_per_unit).atan().to_degrees();
            server.camera_set_perspective(self.camera.0, field_of_view, NEAR, pose.range);
            server.camera_set_transform(self.camera.0, pose.transform);
            server.camera_set_cull_mask(self.camera.0, pose.cull_mask & GAME_LAYERS | LENS_LAYER);
            server.viewport_set_size(self.viewport.0, size.x as i32, size.y as i32);
            if old_scenario != Some(pose.scenario) {
                server.viewport_set_scenario(self.viewport.0, pose.scenario);
            }
            self.depth_writer.instance.place(pose, LENS_LAYER);
        }
        if moved || state.occlusion == Occlusion::Live {
            server.viewport_set_update_mode(self.viewport.0, ViewportUpdateMode::ONCE);
            self.primer.iter().for_each(Primer::draw);
        }
    }
}

/// Compatibility's unshaded view mixes in a reflection probe's ambient light, by the sky contribution
/// of whichever view it drew last. This tiny, empty view comes just before and leaves that at zero.
struct Primer {
    viewport: Owned,
    _scenario: Owned,
}

impl Primer {
    fn new(camera: Rid, environment: Rid, parent: Rid) -> Self {
        let mut server = server();
        let (viewport, scenario) = (Owned(server.viewport_create()), Owned(server.scenario_create()));
        server.environment_set_ambient_light_ex(environment, Color::BLACK).sky_contribution(0.0).done();
        server.viewport_attach_camera(viewport.0, camera);
        server.viewport_set_scenario(viewport.0, scenario.0);
        server.viewport_set_size(viewport.0, 2, 2);
        server.viewport_set_disable_2d(viewport.0, true);
        server.viewport_set_positional_shadow_atlas_size(viewport.0, 0);
        server.viewport_set_parent_viewport(viewport.0, parent);
        server.viewport_set_active(viewport.0, true);
        Self { viewport, _scenario: scenario }
    }

    fn draw(&self) {
        server().viewport_set_update_mode(self.viewport.0, ViewportUpdateMode::ONCE);
    }
}
