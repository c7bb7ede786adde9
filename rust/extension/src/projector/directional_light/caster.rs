//! The mesh that dithers the picture into the shadow maps, and the suns whose maps they are.

use std::cell::RefCell;
use std::f32::consts::FRAC_PI_2;
use std::rc::{Rc, Weak};

use glam::{Vec2, Vec4};
use godot::classes::ArrayMesh;
use godot::classes::mesh::ArrayType;
use godot::classes::rendering_server::{InstanceFlags, LightParam, ShadowCastingSetting};
use godot::prelude::*;
use limelight_core::projector::{Dither, SunShare};

use super::options::{SunFrame, shadow_atlas_size};
use super::slide::Slide;
use super::sun::{Sun, SunSettings};
use crate::projector::scene::{SceneCamera, layers};
use crate::render::{Instance, Material, MeshPass, Program, kept, server, triangle_mesh};
use crate::runtime::shared;

const SHADER: Program = Program("projector_sun.gdshader");
/// The length of the shader's `slices`.
const MOST_SLICES: usize = 16;
/// The caster is in every cascade within this many metres of the light.
const REACH: f32 = 1e6;
/// The angle between the suns of two nodes. The shader's tolerance is less than half of it.
const ROLL_STEP: f32 = 1e-3;

/// What the caster is asked to draw on one frame.
#[derive(Clone, PartialEq)]
pub struct Casting {
    pub scenario: Rid,
    pub transform: Transform3D,
    pub layers: u32,
    pub sun: SunSettings,
    pub shares: &'static [SunShare],
    pub dither: Dither,
    pub frame: SunFrame,
}

pub struct Caster {
    mesh: MeshPass,
    suns: Vec<(Instance, Sun)>,
    /// A shadow pass doesn't say whose it is. So each sun is rolled about its own direction by an angle that no other
    /// has: quarter turns tell the shares apart, and this tells the nodes apart.
    roll: Rc<f32>,
}

impl Caster {
    pub fn new() -> Self {
        let mut mesh = MeshPass::new(cube_mesh(), Material::new(SHADER));
        let (mut server, instance) = (server(), mesh.instance.rid());
        server.instance_geometry_set_cast_shadows_setting(instance, ShadowCastingSetting::SHADOWS_ONLY);
        server.instance_geometry_set_flag(instance, InstanceFlags::USE_BAKED_LIGHT, false);
        server.instance_geometry_set_flag(instance, InstanceFlags::IGNORE_OCCLUSION_CULLING, true);
        mesh.instance.set_bounds(Aabb::new(Vector3::splat(-REACH), Vector3::splat(2.0 * REACH)));
        Self { mesh, suns: Vec::new(), roll: unused_roll() }
    }

    pub fn sun_count(&self) -> usize {
        self.suns.len()
    }

    pub fn hide(&mut self) {
        self.mesh.instance.show(false);
        self.suns.clear();
    }

    pub fn draw(&mut self, casting: &Casting, slide: &Slide, cameras: &[&SceneCamera]) {
        let mut settings = casting.sun.for_picture(casting.dither);
        settings.admit_caster(layers::GAME);
        for camera in cameras {
            settings.admit_caster(camera.cull_mask & layers::GAME);
        }
        self.draw_suns(casting, &settings);

        // It stays where it is, since a move would have every lamp draw its shadows again.
        self.mesh.instance.place(casting.scenario, Transform3D::IDENTITY, layers::GAME);
        self.mesh.instance.show(true);

        let cascades = settings.cascades();
        let flat_cameras = cameras.iter().filter(|camera| !camera.is_xr);
        let mut slices: Vec<_> = flat_cameras.flat_map(|camera| cascades.slices(&camera.view)).collect();
        slices.resize(MOST_SLICES, Vec4::ZERO);
        let halvings = i32::from(!cascades.splits.is_empty()) + i32::from(casting.shares.len() > 1);
        let spread = settings.param(LightParam::SHADOW_NORMAL_BIAS) + 4.0 * settings.param(LightParam::SHADOW_BLUR);
        let mut openings: Vec<_> = casting.shares.iter().map(|share| share.opening).collect();
        openings.resize(SunShare::COLORS.len(), Vec4::W);

        let material = &mut self.mesh.material;
        slide.describe(material);
        material.set("to_light", Projection::from(casting.transform.affine_inverse()).to_variant());
        material.set("rolls", [0, 1, 2].map(|share| Vec2::from_angle(roll_of(share, *self.roll))).to_vec());
        material.set("openings", openings);
        material.set("slices", slices);
        material.set("cascade_texels", shadow_atlas_size() / 2f32.powi(halvings));
        material.set("spread", spread);
        material.set("frame_size", casting.frame.size);
        material.set("repeats", casting.frame.repeats);
        material.set("offset", casting.frame.offset);
        material.set("is_threshold", casting.dither == Dither::Threshold);
        material.set("lattice_steps", if let Dither::Lattice { taps } = casting.dither { taps } else { 1 });
    }

    fn draw_suns(&mut self, casting: &Casting, settings: &SunSettings) {
        self.suns.resize_with(casting.shares.len(), || {
            let sun = Sun::new();
            (Instance::new(sun.rid()), sun)
        });
        for (index, (instance, sun)) in self.suns.iter_mut().enumerate() {
            sun.set(&settings.share(casting.shares[index]));
            let transform = casting.transform.rotated_local(Vector3::BACK, roll_of(index, *self.roll));
            instance.place(casting.scenario, transform, casting.layers);
        }
    }
}

fn roll_of(share: usize, own_roll: f32) -> f32 {
    (share + 1) as f32 * FRAC_PI_2 + own_roll
}

/// The least roll that no other caster has.
fn unused_roll() -> Rc<f32> {
    let rolls = shared::<RefCell<Vec<Weak<f32>>>>();
    let mut rolls = rolls.borrow_mut();
    let place = rolls.iter().position(|roll| roll.strong_count() == 0).unwrap_or(rolls.len());
    if place == rolls.len() {
        rolls.push(Weak::new());
    }
    let roll = Rc::new((place + 1) as f32 * ROLL_STEP);
    rolls[place] = Rc::downgrade(&roll);
    roll
}

/// A cube from -1 to 1.
fn cube_mesh() -> Gd<ArrayMesh> {
    kept("cube", || {
        let mut vertices = PackedVector3Array::new();
        for axis in 0..3 {
            for side in [-1.0, 1.0] {
                for (u, v) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, 1.0), (1.0, -1.0)] {
                    let mut corner = [u * side, v, side];
                    corner.rotate_right(axis);
                    vertices.push(Vector3::from_array(corner));
                }
            }
        }
        triangle_mesh(&[(ArrayType::VERTEX, vertices.to_variant())])
    })
}
