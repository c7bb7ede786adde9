//! A controller that shows nothing, and whose signals nobody hears, skips most frames. It still finds its targets now and
//! then, and as each leaves the tree, so that it knows the last place of one that is freed.

use godot::prelude::*;

use crate::focus::tracking::Followed;

const SKIPPED_FRAMES: u32 = 15;
/// The controller's method that finds its targets.
const TRACK: &str = "_limelight_track";

pub struct Rest {
    frames_left: u32,
    /// Whether a script has asked where a target is, since the last frame. It may do so on each, and smoothing must go on.
    was_asked: bool,
    /// What it followed when it began to rest. It listens to the nodes among them.
    followed: Vec<Followed>,
    signals: [StringName; 3],
}

impl Default for Rest {
    fn default() -> Self {
        let signals = ["target_lost", "target_left_screen", "target_entered_screen"].map(StringName::from);
        Self { frames_left: 0, was_asked: false, followed: Vec::new(), signals }
    }
}

impl Rest {
    /// Call it after a whole frame in which nothing showed.
    pub fn begin(&mut self, controller: &Gd<Node>, followed: &[Followed]) {
        if std::mem::take(&mut self.was_asked) || self.is_heard(controller) {
            return;
        }
        self.frames_left = SKIPPED_FRAMES;
        if self.followed != followed {
            self.listen(controller, followed);
        }
    }

    pub fn is_on(&self) -> bool {
        self.frames_left > 0
    }

    /// Call it on each tick of the rest.
    pub fn go_on(&mut self, controller: &Gd<Node>, followed: &[Followed]) {
        let has_changed = self.followed != followed || self.is_heard(controller);
        self.frames_left = if has_changed { 0 } else { self.frames_left - 1 };
    }

    pub fn end(&mut self) {
        self.frames_left = 0;
    }

    pub fn note_question(&mut self) {
        self.end();
        self.was_asked = true;
    }

    /// Listens to these targets, and no longer to those before them.
    pub fn listen(&mut self, controller: &Gd<Node>, followed: &[Followed]) {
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

    fn is_heard(&self, controller: &Gd<Node>) -> bool {
        self.signals.iter().any(|signal| controller.has_connections(signal))
    }
}
