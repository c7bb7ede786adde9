//! Focus: where a target lands on the screen, and the shapes drawn round it.

pub mod cover;
mod hole_mask;
mod placement;
mod wipe;

pub use hole_mask::HoleMask;
pub use placement::{Placement, approach, nearest_repeat};
pub use wipe::{Hole, HoleShape};

pub const MAX_TARGETS: usize = 8;
