//! The effects. Each file holds one: its settings, its uniforms, and the area that it covers.

pub mod blur;
pub mod crosshair;
mod effect;
pub mod marker;
pub mod spotlight;
pub mod wipe;

pub use effect::{Effect, Frame};
pub use wipe::PatternCache;

/// Declares a class's enum of effects, and its method `chosen_effect`. An effect's line names its module and its
/// settings, each of which is filled from the property `MODULE_SETTING`.
macro_rules! effect_list {
    ($name:ident for $class:ident {
        $($(#[doc = $help:literal])+ $variant:ident = $constant:ident $label:literal $($module:ident { $($setting:ident),+ })?,)+
    }) => {
        $crate::node::class_enum! {
            pub enum $name {
                $($(#[doc = $help])+ $variant = $constant $label,)+
            }
        }

        impl $class {
            fn chosen_effect(&self) -> Option<Box<dyn effects::Effect>> {
                self.effect_named(self.checks.variant("effect", self.effect))
            }

            fn effect_named(&self, chosen: $name) -> Option<Box<dyn effects::Effect>> {
                $($(if chosen == $name::$variant {
                    return Some(Box::new(pastey::paste!(effects::$module::$variant { $($setting: self.[<$module _ $setting>].clone().into()),+ })));
                })?)+
                None
            }

            /// The properties of the other effects, and those of the chosen one that don't apply now.
            fn hidden_effect_properties(&self) -> Vec<&'static str> {
                let unused = self.chosen_effect().map(|effect| effect.hidden_settings()).unwrap_or_default();
                let mut hidden = Vec::new();
                $($(if self.effect != $name::$variant.into() {
                    hidden.push(concat!(stringify!($module), "_"));
                } else {
                    $(hidden.extend(unused.contains(&stringify!($setting)).then_some(concat!(stringify!($module), "_", stringify!($setting))));)+
                })?)+
                hidden
            }
        }
    };
}
pub(crate) use effect_list;
