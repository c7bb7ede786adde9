//! The shaders, embedded so that the addon works from any folder and in any export.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use godot::classes::Shader;
use godot::prelude::*;

macro_rules! embed {
    ($file:literal) => {
        ($file, include_str!(concat!("../../../../shaders/", $file)))
    };
}

const INCLUDES: &[(&str, &str)] = &[
    embed!("color.gdshaderinc"),
    embed!("film.gdshaderinc"),
    embed!("film_full.gdshaderinc"),
    embed!("film_marks.gdshaderinc"),
    embed!("focus.gdshaderinc"),
    embed!("focus_spotlight.gdshaderinc"),
    embed!("focus_wipe.gdshaderinc"),
    embed!("projector_frame.gdshaderinc"),
    embed!("projector_lens_format.gdshaderinc"),
    embed!("projector_light.gdshaderinc"),
    embed!("projector_volume.gdshaderinc"),
    embed!("screen_blur.gdshaderinc"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Program {
    FilmDarkMarks,
    FilmFull,
    FilmHalation,
    FilmLightMarks,
    FilmMultiply,
    FocusBlur,
    FocusCrosshair,
    FocusDesaturate,
    FocusSpotlight,
    FocusWipe,
    FocusWipeMask,
    ProjectorBeam,
    ProjectorDirect,
    ProjectorDust,
    ProjectorGate,
    ProjectorLens,
}

impl Program {
    pub fn shader(self) -> Gd<Shader> {
        let (file, code) = match self {
            Self::FilmDarkMarks => embed!("film_dark_marks.gdshader"),
            Self::FilmFull => embed!("film_full.gdshader"),
            Self::FilmHalation => embed!("film_halation.gdshader"),
            Self::FilmLightMarks => embed!("film_light_marks.gdshader"),
            Self::FilmMultiply => embed!("film_multiply.gdshader"),
            Self::FocusBlur => embed!("focus_blur.gdshader"),
            Self::FocusCrosshair => embed!("focus_crosshair.gdshader"),
            Self::FocusDesaturate => embed!("focus_desaturate.gdshader"),
            Self::FocusSpotlight => embed!("focus_spotlight.gdshader"),
            Self::FocusWipe => embed!("focus_wipe.gdshader"),
            Self::FocusWipeMask => embed!("focus_wipe_mask.gdshader"),
            Self::ProjectorBeam => embed!("projector_beam.gdshader"),
            Self::ProjectorDirect => embed!("projector_direct.gdshader"),
            Self::ProjectorDust => embed!("projector_dust.gdshader"),
            Self::ProjectorGate => embed!("projector_gate.gdshader"),
            Self::ProjectorLens => embed!("projector_lens.gdshader"),
        };
        shared(file, || {
            let mut shader = Shader::new_gd();
            shader.set_code(&with_includes(code));
            shader
        })
    }
}

fn with_includes(code: &str) -> String {
    code.lines()
        .map(|line| {
            let file = line.strip_prefix("#include ").map(|quoted| quoted.trim_matches('"'));
            match INCLUDES.iter().find(|(name, _)| Some(*name) == file) {
                Some((_, included)) => with_includes(included),
                None => format!("{line}\n"),
            }
        })
        .collect()
}

/// One resource for all the nodes that use it, for as long as one does. Only its id is kept here,
/// since a `Gd` in a static leaks at exit.
pub fn shared<T: Inherits<Resource>>(key: &'static str, create: impl FnOnce() -> Gd<T>) -> Gd<T> {
    static LIVE: Mutex<BTreeMap<&str, InstanceId>> = Mutex::new(BTreeMap::new());
    let mut live = LIVE.lock().unwrap_or_else(PoisonError::into_inner);
    let resource = live.get(key).and_then(|&id| Gd::try_from_instance_id(id).ok()).unwrap_or_else(create);
    live.insert(key, resource.instance_id());
    resource
}
