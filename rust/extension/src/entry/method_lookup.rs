//! Looks each engine method up when it is first called, on any thread.
//!
//! gdext looks all of them up at start and panics at the first that is missing, and its own lazy tables work on one
//! thread only. So it is given a `Method` of ours for each, and its calls pass through here.

use std::ffi::{CStr, c_char};
use std::mem::transmute;
use std::sync::OnceLock;

use godot::prelude::*;
use godot::sys::{self, GodotFfi};

type Function = unsafe extern "C" fn();
type GetProcAddress = unsafe extern "C" fn(*const c_char) -> sys::GDExtensionInterfaceFunctionPtr;
type Find = unsafe extern "C" fn(
    sys::GDExtensionConstStringNamePtr,
    sys::GDExtensionConstStringNamePtr,
    sys::GDExtensionInt,
) -> sys::GDExtensionMethodBindPtr;
type CallTyped = unsafe extern "C" fn(
    sys::GDExtensionMethodBindPtr,
    sys::GDExtensionObjectPtr,
    *const sys::GDExtensionConstTypePtr,
    sys::GDExtensionTypePtr,
);
type CallWithVariants = unsafe extern "C" fn(
    sys::GDExtensionMethodBindPtr,
    sys::GDExtensionObjectPtr,
    *const sys::GDExtensionConstVariantPtr,
    sys::GDExtensionInt,
    sys::GDExtensionUninitializedVariantPtr,
    *mut sys::GDExtensionCallError,
);

const FIND: &CStr = c"classdb_get_method_bind";
const CALL_TYPED: &CStr = c"object_method_bind_ptrcall";
const CALL_WITH_VARIANTS: &CStr = c"object_method_bind_call";

/// The engine's own functions.
struct Interface {
    get_proc_address: GetProcAddress,
    find: Find,
    call_typed: CallTyped,
    call_with_variants: CallWithVariants,
}

static INTERFACE: OnceLock<Interface> = OnceLock::new();

/// The names are no `StringName`s, which the engine would report as leaked at exit.
struct Method {
    class: String,
    name: String,
    hash: sys::GDExtensionInt,
    /// The engine's pointer, or 0 if it lacks the method.
    address: OnceLock<usize>,
}

/// What gdext should be given in place of the engine's `get_proc_address`.
///
/// # Safety
/// The argument must be the engine's.
pub unsafe fn on_first_use(
    get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
) -> sys::GDExtensionInterfaceGetProcAddress {
    let get_proc_address = get_proc_address?;
    // SAFETY: the types are those that the engine's interface gives for these names.
    let interface = unsafe {
        Interface {
            get_proc_address,
            find: transmute::<Function, Find>(get_proc_address(FIND.as_ptr())?),
            call_typed: transmute::<Function, CallTyped>(get_proc_address(CALL_TYPED.as_ptr())?),
            call_with_variants: transmute::<Function, CallWithVariants>(get_proc_address(CALL_WITH_VARIANTS.as_ptr())?),
        }
    };
    INTERFACE.get_or_init(|| interface);
    Some(replacing_get_proc_address)
}

unsafe extern "C" fn replacing_get_proc_address(name: *const c_char) -> sys::GDExtensionInterfaceFunctionPtr {
    // SAFETY: gdext passes a C string, and casts each result back to the type that it has here.
    unsafe {
        match CStr::from_ptr(name) {
            asked if asked == FIND => Some(transmute::<Find, Function>(remember)),
            asked if asked == CALL_TYPED => Some(transmute::<CallTyped, Function>(call_typed)),
            asked if asked == CALL_WITH_VARIANTS => Some(transmute::<CallWithVariants, Function>(call_with_variants)),
            _ => (INTERFACE.get()?.get_proc_address)(name),
        }
    }
}

unsafe extern "C" fn remember(
    class: sys::GDExtensionConstStringNamePtr,
    name: sys::GDExtensionConstStringNamePtr,
    hash: sys::GDExtensionInt,
) -> sys::GDExtensionMethodBindPtr {
    // SAFETY: both point to a live StringName.
    let [class, name] = [class, name].map(|text| unsafe { StringName::new_from_sys(text.cast()) }.to_string());
    // gdext keeps the pointer until exit.
    Box::into_raw(Box::new(Method { class, name, hash, address: OnceLock::new() })).cast()
}

/// `None` if the engine lacks the method, which it reports once.
///
/// # Safety
/// `method` must come from `remember`.
unsafe fn resolve(
    method: sys::GDExtensionMethodBindPtr,
) -> Option<(&'static Interface, sys::GDExtensionMethodBindPtr)> {
    // SAFETY: a `Method` is never freed.
    let (interface, method) = (INTERFACE.get()?, unsafe { &*method.cast::<Method>() });
    let address = *method.address.get_or_init(|| {
        let [class, name] = [&method.class, &method.name].map(StringName::from);
        // SAFETY: the names outlive the call, and the engine locks its list of classes.
        unsafe { (interface.find)(class.string_sys(), name.string_sys(), method.hash) }.expose_provenance()
    });
    (address != 0).then(|| (interface, std::ptr::with_exposed_provenance(address)))
}

/// A missing method leaves the result at the default that gdext has put there.
unsafe extern "C" fn call_typed(
    method: sys::GDExtensionMethodBindPtr,
    object: sys::GDExtensionObjectPtr,
    arguments: *const sys::GDExtensionConstTypePtr,
    result: sys::GDExtensionTypePtr,
) {
    // SAFETY: gdext has its methods from `remember`, and the rest is passed on unchanged.
    unsafe {
        if let Some((interface, method)) = resolve(method) {
            (interface.call_typed)(method, object, arguments, result);
        }
    }
}

unsafe extern "C" fn call_with_variants(
    method: sys::GDExtensionMethodBindPtr,
    object: sys::GDExtensionObjectPtr,
    arguments: *const sys::GDExtensionConstVariantPtr,
    count: sys::GDExtensionInt,
    result: sys::GDExtensionUninitializedVariantPtr,
    error: *mut sys::GDExtensionCallError,
) {
    // SAFETY: as in `call_typed`. gdext passes room for a result, which must be filled, and for an error.
    unsafe {
        match resolve(method) {
            Some((interface, method)) => {
                (interface.call_with_variants)(method, object, arguments, count, result, error)
            }
            None => {
                sys::interface_fn!(variant_new_nil)(result);
                (*error).error = sys::GDEXTENSION_CALL_ERROR_INVALID_METHOD;
            }
        }
    }
}
