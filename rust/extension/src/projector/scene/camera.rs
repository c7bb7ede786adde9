//! What the lights have to know of one camera.

use glam::{Mat4, Vec2, Vec3};
use godot::classes::rendering_server::ViewportMsaa;
use godot::classes::sub_viewport::UpdateMode;
use godot::classes::viewport::{Msaa, PositionalShadowAtlasQuadrantSubdiv as Subdivision};
use godot::classes::{SubViewport, Viewport};
use godot::init::GdextBuild;
use godot::prelude::*;
use limelight_core::blur::Renderer;
use limelight_core::projector::{CameraView, Crop, Frame};

use super::environment::ViewEnvironment;
use super::mesh_box::MeshBox;
use crate::projector::state::Pose;
use crate::render::{Camera, Material, pixel_size, renderer, vec2, vec3, vector3};

/// This allows for a camera that is moved after the renderer last heard of it.
const MOST_SLACK: f32 = 4.0;

/// A viewport's shadow atlas: its size, and the number of shadows in each quadrant.
#[derive(Clone, Copy, PartialEq)]
pub struct ShadowAtlas {
    pub size: i32,
    pub quadrants: [i32; 4],
}

impl ShadowAtlas {
    fn of(viewport: &Gd<Viewport>) -> Option<Self> {
        let shadows_in = |quadrant| match viewport.get_positional_shadow_atlas_quadrant_subdiv(quadrant).ord() {
            0 => 0,
            step => 1 << (2 * (step.clamp(1, 6) - 1)),
        };
        has_shadow_atlas(viewport).then(|| Self {
            size: viewport.get_positional_shadow_atlas_size(),
            quadrants: [0, 1, 2, 3].map(shadows_in),
        })
    }
}

pub fn has_shadow_atlas(viewport: &Gd<Viewport>) -> bool {
    let is_used = |quadrant| viewport.get_positional_shadow_atlas_quadrant_subdiv(quadrant) != Subdivision::DISABLED;
    viewport.get_positional_shadow_atlas_size() > 0 && (0..4).any(is_used)
}

/// The viewport's settings that a lit view copies.
#[derive(Clone, Copy, PartialEq)]
pub struct Quality {
    pub msaa: ViewportMsaa,
    pub occlusion_culling: bool,
}

#[derive(Clone)]
pub struct SceneCamera {
    pub viewport: InstanceId,
    pub scenario: Rid,
    pub transform: Transform3D,
    pub view: CameraView,
    pub cull_mask: u32,
    pub environment: ViewEnvironment,
    pub quality: Quality,
    pub shadow_atlas: Option<ShadowAtlas>,
    /// Whether its viewport is drawn only now and then, if at all.
    pub is_resting: bool,
    pub is_transparent: bool,
    pub is_xr: bool,
    /// Why its viewport has no depth texture, with the cure.
    pub depth_fault: Option<&'static str>,
    /// A shader takes any camera whose `difference` from this one is less to be this one.
    pub slack: f32,
}

impl SceneCamera {
    /// The viewport's camera. `None` if it has none, or one that can draw nothing.
    pub fn of(viewport: &Gd<Viewport>) -> Option<Self> {
        if viewport.is_3d_disabled() {
            return None;
        }
        let Camera { node: camera, scenario, transform, projection } = Camera::of(viewport)?;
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
        let sub_viewport = viewport.clone().try_cast::<SubViewport>();
        Some(Self {
            viewport: viewport.instance_id(),
            scenario,
            transform,
            view,
            cull_mask: camera.get_cull_mask(),
            environment: ViewEnvironment::of(viewport),
            quality: Quality {
                msaa: ViewportMsaa::from_ord(viewport.get_msaa_3d().ord()),
                occlusion_culling: viewport.is_using_occlusion_culling(),
            },
            shadow_atlas: ShadowAtlas::of(viewport),
            is_resting: sub_viewport.is_ok_and(|viewport| viewport.get_update_mode() == UpdateMode::DISABLED),
            is_transparent: viewport.has_transparent_background(),
            // The class is asked for by name, since an engine may be built without XR.
            is_xr: camera.is_class("XRCamera3D"),
            depth_fault: depth_fault(viewport),
            slack: MOST_SLACK,
        })
    }

    pub fn is_multisampled(&self) -> bool {
        self.quality.msaa != ViewportMsaa::DISABLED
    }

    /// The frame's pyramid in this camera's space.
    pub fn pyramid(&self, pose: &Pose, frame: &Frame) -> [Vec3; 5] {
        let light_to_view = self.transform.affine_inverse() * pose.transform;
        frame.pyramid(pose.range).map(|point| vec3(light_to_view * vector3(point)))
    }

    /// The part of `crop` that those of the boxes cover which it draws, if any.
    pub fn crop_to_boxes(&self, crop: Crop, boxes: &[MeshBox]) -> Option<Crop> {
        let to_view = self.transform.affine_inverse();
        let drawn = boxes.iter().filter(|mesh| mesh.layers & self.cull_mask != 0);
        drawn.filter_map(|mesh| self.view.crop_box(&mesh.corners(to_view))?.within(crop)).reduce(Crop::with)
    }

    /// The part of its view that shows what the pyramid reaches of the boxes, if any. The pyramid is in its own space.
    pub fn crop_to_lit_boxes(&self, pyramid: &[Vec3; 5], boxes: &[MeshBox]) -> Option<Crop> {
        let to_view = self.transform.affine_inverse();
        boxes.iter().filter_map(|mesh| self.view.crop_lit_box(&mesh.corners(to_view), pyramid)).reduce(Crop::with)
    }

    /// Sets the uniforms of `projector_viewer.gdshaderinc`, for a camera like this one that sees `layers`.
    pub fn describe(&self, material: &mut Material, layers: u32) {
        material.set("viewer_place", self.place());
        material.set("viewer_aim", self.aim());
        material.set("viewer_layers", layers as i32);
        material.set("viewer_slack", self.slack);
    }

    /// How unlike the two look to a shader.
    pub fn difference(&self, other: &Self) -> f32 {
        if self.cull_mask != other.cull_mask {
            return f32::INFINITY;
        }
        (self.place() - other.place()).length() + (self.aim() - other.aim()).length()
    }

    /// Its position and its vertical zoom. A shader knows the camera by this and by `aim`.
    fn place(&self) -> Vector4 {
        let origin = self.transform.origin;
        Vector4::new(origin.x, origin.y, origin.z, self.view.projection.y_axis.y.abs())
    }

    /// A direction that changes with any turn or roll, and its horizontal zoom.
    fn aim(&self) -> Vector4 {
        let aim = self.transform.basis.col_c() + self.transform.basis.col_a() * 0.5;
        Vector4::new(aim.x, aim.y, aim.z, self.view.projection.x_axis.x.abs())
    }
}

/// Both are faults of older engines. With the second, the engine also warns on every frame in which a shader asks for
/// the texture.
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
