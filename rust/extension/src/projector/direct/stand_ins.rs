//! Copies of the game's special meshes that only our views see, and that put those views right.

use std::collections::HashMap;

use godot::classes::{ArrayMesh, GeometryInstance3D, MeshInstance3D, Viewport};
use godot::prelude::*;

use super::layers;
use super::lit_view::tone_exposure;
use super::meshes::{quads_mesh, shadowless};
use super::special_meshes::{Search, Special, bounds_of};
use crate::projector::eyes::World;
use crate::projector::instance::Instance;
use crate::projector::state::Pose;
use crate::render::{LastValue, Material, Program, server};

/// Each is moved on every frame.
const MOST_STAND_INS: usize = 512;

#[derive(Default)]
pub struct StandIns {
    search: Search,
    by_mesh: HashMap<InstanceId, StandIn>,
    /// For each kind and scenario.
    materials: HashMap<(Special, Rid), Material>,
    reader_scenarios: Vec<Rid>,
}

struct StandIn {
    instance: Instance,
    kind: Special,
    scenario: Rid,
    /// The mesh and the skeleton that it copies.
    copied: LastValue<(Rid, Rid)>,
    bounds: LastValue<Aabb>,
    square: Gd<ArrayMesh>,
}

impl StandIns {
    /// `any` is any viewport in the tree.
    pub fn update(&mut self, any: &Gd<Viewport>) {
        let Self { search, by_mesh, materials, reader_scenarios } = self;
        search.advance(&any.get_tree(), |mesh, kind| {
            let place = kind.and_then(|kind| Some((kind, scenario_of(mesh)?)));
            let id = mesh.instance_id();
            if by_mesh.get(&id).map(|old| (old.kind, old.scenario)) != place {
                by_mesh.remove(&id);
                let has_room = |kind| by_mesh.len() < MOST_STAND_INS || matches!(kind, Special::ReadsScreen { .. });
                if let Some((kind, scenario)) = place.filter(|&(kind, _)| has_room(kind)) {
                    let material = materials.entry((kind, scenario)).or_insert_with(|| material_for(kind));
                    by_mesh.insert(id, StandIn::new(kind, scenario, material.rid()));
                }
            }
        });

        reader_scenarios.clear();
        by_mesh.retain(|&id, stand_in| {
            let mesh = Gd::try_from_instance_id(id).ok().filter(|mesh| scenario_of(mesh) == Some(stand_in.scenario));
            let shows = mesh.as_ref().is_some_and(|mesh| stand_in.follow(mesh, any));
            if shows && matches!(stand_in.kind, Special::ReadsScreen { .. }) {
                reader_scenarios.push(stand_in.scenario);
            }
            mesh.is_some()
        });
        reader_scenarios.dedup();

        materials.retain(|&(kind, scenario), material| {
            if matches!(kind, Special::Billboard { .. }) {
                let axis = if let [eye] = &*World::of(scenario, any).distinct {
                    eye.transform.basis.col_c()
                } else {
                    Vector3::ZERO
                };
                material.set("camera_axis", axis);
            }
            by_mesh.values().any(|stand_in| stand_in.scenario == scenario)
        });
    }

    pub fn has_screen_reader(&self, scenario: Rid) -> bool {
        self.reader_scenarios.contains(&scenario)
    }
}

fn scenario_of(mesh: &Gd<GeometryInstance3D>) -> Option<Rid> {
    Some(mesh.is_inside_tree().then(|| mesh.get_world_3d())??.get_scenario())
}

fn program_for(kind: Special) -> Program {
    Program(match kind {
        Special::CastsNoShadow => "projector_lens_clear.gdshader",
        Special::CastsOnlyShadow => "projector_lens_caster.gdshader",
        Special::Billboard { .. } => "projector_lens_billboard.gdshader",
        Special::ReadsScreen { .. } => "projector_lit_restore.gdshader",
    })
}

fn material_for(kind: Special) -> Material {
    let mut material = Material::new(program_for(kind));
    material.set_priority(127);
    match kind {
        Special::Billboard { upright, casts_shadow } => {
            material.set("upright", upright);
            material.set("casts_shadow", casts_shadow);
        }
        Special::ReadsScreen { anywhere } => {
            material.set("whole_view", anywhere);
            material.set("tone_exposure", tone_exposure());
        }
        Special::CastsNoShadow | Special::CastsOnlyShadow => {}
    }
    material
}

impl StandIn {
    fn new(kind: Special, scenario: Rid, material: Rid) -> Self {
        let square = quads_mesh("quad", 1);
        let instance = shadowless(square.get_rid(), material);
        Self { instance, kind, scenario, copied: LastValue::default(), bounds: LastValue::default(), square }
    }

    /// Returns whether the mesh shows.
    fn follow(&mut self, mesh: &Gd<GeometryInstance3D>, any: &Gd<Viewport>) -> bool {
        let is_left_out = self.kind == Special::CastsOnlyShadow
            && mesh.get_layer_mask() & World::of(self.scenario, any).seen_layers() == 0;
        let shows = !is_left_out && mesh.is_visible_in_tree() && self.place(mesh).is_some();
        self.instance.show(shows);
        shows
    }

    fn place(&mut self, mesh: &Gd<GeometryInstance3D>) -> Option<()> {
        let mut transform = mesh.clone().get_global_transform_interpolated();
        let square = (self.square.get_rid(), Rid::Invalid);
        let (copied, bounds) = match self.kind {
            Special::Billboard { .. } => {
                let bounds = bounds_of(mesh);
                let corner = bounds.position.abs().coord_max(bounds.end().abs());
                // A billboard may or may not keep its scale.
                let scale = transform.basis.col_a().length().max(transform.basis.col_b().length()).max(1.0);
                transform.basis = Basis::from_scale(Vector3::splat(corner.x.hypot(corner.y) * scale * 1.02));
                (square, Aabb::new(-Vector3::ONE, Vector3::splat(2.0)))
            }
            Special::ReadsScreen { anywhere: true } => (square, bounds_of(mesh).grow(mesh.get_extra_cull_margin())),
            _ => {
                let skin = mesh.clone().try_cast::<MeshInstance3D>().ok().and_then(|mesh| mesh.get_skin_reference());
                ((mesh.get_base(), skin.map_or(Rid::Invalid, |skin| skin.get_skeleton())), Aabb::default())
            }
        };
        if !(transform.is_finite() && transform.basis.determinant().is_normal() && bounds.is_finite()) {
            return None;
        }
        if self.copied.changes_to(&copied) {
            server().instance_set_base(self.instance.rid(), copied.0);
            server().instance_attach_skeleton(self.instance.rid(), copied.1);
        }
        if bounds.has_surface() && self.bounds.changes_to(&bounds) {
            server().instance_set_custom_aabb(self.instance.rid(), bounds);
        }
        let layers =
            if matches!(self.kind, Special::ReadsScreen { .. }) { layers::LIT_STAND_INS } else { layers::LENS };
        self.instance.place(&Pose { scenario: self.scenario, transform, range: 0.0, layers, cull_mask: 0 }, layers);
        Some(())
    }
}
