//! Pictures and depths that have been read back from the GPU.

use glam::{Affine3A, UVec2, Vec2, Vec3};

/// These four are those of `projector_lens_format.gdshaderinc`.
const DIGIT_BASE: f32 = 0.31;
const DIGIT_STEP: f32 = 0.68 / 32.0;
const CODES_PER_OCTAVE: f32 = 32767.0 / 20.0;
const CLEAR_DEPTH: f32 = 6000.0;
/// A point this many metres behind a surface still counts as on it, and so does one this share of its depth behind.
const SLACK: f32 = 0.01;
const DEPTH_SLACK: f32 = 0.001;
/// Neighbouring texels whose depths differ by more than this ratio show different surfaces.
const EDGE_RATIO: f32 = 1.1;

/// RGBA8 texels, in rows from the top.
pub struct Texels {
    size: UVec2,
    bytes: Vec<u8>,
}

impl Texels {
    /// `None` unless there are four bytes for each texel.
    pub fn new(size: UVec2, bytes: Vec<u8>) -> Option<Self> {
        (!bytes.is_empty() && bytes.len() == size.element_product() as usize * 4).then_some(Self { size, bytes })
    }

    /// The colour at a UV, from 0 to 1, blended between texels.
    pub fn color_at(&self, uv: Vec2) -> Vec3 {
        let (colors, weights) = self.around(uv);
        (0..4).map(|index| colors[index] * weights[index]).sum()
    }

    /// The four texels around a UV, and the weight of each.
    fn around(&self, uv: Vec2) -> ([Vec3; 4], [f32; 4]) {
        let last = self.size - 1;
        let place = (uv * self.size.as_vec2() - 0.5).max(Vec2::ZERO).min(last.as_vec2());
        let (near, share) = (place.as_uvec2(), place.fract());
        let far = (near + 1).min(last);
        let colors = [(near.x, near.y), (far.x, near.y), (near.x, far.y), (far.x, far.y)].map(|(x, y)| {
            let bytes = &self.bytes[(y * self.size.x + x) as usize * 4..];
            Vec3::new(bytes[0].into(), bytes[1].into(), bytes[2].into()) / 255.0
        });
        let rest = 1.0 - share;
        (colors, [rest.x * rest.y, share.x * rest.y, rest.x * share.y, share.x * share.y])
    }
}

/// A camera that takes depths. It looks along its -z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DepthView {
    /// From the world to its own space. It has no scale.
    pub to_view: Affine3A,
    /// The middle and half the size of what it sees: one unit ahead, or at any depth if it `is_orthogonal`.
    pub middle: Vec2,
    pub half_size: Vec2,
    pub is_orthogonal: bool,
    pub near: f32,
    pub far: f32,
}

impl DepthView {
    /// Whether a surface is between the view and a point, by more than `margin`. `None` for a point that is out of view.
    /// The farthest of four texels counts, so that no slanted surface hides itself.
    pub fn hides(&self, depths: &Texels, point: Vec3, margin: f32) -> Option<bool> {
        let (uv, depth) = self.project(point)?;
        let surface = depths.around(uv).0.map(decode_depth).into_iter().fold(0.0, f32::max);
        let texel = 2.0 * self.half_size.x / depths.size.x as f32 * self.spread(depth);
        Some(surface < CLEAR_DEPTH && depth > surface + margin + texel + SLACK + depth * DEPTH_SLACK)
    }

    /// The first surface along a ray that starts at or near the view. `direction` is normalised.
    pub fn first_surface(&self, depths: &Texels, origin: Vec3, direction: Vec3) -> Option<Vec3> {
        let to_world = self.to_view.inverse();
        let mut distance = self.far / 2.0;
        // The first step finds it if the ray starts at the view. The others allow for a camera that has moved on.
        for _ in 0..4 {
            let (uv, _) = self.project(origin + direction * distance)?;
            let depth = self.depth_at(depths, uv);
            if depth > self.far * 0.995 {
                return None;
            }
            let across = self.middle + (uv - 0.5) * Vec2::new(2.0, -2.0) * self.half_size;
            let surface = to_world.transform_point3((across * self.spread(depth)).extend(-depth));
            distance = (surface - origin).dot(direction);
        }
        Some(origin + direction * distance)
    }

    fn depth_at(&self, depths: &Texels, uv: Vec2) -> f32 {
        let (colors, weights) = depths.around(uv);
        let found = colors.map(decode_depth);
        let nearest = found.into_iter().fold(f32::MAX, f32::min);
        if found.iter().all(|&depth| depth < nearest * EDGE_RATIO) {
            return (0..4).map(|index| found[index] * weights[index]).sum();
        }
        let heaviest = (0..4).max_by(|&one, &other| weights[one].total_cmp(&weights[other]));
        found[heaviest.unwrap_or(0)]
    }

    /// A point's UV and its depth.
    fn project(&self, point: Vec3) -> Option<(Vec2, f32)> {
        let seen = self.to_view.transform_point3(point);
        let across = (seen.truncate() / self.spread(-seen.z) - self.middle) / self.half_size;
        let is_in_view = seen.z < 0.0 && across.abs().cmple(Vec2::ONE).all();
        is_in_view.then(|| (across * Vec2::new(0.5, -0.5) + 0.5, -seen.z))
    }

    fn spread(&self, depth: f32) -> f32 {
        if self.is_orthogonal { 1.0 } else { depth }
    }
}

fn decode_depth(color: Vec3) -> f32 {
    let code = ((color - DIGIT_BASE) / DIGIT_STEP).floor().dot(Vec3::new(1024.0, 32.0, 1.0));
    (code / CODES_PER_OCTAVE - 7.0).exp2()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: u32 = 64;

    fn view(is_orthogonal: bool) -> DepthView {
        let half_size = Vec2::splat(if is_orthogonal { 2.0 } else { 0.5 });
        DepthView { to_view: Affine3A::IDENTITY, middle: Vec2::X * 0.1, half_size, is_orthogonal, near: 0.1, far: 50.0 }
    }

    /// The depths of a wall through `z = x / 2 - 4`.
    fn slanted_wall(view: &DepthView) -> Texels {
        let texel = |index: u32| {
            let x = view.middle.x + (((index % SIDE) as f32 + 0.5) / SIDE as f32 * 2.0 - 1.0) * view.half_size.x;
            let depth = if view.is_orthogonal { 4.0 - x / 2.0 } else { 4.0 / (1.0 + x / 2.0) };
            let code = ((depth.log2() + 7.0) * CODES_PER_OCTAVE).round() as u32;
            [code >> 10, code >> 5, code, 0]
                .map(|digit| ((((digit & 31) as f32 + 0.5) * DIGIT_STEP + DIGIT_BASE) * 255.0).round() as u8)
        };
        Texels::new(UVec2::splat(SIDE), (0..SIDE * SIDE).flat_map(texel).collect()).unwrap()
    }

    #[test]
    fn a_slanted_wall_hides_what_is_behind_it_and_not_itself() {
        for view in [view(false), view(true)] {
            let depths = slanted_wall(&view);
            for step in -100..100 {
                let point = Vec3::new(step as f32 / 100.0, 0.3, step as f32 / 200.0 - 4.0);
                assert_eq!(view.hides(&depths, point, 0.0), Some(false));
                assert_eq!(view.hides(&depths, point - Vec3::Z * 0.3, 0.0), Some(true));
                assert_eq!(view.hides(&depths, point - Vec3::Z * 0.3, 0.4), Some(false));
                let origin = point.with_z(0.0) * f32::from(view.is_orthogonal) + Vec3::X * 0.1;
                let found = view.first_surface(&depths, origin, (point - origin).normalize());
                assert!(found.unwrap().distance(point) < 0.005);
            }
            assert_eq!([Vec3::Z, Vec3::NAN].map(|point| view.hides(&depths, point, 0.0)), [None, None]);
        }
    }

    #[test]
    fn texels_blend_and_a_wrong_number_of_bytes_gives_none() {
        let texels = Texels::new(UVec2::new(2, 1), vec![255, 0, 0, 255, 0, 0, 255, 255]).unwrap();
        assert_eq!(texels.color_at(Vec2::splat(0.5)), Vec3::new(0.5, 0.0, 0.5));
        assert_eq!(texels.color_at(Vec2::splat(9.0)), Vec3::Z);
        assert!(Texels::new(UVec2::new(2, 1), vec![0; 4]).is_none());
    }
}
