//! Copies of the game's special meshes that only our views see, and that put those views right.

use std::collections::HashMap;

use godot::classes::{ArrayMesh, GeometryInstance3D, MeshInstance3D, Viewport};
use godot::prelude::*;

use super::cameras::WorldCameras;
use super::meshes::quads_mesh;
use super::special_meshes::{Special, bounds_of};
use super::{exposure, layers};
use crate::render::{Instance, LastValue, Material, Program, server};

/// Each stand-in is moved on every frame, so there are only this many. Screen readers always get one.
const MOST_STAND_INS: usize = 512;
/// They are drawn last of all.
const PRIORITY: i32 = 127;

#[derive(Default)]
pub struct StandIns {
    by_mesh: HashMap<InstanceId, StandIn>,
    /// One for each kind and scenario.
    materials: HashMap<(Special, Rid), Material>,
    /// The scenarios in which a mesh that reads the screen shows.
    reader_scenarios: Vec<Rid>,
}

impl StandIns {
    /// `any` is any viewport in the tree.
    pub fn update(&mut self, any: &Gd<Viewport>) {
        self.follow_meshes(any);
        self.update_materials(any);
    }

    pub fn has_screen_reader(&self, scenario: Rid) -> bool {
        self.reader_scenarios.contains(&scenario)
    }

    /// Gives the mesh the stand-in that its kind needs, or none.
    pub fn note(&mut self, mesh: &Gd<GeometryInstance3D>, kind: Option<Special>) {
        let id = mesh.instance_id();
        let wanted = kind.and_then(|kind| Some((kind, scenario_of(mesh)?)));
        if wanted == self.by_mesh.get(&id).map(|old| (old.kind, old.scenario)) {
            return;
        }
        self.by_mesh.remove(&id);
        let Some((kind, scenario)) = wanted else { return };
        if self.by_mesh.len() < MOST_STAND_INS || kind.reads_screen() {
            let material = self.materials.entry((kind, scenario)).or_insert_with(|| material_for(kind));
            self.by_mesh.insert(id, StandIn::new(kind, scenario, material));
        }
    }

    /// Moves each stand-in to its mesh, and drops those whose mesh has left their world.
    fn follow_meshes(&mut self, any: &Gd<Viewport>) {
        self.reader_scenarios.clear();
        self.by_mesh.retain(|&id, stand_in| {
            let Ok(mesh) = Gd::try_from_instance_id(id) else { return false };
            if scenario_of(&mesh) != Some(stand_in.scenario) {
                return false;
            }
            let shows = stand_in.follow(&mesh, any);
            if shows && stand_in.kind.reads_screen() && !self.reader_scenarios.contains(&stand_in.scenario) {
                self.reader_scenarios.push(stand_in.scenario);
            }
            true
        });
    }

    fn update_materials(&mut self, any: &Gd<Viewport>) {
        self.materials.retain(|&(_, scenario), _| self.by_mesh.values().any(|stand_in| stand_in.scenario == scenario));
        for (&(kind, scenario), material) in &mut self.materials {
            if let Special::Billboard { .. } = kind {
                // A billboard's turn is known only if there is one camera for it to face.
                let axis = match &WorldCameras::of(scenario, any).distinct[..] {
                    [camera] => camera.transform.basis.col_c(),
                    _ => Vector3::ZERO,
                };
                material.set("camera_axis", axis);
            }
        }
    }
}

fn scenario_of(mesh: &Gd<GeometryInstance3D>) -> Option<Rid> {
    if !mesh.is_inside_tree() {
        return None;
    }
    Some(mesh.get_world_3d()?.get_scenario())
}

fn material_for(kind: Special) -> Material {
    let mut material = Material::default();
    match kind {
        Special::CastsNoShadow => material.set_shader(Program("projector_lens_clear.gdshader")),
        Special::CastsOnlyShadow => material.set_shader(Program("projector_lens_caster.gdshader")),
        Special::Billboard { upright, casts_shadow } => {
            material.set_shader(Program("projector_lens_billboard.gdshader"));
            material.set("upright", upright);
            material.set("casts_shadow", casts_shadow);
        }
        Special::ReadsScreen { anywhere } => {
            material.set_shader(Program("projector_lit_restore.gdshader"));
            material.set("whole_view", anywhere);
            material.set("tone_exposure", exposure::of_tonemap());
        }
    }
    material.set_priority(PRIORITY);
    material
}

struct StandIn {
    instance: Instance,
    kind: Special,
    scenario: Rid,
    /// The mesh and the skeleton that it draws.
    drawn: LastValue<(Rid, Rid)>,
    square: Gd<ArrayMesh>,
}

impl StandIn {
    fn new(kind: Special, scenario: Rid, material: &Material) -> Self {
        let square = quads_mesh(1);
        let instance = Instance::shadowless(square.get_rid(), material);
        Self { instance, kind, scenario, drawn: LastValue::default(), square }
    }

    /// Returns whether the mesh shows.
    fn follow(&mut self, mesh: &Gd<GeometryInstance3D>, any: &Gd<Viewport>) -> bool {
        let is_left_out = self.kind == Special::CastsOnlyShadow
            && mesh.get_layer_mask() & WorldCameras::of(self.scenario, any).seen_layers() == 0;
        let shows = !is_left_out && mesh.is_visible_in_tree() && self.place(mesh);
        self.instance.show(shows);
        shows
    }

    /// Returns whether the mesh has a place that can be drawn.
    fn place(&mut self, mesh: &Gd<GeometryInstance3D>) -> bool {
        let mut transform = mesh.clone().get_global_transform_interpolated();
        let mut drawn = (self.square.get_rid(), Rid::Invalid);
        let mut bounds = Aabb::default();
        match self.kind {
            Special::Billboard { .. } => {
                transform.basis = Basis::from_scale(Vector3::splat(billboard_radius(mesh, transform.basis)));
                bounds = Aabb::default().grow(1.0);
            }
            Special::ReadsScreen { anywhere: true } => bounds = bounds_of(mesh).grow(mesh.get_extra_cull_margin()),
            _ => drawn = (mesh.get_base(), skeleton_of(mesh).unwrap_or(Rid::Invalid)),
        }
        if !(transform.is_finite() && transform.basis.determinant().is_normal() && bounds.is_finite()) {
            return false;
        }
        if self.drawn.changes_to(&drawn) {
            server().instance_set_base(self.instance.rid(), drawn.0);
            server().instance_attach_skeleton(self.instance.rid(), drawn.1);
        }
        if bounds.has_surface() {
            self.instance.set_bounds(bounds);
        }
        let layers = if self.kind.reads_screen() { layers::LIT_STAND_INS } else { layers::LENS };
        self.instance.place(self.scenario, transform, layers);
        true
    }
}

/// The radius of a circle that holds the billboard, however it is turned. It may or may not keep its scale.
fn billboard_radius(mesh: &Gd<GeometryInstance3D>, basis: Basis) -> f32 {
    let bounds = bounds_of(mesh);
    let corner = bounds.position.abs().coord_max(bounds.end().abs());
    let scale = basis.col_a().length().max(basis.col_b().length()).max(1.0);
    corner.x.hypot(corner.y) * scale * 1.02
}

fn skeleton_of(mesh: &Gd<GeometryInstance3D>) -> Option<Rid> {
    Some(mesh.clone().try_cast::<MeshInstance3D>().ok()?.get_skin_reference()?.get_skeleton())
}
