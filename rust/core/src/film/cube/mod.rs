//! `.cube` files: a 1D table, a 3D table, or a 1D shaper and then a 3D table.

mod lut;
mod reader;

pub use lut::{CURVE_POINTS, Cube, LARGEST_3D, Table};
pub use reader::{LARGEST_FILE, read};
