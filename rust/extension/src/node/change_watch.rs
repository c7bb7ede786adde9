//! Notes that a signal was emitted, without borrowing any node.

use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;

/// Its connections end with it.
#[derive(Default)]
pub struct ChangeWatch(Gd<LimelightChangeFlag>);

impl ChangeWatch {
    /// For a signal that has no arguments.
    pub fn listen(&self, source: Gd<Object>, signal: &str) {
        self.connect(source, signal, 0);
    }

    pub fn listen_to_any(&self, source: Gd<Object>, signal: &str) {
        let declared =
            source.get_signal_list().iter_shared().find(|entry| entry.get_or_nil("name").stringify() == signal);
        let arguments = declared
            .and_then(|entry| entry.get_or_nil("args").call("size", &[]).try_to::<u8>().ok())
            .map_or(0, usize::from);
        self.connect(source, signal, arguments);
    }

    fn connect(&self, mut source: Gd<Object>, signal: &str, arguments: usize) {
        let raise = self.0.callable("_raise");
        let raise = if arguments > 0 { raise.unbind(arguments) } else { raise };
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
