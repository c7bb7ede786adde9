//! Meshes that fill the frame's pyramid with light: one for each camera, or one for all.

use std::f32::consts::PI;

use godot::classes::ArrayMesh;
use godot::classes::rendering_server::{InstanceFlags, LightParam};
use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::lens_view::LensView;
use super::meshes::shadowless;
use super::surroundings::Surroundings;
use crate::projector::eyes::Eye;
use crate::projector::instance::Instance;
use crate::projector::state::ProjectorState;
use crate::render::{LastValue, Material, Program, renderer, server, smoothstep_edges, vector3};

/// Whom a volume is drawn for.
#[derive(Clone, Copy)]
pub enum Viewer<'a> {
    One(&'a Eye),
    Anyone,
    AnyoneButTheEditor,
}

impl<'a> Viewer<'a> {
    /// For a volume that needs nothing from any one camera.
    ///
    /// WebGL reports an error for each one that the lens view draws, since it samples that view, and
    /// for each one that a reflection probe draws, since it reads depth. A camera's own stays out of both.
    pub fn all(state: &'a ProjectorState, surroundings: &'a Surroundings) -> Vec<Self> {
        Self::among(surroundings.watching(state), surroundings)
    }

    /// As `all`, for something that these cameras see.
    pub fn among(eyes: impl Iterator<Item = &'a Eye>, surroundings: &Surroundings) -> Vec<Self> {
        if renderer() == Renderer::Compatibility && surroundings.knows_every_eye() {
            eyes.map(Self::One).collect()
        } else {
            vec![Self::Anyone]
        }
    }
}

/// One mesh and shader, for any number of viewers.
pub struct Volumes {
    volumes: Vec<Volume>,
    mesh: Gd<ArrayMesh>,
}

struct Volume {
    instance: Instance,
    material: Material,
    variant: LastValue<(Program, Vec<&'static str>)>,
    priority: LastValue<i32>,
    bounds: LastValue<Aabb>,
}

/// What one viewer's volume is drawn with.
pub struct VolumeInputs<'a> {
    pub program: Program,
    /// Its uniforms that are false.
    pub unused: &'a [&'static str],
    pub priority: i32,
    /// In the light's space.
    pub bounds: Aabb,
    pub lens: Option<&'a LensView>,
}

impl Volumes {
    pub fn new(mesh: Gd<ArrayMesh>) -> Self {
        Self { volumes: Vec::new(), mesh }
    }

    /// Hides all but the first `count`.
    pub fn keep_showing(&mut self, count: usize) {
        self.volumes.iter_mut().skip(count).for_each(|volume| volume.instance.show(false));
    }

    /// Shows the volume with this index, and returns its material with the uniforms of
    /// `projector_light.gdshaderinc` and `projector_volume.gdshaderinc` set.
    pub fn show(
        &mut self,
        index: usize,
        viewer: Viewer,
        state: &ProjectorState,
        surroundings: &Surroundings,
        inputs: &VolumeInputs,
    ) -> &mut Material {
        while self.volumes.len() <= index {
            self.volumes.push(Volume::new(self.mesh.get_rid()));
        }
        let Volume { instance, material, variant, priority, bounds } = &mut self.volumes[index];
        instance.place(&state.pose, state.pose.layers);
        instance.show(true);
        let environment = match viewer {
            Viewer::One(eye) => &eye.environment,
            _ => &surroundings.usual_environment(),
        };
        let mut options = Vec::new();
        // Only there is this the usual way to draw, and worth a shader for each kind of view.
        if renderer() == Renderer::Compatibility {
            options.extend(environment.shader_options().into_iter().filter(|(_, holds)| *holds).map(|(name, _)| name));
            options.extend(inputs.unused);
        }
        let chosen = (inputs.program, options);
        if variant.changes_to(&chosen) {
            material.choose(chosen.0, Some(chosen.0.variant(&chosen.1)));
        }
        if priority.changes_to(&inputs.priority) {
            material.set_priority(inputs.priority);
        }
        let seen_in = bounds_for(viewer, state, inputs);
        if bounds.changes_to(&seen_in) {
            server().instance_set_custom_aabb(instance.rid(), seen_in);
        }
        if let Viewer::One(eye) = viewer {
            eye.describe(material, eye.cull_mask);
        } else {
            material.set("viewer_slack", if matches!(viewer, Viewer::Anyone) { -0.5 } else { -2.0 });
        }
        environment.apply(material);
        describe_light(state, material);
        LensView::describe(inputs.lens, material);
        material
    }
}

impl Volume {
    fn new(mesh: Rid) -> Self {
        let material = Material::default();
        let instance = shadowless(mesh, material.rid());
        // Its bounds may be far from what it draws.
        server().instance_geometry_set_flag(instance.rid(), InstanceFlags::IGNORE_OCCLUSION_CULLING, true);
        server().instance_set_pivot_data(instance.rid(), 0.0, false);
        let (variant, priority, bounds) = Default::default();
        Self { instance, material, variant, priority, bounds }
    }
}

/// The box round the frame's pyramid, in the light's space.
pub fn pyramid_bounds(state: &ProjectorState) -> Aabb {
    let (extent, range) = (state.framing.frame.extent, state.pose.range);
    Aabb::new(vector3(-extent.extend(1.0) * range), vector3((extent * 2.0).extend(1.0) * range)).grow(state.lens_radius)
}

/// For one camera, a speck at the back of its view, which no other view reaches.
fn bounds_for(viewer: Viewer, state: &ProjectorState, inputs: &VolumeInputs) -> Aabb {
    let Viewer::One(eye) = viewer else { return inputs.bounds };
    let (lens, range) = (inputs.lens, state.pose.range);
    let view_to_light = state.pose.transform.affine_inverse() * eye.transform;
    let anchors = eye.view.anchors().map(|anchor| view_to_light * vector3(anchor));
    let anchor = anchors.into_iter().find(|&anchor| lens.is_none_or(|lens| !lens.holds(anchor, range)));
    Aabb::new(anchor.unwrap_or(anchors[0]), Vector3::splat(1e-4 * (eye.view.far - eye.view.near).min(1e4)))
}

/// The light's own uniforms in `projector_light.gdshaderinc`.
pub fn describe_light(state: &ProjectorState, material: &mut Material) {
    let lumens = state.light_param(LightParam::INTENSITY).filter(|_| state.options.physical_units);
    let energy = state.energy * lumens.map_or(1.0, |lumens| lumens.max(0.0) / (PI * PI));
    let color = state.color.srgb_to_linear();
    material.set("light_color", Vector3::new(color.r, color.g, color.b) * energy);
    material.set("light_range", state.pose.range);
    material.set("light_attenuation", state.attenuation);
    material.set("extent", state.framing.frame.extent);
    let fade = state.options.distance_fade.map(|fade| smoothstep_edges(fade.begin, fade.begin + fade.length));
    material.set("fade_distances", fade.filter(|fade| fade.is_finite()).unwrap_or(Vector2::new(1e9, 2e9)));
}
