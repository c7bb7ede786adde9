//! A Dictionary argument that may be left out.

use godot::builtin::AnyDictionary;
use godot::meta::conv::ByValue;
use godot::meta::shape::GodotShape;
use godot::prelude::*;

/// A copy of what was passed, so that the caller's later changes don't show in it.
#[derive(Clone, Debug, Default)]
pub struct PropertiesArgument(pub VarDictionary);

impl GodotConvert for PropertiesArgument {
    type Via = AnyDictionary;

    fn godot_shape() -> GodotShape {
        VarDictionary::godot_shape()
    }
}

impl ToGodot for PropertiesArgument {
    type Pass = ByValue;

    fn to_godot(&self) -> AnyDictionary {
        self.0.clone().upcast_any_dictionary()
    }
}

impl FromGodot for PropertiesArgument {
    fn try_from_godot(passed: AnyDictionary) -> Result<Self, ConvertError> {
        let mut copy = VarDictionary::new();
        for (key, value) in passed.iter_shared() {
            copy.set(&key, &value);
        }
        Ok(Self(copy))
    }
}

#[allow(unsafe_code, reason = "gdext takes no Dictionary as a default")]
// SAFETY: a method is only ever given a copy, so it can't change the default.
unsafe impl godot::meta::GodotImmutable for PropertiesArgument {}
