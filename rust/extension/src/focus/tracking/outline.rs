//! The boxes of what a node and its descendants draw. Measuring one may run users' code, which may free any of them.

use glam::Affine3A;
use godot::classes::CanvasItem;
use godot::prelude::*;
use limelight_core::focus::{Billboard, DrawnBox};

use super::bounds::Drawer;
use super::margins::Margins;
use crate::render::{affine, flat_affine, vec3};
use crate::runtime::has_3d;

/// How many of a target's nodes are measured. More would take too long on every frame.
const MOST_NODES: usize = 256;

#[derive(Default)]
pub struct Outlines(Vec<(InstanceId, Vec<DrawnBox>)>);

impl Outlines {
    /// Runs users' code.
    pub fn measure(targets: Vec<InstanceId>) -> Self {
        Self(targets.into_iter().map(|target| (target, Parts::of(target).boxes(None))).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, target: InstanceId) -> &[DrawnBox] {
        self.0.iter().find(|(id, _)| *id == target).map_or(&[], |(_, boxes)| boxes)
    }
}

/// A target and the nodes that move with it, parents first. They can be kept, and measured again.
#[derive(Default)]
pub struct Parts(Vec<Part>);

struct Part {
    node: Carrier,
    /// The index of its parent. The target has none.
    parent: Option<usize>,
    /// The children of one that is hidden are not listed.
    shows: bool,
    child_count: i32,
    drawer: Option<(Drawer, Billboard)>,
}

enum Carrier {
    Flat(Gd<CanvasItem>),
    Solid(Gd<Node3D>),
}

impl Parts {
    pub fn of(target: InstanceId) -> Self {
        let target = Gd::<Node>::try_from_instance_id(target).ok();
        let is_flat = !has_3d() || target.as_ref().is_some_and(|target| target.is_class("CanvasItem"));
        let mut parts: Vec<_> = target.and_then(|target| Part::of(target, None, is_flat)).into_iter().collect();
        for index in 0..MOST_NODES {
            let Some(part) = parts.get(index) else { break };
            let count = if part.shows { part.child_count.min(MOST_NODES as i32) } else { 0 };
            for place in 0..count {
                let child = parts[index].node.as_node().get_child(place).filter(|_| parts.len() < MOST_NODES);
                parts.extend(child.and_then(|child| Part::of(child, Some(index), is_flat)));
            }
        }
        Self(parts)
    }

    /// False once a node has come, gone, or been hidden or shown. One that took another's place may be missed.
    pub fn are_current(&self) -> bool {
        self.0.iter().all(|part| {
            part.node.is_alive()
                && part.node.as_node().get_child_count() == part.child_count
                && (part.parent.is_none() || part.node.shows() == part.shows)
        })
    }

    /// With `margins`, sprites' transparent margins are left out. Runs users' code.
    pub fn boxes(&self, margins: Option<&Margins>) -> Vec<DrawnBox> {
        let mut transforms: Vec<Affine3A> = Vec::with_capacity(self.0.len());
        let mut boxes = Vec::new();
        for part in &self.0 {
            let is_drawn = part.shows && part.node.is_alive();
            let to_target = match part.parent {
                Some(parent) if is_drawn => transforms[parent] * part.node.transform(),
                _ => Affine3A::IDENTITY,
            };
            transforms.push(to_target);
            if is_drawn
                && let Some((drawer, billboard)) = &part.drawer
                && let Some(bounds) = drawer.bounds(margins)
                && bounds.is_finite()
                && bounds.size != Vector3::ZERO
                && to_target.is_finite()
            {
                let (center, half_size) = (vec3(bounds.center()).into(), vec3(bounds.size.abs() / 2.0).into());
                boxes.push(DrawnBox { to_target, center, half_size, billboard: *billboard });
            }
        }
        boxes
    }
}

impl Part {
    /// `None` unless the node moves with its parent.
    fn of(node: Gd<Node>, parent: Option<usize>, is_flat: bool) -> Option<Self> {
        let child_count = node.get_child_count();
        let (node, is_top_level, drawer) = if is_flat {
            let item = node.try_cast::<CanvasItem>().ok()?;
            let drawer = Drawer::flat(item.clone()).map(|drawer| (drawer, Billboard::default()));
            (Carrier::Flat(item.clone()), item.is_set_as_top_level(), drawer)
        } else {
            let node = node.try_cast::<Node3D>().ok()?;
            (Carrier::Solid(node.clone()), node.is_set_as_top_level(), Drawer::solid(node))
        };
        let shows = parent.is_none() || node.shows();
        (parent.is_none() || !is_top_level).then_some(Self { node, parent, shows, child_count, drawer })
    }
}

impl Carrier {
    fn is_alive(&self) -> bool {
        match self {
            Self::Flat(item) => item.is_instance_valid(),
            Self::Solid(node) => node.is_instance_valid(),
        }
    }

    fn as_node(&self) -> &Node {
        match self {
            Self::Flat(item) => item.upcast_ref(),
            Self::Solid(node) => node.upcast_ref(),
        }
    }

    fn shows(&self) -> bool {
        match self {
            Self::Flat(item) => item.is_visible() && item.get_modulate().a > 0.0,
            Self::Solid(node) => node.is_visible(),
        }
    }

    fn transform(&self) -> Affine3A {
        match self {
            Self::Flat(item) => flat_affine(item.get_transform()),
            Self::Solid(node) => affine(node.get_transform()),
        }
    }
}
