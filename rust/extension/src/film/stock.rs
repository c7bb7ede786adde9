//! The resource that holds a film's look.

use godot::classes::file_access::ModeFlags;
use godot::classes::object::ConnectFlags;
use godot::classes::{FileAccess, Texture2D};
use godot::global::{Error, error_string};
use godot::prelude::*;
use limelight_core::film::{BUILT_IN_NAMES, Stock, preset};

use super::damage_mask::MaskSource;
use crate::node::Checks;

/// The beginnings of the properties that `BLEND_MULTIPLY` can't show.
pub const FULL_BLEND_ONLY: &[&str] = &[
    "grain_shadows",
    "grain_midtones",
    "grain_highlights",
    "scratch_light_share",
    "dust_light_strength",
    "softness_",
    "weave_",
    "halation_",
    "leak_",
    "tone_fade",
    "tone_monochrome",
    "tone_sepia",
    "tone_contrast",
];

macro_rules! declare_resource {
    ($($([$group:tt, $prefix:tt])? #[doc = $doc:tt]
        $name:ident: $kind:ident = $default:expr, $min:expr, $max:expr, $step:tt, $unit:tt;)*) => {
        /// The look of a film, for FilmGrainRect: its grain, damage, projection and toning.
        ///
        /// A new one is a subtle 8 mm. Others come from `built_in()`, `blend()` and JSON presets.
        #[derive(GodotClass)]
        #[class(tool, init, base = Resource)]
        pub struct FilmStock {
            $(
                $(#[export_group(name = $group, prefix = $prefix)])?
                #[doc = $doc]
                #[export(range = ($min, $max, $step, suffix = $unit))]
                #[init(val = $default)]
                $name: f64,
            )*
            /// Replaces the built-in mask. White or transparent is clean; scratches are dark in red, blotches in green or blue. JSON presets leave it out.
            #[export_group(name = "Mask")]
            #[export]
            #[var(set)]
            damage_mask: Option<Gd<Texture2D>>,
            mask_revision: u32,
            #[init(val = Checks::new("FilmStock"))]
            checks: Checks,
            base: Base<Resource>,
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

#[godot_api]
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

    /// A new stock between this one, at `weight` 0, and `other`, at 1. Rates and the mask switch halfway.
    #[func]
    fn blend(&self, other: Option<Gd<Self>>, weight: f64) -> Gd<Self> {
        let other = other.unwrap_or_else(|| {
            self.checks.warn_once("blend", || "blend() got null, so this stock is copied. Pass a FilmStock.".into());
            self.to_gd()
        });
        let other = other.bind();
        let weight = if weight.is_nan() { 0.0 } else { weight.clamp(0.0, 1.0) };
        let mut blended = Self::with_values(&self.values().blend(other.values(), weight));
        blended.bind_mut().set_damage_mask(if weight < 0.5 { &self.damage_mask } else { &other.damage_mask }.clone());
        blended
    }

    /// This stock as a JSON preset.
    #[func]
    fn to_json(&self) -> GString {
        GString::from(&preset::write(&self.values()))
    }

    /// Takes its values from a JSON preset. A refused preset changes nothing, and the cause is logged.
    #[func]
    #[allow(clippy::wrong_self_convention, reason = "it pairs with to_json for GDScript, and must return an Error")]
    fn from_json(&mut self, text: GString) -> Error {
        self.read_preset("the preset", &text.to_string())
    }

    /// Writes a JSON preset to `path`.
    #[func]
    fn save_json(&self, path: GString) -> Error {
        let saved = FileAccess::open(&path, ModeFlags::WRITE).map(|mut file| file.store_string(&self.to_json()));
        match saved {
            Some(true) => Error::OK,
            Some(false) => file_fault("write", &path, Error::ERR_FILE_CANT_WRITE),
            None => file_fault("write", &path, FileAccess::get_open_error()),
        }
    }

    /// Like `from_json()`, from the file at `path`.
    #[func]
    fn load_json(&mut self, path: GString) -> Error {
        let Some(file) = FileAccess::open(&path, ModeFlags::READ) else {
            return file_fault("read", &path, FileAccess::get_open_error());
        };
        let name = format!("\"{path}\"");
        if let Err(cause) = preset::check_size(file.get_length() as usize) {
            return refusal(&name, &cause);
        }
        let bytes = file.clone().get_buffer(file.get_length() as i64);
        self.read_preset(&name, &String::from_utf8_lossy(bytes.as_slice()))
    }

    #[func]
    fn set_damage_mask(&mut self, mask: Option<Gd<Texture2D>>) {
        let on_change = self.base().callable("_on_mask_changed");
        if let Some(mut old) = self.damage_mask.take().filter(|old| old.is_connected("changed", &on_change)) {
            old.disconnect("changed", &on_change);
        }
        if let Some(mut new) = mask.clone().filter(|new| !new.is_connected("changed", &on_change)) {
            // Deferred, as reading a generated texture can be what makes it change.
            new.connect_flags("changed", &on_change, ConnectFlags::DEFERRED);
        }
        self.damage_mask = mask;
    }

    #[func]
    fn _on_mask_changed(&mut self) {
        self.mask_revision = self.mask_revision.wrapping_add(1);
    }
}

impl FilmStock {
    fn with_values(values: &Stock) -> Gd<Self> {
        let mut stock = Self::new_gd();
        stock.bind_mut().assign(values);
        stock
    }

    pub fn values(&self) -> Stock {
        let mut values = self.unchecked_values();
        for (name, message) in values.repair() {
            self.checks.warn_once(name, || message);
        }
        values
    }

    pub(super) fn mask_source(&self) -> MaskSource {
        self.damage_mask.clone().map(|texture| (texture, self.mask_revision))
    }

    /// Whether a new FilmStock would do in its place.
    pub(super) fn is_untouched(&self) -> bool {
        let resource = self.base();
        self.unchecked_values() == Stock::default()
            && self.damage_mask.is_none()
            && (resource.get_path().is_empty() || resource.get_path().contains("::"))
            && resource.get_name().is_empty()
            && !resource.is_local_to_scene()
            && resource.get_script().is_none()
    }

    fn read_preset(&mut self, name: &str, text: &str) -> Error {
        let preset = match preset::read(text) {
            Ok(preset) => preset,
            Err(cause) => return refusal(name, &cause),
        };
        for warning in preset.warnings {
            godot_warn!("FilmStock: in {name}: {warning}");
        }
        self.assign(&preset.stock);
        self.base_mut().emit_changed();
        Error::OK
    }
}

fn refusal(name: &str, cause: &str) -> Error {
    godot_error!("FilmStock: {name} is refused: {cause}");
    Error::ERR_PARSE_ERROR
}

fn file_fault(verb: &str, path: &GString, error: Error) -> Error {
    let cause = error_string(error.ord().into());
    godot_error!("FilmStock: can't {verb} \"{path}\": {cause}. Check the path and its permissions.");
    error
}
