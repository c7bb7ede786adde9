//! ScreenFocusMarker, which hands its settings to `markers` when they change.

use godot::classes::notify::NodeNotification;
use godot::classes::{LabelSettings, Texture2D, Viewport};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::focus::markers::{Marker, MarkerSettings, Membership};
use crate::node::{Checks, hide, in_editor, inapplicable, release_later};
use crate::render::vector2;

const NO_POSITION: &str = "Its parent has no position. Make it the child of a Node2D, a Control or a Node3D.";

/// Declares the class with a setter for each property that passes the change on, since nothing reads them on a frame.
macro_rules! marker_class {
    ($(#[$($help:tt)*])* struct $class:ident { $($(#[$($attribute:tt)*])* $name:ident: $type:ty = $default:expr,)+ } impl { $($members:tt)* }) => {
        pastey::paste! {
            $(#[$($help)*])*
            #[derive(GodotClass)]
            #[class(tool, init, base = Node)]
            pub struct $class {
                $($(#[$($attribute)*])* #[var(set)] #[init(val = $default)] $name: $type,)+
                membership: Option<Membership>,
                /// What the inspector's list of fields was last made for.
                shown_fields: (bool, bool),
                #[init(val = Checks::of_node("ScreenFocusMarker", &base))]
                checks: Checks,
                base: Base<Node>,
            }

            #[godot_api]
            impl $class {
                $($members)*

                $(#[func]
                fn [<set_ $name>](&mut self, value: $type) {
                    if self.$name != value {
                        release_later(std::mem::replace(&mut self.$name, value).to_variant());
                        self.pass_on_change();
                    }
                })+
            }
        }
    };
}

marker_class! {
    /// An icon over its parent, which stays at the screen's edge with an arrow while that is out of view.
    ///
    /// Add it as a child of a Node2D, a Control or a Node3D. It is hidden and freed with that, and shows in each view of
    /// a split screen. At the edge, markers slide apart or merge, and keep off the Controls in the group `limelight_hud`.
    struct ScreenFocusMarker {
        /// The picture. With none, a diamond is drawn. Markers that share one are drawn in one batch.
        #[export]
        icon: Option<Gd<Texture2D>> = None,
        /// Tints the icon and the arrow. Its alpha fades the text too.
        #[export]
        color: Color = Color::WHITE,
        /// The icon's longer side, in the viewport's 2D units. At 0 it suits the screen, and pixel art keeps whole pixels.
        #[export(range = (0.0, 256.0, 1.0, or_greater, suffix = "px"))]
        size: f32 = 0.0,
        /// Shown under the icon, and translated as a Label's is.
        #[export]
        text: GString = GString::new(),
        /// Shows how far it is from the camera. In 2D, from the middle of the view.
        #[export]
        show_distance: bool = false,
        /// The distance's text, in which `{distance}` stands for whole metres. It is translated.
        #[export]
        distance_format: GString = GString::from("{distance} m"),
        /// How many of a 2D world's pixels the distance counts as a metre.
        #[export(range = (0.01, 500.0, 0.01, or_greater, suffix = "px"))]
        distance_pixels_per_meter: f32 = 100.0,
        /// Replaces the text's font, size, colour and outline, which otherwise follow the project's theme.
        #[export]
        label_settings: Option<Gd<LabelSettings>> = None,
        /// Keeps it at the screen's edge, with an arrow, while its parent is out of view.
        #[export]
        show_off_screen: bool = true,
        /// While it is off nothing is drawn.
        #[export]
        enabled: bool = true,

        /// Moves the marked point, in a 3D parent's own coordinates: from a character's feet to over its head, say.
        #[export_group(name = "Place")]
        #[export]
        offset_3d: Vector3 = Vector3::ZERO,
        /// Moves the icon on the screen, in the viewport's 2D units.
        #[export]
        offset: Vector2 = Vector2::ZERO,

        /// It is hidden when nearer than this, in metres or in 2D in pixels. 0 is no limit.
        #[export_group(name = "Range")]
        #[export(range = (0.0, 100.0, 0.01, or_greater))]
        min_distance: f32 = 0.0,
        /// It is hidden when farther than this, in metres or in 2D in pixels. 0 is no limit.
        #[export(range = (0.0, 1000.0, 0.01, or_greater))]
        max_distance: f32 = 0.0,
        /// The share of each limit over which it fades.
        #[export(range = (0.0, 1.0, 0.01))]
        fade_margin: f32 = 0.2,

        /// Its alpha while a 3D collision shape is in front of it. At 1 no ray is cast.
        #[export_group(name = "Occlusion")]
        #[export(range = (0.0, 1.0, 0.01))]
        occluded_alpha: f32 = 1.0,
        /// The physics layers that can be in front of it. The bodies of its parent and of the camera never count.
        #[export(flags_3d_physics)]
        occlusion_mask: i64 = u32::MAX.into(),

        /// Its place among CanvasLayers. The default is over the world and under a HUD.
        #[export_group(name = "Visibility")]
        #[export(range = (-128.0, 128.0, or_greater, or_less))]
        layer: i32 = 0,
        /// It shows in a view whose Camera3D's cull mask, or in 2D whose canvas cull mask, has one of these layers.
        #[export(flags_3d_render)]
        visibility_layers: i64 = 1,
        /// Draws it in the editor, while its parent is in view.
        #[export]
        editor_preview: bool = true,
    }

    impl {
        /// Where the icon is, in the viewport's 2D units: on its parent, or at the edge. `(0, 0)` if no view shows it. In split screen, see `get_position_in()`.
        #[func]
        fn get_screen_position(&self) -> Vector2 {
            self.locate(None).unwrap_or_default().0
        }

        /// As `get_screen_position()`, in one view of a split screen.
        #[func]
        fn get_position_in(&self, viewport: Option<Gd<Viewport>>) -> Vector2 {
            self.locate(viewport).unwrap_or_default().0
        }

        /// Whether the marked point is inside the view and, in 3D, in front of the camera.
        #[func]
        fn is_on_screen(&self) -> bool {
            self.locate(None).unwrap_or_default().1
        }

        /// The warnings that the editor shows on this node.
        #[func]
        fn get_setup_warnings(&self) -> PackedStringArray {
            let has_no_position = self.base().get_parent().is_some_and(|parent| !parent.is_class("Node3D") && !parent.is_class("CanvasItem"));
            let warnings = [
                // As the root of its own scene, it gets its parent later.
                (has_no_position && !(in_editor() && self.base().get_owner().is_none()), NO_POSITION),
                (self.max_distance > 0.0 && self.min_distance >= self.max_distance, "It can never show. Set Min Distance below Max Distance."),
            ];
            warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| GString::from(warning)).collect()
        }
    }
}

#[godot_api]
impl INode for ScreenFocusMarker {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE | NodeNotification::EXTENSION_RELOADED if self.base().is_inside_tree() => {
                self.membership = Marker::of(&self.to_gd().upcast(), self.settings()).map(Membership::new);
                if self.membership.is_none() && !in_editor() {
                    self.checks.warn_once("parent", || NO_POSITION.into());
                }
            }
            NodeNotification::EXIT_TREE => {
                release_later(self.icon.to_variant());
                self.membership = None;
            }
            NodeNotification::TRANSLATION_CHANGED => self.pass_on_change(),
            NodeNotification::PREDELETE => release_later(self.icon.take().to_variant()),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let parent_is = |class| self.base().get_parent().is_some_and(|parent| parent.is_class(class));
        let hidden = inapplicable(&[
            ("distance_", self.show_distance),
            ("distance_pixels", !parent_is("Node3D")),
            ("offset_3d", !parent_is("CanvasItem")),
            ("occlu", !parent_is("CanvasItem")),
            ("occlusion_mask", self.occluded_alpha < 1.0),
        ]);
        hide(property, &hidden);
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

impl ScreenFocusMarker {
    fn locate(&self, viewport: Option<Gd<Viewport>>) -> Option<(Vector2, bool)> {
        self.membership.as_ref()?.locate(viewport.map(|viewport| viewport.instance_id()))
    }

    fn pass_on_change(&mut self) {
        self.membership.iter().for_each(|membership| membership.change(self.settings()));
        if in_editor() {
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
            let shown = (self.show_distance, self.occluded_alpha < 1.0);
            if std::mem::replace(&mut self.shown_fields, shown) != shown {
                self.base_mut().call_deferred("notify_property_list_changed", &[]);
            }
        }
    }

    fn settings(&self) -> MarkerSettings {
        let checks = &self.checks;
        let translated =
            |text: &GString| if text.is_empty() { String::new() } else { self.base().atr(text).to_string() };
        let is_3d = self.base().get_parent().is_some_and(|parent| parent.is_class("Node3D"));
        MarkerSettings {
            is_visible: self.enabled && (self.editor_preview || !in_editor()),
            icon: self.icon.clone(),
            color: checks.color("color", self.color),
            size: checks.number("size", self.size, 0.0..=4096.0),
            text: translated(&self.text),
            distance_format: self.show_distance.then(|| translated(&self.distance_format)),
            units_per_meter: if is_3d {
                1.0
            } else {
                checks.number("distance_pixels_per_meter", self.distance_pixels_per_meter, 0.01..=1e6)
            },
            label_settings: self.label_settings.clone(),
            min_distance: checks.number("min_distance", self.min_distance, 0.0..=1e9),
            max_distance: checks.number("max_distance", self.max_distance, 0.0..=1e9),
            fade_margin: checks.number("fade_margin", self.fade_margin, 0.0..=1.0),
            offset: vector2(checks.vector("offset", self.offset, 1e6)),
            offset_3d: Vector3::from_array(
                self.offset_3d.to_array().map(|part| checks.number("offset_3d", part, -1e6..=1e6)),
            ),
            shows_off_screen: self.show_off_screen,
            occluded_alpha: checks.number("occluded_alpha", self.occluded_alpha, 0.0..=1.0),
            occlusion_mask: self.occlusion_mask as u32,
            visibility_layers: self.visibility_layers as u32,
            layer: self.layer,
        }
    }
}
