//! Fits a picture inside a spot light's cone.
//!
//! The *lens plane* is one unit in front of the light, with x to the right and y up. *Picture*
//! coordinates run from -1 to 1 on both axes, with y down.

use glam::{Mat3, Vec2, Vec3};

/// The frame fills this share of the cone. That keeps its corners off the rim, where the engine fades a spot light out.
const CONE_SHARE: f32 = 0.985;
const MAX_EDGE_GAIN: f32 = 4.0;

#[derive(Clone, Debug, PartialEq)]
pub struct FrameSettings {
    /// The angle from the axis to the cone's rim, in degrees.
    pub half_angle: f32,
    pub aspect: f32,
    pub round: bool,
    pub flip_h: bool,
    pub flip_v: bool,
    /// From -1 to 1. Positive x widens the top; positive y makes the right side taller.
    pub keystone: Vec2,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub lens_to_picture: Mat3,
    /// Its corners on the lens plane, clockwise from the top left.
    pub corners: [Vec2; 4],
    /// Half the size of the box around the frame, on the lens plane.
    pub extent: Vec2,
    /// The cone's radius on the lens plane.
    pub cone_radius: f32,
    /// Half the picture's size, in units of half its shorter side.
    pub proportions: Vec2,
}

/// A flat screen is farther from the light, and more aslant, towards its corners. Light at
/// `p` on the lens plane is raised by `(1 + p.p)^power` to even that out, up to `limit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdgeGain {
    pub power: f32,
    pub limit: f32,
}

impl EdgeGain {
    pub const NONE: Self = Self { power: 0.0, limit: 1.0 };

    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.power, self.limit)
    }
}

impl Frame {
    pub fn new(settings: &FrameSettings) -> Self {
        let proportions = Vec2::new(settings.aspect, 1.0) / settings.aspect.min(1.0);
        // A round gobo shows the square in the picture's middle.
        let shown = if settings.round { Vec2::ONE } else { proportions };
        let lean = -Vec2::new(settings.keystone.y, settings.keystone.x) * 0.3 / shown;
        let keystone = Mat3::from_cols(Vec3::new(1.0, 0.0, lean.x), Vec3::new(0.0, 1.0, lean.y), Vec3::Z);
        let warp = |point: Vec2| {
            let warped = keystone * point.extend(1.0);
            warped.truncate() / warped.z
        };

        let corners =
            [(-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(|corner| warp(Vec2::from(corner) * shown));
        let outline: Vec<Vec2> = if settings.round {
            (0..64).map(|step| warp(Vec2::from_angle(step as f32 * std::f32::consts::TAU / 64.0))).collect()
        } else {
            corners.to_vec()
        };
        let cone_radius = settings.half_angle.to_radians().tan();
        let scale = cone_radius * CONE_SHARE / outline.iter().map(|point| point.length()).fold(0.0, f32::max);

        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        let to_picture = Vec2::new(sign(settings.flip_h), -sign(settings.flip_v)) / proportions;
        Self {
            lens_to_picture: Mat3::from_scale(to_picture)
                * keystone.inverse()
                * Mat3::from_scale(Vec2::splat(1.0 / scale)),
            corners: corners.map(|corner| corner * scale),
            extent: outline.iter().map(|point| point.abs()).fold(Vec2::ZERO, Vec2::max) * scale * 1.005,
            cone_radius,
            proportions,
        }
    }

    pub fn edge_gain(&self, attenuation: f32) -> EdgeGain {
        let power = (1.0 + attenuation).max(0.0) / 2.0;
        EdgeGain { power, limit: (1.0 + self.cone_radius * self.cone_radius).powf(power).min(MAX_EDGE_GAIN) }
    }

    /// The box around the frame's pyramid, `range` long, in the light's space: the apex, then the
    /// far corners.
    pub fn pyramid(&self, range: f32) -> [Vec3; 5] {
        let corner = |x: f32, y: f32| (self.extent * Vec2::new(x, y)).extend(-1.0) * range;
        [Vec3::ZERO, corner(-1.0, 1.0), corner(1.0, 1.0), corner(1.0, -1.0), corner(-1.0, -1.0)]
    }

    /// The size of a texture that spans `extent` of the lens plane with the detail of a picture
    /// `picture_height` pixels high, shrunk to `limit` on its longer side.
    pub fn texture_size(&self, extent: Vec2, picture_height: f32, limit: f32) -> Vec2 {
        let size = extent * self.lens_to_picture.y_axis.y.abs() * picture_height;
        (size * (limit / size.max_element()).min(1.0)).round().max(Vec2::splat(8.0))
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn every_frame_holds_the_whole_picture_inside_the_cone() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(3);
        for _ in 0..500 {
            let settings = FrameSettings {
                half_angle: random.random_range(0.5..80.0),
                aspect: random.random_range(-3.0_f32..3.0).exp2(),
                round: false,
                flip_h: random.random(),
                flip_v: random.random(),
                keystone: Vec2::new(random.random(), random.random()) * 2.0 - 1.0,
            };
            let frame = Frame::new(&settings);
            let farthest = frame.corners.iter().map(|corner| corner.length()).fold(0.0, f32::max);
            assert!((0.98..1.0).contains(&(farthest / frame.cone_radius)));
            for corner in frame.corners {
                let picture = frame.lens_to_picture * corner.extend(1.0);
                assert!((picture.truncate() / picture.z).abs().abs_diff_eq(Vec2::ONE, 1e-3));
                assert_eq!(picture.x * corner.x < 0.0, settings.flip_h);
                assert_eq!(picture.y * corner.y > 0.0, settings.flip_v);
                assert!(corner.abs().cmple(frame.extent).all());
            }
            let square = Frame::new(&FrameSettings { keystone: Vec2::ZERO, ..settings });
            assert!((square.extent.x / square.extent.y / settings.aspect - 1.0).abs() < 1e-4);
        }
    }

    #[test]
    fn a_full_keystone_makes_the_top_13_to_the_bottoms_7_and_the_pyramid_ends_at_the_range() {
        let settings = FrameSettings {
            half_angle: 30.0,
            aspect: 2.0,
            round: false,
            flip_h: false,
            flip_v: false,
            keystone: Vec2::X,
        };
        let frame = Frame::new(&settings);
        assert!((frame.corners[1].x / frame.corners[2].x - 13.0 / 7.0).abs() < 1e-4);
        assert_eq!(frame.pyramid(8.0)[2], (frame.extent * 8.0).extend(-8.0));
    }
}
