//! One node's place at the gate.

use super::gate;
use super::request::InputRequest;

/// It asks for nothing at first, and again once it is dropped.
#[derive(Default)]
pub struct Claim {
    /// The gate's number for the request, and the request.
    made: Option<(u64, InputRequest)>,
}

impl Claim {
    /// Starts noting what the player holds, so that a later request finds it known. Call it as the node enters the tree.
    pub fn prepare() {
        gate::start_watching();
    }

    pub fn is_made(&self) -> bool {
        self.made.is_some()
    }

    /// It takes effect when deferred calls are next made, since shutting and opening send events to the game.
    pub fn set(&mut self, request: Option<InputRequest>) {
        if self.made.as_ref().map(|(_, request)| request) == request.as_ref() {
            return;
        }
        if let Some((number, _)) = self.made.take() {
            gate::withdraw(number);
        }
        self.made = request.map(|request| (gate::add(request.clone()), request));
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.set(None);
    }
}
