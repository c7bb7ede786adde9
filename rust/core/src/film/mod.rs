//! Film: a [`Stock`], a seed and a time decide a [`FilmFrame`], and nothing else does.

mod built_in;
mod exposure;
mod flash_limit;
mod grade;
mod grain;
mod marks;
pub mod mask;
pub mod mask_layout;
pub mod preset;
mod reel;
mod stock;

pub use built_in::BUILT_IN_NAMES;
pub use exposure::{Exposure, Leak};
pub use grade::Grade;
pub use grain::Grain;
pub use marks::{MAX_MARKS, Mark, MarkShape};
pub use stock::{Parameter, Stock};

use mask_layout::MaskLayout;
use reel::Reel;

/// Sizes in a stock are in pixels of a picture this high.
pub const REFERENCE_HEIGHT: f32 = 1080.0;

/// How a stock is being shown.
#[derive(Clone, Debug, PartialEq)]
pub struct Screening {
    pub seed: i64,
    /// Width over height.
    pub aspect: f32,
    /// The picture's height in pixels: grain can't be finer than one of them.
    pub pixel_height: f32,
    pub intensity: f32,
    pub limit_flashes: bool,
    /// No flicker, drift or weave.
    pub steady: bool,
}

/// Everything that is drawn during one frame of film.
#[derive(Clone, Debug, PartialEq)]
pub struct FilmFrame {
    /// The stock after limits and intensity.
    pub stock: Stock,
    pub exposure: Exposure,
    pub marks: Vec<Mark>,
}

impl FilmFrame {
    pub fn new(stock: &Stock, screening: &Screening, mask: &MaskLayout, number: i64) -> Self {
        let mut stock = stock.clone();
        if screening.limit_flashes {
            flash_limit::limit_stock(&mut stock, screening.pixel_height);
        }
        if screening.steady {
            stock.flicker_strength = 0.0;
            stock.drift_strength = 0.0;
            stock.weave_strength = 0.0;
        }
        stock.weaken(f64::from(screening.intensity));

        let reel = Reel::new(screening.seed, number, stock.frame_rate);
        let mut marks = marks::marks(&stock, &reel, mask, screening.aspect);
        if screening.limit_flashes {
            flash_limit::limit_marks(&mut marks, mask, screening.aspect);
        }
        Self { exposure: Exposure::new(&stock, &reel, screening.aspect), marks, stock }
    }

    /// False if only marks show, which need no pass over the picture.
    pub fn changes_whole_picture(&self) -> bool {
        let stock = &self.stock;
        let amounts = [
            stock.grain_strength,
            stock.weave_strength,
            stock.softness_strength,
            stock.vignette_strength,
            stock.gate_strength,
            stock.halation_strength,
            stock.tone_contrast,
        ];
        amounts.iter().any(|&amount| amount > 0.0)
            || self.exposure.gain < 1.0
            || self.exposure.leak.is_some()
            || Grade::new(stock).changes_colors()
    }

    /// In picture heights, and no more than fits.
    pub fn gate_radius(&self, aspect: f32) -> f32 {
        (self.stock.gate_radius as f32 / REFERENCE_HEIGHT).min(0.47 * aspect.min(1.0))
    }
}
