//! The table from which a class's properties come. A property is one row, and its field, accessors, hint, help, default
//! and check all follow from that.
//!
//! ```ignore
//! #[derive(GodotClass)]
//! #[class(tool, init, base = Node)]
//! pub struct Lamp {
//!     properties: Properties,
//!     #[init(val = Checks::of_node("Lamp", &base))]
//!     checks: Checks,
//!     base: Base<Node>,
//! }
//!
//! properties! {
//!     class Lamp;
//!
//!     /// The help. It may hold `code` and Godot's BBCode.
//!     var shape: Choice<Shape> = Shape::Round;
//!     group "Edge", prefix "edge_";
//!     /// A rule from `rules.rs` gives the hint and the check.
//!     var edge_width: f32 = 4.0, rule range(0.0, 40.0, 0.1).up_to(4000.0).suffix("px"), shown_if Self::has_edge;
//!     /// `set` names a `fn(&mut self, value)` that stores the value in place of the usual setter.
//!     var texture: Held<Texture2D> = None, set Self::replace_texture;
//!     /// The class keeps this value itself, and has a `#[func]` for each accessor.
//!     custom target: Option<Gd<Node>>, get get_target, set set_target, rule node_of("Node2D,Control");
//!     /// A button in the inspector calls a `fn(&mut self)`.
//!     button preview_button: "Preview", icon "Play", press Self::preview;
//! }
//! ```
//!
//! The class gets:
//!
//! - `Properties`, the struct of the `var` rows' values as the user gave them.
//! - For each `var` row, a method of its name that gives the checked value, such as `self.edge_width()`.
//! - `hidden_properties()`, the names of the rows whose `shown_if` is false now.
//! - `release_resources()`, to call on `PREDELETE`. A resource that goes with the node may then still use it.
//! - `register_properties()`, which has to be called once the class is registered. It registers the rows' enums too.
//!
//! With `class Lamp, on_change Self::redraw;` that method is called whenever a `var` row's setter has changed its value.

use godot::obj::{Bounds, bounds};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyUsageFlags};
use godot::register::private::{register_export, register_group, register_var};
use godot::register::property::Export;

use super::checks::Checks;
use super::help;
use super::rules::Rule;
pub use super::stored::Stored;

macro_rules! properties {
    (
        class $class:ident $(, on_change $on_change:expr)?;
        $(
            $(#[doc = $help:literal])*
            $(group $group:literal $(, prefix $prefix:literal)?)?
            $(button $button:ident: $label:literal, icon $icon:literal, press Self::$press:ident)?
            $(custom $custom:ident: $custom_type:ty, get $custom_getter:ident, set $custom_setter:ident
                $(, rule $($custom_rule:ident $custom_arguments:tt).+)?)?
            $(var $name:ident: $type:ty = $default:expr
                $(, rule $rule:expr)? $(, set $setter:expr)? $(, shown_if $is_shown:expr)?)?
            ;
        )*
    ) => {
        struct Properties {
            $($($name: $type,)?)*
        }

        impl Default for Properties {
            fn default() -> Self {
                Self { $($($name: <$type as $crate::property::table::Stored>::initial($default),)?)* }
            }
        }

        pastey::paste! {
            #[godot_api(secondary)]
            impl $class {
                $($(
                    #[func]
                    fn [<get_ $name>](&self) -> <$type as godot::register::property::Var>::PubType {
                        godot::register::property::Var::var_pub_get(&self.properties.$name)
                    }

                    #[func]
                    fn [<set_ $name>](&mut self, $name: <$type as godot::register::property::Var>::PubType) {
                        let before = self.[<get_ $name>]();
                        let set = $crate::property::table::first!($($setter,)? |this: &mut Self, value| {
                            godot::register::property::Var::var_pub_set(&mut this.properties.$name, value)
                        });
                        set(self, $name);
                        if self.[<get_ $name>]() != before {
                            self.on_property_changed();
                        }
                    }
                )?)*

                $($(
                    #[func]
                    fn [<get_ $button>](&self) -> Callable {
                        $crate::property::table::button_action(&self.to_gd(), Self::$press)
                    }
                )?)*
            }
        }

        impl $class {
            $($(
                fn $name(&self) -> <$type as $crate::property::table::Stored>::Checked {
                    let rule = $crate::property::table::first!($($rule,)? $crate::property::rules::Any);
                    $crate::property::table::check(stringify!($name), &self.properties.$name, rule, &self.checks)
                }
            )?)*

            #[allow(dead_code, reason = "a class may have no row with `shown_if`")]
            fn hidden_properties(&self) -> Vec<&'static str> {
                let rows: &[(&str, bool)] = &[$($($((stringify!($name), $is_shown(self)),)?)?)*];
                $crate::property::inapplicable(rows)
            }

            fn release_resources(&mut self) {
                $($($crate::property::table::Stored::release(&mut self.properties.$name);)?)*
                let _reentrant = self.base_mut();
                $crate::runtime::drop_released();
            }

            fn on_property_changed(&mut self) {
                $($on_change(self);)?
            }

            pub fn register_properties() {
                use $crate::property::table::{self, first};
                $({
                    let _help = concat!($($help),*);
                    $(table::add_group::<Self>($group, first!($($prefix,)? ""));)?
                    $(table::add_stored::<Self, $type>(
                        stringify!($name),
                        first!($($rule,)? $crate::property::rules::Any),
                        _help,
                    );)?
                    $(table::add_custom::<Self, $custom_type>(
                        stringify!($custom),
                        [stringify!($custom_getter), stringify!($custom_setter)],
                        first!($($($custom_rule $custom_arguments).+,)? $crate::property::rules::Any),
                        _help,
                    );)?
                    $(table::add_button::<Self>(stringify!($button), $label, $icon, _help);)?
                })*
            }
        }
    };
}
pub(crate) use properties;

/// The first of its arguments. It lets an optional part of a row stand before its fallback.
macro_rules! first {
    ($first:expr $(, $rest:expr)*) => {
        $first
    };
}
pub(crate) use first;

pub fn check<T: Stored>(name: &'static str, value: &T, rule: impl Rule<T>, checks: &Checks) -> T::Checked {
    rule.check(name, value, checks)
}

pub fn add_group<C: GodotClass>(title: &str, prefix: &str) {
    register_group::<C>(title, prefix);
}

pub fn add_stored<C: GodotClass, T: Stored + Export>(name: &str, rule: impl Rule<T>, help: &str) {
    add_custom::<C, T>(name, [&format!("get_{name}"), &format!("set_{name}")], rule, help);
}

pub fn add_custom<C: GodotClass, T: Stored + Export>(
    name: &str,
    [getter, setter]: [&str; 2],
    rule: impl Rule<T>,
    help: &str,
) {
    T::register_with::<C>();
    register_export::<C, T>(name, getter, setter, rule.hint(), None);
    help::add_property::<C>(name, help);
}

pub fn add_button<C: GodotClass>(name: &str, label: &str, icon: &str, help: &str) {
    let hint =
        PropertyHintInfo { hint: PropertyHint::TOOL_BUTTON, hint_string: GString::from(&format!("{label},{icon}")) };
    register_var::<C, Callable>(name, &format!("get_{name}"), "", Some(hint), Some(PropertyUsageFlags::EDITOR));
    help::add_property::<C>(name, help);
}

/// What the inspector calls when the button is pressed. It holds only the node's id, so it may outlast the node.
pub fn button_action<C>(node: &Gd<C>, press: fn(&mut C)) -> Callable
where
    C: GodotClass + Bounds<Declarer = bounds::DeclUser>,
{
    let id = node.instance_id();
    Callable::from_fn("limelight_button", move |_| {
        if let Ok(mut node) = Gd::<C>::try_from_instance_id(id) {
            press(&mut node.bind_mut());
        }
    })
}
