//! The lamp that stands for a lit surface, as `projector_bounce_format.gdshaderinc` writes it.

use glam::{Affine3A, Vec3};

/// The share of the way to its newest place that a lamp goes on each frame.
const EASING: f32 = 0.4;
/// A lamp that is off by less than this share of its radius stays, since each move has its shadows drawn again.
const SLACK: f32 = 0.02;
/// The fill's distance from the lit surface, in radii of that.
const FILL_DISTANCE: f32 = 1.5;

/// It is decoded in the projector's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BounceLamp {
    /// Its linear colour, for a projector whose energy is 1.
    pub color: Vec3,
    pub place: Vec3,
    pub direction: Vec3,
    pub range: f32,
    /// The radius of a disc as large as the lit surface.
    pub radius: f32,
    /// The place of the light that the room gives back in turn. It is on the way to the lens, where no wall can be.
    pub fill_place: Vec3,
}

impl BounceLamp {
    /// Reads it from RGBA8 texels. `None` if they have not been drawn.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        let number = |texel: &[u8]| {
            let code = f32::from(u16::from_be_bytes([texel[0], texel[1]])) / 65536.0;
            ((code - 0.5) * 32.0).sinh() / 1024.0
        };
        let numbers: Vec<f32> = bytes.get(..44)?.chunks(4).map(number).collect();
        let [color, place, direction] = [0, 3, 6].map(|start| Vec3::from_slice(&numbers[start..]));
        let lamp = Self {
            color: color.max(Vec3::ZERO),
            place,
            direction: direction.try_normalize()?,
            range: numbers[9],
            radius: numbers[10],
            fill_place: place * (1.0 - (FILL_DISTANCE * numbers[10] / place.length()).min(0.9)),
        };
        (lamp.range > 0.0 && lamp.radius > 0.0).then_some(lamp)
    }

    pub fn transformed(self, transform: Affine3A) -> Self {
        Self {
            place: transform.transform_point3(self.place),
            direction: transform.transform_vector3(self.direction),
            fill_place: transform.transform_point3(self.fill_place),
            ..self
        }
    }

    /// Takes the colour at once, and goes a part of the way to the place, since that is measured coarsely. It jumps to
    /// another surface, as the way there may lead through a wall.
    pub fn approach(self, goal: Self) -> Self {
        let gap = self.place.distance(goal.place).max((self.radius - goal.radius).abs()) / self.radius.min(goal.radius);
        if gap > 1.0 {
            return goal;
        }
        if gap < SLACK && self.direction.distance(goal.direction) < SLACK {
            return Self { color: goal.color, ..self };
        }
        Self {
            color: goal.color,
            place: self.place.lerp(goal.place, EASING),
            direction: self.direction.lerp(goal.direction, EASING).normalize_or(goal.direction),
            range: self.range + (goal.range - self.range) * EASING,
            radius: self.radius + (goal.radius - self.radius) * EASING,
            fill_place: self.fill_place.lerp(goal.fill_place, EASING),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_come_back_within_a_thousandth_and_an_undrawn_texture_gives_none() {
        let numbers = [0.5_f32, 0.0, 0.02, -1.5, 0.25, -400.0, 0.0, 0.6, 0.8, 30.0, 2.0];
        let code = |number: f32| (((number * 1024.0).asinh() / 32.0 + 0.5) * 65536.0).round() as u16;
        let bytes = numbers.map(|number| [code(number).to_be_bytes(), [0, 255]].concat()).concat();
        let lamp = BounceLamp::decode(&bytes).unwrap();
        let read = [
            &lamp.color.to_array()[..],
            &lamp.place.to_array(),
            &lamp.direction.to_array(),
            &[lamp.range, lamp.radius],
        ]
        .concat();
        assert!(read.iter().zip(numbers).all(|(read, number)| (read - number).abs() <= number.abs() * 1e-3));
        assert_eq!([BounceLamp::decode(&[0; 64]), BounceLamp::decode(&bytes[..39])], [None, None]);
    }

    #[test]
    fn a_lamp_jumps_far_eases_near_and_then_holds_still() {
        let at = |x: f32| BounceLamp {
            color: Vec3::splat(x),
            place: Vec3::X * x,
            direction: Vec3::Z,
            range: 7.0,
            radius: 1.0,
            fill_place: Vec3::Z,
        };
        assert_eq!(at(0.0).approach(at(3.0)), at(3.0));
        let path: Vec<_> = std::iter::successors(Some(at(0.0)), |lamp| Some(lamp.approach(at(0.5)))).take(12).collect();
        assert!((0.1..0.4).contains(&path[1].place.x) && path[1].color == at(0.5).color);
        assert!(path[10] == path[11] && path[11].place.x > 0.47);
    }

    #[test]
    fn a_lamp_with_no_range_or_no_radius_gives_none() {
        let (zero, one) = ([128, 0, 0, 255], [189, 0, 0, 255]);
        let decode = |range, radius| BounceLamp::decode(&[[one; 9].as_slice(), &[range, radius]].concat().concat());
        assert!(decode(one, one).is_some());
        assert_eq!([decode(zero, one), decode(one, zero)], [None, None]);
    }
}
