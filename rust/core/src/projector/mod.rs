//! The projector: the shape of its frame, when it redraws, and how its light meets a tonemapper.

mod aim;
mod bounce;
mod camera_view;
mod doze;
mod frame;
mod lens_detail;
mod mean_light;
mod pacing;
mod probe;
mod reach;
mod sun;
mod texture_size;
mod throw;
mod tone_curve;

pub use aim::{AimFault, ScreenFace, UNPINNED};
pub use bounce::BounceLamp;
pub use camera_view::{CameraView, Crop};
pub use doze::Doze;
pub use frame::{EdgeGain, Frame, FrameSettings};
pub use lens_detail::lens_detail;
pub use mean_light::mean_light;
pub use pacing::{Pacer, Refresh, sane_delta};
pub use probe::{DepthView, Texels};
pub use reach::pyramid_planes;
pub use sun::{Cascades, Dither, SunShare};
pub use texture_size::{enlargement, fitting_side, framed, padded_side, shrink_to_fit};
pub use throw::Throw;
pub use tone_curve::ToneCurve;
