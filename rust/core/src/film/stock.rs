//! The look of a film, as numbers.

use std::ops::RangeInclusive;

/// Sizes in a stock are in pixels of a picture this high.
pub const REFERENCE_HEIGHT: f32 = 1080.0;

/// The one list of a stock's parameters. It calls `$declare!` with them, so that the engine's
/// resource, its inspector, the preset format and [`Stock`] cannot drift apart. Each line is
/// `name: Kind, DrawnBy = default, min, max, step, unit`.
///
/// The defaults fill in what presets and saved resources leave out, so they never change.
#[macro_export]
macro_rules! with_stock_parameters {
    ($declare:ident) => {
        $declare! {
            /// Film frames a second. Grain and damage hold still between them.
            frame_rate: Stepped, Marks = 18.0, 1.0, 120.0, 0.01, "fps";

            ["Grain", "grain_"]
            /// The grain's deviation as a share of white: 0.02 is 5 levels of 255.
            grain_strength: Amount, Pass = 0.018, 0.0, 0.2, 0.001, "";
            /// How many times a second the grain may change. It never changes within a film frame.
            grain_rate: Stepped, Pass = 120.0, 0.0, 120.0, 0.01, "/s";
            /// How likely it is to change each time: 0 keeps it still, 1 is always.
            grain_chance: Shape, Pass = 1.0, 0.0, 1.0, 0.01, "";
            /// The width of a grain, in pixels of a picture 1080 high.
            grain_size: Shape, Pass = 1.6, 0.5, 6.0, 0.01, "px";
            /// Gathers the grain into clumps 2 and 4 times its size, as in a small gauge enlarged.
            grain_clumping: Shape, Pass = 0.0, 0.0, 1.0, 0.01, "";
            /// 0 is silver grain; 1 gives red, green and blue a grain each.
            grain_color: Shape, Pass = 0.15, 0.0, 1.0, 0.01, "";
            /// Scales the grain in dark areas.
            grain_shadows: Shape, FullPass = 0.7, 0.0, 2.0, 0.01, "";
            /// Scales the grain in mid-grey areas.
            grain_midtones: Shape, FullPass = 1.0, 0.0, 2.0, 0.01, "";
            /// Scales the grain in bright areas.
            grain_highlights: Shape, FullPass = 0.5, 0.0, 2.0, 0.01, "";

            ["Flicker", "flicker_"]
            /// The most that a flicker darkens the picture; 1 reaches black.
            flicker_strength: Amount, Pass = 0.03, 0.0, 1.0, 0.001, "";
            /// How many times a second the lamp may flicker.
            flicker_rate: Stepped, Pass = 10.0, 0.0, 120.0, 0.01, "/s";
            /// How likely it is to flicker each time: 0 is never, 1 is always.
            flicker_chance: Shape, Pass = 0.6, 0.0, 1.0, 0.001, "";

            ["Scratches", "scratch_"]
            /// The opacity of a scratch at its deepest.
            scratch_strength: Amount, Marks = 0.35, 0.0, 1.0, 0.01, "";
            /// How many times a second a scratch may begin.
            scratch_rate: Stepped, Marks = 0.5, 0.0, 10.0, 0.01, "/s";
            /// How likely it is to begin each time: 0 is never, 1 is always.
            scratch_chance: Shape, Marks = 0.35, 0.0, 1.0, 0.001, "";
            /// The longest that a scratch lasts. The shortest is half of it.
            scratch_duration: Shape, Marks = 3.0, 0.1, 10.0, 0.01, "s";
            /// The share of scratches that cut through the emulsion, and so are light.
            scratch_light_share: Shape, LightMarks = 0.0, 0.0, 1.0, 0.01, "";

            ["Blotches", "blotch_"]
            /// How dark a blotch is at its darkest.
            blotch_strength: Amount, Marks = 0.4, 0.0, 1.0, 0.01, "";
            /// How many times a second a blotch may appear. It stays until the next time.
            blotch_rate: Stepped, Marks = 9.0, 0.0, 120.0, 0.01, "/s";
            /// How likely it is to appear each time: 0 is never, 1 is always.
            blotch_chance: Shape, Marks = 0.05, 0.0, 1.0, 0.001, "";
            /// The width of the largest blotch, in pixels of a picture 1080 high.
            blotch_size: Shape, Marks = 100.0, 10.0, 600.0, 1.0, "px";

            ["Dust", "dust_"]
            /// The opacity of dark specks: dirt on the print.
            dust_dark_strength: Amount, Marks = 0.45, 0.0, 1.0, 0.01, "";
            /// The opacity of light specks: dirt that was on the negative.
            dust_light_strength: Amount, LightMarks = 0.0, 0.0, 1.0, 0.01, "";
            /// The mean number of specks of each kind on a frame.
            dust_density: Shape, Marks = 0.4, 0.0, 12.0, 0.01, "";
            /// The width of the largest speck, in pixels of a picture 1080 high.
            dust_size: Shape, Marks = 12.0, 2.0, 40.0, 0.1, "px";

            ["Hairs", "hair_"]
            /// The opacity of a hair.
            hair_strength: Amount, Marks = 0.0, 0.0, 1.0, 0.01, "";
            /// The mean number of hairs a second. Most pass in a moment; some catch and tremble.
            hair_frequency: Shape, Marks = 0.4, 0.0, 4.0, 0.01, "/s";

            ["Debris", "debris_"]
            /// The opacity of debris: dust, dirt, hairs and short scratches, in the mix found on real film.
            debris_strength: Amount, Marks = 0.0, 0.0, 1.0, 0.01, "";
            /// The mean number of pieces on a frame. Some stretches are dirtier than others.
            debris_density: Shape, Marks = 6.0, 0.0, 32.0, 0.01, "";
            /// Scales the pieces. A smaller gauge is enlarged more, and its dirt with it.
            debris_size: Shape, Marks = 1.0, 0.5, 3.0, 0.01, "";
            /// The share of pieces that were on the negative, and so are light.
            debris_light_share: Shape, LightMarks = 0.3, 0.0, 1.0, 0.01, "";

            ["Projection", ""]
            /// The most that the exposure sinks as it drifts over several seconds.
            drift_strength: Amount, Pass = 0.0, 0.0, 0.5, 0.001, "";
            /// How far the picture sways in the gate; 1 is 1% of its height. The picture is enlarged to hide its edges.
            weave_strength: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// Takes the edge off the picture, as a small gauge does; 1 spreads it by 2 pixels of 1080.
            softness_strength: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// Parts red from blue towards the edges, as a simple lens does; 1 is 6 pixels of 1080 at the top.
            fringe_strength: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// How much the corners darken.
            vignette_strength: Amount, Pass = 0.0, 0.0, 1.0, 0.01, "";
            /// The opacity of the gate's black surround.
            gate_strength: Amount, Pass = 0.0, 0.0, 1.0, 0.01, "";
            /// The radius of the gate's corners, in pixels of a picture 1080 high.
            gate_radius: Shape, Pass = 70.0, 0.0, 540.0, 1.0, "px";
            /// Crops the picture to this width over height, such as 1.33, with black bars. 0 keeps the node's shape.
            gate_aspect: Stepped, Marks = 0.0, 0.0, 4.0, 0.001, "";

            ["Stray Light", ""]
            /// The red glow that highlights cast on their surroundings.
            halation_strength: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// The brightness of light that leaks in from a side.
            leak_strength: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// How likely a leak is in each six seconds: 0 is never, 1 is always.
            leak_chance: Shape, FullPass = 0.4, 0.0, 1.0, 0.001, "";

            ["Toning", "tone_"]
            /// Lifts blacks, dulls whites and drains the dyes, as age does.
            tone_fade: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// Removes colour; 1 is black and white.
            tone_monochrome: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// Turns the picture into shades of brown.
            tone_sepia: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// Above 0 tints the picture amber; below 0, blue.
            tone_warmth: Amount, Pass = 0.0, -1.0, 1.0, 0.01, "";
            /// Above 0 tints the picture magenta; below 0, green.
            tone_tint: Amount, Pass = 0.0, -1.0, 1.0, 0.01, "";
            /// Deepens shadows and brightens highlights along a print's S-curve.
            tone_contrast: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// Steepens the curve further, into solid blacks and hard whites, as longer developing does.
            tone_push: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// Above 0 prints the midtones lighter; below 0, darker. Black and white stay.
            tone_brightness: Amount, FullPass = 0.0, -1.0, 1.0, 0.01, "";
            /// Above 0 makes colours deeper and darker, as dense dyes do; below 0, paler.
            tone_saturation: Amount, FullPass = 0.0, -1.0, 1.0, 0.01, "";
            /// Above 0 makes shadows cool and highlights warm; below 0, the reverse.
            tone_crossover: Amount, FullPass = 0.0, -1.0, 1.0, 0.01, "";
            /// Prints with only an orange-red and a blue-green dye.
            tone_two_color: Amount, FullPass = 0.0, 0.0, 1.0, 0.01, "";
            /// Makes `tone_monochrome` and `tone_sepia` blind to red: lips and skin go dark, and skies white.
            tone_orthochromatic: Shape, FullPass = 0.0, 0.0, 1.0, 0.01, "";

            ["LUT", ""]
            /// How much of `lut` is applied.
            lut_strength: Amount, FullPass = 1.0, 0.0, 1.0, 0.01, "";
        }
    };
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// How much of a part there is; intensity scales it.
    Amount,
    Shape,
    /// It has no good values between two others. Any change to a rate deals new events.
    Stepped,
}

#[derive(Clone, Copy, PartialEq)]
enum DrawnBy {
    /// Small quads, in either blend.
    Marks,
    /// Quads that add light, which multiplying can't.
    LightMarks,
    /// The pass over the whole picture, in either blend.
    Pass,
    /// That pass, when it reads the screen.
    FullPass,
}

pub struct Parameter {
    pub name: &'static str,
    pub range: RangeInclusive<f64>,
    kind: Kind,
    drawn_by: DrawnBy,
}

impl Parameter {
    pub fn needs_full_blend(&self) -> bool {
        matches!(self.drawn_by, DrawnBy::LightMarks | DrawnBy::FullPass)
    }
}

macro_rules! declare_stock {
    ($($([$group:tt, $prefix:tt])? #[doc = $doc:tt]
        $name:ident: $kind:ident, $drawn_by:ident = $default:expr, $min:expr, $max:expr, $step:tt, $unit:tt;)*) => {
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
                    Parameter {
                        name: stringify!($name),
                        range: $min..=$max,
                        kind: Kind::$kind,
                        drawn_by: DrawnBy::$drawn_by,
                    },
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
        super::timeline::slot_at(time, self.frame_rate)
    }

    /// False if only marks show, which need no pass over the picture.
    pub fn needs_pass(&self, full_blend: bool) -> bool {
        self.clone().parameters().any(|(Parameter { kind, drawn_by, .. }, value)| {
            let is_drawn = drawn_by == DrawnBy::Pass || (drawn_by == DrawnBy::FullPass && full_blend);
            is_drawn && kind == Kind::Amount && *value != 0.0
        })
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

    /// A stock between the two. Stepped values switch at the halfway point: gliding a rate would deal new damage on every game frame.
    pub fn blend(mut self, mut other: Self, weight: f64) -> Self {
        for ((parameter, value), (_, goal)) in self.parameters().zip(other.parameters()) {
            let weight = if parameter.kind == Kind::Stepped { weight.round() } else { weight };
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
