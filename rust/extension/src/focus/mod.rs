//! ScreenFocusController. The `Tracker` follows the targets, the node adds its `Look`, and the `Overlay` draws both.

mod canvas_item;
mod fade;
mod following;
mod input_tap;
mod interpolation;
mod locate;
mod look;
mod node;
mod outbox;
mod overlay;
mod scene_change;
mod tracker;
mod uniforms;
mod warnings;
mod wipe_mask;

pub fn register_enums() {}
