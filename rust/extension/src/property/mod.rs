//! How a class's properties are declared, checked and shown in the inspector. `table.rs` is the place to start.

mod checks;
mod class_enum;
pub mod help;
mod inspector;
mod node_ref;
mod object_list;
mod properties_argument;
mod receiver;
pub mod rules;
mod stored;
pub mod table;

pub use checks::Checks;
pub(crate) use class_enum::class_enum;
pub use class_enum::{Choice, ClassEnum, register_enum};
pub use inspector::{InspectorWatch, hide_exactly, inapplicable, remove_usage};
pub use node_ref::NodeRef;
pub use object_list::ObjectList;
pub use properties_argument::PropertiesArgument;
pub use receiver::Receiver;
pub(crate) use table::properties;
