//! Where the picture is, when the gate has another shape than the screen.

use glam::Vec2;

/// A narrower gate would be a slit.
const NARROWEST: f32 = 0.5;

/// The width of the bars at the sides, and the height of those at the top and bottom, of an area of
/// `size`. They slide in with `intensity`, and are whole numbers of `pixel`.
pub fn bars(size: Vec2, gate_aspect: f32, intensity: f32, pixel: f32) -> Vec2 {
    if gate_aspect <= 0.0 {
        return Vec2::ZERO;
    }
    let aspect = gate_aspect.max(NARROWEST);
    let picture = size.min(Vec2::new(size.y * aspect, size.x / aspect));
    let bars = ((size - picture) / 2.0 * intensity / pixel).round() * pixel;
    if (size - 2.0 * bars).min_element() > 0.0 { bars } else { Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_leave_the_gates_shape_in_whole_pixels() {
        let screen = Vec2::new(1920.0, 1080.0);
        assert_eq!(bars(screen, 0.0, 1.0, 1.0), Vec2::ZERO);
        assert_eq!(bars(screen, 4.0 / 3.0, 1.0, 1.0), Vec2::new(240.0, 0.0));
        assert_eq!(bars(screen, 4.0 / 3.0, 0.5, 1.0), Vec2::new(120.0, 0.0));
        assert_eq!(bars(screen, 2.39, 1.0, 4.0), Vec2::new(0.0, 140.0));
        assert_eq!(bars(Vec2::new(4.0, 2.0), 0.5, 1.0, 2.0), Vec2::ZERO);
    }
}
