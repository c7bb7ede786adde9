//! A picture on the sun: how it is dithered into a shadow map, and which part of that map a camera reads.

use glam::{Vec2, Vec3, Vec4};

use super::camera_view::CameraView;
use crate::blur::Renderer;

/// The engine's shadow filters that we tell apart, by their numbers in the project's settings.
const SOFT_LOW: i32 = 2;
const SOFT_HIGH: i32 = 4;
/// Where the first two of the fine cascades end, in metres.
const FIRST_END: f32 = 5.0;
const SECOND_END: f32 = 14.0;
const ENGINES_SPLITS: [f32; 3] = [0.1, 0.2, 0.5];
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// The pattern of open and shut texels that a shadow filter blends into the smoothest grey.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dither {
    /// The filter takes one sample, and would show any pattern. So each part of the picture is open or shut.
    Threshold,
    /// For a filter that turns at random. It is quietest at this share of its usual radius.
    Bayer { radius: f32 },
    /// For a filter with fixed taps. A lattice with as many steps puts one of each step under them, wherever they are.
    Lattice { taps: i32 },
}

impl Dither {
    /// `quality` is the project's `soft_shadow_filter_quality`.
    pub fn for_filter(renderer: Renderer, quality: i32) -> Self {
        match renderer {
            _ if quality < SOFT_LOW => Self::Threshold,
            Renderer::Compatibility if quality < SOFT_HIGH => Self::Lattice { taps: 5 },
            Renderer::Compatibility => Self::Lattice { taps: 13 },
            _ if quality == SOFT_LOW => Self::Bayer { radius: 0.7 },
            _ => Self::Bayer { radius: 0.85 },
        }
    }
}

/// One of the real lights among which the sun is divided. Each has a shadow map of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SunShare {
    /// The part of the sun's red, green and blue that it gives.
    pub light: Vec3,
    /// Its map is open by the dot product of this with the picture's linear colour and 1.
    pub opening: Vec4,
}

impl SunShare {
    pub const GREY: &[Self] = &[Self { light: Vec3::ONE, opening: Vec4::new(LUMA.x, LUMA.y, LUMA.z, 0.0) }];
    /// One takes the darker half of the picture's range, and one the brighter. Only one is dithered at any point.
    pub const HALVES: &[Self] = &[Self::half(0.0), Self::half(-1.0)];
    pub const COLORS: &[Self] = &[
        Self { light: Vec3::X, opening: Vec4::X },
        Self { light: Vec3::Y, opening: Vec4::Y },
        Self { light: Vec3::Z, opening: Vec4::Z },
    ];

    const fn half(offset: f32) -> Self {
        Self { light: Vec3::splat(0.5), opening: Vec4::new(2.0 * LUMA.x, 2.0 * LUMA.y, 2.0 * LUMA.z, offset) }
    }

    /// The part of the sun that these shares let through a linear colour.
    pub fn light_through(shares: &[Self], color: Vec3) -> Vec3 {
        shares.iter().map(|share| share.light * share.opening.dot(color.extend(1.0)).clamp(0.0, 1.0)).sum()
    }
}

/// How a sun divides a camera's view among its shadow maps.
#[derive(Clone, Debug, PartialEq)]
pub struct Cascades {
    /// At 0 the shadows reach as far as the camera sees.
    pub distance: f32,
    /// Where each cascade but the last ends, from 0 to 1.
    pub splits: Vec<f32>,
    pub are_blended: bool,
}

impl Cascades {
    /// The splits of four cascades that reach this far, and keep the ground near the camera fine enough for a picture.
    pub fn fine_splits(distance: f32) -> [f32; 3] {
        let ends = [FIRST_END, SECOND_END, (SECOND_END * distance).sqrt()];
        [0, 1, 2].map(|index| (ends[index] / distance).min(ENGINES_SPLITS[index]))
    }

    /// The slice of the view that the engine fits each cascade around: its near and far depths, and its half width and
    /// half height at a depth of 1. There are none for a camera that is not a plain perspective one.
    pub fn slices(&self, view: &CameraView) -> Vec<Vec4> {
        let projection = view.projection;
        if view.is_orthogonal() || projection.z_axis.x != 0.0 || projection.z_axis.y != 0.0 {
            return Vec::new();
        }
        let slope = Vec2::new(projection.x_axis.x, projection.y_axis.y).recip();
        let far = if self.distance > 0.0 { self.distance.min(view.far) } else { view.far };
        let mut depths = vec![view.near];
        depths.extend(self.splits.iter().map(|split| view.near + split * (far - view.near)));
        depths.push(far);
        let overlap = usize::from(self.are_blended);
        (1..depths.len())
            .map(|end| Vec4::new(depths[(end - 1).saturating_sub(overlap)], depths[end], slope.x, slope.y))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::Mat4;

    use super::*;

    #[test]
    fn the_shares_add_up_to_the_picture() {
        for step in 0..=20 {
            let grey = Vec3::splat(step as f32 / 20.0);
            for shares in [SunShare::GREY, SunShare::HALVES, SunShare::COLORS] {
                assert!(SunShare::light_through(shares, grey).abs_diff_eq(grey, 1e-5), "{grey} through {shares:?}");
            }
        }
        let amber = Vec3::new(1.0, 0.5, 0.1);
        assert_eq!(SunShare::light_through(SunShare::COLORS, amber), amber);
    }

    #[test]
    fn fine_splits_start_near_and_are_in_order() {
        for distance in [1.0, 20.0, 100.0, 300.0, 8000.0] {
            let [first, second, third] = Cascades::fine_splits(distance);
            assert!(first * distance <= 5.001 && first < second && second < third && third < 1.0, "{distance}");
        }
    }

    #[test]
    fn blended_slices_start_a_cascade_earlier_and_end_where_the_camera_does() {
        let projection = Mat4::from_diagonal(Vec4::new(0.5, 1.0, 1.0, 0.0));
        let view = CameraView { projection, near: 1.0, far: 101.0, size: Vec2::ONE };
        let mut cascades = Cascades { distance: 500.0, splits: vec![0.25, 0.5], are_blended: false };
        let slices = |depths: [(f32, f32); 3]| depths.map(|(near, far)| Vec4::new(near, far, 2.0, 1.0));
        assert_eq!(cascades.slices(&view), slices([(1.0, 26.0), (26.0, 51.0), (51.0, 101.0)]));
        cascades.are_blended = true;
        assert_eq!(cascades.slices(&view), slices([(1.0, 26.0), (1.0, 51.0), (26.0, 101.0)]));
        assert!(cascades.slices(&CameraView { projection: Mat4::IDENTITY, ..view }).is_empty());
    }
}
