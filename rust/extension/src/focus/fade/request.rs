//! What was asked of a scene change, and what it holds meanwhile.

use godot::classes::Tween;
use godot::classes::tween::{EaseType, TransitionType};
use godot::global::{Error, error_string};
use godot::prelude::*;
use limelight_core::focus::transition::{ChangeId, Easing, Pace};

use super::load::{self, BackgroundLoad};
use super::signals::Waiters;
use super::swap::current_scene;
use crate::node::Checks;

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
    /// For the new scene's root.
    pub properties: VarDictionary,
    pub next_target: NodePath,
    /// Of each half. `None` for the node's own duration.
    pub seconds: Option<f32>,
}

/// A node's properties.
#[derive(Clone)]
pub struct TransitionSettings {
    pub pace: Pace,
    pub skips_needless_closing: bool,
    /// Whether a scene change lifts the game's pause.
    pub lifts_pause: bool,
    pub loads_in_background: bool,
    pub loading_scene: Option<Gd<PackedScene>>,
    pub loading_delay: f32,
    pub layer: i32,
}

/// `transition` and `ease` are Tween's constants.
pub fn pace(checks: &Checks, seconds: f32, transition: (&'static str, i32), ease: (&'static str, i32)) -> Pace {
    let curve = |progress: f32, [transition, ease]: [i32; 2]| {
        let (transition, ease) = (TransitionType::from_ord(transition), EaseType::from_ord(ease));
        let eased =
            Tween::interpolate_value(&0.0.to_variant(), &1.0.to_variant(), progress.into(), 1.0, transition, ease);
        eased.try_to().unwrap_or(progress)
    };
    let transition = checks.choice(transition.0, transition.1, TransitionType::values());
    let ease = checks.choice(ease.0, ease.1, EaseType::values());
    Pace {
        seconds: checks.duration("the length of a fade", seconds),
        easing: Easing(curve, [transition.ord(), ease.ord()]),
        settles: false,
    }
}

pub struct Request {
    pub id: ChangeId,
    pub order: Order,
    pub path: GString,
    pub settings: TransitionSettings,
    pub load: Option<BackgroundLoad>,
    pub scene: Option<Gd<PackedScene>>,
    /// Of a fade that this change cut short. They may be about to be freed with the old scene.
    pub waiters: Option<Waiters>,
}

/// An error, and the message that names its cause and its fix.
pub struct Refusal(pub Error, pub String);

impl Refusal {
    pub fn of_file(path: &GString, error: Error) -> Self {
        let (scene, fix) = match error {
            Error::ERR_FILE_NOT_FOUND => (format!("\"{path}\""), "Give the path of a scene file."),
            _ if path.is_empty() => ("the packed scene".into(), "Open it in the editor to see what is missing."),
            _ => (format!("\"{path}\""), "Open it in the editor to see what is missing."),
        };
        Self(error, format!("can't change to {scene}: {}. {fix}", error_string(error.ord().into())))
    }

    pub fn of_node() -> Self {
        let message = "can't replace that node. Give one that is in the tree, other than the root and this node.";
        Self(Error::ERR_INVALID_PARAMETER, message.into())
    }
}

impl Destination {
    pub fn of(value: &Variant) -> Self {
        let packed = || value.try_to().ok().map(Self::Packed);
        let is_text = matches!(value.get_type(), VariantType::STRING | VariantType::STRING_NAME);
        is_text.then(|| Self::Path(value.stringify())).or_else(packed).unwrap_or_else(|| Self::Other(value.clone()))
    }

    /// The scene's path, and the scene if it is loaded. Runs users' code.
    pub fn find(self) -> Result<(GString, Option<Gd<PackedScene>>), Refusal> {
        let path = match self {
            Self::Packed(Some(scene)) if scene.can_instantiate() => return Ok((scene.get_path(), Some(scene))),
            Self::Packed(scene) => {
                let (error, kind) =
                    scene.map_or((Error::ERR_INVALID_PARAMETER, "a null"), |_| (Error::ERR_CANT_CREATE, "an empty"));
                return Err(Refusal(
                    error,
                    format!("can't change to {kind} scene. Give a PackedScene with nodes in it."),
                ));
            }
            Self::Other(value) => {
                let message = format!("can't change to {value}. Give the path of a scene file, or a PackedScene.");
                return Err(Refusal(Error::ERR_INVALID_PARAMETER, message));
            }
            Self::CurrentScene => {
                let path = current_scene().map(|scene| scene.get_scene_file_path()).filter(|path| !path.is_empty());
                let message = "can't reload a current scene that came from no file. Change to its PackedScene.";
                path.ok_or_else(|| Refusal(Error::ERR_UNCONFIGURED, message.into()))?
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
