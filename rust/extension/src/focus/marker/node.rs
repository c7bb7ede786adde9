//! The marker's class. It hands its settings to the registry whenever they change.

use godot::classes::notify::NodeNotification;
use godot::classes::{LabelSettings, Texture2D, Viewport};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};

use super::layout::Location;
use super::membership::Membership;
use super::state::{MarkerSettings, MarkerState};
use crate::focus::rules::target_node;
use crate::property::rules::{hint, range, within};
use crate::property::{Checks, InspectorWatch, NodeRef, hide_exactly, properties};
use crate::runtime::{Held, WeakNode, defer_off_main_thread, in_editor, refuse_off_main_thread};

const CLASS: &str = "ScreenFocusMarker";
const NO_POSITION: &str = "Its parent has no position. Make it the child of a Node2D, a Control or a Node3D.";
const OTHER_WORLD: &str = "Distance From is ignored, since it is not in the same kind of world as the marker's parent. \
    Choose a Node3D for a 3D parent, and a Node2D or a Control for a 2D one.";

/// An icon over its parent, which stays at the screen's edge with an arrow while that is out of view.
///
/// Add it as a child of a Node2D, a Control or a Node3D. It floats just above what that draws, is hidden and freed with
/// it, and shows in each view of a split screen. Markers keep off a film's black bars and the Controls in the group
/// `limelight_hud`. Icons that would overlap stand side by side, alike ones merge at the edge, and labels never overlap.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct ScreenFocusMarker {
    properties: Properties,
    membership: Option<Membership>,
    #[init(val = Checks::of_node(CLASS, &base))]
    checks: Checks,
    inspector: InspectorWatch,
    base: Base<Node>,
}

#[godot_api]
impl ScreenFocusMarker {
    /// Where the icon is, in the viewport's 2D units: over its parent, or at the edge. `(0, 0)` if no view shows it. In split screen, see `get_position_in()`.
    #[func(gd_self)]
    fn get_screen_position(this: Gd<Self>) -> Vector2 {
        Self::locate(&this, "get_screen_position", None).position
    }

    /// As `get_screen_position()`, in one view of a split screen.
    #[func(gd_self)]
    fn get_position_in(this: Gd<Self>, viewport: Option<Gd<Viewport>>) -> Vector2 {
        Self::locate(&this, "get_position_in", viewport).position
    }

    /// Whether the marked point is inside the view and, in 3D, in front of the camera.
    #[func(gd_self)]
    fn is_on_screen(this: Gd<Self>) -> bool {
        Self::locate(&this, "is_on_screen", None).is_on_screen
    }

    /// The warnings that the editor shows on this node.
    #[func]
    fn get_setup_warnings(&self) -> PackedStringArray {
        let mut warnings = PackedStringArray::new();
        let lacks_position = self.base().get_parent().is_some() && !self.marks("Node3D") && !self.marks("CanvasItem");
        // The root of a scene gets its real parent only in the game.
        let is_edited_root = in_editor() && self.base().get_owner().is_none();
        if lacks_position && !is_edited_root {
            warnings.push(NO_POSITION);
        }
        if self.properties.max_distance > 0.0 && self.properties.min_distance >= self.properties.max_distance {
            warnings.push("It can never show. Set Min Distance below Max Distance.");
        }
        if self.measures_from_another_world() {
            warnings.push(OTHER_WORLD);
        }
        warnings
    }

    #[func]
    fn _limelight_pass_on_change(&mut self) {
        self.pass_on_change();
    }
}

properties! {
    class ScreenFocusMarker, on_change Self::pass_on_change;

    /// The picture, which looks as it does in a TextureRect. With none, a diamond is drawn. Markers that share one are drawn in one batch.
    var icon: Held<Texture2D> = None;
    /// Tints the icon and the arrow. Its alpha fades the text too.
    var color: Color = Color::WHITE;
    /// The icon's longer side, in the viewport's 2D units. At 0 it suits the screen, and pixel art keeps whole pixels.
    var size: f32 = 0.0, rule range(0.0, 256.0, 1.0).up_to(4096.0).suffix("px");
    /// Shown beside the icon, and translated as a Label's is. In a crowd, the farther label moves, shows only its distance, or waits.
    var text: GString = "";
    /// Shows how far away it is. See `distance_from`.
    var show_distance: bool = false;
    /// The node from which the distance and the range are measured, such as the player. With none it is the camera's node, or the middle of a view that has no camera.
    var distance_from: NodeRef<Node> = None, rule target_node();
    /// The distance's text, in which `{distance}` stands for whole metres. It is translated.
    var distance_format: GString = "{distance} m", shown_if Self::show_distance;
    /// How many of a 2D world's pixels the distance counts as a metre.
    var distance_pixels_per_meter: f32 = 100.0, rule range(0.01, 500.0, 0.01).up_to(1e6).suffix("px"),
        shown_if Self::shows_distance_in_2d;
    /// Replaces the text's font, size, colour and outline, which otherwise follow the project's theme.
    var label_settings: Held<LabelSettings> = None;
    /// Keeps it at the screen's edge, with an arrow, while its parent is out of view.
    var show_off_screen: bool = true;
    /// While it is off nothing is drawn.
    var enabled: bool = true;

    group "Place";
    /// Moves the marked point, in a 3D parent's own coordinates: to a door's handle, say. With either offset set, the icon is on that point, and neither floats above the parent nor makes room for other icons.
    var offset_3d: Vector3 = Vector3::ZERO, rule within(1e6), shown_if Self::may_be_3d;
    /// Moves the icon from the marked point, in the viewport's 2D units. That point is the parent's origin, or a Control's middle.
    var offset: Vector2 = Vector2::ZERO, rule within(1e6);

    group "Range";
    /// It is hidden when nearer than this, in metres or in 2D in pixels. 0 is no limit.
    var min_distance: f32 = 0.0, rule range(0.0, 100.0, 0.01).up_to(1e9);
    /// It is hidden when farther than this, in metres or in 2D in pixels. 0 is no limit.
    var max_distance: f32 = 0.0, rule range(0.0, 1000.0, 0.01).up_to(1e9);
    /// The share of each limit over which it fades.
    var fade_margin: f32 = 0.2, rule range(0.0, 1.0, 0.01);

    group "Occlusion";
    /// Its alpha while a 3D collision shape is in front of it. At 1 no ray is cast.
    var occluded_alpha: f32 = 1.0, rule range(0.0, 1.0, 0.01), shown_if Self::may_be_3d;
    /// The physics layers that can be in front of it. The bodies of its parent and of the camera never count.
    var occlusion_mask: i64 = u32::MAX.into(), rule hint(PropertyHint::LAYERS_3D_PHYSICS, ""), shown_if Self::casts_rays;

    group "Visibility";
    /// Its place among CanvasLayers. The default is over the world and under a HUD.
    var layer: i32 = 0, rule range(-128.0, 128.0, 1.0).or_beyond();
    /// It shows in a view whose Camera3D's cull mask, or in 2D whose canvas cull mask, has one of these layers.
    var visibility_layers: i64 = 1, rule hint(PropertyHint::LAYERS_3D_RENDER, "");
    /// Draws it in the editor, while its parent is in view.
    var editor_preview: bool = true;
}

#[godot_api]
impl INode for ScreenFocusMarker {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE | NodeNotification::EXTENSION_RELOADED => self.join(),
            NodeNotification::EXIT_TREE => self.membership = None,
            NodeNotification::TRANSLATION_CHANGED => self.translate(),
            NodeNotification::PREDELETE => self.release_resources(),
            _ => {}
        }
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        hide_exactly(property, &self.hidden_properties());
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_setup_warnings()
    }
}

impl ScreenFocusMarker {
    fn join(&mut self) {
        if !self.base().is_inside_tree() {
            return;
        }
        self.membership = MarkerState::of(&self.to_gd().upcast(), self.settings()).map(Membership::new);
        if self.membership.is_none() && !in_editor() {
            self.checks.warn_once("parent", || NO_POSITION.into());
        }
    }

    fn translate(&mut self) {
        self.pass_on_change();
        if let Some(membership) = &self.membership
            && godot::init::is_main_thread()
        {
            membership.note_language();
        }
    }

    fn pass_on_change(&mut self) {
        if !self.base().is_inside_tree() || defer_off_main_thread(&self.to_gd(), "_limelight_pass_on_change", &[]) {
            return;
        }
        if let Some(membership) = &self.membership {
            membership.change(self.settings());
        }
        if in_editor() {
            self.inspector.update(self.to_gd().upcast(), self.hidden_properties(), Some(self.get_setup_warnings()));
        }
    }

    /// `method` is the one that asks, for the message if it is refused.
    fn locate(this: &Gd<Self>, method: &'static str, viewport: Option<Gd<Viewport>>) -> Location {
        if refuse_off_main_thread(CLASS, method) {
            return Location::default();
        }
        let viewport = viewport.map(|viewport| viewport.instance_id());
        let locating = this.bind().membership.as_ref().map(|membership| membership.locating(viewport));
        locating.and_then(|locate| locate()).unwrap_or_default()
    }

    fn settings(&self) -> MarkerSettings {
        MarkerSettings {
            is_visible: self.enabled() && (self.editor_preview() || !in_editor()),
            icon: self.icon(),
            color: self.color(),
            size: self.size(),
            text: self.translated(&self.text()),
            distance_format: self.show_distance().then(|| self.translated(&self.distance_format())),
            distance_from: self.checked_distance_from(),
            units_per_meter: if self.marks("Node3D") { 1.0 } else { self.distance_pixels_per_meter() },
            label_settings: self.label_settings(),
            min_distance: self.min_distance(),
            max_distance: self.max_distance(),
            fade_margin: self.fade_margin(),
            offset: self.offset(),
            offset_3d: self.offset_3d(),
            shows_off_screen: self.show_off_screen(),
            occluded_alpha: self.occluded_alpha(),
            occlusion_mask: self.occlusion_mask() as u32,
            visibility_layers: self.visibility_layers() as u32,
            layer: self.layer(),
        }
    }

    fn checked_distance_from(&self) -> WeakNode {
        if self.measures_from_another_world() && !in_editor() {
            self.checks.warn_once("distance_from", || OTHER_WORLD.into());
        }
        self.distance_from()
    }

    fn measures_from_another_world(&self) -> bool {
        let Some(from) = self.distance_from().get::<Node>() else { return false };
        ["Node3D", "CanvasItem"].into_iter().any(|class| self.marks(class) && !from.is_class(class))
    }

    fn translated(&self, text: &GString) -> String {
        if text.is_empty() { String::new() } else { self.base().atr(text).to_string() }
    }

    /// Whether its parent is of this class.
    fn marks(&self, class: &str) -> bool {
        self.base().get_parent().is_some_and(|parent| parent.is_class(class))
    }

    fn may_be_3d(&self) -> bool {
        !self.marks("CanvasItem")
    }

    fn shows_distance_in_2d(&self) -> bool {
        self.show_distance() && !self.marks("Node3D")
    }

    fn casts_rays(&self) -> bool {
        self.may_be_3d() && self.properties.occluded_alpha < 1.0
    }
}
