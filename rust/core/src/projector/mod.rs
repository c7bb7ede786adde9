//! The projector: the shape of its frame, when it redraws, and how its light meets a tonemapper.

mod camera_view;
mod frame;
mod lens_detail;
mod pacing;
mod tone_curve;

pub use camera_view::{CameraView, Crop};
pub use frame::{EdgeGain, Frame, FrameSettings};
pub use lens_detail::lens_detail;
pub use pacing::{Pacer, Refresh, sane_delta};
pub use tone_curve::ToneCurve;
