//! Meshes that fill the frame's pyramid with light: one for each camera, or one for all.

use std::f32::consts::PI;

use godot::classes::ArrayMesh;
use godot::classes::rendering_server::{InstanceFlags, LightParam};
use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::camera::SceneCamera;
use super::environment::ViewEnvironment;
use super::lens_view::LensView;
use super::surroundings::Surroundings;
use crate::projector::state::ProjectorState;
use crate::render::{Material, MeshPass, Program, ShaderChoice, renderer, server, smoothstep_edges, vector3};

/// The ends of the order in which transparent things are drawn.
pub mod priority {
    pub const FIRST: i32 = -128;
    pub const LAST: i32 = 127;
}

/// Whom a volume is drawn for.
#[derive(Clone, Copy)]
pub enum Viewer<'a> {
    One(&'a SceneCamera),
    Anyone,
    AnyoneButTheEditor,
}

impl<'a> Viewer<'a> {
    /// The viewers of a volume that these cameras see, and that needs nothing from any one of them.
    ///
    /// On Compatibility each camera gets its own all the same. WebGL reports an error for each volume that the lens view
    /// draws, since it samples that view, and for each that a reflection probe draws, since it reads depth. A camera's own
    /// stays out of both.
    pub fn among(cameras: Vec<&'a SceneCamera>, surroundings: &Surroundings) -> Vec<Self> {
        if renderer() == Renderer::Compatibility && surroundings.knows_every_camera() {
            cameras.into_iter().map(Self::One).collect()
        } else {
            vec![Self::Anyone]
        }
    }

    pub fn environment(self, surroundings: &Surroundings) -> ViewEnvironment {
        match self {
            Self::One(camera) => camera.environment.clone(),
            _ => surroundings.usual_environment(),
        }
    }

    fn camera(self) -> Option<&'a SceneCamera> {
        match self {
            Self::One(camera) => Some(camera),
            _ => None,
        }
    }

    /// Sets the uniforms of `projector_viewer.gdshaderinc`, where a negative slack stands for more than one camera.
    fn describe(self, material: &mut Material) {
        match self {
            Self::One(camera) => camera.describe(material, camera.cull_mask),
            Self::Anyone => material.set("viewer_slack", -0.5),
            Self::AnyoneButTheEditor => material.set("viewer_slack", -2.0),
        }
    }
}

/// One mesh and shader, for any number of viewers.
pub struct Volumes {
    volumes: Vec<MeshPass>,
    mesh: Gd<ArrayMesh>,
    sorting_offset: f32,
}

/// What one viewer's volume is drawn with.
pub struct VolumeInputs<'a> {
    pub program: Program,
    /// Macros to define on Compatibility, and uniforms that are false and can be left out of the shader there.
    pub unused: &'a [&'static str],
    pub priority: i32,
    /// The bounds in the light's space.
    pub bounds: Aabb,
    pub lens: Option<&'a LensView>,
}

impl Volumes {
    pub fn new(mesh: Gd<ArrayMesh>) -> Self {
        Self { volumes: Vec::new(), mesh, sorting_offset: 0.0 }
    }

    /// Has them drawn after the light's other volumes of their priority, as if they were this many metres nearer.
    pub fn sorted_nearer(self, sorting_offset: f32) -> Self {
        Self { sorting_offset, ..self }
    }

    pub fn hide(&mut self) {
        self.hide_from(0);
    }

    /// Hides the volume with this index, and all after it.
    pub fn hide_from(&mut self, index: usize) {
        for volume in self.volumes.iter_mut().skip(index) {
            volume.instance.show(false);
        }
    }

    /// Shows the volume with this index, and returns its material with the uniforms of `projector_light.gdshaderinc` and
    /// `projector_volume.gdshaderinc` set.
    pub fn show(
        &mut self,
        index: usize,
        viewer: Viewer,
        state: &ProjectorState,
        surroundings: &Surroundings,
        inputs: &VolumeInputs,
    ) -> &mut Material {
        while self.volumes.len() <= index {
            self.volumes.push(new_volume(self.mesh.clone(), self.sorting_offset));
        }
        let MeshPass { instance, material, .. } = &mut self.volumes[index];
        instance.place(state.pose.scenario, state.pose.transform, state.pose.layers);
        instance.set_bounds(bounds_for(viewer, state, inputs));
        instance.show(true);

        let environment = viewer.environment(surroundings);
        let mut options = Vec::new();
        // Only on Compatibility is this the usual way to draw, and worth a shader for each kind of view.
        if renderer() == Renderer::Compatibility {
            options = environment.shader_options();
            options.extend(inputs.unused);
        }
        material.set_shader(ShaderChoice::Ours(inputs.program, options));
        material.set_priority(inputs.priority);
        viewer.describe(material);
        material.set("z_clip", surroundings.z_clip_of(viewer.camera()));
        environment.describe(material);
        describe_light(state, material);
        LensView::describe(inputs.lens, material);
        material
    }
}

fn new_volume(mesh: Gd<ArrayMesh>, sorting_offset: f32) -> MeshPass {
    let volume = MeshPass::new(mesh, Material::default());
    // Its bounds may be far from what it draws, so they must decide neither its occlusion nor its sorting.
    server().instance_geometry_set_flag(volume.instance.rid(), InstanceFlags::IGNORE_OCCLUSION_CULLING, true);
    server().instance_set_pivot_data(volume.instance.rid(), sorting_offset, false);
    volume
}

/// The box around the frame's pyramid, in the light's space.
pub fn pyramid_bounds(state: &ProjectorState) -> Aabb {
    let (extent, range) = (state.framing.frame.extent, state.pose.range);
    let far_corner = vector3(-extent.extend(1.0) * range);
    Aabb::new(far_corner, vector3((extent * 2.0).extend(1.0) * range)).grow(state.settings.lens_radius)
}

/// The bounds of one camera's own volume are a speck at the back of its view, which no other view reaches.
fn bounds_for(viewer: Viewer, state: &ProjectorState, inputs: &VolumeInputs) -> Aabb {
    let Viewer::One(camera) = viewer else { return inputs.bounds };
    let view_to_light = state.pose.transform.affine_inverse() * camera.transform;
    let anchors = camera.view.anchors().map(|anchor| view_to_light * vector3(anchor));
    let is_in_lens_view = |anchor| inputs.lens.is_some_and(|lens| lens.holds(state.pose.transform * anchor));
    let anchor = anchors.into_iter().find(|&anchor| !is_in_lens_view(anchor)).unwrap_or(anchors[0]);
    let depth = (camera.view.far - camera.view.near).min(1e4);
    Aabb::new(anchor, Vector3::splat(1e-4 * depth))
}

/// Sets the light's own uniforms in `projector_light.gdshaderinc`.
pub fn describe_light(state: &ProjectorState, material: &mut Material) {
    let mut energy = state.energy;
    if state.options.physical_units
        && let Some(lumens) = state.light_param(LightParam::INTENSITY)
    {
        energy *= lumens.max(0.0) / (PI * PI);
    }
    material.set("light_color", state.linear_color() * energy);
    material.set("light_range", state.pose.range);
    material.set("light_attenuation", state.attenuation);
    material.set("extent", state.framing.frame.extent);
    let fade = state.options.distance_fade.map(|fade| smoothstep_edges(fade.begin, fade.end()));
    material.set("fade_distances", fade.filter(|fade| fade.is_finite()).unwrap_or(Vector2::new(1e9, 2e9)));
}
