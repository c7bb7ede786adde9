//! The part of a box that a light's pyramid reaches.

use glam::{Vec3, Vec4};

/// A box's faces, by its corners. Each bit of a corner's index stands for one axis.
const FACES: [[usize; 4]; 6] = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];

/// The planes round a pyramid whose apex comes first. A point is inside where its product with each is positive.
pub fn pyramid_planes(pyramid: &[Vec3; 5]) -> [Vec4; 5] {
    let middle = pyramid.iter().sum::<Vec3>() / 5.0;
    [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1], [1, 2, 3]].map(|indices| {
        let [a, b, c] = indices.map(|index| pyramid[index]);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let inwards = normal * normal.dot(middle - a).signum();
        inwards.extend(-inwards.dot(a))
    })
}

/// Points whose hull holds all that the box and the pyramid share.
pub fn shared_corners(corners: &[Vec3; 8], pyramid: &[Vec3; 5]) -> Vec<Vec3> {
    let planes = pyramid_planes(pyramid);
    let mut points = Vec::new();
    for face in FACES {
        points.extend(planes.into_iter().fold(face.map(|index| corners[index]).to_vec(), clipped));
    }
    let [x, y, z] = [1, 2, 4].map(|index| corners[index] - corners[0]);
    let is_in_box = |point: &&Vec3| {
        // A flat box has no inside, and gives no number here.
        let share = |normal: Vec3| normal.dot(**point - corners[0]) / x.dot(y.cross(z));
        [y.cross(z), z.cross(x), x.cross(y)].into_iter().all(|normal| (0.0..=1.0).contains(&share(normal)))
    };
    points.extend(pyramid.iter().filter(is_in_box));
    points
}

fn clipped(polygon: Vec<Vec3>, plane: Vec4) -> Vec<Vec3> {
    let height = |point: Vec3| plane.dot(point.extend(1.0));
    let mut inside = Vec::new();
    for (index, &from) in polygon.iter().enumerate() {
        let to = polygon[(index + 1) % polygon.len()];
        if height(from) >= 0.0 {
            inside.push(from);
        }
        if (height(from) >= 0.0) != (height(to) >= 0.0) {
            inside.push(from.lerp(to, height(from) / (height(from) - height(to))));
        }
    }
    inside
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn the_corners_bound_every_shared_point_and_lie_in_the_pyramid() {
        let mut random = rand_pcg::Pcg32::seed_from_u64(3);
        let mut vector = || Vec3::new(random.random(), random.random(), random.random());
        let base = [(-2.0, 1.0), (2.0, 1.0), (2.0, -1.0), (-2.0, -1.0)].map(|(x, y)| Vec3::new(x, y, -4.0));
        let pyramid = [Vec3::ZERO, base[0], base[1], base[2], base[3]];
        let is_lit = |point: Vec3, slack: f32| {
            point.z >= -4.0 - slack && point.x.abs().max(point.y.abs() * 2.0) <= -point.z / 2.0 + slack
        };
        let mut shared = 0;
        for round in 0..300 {
            let (start, mut size) = (vector() * 5.0 - 5.0, vector() * 7.0);
            if round % 5 == 0 {
                size.z = 0.0;
            }
            let corners = std::array::from_fn(|index| {
                start + size * Vec3::from_array([1, 2, 4].map(|bit| f32::from(index & bit != 0)))
            });
            let points = shared_corners(&corners, &pyramid);
            assert!(points.iter().all(|&point| is_lit(point, 1e-3)));
            for point in (0..100).map(|_| start + size * vector()).collect::<Vec<_>>() {
                let way = vector() - 0.5;
                if is_lit(point, 0.0) {
                    assert!(points.iter().any(|corner| corner.dot(way) >= point.dot(way) - 1e-3));
                    shared += 1;
                }
            }
        }
        assert!(shared > 500);
    }
}
