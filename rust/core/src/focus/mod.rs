//! Focus: where a target lands on the screen, and the shapes drawn round it.

mod area;
mod callout;
pub mod cover;
mod gradient;
mod hole_mask;
mod line;
pub mod markers;
pub mod patterns;
mod placement;
mod pursuit;
mod shape;
mod sighting;
pub mod tour;
pub mod transition;
mod wipe;

pub use area::Area;
pub use callout::{CalloutLayout, Side};
pub use gradient::{GradientField, GradientTiles};
pub use hole_mask::HoleMask;
pub use line::Line;
pub use placement::{Placement, edge_point, nearest_repeat};
pub use pursuit::{Motion, Pursuit, TrackedTarget};
pub use shape::{Billboard, DrawnBox, Eye, Facing};
pub use sighting::Sighting;
pub use wipe::{Hole, HoleShape, HoleSpan};

pub const MAX_TARGETS: usize = 8;
