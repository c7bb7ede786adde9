//! A node that notes its parent's transform at the start of each physics tick, and at a teleport.
//!
//! The renderer takes its copy before any signal or callback of the tick. Only one thing comes earlier: the tree
//! sends out pending transform notifications. So a probe always has one pending, and acts on a new tick's first.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::notify::{CanvasItemNotification, Node3DNotification};
use godot::classes::{CanvasItem, Engine};
use godot::prelude::*;

use crate::property::Receiver;

#[derive(Clone, Default)]
pub struct TickStart(Rc<Cell<Noted>>);

#[derive(Clone, Copy, Default)]
struct Noted {
    tick: u64,
    local_2d: Option<Transform2D>,
    global_3d: Option<Transform3D>,
}

impl TickStart {
    pub fn local_2d(&self) -> Option<Transform2D> {
        self.0.get().local_2d
    }

    pub fn global_3d(&self) -> Option<Transform3D> {
        self.0.get().global_3d
    }

    fn note(&self, parent: Option<Gd<Node>>, is_teleport: bool) {
        let tick = Engine::singleton().get_physics_frames();
        if let Some(parent) = parent
            && (is_teleport || tick != self.0.get().tick)
        {
            let local_2d = parent.clone().try_cast::<CanvasItem>().ok().map(|item| item.get_transform());
            let global_3d = parent.try_cast::<Node3D>().ok().map(|node| node.get_global_transform());
            self.0.set(Noted { tick, local_2d, global_3d });
        }
    }
}

macro_rules! probe {
    ($(#[$help:meta])* $name:ident, $base:ident, $interface:ident, $notification:ident, $origin:expr) => {
        $(#[$help])*
        #[derive(GodotClass)]
        #[class(init, internal, base = $base)]
        pub struct $name {
            /// Set only by Godot 4.4's `duplicate()`, which copies internal children too.
            #[var(get = is_copy, set = discard, usage_flags = [STORAGE])]
            is_copy: PhantomVar<bool>,
            start: TickStart,
            base: Base<$base>,
        }

        #[godot_api]
        impl $interface for $name {
            fn on_notification(&mut self, what: $notification) {
                let is_teleport = match what {
                    $notification::ENTER_TREE | $notification::RESET_PHYSICS_INTERPOLATION => true,
                    $notification::TRANSFORM_CHANGED => false,
                    _ => return,
                };
                if self.base().is_inside_tree() {
                    self.start.note(self.base().get_parent(), is_teleport);
                    // A node whose global transform is out of date already asks for no notification.
                    self.base().get_global_transform();
                    // This one is sent with the next batch.
                    self.base_mut().set_position($origin);
                }
            }
        }

        #[godot_api]
        impl $name {
            pub fn create(start: &TickStart) -> Gd<Node> {
                let mut probe = Self::new_alloc();
                probe.bind_mut().start = start.clone();
                probe.set_notify_transform(true);
                probe.upcast()
            }

            #[func]
            fn is_copy(&self) -> bool {
                false
            }

            #[func(gd_self)]
            fn discard(this: impl Receiver<Self>, _is_copy: bool) {
                discard(this.into_gd().upcast());
            }
        }
    };
}

probe!(
    /// The usual probe, also under 2D nodes, because moving a Node2D would ask for a new frame.
    LimelightMotionProbe, Node3D, INode3D, Node3DNotification, Vector3::ZERO
);
probe!(
    /// The probe for an engine without 3D.
    LimelightMotionProbe2D, Node2D, INode2D, CanvasItemNotification, Vector2::ZERO
);

/// `duplicate()` goes through the children by index, so only the last can leave at once.
fn discard(mut copy: Gd<Node>) {
    copy.queue_free();
    if let Some(mut parent) = copy.get_parent().filter(|parent| parent.get_children().back().as_ref() == Some(&copy)) {
        parent.remove_child(&copy);
    }
}
