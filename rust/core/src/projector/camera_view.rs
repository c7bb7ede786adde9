//! Where a light's pyramid lies in a camera's view, and the smaller camera that films just that part.
//!
//! Points are in the camera's space. Pixels run right and down from the top left.

use glam::{Mat4, Vec2, Vec3, Vec4, Vec4Swizzles};

use super::reach::shared_corners;
use crate::focus::Area;

/// A crop has this many pixels around the pyramid, so that a pixel on its outline has all its neighbours.
const MARGIN: f32 = 2.0;
const SIZE_STEP: f32 = 32.0;
/// The tangent of the widest angle from the camera's axis that a square takes in, which is 89°. The engine logs an error
/// on each frame for a camera whose tangents across and upwards multiply to more than 100,000.
const WIDEST_TANGENT: f32 = 57.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CameraView {
    pub projection: Mat4,
    pub near: f32,
    pub far: f32,
    /// In pixels.
    pub size: Vec2,
}

/// A part of the view, in whole pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Crop {
    pub start: Vec2,
    pub size: Vec2,
}

impl Crop {
    fn between(start: Vec2, end: Vec2) -> Option<Self> {
        end.cmpgt(start).all().then_some(Self { start, size: end - start })
    }

    /// The part that it shares with the other, if any.
    pub fn within(self, other: Self) -> Option<Self> {
        Self::between(self.start.max(other.start), (self.start + self.size).min(other.start + other.size))
    }

    /// The smallest that holds both.
    pub fn with(self, other: Self) -> Self {
        let start = self.start.min(other.start);
        Self { start, size: (self.start + self.size).max(other.start + other.size) - start }
    }
}

impl CameraView {
    /// False if the points, in the camera's space, are all more than `margin` outside one side of its view.
    pub fn may_see(&self, points: &[Vec3], margin: f32) -> bool {
        let is_outside =
            |side: Vec4| points.iter().all(|point| side.dot(point.extend(1.0)) < -margin * side.truncate().length());
        let row = |axis| self.projection.row(axis);
        !(0..3).any(|axis| is_outside(row(3) + row(axis)) || is_outside(row(3) - row(axis)))
    }

    /// The pixels that a metre takes at the nearest far corner of a pyramid whose tip comes first. No slice of a pyramid that is
    /// wholly in front of the camera looks larger than its base does there.
    pub fn magnification(&self, pyramid: &[Vec3; 5]) -> f32 {
        let depths = pyramid.map(|point| self.projection.row(3).dot(point.extend(1.0)));
        if depths.iter().any(|&depth| depth < 0.0) {
            return f32::INFINITY;
        }
        self.projection.y_axis.y * self.size.y / 2.0 / depths[1..].iter().copied().fold(f32::MAX, f32::min)
    }

    pub fn is_orthogonal(&self) -> bool {
        self.projection.w_axis.w == 1.0
    }

    pub fn whole(&self) -> Crop {
        Crop { start: Vec2::ZERO, size: self.size }
    }

    /// The part of the view that the pyramid covers, if any. Its apex comes first.
    pub fn crop(&self, pyramid: &[Vec3; 5]) -> Option<Crop> {
        if pyramid.iter().all(|point| -point.z >= self.far) {
            return None;
        }
        // Each far corner has an edge to the apex, and one to the next corner.
        self.crop_around(pyramid, (1..5).flat_map(|corner| [(corner, 0), (corner, corner % 4 + 1)]))
    }

    /// The part of the view that a box covers, if any. Each bit of a corner's index stands for one axis.
    pub fn crop_box(&self, corners: &[Vec3; 8]) -> Option<Crop> {
        let edges = (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, corner | axis)));
        self.crop_around(corners, edges)
    }

    /// The part of the view that shows what the pyramid reaches of a box, if any. It may be more.
    pub fn crop_lit_box(&self, corners: &[Vec3; 8], pyramid: &[Vec3; 5]) -> Option<Crop> {
        let points = shared_corners(corners, pyramid);
        if points.iter().any(|point| -point.z < self.near) {
            return self.crop_box(corners)?.within(self.crop(pyramid)?);
        }
        self.crop_around(&points, std::iter::empty())
    }

    /// The part that a convex shape covers: its corners beyond the near plane, and where its edges cross that.
    fn crop_around(&self, corners: &[Vec3], edges: impl Iterator<Item = (usize, usize)>) -> Option<Crop> {
        let depth = |point: Vec3| -point.z - self.near;
        let mut points: Vec<_> = corners.iter().copied().filter(|&point| depth(point) >= 0.0).collect();
        for (from, to) in edges.map(|(from, to)| (corners[from], corners[to])) {
            if (depth(from) < 0.0) != (depth(to) < 0.0) {
                points.push(from.lerp(to, depth(from) / (depth(from) - depth(to))).with_z(-self.near));
            }
        }
        let area = Area::around(points.into_iter().map(|point| self.pixel_of(point)))?;
        Crop::between((area.near - MARGIN).floor().max(Vec2::ZERO), (area.far + MARGIN).ceil().min(self.size))
    }

    /// A crop's left, top, right and bottom, as UV.
    pub fn uv_of(&self, crop: Crop) -> Vec4 {
        Vec4::from((crop.start / self.size, (crop.start + crop.size) / self.size))
    }

    /// A crop that holds `needed`. It keeps the `current` size while that is near, since each change makes new buffers.
    pub fn settle(&self, needed: Crop, current: Vec2) -> Crop {
        let fits = current.cmpge(needed.size) & current.cmple(needed.size * 1.25 + 2.0 * SIZE_STEP);
        let size = Vec2::select(fits, current, (needed.size / SIZE_STEP).ceil() * SIZE_STEP).min(self.size);
        Crop { start: needed.start.min(self.size - size), size }
    }

    /// The middle of a crop on the near plane, and its height there.
    pub fn window(&self, crop: Crop) -> (Vec2, f32) {
        let middle = self.point_at(Vec2::splat(0.5), self.near).truncate();
        let pitch = 2.0 * (self.point_at(Vec2::new(0.5, 0.0), self.near).y - middle.y) / self.size.y;
        (middle + (crop.start + (crop.size - self.size) / 2.0) * Vec2::new(pitch, -pitch), crop.size.y * pitch)
    }

    /// The middle and half the side of a square around a crop: one unit ahead, or at any depth in an orthogonal view.
    /// It leaves out what is almost beside the camera, and is `None` if that is all there is.
    pub fn square_around(&self, crop: Crop) -> Option<(Vec2, f32)> {
        let (middle, height) = self.window(crop);
        let half_size = crop.size / crop.size.y * height / 2.0;
        if self.is_orthogonal() {
            return Some((middle, half_size.max_element()));
        }
        let start = ((middle - half_size) / self.near).max(Vec2::splat(-WIDEST_TANGENT));
        let end = ((middle + half_size) / self.near).min(Vec2::splat(WIDEST_TANGENT));
        end.cmpgt(start).all().then(|| (start.midpoint(end), (end - start).max_element() / 2.0))
    }

    /// A far plane that is enough for the pyramid, and short of `anchors`.
    pub fn depth_to_cover(&self, pyramid: &[Vec3; 5]) -> f32 {
        farthest(pyramid).min(self.depth_short_of_anchors()).max(self.near * 1.01)
    }

    /// A far plane that is the same for every pyramid, and just short of the `anchors`.
    pub fn depth_short_of_anchors(&self) -> f32 {
        self.near + (self.anchor_depth() - self.near) * 0.99
    }

    /// Points in view, as far away as the renderer's culling is still sure of. Bounds that are no
    /// more than one of these keep a mesh out of every view that doesn't reach as far.
    pub fn anchors(&self) -> [Vec3; 5] {
        [(0.5, 0.5), (0.1, 0.1), (0.9, 0.1), (0.1, 0.9), (0.9, 0.9)]
            .map(|uv| self.point_at(uv.into(), self.anchor_depth()))
    }

    fn anchor_depth(&self) -> f32 {
        // A perspective far plane is recovered from a matrix of floats, and its error grows with far over near.
        let reach = if self.is_orthogonal() { self.far } else { 1.0 / (1.0 / self.far + 1e-6 / self.near) };
        self.near + (reach - self.near) * 0.99
    }

    fn pixel_of(&self, point: Vec3) -> Vec2 {
        let clip = self.projection * point.extend(1.0);
        (clip.xy() / clip.w * Vec2::new(0.5, -0.5) + 0.5) * self.size
    }

    fn point_at(&self, uv: Vec2, depth: f32) -> Vec3 {
        let on_axis = self.projection * Vec3::new(0.0, 0.0, -depth).extend(1.0);
        let clip = (uv - 0.5) * Vec2::new(2.0, -2.0) * on_axis.w;
        ((clip - on_axis.xy()) / Vec2::new(self.projection.x_axis.x, self.projection.y_axis.y)).extend(-depth)
    }
}

fn farthest(pyramid: &[Vec3; 5]) -> f32 {
    pyramid.iter().map(|point| -point.z).fold(0.0, f32::max)
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    fn view(orthogonal: bool) -> CameraView {
        let (near, far) = (0.05, 100.0);
        let (x, y) = (Vec4::X * 0.9, Vec4::Y * 1.6);
        let projection = if orthogonal {
            Mat4::from_cols(x / 8.0, y / 8.0, Vec4::Z * -0.02, Vec4::W)
        } else {
            Mat4::from_cols(x, y, Vec4::new(0.2, -0.1, -1.0, -1.0), Vec4::Z * -0.1)
        };
        CameraView { projection, near, far, size: Vec2::new(640.0, 360.0) }
    }

    fn holds(crop: Crop, pixel: Vec2) -> bool {
        pixel.cmpge(crop.start).all() && pixel.cmple(crop.start + crop.size).all()
    }

    #[test]
    fn the_crop_holds_every_point_of_the_pyramid_that_is_in_view() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(5);
        let (mut size, mut seen) = (Vec2::ZERO, 0);
        for round in 0..400 {
            let view = view(round % 2 == 0);
            let mut vector = || Vec3::new(random.random(), random.random(), random.random()) * 2.0 - 1.0;
            let (apex, axis, right, up) = (vector() * 5.0, vector() * 9.0, vector() * 3.0, vector() * 3.0);
            let at = |x: f32, y: f32, z: f32| apex + (axis + right * x + up * y) * z;
            let pyramid = [apex, at(-1.0, 1.0, 1.0), at(1.0, 1.0, 1.0), at(1.0, -1.0, 1.0), at(-1.0, -1.0, 1.0)];
            let crop = view.crop(&pyramid).map(|needed| view.settle(needed, size));
            size = crop.map_or(size, |crop| crop.size);
            assert!(crop.is_none_or(|crop| holds(view.whole(), crop.start) && holds(view.whole(), crop.start + size)));
            for point in (0..30).map(|_| vector()).map(|share| at(share.x, share.y, share.z.abs())) {
                if -point.z > view.near && holds(view.whole(), view.pixel_of(point)) {
                    assert!(crop.is_some_and(|crop| holds(crop, view.pixel_of(point))));
                    assert!(-point.z <= view.depth_to_cover(&pyramid));
                    seen += 1;
                }
            }
        }
        assert!(seen > 1000);
    }

    #[test]
    fn a_square_holds_its_crop_and_is_never_too_wide_for_the_engine() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(8);
        let (mut held, mut cut) = (0, 0);
        for _ in 0..1000 {
            let mut share = || Vec2::new(random.random(), random.random());
            let size = (share() * 12.0 + 1.0).exp2().round();
            let mut view = CameraView { size, ..view(false) };
            view.projection.x_axis.x = view.projection.y_axis.y * size.y / size.x;
            let start = (share() * (size - 1.0)).floor();
            let crop = Crop { start, size: (share() * (size - start)).floor().max(Vec2::ONE) };
            let point = view.point_at((crop.start + crop.size * share()) / size, 1.0).truncate();
            let square = view.square_around(crop);
            assert!(square.is_none_or(|(middle, half)| (middle.abs() + half).element_product() < 20_000.0));
            if point.abs().max_element() < WIDEST_TANGENT {
                assert!(square.is_some_and(|(middle, half)| (point - middle).abs().max_element() <= half * 1.001));
                held += 1;
            } else {
                cut += 1;
            }
        }
        assert!(held > 500 && cut > 20);
    }

    #[test]
    fn a_window_lines_up_with_its_pixels_and_ends_short_of_the_anchors() {
        for view in [view(false), view(true)] {
            let crop = Crop { start: Vec2::new(100.0, 40.0), size: Vec2::new(96.0, 64.0) };
            let (middle, height) = view.window(crop);
            let top_left = middle + Vec2::new(-0.75, 0.5) * height;
            assert!(view.pixel_of(top_left.extend(-view.near)).abs_diff_eq(crop.start, 0.01));
            for anchor in view.anchors() {
                assert!(holds(view.whole(), view.pixel_of(anchor)));
                assert!((view.depth_short_of_anchors() * 1.005..view.far).contains(&-anchor.z));
            }
        }
    }
}
