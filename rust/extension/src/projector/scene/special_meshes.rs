//! Finds the meshes that our views would get wrong by themselves.
//!
//! The engine tells nobody when a mesh's material or shadow setting changes, so this searches the scene tree over and
//! over, a few nodes on each frame.

use godot::classes::base_material_3d::{BillboardMode, BlendMode, Feature, Flags, Transparency};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{
    ArrayMesh, BaseMaterial3D, ClassDb, CpuParticles3D, GeometryInstance3D, GpuParticles3D, Label3D, Material, Mesh,
    MeshInstance3D, PrimitiveMesh, ShaderMaterial, SpriteBase3D, Time, label_3d, sprite_base_3d,
};
use godot::prelude::*;

use crate::render::{has_vertex_function, reads_screen, writes_alpha, writes_position};
use crate::runtime::{TreeSearch, engine_is_at_least};

const NODES_A_FRAME: usize = 64;
const NODES_A_STEP: usize = 16;
/// After a change of level, the search goes on for this long on each frame.
const HURRIED_MICROSECONDS: u64 = 500;
/// These stand for the bounds of a mesh that can't be asked for them.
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

impl Special {
    pub fn reads_screen(self) -> bool {
        matches!(self, Self::ReadsScreen { .. })
    }
}

/// What the search finds out about a mesh.
pub struct MeshTraits {
    pub special: Option<Special>,
    /// Whether it may darken what is behind it, and leave no depth.
    pub is_blended: bool,
    pub is_billboard: bool,
    pub z_clip_scale: Option<f32>,
}

impl MeshTraits {
    fn of(geometry: &Gd<GeometryInstance3D>) -> Self {
        let materials = materials_of(geometry);
        let billboard = billboard_mode(geometry, materials.first());
        Self {
            special: classify(geometry, &materials, billboard),
            is_blended: is_blended_art(geometry) || materials.iter().any(is_blended),
            is_billboard: billboard != BillboardMode::DISABLED,
            z_clip_scale: materials.iter().find_map(z_clip_scale),
        }
    }
}

#[derive(Default)]
pub struct MeshSearch {
    nodes: TreeSearch,
    /// The size of the tree at the last change of level.
    node_count: i32,
    /// How many searches of the whole tree to hurry through, the one under way included.
    hurried_searches: u8,
}

impl MeshSearch {
    /// Tells `found` about the next few meshes, special or not.
    pub fn advance(&mut self, tree: &Gd<SceneTree>, mut found: impl FnMut(&Gd<GeometryInstance3D>, MeshTraits)) {
        let mut visit = |node: &Gd<Node>| {
            if let Ok(geometry) = node.clone().try_cast() {
                found(&geometry, MeshTraits::of(&geometry));
            }
            true
        };
        let count = tree.get_node_count();
        if (count - self.node_count).abs() > self.node_count / 4 {
            self.node_count = count;
            // It takes two, because the search under way may be past what is new.
            self.hurried_searches = 2;
        }
        let deadline = Time::singleton().get_ticks_usec() + HURRIED_MICROSECONDS;
        for step in 1.. {
            if self.nodes.is_done() {
                // In the editor most of the tree is the editor's.
                let Some(root) = tree.get_edited_scene_root().or_else(|| tree.get_root().map(Gd::upcast)) else {
                    return;
                };
                visit(&root);
                self.nodes = TreeSearch::under(&root);
            }
            self.nodes.advance(NODES_A_STEP, &mut visit);
            if self.nodes.is_done() {
                self.hurried_searches = self.hurried_searches.saturating_sub(1);
            }
            let has_done_enough = step * NODES_A_STEP >= NODES_A_FRAME || self.nodes.is_done();
            if has_done_enough && (self.hurried_searches == 0 || Time::singleton().get_ticks_usec() > deadline) {
                return;
            }
        }
    }
}

fn classify(
    geometry: &Gd<GeometryInstance3D>,
    materials: &[Gd<Material>],
    billboard: BillboardMode,
) -> Option<Special> {
    let is_particles = geometry.is_class("GPUParticles3D") || geometry.is_class("CPUParticles3D");
    if let Some(reader) = materials.iter().find_map(as_screen_reader) {
        return Some(if is_particles { Special::ReadsScreen { anywhere: true } } else { reader });
    }
    if is_particles || is_blended_art(geometry) {
        return None;
    }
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

/// Whether it is a sprite or a label with no alpha cut. Those write no depth, so the lens view is right without help.
fn is_blended_art(geometry: &Gd<GeometryInstance3D>) -> bool {
    if let Ok(sprite) = geometry.clone().try_cast::<SpriteBase3D>() {
        sprite.get_alpha_cut_mode() == sprite_base_3d::AlphaCutMode::DISABLED
    } else if let Ok(label) = geometry.clone().try_cast::<Label3D>() {
        label.get_alpha_cut_mode() == label_3d::AlphaCutMode::DISABLED
    } else {
        false
    }
}

fn billboard_mode(geometry: &Gd<GeometryInstance3D>, first_material: Option<&Gd<Material>>) -> BillboardMode {
    if let Ok(sprite) = geometry.clone().try_cast::<SpriteBase3D>() {
        sprite.get_billboard_mode()
    } else if let Ok(label) = geometry.clone().try_cast::<Label3D>() {
        label.get_billboard_mode()
    } else if geometry.is_class("MeshInstance3D")
        && let Some(material) = first_material
        && let Ok(material) = material.clone().try_cast::<BaseMaterial3D>()
    {
        material.get_billboard_mode()
    } else {
        BillboardMode::DISABLED
    }
}

fn as_screen_reader(material: &Gd<Material>) -> Option<Special> {
    if let Ok(material) = material.clone().try_cast::<BaseMaterial3D>() {
        return material.get_feature(Feature::REFRACTION).then_some(Special::ReadsScreen { anywhere: false });
    }
    let shader = material.clone().try_cast::<ShaderMaterial>().ok()?.get_shader()?;
    reads_screen(&shader).then(|| Special::ReadsScreen { anywhere: writes_position(&shader) })
}

fn is_blended(material: &Gd<Material>) -> bool {
    if let Ok(material) = material.clone().try_cast::<BaseMaterial3D>() {
        let blend_mode = material.get_blend_mode();
        let has_alpha =
            [Transparency::ALPHA, Transparency::ALPHA_DEPTH_PRE_PASS].contains(&material.get_transparency());
        return blend_mode != BlendMode::ADD && (has_alpha || blend_mode != BlendMode::MIX);
    }
    let shader = material.clone().try_cast::<ShaderMaterial>().ok().and_then(|material| material.get_shader());
    shader.is_some_and(|shader| writes_alpha(&shader))
}

/// A shader's is known if it has the uniform that a converted StandardMaterial3D has.
fn z_clip_scale(material: &Gd<Material>) -> Option<f32> {
    if !engine_is_at_least(4, 5) {
        return None;
    }
    // ClassDB reads a property past any script.
    let property = |name: &str| ClassDb::singleton().class_get_property(material, name);
    let scale = match material.clone().try_cast::<ShaderMaterial>() {
        Ok(material) => material.get_shader_parameter("z_clip_scale"),
        Err(_) if property("use_z_clip_scale").booleanize() => property("z_clip_scale"),
        Err(_) => return None,
    };
    scale.try_to().ok().filter(|scale| (0.001..1.0).contains(scale))
}

/// The number of its surfaces. `None` unless it is sure to be drawn, and only inside its bounds.
pub fn rigid_surfaces(instance: &Gd<MeshInstance3D>) -> Option<i32> {
    let geometry = instance.clone().upcast::<GeometryInstance3D>();
    let mesh = plain_mesh_of(&geometry)?;
    let is_bent = instance.get_skin_reference().is_some() || instance.get_blend_shape_count() > 0;
    let is_always_drawn = geometry.get_cast_shadows_setting() != ShadowCastingSetting::SHADOWS_ONLY
        && geometry.get_visibility_range_begin() == 0.0
        && geometry.get_visibility_range_end() == 0.0;
    let is_rigid = !is_bent && !materials_of(&geometry).iter().any(may_move_vertices);
    (is_rigid && is_always_drawn).then(|| mesh.get_surface_count())
}

fn may_move_vertices(material: &Gd<Material>) -> bool {
    if let Ok(material) = material.clone().try_cast::<BaseMaterial3D>() {
        let overrides_fov = || ClassDb::singleton().class_get_property(&material, "use_fov_override").booleanize();
        return material.get_billboard_mode() != BillboardMode::DISABLED
            || material.is_grow_enabled()
            || material.get_flag(Flags::FIXED_SIZE)
            || material.get_flag(Flags::USE_POINT_SIZE)
            || (engine_is_at_least(4, 5) && overrides_fov());
    }
    let shader = material.clone().try_cast::<ShaderMaterial>().ok().and_then(|material| material.get_shader());
    shader.is_none_or(|shader| has_vertex_function(&shader))
}

/// The bounds in the mesh's own space.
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

/// Its mesh, unless that has a script, which would run when the mesh is asked anything.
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

/// Every material that it is drawn with. The first surface's comes first.
fn materials_of(geometry: &Gd<GeometryInstance3D>) -> Vec<Gd<Material>> {
    let mut materials = match geometry.get_material_override() {
        Some(material) => vec![material],
        None => surface_materials(geometry),
    };
    materials.extend(geometry.get_material_overlay());
    // The engine refuses a ring of next passes, so this ends.
    let mut index = 0;
    while let Some(material) = materials.get(index) {
        materials.extend(material.get_next_pass());
        index += 1;
    }
    materials
}

fn surface_materials(geometry: &Gd<GeometryInstance3D>) -> Vec<Gd<Material>> {
    let mut materials = Vec::new();
    let Some(mesh) = plain_mesh_of(geometry) else { return materials };
    if mesh.clone().try_cast::<ArrayMesh>().is_err() && mesh.clone().try_cast::<PrimitiveMesh>().is_err() {
        return materials;
    }
    let instance = geometry.clone().try_cast::<MeshInstance3D>().ok();
    for surface in 0..mesh.get_surface_count() {
        let replacement = match &instance {
            Some(instance) if surface < instance.get_surface_override_material_count() => {
                instance.get_surface_override_material(surface)
            }
            _ => None,
        };
        materials.extend(replacement.or_else(|| mesh.surface_get_material(surface)));
    }
    materials
}
