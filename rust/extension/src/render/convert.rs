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

pub fn affine(transform: Transform3D) -> glam::Affine3A {
    let [x, y, z] = transform.basis.to_cols().map(vec3);
    glam::Affine3A::from_mat3_translation(glam::Mat3::from_cols(x, y, z), vec3(transform.origin))
}

pub fn basis(matrix: glam::Mat3) -> Basis {
    Basis::from_cols(vector3(matrix.x_axis), vector3(matrix.y_axis), vector3(matrix.z_axis))
}

/// Two edges for a shader's `smoothstep`, which is undefined unless the second is above the first.
pub fn smoothstep_edges(begin: f32, end: f32) -> Vector2 {
    Vector2::new(begin, end.max(begin + 1e-3 + begin.abs() * 1e-5))
}
