//! The projector's configuration warnings.

use std::collections::HashMap;

use godot::classes::light_3d::{BakeMode, Param};
use godot::classes::{Decal, decal};
use godot::prelude::*;
use limelight_core::blur::Renderer;

use super::ProjectorSpotLight;
use super::content::Content;
use super::settings::WIDEST_ANGLE;
use super::shot::Source;
use crate::render::renderer;

impl ProjectorSpotLight {
    pub(super) fn warnings(&self) -> Vec<String> {
        let light = self.to_gd().upcast::<Node>();
        let mut warnings: Vec<String> = Vec::new();
        if let Some(fault) = self.content_scene.as_ref().and_then(|scene| Content::fault(&light, scene)) {
            warnings.push(fault.into());
        } else if self.chosen_source().as_ref().is_none_or(Source::is_empty_frame) {
            warnings.push("There is nothing to project. Add a SubViewport child, or set Source Viewport, Content Scene or Source Texture.".into());
        }
        if [self.source.get::<Node>().is_some(), self.content_scene.is_some(), self.source_texture.is_some()]
            .into_iter()
            .filter(|&set| set)
            .count()
            > 1
        {
            warnings.push(
                "Only the first of Source Viewport, Content Scene and Source Texture is projected. Clear the others."
                    .into(),
            );
        }
        if self.base().get_param(Param::SPOT_ANGLE) > WIDEST_ANGLE {
            warnings.push(format!(
                "A flat picture can't fill a cone this wide. Set Spot > Angle to {WIDEST_ANGLE} or less."
            ));
        }
        if self.base().get_bake_mode() == BakeMode::STATIC {
            warnings.push(
                "A lightmap would bake a plain cone, with no picture. Set Light > Bake Mode to Dynamic or Disabled."
                    .into(),
            );
        }
        if self.backend == 1 && renderer() == Renderer::Compatibility {
            warnings.push(
                "The engine can't project on Compatibility, so the direct back end is used. Set Backend to Auto."
                    .into(),
            );
        }
        if !self.is_direct() && self.refresh_mode != 2 && has_costly_decals(light) {
            warnings.push("Every refresh copies all of this scene's decals into the atlas again. Set Backend to Direct, or Refresh Mode to Manual.".into());
        }
        warnings
    }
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
        .map(|texture| (texture.instance_id(), i64::from(texture.get_width()) * i64::from(texture.get_height())))
        .collect();
    texels.len() >= 8 || texels.values().sum::<i64>() >= 1 << 20
}
