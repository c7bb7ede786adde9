//! One marker: its settings, what it marks, and what it keeps for each view.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec2;
use godot::classes::{CanvasItem, Control, LabelSettings, Texture2D};
use godot::prelude::*;
use limelight_core::focus::markers::EdgeState;

use super::label::MarkerLabel;
use crate::runtime::Held;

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

    pub fn is_visible(&self) -> bool {
        match self {
            Self::Spatial(node) => node.is_visible_in_tree(),
            Self::Item { item, .. } => item.is_visible_in_tree(),
        }
    }
}

pub type SharedMarker = Rc<RefCell<MarkerState>>;

pub struct MarkerState {
    pub id: u64,
    pub settings: MarkerSettings,
    pub marked: Marked,
    /// The viewport that it is in.
    pub home: InstanceId,
    /// Markers of one kind merge at the edge.
    pub kind: u32,
    /// The index of its icon in `Styles::icons`.
    pub icon: Option<usize>,
    pub in_views: Vec<InView>,
}

/// What a marker keeps from frame to frame for one viewport.
pub struct InView {
    pub viewport: InstanceId,
    pub edge: EdgeState,
    /// The way from its own place to where it is drawn, in pixels. It is `None` until the marker has been drawn.
    pub nudge: Option<Vec2>,
    pub is_occluded: bool,
    /// It follows `is_occluded` smoothly, from 0 to 1.
    pub occlusion: f32,
    pub label: Option<Box<MarkerLabel>>,
}

impl MarkerState {
    /// `None` unless the node's parent has a position.
    pub fn of(node: &Gd<Node>, settings: MarkerSettings) -> Option<Self> {
        Some(Self {
            id: node.instance_id().to_i64() as u64,
            settings,
            marked: Marked::of(node.get_parent()?)?,
            home: node.get_viewport()?.instance_id(),
            kind: 0,
            icon: None,
            in_views: Vec::new(),
        })
    }

    /// The index in `in_views` of its state for this viewport, which is added if it is missing.
    pub fn index_for(&mut self, viewport: InstanceId) -> usize {
        if let Some(index) = self.in_views.iter().position(|in_view| in_view.viewport == viewport) {
            return index;
        }
        self.in_views.retain(|in_view| in_view.viewport.lookup_validity());
        let edge = EdgeState::default();
        self.in_views.push(InView { viewport, edge, nudge: None, is_occluded: false, occlusion: 0.0, label: None });
        self.in_views.len() - 1
    }
}

impl InView {
    pub fn hide(&mut self) {
        self.edge = EdgeState::default();
        self.nudge = None;
        self.label = None;
    }
}
