//! One marker: its settings, what it marks, and what it keeps for each view.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::{CanvasItem, Control, LabelSettings, Texture2D, Viewport};
use godot::prelude::*;

use super::figure::{Figure, Measurer};
use super::in_view::InViews;
use super::sheet::Stacking;
use crate::focus::tracking::World;
use crate::runtime::{Held, UserCalls, WeakNode};

/// An icon floats again once its offsets have been 0 for this long. An animation may only pass through 0.
const SECONDS_BEFORE_FLOATING: f32 = 0.25;

/// The node's checked properties. Lengths on the screen are in the viewport's 2D units, and distances in the world's own.
pub struct MarkerSettings {
    pub is_visible: bool,
    pub icon: Held<Texture2D>,
    pub color: Color,
    /// 0 stands for a size that suits the screen.
    pub size: f32,
    /// It has been translated, and so has `distance_format`.
    pub text: String,
    /// `None` shows no distance.
    pub distance_format: Option<String>,
    pub distance_from: WeakNode,
    pub units_per_meter: f32,
    pub label_settings: Held<LabelSettings>,
    pub min_distance: f32,
    pub max_distance: f32,
    pub fade_margin: f32,
    pub offset: Vector2,
    pub offset_3d: Vector3,
    pub shows_off_screen: bool,
    pub occluded_alpha: f32,
    pub occlusion_mask: u32,
    pub visibility_layers: u32,
    pub layer: i32,
}

impl MarkerSettings {
    pub fn has_text(&self) -> bool {
        !self.text.is_empty() || self.distance_format.is_some()
    }

    fn has_offset(&self) -> bool {
        self.offset != Vector2::ZERO || self.offset_3d != Vector3::ZERO
    }
}

/// The marker's parent, which lives for at least as long as the marker is in the tree.
pub enum Marked {
    Spatial(Gd<Node3D>),
    Item {
        item: Gd<CanvasItem>,
        /// The same item, if it is a Control.
        control: Option<Gd<Control>>,
        /// The number of the CanvasLayer that it is in, if it is in one.
        layer: Option<i32>,
    },
}

impl Marked {
    fn of(parent: Gd<Node>) -> Option<Self> {
        let item = match parent.try_cast::<CanvasItem>() {
            Ok(item) => item,
            Err(parent) => return Some(Self::Spatial(parent.try_cast().ok()?)),
        };
        let layer = item.get_canvas_layer_node().filter(|layer| layer.get_viewport() == item.get_viewport());
        Some(Self::Item { control: item.clone().try_cast().ok(), layer: layer.map(|layer| layer.get_layer()), item })
    }

    pub fn id(&self) -> InstanceId {
        match self {
            Self::Spatial(node) => node.instance_id_unchecked(),
            Self::Item { item, .. } => item.instance_id_unchecked(),
        }
    }

    pub fn object(&self) -> Gd<Object> {
        match self {
            Self::Spatial(node) => node.clone().upcast(),
            Self::Item { item, .. } => item.clone().upcast(),
        }
    }

    pub fn is_visible(&self) -> bool {
        match self {
            Self::Spatial(node) => node.is_visible_in_tree(),
            Self::Item { item, .. } => item.is_visible_in_tree(),
        }
    }
}

/// Where a marker belongs.
#[derive(Clone, Copy, PartialEq)]
pub struct Home {
    /// The viewport that it is in.
    pub viewport: InstanceId,
    /// `None` in a CanvasLayer, which no other viewport draws.
    pub world: Option<World>,
}

impl Home {
    pub fn with_viewport(self) -> Option<(Self, Gd<Viewport>)> {
        Some((self, Gd::try_from_instance_id(self.viewport).ok()?))
    }
}

pub type SharedMarker = Rc<RefCell<MarkerState>>;
pub type WeakMarker = Weak<RefCell<MarkerState>>;

pub struct MarkerState {
    /// A marker that came later has a higher one, and is drawn over the others of its icon.
    pub serial: u32,
    pub settings: MarkerSettings,
    pub marked: Marked,
    pub home: Home,
    pub figure: Figure,
    seconds_until_floating: f32,
    /// Markers of one kind merge at the edge.
    pub kind: u32,
    /// The index of its icon in `Styles::icons`.
    pub icon: Option<usize>,
    pub in_views: InViews,
}

impl MarkerState {
    /// `None` unless the node's parent has a position.
    pub fn of(node: &Gd<Node>, settings: MarkerSettings) -> Option<Self> {
        let marked = Marked::of(node.get_parent()?)?;
        let world = match marked {
            Marked::Spatial(_) => Some(World::Solid),
            Marked::Item { layer, .. } => layer.is_none().then_some(World::Flat),
        };
        Some(Self {
            serial: 0,
            settings,
            marked,
            home: Home { viewport: node.get_viewport()?.instance_id(), world },
            figure: Figure::default(),
            seconds_until_floating: 0.0,
            kind: 0,
            icon: None,
            in_views: InViews::default(),
        })
    }

    pub fn change(&mut self, settings: MarkerSettings) {
        if self.settings.has_offset() && !self.in_views.is_empty() {
            self.seconds_until_floating = SECONDS_BEFORE_FLOATING;
        }
        self.settings = settings;
    }

    /// Call it on each frame on which it shows.
    pub fn wait_to_float(&mut self, seconds: f32) {
        self.seconds_until_floating -= seconds;
    }

    /// Whether its icon goes above what its parent draws, and not on a point.
    pub fn floats(&self) -> bool {
        !self.settings.has_offset() && self.seconds_until_floating <= 0.0
    }

    /// Has what its parent draws measured. A Control counts as its own rectangle. `shared` is this marker.
    pub fn measure_if_due(&mut self, shared: &SharedMarker, measurer: &Measurer, calls: &mut UserCalls) {
        let is_control = matches!(self.marked, Marked::Item { control: Some(_), .. });
        if !self.figure.is_due(measurer.frame) || !self.floats() || is_control {
            return;
        }
        let measure = self.figure.measuring(self.marked.id(), measurer.frame, self.serial);
        let (marker, margins) = (Rc::downgrade(shared), measurer.margins.clone());
        calls.add(move || {
            let measured = measure(&margins);
            if let Some(marker) = marker.upgrade() {
                marker.borrow_mut().figure.set(measured);
            }
        });
    }

    pub fn hide(&mut self) {
        self.in_views = InViews::default();
        self.seconds_until_floating = 0.0;
    }

    pub fn stacking(&self) -> Stacking {
        let layer = self.settings.layer;
        match self.marked {
            // This puts it under a HUD that is in no CanvasLayer.
            Marked::Spatial(_) => Stacking { layer, order: -1 },
            Marked::Item { layer: parents, .. } => {
                Stacking { layer: layer.max(parents.unwrap_or(i32::MIN)), order: i16::MAX.into() }
            }
        }
    }
}
