//! The direct back end, and what it shares with the beam, the glare and the bounce.
//!
//! A volume round the frame's pyramid adds the picture to the scene. Shadows come from a view through
//! the lens, and what each surface makes of the light from a lit view of the camera's own.

pub mod layers;
mod lens_view;
mod light;
mod light_slot;
mod lit_light;
mod lit_view;
mod meshes;
mod offscreen_view;
mod special_meshes;
mod stand_ins;
mod surroundings;
mod view_order;
mod volume;

pub use lens_view::{LensUse, LensView};
pub use light::DirectLight;
pub use meshes::{pyramid_mesh, quads_mesh};
pub use surroundings::{SharedScene, Surroundings};
pub use volume::{Viewer, VolumeInputs, Volumes, describe_light, pyramid_bounds};
