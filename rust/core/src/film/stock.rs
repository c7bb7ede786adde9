//! The look of a film, as numbers.

use std::ops::RangeInclusive;

/// The one list of a stock's parameters. It calls `$declare!` with them, so that the engine's
/// resource, the preset format and [`Stock`] cannot drift apart.
///
/// The defaults fill in what presets and saved resources leave out, so they never change.
#[macro_export]
macro_rules! with_stock_parameters {
    ($declare:ident) => {
        $declare! {
            /// Film frames a second. Grain and damage hold still between them.
            frame_rate: Rate = 18.0, 1.0, 120.0, 0.01, "fps";

            ["Grain", "grain_"]
            /// The grain's deviation as a share of white: 0.02 is 5 levels of 255.
            grain_strength: Amount = 0.018, 0.0, 0.2, 0.001, "";
            /// How many times a second the grain may change. It never changes within a film frame.
            grain_rate: Rate = 120.0, 0.0, 120.0, 0.01, "/s";
            /// How likely it is to change each time: 0 keeps it still, 1 is always.
            grain_chance: Shape = 1.0, 0.0, 1.0, 0.01, "";
            /// The width of a grain, in pixels of a picture 1080 high.
            grain_size: Shape = 1.6, 0.5, 6.0, 0.01, "px";
            /// 0 is silver grain; 1 gives red, green and blue a grain each.
            grain_color: Shape = 0.15, 0.0, 1.0, 0.01, "";
            /// Scales the grain in dark areas.
            grain_shadows: Shape = 0.7, 0.0, 2.0, 0.01, "";
            /// Scales the grain in mid-grey areas.
            grain_midtones: Shape = 1.0, 0.0, 2.0, 0.01, "";
            /// Scales the grain in bright areas.
            grain_highlights: Shape = 0.5, 0.0, 2.0, 0.01, "";

            ["Flicker", "flicker_"]
            /// The most that a flicker darkens the picture; 1 reaches black.
            flicker_strength: Amount = 0.03, 0.0, 1.0, 0.001, "";
            /// How many times a second the lamp may flicker.
            flicker_rate: Rate = 10.0, 0.0, 120.0, 0.01, "/s";
            /// How likely it is to flicker each time: 0 is never, 1 is always.
            flicker_chance: Shape = 0.6, 0.0, 1.0, 0.001, "";

            ["Scratches", "scratch_"]
            /// The opacity of a scratch at its deepest.
            scratch_strength: Amount = 0.35, 0.0, 1.0, 0.01, "";
            /// How many times a second a scratch may begin.
            scratch_rate: Rate = 0.5, 0.0, 10.0, 0.01, "/s";
            /// How likely it is to begin each time: 0 is never, 1 is always.
            scratch_chance: Shape = 0.35, 0.0, 1.0, 0.001, "";
            /// The longest that a scratch lasts. The shortest is half of it.
            scratch_duration: Shape = 3.0, 0.1, 10.0, 0.01, "s";
            /// The share of scratches that cut through the emulsion, and so are light.
            scratch_light_share: Shape = 0.0, 0.0, 1.0, 0.01, "";

            ["Blotches", "blotch_"]
            /// How dark a blotch is at its darkest.
            blotch_strength: Amount = 0.4, 0.0, 1.0, 0.01, "";
            /// How many times a second a blotch may appear. It stays until the next time.
            blotch_rate: Rate = 9.0, 0.0, 120.0, 0.01, "/s";
            /// How likely it is to appear each time: 0 is never, 1 is always.
            blotch_chance: Shape = 0.05, 0.0, 1.0, 0.001, "";
            /// The width of the largest blotch, in pixels of a picture 1080 high.
            blotch_size: Shape = 100.0, 10.0, 600.0, 1.0, "px";

            ["Dust", "dust_"]
            /// The opacity of dark specks: dirt on the print.
            dust_dark_strength: Amount = 0.45, 0.0, 1.0, 0.01, "";
            /// The opacity of light specks: dirt that was on the negative.
            dust_light_strength: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// The mean number of specks of each kind on a frame.
            dust_density: Shape = 0.4, 0.0, 12.0, 0.01, "";
            /// The width of the largest speck, in pixels of a picture 1080 high.
            dust_size: Shape = 12.0, 2.0, 40.0, 0.1, "px";

            ["Hairs", "hair_"]
            /// The opacity of a hair.
            hair_strength: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// The mean number of hairs a second. Most pass in a moment; some catch and tremble.
            hair_frequency: Shape = 0.4, 0.0, 4.0, 0.01, "/s";

            ["Projection", ""]
            /// The most that the exposure sinks as it drifts over several seconds.
            drift_strength: Amount = 0.0, 0.0, 0.5, 0.001, "";
            /// How far the picture sways in the gate; 1 is 1% of its height. The picture is enlarged to hide its edges.
            weave_strength: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// Takes the edge off the picture, as a small gauge does; 1 spreads it by 2 pixels of 1080.
            softness_strength: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// How much the corners darken.
            vignette_strength: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// The opacity of the gate's black surround.
            gate_strength: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// The radius of the gate's corners, in pixels of a picture 1080 high.
            gate_radius: Shape = 70.0, 0.0, 540.0, 1.0, "px";

            ["Stray Light", ""]
            /// The red glow that highlights cast on their surroundings.
            halation_strength: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// The brightness of light that leaks in from a side.
            leak_strength: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// How likely a leak is in each six seconds: 0 is never, 1 is always.
            leak_chance: Shape = 0.4, 0.0, 1.0, 0.001, "";

            ["Toning", "tone_"]
            /// Lifts blacks, dulls whites and drains the dyes, as age does.
            tone_fade: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// Removes colour; 1 is black and white.
            tone_monochrome: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// Turns the picture into shades of brown.
            tone_sepia: Amount = 0.0, 0.0, 1.0, 0.01, "";
            /// Above 0 tints the picture amber; below 0, blue.
            tone_warmth: Amount = 0.0, -1.0, 1.0, 0.01, "";
            /// Above 0 tints the picture magenta; below 0, green.
            tone_tint: Amount = 0.0, -1.0, 1.0, 0.01, "";
            /// Deepens shadows and brightens highlights along a print's S-curve.
            tone_contrast: Amount = 0.0, 0.0, 1.0, 0.01, "";
        }
    };
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// How much of a part there is; intensity scales it.
    Amount,
    Shape,
    /// Cuts time into slots, so any change to it deals new events.
    Rate,
}

pub struct Parameter {
    pub name: &'static str,
    pub range: RangeInclusive<f64>,
    kind: Kind,
}

macro_rules! declare_stock {
    ($($([$group:tt, $prefix:tt])? #[doc = $doc:tt]
        $name:ident: $kind:ident = $default:expr, $min:expr, $max:expr, $step:tt, $unit:tt;)*) => {
        #[derive(Clone, Debug, PartialEq)]
        pub struct Stock {
            $(#[doc = $doc] pub $name: f64,)*
        }

        impl Default for Stock {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Stock {
            pub fn parameters(&mut self) -> impl Iterator<Item = (Parameter, &mut f64)> {
                [$((
                    Parameter { name: stringify!($name), range: $min..=$max, kind: Kind::$kind },
                    &mut self.$name,
                ),)*]
                .into_iter()
            }
        }
    };
}
with_stock_parameters!(declare_stock);

impl Stock {
    /// The number of the film frame that shows at `time` seconds.
    pub fn frame_at(&self, time: f64) -> i64 {
        super::reel::slot_at(time, self.frame_rate)
    }

    /// Brings every value into its range, and says what it changed, by name.
    pub fn repair(&mut self) -> Vec<(&'static str, String)> {
        let mut defaults = Self::default();
        let mut repairs = Vec::new();
        for ((Parameter { name, range, .. }, value), (_, default)) in self.parameters().zip(defaults.parameters()) {
            if !range.contains(value) {
                let (min, max) = range.into_inner();
                let repaired = if value.is_nan() { *default } else { value.clamp(min, max) };
                repairs
                    .push((name, format!("{name} is {value:?}, so {repaired} is used. Set it from {min} to {max}.")));
                *value = repaired;
            }
        }
        repairs
    }

    /// Rates switch at the halfway point: gliding one would deal new damage on every game frame.
    pub fn blend(mut self, mut other: Self, weight: f64) -> Self {
        for ((parameter, value), (_, goal)) in self.parameters().zip(other.parameters()) {
            let weight = if parameter.kind == Kind::Rate { weight.round() } else { weight };
            let blended = *value * (1.0 - weight) + *goal * weight;
            // Rounding may not carry a value past its ends, and so out of its range.
            *value = blended.max(value.min(*goal)).min(value.max(*goal));
        }
        self
    }

    pub(super) fn weaken(&mut self, intensity: f64) {
        for (parameter, value) in self.parameters() {
            if parameter.kind == Kind::Amount {
                *value *= intensity;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repair_clamps_and_names_each_bad_value() {
        let mut stock = Stock { grain_size: 99.0, frame_rate: f64::NAN, ..Stock::default() };
        let names: Vec<_> = stock.repair().into_iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["frame_rate", "grain_size"]);
        assert_eq!(stock, Stock { grain_size: 6.0, ..Stock::default() });
    }

    #[test]
    fn a_blend_has_exact_ends_and_whole_rates() {
        let (from, to) = (Stock::default(), Stock::built_in("35mm").unwrap());
        assert_eq!(from.clone().blend(to.clone(), 0.0), from);
        assert_eq!(from.clone().blend(to.clone(), 1.0), to);
        let between = from.clone().blend(to.clone(), 0.25);
        assert_eq!(between.frame_rate, from.frame_rate);
        assert_eq!(between.halation_strength, to.halation_strength * 0.25);
    }

    #[test]
    fn a_frame_begins_on_its_own_time() {
        let stock = Stock { frame_rate: 23.976, ..Stock::default() };
        for frame in (0..9_000_000).step_by(997) {
            assert_eq!(stock.frame_at(frame as f64 / 23.976), frame);
        }
    }
}
