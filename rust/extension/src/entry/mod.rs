//! Where the engine starts the library. It adapts gdext to engines that were built with classes left out.

mod keywords;
mod method_lookup;

use std::ffi::c_void;
use std::sync::{Mutex, PoisonError};

use godot::prelude::*;
use godot::sys;

use crate::focus::LimelightMotionProbe;
use crate::projector::{ProjectorDirectionalLight, ProjectorLight2D, ProjectorSpotLight};
use crate::runtime::{self, has_3d};

struct Limelight;

#[gdextension(entry_symbol = limelight_start_gdext)]
unsafe impl ExtensionLibrary for Limelight {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            runtime::start();
            crate::film::FilmGrainRect::register();
            crate::focus::register_properties();
            ProjectorLight2D::register_properties();
            if has_3d() {
                ProjectorSpotLight::register_properties();
                ProjectorDirectionalLight::register_properties();
            }
            crate::film::add_cube_loader();
            keywords::add_all();
        }
        #[cfg(not(target_family = "wasm"))]
        if stage == InitStage::Editor {
            load_help();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        if stage == InitStage::Scene {
            crate::film::remove_cube_loader();
            runtime::stop();
        }
    }
}

/// Gives the editor our completed help pages. They replace the ones that gdext has just given it.
#[cfg(not(target_family = "wasm"))]
fn load_help() {
    for page in crate::property::help::pages() {
        // SAFETY: the page is UTF-8 of this length, and the editor copies it.
        unsafe {
            sys::interface_fn!(editor_help_load_xml_from_utf8_chars_and_len)(page.as_ptr().cast(), page.len() as i64)
        };
    }
}

/// The function that gdext gave the engine to call at each level, before `initialize` took its place.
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

/// Leaves our 3D classes out of an engine that has no 3D. That has to happen after the engine has registered its nodes
/// and before gdext registers ours, and gdext has no hook there.
unsafe extern "C" fn initialize(user_data: *mut c_void, level: sys::GDExtensionInitializationLevel) {
    if level == sys::GDEXTENSION_INITIALIZATION_SCENE && !has_3d() {
        leave_out::<ProjectorSpotLight>();
        leave_out::<ProjectorDirectionalLight>();
        leave_out::<LimelightMotionProbe>();
    }
    let gdext_initialize = *GDEXT_INITIALIZE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(gdext_initialize) = gdext_initialize {
        // SAFETY: this is the call that the engine would have made.
        unsafe { gdext_initialize(user_data, level) };
    }
}

/// Takes the class off gdext's list of what to register. That list shows an entry's class only in its `Debug` form.
fn leave_out<T: GodotClass>() {
    let field = format!("class_name: {:?}", T::class_id());
    let mut entries = godot::private::__GODOT_SHARD_REGISTRY.lock().unwrap_or_else(PoisonError::into_inner);
    let count = entries.len();
    entries.retain(|entry| !format!("{entry:?}").contains(&field));
    assert!(entries.len() < count, "gdext's list has no entry with {field}");
}
