//! Maps between the world and the picture that a spot light throws into it.

use glam::{Affine3A, Vec2, Vec3};

use super::frame::{EdgeGain, Frame};

#[derive(Clone, Debug)]
pub struct Throw {
    /// From the world to the light's own space. It has no scale.
    pub to_light: Affine3A,
    pub frame: Frame,
    /// The source's size over that of the picture that it is centred in.
    pub source_share: Vec2,
    pub range: f32,
    pub attenuation: f32,
}

impl Throw {
    /// The source's UV, which goes on beyond its edges. `None` for a point that no source, however large, reaches.
    pub fn uv_at(&self, point: Vec3) -> Option<Vec2> {
        let picture = self.frame.picture_point(self.to_light.transform_point3(point))?;
        Some(picture / self.source_share * 0.5 + 0.5)
    }

    /// Like `uv_at`, but only where the source is shown: inside the frame, and within the range.
    pub fn shown_uv_at(&self, point: Vec3) -> Option<Vec2> {
        let local = self.to_light.transform_point3(point);
        let picture = self.frame.picture_point(local)?;
        let is_shown = self.frame.holds(picture) && picture.abs().cmple(self.source_share).all();
        (is_shown && local.length() < self.range).then(|| picture / self.source_share * 0.5 + 0.5)
    }

    /// The direction in which the source's UV is thrown.
    pub fn ray(&self, uv: Vec2) -> Vec3 {
        self.to_light.matrix3.transpose() * self.frame.ray((uv * 2.0 - 1.0) * self.source_share)
    }

    /// The share of the light's energy that a white picture has at a point, and the point's UV in a texture that spans
    /// the `extent` of `frame`. `None` outside that frame, which may be an older one than the throw's own.
    pub fn strength_at(&self, frame: &Frame, gain: EdgeGain, point: Vec3) -> Option<(f32, Vec2)> {
        let local = self.to_light.transform_point3(point);
        let distance = local.length();
        if !frame.holds(frame.picture_point(local)?) || distance >= self.range {
            return None;
        }
        let lens_point = frame.lens_point(local)?;
        let window = (1.0 - (distance / self.range).powi(4)).powi(2);
        let falloff = window * distance.max(0.01).powf(-self.attenuation);
        let uv = lens_point / frame.extent * Vec2::new(0.5, -0.5) + 0.5;
        Some((falloff * gain.at(lens_point), uv))
    }
}

#[cfg(test)]
mod tests {
    use glam::Quat;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::projector::{FrameSettings, UNPINNED};

    #[test]
    fn a_ray_leads_back_to_its_uv_and_nothing_is_behind_the_light() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(4);
        for _ in 0..500 {
            let [round, flip_h, flip_v]: [bool; 3] = random.random();
            let mut vector = || Vec3::new(random.random(), random.random(), random.random()) * 2.0 - 1.0;
            let keystone = vector().truncate() * 0.5;
            let settings = FrameSettings { half_angle: 25.0, aspect: 1.5, round, flip_h, flip_v, keystone };
            let pins = UNPINNED.map(|corner| corner + vector().truncate() * 0.2);
            let place = Affine3A::from_rotation_translation(Quat::from_scaled_axis(vector() * 3.0), vector() * 9.0);
            let frame = Frame::pinned(&settings, pins).unwrap();
            let source_share = Vec2::new(0.8, 1.0);
            let throw = Throw { to_light: place.inverse(), frame, source_share, range: 10.0, attenuation: 1.0 };
            let uv = vector().truncate() * 0.25 + 0.5;
            let along = |distance: f32| Vec3::from(place.translation) + throw.ray(uv) * distance;
            assert!(throw.shown_uv_at(along(3.0)).unwrap().abs_diff_eq(uv, 1e-3));
            assert!(throw.uv_at(along(30.0)).unwrap().abs_diff_eq(uv, 1e-3));
            assert_eq!([throw.shown_uv_at(along(11.0)), throw.uv_at(along(-3.0))], [None, None]);
            let strength = |distance| throw.strength_at(&throw.frame, EdgeGain::NONE, along(distance)).unwrap().0;
            assert!((strength(1.0) / strength(2.0) - 2.0).abs() < 0.02);
        }
    }
}
