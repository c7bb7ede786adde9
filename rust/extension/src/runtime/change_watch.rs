//! Notes that a signal was emitted, without borrowing any node.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use godot::prelude::*;

/// A flag that signals raise. Its connections end when it is dropped.
pub struct ChangeWatch {
    receiver: Gd<LimelightChangeFlag>,
    /// The receiver's. Reading it here spares a borrow, which ends in a system call.
    is_raised: Arc<AtomicBool>,
}

impl Default for ChangeWatch {
    fn default() -> Self {
        let is_raised = Arc::<AtomicBool>::default();
        Self { receiver: Gd::from_object(LimelightChangeFlag { is_raised: is_raised.clone() }), is_raised }
    }
}

impl ChangeWatch {
    /// Listens to a signal that has no arguments.
    pub fn listen(&self, source: Gd<Object>, signal: &str) {
        self.connect(source, signal, 0);
    }

    /// Listens to a signal that may have any number of arguments.
    pub fn listen_to_any(&self, source: Gd<Object>, signal: &str) {
        let arguments = argument_count(&source, signal).unwrap_or(0);
        self.connect(source, signal, arguments);
    }

    fn connect(&self, mut source: Gd<Object>, signal: &str, arguments: usize) {
        let raise = self.receiver.callable("_raise");
        let raise = if arguments > 0 { raise.unbind(arguments) } else { raise };
        if !source.is_connected(signal, &raise) {
            source.connect(signal, &raise);
        }
    }

    pub fn is_raised(&self) -> bool {
        self.is_raised.load(Ordering::Relaxed)
    }

    /// Lowers the flag, and returns whether it was raised.
    pub fn take(&self) -> bool {
        self.is_raised.swap(false, Ordering::Relaxed)
    }
}

fn argument_count(source: &Gd<Object>, signal: &str) -> Option<usize> {
    let declared =
        source.get_signal_list().iter_shared().find(|entry| entry.get_or_nil("name").stringify() == signal)?;
    let arguments = declared.get_or_nil("args").try_to::<godot::builtin::AnyArray>().ok()?;
    Some(arguments.len())
}

#[derive(GodotClass)]
#[class(init, internal, tool)]
struct LimelightChangeFlag {
    is_raised: Arc<AtomicBool>,
}

#[godot_api]
impl LimelightChangeFlag {
    #[func]
    fn _raise(&self) {
        self.is_raised.store(true, Ordering::Relaxed);
    }
}
