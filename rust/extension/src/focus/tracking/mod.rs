//! Where the targets are drawn: in 2D, 3D and the GUI, through viewports, clipping and interpolation.

mod canvas_item;
mod clipping;
mod first_target;
mod following;
mod interpolation;
mod locate;
mod outline;
mod probe;
mod scrolling;
mod tracker;

pub use canvas_item::{drawn_transform, lineage};
pub use first_target::FirstTarget;
pub use following::{Followed, Following, OffScreenMode};
pub use interpolation::Probes;
pub use probe::LimelightMotionProbe;
pub use scrolling::Scrolling;
pub use tracker::Tracker;
