//! The state that nodes share: one value of each type, made on first use and dropped when the library stops.

use std::any::Any;
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::rc::Rc;

thread_local! {
    /// It has no destructor, because one would keep the library loaded and so prevent a hot reload.
    static VALUES: ManuallyDrop<RefCell<Vec<Rc<dyn Any>>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// The one value of this type. It may hold engine objects. Call it on the main thread only.
pub fn shared<T: Default + 'static>() -> Rc<T> {
    debug_assert!(godot::init::is_main_thread(), "shared state belongs to the main thread");
    let known = VALUES.with(|values| values.borrow().iter().find(|value| value.is::<T>()).cloned());
    if let Some(Ok(value)) = known.map(Rc::downcast) {
        return value;
    }
    let value = Rc::new(T::default());
    VALUES.with(|values| values.borrow_mut().push(value.clone()));
    value
}

/// Drops every value, the newest first. Call it while the engine's servers still run.
pub fn release_shared() {
    while let Some(value) = VALUES.with(|values| values.borrow_mut().pop()) {
        drop(value);
    }
    VALUES.with(|values| values.take());
}
