//! Fits a picture inside a spot light's cone.
//!
//! The *lens plane* is one unit in front of the light, with x to the right and y up. *Picture*
//! coordinates run from -1 to 1 on both axes, with y down.

use glam::{Mat3, Vec2, Vec3};

use super::aim::{Aim, AimFault, ScreenFace, UNPINNED};

/// The frame fills this share of the cone. That keeps its corners off the rim, where the engine fades a spot light out.
const CONE_SHARE: f32 = 0.985;
const MAX_EDGE_GAIN: f32 = 4.0;
/// The corners of the square from -1 to 1, with y down, clockwise from the top left.
const SQUARE: [Vec2; 4] = [Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::ONE, Vec2::new(-1.0, 1.0)];
/// Multiplying by this turns a direction into a homogeneous point of the lens plane, and back.
const FORWARD: Vec3 = Vec3::new(1.0, 1.0, -1.0);

#[derive(Clone, Debug, PartialEq)]
pub struct FrameSettings {
    /// The angle from the axis to the cone's rim, in degrees.
    pub half_angle: f32,
    pub aspect: f32,
    pub round: bool,
    pub flip_h: bool,
    pub flip_v: bool,
    /// From -1 to 1. Positive x makes the top wider than the bottom; positive y makes the right side taller than the left.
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
    /// From the space of the light that is drawn, which the lens plane belongs to, to the light's own space.
    pub turn: Mat3,
    /// The surface that is lit evenly is `1 + slope.p` times as near at `p` on the lens plane as at its middle.
    slope: Vec2,
    /// From the frame's own square, which no flip turns over, to the lens plane.
    square_to_lens: Mat3,
    is_round: bool,
}

/// A flat screen is farther from the light, and more aslant, towards its corners. Light at `p` on the lens plane is
/// raised by `((1 + p.p) / (1 + slope.p)^2)^power` to even that out, up to `limit`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EdgeGain {
    pub power: f32,
    pub limit: f32,
    pub slope: Vec2,
}

impl EdgeGain {
    pub const NONE: Self = Self { power: 0.0, limit: 1.0, slope: Vec2::ZERO };

    pub fn to_vec2(self) -> Vec2 {
        Vec2::new(self.power, self.limit)
    }

    /// It is `edge_gain()` of `projector_frame.gdshaderinc`.
    pub fn at(self, lens_point: Vec2) -> f32 {
        let nearness = (1.0 + self.slope.dot(lens_point)).max(0.01);
        ((1.0 + lens_point.length_squared()) / (nearness * nearness)).powf(self.power).min(self.limit)
    }
}

impl FrameSettings {
    fn proportions(&self) -> Vec2 {
        Vec2::new(self.aspect, 1.0) / self.aspect.min(1.0)
    }

    /// The share of the picture that shows. A round gobo shows the square in its middle.
    fn shown(&self) -> Vec2 {
        if self.round { self.proportions().recip() } else { Vec2::ONE }
    }

    /// Points on the frame's edge, in the square from -1 to 1.
    fn outline(&self) -> Vec<Vec2> {
        if self.round {
            (0..64).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::TAU / 64.0)).collect()
        } else {
            SQUARE.to_vec()
        }
    }
}

impl Frame {
    /// The plain frame, which fills the light's own cone.
    pub fn new(settings: &FrameSettings) -> Self {
        let size = settings.proportions() * settings.shown();
        let lean = Vec2::new(-settings.keystone.y, settings.keystone.x) * 0.3;
        let unscaled = Mat3::from_cols(Vec3::new(size.x, 0.0, lean.x), Vec3::new(0.0, -size.y, lean.y), Vec3::Z);
        let reach = settings.outline().into_iter().map(|point| warp(unscaled, point).length()).fold(0.0, f32::max);
        let cone_radius = settings.half_angle.to_radians().tan();
        let square_to_lens = Mat3::from_scale(Vec2::splat(cone_radius * CONE_SHARE / reach)) * unscaled;
        Self { cone_radius, ..Self::aimed(settings, Aim { turn: Mat3::IDENTITY, square_to_lens, slope: Vec2::ZERO }) }
    }

    /// A frame whose corners are where the plain frame has these UVs.
    pub fn pinned(settings: &FrameSettings, pins: [Vec2; 4]) -> Result<Self, AimFault> {
        let plain = Self::new(settings);
        if pins == UNPINNED {
            return Ok(plain);
        }
        let rays = pins.map(|pin| plain.pin_ray(pin));
        Ok(Self::aimed(settings, Aim::through(rays, Vec3::Z)?))
    }

    /// A frame that has the whole picture on the screen's face.
    pub fn on_screen(settings: &FrameSettings, screen: &ScreenFace) -> Self {
        let square_to_lens = screen.aim.square_to_lens * Mat3::from_scale(settings.shown());
        Self::aimed(settings, Aim { square_to_lens, ..screen.aim })
    }

    fn aimed(settings: &FrameSettings, Aim { turn, square_to_lens, slope }: Aim) -> Self {
        let outline: Vec<Vec2> = settings.outline().into_iter().map(|point| warp(square_to_lens, point)).collect();
        let sign = |flipped: bool| if flipped { -1.0 } else { 1.0 };
        let to_picture = Vec2::new(sign(settings.flip_h), sign(settings.flip_v)) * settings.shown();
        let lens_to_picture = Mat3::from_scale(to_picture) * square_to_lens.inverse();
        Self {
            lens_to_picture: lens_to_picture / lens_to_picture.z_axis.z.abs().max(1e-3),
            corners: SQUARE.map(|corner| warp(square_to_lens, corner)),
            extent: outline.iter().map(|point| point.abs()).fold(Vec2::ZERO, Vec2::max) * 1.005,
            cone_radius: outline.iter().map(|point| point.length()).fold(0.0, f32::max) / CONE_SHARE,
            proportions: settings.proportions(),
            turn,
            slope,
            square_to_lens,
            is_round: settings.round,
        }
    }

    pub fn edge_gain(&self, attenuation: f32) -> EdgeGain {
        let gain = EdgeGain { power: (1.0 + attenuation).max(0.0) / 2.0, limit: MAX_EDGE_GAIN, slope: self.slope };
        let on_rim =
            self.corners.map(|corner| gain.at(corner.clamp_length_max(self.cone_radius * CONE_SHARE) / CONE_SHARE));
        EdgeGain { limit: on_rim.into_iter().fold(1.0, f32::max), ..gain }
    }

    /// Where the ray to a point in the light's own space crosses the lens plane. `None` for a point behind the lens.
    pub fn lens_point(&self, point: Vec3) -> Option<Vec2> {
        let turned = self.turn.transpose() * point;
        (turned.z < 0.0).then(|| turned.truncate() / -turned.z)
    }

    /// The picture coordinates of a point in the light's own space. `None` for one that no picture, however large, reaches.
    pub fn picture_point(&self, point: Vec3) -> Option<Vec2> {
        let found = self.lens_to_picture * (self.turn.transpose() * point * FORWARD);
        (found.z > 0.0).then(|| found.truncate() / found.z)
    }

    /// The direction in which the light throws these picture coordinates, in its own space.
    pub fn ray(&self, picture_point: Vec2) -> Vec3 {
        (self.turn * (self.lens_to_picture.inverse() * picture_point.extend(1.0) * FORWARD)).normalize_or_zero()
    }

    /// Whether these picture coordinates are inside the frame's edge.
    pub fn holds(&self, picture_point: Vec2) -> bool {
        if self.is_round {
            (picture_point * self.proportions).length_squared() <= 1.0
        } else {
            picture_point.abs().cmple(Vec2::ONE).all()
        }
    }

    /// The frame's UV at a point in the light's own space, whatever its flips. `None` as for `picture_point`.
    pub fn pin_towards(&self, point: Vec3) -> Option<Vec2> {
        let found = self.square_to_lens.inverse() * (self.turn.transpose() * point * FORWARD);
        (found.z > 0.0).then(|| found.truncate() / found.z * 0.5 + 0.5)
    }

    /// The direction to one of the frame's UVs. It undoes `pin_towards`.
    pub fn pin_ray(&self, pin: Vec2) -> Vec3 {
        (self.turn * (self.square_to_lens * (pin * 2.0 - 1.0).extend(1.0) * FORWARD)).normalize_or_zero()
    }

    /// The directions to its corners, in the light's own space.
    pub fn corner_rays(&self) -> [Vec3; 4] {
        self.corners.map(|corner| self.turn * corner.extend(-1.0).normalize())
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
        // A frame that is aimed aslant is squeezed on one axis, which then needs the most texels.
        let squeeze = |axis: Vec3, half_side: f32| half_side / axis.truncate().length();
        let across = squeeze(self.square_to_lens.x_axis, self.shown_size().x);
        let down = squeeze(self.square_to_lens.y_axis, self.shown_size().y);
        let size = extent * across.max(down) / self.proportions.y * picture_height;
        (size * (limit / size.max_element()).min(1.0)).round().max(Vec2::splat(8.0))
    }

    fn shown_size(&self) -> Vec2 {
        if self.is_round { Vec2::ONE } else { self.proportions }
    }
}

fn warp(map: Mat3, point: Vec2) -> Vec2 {
    let warped = map * point.extend(1.0);
    warped.truncate() / warped.z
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
