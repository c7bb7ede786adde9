//! What a light that is drawn by shaders needs of the scene: its cameras, a view from the lens, and volumes to draw in.

mod camera;
mod cameras;
mod environment;
pub mod exposure;
pub mod layers;
mod lens_view;
mod lit_meshes;
mod mesh_box;
mod meshes;
mod seen_by;
mod special_meshes;
mod stand_ins;
mod surroundings;
mod view_order;
mod volume;
mod watched_meshes;

pub use camera::{Quality, SceneCamera, ShadowAtlas, has_shadow_atlas};
pub use cameras::WorldCameras;
pub use environment::environment_of;
pub use lens_view::{LensUse, LensView};
pub use lit_meshes::LitMeshes;
pub use mesh_box::MeshBox;
pub use meshes::{pyramid_mesh, quads_mesh};
pub use seen_by::seen_by;
pub use surroundings::{SharedScene, Surroundings};
pub use volume::{Viewer, VolumeInputs, Volumes, describe_light, priority, pyramid_bounds};
