//! One marker: its settings, what it marks, and what it keeps for each view.

use std::collections::HashMap;
use std::rc::{Rc, Weak};

use glam::Vec2;
use godot::classes::{CanvasItem, Control, LabelSettings, Texture2D};
use godot::prelude::*;
use limelight_core::focus::markers::EdgeState;

use super::SharedMarker;
use super::label::Label;

/// With more kinds than this, markers merge whatever their text, and then whatever their look.
const MOST_KINDS: usize = 12;

/// Checked. Lengths on the screen are in the viewport's 2D units, and distances in the world's own.
#[derive(Clone)]
pub struct MarkerSettings {
    pub is_visible: bool,
    pub icon: Option<Gd<Texture2D>>,
    pub color: Color,
    /// 0 for a size that suits the screen.
    pub size: f32,
    /// Translated.
    pub text: String,
    /// Translated. `None` shows no distance.
    pub distance_format: Option<String>,
    pub units_per_meter: f32,
    pub label_settings: Option<Gd<LabelSettings>>,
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
    /// With the Control, if it is one, and the number of its CanvasLayer, if it is in one.
    Item(Gd<CanvasItem>, Option<Gd<Control>>, Option<i32>),
}

impl Marked {
    pub fn id(&self) -> InstanceId {
        match self {
            Self::Spatial(node) => node.instance_id_unchecked(),
            Self::Item(item, ..) => item.instance_id_unchecked(),
        }
    }
}

pub struct Marker {
    pub id: u64,
    pub settings: MarkerSettings,
    pub marked: Marked,
    /// The viewport that it is in.
    pub home: InstanceId,
    /// Its places in `Styles`.
    pub kind: u32,
    pub icon: Option<usize>,
    pub in_views: Vec<InView>,
}

pub struct InView {
    pub viewport: InstanceId,
    pub edge: EdgeState,
    /// From its own place to where it is drawn, in pixels. `None` until it has been drawn.
    pub nudge: Option<Vec2>,
    pub is_occluded: bool,
    /// Follows `is_occluded`, from 0 to 1.
    pub occlusion: f32,
    pub label: Option<Box<Label>>,
}

impl Marker {
    /// `None` unless the node's parent has a position.
    pub fn of(node: &Gd<Node>, settings: MarkerSettings) -> Option<Self> {
        let marked = match node.get_parent()?.try_cast::<CanvasItem>() {
            Ok(item) => {
                let layer = item.get_canvas_layer_node().filter(|layer| layer.get_viewport() == item.get_viewport());
                Marked::Item(item.clone(), item.try_cast().ok(), layer.map(|layer| layer.get_layer()))
            }
            Err(parent) => Marked::Spatial(parent.try_cast().ok()?),
        };
        let (id, home) = (node.instance_id().to_i64() as u64, node.get_viewport()?.instance_id());
        Some(Self { id, settings, marked, home, kind: 0, icon: None, in_views: Vec::new() })
    }

    /// The index of its state for this viewport.
    pub fn place_in(&mut self, viewport: InstanceId) -> usize {
        self.in_views.iter().position(|own| own.viewport == viewport).unwrap_or_else(|| {
            self.in_views.retain(|own| own.viewport.lookup_validity());
            let edge = EdgeState::default();
            self.in_views.push(InView { viewport, edge, nudge: None, is_occluded: false, occlusion: 0.0, label: None });
            self.in_views.len() - 1
        })
    }
}

impl InView {
    pub fn hide(&mut self) {
        (self.edge, self.nudge, self.label) = Default::default();
    }
}

/// What is worked out for all markers when one comes, goes or changes.
#[derive(Default)]
pub struct Styles {
    pub homes: Vec<InstanceId>,
    pub icons: Vec<Gd<Texture2D>>,
    /// How many kinds have more than one marker.
    pub crowded_kinds: usize,
    /// The icons and sizes of those that may stand at the edge.
    pub edge_looks: Vec<(Option<usize>, f32)>,
    /// Whether markers of one kind have the same text.
    pub kinds_share_text: bool,
    pub occludable: Vec<Weak<std::cell::RefCell<Marker>>>,
}

impl Styles {
    pub fn of(shared: &[SharedMarker]) -> Self {
        let mut markers: Vec<_> = shared.iter().map(|marker| marker.borrow_mut()).collect();
        let mut styles = Self::default();
        let mut icons = HashMap::new();
        for (marker, shared) in markers.iter_mut().zip(shared) {
            marker.icon = marker.settings.icon.as_ref().map(|icon| {
                *icons.entry(icon.instance_id_unchecked()).or_insert_with(|| {
                    styles.icons.push(icon.clone());
                    styles.icons.len() - 1
                })
            });
            if !styles.homes.contains(&marker.home) {
                styles.homes.push(marker.home);
            }
            let look = (marker.icon, marker.settings.size);
            if marker.settings.shows_off_screen && styles.edge_looks.last() != Some(&look) {
                styles.edge_looks.push(look);
            }
            styles.occludable.extend((marker.settings.occluded_alpha < 1.0).then(|| Rc::downgrade(shared)));
        }
        styles.edge_looks.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        styles.edge_looks.dedup_by_key(|&mut (icon, size)| (icon, size == 0.0));

        let look = |marker: &Marker| {
            (marker.icon, [marker.settings.color.r, marker.settings.color.g, marker.settings.color.b].map(f32::to_bits))
        };
        let with_text = kinds(markers.iter().map(|marker| (look(marker), marker.settings.text.as_str())));
        styles.kinds_share_text = with_text.is_some();
        let kinds = with_text
            .or_else(|| kinds(markers.iter().map(|marker| look(marker))))
            .unwrap_or_else(|| vec![0; markers.len()]);
        let mut counts = [0; MOST_KINDS];
        for (marker, kind) in markers.iter_mut().zip(kinds) {
            marker.kind = kind;
            counts[kind as usize] += 1;
        }
        Self { crowded_kinds: counts.into_iter().filter(|&count| count > 1).count(), ..styles }
    }
}

/// A number for each key, the same for equal keys. `None` if there are too many different ones.
fn kinds<K: PartialEq>(keys: impl Iterator<Item = K>) -> Option<Vec<u32>> {
    let mut seen = Vec::new();
    keys.map(|key| {
        let kind = seen.iter().position(|other| *other == key).unwrap_or_else(|| {
            seen.push(key);
            seen.len() - 1
        });
        (kind < MOST_KINDS).then_some(kind as u32)
    })
    .collect()
}
