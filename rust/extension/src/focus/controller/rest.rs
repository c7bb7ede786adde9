//! A controller that shows nothing, and whose signals nobody hears, skips most frames. It still finds its targets now and
//! then, and as each leaves the tree, so that it knows the last place of one that is freed.

use godot::builtin::AnyArray;
use godot::prelude::*;

use crate::focus::nap::Nap;
use crate::focus::tracking::Followed;
use crate::runtime::release_later;

const SKIPPED_FRAMES: u32 = 32;
/// The controller's method that finds its targets.
const TRACK: &str = "_limelight_track";

pub struct Rest {
    nap: Nap,
    /// What it followed when it began to rest. It listens to the nodes among them.
    followed: Vec<Followed>,
    signals: [StringName; 3],
}

/// One of the controller's arrays, which a script can change without calling a setter.
struct WatchedList {
    list: AnyArray,
    length: usize,
}

impl Drop for WatchedList {
    fn drop(&mut self) {
        release_later(self.list.to_variant());
    }
}

impl Default for Rest {
    fn default() -> Self {
        let signals = ["target_lost", "target_left_screen", "target_entered_screen"].map(StringName::from);
        Self { nap: Nap::default(), followed: Vec::new(), signals }
    }
}

impl Rest {
    /// Call it after a whole frame in which nothing showed. `pass_time` is called for each frame that is skipped.
    pub fn begin(
        &mut self,
        controller: &Gd<Node>,
        followed: &[Followed],
        lists: [AnyArray; 2],
        pass_time: impl Fn() + 'static,
    ) {
        if is_heard(controller, &self.signals) || !self.nap.try_to_begin(controller.instance_id(), SKIPPED_FRAMES) {
            return;
        }
        if self.followed != followed {
            self.listen(controller, followed);
        }
        let lists = lists.map(|list| WatchedList { length: list.len(), list });
        let (controller, signals) = (controller.clone(), self.signals.clone());
        self.nap.set_alarm(move || {
            pass_time();
            lists.iter().any(|watched| watched.list.len() != watched.length) || is_heard(&controller, &signals)
        });
    }

    pub fn is_on(&self) -> bool {
        self.nap.is_on()
    }

    pub fn end(&self) {
        self.nap.end();
    }

    /// Call it as the controller leaves the tree.
    pub fn leave(&mut self, controller: &Gd<Node>) {
        self.nap = Nap::default();
        self.listen(controller, &[]);
    }

    /// Listens to these targets, and no longer to those before them.
    fn listen(&mut self, controller: &Gd<Node>, followed: &[Followed]) {
        let track = controller.callable(TRACK);
        for (list, is_wanted) in [(self.followed.as_slice(), false), (followed, true)] {
            for mut node in list.iter().filter_map(|one| Gd::<Node>::try_from_instance_id(one.node()?).ok()) {
                let is_connected = node.is_connected("tree_exiting", &track);
                if is_wanted && !is_connected {
                    node.connect("tree_exiting", &track);
                } else if is_connected && !is_wanted {
                    node.disconnect("tree_exiting", &track);
                }
            }
        }
        self.followed = followed.to_vec();
    }
}

fn is_heard(controller: &Gd<Node>, signals: &[StringName]) -> bool {
    signals.iter().any(|signal| controller.has_connections(signal))
}
