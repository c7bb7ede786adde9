//! One frame of film, from its parts.

use super::damage_mark::DamageMark;
use super::exposure::Exposure;
use super::mask_layout::MaskLayout;
use super::stock::{REFERENCE_HEIGHT, Stock};
use super::timeline::Timeline;
use super::{damage, debris, flash_limit};

/// The marks' shader has arrays of this size.
const _: () = assert!(damage::MAX_MARKS + debris::MAX_MARKS <= 128);

/// How a stock is being shown.
#[derive(Clone, Debug, PartialEq)]
pub struct FilmView {
    pub seed: i64,
    /// Width over height.
    pub aspect: f32,
    /// The picture's height in pixels: grain can't be finer than one of them.
    pub pixel_height: f32,
    /// The side of one of a pixel-art game's pixels, in picture heights.
    pub art_pixel: Option<f32>,
    pub intensity: f32,
    pub limit_flashes: bool,
    /// Whether an event has used up some of this second's flashes.
    pub recent_event: bool,
    /// Whether flicker, drift and weave are off.
    pub steady: bool,
}

/// Everything that is drawn during one frame of film, but for events.
#[derive(Clone, Debug, PartialEq)]
pub struct FilmFrame {
    /// The stock after limits and intensity.
    pub stock: Stock,
    pub exposure: Exposure,
    pub marks: Vec<DamageMark>,
}

impl FilmFrame {
    pub fn new(stock: &Stock, view: &FilmView, mask: &MaskLayout, number: i64) -> Self {
        let mut stock = stock.clone();
        if view.limit_flashes {
            flash_limit::limit_stock(&mut stock, view.art_pixel.map_or(view.pixel_height, f32::recip));
            if view.recent_event {
                flash_limit::make_room_for_event(&mut stock);
            }
        }
        if view.steady {
            stock.flicker_strength = 0.0;
            stock.drift_strength = 0.0;
            stock.weave_strength = 0.0;
        }
        if view.art_pixel.is_some() {
            // These mix neighbouring pixels.
            stock.softness_strength = 0.0;
            stock.halation_strength = 0.0;
            stock.fringe_strength = 0.0;
        }
        stock.weaken(f64::from(view.intensity));

        let timeline = Timeline::new(view.seed, number, stock.frame_rate);
        let mut exposure = Exposure::new(&stock, &timeline, view.aspect);
        let mut marks = damage::marks(&stock, &timeline, mask, view.aspect);
        marks.extend(debris::marks(&stock, &timeline, view.aspect));
        if let Some(pixel) = view.art_pixel {
            exposure.snap_weave(pixel);
            for mark in &mut marks {
                mark.snap(pixel, view.aspect);
            }
        }
        if view.limit_flashes {
            flash_limit::limit_marks(&mut marks, mask, view.aspect, view.art_pixel.unwrap_or(0.0));
        }
        Self { stock, exposure, marks }
    }

    /// The radius of the gate's corners, in picture heights. It is no more than fits.
    pub fn gate_radius(&self, aspect: f32) -> f32 {
        (self.stock.gate_radius as f32 / REFERENCE_HEIGHT).min(0.47 * aspect.min(1.0))
    }
}
