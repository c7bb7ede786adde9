//! Where the targets are drawn: in 2D, 3D and the GUI, through viewports, clipping and interpolation.

mod canvas_item;
mod clipping;
mod interpolation;
mod locate;
mod outline;
mod probe;
mod tracker;

pub use canvas_item::lineage;
pub use outline::Outlines;
pub use probe::LimelightMotionProbe;
pub use tracker::Tracker;
