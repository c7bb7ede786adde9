//! Between Godot's vectors, and those of core and the shaders.

use godot::prelude::*;
use limelight_core::focus::{Area, Eye};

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

pub fn basis(matrix: glam::Mat3) -> Basis {
    Basis::from_cols(vector3(matrix.x_axis), vector3(matrix.y_axis), vector3(matrix.z_axis))
}

pub fn area(rect: Rect2) -> Area {
    Area::new(vec2(rect.position), vec2(rect.end()))
}

pub fn affine(Transform3D { basis, origin }: Transform3D) -> glam::Affine3A {
    let [x, y, z] = basis.rows.map(|row| vec3(row).into());
    glam::Affine3A { matrix3: glam::Mat3A::from_cols(x, y, z).transpose(), translation: vec3(origin).into() }
}

/// The transform in 3D that does the same to x and y.
pub fn flat_affine(Transform2D { a, b, origin }: Transform2D) -> glam::Affine3A {
    let [x, y, translation] = [a, b, origin].map(|column| glam::Vec3A::new(column.x, column.y, 0.0));
    glam::Affine3A::from_cols(x, y, glam::Vec3A::Z, translation)
}

/// A camera with this transform and projection.
pub fn eye(transform: Transform3D, projection: Projection) -> Eye {
    Eye::new(affine(transform), glam::Mat4::from_cols_array_2d(&projection.cols.map(|column| column.to_array())))
}

/// Two edges for a shader's `smoothstep`, which is undefined unless the second is above the first.
pub fn smoothstep_edges(begin: f32, end: f32) -> Vector2 {
    Vector2::new(begin, end.max(begin + 1e-3 + begin.abs() * 1e-5))
}
