//! The boxes of what a target draws, and where a 3D camera sees them.

use glam::{Affine3A, Mat3A, Mat4, Vec2, Vec3A, Vec3Swizzles, Vec4, Vec4Swizzles};

use super::area::Area;

/// How a material turns a mesh to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Facing {
    #[default]
    Own,
    Camera,
    /// It turns only about the world's y axis.
    Upright,
}

/// What a material does to a mesh's transform. The default does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Billboard {
    pub facing: Facing,
    /// Whether a mesh that is turned keeps its scale.
    pub keeps_scale: bool,
    /// Whether it has the same size on the screen at any distance.
    pub has_fixed_size: bool,
}

/// The box of one sprite or mesh. In 2D it has no depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawnBox {
    /// From the sprite's or the mesh's coordinates to the target's.
    pub to_target: Affine3A,
    pub center: Vec3A,
    pub half_size: Vec3A,
    pub billboard: Billboard,
}

impl DrawnBox {
    /// A rigid box along the target's own axes.
    pub fn upright(center: Vec3A, half_size: Vec3A) -> Self {
        Self { to_target: Affine3A::IDENTITY, center, half_size, billboard: Billboard::default() }
    }

    /// One box around all of these, along the target's own axes. `None` if there are none.
    pub fn around<'a>(boxes: impl Iterator<Item = &'a Self>) -> Option<Self> {
        let ends = boxes.map(|one| {
            let center = one.to_target.transform_point3a(one.center);
            let reach = one.to_target.matrix3.abs() * one.half_size;
            (center - reach, center + reach)
        });
        let (near, far) = ends.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1)))?;
        Some(Self::upright((near + far) / 2.0, (far - near) / 2.0))
    }

    /// The upright rectangle around a 2D box, whose target has this transform to the screen.
    pub fn flat_area(&self, target: &Affine3A) -> Area {
        let transform = *target * self.to_target;
        let reach = transform.matrix3.abs() * self.half_size;
        Area::centered(transform.transform_point3a(self.center).truncate(), reach.truncate() * 2.0)
    }

    /// Its corners in clip space, for a target with this global transform. The indices of a corner's three neighbours
    /// differ from its own in one bit.
    pub fn corners(&self, target: &Affine3A, eye: &Eye) -> [Vec4; 8] {
        let [middle, x, y, z] = self.in_clip_space(target, eye);
        let (back, front) = (middle - z, middle + z);
        [
            back - x - y,
            back + x - y,
            back - x + y,
            back + x + y,
            front - x - y,
            front + x - y,
            front - x + y,
            front + x + y,
        ]
    }

    /// Its middle, and the ways from there to three of its faces.
    fn in_clip_space(&self, target: &Affine3A, eye: &Eye) -> [Vec4; 4] {
        let Affine3A { matrix3, translation } = self.drawn_transform(target, eye);
        let half = self.half_size;
        [
            eye.to_clip.w_axis + eye.clip_way(translation - eye.position + matrix3 * self.center),
            eye.clip_way(matrix3.x_axis * half.xxx()),
            eye.clip_way(matrix3.y_axis * half.yyy()),
            eye.clip_way(matrix3.z_axis * half.zzz()),
        ]
    }

    /// This does what the vertex shader of the engine's standard material does.
    fn drawn_transform(&self, target: &Affine3A, eye: &Eye) -> Affine3A {
        let mut transform = *target * self.to_target;
        let Billboard { facing, keeps_scale, has_fixed_size } = self.billboard;
        if facing != Facing::Own {
            let own = transform.matrix3;
            transform.matrix3 = if facing == Facing::Camera { eye.axes } else { eye.upright_axes() };
            if keeps_scale {
                transform.matrix3 *= Mat3A::from_diagonal([0, 1, 2].map(|axis| own.col(axis).length()).into());
            }
        }
        if has_fixed_size {
            transform.matrix3 *= if eye.is_orthogonal { 1.0 / eye.zoom } else { eye.depth(transform.translation) };
        }
        transform
    }
}

/// A 3D camera, in the form that is quickest for many points.
#[derive(Clone, Copy)]
pub struct Eye {
    /// From the way between the camera and a point, to clip space. Leaving the camera's place out keeps the precision far
    /// from the world's origin.
    to_clip: Mat4,
    axes: Mat3A,
    pub position: Vec3A,
    /// How many half heights of the screen a metre takes, a metre away.
    zoom: f32,
    is_orthogonal: bool,
}

impl Eye {
    /// A point behind the camera is taken as this many half screens away.
    const BEHIND: f32 = 1e3;

    pub fn new(transform: Affine3A, projection: Mat4) -> Self {
        Self {
            to_clip: projection * Mat4::from_mat3a(transform.matrix3.transpose()),
            axes: transform.matrix3,
            position: transform.translation,
            zoom: projection.y_axis.y.abs(),
            is_orthogonal: projection.w_axis.w != 0.0,
        }
    }

    /// What a step in the world is in clip space.
    fn clip_way(&self, way: Vec3A) -> Vec4 {
        self.to_clip.x_axis * way.xxxx() + self.to_clip.y_axis * way.yyyy() + self.to_clip.z_axis * way.zzzz()
    }

    /// How far a point is in front of the camera.
    pub fn depth(&self, point: Vec3A) -> f32 {
        (self.position - point).dot(self.axes.z_axis)
    }

    /// Where a point is drawn on a screen of this size. Behind the camera, that is far off the screen on the side to turn to.
    pub fn pixel(&self, point: Vec3A, screen: Vec2) -> Vec2 {
        let clip = self.to_clip.w_axis + self.clip_way(point - self.position);
        let side = Vec2::new(clip.x, -clip.y);
        let is_near = self.depth(point) > 0.0 && side.abs().max_element() < clip.w * Self::BEHIND;
        let from_middle = if is_near { side / clip.w } else { side.normalize_or(Vec2::Y) * Self::BEHIND };
        screen / 2.0 * (1.0 + from_middle)
    }

    /// How many pixels a metre takes at this point.
    pub fn pixels_per_meter(&self, point: Vec3A, screen: Vec2) -> f32 {
        let depth = if self.is_orthogonal { 1.0 } else { self.depth(point) };
        self.zoom * screen.y / 2.0 / depth
    }

    /// The rectangle around one or more boxes, in pixels. `None` unless all of them are beyond the near plane.
    pub fn area(&self, boxes: impl IntoIterator<Item = DrawnBox>, target: &Affine3A, screen: Vec2) -> Option<Area> {
        // Each vector holds one coordinate of a face's four corners.
        const ACROSS: Vec4 = Vec4::new(-1.0, 1.0, -1.0, 1.0);
        const UP: Vec4 = Vec4::new(-1.0, -1.0, 1.0, 1.0);
        let (mut left, mut right, mut bottom, mut top) = (Vec4::MAX, Vec4::MIN, Vec4::MAX, Vec4::MIN);
        for one in boxes {
            let [middle, x, y, z] = one.in_clip_space(target, self);
            let past_near_plane = |way: Vec4| way.z + way.w;
            let reach = past_near_plane(x).abs() + past_near_plane(y).abs() + past_near_plane(z).abs();
            if past_near_plane(middle) <= reach {
                return None;
            }
            for face in [middle - z, middle + z] {
                let ws = face.wwww() + x.wwww() * ACROSS + y.wwww() * UP;
                let xs = (face.xxxx() + x.xxxx() * ACROSS + y.xxxx() * UP) / ws;
                let ys = (face.yyyy() + x.yyyy() * ACROSS + y.yyyy() * UP) / ws;
                (left, right) = (left.min(xs), right.max(xs));
                (bottom, top) = (bottom.min(ys), top.max(ys));
            }
        }
        let pixel = |x: f32, y: f32| screen / 2.0 * Vec2::new(1.0 + x, 1.0 - y);
        Some(Area {
            near: pixel(left.min_element(), top.max_element()),
            far: pixel(right.max_element(), bottom.min_element()),
        })
    }

    fn upright_axes(&self) -> Mat3A {
        let across = Vec3A::Y.cross(self.axes.z_axis).normalize_or(self.axes.x_axis);
        Mat3A::from_cols(across, Vec3A::Y, self.axes.x_axis.cross(Vec3A::Y).normalize_or_zero())
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

    #[test]
    fn a_billboard_has_the_same_rectangle_from_every_side() {
        let billboard = Billboard { facing: Facing::Camera, keeps_scale: true, has_fixed_size: false };
        let card = DrawnBox {
            to_target: Affine3A::IDENTITY,
            center: Vec3A::ZERO,
            half_size: Vec3A::new(0.5, 1.5, 0.0),
            billboard,
        };
        let target = Affine3A::from_rotation_z(1.0) * Affine3A::from_scale(Vec3::splat(2.0));
        for from in [Vec3::Z, Vec3::X, Vec3::ONE, Vec3::new(-1.0, -4.0, 0.5)] {
            let camera = Affine3A::look_at_rh(from.normalize() * 10.0, Vec3::ZERO, Vec3::Y).inverse();
            let eye = Eye::new(camera, Mat4::perspective_rh_gl(1.2, SCREEN.x / SCREEN.y, 0.05, 100.0));
            let size = eye.area([card], &target, SCREEN).unwrap().size() / eye.pixels_per_meter(Vec3A::ZERO, SCREEN);
            assert!(size.distance(Vec2::new(2.0, 6.0)) < 1e-3, "from {from} it is {size}");
        }
    }
}
