//! ScreenFocusTransition: an overlay that is always a wipe, and the fades that move it.

use godot::classes::notify::NodeNotification;
use godot::classes::tween::{EaseType, TransitionType};
use godot::classes::{EditorInterface, Texture2D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use limelight_core::focus::transition::{Goal, Pace};

use crate::focus::fade::{
    CoverSettings, Destination, Driver, Host, Order, SignalNames, Transition, TransitionSettings, pace,
};
use crate::focus::input::Claim;
use crate::focus::overlay::effects::Effect;
use crate::focus::overlay::effects::wipe::{Wipe, WipePattern, WipeShape};
use crate::focus::overlay::{DIALOG_LAYER, Overlay, OverlaySettings};
use crate::focus::relay::NOTIFICATION_PREDELETE_CLEANUP;
use crate::focus::tracking::Following;
use crate::node::{
    Checks, Choice, Held, InspectorWatch, Lifecycle, PropertiesArgument, UserCalls, WeakNode, hide, in_editor,
    lifecycle, register_enum, step,
};

const SIGNALS: SignalNames = SignalNames {
    fade_completed: None,
    load_progress: "load_progress",
    covered: "covered",
    change_finished: "finished",
};

pub fn register_enums() {
    register_enum::<ScreenFocusTransition, WipeShape>();
    register_enum::<ScreenFocusTransition, WipePattern>();
}

/// Changes the scene behind a wipe.
///
/// Add it to a scene or as an autoload, and `await change_scene("res://cave.tscn", {door = "west"})`. It loads in the
/// background, and stops input and freezes the old scene while it closes. Music plays on. One that belongs to the old scene
/// stays until the wipe is open, and then frees itself.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusTransition {
    /// The node that the wipe closes on: a Node2D, a Control or a Node3D. With none it closes on the middle.
    #[export]
    #[var(get, set, hint = NODE_TYPE, hint_string = "Node2D,Control,Node3D")]
    target: PhantomVar<Option<Gd<Node>>>,
    /// The path, from the new scene's root, of the node that the wipe opens on. That node becomes `target`.
    #[export(placeholder = "Player")]
    next_target: GString,
    /// The length of the closing, and of the opening.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.5)]
    duration: f32,
    /// The shape of the hole, or another way to cover the screen.
    #[export]
    #[var(get)]
    shape: Choice<WipeShape>,
    /// The hole for `WIPE_MASK`: opaque on transparent, or white on black. It must cover the picture's centre.
    #[export]
    mask: Held<Texture2D>,
    /// Where the edge of `WIPE_LINE` travels as it covers, in degrees: 0 is to the right, and 90 is down.
    #[export(range = (-180.0, 180.0, 0.1, or_greater, or_less, degrees))]
    angle: f32,
    /// A greyscale picture for `WIPE_GRADIENT`, stretched over the screen. Its darkest parts are covered first.
    #[export]
    gradient: Held<Texture2D>,
    /// What `WIPE_GRADIENT` uses when there is no `gradient`.
    #[export]
    #[var(get)]
    pattern: Choice<WipePattern>,
    /// Makes `WIPE_GRADIENT` cover the screen in the opposite order.
    #[export]
    invert: bool,
    /// The colour that covers the screen.
    #[export]
    #[init(val = Color::BLACK)]
    color: Color,
    /// Plays the wipe once in the 2D editor.
    #[export_tool_button(fn = Self::press_preview, name = "Preview", icon = "Play")]
    preview_button: PhantomVar<Callable>,

    /// The width of the soft edge, in pixels of a screen whose shorter side is 1080. At 0 the edge is crisp.
    #[export_group(name = "Edge")]
    #[export(range = (0.0, 500.0, 0.1, or_greater, suffix = "px"))]
    softness: f32,
    /// The width of a rim along the edge, in the same pixels.
    #[export(range = (0.0, 200.0, 0.1, or_greater, suffix = "px"))]
    border: f32,
    /// The colour of the rim.
    #[export]
    #[init(val = Color::WHITE)]
    border_color: Color,
    /// The side of a pixel-art game's pixel, in the viewport's 2D units. Above 0 the wipe is drawn in whole ones.
    #[export(range = (0.0, 32.0, 0.01, or_greater, suffix = "px"))]
    pixel_size: f32,

    /// The curve of each half: one of Tween's `TRANS_` constants.
    #[export_group(name = "Easing", prefix = "easing_")]
    #[export]
    #[var(hint = ENUM, hint_string = "Linear,Sine,Quint,Quart,Quad,Expo,Elastic,Cubic,Circ,Bounce,Back,Spring")]
    #[init(val = TransitionType::SINE.ord())]
    easing_curve: i32,
    /// Which ends of each half are eased: one of Tween's `EASE_` constants.
    #[export]
    #[var(hint = ENUM, hint_string = "In,Out,In Out,Out In")]
    #[init(val = EaseType::IN_OUT.ord())]
    easing_ends: i32,

    /// Loads a scene file on another thread while the wipe closes. Otherwise, and where there are no threads, it loads under cover.
    #[export_group(name = "Loading")]
    #[export]
    #[init(val = true)]
    load_in_background: bool,
    /// Fades in over the shut wipe if a change has to wait. A progress bar in it follows the load.
    #[export]
    loading_scene: Held<PackedScene>,
    /// How long a wait must be before `loading_scene` shows.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.25)]
    loading_delay: f32,

    /// Keeps input from the game, also from scripts that poll `Input`. The game is told that held keys are released, and afterwards that they are pressed again.
    #[export_group(name = "While Covered")]
    #[export]
    #[init(val = true)]
    block_input: bool,
    /// Freezes the outgoing scene and the physics until the wipe opens, when the game and its input run again. Sound plays on, and the tree is not paused.
    #[export]
    #[init(val = true)]
    pause_while_covered: bool,
    /// The wipe's place among CanvasLayers. The default covers any usual HUD. Above 1024 it covers embedded dialogs too.
    #[export(range = (-128.0, 128.0, or_greater, or_less))]
    #[init(val = 128)]
    layer: i32,

    target_node: WeakNode,
    is_previewing: bool,
    overlay: Overlay,
    #[init(val = Transition::new(&base, 0.0, &SIGNALS))]
    transition: Transition,
    #[init(val = Checks::of_node("ScreenFocusTransition", &base))]
    checks: Checks,
    watch: InspectorWatch,
    base: Base<Node>,
}

#[godot_api]
impl INode for ScreenFocusTransition {
    fn on_notification(&mut self, what: NodeNotification) {
        match lifecycle(self, what.into()) {
            Some(Lifecycle::Start) => {
                let reads_screen = |id| {
                    let this = Gd::<Self>::try_from_instance_id(id).ok();
                    this.is_some_and(|this| this.bind().overlay.reads_screen(&this.bind().overlay_settings()))
                };
                self.overlay.enter_tree(&self.to_gd().upcast(), reads_screen);
                self.transition.enter_tree();
                Claim::prepare();
            }
            Some(Lifecycle::Stop) => {
                self.overlay.exit_tree();
                self.transition.exit_tree();
            }
            None if i32::from(what) == NOTIFICATION_PREDELETE_CLEANUP => {
                let node = self.base().clone().upcast();
                self.transition.end(&node);
            }
            None if what == NodeNotification::PREDELETE => {
                // Their scripts may call the node, so they must go while it is still whole.
                let resources = (self.mask.0.take(), self.gradient.0.take(), self.overlay.take_resources());
                let _reentrant = self.base_mut();
                drop(resources);
            }
            None => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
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

    /// Changes the current scene to `scene`, a path or a PackedScene. `properties` are set on its root before any `_ready`. Awaiting the call gives its Error once the wipe is open: `ERR_BUSY` if another change has yet to bring in its scene.
    #[func(gd_self)]
    fn change_scene(
        this: Gd<Self>,
        scene: Variant,
        #[opt(default = PropertiesArgument::default())] properties: PropertiesArgument,
    ) -> Signal {
        Self::change(this, Destination::of(&scene), None, properties)
    }

    /// As `change_scene()`, for any node, such as a level under a lasting main scene. The new scene takes its place among its siblings, and `node` is freed.
    #[func(gd_self)]
    fn replace_scene(
        this: Gd<Self>,
        node: Option<Gd<Node>>,
        scene: Variant,
        #[opt(default = PropertiesArgument::default())] properties: PropertiesArgument,
    ) -> Signal {
        // A missing node is refused as this one would be.
        let replaced = node.map_or(this.instance_id(), |node| node.instance_id());
        Self::change(this, Destination::of(&scene), Some(replaced), properties)
    }

    /// As `change_scene()`, to a new copy of the current scene.
    #[func(gd_self)]
    fn reload_scene(
        this: Gd<Self>,
        #[opt(default = PropertiesArgument::default())] properties: PropertiesArgument,
    ) -> Signal {
        Self::change(this, Destination::CurrentScene, None, properties)
    }

    /// Closes the wipe, and leaves it shut until `reveal()` or a scene change. Await it.
    #[func(gd_self)]
    fn cover(this: Gd<Self>) -> Signal {
        Driver(this).fade_to(Goal::Cover, None)
    }

    /// Opens the wipe. Await it.
    #[func(gd_self)]
    fn reveal(this: Gd<Self>) -> Signal {
        Driver(this).fade_to(Goal::Intensity(0.0), None)
    }

    /// How far the wipe has closed, from 0 for open to 1 for shut. Music can be faded by it.
    #[func]
    fn get_coverage(&self) -> f32 {
        self.transition.machine().intensity()
    }

    /// Keeps a scene change under cover until `release_scene_change()`: before the swap, or if that is done, before the opening. Holds add up. They lapse if the change fails, or their scene leaves by other means.
    #[func]
    fn hold_scene_change(&mut self) {
        self.transition.hold();
    }

    /// Ends one `hold_scene_change()`.
    #[func]
    fn release_scene_change(&mut self) {
        self.transition.release(&self.checks);
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        self.overlay.warnings(&self.overlay_settings(), &self.checks).into_iter().map(GString::from).collect()
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node>> {
        self.target_node.get()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node>>) {
        self.target_node = WeakNode::new(target.as_ref());
    }

    #[func]
    fn get_shape(&self) -> Choice<WipeShape> {
        self.shape
    }

    #[func]
    fn get_pattern(&self) -> Choice<WipePattern> {
        self.pattern
    }

    #[func(gd_self)]
    fn _limelight_tick(mut this: Gd<Self>) {
        if this.bind_mut().overlay.warm_up_reminder.is_due() {
            this.bind().overlay.warm_up(Some(&this.bind().wipe()), None);
        }
        if !this.bind().needs_tick() {
            return;
        }
        Driver(this.clone()).tick();
        if step(&mut this, Self::tick) == Some(true) {
            Self::show(&mut this, false);
        }
    }

    #[func(gd_self)]
    fn _limelight_pre_draw(mut this: Gd<Self>) {
        Self::show(&mut this, true);
    }
}

impl ScreenFocusTransition {
    fn change(
        this: Gd<Self>,
        destination: Destination,
        replaced: Option<InstanceId>,
        properties: PropertiesArgument,
    ) -> Signal {
        let next_target = NodePath::from(&this.bind().next_target);
        Driver(this)
            .change_scene(destination, Order { replaced, properties: properties.0, next_target, seconds: None })
            .1
    }

    fn wipe(&self) -> Wipe {
        let Self { shape, angle, pattern, invert, color, softness, border, border_color, pixel_size, .. } = *self;
        let (mask, gradient) = (self.mask.0.clone(), self.gradient.0.clone());
        Wipe { shape, mask, angle, gradient, pattern, invert, color, softness, border, border_color, pixel_size }
    }

    fn overlay_settings(&self) -> OverlaySettings {
        let intensity = self.transition.machine().intensity();
        // A 3D character's origin is at its feet.
        let uses_bounds = intensity > 0.0 && self.target_node.get::<Node3D>().is_some();
        OverlaySettings::new(
            Some(Box::new(self.wipe())),
            intensity,
            Following { uses_bounds, ..Following::of(self.target_node.0) },
            self.layer,
        )
    }

    /// The starts of their names.
    fn hidden_properties(&self) -> Vec<&'static str> {
        self.wipe()
            .hidden_settings()
            .into_iter()
            .chain(self.loading_scene.0.is_none().then_some("loading_delay"))
            .collect()
    }

    fn press_preview(&mut self) {
        if in_editor() {
            EditorInterface::singleton().call_deferred("set_main_screen_editor", vslice!["2D"]);
            self.is_previewing = true;
            self.base_mut().call_deferred("cover", &[]);
        }
    }

    fn needs_tick(&self) -> bool {
        self.transition.needs_tick(true) || in_editor()
    }

    /// Returns whether to draw now.
    fn tick(&mut self, calls: &mut UserCalls) -> bool {
        if in_editor() {
            if self.get_coverage() >= 1.0 && std::mem::take(&mut self.is_previewing) {
                self.base_mut().call_deferred("reveal", &[]);
            }
            let warnings = self.watch.warnings_are_due().then(|| self.get_setup_warnings());
            self.watch.update(self.to_gd().upcast(), self.hidden_properties(), warnings);
        }
        let mut following = self.overlay_settings().following;
        following.followed.retain(|_| self.transition.machine().covers());
        self.overlay.tick(&following, calls)
    }

    fn show(this: &mut Gd<Self>, is_pre_draw: bool) {
        let is_drawn = step(this, |node, calls| {
            node.overlay.note_draw(is_pre_draw);
            let is_drawn = node.get_coverage() > 0.0;
            if is_drawn {
                node.overlay.read(&node.overlay_settings(), true, calls);
            } else {
                node.overlay.hide();
                // Once it is open, a target that has gone leaves no place behind.
                node.target_node.0.take_if(|id| !id.lookup_validity());
            }
            is_drawn
        });
        if is_drawn == Some(true) {
            step(this, |node, _| {
                let settings = node.overlay_settings();
                node.overlay
                    .track(&settings, true, &node.checks)
                    .map(|screen| node.overlay.draw(&settings, &screen, &node.checks))
            });
        }
    }
}

impl Host for ScreenFocusTransition {
    fn transition(&mut self) -> &mut Transition {
        &mut self.transition
    }

    fn checks(&self) -> &Checks {
        &self.checks
    }

    fn transition_settings(&self, _seconds: Option<f32>) -> TransitionSettings {
        let (curve, ends) = (("easing_curve", self.easing_curve), ("easing_ends", self.easing_ends));
        TransitionSettings {
            pace: Pace { settles: !in_editor(), ..pace(&self.checks, self.duration, curve, ends) },
            lifts_pause: true,
            skips_needless_closing: true,
            loads_in_background: self.load_in_background,
            loading_scene: self.loading_scene.0.clone(),
            loading_delay: self.checks.number("loading_delay", self.loading_delay, 0.0..=3600.0),
            layer: self.layer,
        }
    }

    fn cover_settings(&self) -> Option<CoverSettings> {
        Some(CoverSettings {
            viewport: self.overlay.viewport()?,
            blocks_input: self.block_input,
            freezes: self.pause_while_covered,
            covers_dialogs: self.layer > DIALOG_LAYER,
        })
    }

    fn forget_targets(&mut self, is_gone: &dyn Fn(InstanceId) -> bool) {
        self.target_node.0.take_if(|&mut id| is_gone(id));
    }

    fn open_on(&mut self, next_target: &NodePath, node: Option<Gd<Node>>) {
        if !next_target.is_empty() {
            self.target_node = WeakNode::new(node.as_ref());
        }
        if !next_target.is_empty() && node.is_none() {
            self.checks.warn_once("next_target", || {
                format!("the new scene has no \"{next_target}\", so the wipe opens on the middle. Give a path from the scene's root.")
            });
        }
        self.overlay.tracker.restart();
    }
}
