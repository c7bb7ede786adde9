//! What the lights have to know of each camera in a world, surveyed once a frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Mat4, Vec2, Vec3};
use godot::classes::rendering_server::ViewportMsaa;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::viewport::Msaa;
use godot::classes::{SubViewport, Viewport};
use godot::init::GdextBuild;
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::{CameraView, Frame};

use super::cameras::has_shadow_atlas;
use super::source::rounds::PerRound;
use super::state::Pose;
use super::view_environment::ViewEnvironment;
use crate::render::{Camera, Material, all_viewports, pixel_size, renderer, vec2, vector3};

/// Cameras that differ by less than this count as one.
const TWIN_DIFFERENCE: f32 = 2e-3;
/// Allows for a camera that is moved after the renderer last heard of it.
const MOST_SLACK: f32 = 4.0;

/// A viewport's shadow atlas: its size, and the number of shadows in each quadrant.
#[derive(Clone, Copy, PartialEq)]
pub struct ShadowAtlas {
    pub size: i32,
    pub quadrants: [i32; 4],
}

/// The viewport's settings that a lit view copies.
#[derive(Clone, Copy, PartialEq)]
pub struct Quality {
    pub msaa: ViewportMsaa,
    pub occlusion_culling: bool,
}

#[derive(Clone)]
pub struct Eye {
    pub viewport: InstanceId,
    pub transform: Transform3D,
    pub view: CameraView,
    pub cull_mask: u32,
    pub environment: ViewEnvironment,
    pub quality: Quality,
    pub shadow_atlas: Option<ShadowAtlas>,
    /// Its viewport is drawn only now and then, if at all.
    pub is_resting: bool,
    pub is_xr: bool,
    /// Why its viewport has no depth texture, with the cure.
    pub depth_fault: Option<&'static str>,
    slack: f32,
}

#[derive(Default)]
pub struct World {
    pub all: Vec<Eye>,
    /// Those that a shader can tell apart.
    pub distinct: Vec<Eye>,
}

impl World {
    /// `any` is any viewport in the tree.
    pub fn of(scenario: Rid, any: &Gd<Viewport>) -> Arc<Self> {
        static BY_SCENARIO: PerRound<BTreeMap<Rid, Arc<World>>> = PerRound::new();
        BY_SCENARIO.read(|| survey(any), |worlds| worlds.get(&scenario).cloned().unwrap_or_default())
    }

    /// The layers that any camera draws.
    pub fn seen_layers(&self) -> u32 {
        let of_cameras = self.all.iter().map(|eye| eye.cull_mask).reduce(|one, other| one | other);
        of_cameras.filter(|_| !crate::node::in_editor()).unwrap_or(u32::MAX)
    }
}

fn survey(any: &Gd<Viewport>) -> BTreeMap<Rid, Arc<World>> {
    let mut worlds = BTreeMap::<_, Vec<_>>::new();
    for (scenario, eye) in all_viewports(any).iter().filter_map(Eye::of) {
        worlds.entry(scenario).or_default().push(eye);
    }
    let world = |all: Vec<Eye>| Arc::new(World { distinct: told_apart(all.clone()), all });
    worlds.into_iter().map(|(scenario, eyes)| (scenario, world(eyes))).collect()
}

/// Of twins, the one with the most pixels stands for all.
fn told_apart(mut eyes: Vec<Eye>) -> Vec<Eye> {
    eyes.sort_by_key(|eye| (eye.is_resting, -eye.view.size.y as i32));
    let mut distinct: Vec<Eye> = Vec::new();
    for mut eye in eyes {
        if let Some(twin) = distinct.iter_mut().find(|other| other.difference(&eye) < TWIN_DIFFERENCE) {
            twin.shadow_atlas = eye.shadow_atlas.and(twin.shadow_atlas);
            twin.is_xr |= eye.is_xr;
            continue;
        }
        for other in &mut distinct {
            let halfway = other.difference(&eye) * 0.49;
            (other.slack, eye.slack) = (other.slack.min(halfway), eye.slack.min(halfway));
        }
        distinct.push(eye);
    }
    distinct
}

/// Faults of the engine. With the second, it also warns on every frame in which a shader asks for the texture.
fn depth_fault(viewport: &Gd<Viewport>) -> Option<&'static str> {
    match (renderer(), GdextBuild::godot_runtime_version_triple()) {
        (Renderer::Mobile, (4, ..=5, _)) if viewport.get_msaa_3d() != Msaa::DISABLED => {
            Some("under MSAA on Mobile. Turn MSAA 3D off")
        }
        (Renderer::Compatibility, (4, 5, ..=1)) if (viewport.get_scaling_3d_scale() - 1.0).abs() > 1e-4 => {
            Some("with 3D scaling on Compatibility. Set Scaling 3D > Scale to 1")
        }
        _ => None,
    }
}

impl Eye {
    fn of(viewport: &Gd<Viewport>) -> Option<(Rid, Self)> {
        let Camera { node: camera, scenario, transform, projection } =
            Camera::of(viewport).filter(|_| !viewport.is_3d_disabled())?;
        let size = vec2(pixel_size(viewport)) * viewport.get_scaling_3d_scale();
        let view = CameraView {
            projection: Mat4::from_cols_array_2d(&projection.cols.map(|column| column.to_array())),
            near: camera.get_near(),
            far: camera.get_far(),
            size: size.floor().max(Vec2::ONE),
        };
        let has_depth = view.near < view.far && (view.near > 0.0 || view.is_orthogonal());
        if !(has_depth && view.projection.is_finite() && transform.is_finite()) {
            return None;
        }
        let sub_viewport = viewport.clone().try_cast::<SubViewport>().ok();
        let quadrant = |index| match viewport.get_positional_shadow_atlas_quadrant_subdiv(index).ord() {
            0 => 0,
            step => 1 << (2 * (step.clamp(1, 6) - 1)),
        };
        let eye = Self {
            viewport: viewport.instance_id(),
            transform,
            view,
            cull_mask: camera.get_cull_mask(),
            environment: ViewEnvironment::of(viewport),
            quality: Quality {
                msaa: ViewportMsaa::from_ord(viewport.get_msaa_3d().ord()),
                occlusion_culling: viewport.is_using_occlusion_culling(),
            },
            shadow_atlas: has_shadow_atlas(viewport).then(|| ShadowAtlas {
                size: viewport.get_positional_shadow_atlas_size(),
                quadrants: [0, 1, 2, 3].map(quadrant),
            }),
            is_resting: sub_viewport.is_some_and(|viewport| viewport.get_update_mode() == UpdateMode::DISABLED),
            // By name, since an engine may be built without XR.
            is_xr: camera.is_class("XRCamera3D"),
            depth_fault: depth_fault(viewport),
            slack: MOST_SLACK,
        };
        Some((scenario, eye))
    }

    /// The frame's pyramid in this camera's space.
    pub fn pyramid(&self, pose: &Pose, frame: &Frame) -> [Vec3; 5] {
        let light_to_view = self.transform.affine_inverse() * pose.transform;
        frame.pyramid(pose.range).map(|point| (light_to_view * vector3(point)).to_array().into())
    }

    /// The uniforms of `projector_viewer.gdshaderinc`, for a camera like this one that sees `layers`.
    pub fn describe(&self, material: &mut Material, layers: u32) {
        let (place, aim) = self.marks();
        material.set("viewer_place", place);
        material.set("viewer_aim", aim);
        material.set("viewer_layers", layers as i32);
        material.set("viewer_slack", self.slack);
    }

    fn marks(&self) -> (Vector4, Vector4) {
        let (Transform3D { basis, origin }, projection) = (self.transform, self.view.projection);
        let aim = basis.col_c() + basis.col_a() * 0.5;
        (
            Vector4::new(origin.x, origin.y, origin.z, projection.y_axis.y.abs()),
            Vector4::new(aim.x, aim.y, aim.z, projection.x_axis.x.abs()),
        )
    }

    fn difference(&self, other: &Self) -> f32 {
        let (own, others) = (self.marks(), other.marks());
        let difference = (own.0 - others.0).length() + (own.1 - others.1).length();
        if self.cull_mask == other.cull_mask { difference } else { f32::INFINITY }
    }
}
