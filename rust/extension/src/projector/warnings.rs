//! The projector's configuration warnings, besides those about its sources.

use std::collections::HashMap;

use godot::classes::light_3d::{BakeMode, Param};
use godot::classes::{Decal, SpotLight3D, decal};
use godot::prelude::*;

use super::settings::WIDEST_ANGLE;

/// `engine_fault` is why the engine back end, though asked for, is not used.
pub fn warnings(light: &Gd<SpotLight3D>, engine_fault: Option<&str>, rebuilds_atlas: bool) -> Vec<String> {
    let warnings = [
        (light.get_param(Param::SPOT_ANGLE) > WIDEST_ANGLE)
            .then(|| format!("A flat picture can't fill a cone this wide. Set Spot > Angle to {WIDEST_ANGLE} or less.")),
        (light.get_bake_mode() == BakeMode::STATIC).then(|| {
            "A lightmap would bake a plain cone, with no picture. Set Light > Bake Mode to Dynamic or Disabled.".into()
        }),
        engine_fault.map(|fault| {
            format!("The engine can't project {fault}, so the direct back end is used. Set Backend to Auto.")
        }),
        (rebuilds_atlas && has_costly_decals(light.clone().upcast())).then(|| {
            "Every refresh copies all of this scene's decals into the atlas again. Set Backend to Direct, or Refresh Mode to Manual.".into()
        }),
    ];
    warnings.into_iter().flatten().collect()
}

fn has_costly_decals(light: Gd<Node>) -> bool {
    let scene = std::iter::successors(light.get_owner().or(light.get_parent()), |node| node.get_owner())
        .last()
        .unwrap_or(light);
    let decals = scene.find_children_ex("*").type_("Decal").owned(false).done();
    let slots = [
        decal::DecalTexture::ALBEDO,
        decal::DecalTexture::NORMAL,
        decal::DecalTexture::ORM,
        decal::DecalTexture::EMISSION,
    ];
    let texels: HashMap<InstanceId, i64> = decals
        .iter_shared()
        .filter_map(|node| node.try_cast::<Decal>().ok())
        .flat_map(|decal| slots.map(|slot| decal.get_texture(slot)))
        .flatten()
        // Measuring any other could run a script, while the light is borrowed.
        .filter(|texture| texture.get_script().is_none() && !texture.is_class("AtlasTexture"))
        .map(|texture| (texture.instance_id(), i64::from(texture.get_width()) * i64::from(texture.get_height())))
        .collect();
    texels.len() >= 8 || texels.values().sum::<i64>() >= 1 << 20
}
