//! Where the engine starts the library. It adapts gdext to engines that were built with classes left out.

mod method_lookup;

use std::ffi::c_void;
use std::sync::{Mutex, OnceLock, PoisonError};

use godot::prelude::*;
use godot::sys;

use crate::focus::LimelightMotionProbe;
use crate::projector::ProjectorSpotLight;

struct Limelight;

#[gdextension(entry_symbol = limelight_start_gdext)]
unsafe impl ExtensionLibrary for Limelight {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::film::register_enums();
            crate::focus::register_enums();
            crate::projector::register_enums();
            crate::film::add_cube_loader();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::film::remove_cube_loader();
            crate::runtime::release_shared();
            crate::render::release_kept();
        }
    }
}

static GDEXT_INITIALIZE: Mutex<sys::GDExtensionInitializeCallback> = Mutex::new(None);

/// The manifest's `entry_symbol`.
#[unsafe(no_mangle)]
unsafe extern "C" fn gdext_rust_init(
    get_proc_address: sys::GDExtensionInterfaceGetProcAddress,
    library: sys::GDExtensionClassLibraryPtr,
    initialization: *mut sys::GDExtensionInitialization,
) -> sys::GDExtensionBool {
    // SAFETY: the arguments are the engine's, and `initialization` is ours to fill until this returns.
    unsafe {
        let has_started = limelight_start_gdext(method_lookup::on_first_use(get_proc_address), library, initialization);
        *GDEXT_INITIALIZE.lock().unwrap_or_else(PoisonError::into_inner) =
            (*initialization).initialize.replace(initialize);
        has_started
    }
}

/// gdext has no hook between the engine's registering of its nodes and its own registering of ours.
unsafe extern "C" fn initialize(user_data: *mut c_void, level: sys::GDExtensionInitializationLevel) {
    if level == sys::GDEXTENSION_INITIALIZATION_SCENE && !has_3d() {
        leave_out::<ProjectorSpotLight>();
        leave_out::<LimelightMotionProbe>();
    }
    let gdext_initialize = *GDEXT_INITIALIZE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(gdext_initialize) = gdext_initialize {
        // SAFETY: this is the call that the engine would have made.
        unsafe { gdext_initialize(user_data, level) };
    }
}

/// False in an engine that was built with `disable_3d`.
pub fn has_3d() -> bool {
    static HAS_3D: OnceLock<bool> = OnceLock::new();
    *HAS_3D.get_or_init(|| {
        let class = StringName::from("Node3D");
        // SAFETY: the name is valid. ClassDB's own methods can't be called before gdext's first level has started.
        !unsafe { sys::interface_fn!(classdb_get_class_tag)(class.string_sys()) }.is_null()
    })
}

/// gdext's list of what to register shows an entry's class only in its `Debug` form.
fn leave_out<T: GodotClass>() {
    let field = format!("class_name: {:?}", T::class_id());
    let mut entries = godot::private::__GODOT_SHARD_REGISTRY.lock().unwrap_or_else(PoisonError::into_inner);
    entries.retain(|entry| !format!("{entry:?}").contains(&field));
}
