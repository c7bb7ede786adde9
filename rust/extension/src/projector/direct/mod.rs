//! The direct back end, and the view through the lens that it shares with the beam.

mod lens_view;
mod light;
mod view_environment;
mod volume;

pub use lens_view::LensView;
pub use light::DirectLight;
pub use view_environment::ViewEnvironment;
pub use volume::{Volume, pyramid_mesh, quads_mesh};
