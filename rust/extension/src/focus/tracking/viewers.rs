//! Which viewports show a world to the player. In split screen there are several.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{CanvasItem, SubViewportContainer, Viewport, Window};
use godot::prelude::*;

use super::displays::Display;
use super::interpolation::Probes;
use super::showing::Showing;
use crate::render::{Screen, VIEWPORT_GROUP, all_viewports};
use crate::runtime::{ChangeWatch, scene_tree, shared};

#[derive(Clone, Copy, PartialEq)]
pub enum World {
    Flat,
    Solid,
}

impl World {
    /// Whether the viewport draws the world that `home` has. In 3D that takes a camera.
    pub fn is_drawn_by(self, viewport: &Gd<Viewport>, home: &Gd<Viewport>) -> bool {
        match self {
            Self::Flat => viewport == home || viewport.find_world_2d() == home.find_world_2d(),
            Self::Solid => {
                let has_camera = viewport.get_camera_3d().is_some() && !viewport.is_3d_disabled();
                has_camera && (viewport == home || viewport.find_world_3d() == home.find_world_3d())
            }
        }
    }

    /// The viewports that show this world of `home`, and are not hidden. `home` and `own` count wherever their picture goes,
    /// and others only if it is known to be on a screen.
    pub fn viewers(self, home: &Gd<Viewport>, own: &Gd<Viewport>) -> Vec<Rc<Gd<Viewport>>> {
        let list = shared::<RefCell<ViewportList>>();
        let mut list = list.borrow_mut();
        list.refresh(home);
        let mut viewers = Vec::new();
        for listed in &list.all {
            let viewport = &*listed.viewport;
            if listed.is_visible()
                && self.is_drawn_by(viewport, home)
                && (listed.is_placed || viewport == home || viewport == own || is_displayed(viewport))
            {
                viewers.push(listed.viewport.clone());
            }
        }
        if self == Self::Flat && viewers.len() > 1 {
            let filmed: Vec<_> = viewers.iter().filter(|viewer| viewer.get_camera_2d().is_some()).cloned().collect();
            viewers.retain(|viewer| filmed.is_empty() || filmed.contains(viewer) || shows_beside(viewer, &filmed));
        }
        viewers
    }
}

fn is_displayed(viewport: &Gd<Viewport>) -> bool {
    Display::of(viewport).is_some_and(|display| display.item.is_visible_in_tree())
}

/// Whether a viewport with no Camera2D is a view of its own, as a one-screen game's with a minimap is. Otherwise it only
/// holds the players' viewports.
fn shows_beside(viewport: &Gd<Viewport>, filmed: &[Rc<Gd<Viewport>>]) -> bool {
    let screen = Screen::of(viewport.clone());
    let mut covered = 0.0;
    for view in filmed {
        let Ok(showing) = Showing::between(&Screen::of(Gd::clone(view)), &screen, &Probes::default()) else {
            return false;
        };
        covered += showing.share();
    }
    covered < 0.5
}

/// All viewports in the tree. Asking the engine for them on each frame would take longer than following a target.
struct ViewportList {
    all: Vec<ListedViewport>,
    tree: Option<Gd<SceneTree>>,
    group: StringName,
    has_lost_one: ChangeWatch,
}

impl Default for ViewportList {
    fn default() -> Self {
        Self { all: Vec::new(), tree: scene_tree(), group: VIEWPORT_GROUP.into(), has_lost_one: ChangeWatch::default() }
    }
}

impl ViewportList {
    fn refresh(&mut self, any: &Gd<Viewport>) {
        let count = self.tree.as_ref().map_or(0, |tree| tree.get_node_count_in_group(&self.group));
        if self.has_lost_one.take() || count as usize != self.all.len() {
            self.all = all_viewports(any).into_iter().map(ListedViewport::of).collect();
            for listed in &self.all {
                self.has_lost_one.listen(Gd::clone(&listed.viewport).upcast(), "tree_exited");
            }
        }
    }
}

/// None of this changes while the viewport stays in the tree.
struct ListedViewport {
    /// Copying a `Gd` itself takes a lock and a call to the engine.
    viewport: Rc<Gd<Viewport>>,
    /// Whether it shows on the screen by itself, and not only through its texture.
    is_placed: bool,
    /// It is hidden with any of these. The root window can't be hidden, and is not among them.
    windows: Vec<Gd<Window>>,
    containers: Vec<Gd<CanvasItem>>,
}

impl ListedViewport {
    fn of(viewport: Gd<Viewport>) -> Self {
        let (mut windows, mut containers) = (Vec::new(), Vec::new());
        let mut inner = Some(viewport.clone());
        while let Some(viewport) = inner
            && let Some(parent) = viewport.get_parent()
        {
            inner = parent.get_viewport();
            if let Ok(window) = viewport.try_cast() {
                windows.push(window);
            } else if let Ok(container) = parent.try_cast::<SubViewportContainer>() {
                containers.push(container.upcast());
            }
        }
        Self { is_placed: is_placed(&viewport), viewport: Rc::new(viewport), windows, containers }
    }

    fn is_visible(&self) -> bool {
        self.windows.iter().all(|window| window.is_visible())
            && self.containers.iter().all(|container| container.is_visible_in_tree())
    }
}

/// Whether the viewport shows on the screen by itself, and not only through its texture.
pub fn is_placed(viewport: &Gd<Viewport>) -> bool {
    viewport.is_class("Window") || viewport.get_parent().is_some_and(|parent| parent.is_class("SubViewportContainer"))
}
