//! The spot light's configuration warnings, besides those about its sources.

use std::collections::HashMap;

use godot::classes::decal::DecalTexture;
use godot::classes::light_3d::{BakeMode, Param};
use godot::classes::{Decal, SpotLight3D};
use godot::prelude::*;

use super::describe::WIDEST_ANGLE;

/// Rebuilding the atlas is slow from this many decal textures on, or from this many texels of them.
const MANY_TEXTURES: usize = 8;
const MANY_TEXELS: i64 = 1 << 20;

/// `engine_fault` is why the engine back end, though asked for, is not used.
pub fn warnings(light: &Gd<SpotLight3D>, engine_fault: Option<&str>, rebuilds_atlas: bool) -> PackedStringArray {
    let mut warnings = PackedStringArray::new();
    if light.get_param(Param::SPOT_ANGLE) > WIDEST_ANGLE {
        warnings
            .push(&format!("A flat picture can't fill a cone this wide. Set Spot > Angle to {WIDEST_ANGLE} or less."));
    }
    if light.get_bake_mode() == BakeMode::STATIC {
        warnings
            .push("A lightmap would bake a plain cone, with no picture. Set Light > Bake Mode to Dynamic or Disabled.");
    }
    if let Some(fault) = engine_fault {
        warnings
            .push(&format!("The engine can't project {fault}, so the direct back end is used. Set Backend to Auto."));
    }
    if rebuilds_atlas && has_costly_decals(&scene_of(light.clone().upcast())) {
        warnings.push(
            "Every refresh copies all of this scene's decals into the atlas again. Set Backend to Direct, or Refresh \
             Mode to Manual.",
        );
    }
    warnings
}

/// The root of the outermost scene that the node belongs to.
fn scene_of(node: Gd<Node>) -> Gd<Node> {
    let mut scene = node.get_owner().or(node.get_parent()).unwrap_or(node);
    while let Some(owner) = scene.get_owner() {
        scene = owner;
    }
    scene
}

fn has_costly_decals(scene: &Gd<Node>) -> bool {
    let slots = [DecalTexture::ALBEDO, DecalTexture::NORMAL, DecalTexture::ORM, DecalTexture::EMISSION];
    let mut texels = HashMap::new();
    for node in scene.find_children_ex("*").type_("Decal").owned(false).done().iter_shared() {
        let decal = node.cast::<Decal>();
        for texture in slots.into_iter().filter_map(|slot| decal.get_texture(slot)) {
            // Measuring any other could run a script while the light is borrowed.
            if texture.get_script().is_none() && !texture.is_class("AtlasTexture") {
                texels.insert(texture.instance_id(), i64::from(texture.get_width()) * i64::from(texture.get_height()));
            }
        }
    }
    texels.len() >= MANY_TEXTURES || texels.values().sum::<i64>() >= MANY_TEXELS
}
