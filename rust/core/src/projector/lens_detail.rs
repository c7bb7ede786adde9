//! Spends fewer pixels on a live lens view when the frame is small on screen.

/// A frame that may be this many pixels across, or more, gets the lens view's full resolution.
const FULL_SIZE: f32 = 384.0;
const LEAST_SHARE: f32 = 0.125;

/// The share of its full resolution that the lens view needs for a frame `size_on_screen` pixels
/// across. It stays at `current` while that is near, since each change makes new buffers.
pub fn lens_detail(current: f32, size_on_screen: f32) -> f32 {
    let needed = if size_on_screen.is_nan() { 1.0 } else { (size_on_screen / FULL_SIZE).clamp(LEAST_SHARE, 1.0) };
    if (needed..needed * 1.5).contains(&current) { current } else { (needed * 1.15).min(1.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_that_passes_by_gets_enough_detail_with_few_changes() {
        let (mut share, mut changes) = (1.0, 0);
        for size in (0..600).chain((0..600).rev()).map(|size| size as f32) {
            let next = lens_detail(share, size);
            assert!(next >= (size / FULL_SIZE).min(1.0) && next <= (1.5 * size / FULL_SIZE).clamp(0.2, 1.0));
            changes += u32::from(next != share);
            share = next;
        }
        assert!(changes < 30);
    }
}
