//! Notes that a signal was emitted, without borrowing any node.

use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;

/// Its connections end with it.
#[derive(Default)]
pub struct ChangeWatch(Gd<LimelightChangeFlag>);

impl ChangeWatch {
    pub fn listen(&self, mut source: Gd<Object>, signal: &str) {
        let raise = self.0.callable("_raise");
        if !source.is_connected(signal, &raise) {
            source.connect(signal, &raise);
        }
    }

    pub fn is_raised(&self) -> bool {
        self.0.bind().is_raised.load(Ordering::Relaxed)
    }

    /// Whether it was raised. It is not any more.
    pub fn take(&self) -> bool {
        self.0.bind().is_raised.swap(false, Ordering::Relaxed)
    }
}

#[derive(GodotClass)]
#[class(init, internal, tool)]
struct LimelightChangeFlag {
    is_raised: AtomicBool,
}

#[godot_api]
impl LimelightChangeFlag {
    #[func]
    fn _raise(&self) {
        self.is_raised.store(true, Ordering::Relaxed);
    }
}
