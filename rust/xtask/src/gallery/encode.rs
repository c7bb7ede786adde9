//! Turns rendered PNG files into small JPEG and GIF files.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use color_quant::NeuQuant;

const JPEG_QUALITY: u8 = 86;
const FRAME_RATE: usize = 15;
/// An animation over this many bytes is made again with a small palette. Grain doesn't compress, but it hides one.
const GIF_BUDGET: usize = 2_000_000;
const SMALL_PALETTE: u8 = 95;
/// A pixel that has moved by no more levels than this is not drawn again.
const TOLERANCE: u8 = 5;
/// An ordered dither hides the palette's steps, and unlike error diffusion it holds still between frames.
const DITHER: [[i8; 2]; 2] = [[-3, 1], [3, -1]];

pub struct Picture {
    width: u16,
    height: u16,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    pub fn read(path: &Path) -> Result<Self> {
        let decode = || -> Result<Self> {
            let mut reader = png::Decoder::new(BufReader::new(File::open(path)?)).read_info()?;
            let mut bytes = vec![0; reader.output_buffer_size().context("it is too large")?];
            let info = reader.next_frame(&mut bytes)?;
            let channels = info.color_type.samples();
            ensure!(channels >= 3 && info.bit_depth == png::BitDepth::Eight, "it is not 8-bit RGB");
            let pixels = bytes.chunks(channels).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect();
            Ok(Self { width: info.width.try_into()?, height: info.height.try_into()?, pixels })
        };
        decode().with_context(|| format!("cannot read {}", path.display()))
    }
}

pub fn jpeg(picture: &Picture) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut bytes, JPEG_QUALITY);
    // Halved colour resolution smears thin coloured lines, such as the crosshair.
    encoder.set_sampling_factor(jpeg_encoder::SamplingFactor::F_1_1);
    encoder.set_progressive(true);
    encoder.set_optimized_huffman_tables(true);
    encoder.encode(picture.pixels.as_flattened(), picture.width, picture.height, jpeg_encoder::ColorType::Rgb)?;
    Ok(bytes)
}

pub fn gif(frames: &[Picture]) -> Result<Vec<u8>> {
    let best = gif_with(frames, u8::MAX)?;
    if best.len() <= GIF_BUDGET { Ok(best) } else { gif_with(frames, SMALL_PALETTE) }
}

/// A loop with one palette, in which each frame holds only the pixels that changed.
fn gif_with(frames: &[Picture], colors: u8) -> Result<Vec<u8>> {
    // The entry after the last colour lets the frame before show through.
    let unchanged = colors;
    let &Picture { width, height, .. } = frames.first().context("there are no frames")?;
    ensure!(frames.iter().all(|frame| (frame.width, frame.height) == (width, height)), "the frames differ in size");
    let samples = frames.iter().flat_map(|frame| &frame.pixels).step_by(17).flat_map(|&[r, g, b]| [r, g, b, 255]);
    let palette = NeuQuant::new(1, colors.into(), &samples.collect::<Vec<_>>());

    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut shown = vec![None::<[u8; 3]>; frames[0].pixels.len()];
    for (number, frame) in frames.iter().enumerate() {
        let pixels = frame.pixels.iter().zip(&mut shown).enumerate().map(|(index, (pixel, shown))| {
            if shown.is_some_and(|shown| (0..3).all(|channel| shown[channel].abs_diff(pixel[channel]) <= TOLERANCE)) {
                return unchanged;
            }
            *shown = Some(*pixel);
            let (row, column) = (index / usize::from(width), index % usize::from(width));
            let [r, g, b] = pixel.map(|level| level.saturating_add_signed(DITHER[row % 2][column % 2]));
            palette.index_of(&[r, g, b, 255]) as u8
        });
        let mut frame = gif::Frame::from_indexed_pixels(width, height, pixels.collect::<Vec<_>>(), Some(unchanged));
        // GIF counts in hundredths of a second, so the delays vary to keep the rate.
        frame.delay = ((number + 1) * 100 / FRAME_RATE - number * 100 / FRAME_RATE) as u16;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_animation_plays_back_its_frames_at_their_rate() {
        let dot_at =
            |dot| (0..4096).map(|index| if index / 64 == dot { [250, 200, 40] } else { [20, 30, 60] }).collect();
        let frames: Vec<_> =
            (0..FRAME_RATE).map(|dot| Picture { width: 64, height: 64, pixels: dot_at(dot) }).collect();
        let bytes = gif(&frames).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(bytes.as_slice()).unwrap();

        let (mut screen, mut time) = (vec![[0; 3]; 4096], 0);
        for original in &frames {
            let frame = decoder.read_next_frame().unwrap().unwrap();
            time += frame.delay;
            for (shown, pixel) in screen.iter_mut().zip(frame.buffer.chunks(4)).filter(|(_, pixel)| pixel[3] > 0) {
                shown.copy_from_slice(&pixel[..3]);
            }
            let mut levels = screen.as_flattened().iter().zip(original.pixels.as_flattened());
            assert!(levels.all(|(shown, level)| shown.abs_diff(*level) < 20));
        }
        assert_eq!(time, 100);
    }
}
