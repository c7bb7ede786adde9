//! Rust enums that Godot knows as enums of a class, with their constants and help.
//!
//! gdext registers neither, so this calls what its macros call for a single constant.

use std::marker::PhantomData;

use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::info::{ParamMetadata, PropertyHint, PropertyHintInfo, PropertyUsageFlags};
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};
use godot::register::property::{Export, SimpleVar};

/// Declared by `class_enum!`. Variants are numbered in order from 0, so a new one goes last.
pub trait ClassEnum: Copy + PartialEq + 'static {
    const NAME: &str;
    const VARIANTS: &[Self];
    /// For each variant: its class constant, its label in the inspector, and its help.
    const TEXTS: &[[&str; 3]];
}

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

        impl $crate::node::ClassEnum for $name {
            const NAME: &str = stringify!($name);
            const VARIANTS: &[Self] = &[$(Self::$variant),+];
            const TEXTS: &[[&str; 3]] = &[$([stringify!($constant), $label, concat!($($help),+)]),+];
        }
    };
}
pub(crate) use class_enum;

/// Adds the enum to the class. Call it once the class is registered.
pub fn register_enum<T: GodotClass, E: ClassEnum>() {
    let enumerators = E::TEXTS.iter().enumerate().map(|(number, [name, ..])| IntegerConstant::new(name, number));
    let constants = ConstantKind::Enum { name: E::NAME.into(), enumerators: enumerators.collect() };
    ExportConstant::new(T::class_id(), constants).register();
    #[cfg(not(target_family = "wasm"))]
    add_help::<T, E>();
}

/// Classes are registered before the editor asks for their help.
#[cfg(not(target_family = "wasm"))]
fn add_help<T: GodotClass, E: ClassEnum>() {
    use godot::private::{__GODOT_DOCS_REGISTRY, DocsItem, DocsShard, InherentImplDocs};

    let entry = |(number, [name, _, help]): (usize, &[&str; 3])| {
        let help = GString::from(help.trim()).xml_escape();
        format!(r#"<constant name="{name}" value="{number}" enum="{}">{help}</constant>"#, E::NAME)
    };
    if super::in_editor()
        && let Ok(mut registry) = __GODOT_DOCS_REGISTRY.lock()
    {
        let constants_xml = E::TEXTS.iter().enumerate().map(entry).collect::<String>().leak();
        registry
            .push(DocsShard::new::<T>(DocsItem::InherentImpl(InherentImplDocs { constants_xml, ..<_>::default() })));
    }
}

/// A property or result of the enum's type. It holds any number that it is given; `Checks::variant` reads it.
/// Such a property needs a getter of its own: gdext's returns a bare int, and then the help names no enum.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice<E>(i32, PhantomData<E>);

impl<E: ClassEnum> Choice<E> {
    pub fn number(self) -> i32 {
        self.0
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
