//! ScreenFocusTransition: an overlay that is always a wipe, and the fades that move it. This file has its signals and properties.

mod each_frame;
mod fading;
mod methods;

use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{EditorInterface, Texture2D};
use godot::prelude::*;
use godot::register::info::PropertyHint;

use crate::focus::fade::{Fader, SignalNames};
use crate::focus::nap::Nap;
use crate::focus::overlay::effects::{Wipe, WipeShape};
use crate::focus::overlay::{Overlay, OverlaySettings, WipePattern};
use crate::focus::rules::{
    Angle, FadeLength, TweenCurve, TweenEnds, block_size, canvas_layer, length, short_time, target_node,
};
use crate::focus::tracking::Following;
use crate::property::rules::hint;
use crate::property::{Checks, Choice, InspectorWatch, NodeRef, properties};
use crate::render::warm_up::WarmUpTimer;
use crate::runtime::{Held, in_editor};

const CLASS: &str = "ScreenFocusTransition";

const SIGNALS: SignalNames = SignalNames {
    fade_completed: None,
    load_progress: "load_progress",
    covered: "covered",
    change_finished: "finished",
};

/// Changes the scene behind a wipe.
///
/// Add it to a scene or as an autoload, and `await change_scene("res://cave.tscn", {door = "west"})`. It loads in the
/// background, and stops input and freezes the old scene while it closes. Music plays on. One that belongs to the old scene
/// stays until the wipe is open, and then frees itself.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusTransition {
    properties: Properties,
    is_previewing: bool,
    overlay: Overlay,
    #[init(val = Fader::new(&base, 0.0, &SIGNALS))]
    fader: Fader,
    warm_up_timer: WarmUpTimer,
    nap: Nap,
    #[init(val = Checks::of_node(CLASS, &base))]
    checks: Checks,
    inspector: InspectorWatch,
    base: Base<Node>,
}

#[godot_api]
impl ScreenFocusTransition {
    /// The wipe is shut. In a scene change the old scene is still there; see `hold_scene_change()`.
    #[signal]
    fn covered();
    /// The load of a scene change has advanced. `ratio` rises to 1.
    #[signal]
    fn load_progress(ratio: f32);
    /// The new scene's root has entered the tree and has its properties. No `_ready` has run yet.
    #[signal]
    fn scene_entered(scene: Gd<Node>);
    /// A scene change is over. `error` is `OK`, `ERR_SKIP` if it was interrupted before the swap, or why it failed.
    #[signal]
    fn finished(error: i32);
    /// A closing or an opening has ended, or was interrupted.
    #[signal]
    fn fade_finished();
}

properties! {
    class ScreenFocusTransition, on_change Self::wake;

    /// The node that the wipe closes on: a Node2D, a Control or a Node3D. With none it closes on the middle.
    var target: NodeRef<Node> = None, rule target_node();
    /// The path, from the new scene's root, of the node that the wipe opens on. That node becomes `target`.
    var next_target: GString = "", rule hint(PropertyHint::PLACEHOLDER_TEXT, "Player");
    /// The length of the closing, and of the opening.
    var duration: f32 = 0.5, rule FadeLength;
    /// The shape of the hole, or another way to cover the screen.
    var shape: Choice<WipeShape> = WipeShape::Circle;
    /// The hole for `WIPE_MASK`: opaque on transparent, or white on black. It must cover the picture's centre.
    var mask: Held<Texture2D> = None, shown_if Self::uses_mask;
    /// Where the edge of `WIPE_LINE` travels as it covers, in degrees: 0 is to the right, and 90 is down.
    var angle: f32 = 0.0, rule Angle, shown_if Self::uses_angle;
    /// A greyscale picture for `WIPE_GRADIENT`, stretched over the screen. Its darkest parts are covered first.
    var gradient: Held<Texture2D> = None, shown_if Self::uses_gradient;
    /// What `WIPE_GRADIENT` uses when there is no `gradient`.
    var pattern: Choice<WipePattern> = WipePattern::Clouds, shown_if Self::uses_pattern;
    /// Makes `WIPE_GRADIENT` cover the screen in the opposite order.
    var invert: bool = false, shown_if Self::uses_gradient;
    /// The colour that covers the screen.
    var color: Color = Color::BLACK;
    /// Plays the wipe once in the 2D editor.
    button preview_button: "Preview", icon "Play", press Self::press_preview;

    group "Edge";
    /// The width of the soft edge, in pixels of a screen whose shorter side is 1080. At 0 the edge is crisp.
    var softness: f32 = 0.0, rule length(500.0, 0.1), shown_if Self::has_edge;
    /// The width of a rim along the edge, in the same pixels.
    var border: f32 = 0.0, rule length(200.0, 0.1), shown_if Self::has_edge;
    /// The colour of the rim.
    var border_color: Color = Color::WHITE, shown_if Self::has_edge;
    /// The side of a pixel-art game's pixel, in the viewport's 2D units. Above 0 the wipe is drawn in whole ones.
    var pixel_size: f32 = 0.0, rule block_size(), shown_if Self::has_edge;

    group "Easing", prefix "easing_";
    /// The curve of each half: one of Tween's `TRANS_` constants.
    var easing_curve: i32 = TransitionType::SINE.ord(), rule TweenCurve;
    /// Which ends of each half are eased: one of Tween's `EASE_` constants.
    var easing_ends: i32 = EaseType::IN_OUT.ord(), rule TweenEnds;

    group "Loading";
    /// Loads a scene file on another thread while the wipe closes. Otherwise, and where there are no threads, it loads under cover.
    var load_in_background: bool = true;
    /// Fades in over the shut wipe if a change has to wait. A progress bar in it follows the load.
    var loading_scene: Held<PackedScene> = None;
    /// How long a wait must be before `loading_scene` shows.
    var loading_delay: f32 = 0.25, rule short_time(0.01, 3600.0), shown_if Self::has_loading_scene;

    group "While Covered";
    /// Keeps input from the game, also from scripts that poll `Input`. The game is told that held keys are released, and afterwards that they are pressed again.
    var block_input: bool = true;
    /// Freezes the outgoing scene and the physics until the wipe opens, when the game and its input run again. Sound plays on, and the tree is not paused.
    var pause_while_covered: bool = true;
    /// The wipe's place among CanvasLayers. The default covers any usual HUD. Above 1024 it covers embedded dialogs too.
    var layer: i32 = 128, rule canvas_layer();
}

/// The properties, handed to the overlay as values.
impl ScreenFocusTransition {
    fn wipe(&self) -> Wipe {
        Wipe {
            shape: self.shape(),
            mask: self.mask(),
            angle: self.angle(),
            gradient: self.gradient(),
            pattern: self.pattern(),
            invert: self.invert(),
            color: self.color(),
            softness: self.softness(),
            border: self.border(),
            border_color: self.border_color(),
            pixel_size: self.pixel_size(),
            label_prefix: "",
        }
    }

    fn overlay_settings(&self) -> OverlaySettings {
        let intensity = self.get_coverage();
        // A 3D character's origin is at its feet, so the wipe closes on its box.
        let uses_bounds = intensity > 0.0 && self.target().get::<Node3D>().is_some();
        let following = Following { uses_bounds, ..Following::of(self.target().0) };
        OverlaySettings::new(Some(Box::new(self.wipe())), intensity, following, self.layer())
    }
}

/// The inspector.
impl ScreenFocusTransition {
    fn uses_mask(&self) -> bool {
        self.shape() == WipeShape::Mask
    }

    fn uses_angle(&self) -> bool {
        self.shape() == WipeShape::Line
    }

    fn uses_gradient(&self) -> bool {
        self.shape() == WipeShape::Gradient
    }

    fn uses_pattern(&self) -> bool {
        self.uses_gradient() && self.gradient().is_none()
    }

    fn has_edge(&self) -> bool {
        self.shape().has_edge()
    }

    fn has_loading_scene(&self) -> bool {
        self.loading_scene().is_some()
    }

    fn press_preview(&mut self) {
        if in_editor() {
            EditorInterface::singleton().call_deferred("set_main_screen_editor", vslice!["2D"]);
            self.is_previewing = true;
            self.base_mut().call_deferred("cover", &[]);
        }
    }
}
