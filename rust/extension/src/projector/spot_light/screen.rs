//! Measures the node that `frame_screen` names.

use glam::Affine3A;
use godot::classes::sprite_base_3d::{AlphaCutMode, DrawFlags};
use godot::classes::{GeometryInstance3D, SpriteBase3D};
use godot::prelude::*;
use limelight_core::projector::{AimFault, ScreenFace};

use crate::render::{affine, vec3};
use crate::runtime::{WeakNode, is_in_tree};

/// Where nodes count as being.
#[derive(Clone, Copy)]
pub enum Moment {
    /// Where scripts see them.
    Now,
    /// Where the engine draws them, which may be between two physics ticks.
    Drawn,
}

/// The face that the picture fills, or why there is none. It is `None` while no screen is set.
pub type Screen = Option<Result<ScreenFace, &'static str>>;

/// A scripted mesh runs users' code.
pub fn measure(screen: WeakNode, light: &Gd<Node3D>, moment: Moment) -> Screen {
    screen.0?;
    let Some(screen) = screen.get::<GeometryInstance3D>() else {
        return Some(Err("has been freed. Set another, or clear it"));
    };
    let bounds = bounds_of(&screen);
    if !is_in_tree(light) {
        return None;
    }
    if !is_in_tree(&screen) {
        return Some(Err("is not in the scene tree. Add it, or clear the property"));
    }
    let light = place_of(light.clone(), moment);
    if !light.is_finite() || !light.basis.determinant().is_normal() {
        return None;
    }
    let to_light = affine(light.orthonormalized()).inverse();
    let cube = Affine3A::from_translation(vec3(bounds.center())) * Affine3A::from_scale(vec3(bounds.size) / 2.0);
    let cube_to_light = to_light * affine(place_of(screen.upcast(), moment)) * cube;
    let face = ScreenFace::of_box(cube_to_light, to_light.transform_vector3(glam::Vec3::Y));
    Some(face.map_err(|fault| match fault {
        AimFault::Behind => "is behind the light. Turn the light towards it",
        AimFault::EdgeOn => "is edge-on to the light. Move the light in front of it",
        AimFault::Empty => "has no size. Give it a mesh or a texture",
        AimFault::TooWide | AimFault::Crossed => "is too near the light for a cone to hold it. Move the light back",
    }))
}

/// Why the picture won't show on this screen, although it is aimed at it.
pub fn surface_fault(screen: WeakNode, is_direct: bool) -> Option<&'static str> {
    let sprite = screen.get::<SpriteBase3D>()?;
    let is_blended =
        sprite.get_draw_flag(DrawFlags::TRANSPARENT) && sprite.get_alpha_cut_mode() == AlphaCutMode::DISABLED;
    let takes_light = sprite.get_draw_flag(DrawFlags::SHADED) && !(is_blended && is_direct);
    (!takes_light).then_some(
        "Frame Screen is a sprite that takes no light. In its Flags, turn Shaded on and set Alpha Cut to Discard.",
    )
}

fn place_of(mut node: Gd<Node3D>, moment: Moment) -> Transform3D {
    match moment {
        Moment::Now => node.get_global_transform(),
        Moment::Drawn => node.get_global_transform_interpolated(),
    }
}

/// A sprite's own bounds are empty until it has been drawn, so its rectangle is used.
fn bounds_of(screen: &Gd<GeometryInstance3D>) -> Aabb {
    let Ok(sprite) = screen.clone().try_cast::<SpriteBase3D>() else { return screen.get_aabb() };
    let (axis, pixel_size) = (sprite.get_axis(), sprite.get_pixel_size());
    let rect = sprite.get_item_rect();
    let [start, end] = [rect.position, rect.end()].map(|corner| match axis {
        Vector3Axis::X => Vector3::new(0.0, corner.y, -corner.x) * pixel_size,
        Vector3Axis::Y => Vector3::new(corner.x, 0.0, -corner.y) * pixel_size,
        Vector3Axis::Z => Vector3::new(corner.x, corner.y, 0.0) * pixel_size,
    });
    Aabb::new(start, end - start).abs()
}
