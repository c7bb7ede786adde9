//! Aims a frame at four corners: those that a user has pinned, or those of a screen.
//!
//! The light that is drawn is turned towards the corners, and its cone is narrowed to them. So the picture keeps its
//! detail however far it is shifted, and all that is drawn from the lens follows it.

use glam::{Affine3A, Mat3, Vec2, Vec3};

/// The frame's own corners in its UV, clockwise from the top left.
pub const UNPINNED: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
/// The cosine of the widest angle between a cone's axis and a corner, which is 85°.
const WIDEST_CONE: f32 = 0.087;
/// The sine of the least angle at which light has to meet a screen, which is 2°.
const EDGE_ON: f32 = 0.035;
/// A box is a panel, with only a front and a back, if it is thinner than this share of its other sides.
const PANEL: f32 = 0.5;
/// Half the thickness, in metres, up to which a screen is flat. The engine gives a flat mesh's bounds a little.
const THINNEST_SOLID: f32 = 2e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AimFault {
    /// The corners cross, lie on a line or make a dent.
    Crossed,
    /// No cone holds the corners.
    TooWide,
    Behind,
    EdgeOn,
    /// The screen has no area.
    Empty,
}

/// Four corners, as the turned light has them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    /// From the turned light's space to the light's own.
    pub turn: Mat3,
    /// From the square from -1 to 1, with y down, to the turned light's lens plane.
    pub square_to_lens: Mat3,
    /// See `Frame::slope`.
    pub slope: Vec2,
}

impl Aim {
    /// `rays` lead to the corners, in order round the frame. `normal` is that of the surface that is to be lit evenly.
    pub fn through(rays: [Vec3; 4], normal: Vec3) -> Result<Self, AimFault> {
        let rays = rays.map(Vec3::normalize_or_zero);
        let bends = [0, 1, 2, 3].map(|index| {
            let corner = rays[index];
            let before = (rays[(index + 3) % 4] - corner).normalize_or_zero();
            let after = (rays[(index + 1) % 4] - corner).normalize_or_zero();
            after.cross(before).dot(corner)
        });
        // Corners that run the other way round are a mirror image, which is no fault.
        if !bends.iter().all(|&bend| bend > 1e-3) && !bends.iter().all(|&bend| bend < -1e-3) {
            return Err(AimFault::Crossed);
        }
        let axis = narrowest_axis(&rays);
        if rays.iter().any(|ray| ray.dot(axis) < WIDEST_CONE) {
            return Err(AimFault::TooWide);
        }
        let on_plane = rays.map(|ray| ray / ray.dot(axis));
        let across = (on_plane[1] - on_plane[0] + on_plane[2] - on_plane[3]).reject_from_normalized(axis);
        let right = across.try_normalize().ok_or(AimFault::Crossed)?;
        let turn = Mat3::from_cols(right, right.cross(axis), -axis);
        let square_to_lens = square_onto(on_plane.map(|point| (turn.transpose() * point).truncate()));
        if !square_to_lens.determinant().is_normal() {
            return Err(AimFault::Crossed);
        }
        let normal = turn.transpose() * normal;
        let slope = if normal.z.abs() > EDGE_ON { -normal.truncate() / normal.z } else { Vec2::ZERO };
        Ok(Self { turn, square_to_lens, slope })
    }
}

/// The axis of the narrowest cone that holds the rays. Two or three of them lie on that cone.
fn narrowest_axis(rays: &[Vec3; 4]) -> Vec3 {
    let mut axes = Vec::new();
    for index in 0..4 {
        let [first, second, third] = [0, 1, 2].map(|step| rays[(index + step) % 4]);
        let normal = (second - first).cross(third - first);
        axes.extend([first + second, first + third, normal * normal.dot(first).signum()]);
    }
    let width = |axis: &Vec3| rays.iter().map(|ray| ray.distance_squared(*axis)).fold(0.0, f32::max);
    let axes = axes.into_iter().filter_map(Vec3::try_normalize);
    axes.min_by(|one, other| width(one).total_cmp(&width(other))).unwrap_or(rays[0])
}

/// The perspective map from the square from -1 to 1 onto these corners.
fn square_onto(corners: [Vec2; 4]) -> Mat3 {
    let [top_left, top_right, bottom_right, bottom_left] = corners.map(|corner| corner.extend(1.0));
    // These weights make the four points a parallelogram in space.
    let weights = Mat3::from_cols(top_right, bottom_left, -bottom_right).inverse() * top_left;
    let (top_right, bottom_left) = (top_right * weights.x, bottom_left * weights.y);
    let map = Mat3::from_cols(top_right - top_left, bottom_left - top_left, top_right + bottom_left);
    map / map.z_axis.z
}

/// The face of a screen that is turned to a light, in the light's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenFace {
    pub center: Vec3,
    /// From the centre to the middle of the right edge and of the top edge, as the light sees them.
    right: Vec3,
    up: Vec3,
    /// False for a quad or a sprite, whose picture may show from behind.
    is_solid: bool,
    pub aim: Aim,
}

impl ScreenFace {
    /// `cube_to_light` places the cube from -1 to 1 as the screen's box. `sky` is the world's up, in the light's space.
    pub fn of_box(cube_to_light: Affine3A, sky: Vec3) -> Result<Self, AimFault> {
        let middle = Vec3::from(cube_to_light.translation);
        let sides = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| cube_to_light.transform_vector3(axis));
        let depth_axis = depth_axis(&sides, middle);
        let (mut right, mut up) = match depth_axis {
            0 => (sides[2], sides[1]),
            1 => (sides[0], -sides[2]),
            _ => (sides[0], sides[1]),
        };
        let mut normal = right.cross(up).try_normalize().ok_or(AimFault::Empty)?;
        if normal.dot(middle) > 0.0 {
            normal = -normal;
        }
        // A plane that was made lying flat has no top of its own once it stands.
        if depth_axis == 1 && normal.dot(sky).abs() < 0.7 {
            if right.normalize().dot(sky).abs() > up.normalize().dot(sky).abs() {
                (right, up) = (up, right);
            }
            up *= up.dot(sky).signum();
        }
        right *= right.cross(up).dot(normal).signum();
        let center = middle + sides[depth_axis] * sides[depth_axis].dot(normal).signum();
        if center.z >= 0.0 {
            return Err(AimFault::Behind);
        }
        if -normal.dot(center.normalize_or_zero()) < EDGE_ON {
            return Err(AimFault::EdgeOn);
        }
        let corners = [center - right + up, center + right + up, center + right - up, center - right - up];
        // A rectangle's corners never cross, but they come to lie on a line when it is seen from too near its plane.
        let aim = Aim::through(corners, normal).map_err(|_| AimFault::TooWide)?;
        Ok(Self { center, right, up, is_solid: sides[depth_axis].length() > THINNEST_SOLID, aim })
    }

    pub fn aspect(&self) -> f32 {
        self.right.length() / self.up.length()
    }

    /// Whether the screen's own body keeps the face from a viewer.
    pub fn is_hidden_from(&self, viewer: Vec3) -> bool {
        self.is_solid && self.right.cross(self.up).dot(viewer - self.center) < 0.0
    }

    /// Where a ray to the face meets it. `None` if the ray misses.
    pub fn hit(&self, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        let found = Mat3::from_cols(self.right, self.up, -direction).inverse() * (origin - self.center);
        (found.x.abs() <= 1.0 && found.y.abs() <= 1.0 && found.z > 0.0).then(|| origin + direction * found.z)
    }
}

/// Which of a box's sides runs into the face that takes the picture: a panel's thin one, or else that of the face which
/// looks largest from the origin.
fn depth_axis(sides: &[Vec3; 3], middle: Vec3) -> usize {
    let mut axes = [2, 1, 0];
    axes.sort_by(|&one, &other| sides[one].length().total_cmp(&sides[other].length()));
    if sides[axes[0]].length() <= sides[axes[1]].length() * PANEL {
        return axes[0];
    }
    let seen_size = |axis: usize| {
        let area = sides[(axis + 1) % 3].cross(sides[(axis + 2) % 3]);
        area.dot(middle).abs() - area.dot(sides[axis]).abs()
    };
    axes.into_iter().max_by(|&one, &other| seen_size(one).total_cmp(&seen_size(other))).unwrap_or(2)
}

#[cfg(test)]
mod tests {
    use glam::Quat;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::projector::{Frame, FrameSettings};

    const SETTINGS: FrameSettings = FrameSettings {
        half_angle: 30.0,
        aspect: 2.0,
        round: false,
        flip_h: false,
        flip_v: false,
        keystone: Vec2::ZERO,
    };

    fn face(size: Vec3, turn: Quat, at: Vec3) -> Result<ScreenFace, AimFault> {
        ScreenFace::of_box(Affine3A::from_scale_rotation_translation(size / 2.0, turn, at), Vec3::Y)
    }

    #[test]
    fn a_picture_lies_evenly_on_any_screen_and_inside_the_cone() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(1);
        let mut fitted = 0;
        for _ in 0..1000 {
            let mut vector = || Vec3::new(random.random(), random.random(), random.random()) * 2.0 - 1.0;
            let (turn, at) = (Quat::from_scaled_axis(vector() * 3.0), vector() * 8.0 - Vec3::Z * 8.0);
            let Ok(screen) = face(Vec3::new(2.4, 1.2, 0.0), turn, at) else { continue };
            fitted += 1;
            let frame = Frame::on_screen(&SETTINGS, &screen);
            let side = (turn * Vec3::Z).dot(-at).signum();
            let uv = vector().truncate();
            let point = at + turn * Vec3::new(uv.x * 1.2 * side, -uv.y * 0.6, 0.0);
            assert!(frame.picture_point(point).unwrap().abs_diff_eq(uv, 2e-3));
            assert!(screen.hit(Vec3::ZERO, frame.ray(uv)).unwrap().abs_diff_eq(point, 5e-3));
            assert!(frame.corners.iter().all(|corner| corner.length() < frame.cone_radius));
            assert!(frame.corners.iter().all(|corner| corner.abs().cmple(frame.extent).all()));
        }
        assert!(fitted > 900);
    }

    #[test]
    fn a_slanted_screen_is_lit_evenly() {
        let (turn, at) = (Quat::from_rotation_y(0.6), Vec3::new(1.0, 0.5, -4.0));
        let frame = Frame::on_screen(&SETTINGS, &face(Vec3::new(2.4, 1.2, 0.0), turn, at).unwrap());
        let light = |x: f32| {
            let point = at + turn * Vec3::X * x;
            let facing = -(turn * Vec3::Z).dot(point.normalize());
            frame.edge_gain(1.0).at(frame.lens_point(point).unwrap()) * facing / point.length()
        };
        assert!((light(-1.1) / light(1.1) - 1.0).abs() < 1e-3);
    }

    #[test]
    fn a_box_takes_the_picture_on_its_near_face_and_a_standing_plane_upright() {
        let at = Vec3::NEG_Z * 5.0;
        let panel = face(Vec3::new(2.0, 1.0, 0.2), Quat::IDENTITY, at).unwrap();
        assert_eq!((panel.center.z, panel.aspect()), (-4.9, 2.0));
        let block = face(Vec3::new(3.0, 2.0, 4.0), Quat::IDENTITY, at).unwrap();
        assert_eq!((block.center.z, block.aspect()), (-3.0, 1.5));
        for roll in 0..4 {
            let turn = Quat::from_rotation_z(roll as f32 * 1.57) * Quat::from_rotation_x(1.57);
            let plane = face(Vec3::new(2.0, 0.0, 2.0), turn, at).unwrap();
            assert!(plane.up.y > 0.99 && plane.right.x > 0.99);
        }
    }

    #[test]
    fn a_screen_that_can_take_no_picture_says_why() {
        let size = Vec3::new(2.0, 1.0, 0.0);
        assert_eq!(face(size, Quat::IDENTITY, Vec3::Z), Err(AimFault::Behind));
        assert_eq!(face(size, Quat::from_rotation_y(1.56), Vec3::NEG_Z * 4.0), Err(AimFault::EdgeOn));
        assert_eq!(face(size, Quat::IDENTITY, Vec3::NEG_Z * 0.02), Err(AimFault::TooWide));
        assert_eq!(face(Vec3::X, Quat::IDENTITY, Vec3::NEG_Z), Err(AimFault::Empty));
        assert_eq!(face(Vec3::NAN, Quat::IDENTITY, Vec3::NEG_Z), Err(AimFault::Empty));
    }

    #[test]
    fn pinned_corners_land_where_the_plain_frame_has_that_uv() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(2);
        for _ in 0..500 {
            let mut vector = || Vec2::new(random.random(), random.random()) * 2.0 - 1.0;
            let settings = FrameSettings { keystone: vector() * 0.3, ..SETTINGS };
            let shift = vector();
            let pins = UNPINNED.map(|corner| corner + shift + vector() * 0.2);
            let (plain, pinned) = (Frame::new(&settings), Frame::pinned(&settings, pins).unwrap());
            for (index, pin) in pins.into_iter().enumerate() {
                let ray = pinned.ray(UNPINNED[index] * 2.0 - 1.0);
                assert!(ray.abs_diff_eq(plain.ray(pin * 2.0 - 1.0), 1e-3));
                assert!(plain.pin_towards(ray).unwrap().abs_diff_eq(pin, 1e-3));
            }
        }
    }

    #[test]
    fn crossed_corners_are_refused_and_mirrored_ones_are_not() {
        let pinned = |order: [usize; 4]| Frame::pinned(&SETTINGS, order.map(|index| UNPINNED[index])).err();
        assert_eq!(pinned([0, 1, 3, 2]), Some(AimFault::Crossed));
        assert_eq!(pinned([0, 1, 1, 3]), Some(AimFault::Crossed));
        assert_eq!(pinned([1, 0, 3, 2]), None);
        assert_eq!(Frame::pinned(&SETTINGS, [Vec2::NAN; 4]).err(), Some(AimFault::Crossed));
    }
}
