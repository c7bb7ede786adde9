//! A small view of the scene's depths that the processor can read. It needs no collision shapes.

use std::rc::Rc;

use glam::{Vec2, Vec3};
use godot::classes::Viewport;
use godot::classes::rendering_server::ViewportDebugDraw;
use godot::prelude::*;
use limelight_core::projector::DepthView;

use super::read_back::ReadBack;
use crate::projector::scene::{SharedScene, Surroundings, layers, quads_mesh};
use crate::render::{LastValue, Material, MeshPass, Offscreen3D, Program, basis, server, vector2, vector3};

const WRITER: Program = Program("projector_probe.gdshader");
/// Only the stand-ins are drawn after the depths are written.
const WRITER_PRIORITY: i32 = 126;
/// The texels on the view's longer side.
const RESOLUTION: f32 = 320.0;
/// Its sides are multiples of this, so that a view that changes seldom needs new buffers.
const SIZE_STEP: f32 = 32.0;

/// What stops a probe's view. Each holds the game's layers that count.
#[derive(Clone, Copy, PartialEq)]
pub enum Sight {
    /// What casts a shadow.
    Shadows(u32),
    /// What a camera sees as solid.
    Surfaces(u32),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Shot {
    pub scenario: Rid,
    pub view: DepthView,
    pub sight: Sight,
}

/// The default has drawn nothing, and holds nothing in the renderer.
#[derive(Default)]
pub struct DepthProbe {
    depths: ReadBack<DepthView>,
    camera: Option<ProbeCamera>,
    scene: Option<SharedScene>,
    shot: LastValue<Shot>,
    is_refused: bool,
}

impl DepthProbe {
    /// Call it on each pre-draw. `any` is any viewport in the tree. Unless it `is_live`, only a new shot is drawn.
    pub fn draw(&mut self, shot: Shot, any: &Gd<Viewport>, is_live: bool) {
        self.depths.fetch();
        let surroundings = Surroundings::in_world(shot.scenario, any, self.scene.get_or_insert_with(SharedScene::get));
        if self.camera.is_none() {
            self.camera = ProbeCamera::new(&surroundings);
        }
        self.is_refused = self.camera.is_none();
        let Some(camera) = &mut self.camera else { return };
        if !self.shot.changes_to(&shot) && !is_live {
            return;
        }
        // Texels are square, and two of them lie around what was asked for.
        let texel = 2.0 * shot.view.half_size.max_element() / (RESOLUTION - 4.5);
        let size = ((2.0 * shot.view.half_size / texel + 4.0) / SIZE_STEP).ceil() * SIZE_STEP;
        let view = DepthView { half_size: size * texel / 2.0, ..shot.view };
        let cull_mask = match shot.sight {
            Sight::Shadows(casters) => casters & surroundings.seen_layers() | layers::LENS,
            Sight::Surfaces(seen) => seen & layers::GAME,
        };
        camera.draw(shot.scenario, &view, size, cull_mask);
        surroundings.prepare_for_lens();
        self.depths.expect(camera.texture, size.as_uvec2(), view);
    }

    /// Has it drawn again, even if it is not live.
    pub fn refresh(&mut self) {
        self.shot = LastValue::default();
    }

    /// Whether something hides a point, by more than `margin`. `None` until the first depths have come, and for a point
    /// that was out of view. Nothing is hidden in a world that has no room for another view.
    pub fn hides(&self, point: Vec3, margin: f32) -> Option<bool> {
        if self.is_refused {
            return Some(false);
        }
        self.depths.read(|view, depths| view.hides(depths, point, margin))
    }

    pub fn has_depths(&self) -> bool {
        self.depths.read(|_, _| Some(())).is_some()
    }

    /// See `DepthView::first_surface`.
    pub fn first_surface(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        self.depths.read(|view, depths| view.first_surface(depths, origin, direction))
    }
}

struct ProbeCamera {
    view: Offscreen3D,
    texture: Rid,
    /// A quad in front of the camera, which writes the depths into the view's colours.
    writer: MeshPass,
    _permit: Rc<()>,
}

impl ProbeCamera {
    fn new(surroundings: &Surroundings) -> Option<Self> {
        let permit = surroundings.lens_permit()?;
        let view = Offscreen3D::new(surroundings.lens_parent());
        server().viewport_set_debug_draw(view.viewport.rid(), ViewportDebugDraw::UNSHADED);
        let mut writer = MeshPass::new(quads_mesh(1), Material::new(WRITER));
        writer.material.set_priority(WRITER_PRIORITY);
        Some(Self { texture: view.viewport.texture(), view, writer, _permit: permit })
    }

    fn draw(&mut self, scenario: Rid, view: &DepthView, size: Vec2, cull_mask: u32) {
        let to_world = view.to_view.inverse();
        let mut place = Transform3D::new(basis(to_world.matrix3.into()), vector3(to_world.translation.into()));
        let mut server = server();
        let camera = self.view.camera();
        let mut middle = view.middle * view.near;
        if view.is_orthogonal {
            middle = Vec2::ZERO;
            place = place.translated_local(vector3(view.middle.extend(0.0)));
            server.camera_set_orthogonal(camera, 2.0 * view.half_size.y, view.near, view.far);
        } else {
            server.camera_set_frustum(camera, 2.0 * view.half_size.y * view.near, vector2(middle), view.near, view.far);
        }
        server.camera_set_transform(camera, place);
        server.camera_set_cull_mask(camera, cull_mask | layers::PROBE);
        let on_near_plane = Aabb::new(vector3(middle.extend(-view.near)), Vector3::ZERO);
        self.writer.instance.set_bounds(on_near_plane.grow(0.05));
        self.writer.instance.place(scenario, place, layers::PROBE);
        self.view.draw(scenario, vector2(size).to_vector2i());
    }
}
