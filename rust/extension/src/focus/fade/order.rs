//! What was asked of a scene change, and what it holds meanwhile.

use godot::classes::Tween;
use godot::classes::tween::{EaseType, TransitionType};
use godot::global::{Error, error_string};
use godot::prelude::*;
use limelight_core::focus::transition::{ChangeId, Easing, Pace};

use super::load::{self, BackgroundLoad};
use super::signals::CutFade;
use super::swap::current_scene;
use crate::runtime::Held;

pub enum Destination {
    Path(GString),
    Packed(Option<Gd<PackedScene>>),
    CurrentScene,
    /// A value that is neither a path nor a scene.
    Other(Variant),
}

/// One call's arguments, besides its destination.
#[derive(Default)]
pub struct Order {
    /// The node to replace, and after the swap the one that has. `None` for the current scene.
    pub replaced: Option<InstanceId>,
    /// These are set on the new scene's root.
    pub properties: VarDictionary,
    pub next_target: NodePath,
    /// The length of each half. `None` for the node's own duration.
    pub seconds: Option<f32>,
}

/// A node's properties.
#[derive(Clone)]
pub struct FadeSettings {
    pub pace: Pace,
    pub skips_needless_closing: bool,
    /// Whether a scene change lifts the game's pause.
    pub lifts_pause: bool,
    pub loads_in_background: bool,
    pub loading_scene: Held<PackedScene>,
    pub loading_delay: f32,
    pub layer: i32,
}

/// `curve` is one of Tween's `TRANS_` constants, and `ends` one of its `EASE_` constants. All three have been checked.
pub fn pace(seconds: f32, curve: i32, ends: i32) -> Pace {
    Pace { seconds, easing: Easing(ease, [curve, ends]), settles: false }
}

fn ease(progress: f32, [curve, ends]: [i32; 2]) -> f32 {
    let (curve, ends) = (TransitionType::from_ord(curve), EaseType::from_ord(ends));
    let eased = Tween::interpolate_value(&0.0.to_variant(), &1.0.to_variant(), progress.into(), 1.0, curve, ends);
    eased.try_to().unwrap_or(progress)
}

/// What a scene change holds until it ends.
pub struct RunningChange {
    pub id: ChangeId,
    pub order: Order,
    pub path: GString,
    pub settings: FadeSettings,
    pub load: Option<BackgroundLoad>,
    pub scene: Option<Gd<PackedScene>>,
    /// The fade that this change cut short. Its caller may be about to be freed with the old scene.
    pub cut_fade: Option<CutFade>,
}

/// An error, and the message that names its cause and its fix.
pub struct Refusal {
    pub error: Error,
    pub message: String,
}

impl Refusal {
    fn new(error: Error, message: &str) -> Self {
        Self { error, message: message.into() }
    }

    pub fn of_file(path: &GString, error: Error) -> Self {
        let (scene, fix) = match error {
            Error::ERR_FILE_NOT_FOUND => (format!("\"{path}\""), "Give the path of a scene file."),
            _ if path.is_empty() => ("the packed scene".into(), "Open it in the editor to see what is missing."),
            _ => (format!("\"{path}\""), "Open it in the editor to see what is missing."),
        };
        Self::new(error, &format!("can't change to {scene}: {}. {fix}", error_string(error.ord().into())))
    }

    pub fn of_node() -> Self {
        let message = "can't replace that node. Give one that is in the tree, other than the root and this node.";
        Self::new(Error::ERR_INVALID_PARAMETER, message)
    }
}

impl Destination {
    pub fn of(value: &Variant) -> Self {
        if matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME) {
            return Self::Path(value.stringify());
        }
        match value.try_to() {
            Ok(scene) => Self::Packed(scene),
            Err(_) => Self::Other(value.clone()),
        }
    }

    /// The scene's path, and the scene if it is loaded. Runs users' code.
    pub fn find(self) -> Result<(GString, Option<Gd<PackedScene>>), Refusal> {
        let path = match self {
            Self::Packed(Some(scene)) if scene.can_instantiate() => return Ok((scene.get_path(), Some(scene))),
            Self::Packed(Some(_)) => {
                let message = "can't change to an empty scene. Give a PackedScene with nodes in it.";
                return Err(Refusal::new(Error::ERR_CANT_CREATE, message));
            }
            Self::Packed(None) => {
                let message = "can't change to a null scene. Give a PackedScene with nodes in it.";
                return Err(Refusal::new(Error::ERR_INVALID_PARAMETER, message));
            }
            Self::Other(value) => {
                let message = format!("can't change to {value}. Give the path of a scene file, or a PackedScene.");
                return Err(Refusal::new(Error::ERR_INVALID_PARAMETER, &message));
            }
            Self::CurrentScene => {
                let path = current_scene().map(|scene| scene.get_scene_file_path()).filter(|path| !path.is_empty());
                let message = "can't reload a current scene that came from no file. Change to its PackedScene.";
                path.ok_or_else(|| Refusal::new(Error::ERR_UNCONFIGURED, message))?
            }
            Self::Path(path) => path,
        };
        if load::may_be_a_scene(&path) {
            Ok((path, None))
        } else {
            Err(Refusal::of_file(&path, Error::ERR_FILE_NOT_FOUND))
        }
    }
}
