//! What lasts for as long as the library does.

mod shared;

pub use shared::{release_shared, shared};
