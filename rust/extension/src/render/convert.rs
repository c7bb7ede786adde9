//! Between Godot's vectors, and those of core and the shaders.

use godot::prelude::*;

pub fn vec2(vector: Vector2) -> glam::Vec2 {
    vector.to_array().into()
}

pub fn vec3(vector: Vector3) -> glam::Vec3 {
    vector.to_array().into()
}

pub fn vector2(vector: glam::Vec2) -> Vector2 {
    Vector2::from_array(vector.to_array())
}

pub fn vector3(vector: glam::Vec3) -> Vector3 {
    Vector3::from_array(vector.to_array())
}

/// Two edges for a shader's `smoothstep`, which is undefined unless the second is above the first.
pub fn smoothstep_edges(begin: f32, end: f32) -> Vector2 {
    Vector2::new(begin, end.max(begin + 1e-3 + begin.abs() * 1e-5))
}
