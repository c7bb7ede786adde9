//! A camera's view drawn again, with what each surface makes of one white light and nothing else.

use glam::Vec2;
use godot::classes::rendering_server::EnvironmentToneMapper;
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::Crop;

use super::light_slot::LightSlot;
use crate::projector::scene::{MeshBox, Quality, SceneCamera, ShadowAtlas, exposure, layers, priority, quads_mesh};
use crate::projector::state::ProjectorState;
use crate::render::{LastValue, Material, MeshPass, Offscreen3D, Program, renderer, server, vector2, vector3};

pub struct LitView {
    view: Offscreen3D,
    reset_view: Option<Offscreen3D>,
    texture: Rid,
    size: Vec2,
    /// From the camera's UV to this view's: a scale, then an offset.
    from_screen: Vector4,
    settings: LastValue<(Quality, Option<ShadowAtlas>)>,
    /// In a whole view, four quads cover the part that the light can't reach, so that nothing is shaded there.
    mask: Option<MeshPass>,
}

impl LitView {
    pub fn new(state: &ProjectorState, slot: &LightSlot, parent: Rid) -> Self {
        let view = Offscreen3D::new(parent);
        view.set_exposure(exposure::of_camera(state.options.physical_units));
        server().environment_set_tonemap(
            view.environment(),
            EnvironmentToneMapper::LINEAR,
            exposure::of_tonemap(),
            1.0,
        );
        server().viewport_set_use_hdr_2d(view.viewport.rid(), renderer() != Renderer::Compatibility);
        Self {
            texture: view.viewport.texture(),
            view,
            reset_view: slot.new_reset_view(parent),
            size: Vec2::ZERO,
            from_screen: Vector4::ZERO,
            settings: LastValue::default(),
            mask: None,
        }
    }

    /// Sets the lit view's uniforms in `projector_direct.gdshaderinc`.
    pub fn describe(lit: Option<&Self>, material: &mut Material) {
        material.set("matte", lit.is_none());
        material.set("lit_view", lit.map_or(Rid::Invalid, |lit| lit.texture));
        material.set("screen_to_lit", lit.map_or(Vector4::ZERO, |lit| lit.from_screen));
        material.set("lit_gain", 1.0 / (exposure::boost() * exposure::of_tonemap()));
    }

    /// Draws the part of the camera's view that the light can reach. If it `is_whole`, it takes in every light that the
    /// camera does, and masks the rest. `meshes` are all that the light reaches, if they are known.
    pub fn draw(
        &mut self,
        state: &ProjectorState,
        camera: &SceneCamera,
        slot: &LightSlot,
        atlas: Option<ShadowAtlas>,
        is_whole: bool,
        meshes: Option<&[MeshBox]>,
    ) {
        let view = &camera.view;
        let pyramid = camera.pyramid(&state.pose, &state.framing.frame);
        let lit = meshes.and_then(|meshes| camera.crop_to_lit_boxes(&pyramid, meshes));
        let needed = lit.or_else(|| view.crop(&pyramid)).unwrap_or(view.whole());
        let layers = (camera.cull_mask & layers::GAME) | slot.layer() | layers::LIT_STAND_INS;
        if is_whole {
            self.aim(camera, view.whole(), view.depth_short_of_anchors());
            self.show_mask(state, camera, layers, needed);
        } else {
            self.aim(camera, view.settle(needed, self.size), view.depth_to_cover(&pyramid));
            self.mask = None;
        }
        server().camera_set_cull_mask(self.view.camera(), layers);
        self.configure(camera.quality, atlas);
        self.view.draw(slot.scenario(), Vector2i::new(self.size.x as i32, self.size.y as i32));
        if let Some(reset_view) = &mut self.reset_view {
            reset_view.draw_tiny(slot.scenario());
        }
    }

    /// Makes it show this part of the camera's view, up to the distance `far`.
    fn aim(&mut self, camera: &SceneCamera, crop: Crop, far: f32) {
        let view = &camera.view;
        let scale = view.size / crop.size;
        let offset = -crop.start / crop.size;
        self.size = crop.size;
        self.from_screen = Vector4::new(scale.x, scale.y, offset.x, offset.y);

        let mut server = server();
        let own = self.view.camera();
        let (middle, height) = view.window(crop);
        if view.is_orthogonal() {
            server.camera_set_orthogonal(own, height, view.near, far);
            server.camera_set_transform(own, camera.transform.translated_local(vector3(middle.extend(0.0))));
        } else {
            server.camera_set_frustum(own, height, vector2(middle), view.near, far);
            server.camera_set_transform(own, camera.transform);
        }
    }

    fn configure(&mut self, quality: Quality, atlas: Option<ShadowAtlas>) {
        if !self.settings.changes_to(&(quality, atlas)) {
            return;
        }
        let mut server = server();
        let viewport = self.view.viewport.rid();
        server.viewport_set_msaa_3d(viewport, quality.msaa);
        server.viewport_set_use_occlusion_culling(viewport, quality.occlusion_culling);
        let atlas_size = atlas.map_or(0, |atlas| atlas.size);
        server.viewport_set_positional_shadow_atlas_size_ex(viewport, atlas_size).use_16_bits(true).done();
        if let Some(atlas) = atlas {
            for (quadrant, shadows) in (0..).zip(atlas.quadrants) {
                server.viewport_set_positional_shadow_atlas_quadrant_subdivision(viewport, quadrant, shadows);
            }
        }
    }

    /// `layers` are those that this view sees.
    fn show_mask(&mut self, state: &ProjectorState, camera: &SceneCamera, layers: u32, opening: Crop) {
        let mask = self.mask.get_or_insert_with(|| {
            let mut mask = MeshPass::new(quads_mesh(4), Material::new(Program("projector_lit_mask.gdshader")));
            mask.material.set_priority(priority::FIRST);
            mask.instance.set_bounds(Aabb::default().grow(4096.0));
            mask
        });
        mask.material.set("opening", camera.view.uv_of(opening));
        camera.describe(&mut mask.material, layers);
        mask.instance.place(state.pose.scenario, state.pose.transform, layers & layers::ANY_LIT);
    }
}
