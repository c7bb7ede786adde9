//! The transition's methods that scripts call.

use godot::prelude::*;
use limelight_core::focus::transition::Goal;

use super::{CLASS, SIGNALS, ScreenFocusTransition};
use crate::focus::fade::{Destination, Driver, FadeHost, Order, any_fade_finished};
use crate::property::PropertiesArgument;
use crate::runtime::{defer_off_main_thread, refuse_off_main_thread};

#[godot_api(secondary)]
impl ScreenFocusTransition {
    /// Changes the current scene to `scene`, a path or a PackedScene. `properties` are set on its root before any `_ready`. Awaiting the call gives its Error once the wipe is open: `ERR_BUSY` if another change has yet to bring in its scene.
    #[func(gd_self)]
    fn change_scene(
        this: Gd<Self>,
        scene: Variant,
        #[opt(default = PropertiesArgument::default())] properties: PropertiesArgument,
    ) -> Signal {
        if defer_off_main_thread(&this, "change_scene", vslice![scene, properties.0]) {
            return any_change_finished(&this);
        }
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
        if defer_off_main_thread(&this, "replace_scene", vslice![node, scene, properties.0]) {
            return any_change_finished(&this);
        }
        // A missing node gets the refusal that the transition itself would get.
        let replaced = node.map_or(this.instance_id(), |node| node.instance_id());
        Self::change(this, Destination::of(&scene), Some(replaced), properties)
    }

    /// As `change_scene()`, to a new copy of the current scene.
    #[func(gd_self)]
    fn reload_scene(
        this: Gd<Self>,
        #[opt(default = PropertiesArgument::default())] properties: PropertiesArgument,
    ) -> Signal {
        if defer_off_main_thread(&this, "reload_scene", vslice![properties.0]) {
            return any_change_finished(&this);
        }
        Self::change(this, Destination::CurrentScene, None, properties)
    }

    /// Closes the wipe, and leaves it shut until `reveal()` or a scene change. Await it.
    #[func(gd_self)]
    fn cover(this: Gd<Self>) -> Signal {
        if defer_off_main_thread(&this, "cover", &[]) {
            return any_fade_finished(&this);
        }
        Driver(this).fade_to(Goal::Cover, None)
    }

    /// Opens the wipe. Await it.
    #[func(gd_self)]
    fn reveal(this: Gd<Self>) -> Signal {
        if defer_off_main_thread(&this, "reveal", &[]) {
            return any_fade_finished(&this);
        }
        Driver(this).fade_to(Goal::Intensity(0.0), None)
    }

    /// How far the wipe has closed, from 0 for open to 1 for shut. Music can be faded by it.
    #[func]
    pub(super) fn get_coverage(&self) -> f32 {
        self.fader.machine().intensity()
    }

    /// Keeps a scene change under cover until `release_scene_change()`: before the swap, or if that is done, before the opening. Holds add up. They lapse if the change fails, or their scene leaves by other means.
    #[func]
    fn hold_scene_change(&mut self) {
        if !defer_off_main_thread(&self.to_gd(), "hold_scene_change", &[]) {
            self.fader().hold();
        }
    }

    /// Ends one `hold_scene_change()`.
    #[func]
    fn release_scene_change(&mut self) {
        if !defer_off_main_thread(&self.to_gd(), "release_scene_change", &[]) {
            self.fader.release(&self.checks);
        }
    }

    /// The warnings that the editor shows on this node.
    #[func]
    pub(super) fn get_setup_warnings(&self) -> PackedStringArray {
        if refuse_off_main_thread(CLASS, "get_setup_warnings") {
            return PackedStringArray::new();
        }
        self.overlay.warnings(&self.overlay_settings())
    }
}

impl ScreenFocusTransition {
    fn change(
        this: Gd<Self>,
        destination: Destination,
        replaced: Option<InstanceId>,
        properties: PropertiesArgument,
    ) -> Signal {
        let next_target = NodePath::from(&this.bind().next_target());
        let order = Order { replaced, properties: properties.0, next_target, seconds: None };
        Driver(this).change_scene(destination, order).answer
    }
}

/// What a call from another thread returns, since its change has yet to begin.
fn any_change_finished(this: &Gd<ScreenFocusTransition>) -> Signal {
    Signal::from_object_signal(this, SIGNALS.change_finished)
}
