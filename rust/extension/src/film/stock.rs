//! The resource that holds a film's look.

use godot::classes::{Texture, Texture2D};
use godot::global::Error;
use godot::prelude::*;
use limelight_core::film::{BUILT_IN_NAMES, Stock, preset};

use super::lut::is_broken;
use super::preset_file;
use crate::property::{Checks, Receiver};
use crate::runtime::Held;

/// Declares the class, with a property for each row of core's list of parameters.
macro_rules! declare_resource {
    ($($([$group:tt, $prefix:tt])? #[doc = $doc:tt]
        $name:ident: $kind:ident, $drawn_by:ident = $default:expr, $min:expr, $max:expr, $step:tt, $unit:tt;)*) => {
        /// The look of a film, for FilmGrainRect: its grain, damage, projection and toning.
        ///
        /// A new one is a subtle 8 mm. Others come from `built_in()`, `blend()` and JSON presets. It emits
        /// `changed` whenever a property does.
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct FilmStock {
            $(
                $(#[export_group(name = $group, prefix = $prefix)])?
                #[doc = $doc]
                #[export(range = ($min, $max, $step, suffix = $unit))]
                #[var(set)]
                #[init(val = $default)]
                $name: f64,
            )*
            /// A colour lookup table for sRGB values, applied before the toning: a .cube file, a Hald image, an image of square slices such as a 1024x32 strip, or a Texture3D. JSON presets leave it out.
            #[export]
            #[var(set, hint = RESOURCE_TYPE, hint_string = "Texture2D,Texture3D")]
            lut: Held<Texture>,
            /// Replaces the built-in mask. White or transparent is clean; scratches are dark in red, blotches in green or blue. JSON presets leave it out.
            #[export_group(name = "Mask")]
            #[export]
            #[var(set)]
            damage_mask: Held<Texture2D>,
            #[init(val = Checks::new("FilmStock"))]
            checks: Checks,
            base: Base<Resource>,
        }

        pastey::paste! {
            #[godot_api]
            impl FilmStock {
                $(
                    #[func(gd_self)]
                    fn [<set_ $name>](this: impl Receiver<Self>, $name: f64) {
                        Self::change(this, |stock| {
                            // They are compared as bits, so that NaN equals itself.
                            let has_changed = stock.$name.to_bits() != $name.to_bits();
                            stock.$name = $name;
                            has_changed
                        });
                    }
                )*

                #[func(gd_self)]
                fn set_damage_mask(this: impl Receiver<Self>, mask: Option<Gd<Texture2D>>) {
                    Self::change(this, |stock| stock.damage_mask.replace(mask));
                }

                #[func(gd_self)]
                fn set_lut(this: impl Receiver<Self>, lut: Option<Gd<Texture>>) {
                    Self::change(this, |stock| stock.replace_lut(lut));
                }
            }
        }

        impl FilmStock {
            fn unchecked_values(&self) -> Stock {
                Stock { $($name: self.$name,)* }
            }

            fn assign(&mut self, stock: &Stock) {
                $(self.$name = stock.$name;)*
            }
        }
    };
}
limelight_core::with_stock_parameters!(declare_resource);

#[godot_api(secondary)]
impl FilmStock {
    /// A new copy of a built-in stock; see `get_built_in_names()`. An unknown name warns and gives the default.
    #[func]
    pub fn built_in(name: GString) -> Gd<Self> {
        let values = Stock::built_in(&name.to_string()).unwrap_or_else(|| {
            godot_warn!("FilmStock: no stock is called \"{name}\", so 8mm is used. Choose from {BUILT_IN_NAMES:?}.");
            Stock::default()
        });
        Self::with_values(&values)
    }

    /// The names that `built_in()` takes.
    #[func]
    fn get_built_in_names() -> PackedStringArray {
        BUILT_IN_NAMES.into_iter().map(GString::from).collect()
    }

    /// A new stock between this one, at `weight` 0, and `other`, at 1. Rates, `gate_aspect` and textures switch halfway.
    #[func]
    fn blend(&self, other: Option<Gd<Self>>, weight: f64) -> Gd<Self> {
        let other = other.unwrap_or_else(|| {
            self.checks.warn_once("blend", || "blend() got null, so this stock is copied. Pass a FilmStock.".into());
            self.to_gd()
        });
        let other = other.bind();
        let weight = if weight.is_nan() { 0.0 } else { weight.clamp(0.0, 1.0) };
        let mut blended = Self::with_values(&self.values().blend(other.values(), weight));
        let nearer = if weight < 0.5 { self } else { &*other };
        blended.bind_mut().damage_mask = nearer.damage_mask.clone();
        blended.bind_mut().lut = nearer.lut.clone();
        blended
    }

    /// This stock as a JSON preset.
    #[func]
    fn to_json(&self) -> GString {
        GString::from(&preset::write(&self.values()))
    }

    /// Takes its values from a JSON preset. A refused preset changes nothing, and the cause is logged.
    #[func(gd_self)]
    fn from_json(this: Gd<Self>, text: GString) -> Error {
        Self::read_preset(this, "the preset", Ok(text.to_string()))
    }

    /// Writes a JSON preset to `path`. If that fails, the file that was there is kept.
    #[func]
    fn save_json(&self, path: GString) -> Error {
        match preset_file::write(&path, &preset::write(&self.values())) {
            Ok(()) => Error::OK,
            Err(error) => error,
        }
    }

    /// Like `from_json()`, from the file at `path`.
    #[func(gd_self)]
    fn load_json(this: Gd<Self>, path: GString) -> Error {
        match preset_file::read(&path) {
            Ok(text) => Self::read_preset(this, &format!("\"{path}\""), text),
            Err(error) => error,
        }
    }
}

impl FilmStock {
    fn with_values(values: &Stock) -> Gd<Self> {
        let mut stock = Self::new_gd();
        stock.bind_mut().assign(values);
        stock
    }

    /// Its numbers, each within its range.
    pub(super) fn values(&self) -> Stock {
        let mut values = self.unchecked_values();
        for (name, message) in values.repair() {
            self.checks.warn_once(name, || message);
        }
        values
    }

    /// Like `values`, but `lut_strength` is 0 unless there is a LUT.
    pub(super) fn drawn_values(&self) -> Stock {
        let values = self.values();
        Stock { lut_strength: if self.lut.is_some() { values.lut_strength } else { 0.0 }, ..values }
    }

    /// The damage mask and the LUT.
    pub(super) fn textures(&self) -> (Held<Texture2D>, Held<Texture>) {
        (self.damage_mask.clone(), self.lut.clone())
    }

    /// Whether a new FilmStock would do in its place.
    pub(super) fn is_untouched(&self) -> bool {
        let resource = self.base();
        self.unchecked_values() == Stock::default()
            && self.damage_mask.is_none()
            && self.lut.is_none()
            && (resource.get_path().is_empty() || resource.get_path().contains("::"))
            && resource.get_name().is_empty()
            && !resource.is_local_to_scene()
            && resource.get_script().is_none()
            && resource.get_meta_list().iter_shared().all(|name| name.to_string().starts_with('_'))
    }

    /// Makes an edit, which returns whether it changed anything. If so, `changed` is emitted with the stock unborrowed.
    fn change(this: impl Receiver<Self>, edit: impl FnOnce(&mut Self) -> bool) {
        let mut this = this.into_gd();
        let has_changed = edit(&mut this.bind_mut());
        if has_changed {
            this.emit_changed();
        }
    }

    /// A broken file never takes a good LUT's place. With no LUT there it is kept, so that saving doesn't lose its path.
    fn replace_lut(&mut self, lut: Option<Gd<Texture>>) -> bool {
        if self.lut.is_some() && lut.as_ref().is_some_and(is_broken) {
            return false;
        }
        self.lut.replace(lut)
    }

    /// Takes the values of a preset, which messages call `name`. If the file is too large, `text` is the reason.
    fn read_preset(mut this: Gd<Self>, name: &str, text: Result<String, String>) -> Error {
        let preset = match text.and_then(|text| preset::read(&text)) {
            Ok(preset) => preset,
            Err(cause) => {
                godot_error!("FilmStock: {name} is refused: {cause}");
                return Error::ERR_PARSE_ERROR;
            }
        };
        for warning in preset.warnings {
            godot_warn!("FilmStock: in {name}: {warning}");
        }
        this.bind_mut().assign(&preset.stock);
        this.emit_changed();
        Error::OK
    }
}
