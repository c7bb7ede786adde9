//! Lets a light that has been off for a while skip its work on most frames.

/// By now a light that is off has given up its views.
const TICKS_AFTER_SHINING: u32 = 128;
/// This is enough to draw a new picture, and to warm up a new shader.
const TICKS_AFTER_A_CHANGE: u32 = 16;
/// It still looks now and then, for changes that nobody tells it of, such as a new child.
const TICKS_BETWEEN_LOOKS: u32 = 64;

#[derive(Clone, Copy)]
pub struct Doze {
    awake_for: u32,
    dozed_for: u32,
}

impl Default for Doze {
    fn default() -> Self {
        Self { awake_for: TICKS_AFTER_SHINING, dozed_for: 0 }
    }
}

impl Doze {
    /// Call it on each tick.
    pub fn tick(self, is_idle: bool) -> Self {
        if !is_idle {
            Self::default()
        } else if self.awake_for > 0 {
            Self { awake_for: self.awake_for - 1, dozed_for: 0 }
        } else {
            Self { awake_for: 0, dozed_for: (self.dozed_for + 1) % TICKS_BETWEEN_LOOKS }
        }
    }

    pub fn woken(self) -> Self {
        Self { awake_for: self.awake_for.max(TICKS_AFTER_A_CHANGE), dozed_for: 0 }
    }

    pub fn is_dozing(self) -> bool {
        self.dozed_for > 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn idle_ticks(doze: Doze, count: usize) -> Vec<Doze> {
        std::iter::successors(Some(doze), |doze| Some(doze.tick(true))).take(count).collect()
    }

    #[test]
    fn an_idle_light_dozes_but_for_a_look_now_and_then_and_wakes_at_once() {
        let ticks = idle_ticks(Doze::default(), 129 + 640);
        assert!(!ticks[..129].iter().any(|doze| doze.is_dozing()));
        assert_eq!(ticks[129..].iter().filter(|doze| !doze.is_dozing()).count(), 10);
        assert!(!ticks[130].tick(false).is_dozing());
        assert!(!idle_ticks(ticks[130].woken(), 16).iter().any(|doze| doze.is_dozing()));
    }
}
