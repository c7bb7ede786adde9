//! The state that nodes share: one value of each type. Unless a function says otherwise, it belongs to the main
//! thread, and may hold engine objects.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;
use std::rc::{Rc, Weak};
use std::sync::{Mutex, PoisonError};

/// At most one value of each type, in the order in which they were made.
#[derive(Default)]
struct Values(RefCell<Vec<(TypeId, Rc<dyn Any>)>>);

impl Values {
    fn get<T: 'static>(&self) -> Option<Rc<T>> {
        let value = self.0.borrow().iter().find(|(id, _)| *id == TypeId::of::<T>())?.1.clone();
        value.downcast().ok()
    }

    fn add<T: 'static>(&self, value: Rc<T>) {
        self.0.borrow_mut().push((TypeId::of::<T>(), value));
    }

    /// Drops the newest first. The list is not borrowed meanwhile, since a value may use another as it goes.
    fn clear(&self) {
        loop {
            let newest = self.0.borrow_mut().pop();
            if newest.is_none() {
                break;
            }
        }
    }
}

struct Store {
    is_running: Cell<bool>,
    values: Values,
}

thread_local! {
    /// The library's only thread-local. It has no destructor, because one would keep the library loaded and so prevent
    /// a hot reload.
    static STORE: ManuallyDrop<Store> =
        const { ManuallyDrop::new(Store { is_running: Cell::new(false), values: Values(RefCell::new(Vec::new())) }) };
}

/// The values of `with_shared_across_threads`.
static ACROSS_THREADS: Mutex<Vec<Box<dyn Any + Send>>> = Mutex::new(Vec::new());

/// Call it on the main thread when the library starts.
pub fn start() {
    STORE.with(|store| store.is_running.set(true));
}

/// Drops every value. Call it while the engine's servers still run.
pub fn stop() {
    STORE.with(|store| {
        store.is_running.set(false);
        store.values.clear();
    });
    ACROSS_THREADS.lock().unwrap_or_else(PoisonError::into_inner).clear();
}

/// False on other threads, and after `stop`: a hot reload drops the nodes' fields only then.
pub fn is_running() -> bool {
    STORE.with(|store| store.is_running.get())
}

/// The one value of this type. It is made on first use, and lasts until the library stops.
pub fn shared<T: Default + 'static>() -> Rc<T> {
    debug_assert!(godot::init::is_main_thread(), "shared state belongs to the main thread");
    if let Some(value) = STORE.with(|store| store.values.get()) {
        return value;
    }
    let value = Rc::new(T::default());
    if is_running() {
        STORE.with(|store| store.values.add(value.clone()));
    }
    value
}

/// The one value of this type, for as long as anyone holds it. `create` makes it if nobody does.
pub fn shared_while_used<T: 'static>(create: impl FnOnce() -> Rc<T>) -> Rc<T> {
    shared_if_used().unwrap_or_else(|| {
        let value = create();
        shared::<RefCell<Weak<T>>>().replace(Rc::downgrade(&value));
        value
    })
}

/// The value of `shared_while_used`, if anyone holds it now.
pub fn shared_if_used<T: 'static>() -> Option<Rc<T>> {
    shared::<RefCell<Weak<T>>>().borrow().upgrade()
}

/// The one value of this type for the present tick or pre-draw. The first node that asks works it out for all.
pub fn shared_for_phase<T: 'static>(work_out: impl FnOnce() -> T) -> Rc<T> {
    let values = shared::<Values>();
    if let Some(value) = values.get() {
        return value;
    }
    let value = Rc::new(work_out());
    values.add(value.clone());
    value
}

/// Lends the one value of this type on any thread. It must hold no engine object, and `work` must not call this again.
pub fn with_shared_across_threads<T: Default + Send + 'static, R>(work: impl FnOnce(&mut T) -> R) -> R {
    let mut values = ACROSS_THREADS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(value) = values.iter_mut().find_map(|value| value.downcast_mut()) {
        return work(value);
    }
    let mut value = T::default();
    let result = work(&mut value);
    values.push(Box::new(value));
    result
}

/// Drops the values of `shared_for_phase`.
pub fn forget_phase() {
    shared::<Values>().clear();
}
