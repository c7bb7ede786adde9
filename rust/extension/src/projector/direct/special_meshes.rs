//! Finds the meshes that our views would get wrong by themselves.
//!
//! The engine tells nobody when a mesh's material or shadow setting changes, so this goes round the
//! scene tree for ever, a few nodes on each frame.

use std::collections::HashMap;

use godot::classes::base_material_3d::{BillboardMode, Feature};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{
    ArrayMesh, BaseMaterial3D, CpuParticles3D, GeometryInstance3D, GpuParticles3D, Label3D, Material, Mesh,
    MeshInstance3D, PrimitiveMesh, ShaderMaterial, SpriteBase3D, Time, label_3d, sprite_base_3d,
};
use godot::prelude::*;

use crate::node::TreeSearch;

const NODES_A_FRAME: usize = 64;
const NODES_A_STEP: usize = 16;
/// After a change of level, the search goes on for this long on each frame.
const HURRIED_MICROSECONDS: u64 = 500;
/// Stands for the bounds of a mesh that can't be asked for them.
const GUESSED_BOUNDS: Aabb = Aabb::new(Vector3::splat(-4.0), Vector3::splat(8.0));

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Special {
    CastsNoShadow,
    CastsOnlyShadow,
    Billboard {
        upright: bool,
        casts_shadow: bool,
    },
    /// With `anywhere`, its mesh doesn't tell which pixels it covers.
    ReadsScreen {
        anywhere: bool,
    },
}

#[derive(Default)]
pub struct Search {
    nodes: TreeSearch,
    node_count: i32,
    /// Of the laps to hurry through, the one under way included.
    hurried_laps: u8,
    shaders: Shaders,
}

impl Search {
    /// Tells `found` about the next few meshes, special or not.
    pub fn advance(&mut self, tree: &Gd<SceneTree>, mut found: impl FnMut(&Gd<GeometryInstance3D>, Option<Special>)) {
        let mut visit = |node: &Gd<Node>, shaders: &mut Shaders| {
            if let Ok(geometry) = node.clone().try_cast() {
                found(&geometry, shaders.classify(&geometry));
            }
        };
        let count = tree.get_node_count();
        if (count - self.node_count).abs() > self.node_count / 4 {
            // The lap under way may be past what is new.
            (self.node_count, self.hurried_laps) = (count, 2);
        }
        let deadline = Time::singleton().get_ticks_usec() + HURRIED_MICROSECONDS;
        for step in 1.. {
            if self.nodes.is_done() {
                // In the editor most of the tree is the editor's.
                let root = tree.get_edited_scene_root().or_else(|| tree.get_root().map(Gd::upcast));
                self.nodes = root.as_ref().map(TreeSearch::under).unwrap_or_default();
                root.iter().for_each(|root| visit(root, &mut self.shaders));
                self.shaders.0.clear();
            }
            self.nodes.advance(NODES_A_STEP, |node| {
                visit(node, &mut self.shaders);
                true
            });
            self.hurried_laps = self.hurried_laps.saturating_sub(self.nodes.is_done().into());
            let has_done_enough = step * NODES_A_STEP >= NODES_A_FRAME || self.nodes.is_done();
            if has_done_enough && (self.hurried_laps == 0 || Time::singleton().get_ticks_usec() > deadline) {
                break;
            }
        }
    }
}

/// What each shader that this lap has met makes of a mesh.
#[derive(Default)]
struct Shaders(HashMap<InstanceId, Option<Special>>);

impl Shaders {
    fn classify(&mut self, geometry: &Gd<GeometryInstance3D>) -> Option<Special> {
        let materials = materials_of(geometry);
        let is_particles = geometry.is_class("GPUParticles3D") || geometry.is_class("CPUParticles3D");
        if let Some(reader) = materials.iter().find_map(|material| self.as_screen_reader(material)) {
            return Some(if is_particles { Special::ReadsScreen { anywhere: true } } else { reader });
        }
        let billboard = if let Ok(sprite) = geometry.clone().try_cast::<SpriteBase3D>() {
            (sprite.get_alpha_cut_mode() != sprite_base_3d::AlphaCutMode::DISABLED)
                .then(|| sprite.get_billboard_mode())?
        } else if let Ok(label) = geometry.clone().try_cast::<Label3D>() {
            (label.get_alpha_cut_mode() != label_3d::AlphaCutMode::DISABLED).then(|| label.get_billboard_mode())?
        } else if is_particles {
            return None;
        } else {
            let material = materials.first().filter(|_| geometry.is_class("MeshInstance3D"));
            let material = material.and_then(|material| material.clone().try_cast::<BaseMaterial3D>().ok());
            material.map_or(BillboardMode::DISABLED, |material| material.get_billboard_mode())
        };
        match geometry.get_cast_shadows_setting() {
            ShadowCastingSetting::SHADOWS_ONLY => Some(Special::CastsOnlyShadow),
            setting if billboard != BillboardMode::DISABLED => Some(Special::Billboard {
                upright: billboard == BillboardMode::FIXED_Y,
                casts_shadow: setting != ShadowCastingSetting::OFF,
            }),
            ShadowCastingSetting::OFF => Some(Special::CastsNoShadow),
            _ => None,
        }
    }

    fn as_screen_reader(&mut self, material: &Gd<Material>) -> Option<Special> {
        if let Ok(material) = material.clone().try_cast::<BaseMaterial3D>() {
            return material.get_feature(Feature::REFRACTION).then_some(Special::ReadsScreen { anywhere: false });
        }
        let shader = material.clone().try_cast::<ShaderMaterial>().ok()?.get_shader()?;
        *self.0.entry(shader.instance_id()).or_insert_with(|| {
            let code = shader.get_code().to_string();
            let moves_vertices =
                || code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|word| word == "POSITION");
            code.contains("hint_screen_texture").then(|| Special::ReadsScreen { anywhere: moves_vertices() })
        })
    }
}

/// In the mesh's own space.
pub fn bounds_of(geometry: &Gd<GeometryInstance3D>) -> Aabb {
    let custom = geometry.get_custom_aabb();
    let is_flat_art = geometry.is_class("SpriteBase3D") || geometry.is_class("Label3D");
    if custom.has_surface() {
        custom
    } else if is_flat_art || (geometry.is_class("MeshInstance3D") && plain_mesh_of(geometry).is_some()) {
        geometry.get_aabb()
    } else {
        GUESSED_BOUNDS
    }
}

/// A mesh with a script would run it when asked.
fn plain_mesh_of(geometry: &Gd<GeometryInstance3D>) -> Option<Gd<Mesh>> {
    let mesh = if let Ok(instance) = geometry.clone().try_cast::<MeshInstance3D>() {
        instance.get_mesh()
    } else if let Ok(particles) = geometry.clone().try_cast::<GpuParticles3D>() {
        particles.get_draw_pass_mesh(0)
    } else {
        geometry.clone().try_cast::<CpuParticles3D>().ok()?.get_mesh()
    };
    mesh.filter(|mesh| mesh.get_script().is_none())
}

fn materials_of(geometry: &Gd<GeometryInstance3D>) -> Vec<Gd<Material>> {
    let mut materials = match (geometry.get_material_override(), plain_mesh_of(geometry)) {
        (None, Some(mesh))
            if mesh.clone().try_cast::<ArrayMesh>().is_ok() || mesh.clone().try_cast::<PrimitiveMesh>().is_ok() =>
        {
            let instance = geometry.clone().try_cast::<MeshInstance3D>().ok();
            let replaced = |surface| {
                let instance = instance.as_ref().filter(|mesh| surface < mesh.get_surface_override_material_count());
                instance?.get_surface_override_material(surface)
            };
            (0..mesh.get_surface_count())
                .filter_map(|surface| replaced(surface).or_else(|| mesh.surface_get_material(surface)))
                .collect()
        }
        (material, _) => Vec::from_iter(material),
    };
    materials.extend(geometry.get_material_overlay());
    materials
}
