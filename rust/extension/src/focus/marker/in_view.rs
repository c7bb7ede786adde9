//! What a marker keeps from frame to frame for each viewport that shows it.

use godot::prelude::*;
use limelight_core::focus::markers::{EdgeState, Stance};

use super::icon_item::IconItem;
use super::label::MarkerLabel;

pub struct InView {
    viewport: InstanceId,
    pub stance: Stance,
    pub edge: EdgeState,
    pub is_occluded: bool,
    /// It follows `is_occluded` smoothly, from 0 to 1.
    pub occlusion: f32,
    pub icon: Option<IconItem>,
    pub arrow: Option<Box<IconItem>>,
    pub label: Option<Box<MarkerLabel>>,
}

/// Most markers are in one view, which lies right in here. With many markers, a frame's time goes on fetching memory.
#[derive(Default)]
pub struct InViews {
    first: Option<InView>,
    others: Vec<InView>,
}

impl InView {
    fn new(viewport: InstanceId) -> Self {
        let (stance, edge) = Default::default();
        Self { viewport, stance, edge, is_occluded: false, occlusion: 0.0, icon: None, arrow: None, label: None }
    }

    pub fn viewport(&self) -> InstanceId {
        self.viewport
    }
}

impl InViews {
    pub fn is_empty(&self) -> bool {
        self.first.is_none()
    }

    pub fn get(&self, viewport: InstanceId) -> Option<&InView> {
        self.first.iter().chain(&self.others).find(|in_view| in_view.viewport == viewport)
    }

    /// The state for this viewport, which is added if it is missing.
    pub fn of(&mut self, viewport: InstanceId) -> &mut InView {
        let first = self.first.get_or_insert_with(|| InView::new(viewport));
        if first.viewport == viewport {
            return first;
        }
        let index = self.others.iter().position(|other| other.viewport == viewport).unwrap_or(self.others.len());
        if index == self.others.len() {
            self.others.push(InView::new(viewport));
        }
        &mut self.others[index]
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut InView> {
        self.first.iter_mut().chain(&mut self.others)
    }

    pub fn remove(&mut self, viewport: InstanceId) {
        self.others.retain(|other| other.viewport != viewport);
        if self.first.as_ref().is_some_and(|first| first.viewport == viewport) {
            self.first = self.others.pop();
        }
    }
}
