//! Steps that run users' code. They are gathered while a node is borrowed, and taken once it no longer is.

use godot::obj::{Bounds, bounds};
use godot::prelude::*;

use super::references::Helper;

#[derive(Default)]
pub struct UserCalls(Vec<Box<dyn FnOnce()>>);

impl UserCalls {
    pub fn add(&mut self, call: impl FnOnce() + 'static) {
        self.0.push(Box::new(call));
    }

    /// Adds a call on an object. It is left out if an earlier call has freed the object.
    pub fn on<T: GodotClass>(&mut self, object: &Gd<T>, call: impl FnOnce(Gd<T>) + 'static) {
        let object = object.clone();
        self.add(move || {
            if object.is_instance_valid() {
                call(object);
            }
        });
    }

    pub fn emit(&mut self, node: &Gd<Node>, signal: &'static str, arguments: &[Variant]) {
        let arguments = arguments.to_vec();
        self.on(node, move |mut node| _ = node.emit_signal(signal, &arguments));
    }

    pub fn attach(&mut self, helper: &Gd<Node>, parent: &Gd<Node>) {
        let parent = parent.clone();
        self.on(helper, move |helper| {
            if parent.is_instance_valid() {
                Helper::attach(&helper, &parent);
            }
        });
    }

    pub fn run(self) {
        for call in self.0 {
            call();
        }
    }
}

/// Borrows the node for `work`, and then makes the calls that it asked for. `None` if the node had been freed.
pub fn step<T, R>(node: &mut Gd<T>, work: impl FnOnce(&mut T, &mut UserCalls) -> R) -> Option<R>
where
    T: GodotClass + Bounds<Declarer = bounds::DeclUser>,
{
    if !node.is_instance_valid() {
        return None;
    }
    let mut calls = UserCalls::default();
    let result = work(&mut node.bind_mut(), &mut calls);
    calls.run();
    Some(result)
}
