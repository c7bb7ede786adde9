//! FilmGrainRect and FilmStock. On each frame the node's settings become a `FilmState`, which the `FilmRenderer` draws.

mod buffer_use;
mod clock;
mod event;
mod glow;
mod hold;
mod later_readers;
mod lut;
mod marks;
mod masked_pass;
mod new_nodes;
mod node;
mod overlay;
mod picture_pass;
mod placement;
mod preset_file;
mod reduced_motion;
mod renderer;
mod settings;
mod shaders;
mod soft_copy;
mod state;
mod stock;
mod textures;
mod uniforms;
mod warnings;

pub use lut::{add_cube_loader, remove_cube_loader};
pub use node::FilmGrainRect;
pub use overlay::{FilmOverlay, StockReading};
pub use reduced_motion::register_setting;
pub use stock::FilmStock;
pub use textures::TextureReader;
