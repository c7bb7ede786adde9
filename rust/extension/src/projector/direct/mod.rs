//! The direct back end. A volume around the frame's pyramid adds the picture to the scene. Shadows come from a view
//! through the lens, and what each surface makes of the light comes from a lit view of the camera's own.

mod light;
mod light_slot;
mod lit_light;
mod lit_view;
mod reductions;

pub use light::DirectLight;
