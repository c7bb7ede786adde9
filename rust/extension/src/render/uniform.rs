//! A uniform's value, which can be compared without asking the engine.

use glam::{Mat2, Mat3, Vec2, Vec3, Vec4};
use godot::prelude::*;

use super::convert::{vector2, vector3};

pub type Uniforms = Vec<(&'static str, Uniform)>;

/// Declares `Uniform`. Each row is a type that it can hold, and that type's conversion to one of Godot's.
macro_rules! uniform {
    ($($variant:ident($value:ident: $type:ty) => $converted:expr,)+) => {
        #[derive(Clone, PartialEq)]
        pub enum Uniform {
            $($variant($type),)+
        }

        impl Uniform {
            pub fn to_variant(&self) -> Variant {
                match self {
                    $(Self::$variant($value) => $converted.to_variant(),)+
                }
            }
        }

        $(impl From<$type> for Uniform {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        })+
    };
}

uniform! {
    Bool(value: bool) => value,
    Int(value: i32) => value,
    Float(value: f32) => value,
    Double(value: f64) => value,
    Texture(value: Rid) => value,
    Color(value: Color) => value,
    Vector2(value: Vector2) => value,
    Vector3(value: Vector3) => value,
    Vector4(value: Vector4) => value,
    Other(value: Variant) => value,
    Vec2(value: Vec2) => vector2(*value),
    Vec3(value: Vec3) => vector3(*value),
    Vec4(value: Vec4) => vector4(value),
    Mat2(value: Mat2) => Transform2D::from_cols(vector2(value.x_axis), vector2(value.y_axis), Vector2::ZERO),
    Mat3(value: Mat3) => Basis::from_cols(vector3(value.x_axis), vector3(value.y_axis), vector3(value.z_axis)),
    Floats(list: Vec<f32>) => PackedFloat32Array::from(list.as_slice()),
    Vec2s(list: Vec<Vec2>) => list.iter().copied().map(vector2).collect::<PackedVector2Array>(),
    Vec3s(list: Vec<Vec3>) => list.iter().copied().map(vector3).collect::<PackedVector3Array>(),
    Vec4s(list: Vec<Vec4>) => list.iter().map(vector4).collect::<PackedVector4Array>(),
}

fn vector4(vector: &Vec4) -> Vector4 {
    Vector4::from_array(vector.to_array())
}
