//! A camera's view drawn again, with what each surface makes of one white light and nothing else.
//!
//! The game's lights can't be left out, so ours is made so bright, and the view so dim, that they
//! round to nothing.

use glam::Vec2;
use godot::classes::ArrayMesh;
use godot::classes::rendering_server::EnvironmentToneMapper;
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::Crop;

use super::layers;
use super::light_slot::LightSlot;
use super::meshes::{quads_mesh, shadowless};
use super::offscreen_view::OffscreenView;
use crate::projector::eyes::{Eye, Quality, ShadowAtlas};
use crate::projector::instance::Instance;
use crate::projector::state::ProjectorState;
use crate::render::{LastValue, Material, Program, renderer, server, vector2, vector3};

/// Compatibility's colours end at 1, which stands for a highlight this many times white.
const HEADROOM: f32 = 4.0;

/// What a white surface gives back, where an unshaded white gives 1. Half floats limit it.
pub fn boost() -> f32 {
    if renderer() == Renderer::Compatibility { 1024.0 } else { 256.0 }
}

/// Even the sun's 100,000 lux are nothing at the lower one. Refraction divides by it, and on Mobile has only half floats.
pub fn camera_exposure(state: &ProjectorState) -> f32 {
    if renderer() == Renderer::Mobile && !state.options.physical_units { 1.0 / 64.0 } else { 1e-8 }
}

pub fn tone_exposure() -> f32 {
    if renderer() == Renderer::Compatibility { 1.0 / (boost() * HEADROOM) } else { 1.0 }
}

const MASK: Program = Program("projector_lit_mask.gdshader");

pub struct LitView {
    view: OffscreenView,
    reset_view: Option<OffscreenView>,
    texture: Rid,
    size: Vec2,
    /// From the camera's UV to this view's: a scale, then an offset.
    from_screen: Vector4,
    settings: LastValue<(Quality, Option<ShadowAtlas>)>,
    mask: Option<Mask>,
}

struct Mask {
    instance: Instance,
    material: Material,
    _mesh: Gd<ArrayMesh>,
}

impl LitView {
    pub fn new(state: &ProjectorState, slot: &LightSlot, parent: Rid) -> Self {
        let view = OffscreenView::new(parent);
        view.set_exposure(camera_exposure(state));
        server().environment_set_tonemap(view.environment(), EnvironmentToneMapper::LINEAR, tone_exposure(), 1.0);
        server().viewport_set_use_hdr_2d(view.viewport(), renderer() != Renderer::Compatibility);
        Self {
            texture: server().viewport_get_texture(view.viewport()),
            view,
            reset_view: slot.new_reset_view(parent),
            size: Vec2::ZERO,
            from_screen: Vector4::ZERO,
            settings: LastValue::default(),
            mask: None,
        }
    }

    /// The lit view's uniforms in `projector_direct.gdshaderinc`.
    pub fn describe(lit: Option<&Self>, material: &mut Material) {
        material.set("matte", lit.is_none());
        material.set("lit_view", lit.map_or(Rid::Invalid, |lit| lit.texture));
        material.set("screen_to_lit", lit.map_or(Vector4::ZERO, |lit| lit.from_screen));
        material.set("lit_gain", 1.0 / (boost() * tone_exposure()));
    }

    /// Draws the part of `eye`'s view that the light can reach. With `whole`, it takes in every
    /// light that `eye` does, and masks the rest.
    pub fn draw(
        &mut self,
        state: &ProjectorState,
        eye: &Eye,
        slot: &LightSlot,
        atlas: Option<ShadowAtlas>,
        whole: bool,
    ) {
        let (lens, pyramid) = (&eye.view, eye.pyramid(&state.pose, &state.framing.frame));
        let needed = lens.crop(&pyramid).unwrap_or(lens.whole());
        let (crop, far) = if whole {
            (lens.whole(), lens.depth_short_of_anchors())
        } else {
            (lens.settle(needed, self.size), lens.depth_to_cover(&pyramid))
        };
        self.size = crop.size;
        let (scale, offset) = (lens.size / crop.size, -crop.start / crop.size);
        self.from_screen = Vector4::new(scale.x, scale.y, offset.x, offset.y);

        let (mut server, camera) = (server(), self.view.camera());
        let (middle, height) = lens.window(crop);
        if lens.is_orthogonal() {
            server.camera_set_orthogonal(camera, height, lens.near, far);
            server.camera_set_transform(camera, eye.transform.translated_local(vector3(middle.extend(0.0))));
        } else {
            server.camera_set_frustum(camera, height, vector2(middle), lens.near, far);
            server.camera_set_transform(camera, eye.transform);
        }
        let layers = eye.cull_mask & layers::GAME | slot.layer() | layers::LIT_STAND_INS;
        server.camera_set_cull_mask(camera, layers);
        self.configure(eye.quality, atlas);

        self.mask.take_if(|_| !whole);
        if whole {
            self.mask.get_or_insert_with(Mask::new).show(state, eye, layers, needed);
        }
        self.view.draw(slot.scenario(), Vector2i::new(crop.size.x as i32, crop.size.y as i32));
        self.reset_view.iter_mut().for_each(|reset_view| reset_view.draw_tiny(slot.scenario()));
    }

    fn configure(&mut self, quality: Quality, atlas: Option<ShadowAtlas>) {
        if self.settings.changes_to(&(quality, atlas)) {
            let (mut server, viewport) = (server(), self.view.viewport());
            server.viewport_set_msaa_3d(viewport, quality.msaa);
            server.viewport_set_use_occlusion_culling(viewport, quality.occlusion_culling);
            server
                .viewport_set_positional_shadow_atlas_size_ex(viewport, atlas.map_or(0, |atlas| atlas.size))
                .use_16_bits(true)
                .done();
            for (quadrant, shadows) in (0..).zip(atlas.iter().flat_map(|atlas| atlas.quadrants)) {
                server.viewport_set_positional_shadow_atlas_quadrant_subdivision(viewport, quadrant, shadows);
            }
        }
    }
}

impl Mask {
    fn new() -> Self {
        let (mesh, mut material) = (quads_mesh("four quads", 4), Material::new(MASK));
        material.set_priority(-128);
        let instance = shadowless(mesh.get_rid(), material.rid());
        server().instance_set_custom_aabb(instance.rid(), Aabb::new(Vector3::splat(-4096.0), Vector3::splat(8192.0)));
        Self { instance, material, _mesh: mesh }
    }

    fn show(&mut self, state: &ProjectorState, eye: &Eye, camera_layers: u32, opening: Crop) {
        let (start, end) = (opening.start / eye.view.size, (opening.start + opening.size) / eye.view.size);
        self.material.set("opening", Vector4::new(start.x, start.y, end.x, end.y));
        eye.describe(&mut self.material, camera_layers);
        self.instance.place(&state.pose, camera_layers & layers::ANY_LIT);
    }
}
