//! The lamp that stands for a lit surface, as `projector_bounce_format.gdshaderinc` writes it.

use glam::Vec3;

/// Its place and direction are in the projector's space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BounceLamp {
    /// Its linear colour, for a projector whose energy is 1.
    pub color: Vec3,
    pub place: Vec3,
    pub direction: Vec3,
    pub range: f32,
    /// The radius of a disc as large as the lit surface.
    pub radius: f32,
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
        };
        (lamp.range > 0.0 && lamp.radius > 0.0).then_some(lamp)
    }

    /// Takes the colour at once, and goes `share` of the way to the place, since that is measured only now and then.
    pub fn approach(self, goal: Self, share: f32) -> Self {
        Self {
            color: goal.color,
            place: self.place.lerp(goal.place, share),
            direction: self.direction.lerp(goal.direction, share).normalize_or(goal.direction),
            range: self.range + (goal.range - self.range) * share,
            radius: self.radius + (goal.radius - self.radius) * share,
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
    fn a_lamp_with_no_range_or_no_radius_gives_none() {
        let (zero, one) = ([128, 0, 0, 255], [189, 0, 0, 255]);
        let decode = |range, radius| BounceLamp::decode(&[[one; 9].as_slice(), &[range, radius]].concat().concat());
        assert!(decode(one, one).is_some());
        assert_eq!([decode(zero, one), decode(one, zero)], [None, None]);
    }
}
