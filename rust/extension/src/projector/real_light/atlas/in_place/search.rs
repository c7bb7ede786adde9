//! Finds the atlas among the device's textures, since the engine gives no way to ask for it.
//!
//! An RID is a slot in its low half, and in its high half a number from a counter that all RIDs share.

use godot::classes::RenderingDevice;
use godot::classes::rendering_device::{DataFormat, TextureUsageBits};
use godot::global::rid_allocate_id;
use godot::prelude::*;

use super::findings::is_broken;

/// The number of the atlas's mipmap levels.
pub const LEVELS: u32 = 5;
/// The most RIDs that one search tries: a few milliseconds' worth.
const PROBES: usize = 100_000;

/// A texture that looks like the atlas.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub texture: Rid,
    pub size: Vector2i,
}

/// The counter's next number.
pub fn next_id() -> u64 {
    let id = rid_allocate_id() as u64;
    if is_broken("rids") { id + (1 << 20) } else { id }
}

/// The first texture that looks like an atlas and was made after `since`. A new atlas takes the slot
/// that the `last` one has just left, so that is all that is tried unless `any_slot` is set.
pub fn find(device: &mut RenderingDevice, since: u64, last: Option<Rid>, any_slot: bool) -> Option<Candidate> {
    // Some versions add one to the number.
    let ids = since..next_id() + 2;
    if ids.is_empty() {
        return None;
    }
    let last_slot = last.map(|last| last.to_u64() as u32);
    let slot_count = if any_slot { u32::MAX } else { 0 };
    let mut probes = 0;
    for slot in last_slot.into_iter().chain(0..slot_count) {
        for id in ids.clone().rev() {
            probes += 1;
            if probes > PROBES {
                return None;
            }
            let rid = Rid::new((id % 0x7fff_ffff) << 32 | u64::from(slot));
            if let Some(atlas) = as_atlas(device, rid) {
                return Some(atlas);
            }
        }
    }
    None
}

fn as_atlas(device: &mut RenderingDevice, texture: Rid) -> Option<Candidate> {
    if !device.texture_is_valid(texture) || device.texture_is_shared(texture) {
        return None;
    }
    let format = device.texture_get_format(texture)?;
    let usage =
        (TextureUsageBits::SAMPLING_BIT | TextureUsageBits::COLOR_ATTACHMENT_BIT | TextureUsageBits::CAN_COPY_TO_BIT)
            .ord();
    // The format is read as a number, since gdext panics on a format that a later engine has added.
    let matches = format.get("format") == DataFormat::R8G8B8A8_UNORM.ord().to_variant()
        && format.get_mipmaps() + u32::from(is_broken("format")) == LEVELS
        && format.get_array_layers() == 1
        && format.get_usage_bits().ord() & usage == usage;
    matches.then(|| Candidate { texture, size: Vector2i::new(format.get_width() as i32, format.get_height() as i32) })
}
