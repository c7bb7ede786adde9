//! What is worked out for all markers together, whenever one comes, goes or changes.

use std::cell::RefMut;
use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::{Texture2D, Viewport};
use godot::prelude::*;

use super::state::{Home, MarkerState, SharedMarker, WeakMarker};
use crate::runtime::Held;

/// With more kinds than this, markers merge whatever their text, and then whatever their look.
const MOST_KINDS: usize = 12;

#[derive(Default)]
pub struct Styles {
    /// Each with its viewport, which lives for as long as a marker is in it.
    pub homes: Vec<(Home, Gd<Viewport>)>,
    pub icons: Vec<Held<Texture2D>>,
    /// How many kinds have more than one marker.
    pub crowded_kinds: usize,
    /// The icons and sizes of the markers that may stand at the edge. Each icon has only its largest size, and its usual.
    pub edge_looks: Vec<(Option<usize>, f32)>,
    /// Whether markers of one kind have the same text.
    pub kinds_share_text: bool,
    pub occludable: Vec<WeakMarker>,
}

impl Styles {
    /// It also gives each marker its `icon` and its `kind`.
    pub fn of(all: &[SharedMarker]) -> Self {
        let mut styles = Self::default();
        let mut markers: Vec<_> = all.iter().map(|marker| marker.borrow_mut()).collect();
        styles.number_icons(&mut markers);
        styles.number_kinds(&mut markers);
        for (marker, shared) in markers.iter().zip(all) {
            if styles.homes.iter().all(|(home, _)| *home != marker.home) {
                styles.homes.extend(marker.home.with_viewport());
            }
            let look = (marker.icon, marker.settings.size);
            if marker.settings.shows_off_screen && styles.edge_looks.last() != Some(&look) {
                styles.edge_looks.push(look);
            }
            if marker.settings.occluded_alpha < 1.0 {
                styles.occludable.push(Rc::downgrade(shared));
            }
        }
        styles
            .edge_looks
            .sort_by(|(icon, size), (other_icon, other_size)| icon.cmp(other_icon).then(other_size.total_cmp(size)));
        styles.edge_looks.dedup_by_key(|&mut (icon, size)| (icon, size == 0.0));
        styles
    }

    fn number_icons(&mut self, markers: &mut [RefMut<MarkerState>]) {
        let mut indices = HashMap::new();
        for marker in markers {
            marker.icon = None;
            let Some(id) = marker.settings.icon.id() else { continue };
            let index = *indices.entry(id).or_insert(self.icons.len());
            if index == self.icons.len() {
                self.icons.push(marker.settings.icon.clone());
            }
            marker.icon = Some(index);
        }
    }

    fn number_kinds(&mut self, markers: &mut [RefMut<MarkerState>]) {
        let look = |marker: &MarkerState| {
            let Color { r, g, b, .. } = marker.settings.color;
            (marker.icon, [r, g, b].map(f32::to_bits))
        };
        let by_look_and_text = numbered(markers.iter().map(|marker| (look(marker), marker.settings.text.as_str())));
        self.kinds_share_text = by_look_and_text.is_some();
        let kinds = by_look_and_text
            .or_else(|| numbered(markers.iter().map(|marker| look(marker))))
            .unwrap_or_else(|| vec![0; markers.len()]);
        let mut counts = [0; MOST_KINDS];
        for (marker, kind) in markers.iter_mut().zip(kinds) {
            marker.kind = kind as u32;
            counts[kind] += 1;
        }
        self.crowded_kinds = counts.into_iter().filter(|&count| count > 1).count();
    }
}

/// A number for each key, which is the same for equal keys. `None` if there are too many different ones.
fn numbered<K: PartialEq>(keys: impl Iterator<Item = K>) -> Option<Vec<usize>> {
    let mut seen = Vec::new();
    let mut numbers = Vec::new();
    for key in keys {
        let number = seen.iter().position(|other| *other == key).unwrap_or(seen.len());
        if number == MOST_KINDS {
            return None;
        }
        if number == seen.len() {
            seen.push(key);
        }
        numbers.push(number);
    }
    Some(numbers)
}
