//! The picture's shafts in the engine's volumetric fog, as a fog volume that emits them.

use godot::classes::rendering_server::{FogVolumeShape, LightParam};
use godot::classes::{CameraAttributesPhysical, Environment, Viewport};
use godot::prelude::*;

use super::air_picture::AirPicture;
use crate::projector::scene::{LensView, describe_light, pyramid_bounds};
use crate::projector::source::{DrawOrder, Picture};
use crate::projector::state::ProjectorState;
use crate::render::{Instance, LastValue, Material, Owned, Program, server};

/// The engine fades a fog volume out within this many metres of its sides.
const FADED_EDGE: f32 = 0.1;
/// The sensitivity at which a practical camera takes light as it is, with physical units.
const NEUTRAL_SENSITIVITY: f32 = 3_072_007.0;

pub struct Fog {
    instance: Instance,
    volume: Owned,
    material: Material,
    size: LastValue<Vector3>,
    picture: AirPicture,
}

impl Fog {
    pub fn new() -> Self {
        let volume = Owned(server().fog_volume_create());
        let material = Material::new(Program("projector_fog.gdshader"));
        server().fog_volume_set_shape(volume.0, FogVolumeShape::BOX);
        server().fog_volume_set_material(volume.0, material.rid());
        let instance = Instance::new(volume.0);
        Self { instance, volume, material, size: LastValue::default(), picture: AirPicture::default() }
    }

    pub fn draw_picture(&mut self, state: &ProjectorState, picture: Picture, order: &DrawOrder) {
        self.picture.draw_picture(state, picture, order);
    }

    pub fn hide(&mut self) {
        self.instance.show(false);
    }

    /// The shafts suit the camera of `viewport`, whose environment this is.
    pub fn show(
        &mut self,
        state: &ProjectorState,
        viewport: &Gd<Viewport>,
        environment: &Gd<Environment>,
        lens: Option<&LensView>,
    ) {
        let pose = &state.pose;
        let bounds = pyramid_bounds(state).grow(FADED_EDGE);
        if self.size.changes_to(&bounds.size) {
            server().fog_volume_set_size(self.volume.0, bounds.size);
        }
        self.instance.place(pose.scenario, pose.transform.translated_local(bounds.center()), pose.layers);
        self.instance.show(true);
        self.picture.draw_depth(state, lens);

        let to_light = pose.transform.affine_inverse();
        let eye = viewport.get_camera_3d().map_or(pose.transform.origin, |camera| camera.get_camera_transform().origin);
        let albedo = environment.get_volumetric_fog_albedo().srgb_to_linear();
        let gain = environment.get_volumetric_fog_density()
            * state.light_param(LightParam::VOLUMETRIC_FOG_ENERGY).unwrap_or(0.0)
            * exposure(viewport, state.options.physical_units).unwrap_or(1.0);
        let material = &mut self.material;
        describe_light(state, material);
        self.picture.describe(state, material);
        material.set("world_to_light", to_light.to_variant());
        material.set("eye", to_light * eye);
        material.set("scattering", Vector3::new(albedo.r, albedo.g, albedo.b) * gain);
        material.set("anisotropy", environment.get_volumetric_fog_anisotropy().clamp(-0.99, 0.99));
    }
}

/// What the camera's attributes scale every light by. The engine leaves that out of a fog's emission.
fn exposure(viewport: &Gd<Viewport>, physical_units: bool) -> Option<f32> {
    let own = viewport.get_camera_3d().and_then(|camera| camera.get_attributes());
    let attributes = own.or_else(|| viewport.find_world_3d()?.get_camera_attributes())?;
    let multiplier = attributes.get_exposure_multiplier();
    if !physical_units {
        return Some(multiplier);
    }
    let neutral = match attributes.clone().try_cast::<CameraAttributesPhysical>() {
        Ok(camera) => 120.0 * camera.get_aperture().powi(2) * camera.get_shutter_speed(),
        Err(_) => NEUTRAL_SENSITIVITY,
    };
    Some(multiplier * attributes.get_exposure_sensitivity() / neutral)
}
