//! Rust enums that Godot knows as enums of a class, with their constants and help.
//!
//! gdext can't register an enum, so this calls what its macros call for a single constant.

use std::marker::PhantomData;

use godot::classes::ClassDb;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::info::{ParamMetadata, PropertyHint, PropertyHintInfo, PropertyUsageFlags};
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use godot::register::property::{Export, SimpleVar};

use super::help;

/// Declared by `class_enum!`. Variants are numbered in order from 0, so a new one goes last.
pub trait ClassEnum: Copy + PartialEq + 'static {
    const NAME: &str;
    const VARIANTS: &[Self];
    /// For each variant: its class constant, its label in the inspector, and its help.
    const TEXTS: &[[&str; 3]];
}

/// Declares an enum with a constant, an inspector label and help for each variant.
///
/// ```ignore
/// class_enum! {
///     pub enum Blend {
///         /// Help, in Godot's BBCode.
///         Full = BLEND_FULL "Full",
///     }
/// }
/// ```
macro_rules! class_enum {
    ($(#[$attribute:meta])* $visibility:vis enum $name:ident {
        $($(#[doc = $help:literal])+ $variant:ident = $constant:ident $label:literal,)+
    }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($(#[doc = $help])+ $variant,)+
        }

        impl $crate::property::ClassEnum for $name {
            const NAME: &str = stringify!($name);
            const VARIANTS: &[Self] = &[$(Self::$variant),+];
            const TEXTS: &[[&str; 3]] = &[$([stringify!($constant), $label, concat!($($help),+)]),+];
        }
    };
}
pub(crate) use class_enum;

/// Adds the enum to the class, unless it has it already. Call it once the class is registered.
pub fn register_enum<C: GodotClass, E: ClassEnum>() {
    if ClassDb::singleton().class_has_enum(&C::class_id().to_string_name(), E::NAME) {
        return;
    }
    let mut enumerators = Vec::new();
    for (number, [name, _, text]) in E::TEXTS.iter().enumerate() {
        enumerators.push(IntegerConstant::new(name, number));
        help::add_enum_constant::<C>(E::NAME, name, number, text);
    }
    ExportConstant::new(C::class_id(), ConstantKind::Enum { name: E::NAME.into(), enumerators }).register();
}

/// A property or result of the enum's type. It holds any number that it is given; `Checks::variant` reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice<E>(i32, PhantomData<E>);

impl<E: ClassEnum> Choice<E> {
    pub fn number(self) -> i32 {
        self.0
    }

    /// `None` if the number names no variant.
    pub fn variant(self) -> Option<E> {
        E::VARIANTS.get(usize::try_from(self.0).ok()?).copied()
    }
}

impl<E> Default for Choice<E> {
    fn default() -> Self {
        Self(0, PhantomData)
    }
}

impl<E: ClassEnum> From<E> for Choice<E> {
    fn from(variant: E) -> Self {
        Self(E::VARIANTS.iter().position(|&other| other == variant).unwrap_or_default() as i32, PhantomData)
    }
}

impl<E: ClassEnum> GodotConvert for Choice<E> {
    type Via = i64;

    fn godot_shape() -> GodotShape {
        let labels: Vec<_> = E::TEXTS.iter().map(|[_, label, _]| *label).collect();
        GodotShape::Custom {
            variant_type: VariantType::INT,
            var_hint: PropertyHintInfo::none(),
            export_hint: PropertyHintInfo { hint: PropertyHint::ENUM, hint_string: GString::from(&labels.join(",")) },
            // Without the class's name before it, the help links to the enum but GDScript sees an int.
            // So a script may assign a number, or an enum of its own, with no cast.
            class_name: Some(E::NAME.into()),
            usage_flags: PropertyUsageFlags::CLASS_IS_ENUM,
            metadata: ParamMetadata::NONE,
        }
    }
}

impl<E: ClassEnum> ToGodot for Choice<E> {
    type Pass = ByValue;

    fn to_godot(&self) -> i64 {
        self.0.into()
    }
}

impl<E: ClassEnum> FromGodot for Choice<E> {
    fn try_from_godot(number: i64) -> Result<Self, ConvertError> {
        Ok(Self(number.clamp(i32::MIN.into(), i32::MAX.into()) as i32, PhantomData))
    }
}

impl<E: ClassEnum> SimpleVar for Choice<E> {}
impl<E: ClassEnum> Export for Choice<E> {}
