//! Tries every step on a small atlas of our own before the game's is touched, since drivers differ.

use godot::classes::rendering_device::{DataFormat, TextureUsageBits};
use godot::classes::{RdTextureFormat, RdTextureView, RenderingDevice};
use godot::prelude::*;

use super::device::{MipLevels, Pipelines};
use super::mark::MarkedTexture;
use super::search::{Candidate, LEVELS};
use crate::render::server;

const ATLAS_SIDE: usize = 64;
const PICTURE_SIDE: usize = 16;
/// The picture's place. It is off the middle both ways, so that a flipped or swapped axis shows.
const PLACE: [usize; 2] = [48, 16];
const COLOR: [u8; 4] = [200, 120, 40, 255];
/// The mark's eight texels shift the mean that the smaller levels hold.
const TOLERANCE: u8 = 12;

type Texel = [u8; 4];

/// `new` is a texture that has been given its mark on this frame. Waits for the GPU.
pub fn run(device: &mut RenderingDevice, pipelines: &Pipelines, new: MarkedTexture) -> Result<(), &'static str> {
    let mut picture = vec![COLOR; PICTURE_SIDE * PICTURE_SIDE];
    let last = picture.len() - 1;
    for index in 0..4 {
        picture[index] = new.texels[index];
        picture[last - index] = new.texels[4 + index];
    }
    let blank = vec![[0; 4]; (0..LEVELS).map(|level| (ATLAS_SIDE >> level).pow(2)).sum()];
    let picture = texture(device, PICTURE_SIDE, 1, &picture);
    let atlas = texture(device, ATLAS_SIDE, LEVELS, &blank);
    let levels =
        MipLevels::new(device, pipelines, Candidate { texture: atlas, size: Vector2i::splat(ATLAS_SIDE as i32) });

    let place = Vector2i::new(PLACE[0] as i32, PLACE[1] as i32);
    let size = Vector2i::splat(PICTURE_SIDE as i32);
    levels.copy(device, picture, Rect2i::new(Vector2i::ZERO, size), place);
    levels.shrink(device, pipelines, Rect2i::new(place, size));
    let found = levels.locate(device, pipelines, &[MarkedTexture { size, ..new }]);
    // The new texture has its mark by now only if the engine has drawn it before this view.
    let start_of_mark = Rect2i::from_components(0, 0, 4, 1);
    levels.copy(device, server().texture_get_rd_texture(new.texture), start_of_mark, Vector2i::ZERO);
    let bytes = device.texture_get_data(atlas, 0);
    levels.free(device);
    device.free_rid(picture);
    device.free_rid(atlas);

    let texels = bytes.as_slice().as_chunks().0;
    if texels.len() != blank.len() || !holds_only_the_picture(texels) {
        Err("this driver copies pictures differently")
    } else if found != Some(vec![place]) {
        Err("this driver reads results back differently")
    } else if !texels.iter().zip(&new.texels[..4]).all(|(&texel, &wanted)| is_near(texel, wanted, 5)) {
        Err("the engine draws its viewports in another order")
    } else {
        Ok(())
    }
}

fn holds_only_the_picture(texels: &[Texel]) -> bool {
    let places = (0..LEVELS).flat_map(|level| {
        let side = ATLAS_SIDE >> level;
        (0..side * side).map(move |index| (level, [index % side, index / side]))
    });
    // The first four texels are the new texture's mark.
    texels.iter().zip(places).skip(4).all(|(&texel, (level, at))| {
        let side = PICTURE_SIDE >> level;
        match [0, 1].map(|axis| at[axis].wrapping_sub(PLACE[axis] >> level)) {
            [x, y] if x >= side || y >= side => texel == [0; 4],
            // The picture's top right texel is away from its mark.
            [x, 0] if x == side - 1 => is_near(texel, COLOR, TOLERANCE),
            _ => true,
        }
    })
}

fn is_near(texel: Texel, wanted: Texel, tolerance: u8) -> bool {
    texel.iter().zip(wanted).all(|(channel, wanted)| channel.abs_diff(wanted) <= tolerance)
}

fn texture(device: &mut RenderingDevice, side: usize, levels: u32, texels: &[Texel]) -> Rid {
    let mut format = RdTextureFormat::new_gd();
    format.set_format(DataFormat::R8G8B8A8_UNORM);
    format.set_width(side as u32);
    format.set_height(side as u32);
    format.set_mipmaps(levels);
    format.set_usage_bits(
        TextureUsageBits::SAMPLING_BIT
            | TextureUsageBits::COLOR_ATTACHMENT_BIT
            | TextureUsageBits::CAN_UPDATE_BIT
            | TextureUsageBits::CAN_COPY_FROM_BIT
            | TextureUsageBits::CAN_COPY_TO_BIT,
    );
    let data = array![&PackedByteArray::from(texels.as_flattened())];
    device.texture_create_ex(&format, &RdTextureView::new_gd()).data(&data).done()
}
